#pragma once

#include <benchmark/benchmark.h>

#include <functional>
#include <string_view>

#include "schedlab.h"

namespace schedlab::speed {

// Registers a benchmark as WHAT/STEM, after the file's name.
void Register(std::string_view what, const File& file, std::function<void(benchmark::State&)> body);

// The file must outlive the benchmarks.
void RegisterReaders(const File& file);
void RegisterRuns(const File& file);
// For the workload `plugins` alone.
void RegisterPlugins(const File& file);

Workspace Load(File file);
// Fails the benchmark if some of the input was refused.
void RequireAccepted(benchmark::State& state, const Result& result);

}  // namespace schedlab::speed
