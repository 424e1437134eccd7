#include "scheduler/backlog.h"

#include <algorithm>

namespace schedlab::scheduler {
namespace {

using framework::Ground;
using framework::Grounds;

// These hold for every replica: the first until that node changes, and the others until anything does.
constexpr Grounds kOfOneNode = {Ground::kNodeSelector, Ground::kNodeAffinity, Ground::kAddedAffinity,
                                Ground::kCordon,       Ground::kTaint,        Ground::kSpreadLabel,
                                Ground::kHostPort,     Ground::kPodCount,     Ground::kResource,
                                Ground::kRule,         Ground::kNoVictims};
constexpr Grounds kOfTheCluster = {Ground::kNoDevices,   Ground::kUnfitDevices, Ground::kDevices,
                                   Ground::kPodAffinity, Ground::kAntiAffinity, Ground::kOthersAntiAffinity,
                                   Ground::kSpread};

auto HeapOrder(const Queue::Order& order) {
  return [&order](const Queue::Entry& a, const Queue::Entry& b) { return a.Follows(b, order); };
}

}  // namespace

bool Backlog::AreLocal(Grounds grounds) { return grounds.AreAmong(kOfOneNode); }

bool Backlog::Add(Queue::Entry entry, const framework::Cycle& cycle, const framework::Diagnosis& diagnosis,
                  Grounds of_preemption, uint64_t event, const Queue::Order& order) {
  const cluster::Cluster& cluster = cycle.cluster();
  const cluster::PodInfo& info = cycle.info();
  const Grounds grounds = diagnosis.grounds() | of_preemption;
  if (!grounds.AreAmong(kOfOneNode | kOfTheCluster) || !diagnosis.absent_status().ok() ||
      cluster.StateOf(info.id).nominated_node != cluster::kNoNode)
    return false;

  const uint32_t labels = cluster.groups().ClassOf(info.id);
  auto line = std::ranges::find_if(
      lines_, [&](const Line& one) { return one.spec == info.pod->spec.get() && one.labels == labels; });
  if (line == lines_.end()) line = lines_.insert(line, {info.pod->spec.get(), labels});
  line->preempts_below = cycle.spec().preemption_policy == "Never" ? INT32_MIN : info.priority;
  line->is_local = AreLocal(grounds);
  line->event = event;
  line->version = cluster.version();
  for (const framework::Rejection& one : diagnosis.rejections()) {
    if (one.ground != Ground::kResource && one.ground != Ground::kPodCount) continue;
    // Devices may stand in for an extended resource.
    if (one.subject >= cluster::kFirstScalarResource && !cluster.devices().empty()) continue;
    if (cluster::AmountOf(line->lacked, one.subject) > 0) continue;
    line->lacked.push_back({one.subject, one.subject == cluster::kPods
                                             ? 1
                                             : cluster::AmountOf(info.requests.needed, one.subject)});
  }
  ++entry.failures;
  line->pods.push_back(entry);
  std::ranges::push_heap(line->pods, HeapOrder(order));
  return true;
}

bool Backlog::Line::MayFitOn(const cluster::Cluster& cluster, cluster::NodeId node) const {
  return cluster.PriorityFloorOf(node) < preempts_below ||
         std::ranges::all_of(
             lacked, [&](cluster::Amount need) { return need.value <= cluster.Free(need.resource)[node]; });
}

bool Backlog::Line::IsHopeful(const cluster::Cluster& cluster, uint64_t last_event) {
  if (event == last_event) return false;
  bool may_fit = !is_local;
  const auto look_at = [&](cluster::NodeId node) { may_fit = may_fit || MayFitOn(cluster, node); };
  if (!cluster.ForEachChangedSince(version, look_at) || may_fit) return true;
  event = last_event;
  version = cluster.version();
  return false;
}

std::optional<Queue::Entry> Backlog::Search(const cluster::Cluster& cluster, uint64_t event,
                                            const Queue::Order& order) {
  auto best = lines_.end();
  for (auto line = lines_.begin(); line != lines_.end(); ++line) {
    if (line->IsHopeful(cluster, event) &&
        (best == lines_.end() || best->pods[0].Follows(line->pods[0], order)))
      best = line;
  }
  if (best == lines_.end()) {
    settled_at_ = event;
    return std::nullopt;
  }
  std::ranges::pop_heap(best->pods, HeapOrder(order));
  const Queue::Entry entry = best->pods.back();
  best->pods.pop_back();
  if (best->pods.empty()) lines_.erase(best);
  return entry;
}

std::vector<Queue::Entry> Backlog::TakeAll() {
  std::vector<Queue::Entry> entries = std::exchange(held_, {});
  for (const Line& line : std::exchange(lines_, {}))
    std::ranges::copy(line.pods, std::back_inserter(entries));
  return entries;
}

bool Backlog::Remove(cluster::PodId pod, const Queue::Order& order) {
  const auto is_it = [&](const Queue::Entry& entry) { return entry.pod.info->id == pod; };
  for (auto line = lines_.begin(); line != lines_.end(); ++line) {
    if (std::erase_if(line->pods, is_it) == 0) continue;
    std::ranges::make_heap(line->pods, HeapOrder(order));
    if (line->pods.empty()) lines_.erase(line);
    return true;
  }
  return std::erase_if(held_, is_it) > 0;
}

}  // namespace schedlab::scheduler
