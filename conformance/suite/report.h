#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "document/diagnostic.h"
#include "suite/fixture.h"

// docs/conformance-report.md.
namespace schedlab::conformance {

// Adds Suite.Name for each GoogleTest that the C++ source defines.
void FindPlainTests(std::string_view source, std::set<std::string>& names);

// The files' paths are relative to the top of the repository. Reports the files' own problems, a plain test
// that does not exist, and an upstream test that has two fixtures.
std::string WriteReport(const std::vector<FixtureFile>& files, const std::set<std::string>& plain_tests,
                        Diagnostics& problems);

}  // namespace schedlab::conformance
