#include "plugins/inter_pod_affinity/inter_pod_affinity.h"

namespace schedlab::plugins {

InterPodAffinity::Whereabouts::Whereabouts(const Cycle& cycle, cluster::GroupId of, const std::string& key)
    : group(of),
      topology_key(&key),
      counts(&cycle.cluster().Count(of, cycle.nodes().TopologyOf(key).whole(),
                                    cluster::Terminating::kCounted)) {}

cluster::PodQuery InterPodAffinity::QueryOf(const Cycle& cycle, const api::PodAffinityTerm& term) {
  auto query = cluster::PodQuery::Of(term, cycle.pod().metadata.namespace_name);
  // kube-scheduler also tries the incoming pod's namespaceSelector on an empty set of labels, so one
  // that has only NotIn and DoesNotExist selects every namespace.
  if (query.namespace_selector && query.namespace_selector->Matches({}))
    query.namespace_selector = api::LabelSelector();
  return query;
}

void AddInterPodAffinity(Registry& registry) { registry.Add<InterPodAffinity>("InterPodAffinity"); }

}  // namespace schedlab::plugins
