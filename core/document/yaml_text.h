#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "document/readers.h"

// What yaml-cpp does not tell, and has to be read from the text. `at` is an offset that yaml-cpp gave.
namespace schedlab::document {

// The offset of the next line that starts a document, or the end.
size_t NextDocument(std::string_view text, size_t from);

// Whether a document may follow another here: after a marker, or as JSON values do.
bool MayStartDocument(std::string_view text, size_t at);

// Files joined with `cat` have byte-order marks inside; each becomes blank lines, which keeps offsets.
std::string WithoutByteOrderMarks(std::string_view text);

// The opening quote of the scalar at `at`, if it has one.
std::optional<size_t> OpeningQuote(std::string_view text, size_t at);
std::optional<size_t> ClosingQuote(std::string_view text, size_t opening);

// Whether more brackets open than close.
bool HasOpenBracket(std::string_view text);

// yaml-cpp writes the escapes \N and \_ as single bytes, which are not UTF-8.
std::string WithMendedEscapes(std::string_view scalar);

// yaml-cpp holds every token of a [ or { before it tells of the first. This finds a run of brackets that
// would fill the memory before the limit on nesting is met.
std::optional<SyntaxError> FindRunawayBrackets(std::string_view text);

// yaml-cpp puts an empty list element at the next token. This finds its dash.
size_t StartOfNull(std::string_view text, size_t at);

}  // namespace schedlab::document
