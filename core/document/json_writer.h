#pragma once

#include <rapidjson/stringbuffer.h>
#include <rapidjson/writer.h>

#include <concepts>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "document/tree.h"

// For source files only: the library's users need not have RapidJSON.
namespace schedlab::document {

using JsonWriter = rapidjson::Writer<rapidjson::StringBuffer>;

inline void WriteString(std::string_view text, JsonWriter& out) {
  out.String(text.empty() ? "" : text.data(), static_cast<rapidjson::SizeType>(text.size()));
}

// As kubectl would send it. A member that is null, or that a later one overrides, is left out.
void WriteValue(Value value, JsonWriter& out);

// The base of a class that has a Write for each of its structs, and `using StructWriter::Write`.
template <typename Derived>
class StructWriter {
 public:
  std::string text() const { return {buffer_.GetString(), buffer_.GetSize()}; }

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

  rapidjson::StringBuffer buffer_;
  JsonWriter out_{buffer_};
};

}  // namespace schedlab::document
