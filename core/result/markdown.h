#pragma once

#include <string>
#include <string_view>

#include "result/result.h"

namespace schedlab {

// A summary for an issue, in GitHub's Markdown. Long lists are cut short, and say so. Text from the input
// stands in code spans, where it can neither format, link nor mention anyone. The link to the scenario is
// left out if an issue could not hold it.
std::string ToMarkdown(const Result& result, std::string_view link = {});

}  // namespace schedlab
