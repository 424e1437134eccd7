#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "schedlab.h"

// Kustomizations and Helm charts, through the user's own tools. No plugin is enabled, and nothing is fetched.
namespace schedlab::cli {

struct HelmSettings {
  std::vector<std::string> values;  // Files.
  std::vector<std::string> sets;
  std::string release;     // Empty for the chart's name.
  std::string kubernetes;  // The release of a dump's nodes, if one has been read.

  bool given() const { return !values.empty() || !sets.empty() || !release.empty(); }
};

// A folder that a tool has to render.
struct Package {
  std::filesystem::path folder;
  bool is_chart = false;
};

// Of the files that were found in `folder`, takes out those that belong to a chart or a kustomization. Gives
// the outermost charts, and the kustomization that no other includes. Several of those are an error.
std::vector<Package> TakePackages(const std::string& folder, std::vector<std::string>& files,
                                  Diagnostics& diagnostics);

// Nothing, with one error, if the tool is missing or fails.
std::optional<File> Render(const Package& package, const HelmSettings& helm, const RunOptions& options,
                           Diagnostics& diagnostics);

}  // namespace schedlab::cli
