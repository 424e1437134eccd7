#include "suite/releases_page.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <span>
#include <utility>

#include "config/behaviours.h"

namespace schedlab::conformance {
namespace {

constexpr std::string_view kMarker =
    "<!-- The rest is written from core/config/behaviours.cc by: schedlab_fixtures write-releases . -->\n";

void Report(std::string file, std::string message, Diagnostics& problems) {
  Diagnostic& problem = problems.emplace_back();
  problem.message = std::move(message);
  problem.position.file = std::move(file);
}

bool HasCase(const FixtureFile& file, std::string_view release, std::string_view switched) {
  return std::ranges::any_of(file.fixtures, [&](const Fixture& fixture) {
    return std::ranges::any_of(fixture.cases, [&](const FixtureCase& one) {
      return one.own["kubernetes"].text() == release && one.own["switched"].text() == switched;
    });
  });
}

// Gives the fixture's path.
std::string CheckFixture(const config::BehaviourInfo& info, std::string_view last_without,
                         const std::vector<FixtureFile>& files, Diagnostics& problems) {
  std::string path = fmt::format("fixtures/releases/{}.yaml", info.name);
  const auto file = std::ranges::find(files, path, &FixtureFile::path);
  if (file == files.end() || !HasCase(*file, last_without, "") || !HasCase(*file, info.since, "") ||
      !HasCase(*file, info.since, info.name)) {
    Report(path,
           fmt::format("needs a case for {0}, one for {1}, and one for {1} with `switched: {2}`",
                       last_without, info.since, info.name),
           problems);
  }
  return path;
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
  for (size_t i = 1; i < releases.size(); ++i) {
    text += fmt::format("\n## New in {}\n\n| Behaviour | What changes |\n| --- | --- |\n", releases[i].name);
    for (const config::BehaviourInfo& info : config::Behaviours()) {
      if (info.since != releases[i].name) continue;
      text += fmt::format("| [`{}`](../{}) | {} |\n", info.name,
                          CheckFixture(info, releases[i - 1].name, files, problems), info.description);
    }
  }
  return text;
}

}  // namespace schedlab::conformance
