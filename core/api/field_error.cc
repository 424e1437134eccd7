#include "api/field_error.h"

#include <fmt/format.h>

#include <set>
#include <utility>

#include "document/go_notation.h"

namespace schedlab::api {

std::string Path::ToString() const {
  const std::string above = parent_ != nullptr ? parent_->ToString() : "";
  if (step_ == Step::kIndex) return fmt::format("{}[{}]", above, index_);
  if (step_ == Step::kKey) return fmt::format("{}[{}]", above, text_);
  return fmt::format("{}{}{}", above, above.empty() ? "" : ".", text_);
}

std::string Quote(std::string_view text) { return document::Quote(text); }

Shown::Shown(std::string_view text) : text_(Quote(text)) {}

Shown::Shown(const std::vector<std::string>& list) {
  for (const std::string& item : list) text_ += (text_.empty() ? "[" : ",") + Quote(item);
  text_ += list.empty() ? "null" : "]";
}

Shown Shown::Verbatim(std::string text) {
  Shown shown;
  shown.text_ = std::move(text);
  return shown;
}

void FieldErrors::Add(const Path& path, std::string_view type, std::string_view detail) {
  errors_.push_back({path.ToString(), fmt::format("{}{}{}", type, detail.empty() ? "" : ": ", detail)});
}

void FieldErrors::PointAt(document::Value origin, size_t begin, size_t end) {
  errors_.back().origin = origin;
  errors_.back().begin = begin;
  errors_.back().end = end;
}

void FieldErrors::Invalid(const Path& path, const Shown& value, std::string_view detail) {
  Add(path, "Invalid value: " + value.text(), detail);
}

void FieldErrors::Required(const Path& path, std::string_view detail) { Add(path, "Required value", detail); }

void FieldErrors::Forbidden(const Path& path, std::string_view detail) { Add(path, "Forbidden", detail); }

void FieldErrors::Duplicate(const Path& path, const Shown& value) {
  Add(path, "Duplicate value", value.text());
}

void FieldErrors::NotSupported(const Path& path, const Shown& value,
                               const std::vector<std::string_view>& supported) {
  std::string detail;
  for (const std::string_view one : supported)
    detail += (detail.empty() ? "supported values: " : ", ") + Quote(one);
  Add(path, "Unsupported value: " + value.text(), detail);
}

std::string FieldErrors::ToString() const {
  std::set<std::string> seen;
  std::string text;
  for (const FieldError& error : errors_) {
    if (const auto [message, is_new] = seen.insert(error.ToString()); is_new) {
      text.append(text.empty() ? "" : ", ").append(*message);
    }
  }
  return seen.size() > 1 ? "[" + text + "]" : text;
}

}  // namespace schedlab::api
