#include "cli/patch.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <system_error>
#include <utility>

#include "api/manifest.h"
#include "cli/characters.h"
#include "cli/live.h"
#include "document/editing/edited_text.h"

namespace schedlab::cli {
namespace {

namespace fs = std::filesystem;

// As git writes it, and patch reads it.
std::string InHeader(const std::string& path) {
  std::string escaped;
  for (const char c : path) {
    const auto byte = static_cast<unsigned char>(c);
    escaped += byte < ' ' || byte >= 0x7F || c == '"' || c == '\\' ? fmt::format("\\{:03o}", byte)
                                                                   : std::string(1, c);
  }
  return escaped != path || path.find(' ') != std::string::npos ? '"' + escaped + '"' : path;
}

// A file as it is on the disk.
struct Target {
  std::string path;  // From the current folder.
  std::string bytes;
  std::string_view obstacle;  // Empty if a patch can change it.
};

Target Locate(const std::string& name, std::string_view text, const Sources& sources) {
  const auto path = std::ranges::find(sources.paths, name, AsUtf8);
  std::error_code error;
  if (path == sources.paths.end() || !fs::is_regular_file(*path, error))
    return {.obstacle =
                name == kLiveFileName
                    ? "it is a cluster; without --patch, each fix shows its kubectl command"
                    : "it came from a pipe, a renderer, a link or a shared file; save it as a file first"};
  Diagnostics unreadable;
  std::string bytes = LoadAsItIs(*path, unreadable).value_or(File()).text;
  if (bytes.starts_with("\x1F\x8B")) return {.obstacle = "it is in gzip; unpack it first"};
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF"))
    return {.obstacle = "it is in UTF-16; save it as UTF-8 first"};
  if (std::string_view(bytes).substr(bytes.starts_with(document::kByteOrderMark) ? 3 : 0) != text)
    return {.obstacle = "it has lines that end in a carriage return alone, or it has just changed"};
  // Neither program goes through a symbolic link, or up from where it runs.
  const fs::path relative = fs::relative(*path, error);
  if (relative.empty() || *relative.begin() == "..")
    return {.obstacle = "it is outside the current folder; run this in a folder that holds it"};
  return {relative.string(), std::move(bytes)};
}

}  // namespace

std::string MakePatch(const Run& run, const std::vector<TextEdit>& edits, const Sources& sources,
                      Diagnostics& diagnostics) {
  std::map<std::string, std::string> hunks;  // By path.
  const Workspace workspace = run.workspace();
  for (const auto& manifest : workspace.manifests()) {
    const std::string& name = manifest->source().name();
    const auto is_here = [&](const TextEdit& edit) { return edit.start.file == name; };
    if (std::ranges::none_of(edits, is_here)) continue;
    Target target = Locate(name, manifest->source().text(), sources);
    if (!target.obstacle.empty()) {
      diagnostics.push_back({.code = "no-patch",
                             .message = fmt::format("no patch can change this file: {}", target.obstacle),
                             .position = {name}});
      return {};
    }
    const document::Source source(name, std::move(target.bytes));
    editing::EditedText text(source);
    for (size_t i = edits.size(); i-- > 0;) {
      if (is_here(edits[i]))
        text.Replace(text.OffsetOf(edits[i].start), text.OffsetOf(edits[i].end), edits[i].text);
    }
    hunks[target.path] = text.Hunks(SIZE_MAX);
  }
  // git takes the first folder off a path that has one, and patch -p0 does not.
  const bool nested =
      std::ranges::any_of(hunks, [](const auto& one) { return fs::path(one.first).has_parent_path(); });
  std::string patch;
  for (const auto& [path, body] : hunks)
    patch += fmt::format("--- {0}\n+++ {0}\n{1}", InHeader(nested ? "./" + path : path), body);
  return patch;
}

}  // namespace schedlab::cli
