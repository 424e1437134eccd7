#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

namespace schedlab::config {

// Its values are in config/behaviours.h, which headers leave alone, so that a new one rebuilds little.
enum class Behaviour : uint8_t;

// What differs between Kubernetes releases, and between sets of feature gates. Code asks for a named
// behaviour, never for a version or a gate.
struct Release {
  std::string_view name;                 // "1.34"
  std::string_view patch;                // The release that it follows exactly: "1.34.3".
  bool checked = true;                   // Against a real scheduler.
  std::array<uint64_t, 2> behaviours{};  // One bit for each.

  bool Has(Behaviour behaviour) const {
    const auto bit = static_cast<unsigned>(behaviour);
    return ((behaviours[bit / 64] >> (bit % 64)) & 1) != 0;
  }
};

// Oldest first.
std::span<const Release> Releases();
const Release& DefaultRelease();
// Takes 1.34, v1.34.3 and v1.34.3-eks-1 alike. Null for a release that is not in the table.
const Release* FindRelease(std::string_view version);
// The same, but for a release outside the table it gives the first or the last. Null if it is no version.
const Release* NearestRelease(std::string_view version);
// What is no version is older than all.
bool IsOlder(std::string_view version, std::string_view than);

// The release as it would be with this one behaviour the other way.
Release Switched(Release release, Behaviour behaviour);

}  // namespace schedlab::config
