// A pod that outranks those in its way, and may not preempt them.
#include <fmt/format.h>

#include "answers/fixes/causes/lead.h"
#include "document/text.h"

namespace schedlab::fixes {

bool IsPlaceholder(const api::Pod& pod) {
  const auto sleeps = [](const api::Container& one) {
    return document::Has(one.image, "/pause:") || one.image.ends_with("/pause");
  };
  return pod.spec->priority < 0 ||
         (!pod.spec->containers.empty() && std::ranges::all_of(pod.spec->containers, sleeps));
}

Lead InvestigatePreemptionPolicy(const Patient& patient) {
  const api::PodSpec& spec = *patient.pod().spec;
  const cluster::Cluster& cluster = patient.cluster();
  const auto own = spec.preemption_policy == "Never"
                       ? cluster.store().Find<api::PriorityClass>({}, spec.priority_class_name)
                       : nullptr;
  const scheduler::Decision* decision = patient.simulation.scheduler().DecisionOn(patient.id);
  if (!own || decision == nullptr ||
      !decision->grounds.Meet({framework::Ground::kResource, framework::Ground::kPodCount}))
    return {};
  std::optional<PodId> lowest;
  for (PodId other = 0; other < cluster.end_of_pods(); ++other) {
    if (cluster.IsActive(other) && cluster.IsPlaced(other) &&
        cluster.pods()[other].priority < (lowest ? cluster.pods()[*lowest].priority : own->value))
      lowest = other;
  }
  if (!lowest) return {};
  const bool holds_room = IsPlaceholder(patient.PodOf(*lowest));
  Lead lead;
  lead.Add(own->metadata, "preemptionPolicy",
           fmt::format("Its PriorityClass {} has preemptionPolicy: Never, so it does not displace {}, whose "
                       "priority is {}{}.",
                       own->metadata.name, patient.PodOf(*lowest).metadata.Key(),
                       cluster.pods()[*lowest].priority, holds_room ? " and which only holds room" : ""));
  // A class cannot be changed.
  const std::string name = own->metadata.name + "-preempting";
  const Document& owner = patient.document;
  lead.remedies.push_back(Remedy::Of(
      "priority", name, holds_room ? cost::kMend : cost::kEvict, owner,
      {fmt::format("Give {} a priority class of the same value that preempts, {}", owner.name, name),
       {owner.Set("priorityClassName", Quoted(name)),
        {Operation::Kind::kAddAfter, patient.documents.Nearest(own->metadata).value, "",
         fmt::format(
             "{{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {{name: {}}}, value: {}}}",
             Quoted(name), own->value)}}}));
  lead.remedies.back().risk =
      fmt::format("It may then preempt any pod with a priority below {}.", own->value);
  return lead;
}

}  // namespace schedlab::fixes
