#pragma once

#include <rapidjson/writer.h>

#include <string>
#include <string_view>
#include <utility>

#include "document/tree.h"

// For source files only: the library's users need not have RapidJSON.
namespace schedlab::document {

// A RapidJSON stream whose text can be taken without a copy.
class JsonText {
 public:
  using Ch = char;

  void Put(char c) { *Claim(1) = c; }
  void Flush() {}

 protected:
  // The place for so many more bytes.
  char* Claim(size_t bytes) {
    if (size_ + bytes > text_.size()) Grow(bytes);
    return text_.data() + std::exchange(size_, size_ + bytes);
  }
  void Grow(size_t bytes);

  std::string text_;  // A little longer than what was written.
  size_t size_ = 0;
};

class JsonWriter : private JsonText, public rapidjson::Writer<JsonText> {
 public:
  JsonWriter() : Writer(static_cast<JsonText&>(*this)) {}

  // As String, but copies a text that needs no escape in one piece.
  void Text(std::string_view text);
  void Reserve(size_t bytes) { text_.reserve(bytes); }
  // All that was written.
  std::string Take() {
    text_.resize(std::exchange(size_, 0));
    return std::exchange(text_, {});
  }
};

inline void WriteString(std::string_view text, JsonWriter& out) { out.Text(text); }

// As kubectl would send it. A member that is null, or that a later one overrides, is left out.
void WriteValue(Value value, JsonWriter& out);

}  // namespace schedlab::document
