#pragma once

#include "cel/syntax.h"

// "%d of %s".format([…]), in the second version of cel-go's strings, which writes numbers for American
// readers.
namespace schedlab::cel {

Value Format(const Call& call);

// Where the format and its list are both written out, holds the one against the types of the other.
void CheckFormat(const Node& call, Tree& tree);

}  // namespace schedlab::cel
