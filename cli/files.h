#pragma once

#include <string>
#include <vector>

#include "schedlab.h"

namespace schedlab::cli {

// Reads each path: a file, `-` for standard input, or a folder, of which it takes the .yaml, .yml and .json
// files at any depth, in order of name. What cannot be read is reported.
std::vector<File> ReadFiles(const std::vector<std::string>& paths, Diagnostics& diagnostics);

// Writes a regular file whole or not at all. A failure is reported.
void WriteFile(const std::string& path, const std::string& text, Diagnostics& diagnostics);

}  // namespace schedlab::cli
