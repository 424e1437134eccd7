#pragma once

#include <cstdint>
#include <span>

#include "cluster/ids.h"

// Loops over columns: one number for each node.
namespace schedlab::cluster {

using Column = std::span<const int64_t>;

// Of the nodes `among` one word of a NodeSet, those where `need` exceeds `have`.
uint64_t Short(Column have, int64_t need, size_t word, uint64_t among);

// Sets out[i] to column[nodes[i]] + offset. An empty column stands for zeros. Returns whether all are small:
// not negative, and below 2^46. A hundred times a small number is exact as a double, and its quotient by
// another rounds down to the same whole number as in integers. If one is not small, `out` is of no use.
bool Gather(Column column, int64_t offset, std::span<const NodeId> nodes, std::span<double> out);

}  // namespace schedlab::cluster
