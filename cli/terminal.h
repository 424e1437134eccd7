#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "cli/characters.h"

namespace schedlab {
class Run;
class Workspace;
struct File;
}  // namespace schedlab

namespace schedlab::cli {

enum class Style : uint8_t { kPlain, kBold, kFaint, kGood, kWarning, kBad };

// Printable(text), in colour if `stream` is a terminal and NO_COLOR is not set.
std::string Paint(std::string_view text, Style style, std::FILE* stream = stdout);

// A line on standard error that tells how far long work has come. It shows on a terminal only, after half a
// second, and is wiped at the end.
class ProgressLine {
 public:
  explicit ProgressLine(std::string activity);
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ~ProgressLine();

  // A `total` of 0 is unknown.
  void Show(size_t done, size_t total);
  // For the library's answers. It never cancels.
  std::function<bool(size_t, size_t)> Callback();

 private:
  std::string activity_;
  std::chrono::steady_clock::time_point next_;
  bool shown_ = false;
};

// Workspace::SetFiles, on threads and with a ProgressLine.
void SetFiles(Workspace& workspace, std::vector<File> files);

// Run::Finish, with a ProgressLine.
void Finish(Run& run);

}  // namespace schedlab::cli
