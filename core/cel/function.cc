#include "cel/function.h"

#include <fmt/format.h>

namespace schedlab::cel {
namespace {

bool HasType(Value value, const Type& type) {
  if (type.kind > Kind::kObject) return true;
  if (type.kind == Kind::kObject) return value.kind() == Kind::kMap;
  if (type.kind != value.kind()) return false;
  if (type.kind == Kind::kOpaque) return type.name == value.type_name();
  if (type.kind == Kind::kList) {
    return value.list().empty() || HasType(value.list().front(), *type.parameters[0]);
  }
  return true;
}

}  // namespace

Value Call::Mismatch() const {
  std::string types;
  for (const Value argument : arguments) types.append(types.empty() ? "" : ", ").append(argument.type_name());
  return context.Fail(fmt::format("no such overload: {}({})", name, types));
}

bool Overload::Accepts(std::span<const Value> arguments) const {
  for (size_t i = 0; function->dispatch != Dispatch::kUnchecked && i < arguments.size(); ++i) {
    if (!HasType(arguments[i], *parameters[i])) return false;
  }
  return true;
}

}  // namespace schedlab::cel
