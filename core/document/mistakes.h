#pragma once

#include <optional>
#include <string_view>

#include "document/readers.h"

// What was really wrong with a text, of which a parser names only the symptom.
namespace schedlab::document {

inline constexpr std::string_view kTemplateMessage =
    "this is an unrendered template; run `helm template` first";

// For text that is something else than a manifest, such as the output of `kubectl describe`.
std::optional<SyntaxError> FindOtherOutput(std::string_view text);

// kubectl refuses these, and yaml-cpp takes some for the end of the text.
std::optional<SyntaxError> FindControlCharacter(std::string_view text);

// For an error of yaml-cpp at `at`. `last_quote` opens the last scalar that it read, if that was in quotes.
SyntaxError Describe(std::string_view text, size_t at, std::string_view symptom,
                     std::optional<size_t> last_quote);

}  // namespace schedlab::document
