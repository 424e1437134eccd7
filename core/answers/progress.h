#pragma once

#include <cstddef>
#include <functional>

namespace schedlab {

// Called often during long work, and may be empty. A `total` of 0 is unknown. To cancel, return false: the
// function that was given it then returns nothing.
using OnProgress = std::function<bool(size_t done, size_t total)>;

}  // namespace schedlab
