// schedlab_benchmark [--benchmark_FLAG...] FILE...
//
// Times the reading and the running of each file. workloads.py makes the usual ones.
#include <fmt/format.h>

#include <deque>
#include <filesystem>
#include <fstream>
#include <span>
#include <sstream>
#include <utility>

#include "speed/benchmarks.h"

namespace schedlab::speed {

void Register(std::string_view what, const File& file, std::function<void(benchmark::State&)> body) {
  const std::string name = fmt::format("{}/{}", what, std::filesystem::path(file.name).stem().string());
  // NOLINTNEXTLINE(readability-redundant-string-cstr): Google Benchmark 1.7 takes no string.
  benchmark::RegisterBenchmark(name.c_str(), std::move(body))->Unit(benchmark::kMillisecond);
}

Workspace Load(File file) {
  Workspace workspace;
  workspace.Put(std::move(file));
  return workspace;
}

void RequireAccepted(benchmark::State& state, const Result& result) {
  for (const Diagnostic& diagnostic : result.diagnostics) {
    if (diagnostic.severity != Severity::kError) continue;
    // NOLINTNEXTLINE(readability-redundant-string-cstr): Google Benchmark 1.7 takes no string.
    state.SkipWithError(diagnostic.message.c_str());
    return;
  }
}

}  // namespace schedlab::speed

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  std::deque<schedlab::File> files;
  for (const char* path : std::span(argv, argc).subspan(1)) {
    std::ostringstream text;
    if (!(text << std::ifstream(path, std::ios::binary).rdbuf())) {
      fmt::print(stderr, "error: {} is neither a flag nor a file with something to read\n", path);
      return 2;
    }
    files.push_back({path, std::move(text).str()});
  }
  for (const schedlab::File& file : files) schedlab::speed::RegisterRuns(file);
  for (const schedlab::File& file : files) schedlab::speed::RegisterReaders(file);
  for (const schedlab::File& file : files) {
    if (std::filesystem::path(file.name).stem() == "plugins") schedlab::speed::RegisterPlugins(file);
  }
  benchmark::RunSpecifiedBenchmarks();
  benchmark::Shutdown();
}
