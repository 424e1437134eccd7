#pragma once

#include <string>
#include <vector>

#include "lab/report.h"
#include "result/result.h"
#include "share/names.h"

namespace schedlab::share {

// A sentence for each error, pod, workload and step whose outcome hiding has changed. Of many, the first few
// and the number of the others.
std::vector<std::string> ListDifferences(const Result& before, const Result& after, Names& names);

bool HaveOtherFigures(const LabReport& before, const LabReport& after);

}  // namespace schedlab::share
