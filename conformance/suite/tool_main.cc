// schedlab_fixtures: what is done with fixtures apart from running them as tests.
#include <exception>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <set>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "suite/files.h"
#include "suite/fixture.h"
#include "suite/plugins_page.h"
#include "suite/profiles.h"
#include "suite/releases_page.h"
#include "suite/report.h"

namespace schedlab::conformance {
namespace {

constexpr std::string_view kUsage = R"(usage:
  schedlab_fixtures write-report REPOSITORY     write docs/conformance-report.md
  schedlab_fixtures check-report REPOSITORY     check that it is current
  schedlab_fixtures write-releases REPOSITORY   write the behaviours in docs/releases.md
  schedlab_fixtures check-releases REPOSITORY   check that they are current, and that each has its fixture
  schedlab_fixtures write-plugins REPOSITORY    write the tables in docs/plugins.md
  schedlab_fixtures check-plugins REPOSITORY    check that they are current
  schedlab_fixtures plugins                     list the plugins that a case may name
)";

bool Print(const Diagnostics& problems) {
  for (const Diagnostic& problem : problems) std::cerr << Describe(problem) << '\n';
  return problems.empty();
}

bool UpdatePage(const std::string& path, const std::string& text, bool write, std::string_view command) {
  if (write && !(std::ofstream(path, std::ios::binary) << text << std::flush))
    throw std::runtime_error("cannot write " + path);
  if (ReadFile(path) == text) return true;
  std::cerr << path << " is out of date; run: build/bin/schedlab_fixtures " << command << " .\n";
  return false;
}

bool UpdateReleases(const std::string& root, bool write) {
  const std::string path = "docs/releases.md";
  std::filesystem::current_path(root);
  Diagnostics problems;
  const std::string page = WriteReleasesPage(ReadFile(path), LoadFixtures({"fixtures/releases"}), problems);
  return Print(problems) && UpdatePage(path, page, write, "write-releases");
}

bool UpdateReport(const std::string& root, bool write) {
  const std::string path = "docs/conformance-report.md";
  std::filesystem::current_path(root);
  std::set<std::string> plain_tests;
  for (const char* folder : {"core", "conformance"}) {
    for (const std::string& source : ListFiles(folder, {"_test.cc"}))
      FindPlainTests(ReadFile(source), plain_tests);
  }
  Diagnostics problems;
  const std::string report = WriteReport(LoadFixtures(OwnFixtureFolders("")), plain_tests, problems);
  return Print(problems) && UpdatePage(path, report, write, "write-report");
}

int Main(const std::vector<std::string>& args) {
  if (args.size() == 2 && (args[0] == "write-report" || args[0] == "check-report"))
    return UpdateReport(args[1], args[0] == "write-report") ? 0 : 1;
  if (args.size() == 2 && (args[0] == "write-releases" || args[0] == "check-releases"))
    return UpdateReleases(args[1], args[0] == "write-releases") ? 0 : 1;
  if (args.size() == 2 && (args[0] == "write-plugins" || args[0] == "check-plugins")) {
    const std::string path = args[1] + "/docs/plugins.md";
    return UpdatePage(path, WritePluginsPage(ReadFile(path)), args[0] == "write-plugins", "write-plugins")
               ? 0
               : 1;
  }
  if (args.size() == 1 && args[0] == "plugins") {
    for (const auto& plugin : AllPlugins().Catalog()) std::cout << plugin.first << '\n';
    return 0;
  }
  std::cerr << kUsage;
  return 2;
}

}  // namespace
}  // namespace schedlab::conformance

int main(int argc, char** argv) {
  try {
    return schedlab::conformance::Main({argv + 1, argv + argc});
  } catch (const std::exception& error) {
    std::cerr << "error: " << error.what() << '\n';
    return 2;
  }
}
