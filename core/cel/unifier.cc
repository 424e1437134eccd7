#include "cel/unifier.h"

#include <algorithm>

namespace schedlab::cel {
namespace {

constexpr int kMaxTypeDepth = 1000;

bool IsNullable(const Type& type) {
  return type.kind == Kind::kNull || type.kind == Kind::kDuration || type.kind == Kind::kTimestamp ||
         type.kind == Kind::kOptional || type.kind == Kind::kOpaque || type.kind == Kind::kObject;
}

// Whether the two are alike but for their parameters, and `test` holds for each pair of those.
bool AreAlike(const Type& a, const Type& b, const auto& test) {
  return a.kind == b.kind && a.name == b.name && a.variable == b.variable &&
         std::ranges::equal(a.parameters, b.parameters, [&](const Type* x, const Type* y) {
           return x == nullptr || y == nullptr ? x == y : test(x, y);
         });
}

}  // namespace

const Type* Unifier::NewVariable() {
  bindings_.push_back(nullptr);
  return arena_.Make<Type>(
      Type{.kind = Kind::kVariable, .name = "_var", .variable = static_cast<uint32_t>(bindings_.size() - 1)});
}

const Type* Unifier::Instantiate(const Type* type, std::array<const Type*, 2>& variables) {
  if (type->kind == Kind::kVariable) {
    const Type*& variable = variables[type->variable];
    return variable != nullptr ? variable : variable = NewVariable();
  }
  if (type->parameters[0] == nullptr) return type;
  auto* copy = arena_.Make<Type>(*type);
  for (const Type*& parameter : copy->parameters) {
    if (parameter != nullptr) parameter = Instantiate(parameter, variables);
  }
  return copy;
}

bool Unifier::Step(int depth) {
  steps_left_ = depth > kMaxTypeDepth ? 0 : std::max(steps_left_ - 1, 0);
  return !is_exhausted();
}

bool Unifier::Unify(std::span<const Type* const> a, std::span<const Type* const> b) {
  undo_.clear();
  if (std::ranges::equal(a, b, [&](const Type* x, const Type* y) { return Fits(x, y, 0); })) return true;
  for (; !undo_.empty(); undo_.pop_back()) bindings_[undo_.back().first] = undo_.back().second;
  return false;
}

bool Unifier::IsSame(const Type* a, const Type* b, int depth) {
  return a == b || (Step(depth) &&
                    AreAlike(*a, *b, [&](const Type* x, const Type* y) { return IsSame(x, y, depth + 1); }));
}

bool Unifier::Fits(const Type* a, const Type* b, int depth) {
  if (!Step(depth)) return false;
  if (b->kind == Kind::kVariable) {
    const bool was_bound = bindings_[b->variable] != nullptr;
    if (Bind(b, a, depth + 1)) return true;
    if (was_bound) return false;
  }
  if (a->kind == Kind::kVariable) return Bind(a, b, depth + 1);
  if (IsDynamic(*a) || IsDynamic(*b) || a->kind == Kind::kError || b->kind == Kind::kError) return true;
  if (a->kind == Kind::kNull || b->kind == Kind::kNull) return IsNullable(*a) && IsNullable(*b);
  if (a->kind == Kind::kType) return b->kind == Kind::kType;
  return AreAlike(*a, *b, [&](const Type* x, const Type* y) { return Fits(x, y, depth + 1); });
}

// A variable that is bound already takes the more general of the two types.
bool Unifier::Bind(const Type* variable, const Type* type, int depth) {
  const Type* old = bindings_[variable->variable];
  if (IsSame(variable, type) || (old != nullptr && IsSame(type, old))) return true;
  if (old != nullptr) {
    if (!Fits(type, old, depth)) return false;
    type = MostGeneral(type, old);
  }
  if (Occurs(variable, type, depth)) return old != nullptr;
  undo_.emplace_back(variable->variable, std::exchange(bindings_[variable->variable], type));
  return true;
}

bool Unifier::Occurs(const Type* variable, const Type* type, int depth) {
  if (type == nullptr) return false;
  if (!Step(depth) || type == variable) return true;
  if (type->kind == Kind::kVariable) return Occurs(variable, bindings_[type->variable], depth + 1);
  return Occurs(variable, type->parameters[0], depth + 1) || Occurs(variable, type->parameters[1], depth + 1);
}

bool Unifier::IsAsGeneral(const Type* a, const Type* b, int depth) {
  if (!Step(depth) || IsDynamic(*a) || a->kind == Kind::kVariable) return true;
  if (a->kind == Kind::kType) return b->kind == Kind::kType;
  return AreAlike(*a, *b, [&](const Type* x, const Type* y) { return IsAsGeneral(x, y, depth + 1); });
}

const Type* Unifier::Substitute(const Type* type, bool settles, int depth) {
  if (type == nullptr) return nullptr;
  if (!Step(depth)) return &kErrorType;
  if (type->kind == Kind::kVariable) {
    if (const Type* bound = bindings_[type->variable]) return Substitute(bound, settles, depth + 1);
    return settles ? &kDynType : type;
  }
  const std::array parameters = {Substitute(type->parameters[0], settles, depth + 1),
                                 Substitute(type->parameters[1], settles, depth + 1)};
  if (parameters == type->parameters) return type;
  return arena_.Make<Type>(Type{type->kind, type->name, parameters});
}

}  // namespace schedlab::cel
