#pragma once

#include "cel/environment.h"
#include "cel/syntax.h"

namespace schedlab::cel {

// What a call stands for, or the call itself if it is no macro. A macro becomes the very loop that it does in
// cel-go, since its type and its cost are those of that loop.
Node* ExpandMacro(Node& call, Tree& tree, const Options& options);

}  // namespace schedlab::cel
