// int(x), string(x) and the like.
#include <fmt/format.h>

#include <cmath>

#include "cel/library/library.h"
#include "cel/library/time.h"
#include "cel/sorted_map.h"
#include "cel/text.h"
#include "document/go_notation.h"
#include "document/text.h"

namespace schedlab::cel {
namespace {

Value Unconvertible(const Call& call, const Type& to) {
  return call.context.Fail(
      fmt::format("type conversion error from '{}' to '{}'", call[0].type_name(), to.name));
}

Value Unchanged(const Call& call) { return call[0]; }

// int and uint.
Value ToInteger(const Call& call) {
  const Kind kind = call.name == "int" ? Kind::kInt : Kind::kUint;
  Value from = call[0];
  if (from.kind() == Kind::kString) {
    if (const auto number = ParseInt(from.text()); number && kind == Kind::kInt) return Value::Int(*number);
    if (const auto number = ParseUint(from.text()); number && kind == Kind::kUint)
      return Value::Uint(*number);
    return Unconvertible(call, PlainType(kind));
  }
  if (from.kind() == Kind::kDuration || from.kind() == Kind::kTimestamp) return Value::Int(from.integer());
  if (from.kind() == Kind::kDouble && (kind == Kind::kInt || from.real() >= 0)) {
    from = Value::Double(std::trunc(from.real()));
  }
  if (const auto exact = ExactlyAs(kind, from)) return *exact;
  return call.context.Fail(kind == Kind::kInt ? "integer overflow" : "unsigned integer overflow");
}

Value ToDouble(const Call& call) {
  if (call[0].kind() == Kind::kInt) return Value::Double(static_cast<double>(call[0].integer()));
  if (call[0].kind() == Kind::kUint) return Value::Double(static_cast<double>(call[0].natural()));
  const auto number = ParseDouble(call.text(0));
  return number ? Value::Double(*number) : Unconvertible(call, kDoubleType);
}

Value ToBool(const Call& call) {
  if (document::IsOneOf(call.text(0), "1 t T true TRUE True")) return Value::Bool(true);
  if (document::IsOneOf(call.text(0), "0 f F false FALSE False")) return Value::Bool(false);
  return Unconvertible(call, kBoolType);
}

Value ToText(const Call& call) { return call.context.String(Show(call[0], call.context)); }

Value BytesToText(const Call& call) {
  if (SizeOfValidUtf8(call.text(0)) == call.text(0).size()) return Value::String(call.text(0));
  return call.context.Fail("invalid UTF-8 in bytes, cannot convert to string");
}

// cel-go declares duration(int), and then refuses every int.
Value ToDuration(const Call& call) {
  const auto duration =
      call[0].kind() == Kind::kString ? document::ParseDuration(call.text(0)) : std::nullopt;
  return duration ? Value::Duration(*duration) : Unconvertible(call, kDurationType);
}

Value ToTimestamp(const Call& call) {
  const auto time =
      call[0].kind() == Kind::kInt ? Timestamp{call[0].integer()} : ParseTimestamp(call.text(0));
  return time ? TimeAfter(*time, 0, call.context) : Unconvertible(call, kTimestampType);
}

constexpr Dispatch kConverts = Dispatch::kConversion;

constexpr auto kConversions = std::to_array<Function>({
    {"type(A) type(A)", [](const Call& call) { return Value::TypeNamed(call[0].type_name()); }, Cost::kUnit,
     kConverts},
    {"dyn(A) dyn", Unchanged, Cost::kDyn, kConverts},
    {"bool(bool) bool", Unchanged, Cost::kUnit, kConverts},
    {"bool(string) bool", ToBool, Cost::kUnit, kConverts},
    {"bytes(bytes) bytes", Unchanged, Cost::kUnit, kConverts},
    {"bytes(string) bytes", [](const Call& call) { return Value::Bytes(call.text(0)); }, Cost::kToBytes,
     kConverts},
    {"double(double) double", Unchanged, Cost::kUnit, kConverts},
    {"double($) double", ToDouble, Cost::kUnit, kConverts, "int string uint"},
    {"duration(duration) duration", Unchanged, Cost::kUnit, kConverts},
    {"duration($) duration", ToDuration, Cost::kUnit, kConverts, "int string"},
    {"int($) int", ToInteger, Cost::kUnit, kConverts, "int double duration string timestamp uint"},
    {"uint($) uint", ToInteger, Cost::kUnit, kConverts, "uint double int string"},
    {"string(string) string", Unchanged, Cost::kUnit, kConverts},
    {"string(bytes) string", BytesToText, Cost::kFromBytes, kConverts},
    {"string($) string", ToText, Cost::kUnit, kConverts,
     "bool double duration int timestamp uint net.IP net.CIDR"},
    {"timestamp(timestamp) timestamp", Unchanged, Cost::kUnit, kConverts},
    {"timestamp($) timestamp", ToTimestamp, Cost::kUnit, kConverts, "int string"},
});

}  // namespace

Library ConversionLibrary() { return kConversions; }

}  // namespace schedlab::cel
