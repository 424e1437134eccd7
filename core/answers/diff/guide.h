#pragma once

#include <cstddef>

#include <map>
#include <optional>
#include <set>
#include <span>
#include <string_view>
#include <tuple>
#include <unordered_map>
#include <utility>
#include <vector>

#include "answers/census.h"
#include "framework/guide.h"

namespace schedlab::answers {

// Notes how chance fell in one run, and then makes it fall the same way in another wherever it can. The
// second run is still one that kube-scheduler could give. The first must outlive it.
class Echo : public framework::Guide {
 public:
  // Ends the first run, which began as `initial`. `former_names` has the owners that it knew by another name.
  void Replay(const cluster::Cluster& initial, std::map<Owner, Owner> former_names);

  cluster::NodeId Start(const cluster::Cluster& cluster, cluster::PodId pod, Search search,
                        cluster::NodeId drawn) override;
  cluster::NodeId Choose(const cluster::Cluster& cluster, cluster::PodId pod, Search search,
                         std::span<const cluster::NodeId> equals, cluster::NodeId drawn) override;

 private:
  struct Choice {
    std::string_view start;
    std::string_view node;
    size_t examined = 0;  // How many nodes the search went over.
  };

  // The searches of one kind that found a node for one owner's pods in the first run.
  struct Track {
    std::vector<Choice> choices;
    size_t replayed = 0;
    std::map<std::string_view, std::set<size_t>> open;  // By node: the choices not yet repeated.
    std::optional<bool> samples_alike;
  };

  // The last search that placed a pod. How far it went shows when the next begins.
  struct Finished {
    Track* track;
    size_t index;
    size_t start;  // A position.
  };

  Track& TrackOf(const cluster::Cluster& cluster, cluster::PodId pod, Search search);
  void NoteSample(size_t node_count, size_t next_start);
  std::optional<cluster::NodeId> Repeat(Track& track, const cluster::NodeTable& nodes,
                                        std::span<const cluster::NodeId> equals);
  cluster::NodeId LeastWanted(const cluster::NodeTable& nodes, std::span<const cluster::NodeId> equals,
                              cluster::NodeId drawn) const;

  // What TrackOf was last asked, and gave.
  std::tuple<uint32_t, uint32_t, uint64_t, Search> last_asked_;
  Track* last_track_ = nullptr;
  bool replaying_ = false;
  std::map<Owner, Owner> former_names_;
  std::map<std::pair<Owner, Search>, Track> tracks_;
  std::unordered_map<std::string_view, size_t> wanted_;  // By node: the open choices of all tracks.
  cluster::NodeId start_ = 0;                            // Of the search under way.
  std::optional<Finished> finished_;
  int alike_tracks_ = 0;  // Less those that are not.
};

}  // namespace schedlab::answers
