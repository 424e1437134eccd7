#include "config/release.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstddef>
#include <optional>
#include <system_error>
#include <utility>

#include "config/behaviours.h"

namespace schedlab::config {
namespace {

constexpr auto kRows = std::to_array<Release>({
    {"1.31", "1.31.4"},
    {"1.32", "1.32.3"},
    {"1.33", "1.33.4"},
    {"1.34", "1.34.3"},
    {"1.35", "1.35.6"},
    {"1.36", "1.36.3"},
    {"1.37", "1.37.0", /*checked=*/false},
});
constexpr std::string_view kDefault = "1.34";

// Major and minor.
std::optional<std::pair<unsigned, unsigned>> ParseVersion(std::string_view text) {
  const auto take_number = [&](unsigned& out) {
    const auto [rest, error] =
        std::from_chars(std::to_address(text.begin()), std::to_address(text.end()), out);
    text.remove_prefix(static_cast<size_t>(rest - text.data()));
    return error == std::errc();
  };
  const auto take = [&](char wanted) {
    const bool found = text.starts_with(wanted);
    if (found) text.remove_prefix(1);
    return found;
  };
  std::pair<unsigned, unsigned> version;
  unsigned patch = 0;
  take('v');
  if (!take_number(version.first) || !take('.') || !take_number(version.second)) return std::nullopt;
  if (text.empty()) return version;
  if (!take('.') || !take_number(patch)) return std::nullopt;
  return text.empty() || take('-') || take('+') ? std::optional(version) : std::nullopt;
}

auto MakeReleases() {
  auto releases = kRows;
  for (Release& release : releases) {
    for (const BehaviourInfo& info : Behaviours()) {
      if (info.since != kNoRelease && !IsOlder(release.name, info.since))
        release = Switched(release, info.behaviour);
    }
  }
  return releases;
}

}  // namespace

std::span<const Release> Releases() {
  static const auto kReleases = MakeReleases();
  return kReleases;
}

const Release& DefaultRelease() { return *std::ranges::find(Releases(), kDefault, &Release::name); }

const Release* FindRelease(std::string_view version) {
  const Release* nearest = NearestRelease(version);
  return nearest != nullptr && ParseVersion(nearest->name) == ParseVersion(version) ? nearest : nullptr;
}

const Release* NearestRelease(std::string_view version) {
  if (!ParseVersion(version)) return nullptr;
  for (const Release& release : Releases()) {
    if (!IsOlder(release.name, version)) return &release;
  }
  return &Releases().back();
}

bool IsOlder(std::string_view version, std::string_view than) {
  return ParseVersion(version) < ParseVersion(than);
}

Release Switched(Release release, Behaviour behaviour) {
  const auto bit = static_cast<unsigned>(behaviour);
  release.behaviours.at(bit / 64) ^= uint64_t{1} << (bit % 64);
  return release;
}

}  // namespace schedlab::config
