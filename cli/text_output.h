#pragma once

#include <string>

#include "cli/terminal.h"
#include "result/result.h"

namespace schedlab::cli {

// Any events; the pods, with their messages and explanations; workloads; steps; and a line of totals. Unless
// it is `wide` or explained, like replicas share a line, and a long table leaves out the pods that were
// simply placed.
std::string ResultToText(const Result& result, bool wide);

Style StyleOf(PodOutcome outcome);

}  // namespace schedlab::cli
