#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "document/readers.h"

// What yaml-cpp does not tell, and has to be read from the text. `at` is an offset that yaml-cpp gave.
namespace schedlab::document {

inline constexpr std::string_view kTemplateMessage =
    "this is an unrendered template; run `helm template` first";

// The offset of the next line that starts a document, or the end.
size_t NextDocument(std::string_view text, size_t from);

// Whether a document may follow another here: after a marker, or as JSON values do.
bool MayStartDocument(std::string_view text, size_t at);

// Files joined with `cat` have byte-order marks inside; each becomes blank lines, which keeps offsets.
std::string WithoutByteOrderMarks(std::string_view text);

// The opening quote of the scalar at `at`, if nothing closes it.
std::optional<size_t> FindUnclosedQuote(std::string_view text, size_t at);

// yaml-cpp puts an empty list element at the next token. This finds its dash.
size_t StartOfNull(std::string_view text, size_t at);

// Names the likely cause where yaml-cpp only names the symptom.
SyntaxError Describe(std::string_view text, size_t at, std::string_view symptom);

}  // namespace schedlab::document
