#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "apiserver/dumped_pods.h"
#include "cluster/cluster.h"
#include "simulation/input.h"
#include "simulation/survey.h"

namespace schedlab::simulation {

// What is worked out about the pods of an input's dumps. That is most of a start, and hangs on little else,
// so a run of other files beside the same dumps can take it over. Such runs share caches, as forks do.
class Groundwork {
 public:
  // The earlier one, if that holds for the input, which must have its objects and its release.
  static std::shared_ptr<Groundwork> For(const Input& input, const RunOptions& options);

  const apiserver::DumpedPods& pods() const { return pods_; }
  // For an input that has its other settings.
  std::shared_ptr<const apiserver::LearntWebhooks> WebhooksFor(const Input& input);

  // These two take the input's admitted objects. All but nodes and pods count as remarkable. The cluster has
  // no finished pod, and none on an unknown node.
  Survey SurveyOf(const api::Objects& objects, const ForEach& for_each) const;
  cluster::Cluster ClusterOf(const api::Objects& objects, const ForEach& for_each, Diagnostics& diagnostics);

 private:
  // Where some pods start out.
  struct Seats {
    std::vector<uint32_t> entering;      // Positions among the pods.
    std::vector<cluster::NodeId> nodes;  // Of each of those.
    Diagnostics left_out;
  };
  // Of the dumped pods, in the last cluster.
  struct Seating {
    std::vector<api::Ref<api::Node>> arrivals;
    std::shared_ptr<cluster::NodeTable> nodes;
    Seats seats;
    std::vector<api::StringMap> homes;  // The labels of their namespaces.
    std::optional<cluster::PodIndex> index;
    size_t first_weight = 0;  // Of its groups.
  };

  static Seats SeatsOf(std::span<const api::Ref<api::Pod>> pods, const cluster::NodeTable& nodes);
  static void Enter(std::span<const api::Ref<api::Pod>> pods, const Seats& seats, const store::Store& homes,
                    const ForEach& for_each, cluster::PodIndex& index);
  // Whether no later manifest has changed a dumped pod.
  bool AreAsDumped(const api::Objects& objects) const;
  void Seat(const api::Objects& objects, const store::Store& homes, const ForEach& for_each);

  Manifests dumps_;  // The pods point into these.
  config::Release release_;
  std::string default_namespace_;
  apiserver::DumpedPods pods_;
  std::vector<api::Ref<api::Pod>> stored_;
  Survey survey_;
  Seating seating_;
  apiserver::Settings learnt_with_;  // And its webhooks.
};

}  // namespace schedlab::simulation
