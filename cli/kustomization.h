#pragma once

#include <filesystem>
#include <optional>
#include <set>

#include "document/diagnostic.h"

namespace schedlab::cli {

bool IsKustomizationName(const std::filesystem::path& file);

// What a build of one kustomization would read, with all that it includes. Paths are canonical.
struct KustomizationReach {
  std::set<std::filesystem::path> folders;  // Without its own.
  std::set<std::filesystem::path> files;
  std::optional<Position> remote;  // Of the first thing that would be fetched.
  bool is_component = false;
};

KustomizationReach ReachOf(const std::filesystem::path& folder);

}  // namespace schedlab::cli
