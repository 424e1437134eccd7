#include "cli/folder.h"

#include <algorithm>
#include <filesystem>
#include <set>
#include <system_error>
#include <utility>

#include "api/names.h"
#include "cli/characters.h"
#include "cli/kustomization.h"
#include "document/csv.h"

namespace schedlab::cli {
namespace {

namespace fs = std::filesystem;

bool HasManifestName(const fs::path& path) {
  std::string name = api::ToLower(path.filename().string());
  if (name.ends_with(".gz")) name.resize(name.size() - 3);
  return IsKustomizationName(path) || name.ends_with(".yaml") || name.ends_with(".yml") ||
         name.ends_with(".json");
}

}  // namespace

std::vector<std::string> ListFolder(const std::string& path, Diagnostics& diagnostics) {
  const auto report = [&](Severity severity, const fs::path& where, std::string problem) {
    diagnostics.push_back({severity, "unreadable", std::move(problem), {}, {AsUtf8(where.string())}});
  };
  std::vector<std::string> found;
  std::set<fs::path> seen;
  bool failed = false;
  // By how many links lead there, so that a file goes by its own name if it has one.
  for (std::set<std::pair<int, fs::path>> waiting = {{0, path}}; !waiting.empty();) {
    const auto [links, next] = waiting.extract(waiting.begin()).value();
    std::error_code error;
    const fs::file_status status = fs::status(next, error);
    if (!fs::exists(status)) {
      if (HasManifestName(next)) {
        found.push_back(next.string());  // Reading it will tell.
      } else {
        report(Severity::kWarning, next, "cannot follow the link: " + error.message());
      }
    } else if (fs::is_regular_file(status)) {
      if ((HasManifestName(next) || document::IsTableName(next.string())) &&
          seen.insert(fs::canonical(next, error)).second)
        found.push_back(next.string());
    } else if (fs::is_directory(status) && seen.insert(fs::canonical(next, error)).second) {
      for (fs::directory_iterator at(next, error), end; !error && at != end; at.increment(error)) {
        if (!at->path().filename().string().starts_with('.'))
          waiting.emplace(links + (at->is_symlink() ? 1 : 0), at->path());
      }
      if (error) report(Severity::kError, next, "cannot read the folder: " + error.message());
      failed |= static_cast<bool>(error);
    }
  }
  if (std::ranges::all_of(found, document::IsTableName) && !failed)
    report(Severity::kError, path, "the folder has no .yaml, .yml or .json file");
  std::ranges::sort(found);
  return found;
}

}  // namespace schedlab::cli
