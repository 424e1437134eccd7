#pragma once

#include <string>
#include <vector>

#include "cli/files.h"
#include "document/diagnostic.h"

namespace schedlab::cli {

// The edits of a fix, as `git apply` and `patch -p0` take them in the current folder. Empty, with an error
// that says why, if no patch can make them.
std::string MakePatch(const Run& run, const std::vector<TextEdit>& edits, const Sources& sources,
                      Diagnostics& diagnostics);

}  // namespace schedlab::cli
