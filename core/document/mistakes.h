#pragma once

#include <optional>
#include <string_view>

#include <string>
#include "document/diagnostic.h"
#include "document/readers.h"
#include "document/tree.h"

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

// What web pages, word processors and templates leave in YAML that still parses.
// A quick test of a whole file, to spare most of them the next.
bool MayBePasted(std::string_view text);

// Warns of the first key or value of an object that is in curly quotes, or has a space that cannot be seen.
// Free text, such as annotations, is passed over.
void ReportPasted(Value object, Diagnostics& diagnostics);

// For the end of a message about a text that has a `{{ template }}` or a `${variable}`. Otherwise empty.
std::string TemplateAdvice(std::string_view text);

// Adds that to each error that quotes such a text.
void PointOutTemplates(Diagnostics& diagnostics);

}  // namespace schedlab::document
