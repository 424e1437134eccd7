#include "suite/files.h"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <set>
#include <sstream>
#include <stdexcept>

namespace schedlab::conformance {

namespace fs = std::filesystem;

std::string ReadFile(const std::string& path) {
  const std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error("cannot read " + path);
  std::ostringstream text;
  text << file.rdbuf();
  return text.str();
}

std::vector<std::string> ListFiles(const std::string& folder, const std::vector<std::string_view>& endings) {
  std::vector<std::string> paths;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
    const std::string path = entry.path().string();
    const auto ends_it = [&](std::string_view ending) { return path.ends_with(ending); };
    if (!entry.is_directory() && std::ranges::any_of(endings, ends_it)) paths.push_back(path);
  }
  std::ranges::sort(paths);
  return paths;
}

std::vector<FixtureFile> LoadFixtures(const std::vector<std::string>& paths) {
  std::vector<FixtureFile> files;
  std::set<std::string> names;
  const auto load = [&](const std::string& path, fs::path name) {
    FixtureFile& file =
        files.emplace_back(ReadFixtureFile(path, name.replace_extension().string(), ReadFile(path)));
    const std::string plain = file.name;
    for (int copy = 2; !names.insert(file.name).second; ++copy)
      file.name = plain + "_" + std::to_string(copy);
  };
  for (const std::string& path : paths) {
    if (!fs::is_directory(path)) {
      load(path, fs::path(path).filename());
      continue;
    }
    const std::vector<std::string> found = ListFiles(path, {".yaml", ".yml", ".json"});
    if (found.empty()) throw std::runtime_error("there is no .yaml, .yml or .json file in " + path);
    const fs::path folder = (fs::absolute(path) / "").lexically_normal().parent_path().filename();
    for (const std::string& file : found) load(file, folder / fs::path(file).lexically_relative(path));
  }
  return files;
}

std::vector<std::string> OwnFixtureFolders(const std::string& root) {
  std::vector<std::string> folders;
  for (const char* name : {"upstream", "recorded", "written", "releases"}) {
    if (const fs::path folder = fs::path(root) / "fixtures" / name; fs::exists(folder))
      folders.push_back(folder.string());
  }
  return folders;
}

}  // namespace schedlab::conformance
