#pragma once

#include <memory>
#include <string>

#include "document/diagnostic.h"
#include "document/for_each.h"
#include "document/tree.h"

namespace schedlab::document {

// Reads a YAML stream, or JSON values one after another, in UTF-8 or marked UTF-16. A YAML document
// with an error is reported and left out, and the others are kept. Empty documents are left out too.
std::shared_ptr<const Tree> Parse(std::string file_name, std::string bytes, Diagnostics& diagnostics,
                                  const ForEach& for_each = OneByOne);

}  // namespace schedlab::document
