#include "cel/type.h"

namespace schedlab::cel {
namespace {

constexpr size_t kLongestTypeName = 400;

std::string_view ShortNameOf(const Type& type) {
  switch (type.kind) {
    case Kind::kNull:
      return "null";
    case Kind::kDuration:
      return "duration";
    case Kind::kTimestamp:
      return "timestamp";
    case Kind::kAny:
      return "any";
    case Kind::kError:
      return "!error!";
    default:
      return type.name;
  }
}

void WriteType(const Type& type, bool is_short, std::string& out) {
  if (out.size() > kLongestTypeName) {
    out += "...";
    return;
  }
  out += is_short ? ShortNameOf(type) : type.name;
  if (type.kind == Kind::kVariable) out += std::to_string(type.variable);
  if (type.parameters[0] == nullptr) return;
  WriteType(*type.parameters[0], is_short, out += '(');
  if (type.parameters[1] != nullptr) WriteType(*type.parameters[1], is_short, out += ", ");
  out += ')';
}

}  // namespace

const Type& PlainType(Kind kind) {
  static constexpr Type kTypeType = TypeOf(nullptr);
  static constexpr Type kList = ListOf(&kDynType);
  static constexpr Type kMap = MapOf(&kDynType, &kDynType);
  static constexpr Type kOptional = OptionalOf(&kDynType);
  static constexpr std::array kByKind = {
      &kNullType,     &kBoolType,      &kIntType,  &kUintType, &kDoubleType, &kStringType, &kBytesType,
      &kDurationType, &kTimestampType, &kTypeType, &kList,     &kMap,        &kOptional};
  return kind < Kind::kOpaque ? *kByKind[static_cast<size_t>(kind)] : kErrorType;
}

bool IsSameType(const Type& a, const Type& b) {
  if (&a == &b) return true;
  if (a.kind != b.kind || a.name != b.name || a.variable != b.variable) return false;
  for (size_t i = 0; i < a.parameters.size(); ++i) {
    const Type* left = a.parameters[i];
    const Type* right = b.parameters[i];
    if (left != right && (left == nullptr || right == nullptr || !IsSameType(*left, *right))) return false;
  }
  return true;
}

std::string ToString(const Type& type) {
  std::string text;
  WriteType(type, false, text);
  return text;
}

std::string ToShortString(const Type& type) {
  std::string text;
  WriteType(type, true, text);
  return text;
}

}  // namespace schedlab::cel
