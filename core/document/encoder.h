#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <typeinfo>

#include "document/diagnostic.h"
#include "document/tree.h"

// The one description of an answer's JSON. A struct T is encodable when argument-dependent look-up finds
//
//   void Encode(Encoder& out, const T& value);
//
// which puts its members. One Encoder writes them as JSON. Another, in conformance/generate/, declares their
// TypeScript types, for which it is shown an empty T wherever there could be one.
namespace schedlab::document {

class Encoder {
 public:
  // `doc` is the member's comment in TypeScript.
  template <typename T>
  void Put(std::string_view key, const T& value, const char* doc = "") {
    Key({key, doc});
    Write(value);
  }
  template <typename T>
  void Put(std::string_view key, const std::optional<T>& value, const char* doc = "") {
    if (value || declaring_) Key({key, doc, true});
    if (value) Write(*value);
    if (!value && declaring_) Write(T{});
  }
  // Leaves out an empty text or list, a zero, and false.
  template <typename T>
  void PutUnlessEmpty(std::string_view key, const T& value, const char* doc = "") {
    if constexpr (std::is_integral_v<T>) {
      if (!value && !declaring_) return;
    } else {
      if (value.empty() && !declaring_) return;
    }
    Key({key, doc, true, std::is_same_v<T, bool> ? "true" : ""});
    Write(value);
  }
  // A text whose TypeScript type is narrower than string.
  void PutAs(std::string_view key, std::string_view text, std::string_view type);
  // The apiVersion and the kind with which every answer starts.
  void PutKind(std::string_view kind);
  // A list of what `write_elements` writes.
  void PutList(std::string_view key, const std::function<void()>& write_elements);
  // A list as a map, by one member of its elements.
  template <typename List, typename T>
  void PutBy(std::string_view key, const List& list, std::string T::* name, const char* doc) {
    Key({key, doc});
    Begin(Container::kMap);
    if (declaring_) Put("", T{});
    for (const T& element : list) Put(element.*name, element);
    End();
  }

  // An enum goes as its ToString, and a function as the struct whose members it puts.
  template <typename T>
  void Write(const T& value) {
    if constexpr (std::is_convertible_v<T, std::string_view>) {
      String(value);
    } else if constexpr (std::is_same_v<T, bool>) {
      Bool(value);
    } else if constexpr (std::is_integral_v<T>) {
      Number(static_cast<int64_t>(value));
    } else if constexpr (std::is_floating_point_v<T>) {
      Decimal(value);
    } else if constexpr (std::is_enum_v<T>) {
      Word(static_cast<int>(value), [](int one) { return ToString(static_cast<T>(one)); });
    } else if constexpr (std::is_same_v<T, Value>) {
      Any(value);
    } else if constexpr (std::is_invocable_v<T>) {
      Begin(Container::kStruct);
      value();
      End();
    } else if constexpr (requires { value.begin()->second; }) {
      Begin(Container::kMap);
      if (declaring_) Put("", decltype(value.begin()->second){});
      for (const auto& [key, element] : value) Put(key, element);
      End();
    } else if constexpr (requires { value.begin(); }) {
      Begin(Container::kList);
      if (declaring_) Write(typename T::value_type{});
      for (const auto& element : value) Write(element);
      End();
    } else {
      Begin(Container::kStruct, &typeid(T));
      Encode(*this, value);
      End();
    }
  }

 protected:
  enum class Container : uint8_t { kStruct, kMap, kList };
  struct Entry {
    std::string_view key;
    const char* doc = "";
    bool optional = false;
    std::string_view type;  // In TypeScript, if its value does not tell.
  };

  explicit Encoder(bool declaring) : declaring_(declaring) {}
  ~Encoder() = default;

  virtual void Key(const Entry& entry) = 0;
  virtual void String(std::string_view text) = 0;
  virtual void Bool(bool value) = 0;
  virtual void Number(int64_t number) = 0;
  // To six places. It must be finite.
  virtual void Decimal(double number) = 0;
  // Past the last enumerator, `name_of` gives an empty text or throws std::out_of_range.
  virtual void Word(int number, std::string_view (*name_of)(int)) = 0;
  virtual void Any(Value value) = 0;
  virtual void Begin(Container container, const std::type_info* type = nullptr) = 0;
  virtual void End() = 0;

 private:
  bool declaring_;
};

// The one value that `write` writes, on one line.
std::string EncodeJson(const std::function<void(Encoder&)>& write, size_t expected_bytes = 0);

// The same for an object, of the members that `put` puts.
std::string JsonObject(const std::function<void(Encoder&)>& put);

template <typename T>
std::string Serialize(const T& value, size_t expected_bytes = 0) {
  return EncodeJson([&](Encoder& out) { out.Write(value); }, expected_bytes);
}

}  // namespace schedlab::document

namespace schedlab {

void Encode(document::Encoder& out, const Position& position);
void Encode(document::Encoder& out, const Diagnostic& diagnostic);
void Encode(document::Encoder& out, const TextEdit& edit);

}  // namespace schedlab
