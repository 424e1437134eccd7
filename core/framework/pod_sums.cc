#include "framework/pod_sums.h"

#include <algorithm>

namespace schedlab::framework {

using cluster::Cluster;
using cluster::NodeId;
using cluster::PodId;

void PodSums::Begin(const Cluster& cluster, PodId pod) {
  const size_t limit = cluster.nodes().id_limit();
  const bool has_grown = versions_.size() != limit;
  if (has_grown) {
    versions_.resize(limit, kStale);
    for (std::vector<uint64_t>& marks : marks_) marks.resize(limit);
    for (std::vector<int64_t>& column : held_) column.resize(column.empty() ? 0 : limit);
    occupied_.MakeRoomFor(limit - 1);
    doubtful_.MakeRoomFor(limit - 1);
  }
  if (has_grown || !cluster.ForEachChangedSince(version_, [&](NodeId node) { doubtful_.Add(node); }))
    std::ranges::fill(doubtful_.words(), UINT64_MAX);
  version_ = cluster.version();
  held_.resize(cluster.pods().resources().size());
  most_held_.resize(held_.size());
  const NodeId node = of_ == Of::kNominatedAhead ? cluster.StateOf(pod).nominated_node : cluster::kNoNode;
  if (pod == own_ && node == own_node_) return;
  for (const NodeId one : {own_node_, node}) {
    if (one == cluster::kNoNode) continue;
    versions_[one] = kStale;
    doubtful_.Add(one);
  }
  own_ = pod;
  own_node_ = node;
}

template <typename Visit>
void PodSums::ForEachOn(const Cluster& cluster, NodeId node, Visit visit) const {
  const bool ahead = of_ == Of::kNominatedAhead;
  for (const PodId pod : ahead ? cluster.NominatedTo(node) : cluster.PodsOn(node)) {
    if ((cluster.pods().PriorityOf(pod) >= priority_) == ahead && pod != own_) visit(pod);
  }
}

void PodSums::AddUp(const Cluster& cluster, NodeId node) {
  versions_[node] = cluster.VersionOf(node);
  if (occupied_.Has(node)) {
    occupied_.Remove(node);
    for (std::vector<uint64_t>& marks : marks_) marks[node] = 0;
    for (std::vector<int64_t>& column : held_) {
      if (!column.empty()) column[node] = 0;
    }
  }
  ForEachOn(cluster, node, [&](PodId pod) {
    occupied_.Add(node);
    const uint32_t pod_class = cluster.groups().ClassOf(pod);
    marks_[Interest::MarkWordOf(pod_class)][node] |= Interest::MarkOf(pod_class);
    cluster.pods().ForEachHeld(pod, [&](cluster::Amount held) {
      std::vector<int64_t>& column = held_[held.resource];
      if (column.empty()) column.resize(versions_.size());
      column[node] += held.value;
      most_held_[held.resource] = std::max(most_held_[held.resource], column[node]);
    });
  });
}

uint64_t PodSums::Update(const Cluster& cluster, size_t word, uint64_t among) {
  if (const uint64_t doubtful = among & doubtful_.word(word); doubtful != 0) {
    cluster::ForEachInWord(word, cluster::Unequal(versions_, cluster.versions(), word, doubtful),
                           [&](NodeId node) { AddUp(cluster, node); });
    doubtful_.word(word) &= ~among;
  }
  return among & occupied_.word(word);
}

uint64_t PodSums::Involved(const Cluster& cluster, const Interest& interest, size_t word,
                           uint64_t among) const {
  if (!interest.has_groups()) return 0;
  uint64_t suspects = 0;
  for (size_t i = 0; i < marks_.size(); ++i) {
    if (const uint64_t bits = interest.marks()[i]; bits != 0)
      suspects |= cluster::HavingAny(marks_[i], bits, word, among);
  }
  return cluster::SelectInWord(word, suspects, [&](NodeId node) {
    bool matters = false;
    ForEachOn(cluster, node,
              [&](PodId pod) { matters |= !interest.IsBystander(cluster.groups().ClassOf(pod)); });
    return matters;
  });
}

PodSums& PodSumsCache::For(const Cluster& cluster, const cluster::PodInfo& pod) {
  constexpr size_t kKept = 8;
  if (const auto known = std::ranges::find(recent_, pod.priority, &PodSums::priority);
      known != recent_.end()) {
    recent_.splice(recent_.begin(), recent_, known);
  } else {
    if (recent_.size() == kKept) recent_.pop_back();
    recent_.emplace_front(of_, pod.priority);
  }
  recent_.front().Begin(cluster, pod.id);
  return recent_.front();
}

}  // namespace schedlab::framework
