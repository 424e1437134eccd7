#include "answers/diff/guide.h"

namespace schedlab::answers {

using cluster::NodeId;

void Echo::Replay(const cluster::Cluster& initial, std::map<Owner, Owner> former_names) {
  // Should a pod of the input be made again, its node comes after the choices.
  for (cluster::PodId pod = 0; pod < initial.end_of_pods(); ++pod) {
    if (!initial.IsPlaced(pod)) continue;
    Track& track = TrackOf(initial, pod, Search::kPlacement);
    track.open[initial.nodes().NameOf(initial.StateOf(pod).node)].insert(track.choices.size() + pod);
  }
  replaying_ = true;
  former_names_ = std::move(former_names);
  finished_.reset();
  last_track_ = nullptr;
}

NodeId Echo::Start(const cluster::Cluster& cluster, cluster::PodId pod, Search search, NodeId drawn) {
  if (search == Search::kPlacement)
    NoteSample(cluster.nodes().count(), cluster.nodes().order().PositionOf(drawn));
  start_ = drawn;
  if (!replaying_) return drawn;
  const Track& track = TrackOf(cluster, pod, search);
  // Each sample begins where the last one ended. So the starts of a run that took larger samples would leave
  // some nodes unexamined for ever.
  const bool follow = search == Search::kPreemption || track.samples_alike.value_or(alike_tracks_ >= -1);
  if (follow && track.replayed < track.choices.size()) {
    const NodeId same = cluster.nodes().Find(track.choices[track.replayed].start);
    if (same != cluster::kNoNode) start_ = same;
  }
  return start_;
}

NodeId Echo::Choose(const cluster::Cluster& cluster, cluster::PodId pod, Search search,
                    std::span<const NodeId> equals, NodeId drawn) {
  const cluster::NodeTable& nodes = cluster.nodes();
  Track& track = TrackOf(cluster, pod, search);
  const size_t index = replaying_ ? track.replayed++ : track.choices.size();
  if (search == Search::kPlacement) finished_ = {&track, index, nodes.order().PositionOf(start_)};
  if (replaying_) {
    const std::optional<NodeId> same = Repeat(track, nodes, equals);
    return same ? *same : LeastWanted(nodes, equals, drawn);
  }
  track.choices.push_back({nodes.NameOf(start_), nodes.NameOf(drawn)});
  track.open[nodes.NameOf(drawn)].insert(index);
  ++wanted_[nodes.NameOf(drawn)];
  return drawn;
}

Echo::Track& Echo::TrackOf(const cluster::Cluster& cluster, cluster::PodId pod, Search search) {
  const uint32_t brood = BroodUnderWorkload(cluster, pod);
  const std::tuple asked(brood, cluster.groups().ClassOf(pod), cluster.workloads_version(), search);
  if (std::exchange(last_asked_, asked) == asked && brood != 0 && last_track_ != nullptr) return *last_track_;
  const Owner owner = OwnerOf(cluster, pod);
  const auto former = former_names_.find(owner);
  last_track_ = &tracks_[{former != former_names_.end() ? former->second : owner, search}];
  return *last_track_;
}

void Echo::NoteSample(size_t node_count, size_t next_start) {
  const std::optional<Finished> last = std::exchange(finished_, std::nullopt);
  if (!last || last->index >= last->track->choices.size() || last->start >= node_count) return;
  const size_t examined = ((next_start + node_count - last->start - 1) % node_count) + 1;
  size_t& first = last->track->choices[last->index].examined;
  if (!replaying_) {
    first = examined;
  } else if (first > 0) {
    const bool alike = std::min(first, examined) * 10 >= std::max(first, examined) * 9;
    if (!last->track->samples_alike) alike_tracks_ += alike ? 1 : -1;
    last->track->samples_alike = alike;
  }
}

// The earliest open choice that is among the equals.
std::optional<NodeId> Echo::Repeat(Track& track, const cluster::NodeTable& nodes,
                                   std::span<const NodeId> equals) {
  std::optional<NodeId> best;
  auto earliest = track.open.end();
  for (const NodeId node : equals) {
    const auto open = track.open.find(nodes.NameOf(node));
    if (open == track.open.end() || (best && *open->second.begin() > *earliest->second.begin())) continue;
    best = node;
    earliest = open;
  }
  if (!best) return std::nullopt;
  if (*earliest->second.begin() < track.choices.size()) --wanted_[earliest->first];
  earliest->second.erase(earliest->second.begin());
  if (earliest->second.empty()) track.open.erase(earliest);
  return best;
}

// A pod that has nothing to repeat keeps out of the way of those that have.
NodeId Echo::LeastWanted(const cluster::NodeTable& nodes, std::span<const NodeId> equals,
                         NodeId drawn) const {
  return std::ranges::min(equals, {}, [&](NodeId node) {
    const auto wanted = wanted_.find(nodes.NameOf(node));
    return std::pair(wanted != wanted_.end() ? wanted->second : 0, node != drawn);
  });
}

}  // namespace schedlab::answers
