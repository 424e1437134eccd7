#include "cli/kustomization.h"

#include <algorithm>
#include <array>
#include <system_error>

#include "api/names.h"
#include "cli/files.h"
#include "document/parse.h"
#include "document/text.h"

namespace schedlab::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::array kKustomizationNames = {"kustomization.yaml", "kustomization.yml", "Kustomization"};
// In lower case, as kustomize takes a key in any. The second are also those of its built-in plugins'
// settings.
constexpr std::string_view kPluginKeys = "generators transformers validators";
constexpr std::string_view kPathKeys =
    "resources bases components crds configurations patchesstrategicmerge patches path paths files envs env "
    "targetfilepath valuesfile";

// kustomize asks this before it looks for a folder of that name.
bool IsRemote(std::string_view entry) {
  const std::string start = api::ToLower(entry.substr(0, entry.find('/')));
  return document::Has(entry, "://") || start.starts_with("git::") || start.starts_with("gh:") ||
         start.starts_with("github.com") || document::Has(start, "@");
}

class KustomizationWalk {
 public:
  explicit KustomizationWalk(const fs::path& folder) {
    std::error_code absent;
    const fs::path own = fs::weakly_canonical(folder, absent);
    reach_.folders.insert(own);
    ReadFolder(folder, /*is_top=*/true, /*has_plugins=*/false);
    reach_.folders.erase(own);
  }

  KustomizationReach Take() && { return std::move(reach_); }

 private:
  void ReadFolder(const fs::path& folder, bool is_top, bool has_plugins) {
    for (const char* name : kKustomizationNames) {
      std::error_code absent;
      if (!fs::is_regular_file(folder / name, absent)) continue;
      const auto tree = Read(folder / name);
      for (const document::Value root : tree->documents()) {
        reach_.is_component |= is_top && root["kind"].text() == "Component";
        Scan(root, "", folder, has_plugins);
      }
    }
  }

  // kustomize reports what cannot be read.
  std::shared_ptr<const document::Tree> Read(const fs::path& path) {
    Diagnostics ignored;
    reach_.files.insert(fs::weakly_canonical(path));
    File file = LoadAsItIs(path.string(), ignored).value_or(File());
    return document::Parse(std::move(file.name), std::move(file.text), ignored);
  }

  // `key` is the nearest above. With `has_plugins`, the objects that it names are the settings of plugins.
  void Scan(document::Value value, std::string key, const fs::path& folder, bool has_plugins) {
    if (!value.key().empty()) key = api::ToLower(value.key());
    for (const document::Value child : value) Scan(child, key, folder, has_plugins);
    const bool is_plugin = document::IsOneOf(key, kPluginKeys);
    if (value.type() != document::Type::kString || (!is_plugin && !document::IsOneOf(key, kPathKeys))) return;
    std::string_view entry = value.text();
    if (document::Has(entry, "\n") || entry.starts_with('{')) {
      Diagnostics ignored;
      if (is_plugin)
        Scan(document::Parse(value.position().file, std::string(entry), ignored)->documents(), "", folder,
             has_plugins);
      return;
    }
    if (key == "files") entry.remove_prefix(entry.find('=') + 1);
    if (IsRemote(entry) || IsRemote(value.text())) {
      if (!reach_.remote) reach_.remote = value.position();
      return;
    }
    std::error_code absent;
    const fs::path path = fs::canonical(folder / entry, absent);
    if (absent) return;
    if (fs::is_directory(path, absent)) {
      if (reach_.folders.insert(path).second) ReadFolder(folder / entry, false, has_plugins || is_plugin);
    } else if (reach_.files.insert(path).second && (is_plugin || has_plugins)) {
      Scan(Read(folder / entry)->documents(), "", folder, false);
    }
  }

  KustomizationReach reach_;
};

}  // namespace

bool IsKustomizationName(const fs::path& file) {
  return std::ranges::count(kKustomizationNames, file.filename().string()) > 0;
}

KustomizationReach ReachOf(const fs::path& folder) { return KustomizationWalk(folder).Take(); }

}  // namespace schedlab::cli
