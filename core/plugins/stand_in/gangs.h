#pragma once

#include <map>
#include <string>
#include <vector>

#include "plugins/stand_in/rule.h"

namespace schedlab::plugins {

// Who is in which gang, by one permit rule with a `gang`. Each pod's key is worked out once.
class Gangs {
 public:
  // The pods of that key in the pod's namespace. Some may be gone. Valid until the next call.
  const std::vector<cluster::PodId>& MembersOf(const Rule& rule, const Scene& scene, const std::string& key);

 private:
  void DropTheGone(const cluster::Cluster& cluster);

  std::map<std::pair<std::string, std::string>, std::vector<cluster::PodId>> members_;
  cluster::PodId next_ = 0;  // The first that it has not looked at.
  uint64_t relabellings_ = 0;
  size_t size_ = 0;
  size_t size_when_tidy_ = 0;
};

}  // namespace schedlab::plugins
