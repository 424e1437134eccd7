#include "cel/checker.h"

#include <fmt/format.h>

#include <algorithm>

#include "cel/unifier.h"

namespace schedlab::cel {
namespace {

// a.b.c, if that is all there is to the node; otherwise empty.
std::string DottedName(const Node& node) {
  if (node.form == Form::kName) return std::string(node.name);
  if (node.form != Form::kSelect || node.is_optional) return {};
  std::string name = DottedName(*node.operands[0]);
  return name.empty() ? name : name.append(".").append(node.name);
}

class Checker {
 public:
  Checker(Tree& tree, const Environment& environment)
      : tree_(tree), environment_(environment), unifier_(tree.arena()) {
    for (const Field& variable : environment.variables()) {
      scope_.push_back({variable.name, variable.type, tree.slots++});
    }
  }

  void CheckAll() {
    Visit(*tree_.root);
    for (Node& node : tree_.nodes) node.type = unifier_.Settle(node.type);
    if (!unifier_.is_exhausted()) return;
    tree_.errors.clear();
    tree_.Report(*tree_.root, "its types are more complex than schedlab allows");
  }

 private:
  struct Binding {
    std::string_view name;
    const Type* type;
    uint32_t slot;
  };

  const Type* Keep(const Type& type) { return tree_.arena().Make<Type>(type); }

  const Type* Refuse(const Node& node, std::string message) {
    tree_.Report(node, std::move(message));
    return &kErrorType;
  }

  const Type* Undeclared(const Node& node) {
    return Refuse(node, fmt::format("undeclared reference to '{}' (in container '')", node.name));
  }

  const Type* Mismatch(const Node& node, const Type& wanted, const Type& found) {
    return Refuse(
        node, fmt::format("expected type '{}' but found '{}'", ToShortString(wanted), ToShortString(found)));
  }

  const Type* Visit(Node& node) { return node.type = Infer(node); }

  const Type* Infer(Node& node) {
    switch (node.form) {
      case Form::kConstant:
        return &PlainType(node.constant.kind());
      case Form::kName:
        if (const Type* type = LookUp(node, node.name)) return type;
        return Undeclared(node);
      case Form::kSelect:
        if (const Type* type = LookUp(node, DottedName(node))) return type;
        return Select(node);
      case Form::kHas:
        Select(node);
        return &kBoolType;
      case Form::kAnd:
      case Form::kOr:
      case Form::kNotFalse:
        return Logical(node);
      case Form::kList:
        return Keep(ListOf(Join(node, 0, 1)));
      case Form::kMap: {
        const Type* key = Join(node, 0, 2);
        return Keep(MapOf(key, Join(node, 1, 2)));
      }
      case Form::kMessage:
        if (!node.name.starts_with("google.protobuf.")) return Undeclared(node);
        return Refuse(node, "schedlab cannot make a protobuf message, though Kubernetes can");
      case Form::kBind:
        return Bind(node);
      case Form::kLoop:
        return Loop(node);
      default:
        return Apply(node);
    }
  }

  // Makes the node a variable or a type's name, if there is such.
  const Type* LookUp(Node& node, std::string_view name) {
    const auto found = std::ranges::find(scope_.rbegin(), scope_.rend(), name, &Binding::name);
    const Type* named = Environment::TypeNamed(name);
    if (found == scope_.rend() && named == nullptr) return nullptr;
    node.operands.clear();
    if (found == scope_.rend()) {
      node.form = Form::kConstant;
      node.constant = Value::TypeNamed(named->name);
      return Keep(TypeOf(named));
    }
    node.form = Form::kName;
    node.name = found->name;
    node.slot = found->slot;
    return found->type;
  }

  const Type* Select(Node& node) {
    const Type* from = unifier_.Resolve(Visit(*node.operands[0]));
    const bool is_optional = node.is_optional || from->kind == Kind::kOptional;
    if (from->kind == Kind::kOptional) from = from->parameters[0];
    const Type* type = &kDynType;
    if (from->kind == Kind::kMap) {
      type = from->parameters[1];
    } else if (from->kind == Kind::kObject) {
      const auto field = std::ranges::find(from->fields, node.name, &Field::name);
      node.slot = field - from->fields.begin();
      type = field != from->fields.end() ? field->type
                                         : Refuse(node, fmt::format("undefined field '{}'", node.name));
    } else if (from->kind == Kind::kVariable) {
      unifier_.Unify(&kDynType, from);
    } else if (!IsDynamic(*from) && from->kind != Kind::kError) {
      Refuse(node, fmt::format("type '{}' does not support field selection", ToShortString(*from)));
    }
    return is_optional ? Keep(OptionalOf(type)) : type;
  }

  const Type* Logical(Node& node) {
    const Type* type = &kBoolType;
    for (Node* operand : node.operands) {
      if (!unifier_.Unify(Visit(*operand), &kBoolType)) type = Mismatch(*operand, kBoolType, *operand->type);
    }
    return type;
  }

