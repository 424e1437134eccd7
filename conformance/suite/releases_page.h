#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "document/diagnostic.h"
#include "suite/fixture.h"

// docs/releases.md.
namespace schedlab::conformance {

// Keeps the opening of `page`, and writes the behaviours below it. Reports an opening that lacks a release's
// patch, and a behaviour whose fixture is missing or lacks a side of the change.
std::string WriteReleasesPage(std::string_view page, const std::vector<FixtureFile>& files,
                              Diagnostics& problems);

}  // namespace schedlab::conformance
