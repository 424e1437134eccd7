#include "controllers/context.h"

#include "api/names.h"

namespace schedlab::controllers {

void Context::Stop(PodId pod, PodOutcome outcome, std::string_view reason, std::string message) const {
  if (!cluster.IsActive(pod)) return;
  const bool bound = cluster.IsBound(pod);
  history.departures[pod] = {outcome, reason, std::move(message),
                             bound ? cluster.nodes().NameOf(cluster.StateOf(pod).node) : "",
                             outcome == PodOutcome::kEvicted};
  if (bound) {
    cluster.Apply(store::Terminate{pod});
  } else {
    cluster.DeletePod(pod);
  }
}

void Context::Finish(PodId pod, PodOutcome outcome, std::string_view reason, std::string message) const {
  const std::string& node = cluster.nodes().NameOf(cluster.StateOf(pod).node);
  history.departures[pod] = {outcome, reason, std::move(message), node};
  if (!PodOf(pod).is_of_load) {
    auto finished = std::make_shared<api::Pod>(PodOf(pod));
    finished->node_name = node;
    history.unstored.AddFinished(std::move(finished));
  }
  cluster.DeletePod(pod);
}

void Context::DeleteNode(NodeId node) const {
  history.unstored.DeleteFinished(
      [&](const api::Pod& pod) { return pod.node_name == cluster.nodes().NameOf(node); });
  for (const PodId pod : cluster.SortedPodsOn(node)) {
    history.departures.emplace(pod, Departure{PodOutcome::kDeleted, "Killing", "PodGC: node no longer exists",
                                              cluster.nodes().NameOf(node), true});
    cluster.DeletePod(pod);
  }
  cluster.Delete(cluster.nodes().RefTo(node));
}

void Context::Notify(const api::ObjectMeta& object, std::string_view reason, std::string message) const {
  history.notices.push_back({cluster.moment(), reason, object.namespace_name,
                             api::ToLower(object.kind) + "/" + object.name, std::move(message)});
}

void Context::Report(Diagnostic diagnostic) const {
  const auto key = [](const Diagnostic& one) {
    return std::tie(one.position.line, one.position.column, one.position.file, one.code, one.doubted);
  };
  if (std::ranges::none_of(history.diagnostics,
                           [&](const Diagnostic& known) { return key(known) == key(diagnostic); }))
    history.diagnostics.push_back(std::move(diagnostic));
}

bool IsStranded(const cluster::Cluster& cluster, PodId pod) {
  return cluster.IsPlaced(pod) && cluster.nodes().unreachable().Has(cluster.StateOf(pod).node);
}

}  // namespace schedlab::controllers
