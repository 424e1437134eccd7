#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "document/tree.h"

// What an unquoted scalar means to kubectl, which reads YAML 1.1: `yes` is true, and `010` is 8.
namespace schedlab::document {

Type TypeOfPlainScalar(std::string_view text);

// .inf or .nan, which kubectl cannot send.
bool IsNotFinite(std::string_view text);

// kubectl turns every key into the string form of what it means: `on` into "true", and 1.10 into "1.1".
std::string AsKey(Type type, std::string_view text);

// For the text of a kBool.
bool IsTrue(std::string_view text);

// For the text of a kNumber: its value if that is whole and in range.
std::optional<int64_t> ToInteger(std::string_view text);

// For the text of a kNumber: the same number in decimal, without underscores.
std::string ToDecimal(std::string_view text);

}  // namespace schedlab::document
