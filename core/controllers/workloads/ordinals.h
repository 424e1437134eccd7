#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <utility>
#include <vector>

#include "controllers/workloads/member_watch.h"

namespace schedlab::controllers {

struct Member;

// Which pod a StatefulSet has for each ordinal. Of several, the first counts.
class Ordinals {
 public:
  // Brings it up to date. It then stays as it is while the controller acts.
  void Update(const cluster::Cluster& cluster, Managed& set);

  // Null if there is none.
  const Member* At(const Managed& set, int64_t ordinal) const;
  // These are among the ordinals that it wants.
  const std::set<int64_t>& missing() const { return missing_; }
  const std::set<int64_t>& unavailable() const { return unavailable_; }  // With the missing.
  const std::set<int64_t>& outdated() const { return outdated_; }
  // Of those that it does not want and has a pod for: the highest, and the pods of all in their order.
  std::optional<int64_t> LastCondemned() const;
  std::vector<cluster::PodId> Condemned(const Managed& set) const;

 private:
  void Judge(const cluster::Cluster& cluster, const Managed& set, int64_t ordinal);

  MemberWatch watch_;
  // It wants those from the first up to the end.
  int64_t first_ = 0;
  int64_t end_ = 0;
  std::set<std::pair<int64_t, size_t>> members_;  // That exist, by ordinal.
  std::set<int64_t> missing_;
  std::set<int64_t> unavailable_;
  std::set<int64_t> outdated_;
  std::set<int64_t> condemned_;
};

}  // namespace schedlab::controllers
