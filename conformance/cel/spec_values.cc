#include "conformance/cel/spec_values.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "cel/sorted_map.h"
#include "document/text.h"

namespace schedlab::cel_cases {

using cel::Kind;
using cel::Value;

const cel::Type* ReadType(document::Value type, cel::Context& context) {
  const auto keep = [&](const cel::Type& made) { return context.arena().Make<cel::Type>(made); };
  if (const auto list = type["listType"]; list.exists())
    return keep(ListOf(ReadType(list["elemType"], context)));
  if (const auto map = type["mapType"]; map.exists()) {
    return keep(MapOf(ReadType(map["keyType"], context), ReadType(map["valueType"], context)));
  }
  if (type["null"].exists()) return &cel::kNullType;
  const std::string_view name = type["primitive"].text();
  if (name == "BOOL") return &cel::kBoolType;
  if (name == "INT64") return &cel::kIntType;
  if (name == "UINT64") return &cel::kUintType;
  if (name == "DOUBLE") return &cel::kDoubleType;
  if (name == "STRING") return &cel::kStringType;
  return name == "BYTES" ? &cel::kBytesType : &cel::kDynType;
}

Value ReadValue(document::Value value, cel::Context& context) {
  const document::Value only = *value.begin();
  const std::string_view kind = only.key();
  const std::string text(only.text());
  if (kind == "nullValue") return {};
  if (kind == "boolValue") return Value::Bool(text == "true");
  if (kind == "int64Value") return Value::Int(std::stoll(text));
  if (kind == "uint64Value") return Value::Uint(std::stoull(text));
  if (kind == "doubleValue") return Value::Double(std::strtod(text.c_str(), nullptr));
  if (kind == "stringValue") return Value::String(only.text());
  if (kind == "bytesValue") return Value::Bytes(context.arena().Copy(document::FromBase64(text).value()));
  if (kind == "typeValue") return Value::TypeNamed(only.text());
  if (kind == "listValue") {
    std::vector<Value> elements;
    for (const document::Value element : only["values"]) elements.push_back(ReadValue(element, context));
    return context.List(elements);
  }
  if (kind != "mapValue") return context.Fail("a protobuf message");
  auto* map = context.arena().Make<cel::SortedMap>();
  for (const document::Value entry : only["entries"]) {
    map->Set(ReadValue(entry["key"], context), ReadValue(entry["value"], context), context);
  }
  return Value::Of(map);
}

bool IsIdentical(Value a, Value b, cel::Context& context) {
  if (a.kind() != b.kind()) return false;
  const auto same = [&](Value x, Value y) { return IsIdentical(x, y, context); };
  switch (a.kind()) {
    case Kind::kDouble:
      return a.integer() == b.integer() || (std::isnan(a.real()) && std::isnan(b.real()));
    case Kind::kString:
    case Kind::kBytes:
    case Kind::kType:
      return a.text() == b.text();
    case Kind::kList:
      return std::ranges::equal(a.list(), b.list(), same);
    case Kind::kMap:
      return std::ranges::equal(a.map().Keys(context), b.map().Keys(context), [&](Value x, Value y) {
        return same(x, y) && same(*a.map().Find(x, context), *b.map().Find(y, context));
      });
    default:
      return a.kind() <= Kind::kUint && a.integer() == b.integer();
  }
}

}  // namespace schedlab::cel_cases
