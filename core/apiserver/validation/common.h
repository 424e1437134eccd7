#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "api/field_error.h"
#include "api/meta.h"
#include "api/names.h"
#include "api/policy.h"

// The checks that every kind is made of.
namespace schedlab::apiserver {

using api::FieldErrors;
using api::Path;
using api::ToLower;

// A rule of syntax, such as api::CheckDnsLabel.
using TextRule = std::vector<std::string> (*)(std::string_view);

inline constexpr std::string_view kImmutable = "field is immutable";
inline constexpr std::string_view kNotNegative = "must be greater than or equal to 0";
inline constexpr std::string_view kPositive = "must be greater than zero";

// Of a field that no struct holds. A null is as if absent.
inline std::string_view TextOf(document::Value scalar) { return scalar.is_null() ? "" : scalar.text(); }
int64_t IntegerOr(document::Value number, int64_t otherwise);

void ValidateText(TextRule rule, std::string_view text, const Path& path, FieldErrors& errors);
// The same, except that an empty text is reported as missing.
void ValidateRequiredText(TextRule rule, std::string_view text, const Path& path, FieldErrors& errors);
// The same, except that an empty text passes.
void ValidateOptionalText(TextRule rule, std::string_view text, const Path& path, FieldErrors& errors);
void ValidateOneOf(std::string_view value, std::initializer_list<std::string_view> supported,
                   const Path& path, FieldErrors& errors);
void ValidateNotNegative(int64_t value, const Path& path, FieldErrors& errors);
void ValidateCountOrPercentage(const std::optional<api::IntOrString>& value, const Path& path,
                               FieldErrors& errors);
void ValidateLabels(const api::StringMap& labels, const Path& path, FieldErrors& errors);
void ValidateAnnotations(const api::StringMap& annotations, const Path& path, FieldErrors& errors);
void ValidateMetadata(const api::ObjectMeta& metadata, TextRule name_rule, FieldErrors& errors);

// Finds repeats in a list. It allocates nothing for a short one, and is not quadratic for a long one.
// The texts must outlive it.
class SeenTexts {
 public:
  // Adds the text, and says whether it was there already.
  bool Repeats(std::string_view text) {
    const auto few = std::span(few_).first(count_);
    if (api::Contains(few, text)) return true;
    if (count_ == few_.size()) return !rest_.insert(text).second;
    few_[count_++] = text;
    return false;
  }

 private:
  std::array<std::string_view, 8> few_;
  size_t count_ = 0;
  std::set<std::string_view> rest_;
};

}  // namespace schedlab::apiserver
