#pragma once

#include <cstdint>
#include <vector>

#include "api/node.h"
#include "autoscaler/pools.h"

// balance-similar-node-groups
namespace schedlab::autoscaler {

// A new node of a pool, and what is free on it once its own pods run.
struct Sample {
  const api::Node* node = nullptr;
  std::vector<int64_t> free;  // By resource.
};

bool AreSimilar(const Sample& a, const Sample& b, const Settings& settings);

struct Share {
  size_t pool;
  int32_t size;
  int32_t max;
  int32_t more = 0;
};

// Gives each of `count` nodes to the smallest pool that has room, and of equals to the first.
void Balance(int64_t count, std::vector<Share>& shares);

}  // namespace schedlab::autoscaler
