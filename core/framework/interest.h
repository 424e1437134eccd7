#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "cluster/domain_counts.h"
#include "cluster/pod_groups.h"
#include "cluster/resources.h"

namespace schedlab::framework {

// A rule whose verdicts change as the pod's own replicas are placed.
struct Crowding {
  enum class Kind : uint8_t {
    kApart,   // No domain gets a second.
    kSpread,  // A node is rejected with Ground::kSpread while its domain is too far ahead.
    kOther,
  };

  Kind kind;
  const cluster::DomainCounts* counts = nullptr;
  int32_t max_skew = 0;
  bool too_few_domains = false;  // The skew is held against 0.
};

// All that one cycle's filters care about in other pods. A pod that is in none of the groups is a bystander:
// it matters only for the room that it takes. So a trial with bystanders is a sum.
class Interest {
 public:
  // Each class of pods has one of a few hundred bits, so that most bystanders are told at a glance.
  static constexpr size_t kMarkWords = 4;
  static size_t MarkWordOf(uint32_t pod_class) { return pod_class / 64 % kMarkWords; }
  static uint64_t MarkOf(uint32_t pod_class) { return uint64_t{1} << (pod_class % 64); }

  void Clear() {
    marks_ = {};
    needs_.clear();
    classes_.clear();
    crowdings_.clear();
  }
  // A node is rejected if Cycle::Lacking says so.
  void AddNeed(cluster::Amount need) { needs_.push_back(need); }
  void AddGroup(const cluster::PodGroups& groups, cluster::GroupId group) {
    for (const uint32_t member : groups.ClassesIn(group)) {
      cluster::InsertSorted(classes_, member);
      marks_[MarkWordOf(member)] |= MarkOf(member);
    }
  }
  void AddCrowding(Crowding crowding) { crowdings_.push_back(crowding); }

  // No resource comes twice.
  const cluster::Amounts& needs() const { return needs_; }
  const std::vector<Crowding>& crowdings() const { return crowdings_; }
  const std::array<uint64_t, kMarkWords>& marks() const { return marks_; }
  bool has_groups() const { return !classes_.empty(); }
  // Takes what PodGroups::ClassOf gives.
  bool IsBystander(uint32_t pod_class) const {
    return !std::binary_search(classes_.begin(), classes_.end(), pod_class);
  }

 private:
  cluster::Amounts needs_;
  std::vector<uint32_t> classes_;
  std::array<uint64_t, kMarkWords> marks_{};
  std::vector<Crowding> crowdings_;
};

}  // namespace schedlab::framework
