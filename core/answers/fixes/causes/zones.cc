// A rule that asks for a zone, or for a node, that the cluster no longer has.
#include <fmt/format.h>

#include "answers/fixes/causes/lead.h"
#include "answers/fixes/propose.h"
#include "api/well_known.h"

namespace schedlab::fixes {
namespace {

// A StatefulSet makes the claim again, and the new one may get a volume anywhere.
Remedy StartingAfresh(const Patient& patient, const std::string& claim) {
  const api::ObjectMeta& pod = patient.pod().metadata;
  Change change = DeletingPod(patient).sized(0);
  change.title =
      fmt::format("Delete the claim {} and the pod {}, so that it starts with a new volume", claim, pod.name);
  const std::string step = fmt::format("{{delete: {{object: {}, namespace: {}}}}}", Quoted("pvc/" + claim),
                                       Quoted(pod.namespace_name));
  change.operations.insert(change.operations.begin(),
                           AddStep(patient.documents.scenario(), patient.document.value, step));
  change.commands.insert(change.commands.begin(),
                         fmt::format("kubectl delete pvc {} -n {} --wait=false", ShellQuoted(claim),
                                     ShellQuoted(pod.namespace_name)));
  Remedy remedy = Remedy::Of("new volume", claim, cost::kEvict, patient.document, std::move(change));
  remedy.risk = "It loses the data on its volume.";
  return remedy;
}

}  // namespace

Lead InvestigateLostPlace(const Obstacle& obstacle) {
  const Patient& patient = obstacle.patient;
  const cluster::NodeTable& nodes = obstacle.nodes();
  if (nodes.Matching(obstacle.rule.wants).Count() > 0) return {};
  const cluster::Storage storage = obstacle.cycle.cluster().storage();
  const bool of_volume = obstacle.rule.ground == framework::Ground::kOther;
  const auto claim =
      of_volume ? storage.FindClaim(patient.pod().metadata.namespace_name, obstacle.rule.key) : nullptr;
  const auto volume = claim ? storage.FindVolume(claim->spec.volume_name) : nullptr;
  Lead lead;
  for (const api::Requirement& one : obstacle.rule.wants.terms[0].match_expressions) {
    if (one.op != "In" || one.values.empty() || nodes.Matching(one).Count() > 0) continue;
    const bool is_zone = one.key.ends_with("zone") && nodes.TopologyOf(one.key).labelled().Count() > 0;
    if (!is_zone && !(volume && one.key == api::kLabelHostname)) continue;
    if (!of_volume) {
      // A slip has its own remedy.
      const auto is_near = [&](NodeId node) {
        return !document::Closest(one.values[0], {nodes[node].metadata.labels.Get(one.key)}).empty();
      };
      if (std::ranges::none_of(obstacle.blocked, is_near))
        AddNodes(patient, obstacle.cycle, obstacle.blocked[0], {.labels = {{one.key, one.values[0]}}},
                 lead.remedies);
      lead.Add(patient.pod().metadata, obstacle.rule.field,
               fmt::format("No node is in {}.", Listed(one.values)));
      return lead;
    }
    lead.Add(volume ? volume->metadata : patient.pod().metadata,
             volume ? "spec.nodeAffinity" : "spec.volumes",
             fmt::format("Its volume{} is {} {}, {}.", volume ? " " + volume->metadata.name : "",
                         is_zone ? "in" : "on", Listed(one.values),
                         is_zone ? "where no node is left" : "a node that is gone"));
    if (is_zone)
      AddNodes(patient, obstacle.cycle, obstacle.blocked[0], {.labels = {{one.key, one.values[0]}}},
               lead.remedies);
    if (claim && patient.document.Is("statefulset"))
      lead.remedies.push_back(StartingAfresh(patient, claim->metadata.name));
    return lead;
  }
  return lead;
}

}  // namespace schedlab::fixes
