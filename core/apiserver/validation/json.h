#pragma once

#include <optional>
#include <string>
#include <vector>

#include "api/object.h"
#include "apiserver/validation/common.h"

// Structured values as the API server quotes them in errors. It marshals its internal types, most of
// which have no JSON names, so their keys are Go's field names.
namespace schedlab::apiserver {

std::string ToJson(const std::string& text);
std::string ToJson(int64_t number);
std::string ToJson(const api::Quantity& quantity);
std::string ToJson(const api::IntOrString& value);
std::string ToJson(const api::OwnerReference& owner);
std::string ToJson(const api::LabelSelector& selector);
std::string ToJson(const api::Requirement& of_node_selector);
std::string ToJson(const api::NodeSelectorTerm& term);
std::string ToJson(const api::Taint& taint);
std::string ToJson(const api::Toleration& toleration);
std::string ToJson(const api::CsiNodeDriver& driver);

template <typename T>
std::string ToJson(const std::optional<T>& value) {
  return value ? ToJson(*value) : "null";
}

template <typename T>
std::string ToJson(const std::vector<T>& list) {
  std::string json;
  for (const T& item : list) json.append(json.empty() ? "[" : ",").append(ToJson(item));
  return json.empty() ? "null" : json + "]";
}

template <typename T>
std::string ToJson(const api::FlatMap<T>& map) {
  std::string json;
  for (const auto& [key, value] : map) {
    json.append(json.empty() ? "{" : ",").append(ToJson(key)).append(":").append(ToJson(value));
  }
  return json.empty() ? "null" : json + "}";
}

template <typename T>
api::Shown AsJson(const T& value) {
  return api::Shown::Verbatim(ToJson(value));
}

template <typename T>
void ValidateImmutable(const T& now, const T& old, std::string_view field, FieldErrors& errors) {
  if (now != old) errors.Invalid(Path(field), AsJson(now), kImmutable);
}

}  // namespace schedlab::apiserver
