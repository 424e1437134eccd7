// schedlab_conformance: runs each case of some fixtures as a GoogleTest.
#include <gtest/gtest.h>

#include <algorithm>
#include <exception>
#include <functional>
#include <iostream>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "suite/files.h"
#include "suite/fixture.h"

namespace schedlab::conformance {
namespace {

class FixtureTest : public testing::Test {
 public:
  FixtureTest(Position place, std::function<Diagnostics()> run)
      : place_(std::move(place)), run_(std::move(run)) {}

  void TestBody() override {
    const testing::ScopedTrace trace(place_.file.c_str(), place_.line, "starts here");
    for (const Diagnostic& failure : run_()) {
      const Position& at = failure.position.line > 0 ? failure.position : place_;
      ADD_FAILURE_AT(at.file.c_str(), at.line) << failure.message;
    }
  }

 private:
  Position place_;
  std::function<Diagnostics()> run_;
};

void Register(const FixtureFile& file, const std::string& name, const Position& place,
              const std::function<Diagnostics()>& run) {
  testing::RegisterTest(file.name.c_str(), name.c_str(), nullptr, nullptr, place.file.c_str(), place.line,
                        [=]() -> FixtureTest* { return new FixtureTest(place, run); });
}

int RunFixtures(const std::vector<std::string>& paths) {
  for (const std::string& path : paths) {
    if (path.starts_with('-')) throw std::runtime_error("unknown option " + path + "; see --help");
  }
  const std::vector<FixtureFile> files =
      LoadFixtures(paths.empty() ? OwnFixtureFolders(SCHEDLAB_ROOT) : paths);
  for (const FixtureFile& file : files) {
    if (!file.problems.empty())
      Register(file, "IsWellFormed", {file.path, 1}, [&file] { return file.problems; });
    for (const Fixture& fixture : file.fixtures) {
      for (const FixtureCase& one : fixture.cases)
        Register(file, one.name, one.own.position(), [&one] { return RunCase(one).failures; });
    }
  }
  const int status = RUN_ALL_TESTS();
  if (testing::UnitTest::GetInstance()->test_to_run_count() == 0) throw std::runtime_error("no case was run");
  return status;
}

}  // namespace
}  // namespace schedlab::conformance

int main(int argc, char** argv) {
  const bool help = std::count(argv, argv + argc, std::string("--help")) > 0;
  if (help) std::cout << "usage: schedlab_conformance [FILE or FOLDER]... [OPTION]...\n\n";
  testing::InitGoogleTest(&argc, argv);
  if (help) return 0;
  try {
    return schedlab::conformance::RunFixtures({argv + 1, argv + argc});
  } catch (const std::exception& error) {
    std::cerr << "error: " << error.what() << '\n';
    return 2;
  }
}
