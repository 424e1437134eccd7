#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "cluster/cluster.h"

namespace schedlab::controllers {

// What a cluster has that bears on its budgets, and that the store lacks. A copy is a fork.
class Unstored {
 public:
  // Counts the pods of each controller that is not in the input.
  void CountOrphans(const cluster::Cluster& cluster);
  // How many pods the controller of this one had then.
  int64_t SizeOfOwner(const api::ObjectMeta& pod) const;

  // Only a pod that has a controller is kept.
  void AddFinished(api::Ref<api::Pod> pod);
  // Returns whether there was any.
  bool DeleteFinished(const std::function<bool(const api::Pod&)>& is_chosen);
  std::span<const api::Ref<api::Pod>> FinishedIn(std::string_view namespace_name) const;
  // Grows whenever one is deleted.
  uint64_t version() const { return version_; }

 private:
  using Sizes = std::map<std::string, int64_t>;
  using Finished = std::map<std::string, std::vector<api::Ref<api::Pod>>, std::less<>>;

  std::shared_ptr<Sizes> sizes_ = std::make_shared<Sizes>();
  std::shared_ptr<Finished> finished_ = std::make_shared<Finished>();
  uint64_t version_ = 0;
};

}  // namespace schedlab::controllers
