#pragma once

#include "cel/syntax.h"

namespace schedlab::cel {

// Does ahead what cel-go does ahead: constant lists, maps, conversions and patterns. It does no more than
// that, since a failure here refuses the expression, and what is done here costs nothing later.
void Plan(Tree& tree);

}  // namespace schedlab::cel
