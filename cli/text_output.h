#pragma once

#include <string>

#include "report/result.h"

namespace schedlab::cli {

// The pods as a table, then the messages and explanations, then a line of totals.
std::string ToText(const Result& result);

// One line, as a compiler would write it.
std::string ToText(const Diagnostic& diagnostic);

}  // namespace schedlab::cli
