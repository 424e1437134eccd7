#pragma once

#include <string>

#include "lab/report.h"

namespace schedlab::cli {

// With `wide`, every outcome and more of the slow pods.
std::string LabToText(const LabReport& report, bool wide);

}  // namespace schedlab::cli
