#include "plugins/inter_pod_affinity/inter_pod_affinity.h"

namespace schedlab::plugins {

std::string InterPodAffinity::TermsError(const api::PodSpec& spec) {
  std::vector<std::string> errors;
  const auto check = [&](std::string_view name, const auto& entries, auto term_of) {
    for (const auto& entry : entries) {
      const api::PodAffinityTerm& term = std::invoke(term_of, entry);
      std::string error = ParseError(term.label_selector);
      if (error.empty()) error = ParseError(term.namespace_selector);
      if (error.empty()) continue;
      errors.push_back(fmt::format("{}: {}", name, error));
      return;
    }
  };
  check("requiredAffinityTerms", spec.pod_affinity.required, std::identity());
  check("requiredAntiAffinityTerms", spec.pod_anti_affinity.required, std::identity());
  check("preferredAffinityTerms", spec.pod_affinity.preferred, &api::WeightedPodAffinityTerm::term);
  check("preferredAntiAffinityTerms", spec.pod_anti_affinity.preferred, &api::WeightedPodAffinityTerm::term);
  return errors.size() > 1 ? "[" + api::Join(errors, ", ") + "]" : api::Join(errors, "");
}

InterPodAffinity::Whereabouts::Whereabouts(const Cycle& cycle, cluster::GroupId of, const std::string& key)
    : group(of),
      topology_key(&key),
      counts(&cycle.cluster().Count(of, cycle.nodes().TopologyOf(key).whole(),
                                    cluster::Terminating::kCounted)) {}

cluster::PodQueryView InterPodAffinity::QueryOf(const Cycle& cycle, const api::PodAffinityTerm& term) {
  static const api::LabelSelector kEverything;
  auto query = cluster::PodQueryView::Of(term, cycle.pod().metadata.namespace_name);
  // kube-scheduler also tries the incoming pod's namespaceSelector on an empty set of labels, so one
  // that has only NotIn and DoesNotExist selects every namespace.
  if (query.namespace_selector != nullptr && query.namespace_selector->Matches({}))
    query.namespace_selector = &kEverything;
  return query;
}

extern const PluginDescriptor kInterPodAffinity = {
    "InterPodAffinity",
    "Draws a pod to the domains of some pods and keeps it from those of others, by its own terms and by the "
    "terms of the pods that are already placed.",
    Class<InterPodAffinity>, Arguments<InterPodAffinityArgs>};

}  // namespace schedlab::plugins
