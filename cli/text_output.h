#pragma once

#include <string>

#include "cli/terminal.h"
#include "result/result.h"

namespace schedlab::cli {

// Any events; the pods, with their messages; workloads; steps; and a line of totals. Unless it is `wide`,
// like replicas share a line, and a long table leaves out the pods that were simply placed.
std::string ResultToText(const Result& result, bool wide);

struct TextAround {
  std::string before;
  std::string after;
};

// The same with a line for every pod, but for their messages and explanations, which go between the two.
TextAround AroundExplanations(const Result& result, bool wide);
std::string PodInFull(const PodResult& pod);

Style StyleOf(PodOutcome outcome);

}  // namespace schedlab::cli
