#include "document/json_writer.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>

#include "document/scalar.h"
#include "document/words.h"

namespace schedlab::document {
namespace {

bool NeedsEscapes(std::string_view text) {
  if (text.size() < 8)
    return std::ranges::any_of(text, [](unsigned char c) { return c < ' ' || c == '"' || c == '\\'; });
  uint64_t marks = MarkSpecial(WordAt(text.data() + text.size() - 8));
  for (size_t at = 0; at + 8 < text.size(); at += 8) marks |= MarkSpecial(WordAt(&text[at]));
  return marks != 0;
}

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

void JsonText::Grow(size_t bytes) {
  constexpr size_t kMostAhead = 4096;
  text_.resize(size_ + bytes + std::min(size_, kMostAhead));
}

void JsonWriter::Text(std::string_view text) {
  if (NeedsEscapes(text)) {
    String(text.data(), static_cast<rapidjson::SizeType>(text.size()));
    return;
  }
  Prefix(rapidjson::kStringType);
  char* const at = Claim(text.size() + 2);
  at[0] = at[text.size() + 1] = '"';
  std::ranges::copy(text, at + 1);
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
