#include "suite/releases_page.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <span>
#include <utility>

#include "config/behaviours.h"
#include "config/feature_gates.h"

namespace schedlab::conformance {
namespace {

constexpr std::string_view kMarker =
    "<!-- The rest is written from core/config/behaviours.cc by: schedlab_fixtures write-releases . -->\n";

void Report(std::string file, std::string message, Diagnostics& problems) {
  Diagnostic& problem = problems.emplace_back();
  problem.message = std::move(message);
  problem.position.file = std::move(file);
}

// `gate` is one that the case itself sets. Empty for a case that sets none.
bool HasCase(const FixtureFile& file, std::string_view release, std::string_view switched,
             std::string_view gate = {}) {
  return std::ranges::any_of(file.fixtures, [&](const Fixture& fixture) {
    return std::ranges::any_of(fixture.cases, [&](const FixtureCase& one) {
      const document::Value gates = one.own["featureGates"];
      return one.own["kubernetes"].text() == release && one.own["switched"].text() == switched &&
             (gate.empty() ? !gates.exists() : gates[gate].exists());
    });
  });
}

bool ShowsChange(const FixtureFile& file, const config::BehaviourInfo& info, std::string_view last_without) {
  return HasCase(file, last_without, "") && HasCase(file, info.since, "") &&
         HasCase(file, info.since, info.name);
}

bool ShowsGate(const FixtureFile& file, const config::BehaviourInfo& info) {
  for (const config::Release& release : config::Releases()) {
    for (const std::string_view gate : config::GatesBehind(info.behaviour, release)) {
      if (HasCase(file, release.name, "") && HasCase(file, release.name, "", gate) &&
          HasCase(file, release.name, info.name, gate))
        return true;
    }
  }
  return false;
}

// Reports a fixture that falls short. `last_without` is empty if no release differs from the one before it.
std::string RowOf(const config::BehaviourInfo& info, std::string_view last_without,
                  const std::vector<FixtureFile>& files, Diagnostics& problems) {
  const std::string path = fmt::format("fixtures/releases/{}.yaml", info.name);
  const auto file = std::ranges::find(files, path, &FixtureFile::path);
  if (last_without.empty()) {
    if (file == files.end() || !ShowsGate(*file, info)) {
      Report(path,
             fmt::format("needs three cases for one release: one without `featureGates`, one that sets the "
                         "behaviour's gate, and one that also has `switched: {}`",
                         info.name),
             problems);
    }
  } else if (file == files.end() || !ShowsChange(*file, info, last_without)) {
    Report(path,
           fmt::format("needs a case for {0}, one for {1}, and one for {1} with `switched: {2}`",
                       last_without, info.since, info.name),
           problems);
  }
  return fmt::format("| [`{}`](../{}) | {} |\n", info.name, path, info.description);
}

}  // namespace

std::string WriteReleasesPage(std::string_view page, const std::vector<FixtureFile>& files,
                              Diagnostics& problems) {
  std::string text(page.substr(0, page.find(kMarker)));
  const std::span<const config::Release> releases = config::Releases();
  for (const config::Release& release : releases) {
    if (text.find(fmt::format("| {} | {} |", release.name, release.patch)) == std::string::npos)
      Report("docs/releases.md", fmt::format("does not say how {} was verified", release.patch), problems);
  }
  text += kMarker;
  const auto add_table = [&](std::string_view title, std::string_view since, std::string_view last_without) {
    text += fmt::format("\n## {}\n\n| Behaviour | What changes |\n| --- | --- |\n", title);
    for (const config::BehaviourInfo& info : config::Behaviours()) {
      if (info.since == since) text += RowOf(info, last_without, files, problems);
    }
  };
  for (size_t i = 1; i < releases.size(); ++i)
    add_table(fmt::format("New in {}", releases[i].name), releases[i].name, releases[i - 1].name);
  add_table("In every release, unless a gate turns it off", releases.front().name, {});
  add_table("Only with a feature gate", config::kNoRelease, {});
  return text;
}

}  // namespace schedlab::conformance