  // The type that some operands of a list or a map have in common.
  const Type* Join(Node& node, size_t first, size_t stride) {
    const Type* joined = nullptr;
    for (size_t i = first; i < node.operands.size(); i += stride) {
      Node& operand = *node.operands[i];
      const Type* type = Visit(operand);
      if (operand.may_be_absent && type->kind == Kind::kOptional) {
        type = type->parameters[0];
      } else if (operand.may_be_absent && !IsDynamic(*type)) {
        Mismatch(operand, OptionalOf(type), *type);
      }
      if (joined != nullptr)
        type = unifier_.Unify(joined, type) ? unifier_.MostGeneral(joined, type) : &kDynType;
      joined = type;
    }
    return joined != nullptr ? joined : unifier_.NewVariable();
  }

  // No two share a slot, since a bound value is evaluated only where it is first used.
  const Type* Bind(Node& node) {
    const Type* value = Visit(*node.operands[0]);
    node.slot = tree_.slots++;
    scope_.push_back({node.name, value, node.slot});
    const Type* type = unifier_.Resolve(Visit(*node.operands[1]));
    scope_.pop_back();
    return type;
  }

  const Type* Loop(Node& node) {
    const Type* range = unifier_.Resolve(Visit(*node.operands[kLoopRange]));
    const Type* accumulator = Visit(*node.operands[kLoopStart]);
    std::array variables = {&kDynType, &kDynType};
    if (range->kind == Kind::kMap) {
      variables = range->parameters;
    } else if (range->kind == Kind::kList) {
      variables = {node.second_name.empty() ? range->parameters[0] : &kIntType, range->parameters[0]};
    } else if (range->kind == Kind::kDyn || range->kind == Kind::kError || range->kind == Kind::kVariable) {
      unifier_.Unify(&kDynType, range);
    } else {
      variables.fill(Refuse(*node.operands[kLoopRange],
                            fmt::format("expression of type '{}' cannot be range of a comprehension (must be "
                                        "list, map, or dynamic)",
                                        ToShortString(*range))));
    }
    const size_t outer = scope_.size();
    node.slot = std::exchange(tree_.slots, tree_.slots + 3);
    scope_.push_back({kAccumulator, accumulator, node.slot});
    scope_.push_back({node.name, variables[0], node.slot + 1});
    if (!node.second_name.empty()) scope_.push_back({node.second_name, variables[1], node.slot + 2});
    Visit(*node.operands[kLoopCondition]);
    Node& step = *node.operands[kLoopStep];
    if (!unifier_.Unify(accumulator, Visit(step))) Mismatch(step, *accumulator, *step.type);
    const Type* type = unifier_.Resolve(Visit(*node.operands[kLoopResult]));
    scope_.resize(outer);
    return type;
  }

  // In sets.contains(a, b), what looks like a receiver is a part of the name.
  void JoinNamespace(Node& call) {
    const std::string receiver = DottedName(*call.operands[0]);
    const auto overloads = environment_.Overloads(fmt::format("{}.{}", receiver, call.name));
    if (overloads.empty()) return;
    call.name = overloads[0]->name;
    call.is_method = false;
    call.operands.erase(call.operands.begin());
  }

  const Type* Apply(Node& call) {
    if (call.is_method) JoinNamespace(call);
    // The receiver comes last, which can decide what a type variable stands for.
    const size_t count = call.operands.size();
    std::vector<const Type*> arguments(count);
    for (size_t i = 0; i < count; ++i) {
      const size_t at = (i + (call.is_method ? 1 : 0)) % count;
      arguments[at] = Visit(*call.operands[at]);
    }
    const auto overloads = environment_.Overloads(call.name);
    if (overloads.empty()) return Undeclared(call);

    const Type* type = nullptr;
    for (const Overload* overload : overloads) {
      const Type* result = overload->is_method == call.is_method ? Try(*overload, arguments) : nullptr;
      if (result == nullptr) continue;
      call.overloads.push_back(overload);
      if (type == nullptr) type = result;
      if (!IsDynamic(*type) && !unifier_.IsSame(result, type)) type = &kDynType;
    }
    return type != nullptr ? type : NoOverload(call);
  }

  // Its result, if it takes these.
  const Type* Try(const Overload& overload, std::span<const Type* const> arguments) {
    if (overload.parameters.size() != arguments.size()) return nullptr;
    std::array<const Type*, 2> variables{};
    std::vector<const Type*> parameters = overload.parameters;
    for (const Type*& parameter : parameters) parameter = unifier_.Instantiate(parameter, variables);
    if (!unifier_.Unify(arguments, parameters)) return nullptr;
    return unifier_.Resolve(unifier_.Instantiate(overload.result, variables));
  }

  const Type* NoOverload(const Node& call) {
    const auto name_of = [&](size_t i) { return ToShortString(*unifier_.Settle(call.operands[i]->type)); };
    std::string types = call.is_method ? name_of(0) + ".(" : "(";
    for (size_t i = call.is_method ? 1 : 0; i < call.operands.size(); ++i) {
      types += (types.ends_with('(') ? "" : ", ") + name_of(i);
    }
    return Refuse(call,
                  fmt::format("found no matching overload for '{}' applied to '{})'", call.name, types));
  }

  Tree& tree_;
  const Environment& environment_;
  Unifier unifier_;
  std::vector<Binding> scope_;
};

}  // namespace

void Check(Tree& tree, const Environment& environment) { Checker(tree, environment).CheckAll(); }

}  // namespace schedlab::cel
