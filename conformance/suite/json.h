#pragma once

#include <concepts>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "document/tree.h"

namespace schedlab::conformance {

// What a run gives, and what a case expects. Maps keep the order in which their keys were set.
//
//   Json out = Json::Map({{"node", name}, {"victims", names}});
//   out["scores"]["a"] = 100;
//   out["calls"].Append("Filter");
class Json {
 public:
  using Member = std::pair<std::string, Json>;

  // NOLINTBEGIN(google-explicit-constructor)
  Json() = default;
  Json(std::string text) : type_(document::Type::kString), text_(std::move(text)) {}
  Json(std::string_view text) : Json(std::string(text)) {}
  Json(const char* text) : Json(std::string(text)) {}
  Json(bool truth) : type_(document::Type::kBool), text_(truth ? "true" : "false") {}
  template <std::integral Number>
  Json(Number number) : type_(document::Type::kNumber), text_(std::to_string(number)) {}
  template <typename T>
  Json(const std::vector<T>& list) : type_(document::Type::kList) {
    for (const T& element : list) Append(element);
  }
  // NOLINTEND(google-explicit-constructor)

  static Json List();
  static Json Map();
  static Json Map(std::vector<Member> members);
  static Json Of(document::Value value);
  // Of JSON or YAML that is known to be well formed.
  static Json Parse(std::string text);

  // These make a null into a map or a list. The reference lasts until the next key is added.
  Json& operator[](std::string_view key);
  void Append(Json element);

  document::Type type() const { return type_; }
  // Of a scalar. Equal numbers have equal texts.
  const std::string& text() const { return text_; }
  // A list's elements, or a map's values with keys()[i] as the key of each.
  const std::vector<Json>& children() const { return children_; }
  const std::vector<std::string>& keys() const { return keys_; }
  // Null if there is no such key.
  const Json* Find(std::string_view key) const;

  // JSON on one line.
  std::string ToString() const;

 private:
  document::Type type_ = document::Type::kNull;
  std::string text_;
  std::vector<std::string> keys_;
  std::vector<Json> children_;
};

}  // namespace schedlab::conformance
