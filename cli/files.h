#pragma once

#include <string>
#include <vector>

#include "schedlab.h"

namespace schedlab::cli {

// Reads each path: a file, `-` for standard input, or a folder, of which it takes the .yaml, .yml and .json
// files that hold objects, at any depth, in order of name. Any may be in gzip. A link, a file that holds one
// and a shared file each give their scenario's files, and complete `options`. What cannot be read is
// reported.
std::vector<File> ReadFiles(const std::vector<std::string>& paths, RunOptions& options,
                            Diagnostics& diagnostics);

}  // namespace schedlab::cli
