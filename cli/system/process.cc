#include "cli/process.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <mutex>
#include <system_error>

#include "document/input_limits.h"

extern char** environ;  // NOLINT(readability-redundant-declaration): not every system declares it.

namespace schedlab::cli {
namespace {

// By then it may be waiting for its user to log in.
constexpr int kSilentMilliseconds = 3000;

std::array<int, 2> NewPipe() {
  std::array<int, 2> ends{};
  if (pipe(ends.data()) != 0)
    throw std::system_error(errno, std::generic_category(), "cannot start a program");
  for (const int end : ends) fcntl(end, F_SETFD, FD_CLOEXEC);
  return ends;
}

std::vector<char*> PointersTo(const std::vector<std::string>& texts) {
  std::vector<char*> pointers;
  pointers.reserve(texts.size());
  for (const std::string& text : texts) pointers.push_back(const_cast<char*>(text.c_str()));
  return pointers;
}

// Reads both to their ends, and closes them.
void Drain(pid_t child, int output, int errors, ProgramRun& run) {
  std::array<pollfd, 2> pipes{{{output, POLLIN, 0}, {errors, POLLIN, 0}}};
  std::vector<char> block(size_t{1} << 16);
  size_t shown = 0;
  while ((pipes[0].fd >= 0 || pipes[1].fd >= 0) &&
         run.output.size() + run.errors.size() <= document::kMaxFileBytes) {
    const int ready = poll(pipes.data(), pipes.size(), kSilentMilliseconds);
    if (ready == 0 && IsTerminal(STDERR_FILENO))
      shown += std::fwrite(run.errors.data() + shown, 1, run.errors.size() - shown, stderr);
    for (pollfd& one : pipes) {
      if (ready <= 0 || one.revents == 0) continue;
      const ssize_t size = read(one.fd, block.data(), block.size());
      if (size > 0) {
        (one.fd == output ? run.output : run.errors).append(block.data(), static_cast<size_t>(size));
      } else if (size == 0 || errno != EINTR) {
        one.fd = -1;
      }
    }
  }
  if (pipes[0].fd >= 0 || pipes[1].fd >= 0) {
    kill(child, SIGKILL);
    run.errors = "it prints more than a file may hold";
  }
  close(output);
  close(errors);
}

}  // namespace

std::optional<ProgramRun> RunProgram(const std::vector<std::string>& arguments,
                                     const std::vector<std::string>& settings) {
  std::vector<char*> argv = PointersTo(arguments);
  argv.push_back(nullptr);
  std::vector<char*> environment = PointersTo(settings);
  for (char** one = environ; *one != nullptr; ++one) {
    const std::string_view name(*one, std::string_view(*one).find('=') + 1);
    if (std::ranges::none_of(settings, [&](const std::string& own) { return own.starts_with(name); }))
      environment.push_back(*one);
  }
  environment.push_back(nullptr);

  // Or another thread's program could get these pipes before they are marked.
  static std::mutex starting;
  std::unique_lock lock(starting);
  const std::array output = NewPipe();
  const std::array errors = NewPipe();
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  // Standard input may hold manifests, which are ours to read.
  if (!IsTerminal(STDIN_FILENO))
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_adddup2(&actions, output[1], STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, errors[1], STDERR_FILENO);
  pid_t child = 0;
  const int failure = posix_spawnp(&child, argv[0], &actions, nullptr, argv.data(), environment.data());
  posix_spawn_file_actions_destroy(&actions);
  close(output[1]);
  close(errors[1]);
  lock.unlock();

  ProgramRun run;
  Drain(child, output[0], errors[0], run);
  if (failure == ENOENT) return std::nullopt;
  if (failure != 0) return ProgramRun{1, "", std::generic_category().message(failure)};
  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
  }
  run.status = WIFEXITED(status) ? WEXITSTATUS(status) : 1;
  return run;
}

std::filesystem::path ProgramFolder() {
  std::error_code unknown;
  return std::filesystem::read_symlink("/proc/self/exe", unknown).parent_path();
}

bool IsTerminal(int descriptor) { return isatty(descriptor) != 0; }

}  // namespace schedlab::cli
