#pragma once

#include <string>

#include "cli/terminal.h"
#include "report/result.h"

namespace schedlab::cli {

// The pods as a table, then the messages and explanations, then a line of totals.
std::string ResultToText(const Result& result, bool wide);

Style StyleOf(PodOutcome outcome);

}  // namespace schedlab::cli
