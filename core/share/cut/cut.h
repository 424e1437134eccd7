#pragma once

#include <optional>
#include <string>
#include <vector>

#include "answers/explain.h"

// Cuts a scenario down to the least that gives one pod its answer. docs/sharing.md says how.
namespace schedlab::share {

struct Cut {
  std::vector<File> files;
  std::string pod;      // NAMESPACE/NAME, in a run of those.
  std::string summary;  // "7 of 1204 objects stay, ..."
};

// For a finished run, and one of its explanations that has a pod. Nothing if it was cancelled.
std::optional<Cut> CutDown(const Run& run, const PodExplanation& explanation, const OnProgress& on_progress);

// All that has to stay the same, as text. It has no position, no list of nodes, and no name that a run has
// drawn.
std::string GistOf(const PodExplanation& explanation, const Result& result);
// The pod that stands for this one in another run, as ExplainPod takes it.
std::string QueryFor(const PodResult& pod, const Result& other);

}  // namespace schedlab::share
