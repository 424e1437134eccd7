#include "cli/terminal.h"

#include <fmt/format.h>
#include <unistd.h>

#include <array>
#include <cstdlib>
#include <mutex>
#include <utility>

#include "cli/process.h"
#include "cli/threads.h"
#include "schedlab.h"

namespace schedlab::cli {
namespace {

using std::chrono::milliseconds;
using std::chrono::steady_clock;

std::string_view Environment(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

bool IsScreen(std::FILE* stream) {
  static const bool capable = Environment("TERM") != "dumb";
  static const bool out = IsTerminal(STDOUT_FILENO);
  static const bool error = IsTerminal(STDERR_FILENO);
  return capable && (stream == stdout ? out : error);
}

}  // namespace

std::string Paint(std::string_view text, Style style, std::FILE* stream) {
  static constexpr std::array kCodes = {0, 1, 2, 32, 33, 31};
  if (style == Style::kPlain || text.empty() || !IsScreen(stream) || !Environment("NO_COLOR").empty())
    return Printable(text);
  return fmt::format("\x1b[{}m{}\x1b[0m", kCodes.at(static_cast<size_t>(style)), Printable(text));
}

ProgressLine::ProgressLine(std::string activity)
    : activity_(std::move(activity)), next_(steady_clock::now() + milliseconds(500)) {}

ProgressLine::~ProgressLine() {
  if (shown_) std::fputs("\r\x1b[K", stderr);
}

void ProgressLine::Show(size_t done, size_t total) {
  if (!IsScreen(stderr) || steady_clock::now() < next_) return;
  next_ = steady_clock::now() + milliseconds(100);
  shown_ = true;
  const std::string of = total > 0 ? fmt::format(" of {}", total) : "";
  std::fputs(fmt::format("\r{}: {}{}\x1b[K", activity_, done, of).c_str(), stderr);
}

std::function<bool(size_t, size_t)> ProgressLine::Callback() {
  return [this](size_t done, size_t total) {
    Show(done, total);
    return true;
  };
}

void SetFiles(Workspace& workspace, std::vector<File> files) {
  constexpr size_t kMegabyte = 1'000'000;
  size_t total = 0;
  for (const File& file : files) total += file.text.size();
  ProgressLine line("Reading YAML (JSON is far faster), MB");
  std::mutex mutex;
  size_t done = 0;
  workspace.SetFiles(std::move(files), AllThreads().for_each, [&](size_t bytes) {
    const std::scoped_lock lock(mutex);
    done += bytes;
    line.Show(done / kMegabyte, total / kMegabyte);
  });
}

void Finish(Run& run) {
  ProgressLine line("Scheduling pods");
  for (Progress progress; !progress.done;) {
    progress = run.Advance(256);
    line.Show(progress.attempted, progress.queued);
  }
}

}  // namespace schedlab::cli
