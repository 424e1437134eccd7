#pragma once

#include "cel/environment.h"
#include "cel/syntax.h"

namespace schedlab::cel {

inline constexpr size_t kMaxLength = 10 * 1024;
inline constexpr int kMaxDepth = 250;

// Makes the tree of its text, with macros expanded. It stops at the first error.
void Parse(Tree& tree, const Options& options);

}  // namespace schedlab::cel
