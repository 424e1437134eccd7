#pragma once

#include "cel/environment.h"
#include "cel/syntax.h"

namespace schedlab::cel {

// Kubernetes' rules for what is written out: a list or a map has one type of element, and a duration,
// a timestamp, a pattern or a format is well formed.
void CheckLiterals(Tree& tree, const Options& options);

}  // namespace schedlab::cel
