#include "cli/files.h"

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <iterator>
#include <memory>
#include <system_error>

#include "cli/links.h"
#include "document/input_limits.h"

namespace schedlab::cli {
namespace {

namespace fs = std::filesystem;

void Report(const std::string& path, const std::string& problem, Diagnostics& diagnostics) {
  diagnostics.push_back({.code = "unreadable", .message = problem, .position = {path}});
}

// Stops just past the limit on a file's size, which the parser then reports.
std::error_code ReadAll(std::FILE* stream, size_t expected, std::string& text) {
  for (size_t block = std::min(expected, document::kMaxFileBytes) + 4096;
       std::feof(stream) == 0 && text.size() <= document::kMaxFileBytes; block = size_t{1} << 20) {
    const size_t have = text.size();
    text.resize(have + block);
    text.resize(have + std::fread(text.data() + have, 1, block, stream));
    if (std::ferror(stream) != 0) return {errno, std::generic_category()};
  }
  return {};
}

std::error_code ReadFile(const std::string& path, std::string& text) {
  if (path == "-") return ReadAll(stdin, 0, text);
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> stream(std::fopen(path.c_str(), "rb"), std::fclose);
  if (!stream) return {errno, std::generic_category()};
  std::error_code not_regular;
  const auto size = fs::file_size(path, not_regular);
  return ReadAll(stream.get(), not_regular ? 0 : size, text);
}

std::error_code WriteAll(const std::string& path, const std::string& text) {
  std::FILE* stream = std::fopen(path.c_str(), "wb");
  if (stream == nullptr) return {errno, std::generic_category()};
  const bool written = std::fwrite(text.data(), 1, text.size(), stream) == text.size();
  return std::fclose(stream) == 0 && written ? std::error_code()
                                             : std::error_code(errno, std::generic_category());
}

std::vector<std::string> Expand(const std::string& path, Diagnostics& diagnostics) {
  std::error_code error;
  if (!fs::is_directory(path, error)) return {path};
  std::vector<std::string> found;
  for (fs::recursive_directory_iterator at(path, error), end; !error && at != end; at.increment(error)) {
    const fs::path extension = at->path().extension();
    if (at->path().filename().string().starts_with('.')) {
      at.disable_recursion_pending();
    } else if (extension == ".yaml" || extension == ".yml" || extension == ".json") {
      found.push_back(at->path().string());
    }
  }
  if (error) {
    Report(path, "cannot read the folder: " + error.message(), diagnostics);
  } else if (found.empty()) {
    Report(path, "the folder has no .yaml, .yml or .json file", diagnostics);
  }
  std::ranges::sort(found);
  return found;
}

}  // namespace

std::vector<File> ReadFiles(const std::vector<std::string>& paths, RunOptions& options,
                            Diagnostics& diagnostics) {
  std::vector<File> files;
  const auto open_shared = [&](File file) {
    std::optional<SharedScenario> scenario = OpenShared(std::move(file), diagnostics);
    if (!scenario) return;
    options = scenario->Complete(options);
    std::ranges::move(scenario->files, std::back_inserter(files));
  };
  for (const std::string& given : paths) {
    if (IsLink(given)) {
      open_shared({"<link>", given});
      continue;
    }
    for (const std::string& path : Expand(given, diagnostics)) {
      File file{path == "-" ? "<stdin>" : path};
      if (const std::error_code error = ReadFile(path, file.text)) {
        Report(file.name, "cannot read the file: " + error.message(), diagnostics);
      } else if (IsLink(file.text) || IsSharedFile(file.text)) {
        open_shared(std::move(file));
      } else {
        // As a failed kubectl leaves it.
        if (file.text.empty())
          diagnostics.push_back({Severity::kWarning, "empty-file", "the file is empty", {}, {file.name}});
        files.push_back(std::move(file));
      }
    }
  }
  return files;
}

void WriteFile(const std::string& path, const std::string& text, Diagnostics& diagnostics) {
  std::error_code error;
  // A device, pipe or link, such as /dev/stderr, must not be replaced.
  const fs::file_status status = fs::symlink_status(path, error);
  const std::string draft = fs::exists(status) && !fs::is_regular_file(status) ? path : path + ".partial";
  error = WriteAll(draft, text);
  if (draft != path) {
    if (!error) fs::rename(draft, path, error);
    std::error_code already_gone;
    fs::remove(draft, already_gone);
  }
  if (error)
    diagnostics.push_back(
        {.code = "unwritable", .message = "cannot write the file: " + error.message(), .position = {path}});
}

}  // namespace schedlab::cli
