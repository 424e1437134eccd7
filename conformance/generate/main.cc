// schedlab_generate: writes or checks the files that follow from the kinds' and the answers' descriptions.
#include <exception>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <map>
#include <sstream>
#include <string>
#include <vector>

#include "api/object.h"
#include "generate/generate.h"

namespace schedlab::generate {
namespace {

namespace fs = std::filesystem;

std::string Contents(const fs::path& path) {
  std::ostringstream text;
  text << std::ifstream(path, std::ios::binary).rdbuf();
  return text.str();
}

// A dump that lacks a kind gives another answer than the cluster would.
std::string WithDumpCommand(std::string page) {
  constexpr std::string_view kStart = "kubectl get nodes,";
  for (size_t at = page.find(kStart); at != std::string::npos; at = page.find(kStart, at + 1)) {
    const size_t end = page.find(" > ", at);
    if (end < page.find('\n', at)) page.replace(at, end - at, api::DumpCommand());
  }
  return page;
}

std::map<fs::path, std::string> WantedFiles() {
  const std::string notice = "Generated: do not edit. Run `build/bin/schedlab_generate write .`";
  std::map<fs::path, std::string> files = {{"README.md", WithDumpCommand(Contents("README.md"))}};
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator("docs")) {
    const fs::path& path = entry.path();
    if (path.extension() == ".md") files[path] = WithDumpCommand(Contents(path));
  }
  files["docs/kinds.md"] = KindsPage() + "\n<!-- " + notice + " -->\n";
  std::string& gates = files["docs/feature-gates.md"];
  gates = gates.substr(0, gates.find("<!-- ")) + "<!-- " + notice + " -->\n\n" + GatesTable();
  files["wasm/src/answers.generated.ts"] = "// " + notice + "\n" + AnswersInTypeScript();
  files["web/src/kinds.generated.ts"] = "// " + notice + "\n" + KindsInTypeScript();
  return files;
}

int Main(const std::vector<std::string>& args) {
  if (args.size() != 2 || (args[0] != "write" && args[0] != "check")) {
    std::cerr << "usage: schedlab_generate write|check REPOSITORY\n";
    return 2;
  }
  fs::current_path(args[1]);
  int status = 0;
  for (const auto& [path, text] : WantedFiles()) {
    if (args[0] == "write" && Contents(path) != text) std::ofstream(path, std::ios::binary) << text;
    if (Contents(path) == text) continue;
    std::cerr << path.string() << " is out of date; run: build/bin/schedlab_generate write .\n";
    status = 1;
  }
  return status;
}

}  // namespace
}  // namespace schedlab::generate

int main(int argc, char** argv) {
  try {
    return schedlab::generate::Main({argv + 1, argv + argc});
  } catch (const std::exception& error) {
    std::cerr << "error: " << error.what() << '\n';
    return 2;
  }
}
