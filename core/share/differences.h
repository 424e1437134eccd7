#pragma once

#include <string>
#include <vector>

#include "result/result.h"
#include "share/names.h"

namespace schedlab::share {

// A sentence for each error, pod, workload and step whose outcome hiding has changed. Of many, the first few
// and the number of the others.
std::vector<std::string> ListDifferences(const Result& before, const Result& after, Names& names);

}  // namespace schedlab::share
