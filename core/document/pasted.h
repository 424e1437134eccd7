#pragma once

#include <string>
#include <string_view>

#include "document/diagnostic.h"
#include "document/tree.h"

// What web pages, word processors and templates leave in YAML that still parses.
namespace schedlab::document {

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
