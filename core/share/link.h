#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "schedlab.h"

// The stored form of a scenario, which docs/sharing.md describes:
//
//   a shared file   ToJson(scenario)
//   a link          PAGE#ToFragment(deflate(ToJson(scenario)))
//
// The caller deflates and inflates, in the zlib format, as every platform has a library for that.
namespace schedlab {

// Chat tools cut a longer link, or refuse it.
inline constexpr size_t kLongLink = 4000;
// Browsers do not open a longer one.
inline constexpr size_t kMaxLink = 1'000'000;
// What a link may inflate to. A shared file has the limit of any file.
inline constexpr size_t kMaxInflatedBytes = size_t{32} << 20;

// Where the page opens. It names nothing, so that it is the same whatever is hidden.
struct SharedView {
  std::string name;  // Such as Capacity.
  std::optional<uint32_t> step;
  // Positions, from 0, among the nodes and the workloads as they are after that step.
  std::optional<uint32_t> node;
  std::optional<uint32_t> workload;
};

// All that a result depends on, and what to look at.
struct SharedScenario {
  std::vector<File> files;  // In UTF-8.
  std::string kubernetes;
  uint32_t seed = 1;
  std::string default_namespace = "default";
  bool legacy = false;
  std::string config_map;
  std::string selected_pod;  // NAMESPACE/NAME, for the page to show.
  std::optional<SharedView> view;
  std::string provider;
  std::string apply;
  bool scheduler_only = false;
  std::map<std::string, bool> feature_gates;

  // `given`, and this scenario's for each option that it leaves at its default.
  RunOptions Complete(RunOptions given = {}) const;
};

std::string ToJson(const SharedScenario& scenario);
// Whether this is meant to be a shared file, by its first lines.
bool IsSharedFile(std::string_view text);
// Nothing, with an error, if it is not whole or is of a later version. Unknown members are ignored.
std::optional<SharedScenario> ReadSharedFile(std::string text, Diagnostics& diagnostics);

// Without the #.
std::string ToFragment(std::string_view deflated);
// Whether this is meant to be a link, or the fragment of one with its #.
bool IsLink(std::string_view text);
// The deflated bytes. Nothing, with an error, if the link is cut, corrupt or of a later version.
std::optional<std::string> UnpackLink(std::string_view link, Diagnostics& diagnostics);

// For a caller that fails to inflate them, or gets more than kMaxInflatedBytes.
Diagnostic CorruptLink();
Diagnostic OversizedLink();

}  // namespace schedlab
