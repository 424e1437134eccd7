#pragma once

#include <string>
#include <vector>

#include "document/diagnostic.h"

namespace schedlab::cli {

// The .yaml, .yml, .json, .csv and .tsv files at any depth, with or without .gz, in order of name. Hidden
// ones are left out. Symbolic links are followed, and what two ways lead to is listed once. A broken link of
// another name may have led to a folder, and is a warning.
std::vector<std::string> ListFolder(const std::string& path, Diagnostics& diagnostics);

}  // namespace schedlab::cli
