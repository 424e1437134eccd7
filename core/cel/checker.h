#pragma once

#include "cel/environment.h"
#include "cel/syntax.h"

namespace schedlab::cel {

// Gives each node its type, each call its overloads and each name its slot.
void Check(Tree& tree, const Environment& environment);

}  // namespace schedlab::cel
