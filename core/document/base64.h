#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace schedlab::document {

std::string ToBase64(std::string_view bytes);
// As Go reads it: it must be padded, and may have line breaks.
std::optional<std::string> FromBase64(std::string text);

}  // namespace schedlab::document
