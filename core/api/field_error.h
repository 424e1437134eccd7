#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "document/tree.h"

namespace schedlab::api {

// A field path, built on the stack and made text only for an error. A Path refers to its parent and
// to its name, so give each step that outlives an expression a variable of its own.
class Path {
 public:
  Path() = default;
  explicit Path(std::string_view name) : text_(name) {}

  Path Child(std::string_view name) const { return {this, Step::kChild, name, 0}; }
  Path Key(std::string_view key) const { return {this, Step::kKey, key, 0}; }
  Path Index(size_t index) const { return {this, Step::kIndex, {}, index}; }

  std::string ToString() const;

 private:
  enum class Step : uint8_t { kChild, kKey, kIndex };
  Path(const Path* parent, Step step, std::string_view text, size_t index)
      : parent_(parent), step_(step), text_(text), index_(index) {}

  const Path* parent_ = nullptr;
  Step step_ = Step::kChild;
  std::string_view text_;
  size_t index_ = 0;
};

// A value as Kubernetes shows it in a validation error.
class Shown {
 public:
  // NOLINTBEGIN(google-explicit-constructor)
  Shown(std::string_view text);
  Shown(const std::string& text) : Shown(std::string_view(text)) {}
  Shown(int64_t number) : text_(std::to_string(number)) {}
  Shown(const std::vector<std::string>& list);
  // NOLINTEND(google-explicit-constructor)
  static Shown Verbatim(std::string text);

  const std::string& text() const { return text_; }

 private:
  Shown() = default;
  std::string text_;
};

struct FieldError {
  std::string field;
  std::string body;  // Invalid value: 0: must be greater than zero
  // Where it was written, if `field` does not lead there; and which bytes of that scalar, if not all.
  document::Value origin;
  size_t begin = 0;
  size_t end = 0;

  std::string ToString() const { return field + ": " + body; }
};

// Validation errors in Kubernetes' words.
class FieldErrors {
 public:
  void Invalid(const Path& path, const Shown& value, std::string_view detail);
  void Required(const Path& path, std::string_view detail = {});
  void Forbidden(const Path& path, std::string_view detail);
  void Duplicate(const Path& path, const Shown& value);
  void NotSupported(const Path& path, const Shown& value, const std::vector<std::string_view>& supported);
  void Add(const Path& path, std::string_view type, std::string_view detail);
  // Gives the last error its origin.
  void PointAt(document::Value origin, size_t begin = 0, size_t end = 0);

  bool empty() const { return errors_.empty(); }
  const std::vector<FieldError>& list() const { return errors_; }
  // One error alone; several in brackets, without repeats.
  std::string ToString() const;

 private:
  std::vector<FieldError> errors_;
};

// In double quotes, with escapes, as Go's %q.
std::string Quote(std::string_view text);

}  // namespace schedlab::api
