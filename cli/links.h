#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "share/link.h"

// The core's link format, with zlib.
namespace schedlab::cli {

// Where `schedlab serve` listens unless told otherwise, and so where links lead.
inline constexpr uint32_t kDefaultPort = 8734;

// Nothing if no link can hold so much.
std::optional<std::string> MakeLink(std::string_view page, std::string_view shared_file);

// `file` holds a link or a shared file. Nothing, with an error that names it, if it cannot be opened.
std::optional<SharedScenario> OpenShared(File file, Diagnostics& diagnostics);

}  // namespace schedlab::cli
