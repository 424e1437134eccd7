#pragma once

#include <rapidjson/writer.h>

#include <concepts>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "document/tree.h"

// For source files only: the library's users need not have RapidJSON.
namespace schedlab::document {

// A RapidJSON stream whose text can be taken without a copy.
class JsonText {
 public:
  using Ch = char;

  void Put(char c) { text_.push_back(c); }
  void Flush() {}

 protected:
  std::string text_;
};

class JsonWriter : private JsonText, public rapidjson::Writer<JsonText> {
 public:
  JsonWriter() : Writer(static_cast<JsonText&>(*this)) {}

  // As String, but copies a text that needs no escape in one piece.
  void Text(std::string_view text);
  void Reserve(size_t bytes) { text_.reserve(bytes); }
  // All that was written.
  std::string Take() { return std::move(text_); }
};

inline void WriteString(std::string_view text, JsonWriter& out) { out.Text(text); }

// As kubectl would send it. A member that is null, or that a later one overrides, is left out.
void WriteValue(Value value, JsonWriter& out);

// The base of a class that has a Write for each of its structs, and `using StructWriter::Write`.
template <typename Derived>
class StructWriter {
 public:
  std::string Take() { return out_.Take(); }

  void Write(std::string_view text) { WriteString(text, out_); }
  template <std::integral Number>
  void Write(Number number) {
    if constexpr (std::same_as<Number, bool>) {
      out_.Bool(number);
    } else {
      out_.Int64(static_cast<int64_t>(number));
    }
  }
  void Write(Value value) { WriteValue(value, out_); }
  void Write(const Diagnostic& diagnostic) {
    out_.StartObject();
    Put("severity", ToString(diagnostic.severity));
    Put("code", diagnostic.code);
    Put("message", diagnostic.message);
    PutUnlessEmpty("field", diagnostic.field);
    PutPosition(diagnostic.position);
    out_.EndObject();
  }
  template <typename T>
  void Write(const std::vector<T>& list) {
    out_.StartArray();
    for (const T& element : list) static_cast<Derived*>(this)->Write(element);
    out_.EndArray();
  }

  template <typename T>
  void Put(std::string_view key, const T& value) {
    Write(key);
    static_cast<Derived*>(this)->Write(value);
  }
  template <typename T>
  void Put(std::string_view key, const std::optional<T>& value) {
    if (value) Put(key, *value);
  }
  template <typename T>
  void PutUnlessEmpty(std::string_view key, const T& value) {
    if (!value.empty()) Put(key, value);
  }

  // As the members file, line and column.
  void PutPosition(const Position& position) {
    PutUnlessEmpty("file", position.file);
    if (position.line == 0) return;
    Put("line", position.line);
    Put("column", position.column);
  }

 private:
  friend Derived;
  StructWriter() = default;

  JsonWriter out_;
};

template <typename Writer, typename T>
std::string Serialize(const T& value) {
  Writer writer;
  writer.Write(value);
  return writer.Take();
}

}  // namespace schedlab::document
