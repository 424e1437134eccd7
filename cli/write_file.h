#pragma once

#include <string>

#include "document/diagnostic.h"

namespace schedlab::cli {

// Writes a regular file whole or not at all. A failure is reported.
void WriteFile(const std::string& path, const std::string& text, Diagnostics& diagnostics);

}  // namespace schedlab::cli
