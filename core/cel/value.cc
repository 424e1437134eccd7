#include "cel/value.h"

#include <vector>

#include "cel/context.h"
#include "cel/library/time.h"
#include "cel/text.h"
#include "document/go_notation.h"

namespace schedlab::cel {
namespace {

constexpr size_t kLongestShown = 400;

void WriteValue(Value value, Context& context, std::string& out);

void WriteElements(Value all, Context& context, std::string& out) {
  const bool is_map = all.kind() == Kind::kMap;
  out += is_map ? '{' : '[';
  std::string_view separator;
  for (const Value element : is_map ? all.map().Keys(context) : all.list()) {
    out += std::exchange(separator, ", ");
    if (out.size() > kLongestShown) {
      out += "...";
      break;
    }
    WriteValue(element, context, out);
    if (is_map) WriteValue(all.map().Find(element, context).value_or(Value()), context, out += ": ");
  }
  out += is_map ? '}' : ']';
}

std::string ShowScalar(Value value) {
  switch (value.kind()) {
    case Kind::kBool:
      return value.boolean() ? "true" : "false";
    case Kind::kInt:
      return std::to_string(value.integer());
    case Kind::kUint:
      return std::to_string(value.natural());
    case Kind::kDouble:
      return FormatDouble(value.real());
    case Kind::kString:
      return document::Quote(value.text());
    case Kind::kBytes:
      return "b" + document::Quote(ToValidUtf8(value.text()));
    case Kind::kDuration:
      return FormatDuration(value.integer());
    case Kind::kTimestamp:
      return FormatTimestamp(value.time());
    case Kind::kType:
      return std::string(value.text());
    case Kind::kOptional:
      return "optional.none()";
    case Kind::kOpaque:
      return value.opaque().ToString();
    case Kind::kError:
      return std::string(value.failure().message);
    default:
      return "null";
  }
}

void WriteValue(Value value, Context& context, std::string& out) {
  if (value.kind() == Kind::kList || value.kind() == Kind::kMap) {
    WriteElements(value, context, out);
  } else if (value.kind() == Kind::kOptional && value.optional() != nullptr) {
    WriteValue(*value.optional(), context, out += "optional.of(");
    out += ')';
  } else {
    out += ShowScalar(value);
  }
}

}  // namespace

std::string_view Value::type_name() const {
  return kind_ == Kind::kOpaque ? opaque().type_name() : PlainType(kind_).name;
}

std::span<const Value> Object::Keys(Context& context) const {
  std::vector<Value> keys;
  for (size_t i = 0; i < type_->fields.size(); ++i) {
    if (Get(i, context)) keys.push_back(Value::String(type_->fields[i].name));
  }
  return context.List(keys).list();
}

std::optional<Value> Object::Find(Value key, Context& context) const {
  for (size_t i = 0; key.kind() == Kind::kString && i < type_->fields.size(); ++i) {
    if (type_->fields[i].name == key.text()) return Get(i, context);
  }
  return std::nullopt;
}

std::optional<Value> Object::FindField(const Type& type, size_t field, Context& context) const {
  return &type == type_ ? Get(field, context) : Map::FindField(type, field, context);
}

std::string Show(Value value, Context& context) {
  std::string text;
  WriteValue(value, context, text);
  return text;
}

std::string ShowBare(Value value, Context& context) {
  return value.kind() == Kind::kString ? std::string(value.text()) : Show(value, context);
}

}  // namespace schedlab::cel
