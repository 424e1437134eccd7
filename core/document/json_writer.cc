#include "document/json_writer.h"

#include <array>
#include <cmath>
#include <cstdlib>

#include "document/scalar.h"

namespace schedlab::document {
namespace {

constexpr auto kEscaped = [] {
  std::array<bool, 256> escaped{};
  for (size_t c = 0; c < escaped.size(); ++c) escaped[c] = c < ' ' || c == '"' || c == '\\';
  return escaped;
}();

void WriteNumber(std::string_view text, JsonWriter& out) {
  if (const auto whole = ToInteger(text)) {
    out.Int64(*whole);
  } else if (const double number = std::strtod(ToDecimal(text).c_str(), nullptr); std::isfinite(number)) {
    out.Double(number);
  } else {
    WriteString(text, out);
  }
}

}  // namespace

void JsonWriter::Text(std::string_view text) {
  bool escapes = false;
  for (const unsigned char c : text) escapes |= kEscaped[c];
  if (escapes) {
    String(text.data(), static_cast<rapidjson::SizeType>(text.size()));
    return;
  }
  Prefix(rapidjson::kStringType);
  text_ += '"';
  text_ += text;
  text_ += '"';
}

void WriteValue(Value value, JsonWriter& out) {
  switch (value.type()) {
    case Type::kNull:
      out.Null();
      break;
    case Type::kBool:
      out.Bool(IsTrue(value.text()));
      break;
    case Type::kNumber:
      WriteNumber(value.text(), out);
      break;
    case Type::kString:
      WriteString(value.text(), out);
      break;
    case Type::kList:
      out.StartArray();
      for (const Value element : value) WriteValue(element, out);
      out.EndArray();
      break;
    case Type::kMap:
      out.StartObject();
      for (const Value member : value) {
        if (member.is_null() || value[member.key()] != member) continue;
        WriteString(member.key(), out);
        WriteValue(member, out);
      }
      out.EndObject();
      break;
  }
}

}  // namespace schedlab::document
