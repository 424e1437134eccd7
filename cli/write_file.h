#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "cli/files.h"
#include "document/diagnostic.h"

namespace schedlab::cli {

enum class Readers : uint8_t { kAsBefore, kOwner };

// Every flag that writes a file does so through this: a regular file whole or not at all. It refuses to
// replace one of the `inputs`, by whatever name, or a file that holds manifests, unless `is_own` takes that
// file's text for what this flag wrote before. A refusal or a failure is reported.
void WriteFile(const std::string& path, const std::string& text, const Sources& inputs,
               bool (*is_own)(std::string_view), Diagnostics& diagnostics,
               Readers readers = Readers::kAsBefore);

}  // namespace schedlab::cli
