#pragma once

#include <string>

#include "answers/explain.h"

namespace schedlab::cli {

// With `wide`, no node, candidate or plugin is left out.
std::string ExplanationToText(const PodExplanation& explanation, bool wide);

}  // namespace schedlab::cli
