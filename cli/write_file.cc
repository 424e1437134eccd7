#include "cli/write_file.h"

#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <system_error>

#include "api/names.h"
#include "cli/characters.h"
#include "document/parse.h"
#include "share/link.h"

namespace schedlab::cli {
namespace {

namespace fs = std::filesystem;

constexpr int kMaxLinks = 40;

std::error_code LastError() { return {errno, std::generic_category()}; }

// Closes the stream, which is null if it could not be opened.
std::error_code WriteAll(std::FILE* stream, const std::string& text) {
  if (stream == nullptr) return LastError();
  const bool written = std::fwrite(text.data(), 1, text.size(), stream) == text.size();
  return std::fclose(stream) == 0 && written ? std::error_code() : LastError();
}

mode_t NewFileMode() {
  const mode_t mask = umask(0);
  umask(mask);
  return 0666 & ~mask;
}

// Follows a link.
std::error_code Replace(const std::string& path, mode_t mode, const std::string& text) {
  std::error_code error;
  fs::path target = fs::weakly_canonical(path, error);
  // That stops at a link whose file is yet to be made.
  std::error_code absent;
  for (int links = 0; !error && fs::is_symlink(target, absent); ++links) {
    if (links == kMaxLinks) return std::make_error_code(std::errc::too_many_symbolic_link_levels);
    target = target.parent_path() / fs::read_symlink(target, error);
  }
  if (error) return error;
  std::string draft = (target.parent_path() / ".schedlab-XXXXXX").string();
  const int descriptor = mkstemp(draft.data());
  if (descriptor < 0) return LastError();
  error = WriteAll(fdopen(descriptor, "wb"), text);
  if (!error) fs::permissions(draft, static_cast<fs::perms>(mode), error);
  if (!error) fs::rename(draft, target, error);
  if (error) fs::remove(draft, absent);
  return error;
}

bool AreSame(const struct stat& a, const struct stat& b) {
  return a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}

bool IsOpenAs(int descriptor, const struct stat& file) {
  struct stat open{};
  return fstat(descriptor, &open) == 0 && AreSame(open, file);
}

bool IsInput(const struct stat& file, const Sources& inputs) {
  return std::ranges::any_of(inputs.paths, [&](const std::string& path) {
    struct stat input{};
    return path == "-" ? IsOpenAs(STDIN_FILENO, file)
                       : stat(path.c_str(), &input) == 0 && AreSame(input, file);
  });
}

// Packed or not.
bool IsYaml(fs::path name) {
  const auto is_one_of = [&](std::initializer_list<const char*> extensions) {
    return std::ranges::find(extensions, name.extension()) != extensions.end();
  };
  if (is_one_of({".gz", ".xz", ".zst", ".bz2", ".zip"})) name.replace_extension();
  return is_one_of({".yaml", ".yml"});
}

// Of a regular file. Empty if it may be replaced.
std::string_view WhyKeep(const std::string& path, bool (*is_own)(std::string_view)) {
  if (access(path.c_str(), W_OK) != 0) return "it is read-only";
  Diagnostics unreadable;
  const std::optional<File> old = Load(path == "-" ? "./-" : path, unreadable);
  if (!old) return "it cannot be read, so it may hold manifests";
  if (old->text.empty() || is_own(old->text)) return {};
  // No flag writes YAML, so that is someone's work even if it is all comments, or a chart's values.
  std::error_code gone;
  const std::string name = api::ToLower(fs::canonical(path, gone).filename().string());
  const bool is_work =
      IsYaml(name) || IsLink(old->text) || IsSharedFile(old->text) || document::MayHoldObjects(old->text);
  return is_work ? "it holds manifests" : "";
}

}  // namespace

void WriteFile(const std::string& path, const std::string& text, const Sources& inputs,
               bool (*is_own)(std::string_view), Diagnostics& diagnostics, Readers readers) {
  const auto report = [&](std::string message) {
    diagnostics.push_back({.code = "unwritable", .message = std::move(message), .position = {AsUtf8(path)}});
  };
  struct stat old{};
  const bool exists = stat(path.c_str(), &old) == 0;
  const bool is_regular = exists && S_ISREG(old.st_mode);
  const bool is_log = is_regular && (IsOpenAs(STDOUT_FILENO, old) || IsOpenAs(STDERR_FILENO, old));
  std::string_view why;
  if (is_regular)
    why = IsInput(old, inputs) ? "it is one of the inputs" : is_log ? "" : WhyKeep(path, is_own);
  if (!why.empty()) {
    report(fmt::format("the file is not overwritten, as {}; give another name", why));
    return;
  }
  // A device or a pipe must not be replaced, nor a file that the shell has opened.
  const bool is_stream =
      exists && (!is_regular || is_log || path.starts_with("/dev/fd/") || path.starts_with("/proc/"));
  const mode_t mode = readers == Readers::kOwner ? S_IRUSR | S_IWUSR
                      : exists                   ? old.st_mode & 0777
                                                 : NewFileMode();
  const std::error_code error =
      is_stream ? WriteAll(std::fopen(path.c_str(), "ab"), text) : Replace(path, mode, text);
  if (error) report("cannot write the file: " + error.message());
}

}  // namespace schedlab::cli
