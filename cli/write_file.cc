#include "cli/write_file.h"

#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <system_error>

namespace schedlab::cli {
namespace {

namespace fs = std::filesystem;

constexpr int kMaxLinks = 40;

std::error_code WriteAll(const fs::path& path, const char* mode, const std::string& text) {
  std::FILE* stream = std::fopen(path.c_str(), mode);
  if (stream == nullptr) return {errno, std::generic_category()};
  const bool written = std::fwrite(text.data(), 1, text.size(), stream) == text.size();
  return std::fclose(stream) == 0 && written ? std::error_code()
                                             : std::error_code(errno, std::generic_category());
}

// Follows a link, and keeps the permissions of the file that was there.
std::error_code Replace(const std::string& path, const fs::file_status& old, const std::string& text) {
  std::error_code error;
  fs::path target = fs::weakly_canonical(path, error);
  // That stops at a link whose file is yet to be made.
  std::error_code absent;
  for (int links = 0; !error && fs::is_symlink(target, absent); ++links) {
    if (links == kMaxLinks) return std::make_error_code(std::errc::too_many_symbolic_link_levels);
    target = target.parent_path() / fs::read_symlink(target, error);
  }
  if (error) return error;
  const fs::path draft = target.parent_path() / fmt::format(".schedlab-{}.partial", getpid());
  error = WriteAll(draft, "wb", text);
  if (!error && fs::exists(old)) fs::permissions(draft, old.permissions(), error);
  if (!error) fs::rename(draft, target, error);
  std::error_code already_gone;
  fs::remove(draft, already_gone);
  return error;
}

}  // namespace

void WriteFile(const std::string& path, const std::string& text, Diagnostics& diagnostics) {
  std::error_code error;
  const fs::file_status old = fs::status(path, error);
  // A device or a pipe must not be replaced, nor the log that /dev/stderr leads to.
  const bool is_stream =
      (fs::exists(old) && !fs::is_regular_file(old)) ||
      ((path.starts_with("/dev/") || path.starts_with("/proc/")) && fs::is_symlink(path, error));
  error = is_stream ? WriteAll(path, "ab", text) : Replace(path, old, text);
  if (error)
    diagnostics.push_back(
        {.code = "unwritable", .message = "cannot write the file: " + error.message(), .position = {path}});
}

}  // namespace schedlab::cli
