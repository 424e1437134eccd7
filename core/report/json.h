#pragma once

#include <string>

#include "report/result.h"

namespace schedlab {

// One line, without a newline at its end.
std::string ToJson(const Result& result);
std::string ToJson(const PodResult& pod);

}  // namespace schedlab
