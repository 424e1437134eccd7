#include "autoscaler/karpenter/compatibility.h"

#include "api/well_known.h"

namespace schedlab::autoscaler::karpenter {
namespace {

Requirements RequirementsOf(const api::KarpenterNodePool& pool) {
  Requirements own;
  for (const api::Requirement& one : pool.requirements) own.Add(one);
  own.Add(pool.labels);
  own.Add({{std::string(api::kLabelKarpenterPool), pool.metadata.name},
           {"karpenter.sh/registered", "true"},
           {"karpenter.sh/initialized", "true"},
           {std::string(api::kLabelHostname), "hostname-placeholder"}});
  return own;
}

// Takes the first term that can be met. Returns why the first cannot, if none can.
std::string Narrow(Requirements& node, const api::StringMap& labels, const api::NodeSelector* selector) {
  const bool has_terms = selector != nullptr && !selector->terms.empty();
  std::string first_refusal;
  for (const api::NodeSelectorTerm& term :
       has_terms ? selector->terms : std::vector<api::NodeSelectorTerm>(1)) {
    Requirements wanted;
    wanted.Add(labels);
    for (const api::Requirement& one : term.match_expressions) wanted.Add(one);
    const std::string refusal = node.WhyIncompatible(wanted);
    if (refusal.empty()) {
      node.Add(wanted);
      return {};
    }
    if (first_refusal.empty()) first_refusal = refusal;
  }
  return first_refusal;
}

// Where the volume is, or may be made. Null if that is anywhere.
const api::NodeSelector* TopologyOf(const api::Pod& pod, const api::Volume& volume,
                                    const cluster::Storage& storage) {
  const std::string name = pod.ClaimName(volume);
  const auto claim = name.empty() ? nullptr : storage.FindClaim(pod.metadata.namespace_name, name);
  if (!claim) return nullptr;
  if (const auto bound = storage.FindVolume(claim->spec.volume_name))
    return bound->node_affinity ? &*bound->node_affinity : nullptr;
  const auto storage_class = storage.FindClass(claim->ClassName());
  return storage_class ? &storage_class->allowed_topologies : nullptr;
}

}  // namespace

Compatibility CheckCompatibility(const api::KarpenterNodePool& pool, const api::Pod& pod,
                                 const cluster::Storage& storage) {
  const api::PodSpec& spec = *pod.spec;
  for (const api::Taint& taint : pool.taints) {
    if (taint.ForbidsScheduling() && !api::Tolerates(spec.tolerations, taint))
      return {"did not tolerate taint " + taint.ToString()};
  }
  Requirements node = RequirementsOf(pool);
  const auto& required = spec.node_affinity.required;
  if (const std::string why = Narrow(node, spec.node_selector, required ? &*required : nullptr); !why.empty())
    return {"incompatible requirements, " + why};
  for (const api::Volume& volume : spec.volumes) {
    if (const std::string why = Narrow(node, {}, TopologyOf(pod, volume, storage)); !why.empty())
      return {"incompatible volume requirements, " + why};
  }
  return {{}, std::move(node)};
}

}  // namespace schedlab::autoscaler::karpenter
