#include "plugins/plugins.h"
#include "plugins/pod_topology_spread/pod_topology_spread.h"

namespace schedlab::plugins {
namespace {

api::TopologySpreadConstraint Soft(std::string_view key, int32_t max_skew) {
  return {max_skew, std::string(key), std::string(api::kScheduleAnyway)};
}

// The API server merges matchLabelKeys too, but did not when older pods were stored.
std::optional<api::LabelSelector> OwnSelector(const api::TopologySpreadConstraint& constraint,
                                              const api::StringMap& labels) {
  std::optional<api::LabelSelector> selector = constraint.label_selector;
  for (const std::string& key : constraint.match_label_keys) {
    if (selector && labels.Has(key)) selector->match_expressions.push_back({key, "In", {labels.Get(key)}});
  }
  return selector;
}

}  // namespace

PodTopologySpread::PodTopologySpread(const PluginContext& context)
    : defaults_(context.args.Of<PodTopologySpreadArgs>().default_constraints.value),
      defaults_origin_(context.args.Of<PodTopologySpreadArgs>().default_constraints.origin),
      system_defaults_(context.args.Of<PodTopologySpreadArgs>().defaulting_type == "System") {
  if (system_defaults_) defaults_ = {Soft(api::kLabelHostname, 3), Soft(api::kLabelZone, 5)};
}

std::string PodTopologySpread::SelectorError(const api::PodSpec& spec, std::string_view when_unsatisfiable) {
  for (const api::TopologySpreadConstraint& written : spec.topology_spread_constraints) {
    if (written.when_unsatisfiable != when_unsatisfiable) continue;
    if (std::string error = ParseError(written.label_selector); !error.empty()) return error;
  }
  return {};
}

std::optional<cluster::GroupId> PodTopologySpread::DefaultGroup(const Cycle& cycle) {
  const cluster::Cluster& cluster = cycle.cluster();
  const api::ObjectMeta& pod = cycle.pod().metadata;
  const std::pair basis(cluster.groups().ClassOf(cycle.info().id), cluster.workloads_version());
  if (last_.basis == basis && last_.owners == pod.owner_references) return last_.group;
  last_.basis = basis;
  last_.owners = pod.owner_references;
  last_.group.reset();
  if (const api::LabelSelector selector = cluster.workloads().DefaultSelector(cycle.pod()); !selector.empty())
    last_.group = cluster.groups().GroupOfView({&selector, {&pod.namespace_name, 1}});
  return last_.group;
}

bool PodTopologySpread::Collect(const Cycle& cycle, std::string_view when_unsatisfiable, Constraints& out) {
  const api::ObjectMeta& pod = cycle.pod().metadata;
  const auto& own = cycle.spec().topology_spread_constraints;
  cluster::PodGroups& groups = cycle.cluster().groups();
  out.list.clear();
  std::optional<cluster::GroupId> default_group;
  for (const api::TopologySpreadConstraint& written : own.empty() ? defaults_ : own) {
    if (written.when_unsatisfiable != when_unsatisfiable) continue;
    if (own.empty() && !default_group) {
      default_group = DefaultGroup(cycle);
      if (!default_group) return false;
    }
    const bool has_keys = !own.empty() && !written.match_label_keys.empty();
    const auto merged = has_keys ? OwnSelector(written, pod.labels) : std::nullopt;
    const std::optional<api::LabelSelector>& selector =
        has_keys || own.empty() ? merged : written.label_selector;
    const cluster::GroupId matching =
        default_group ? *default_group
                      : groups.GroupOfView({selector ? &*selector : nullptr, {&pod.namespace_name, 1}});
    const cluster::GroupId counted = selector && selector->empty() ? groups.GroupOfView({}) : matching;
    out.list.push_back({&written, &cycle.nodes().TopologyOf(written.topology_key), matching, counted});
  }
  if (out.list.empty()) return false;

  out.labelled = cycle.nodes().all();
  // The system's defaults name the zone, and must still spread over hosts in a cluster without zones.
  if (own.empty() && system_defaults_) return true;
  for (const Constraint& constraint : out.list) out.labelled &= constraint.topology->labelled();
  return true;
}

NodeSet NodesCountedBy(const api::TopologySpreadConstraint& constraint, const api::PodSpec& spec,
                       const cluster::NodeTable& nodes, NodeSet labelled) {
  const bool is_choosy = !spec.node_selector.empty() || spec.node_affinity.required;
  if (is_choosy && constraint.node_affinity_policy != "Ignore") labelled &= nodes.RequiredBy(spec);
  if (constraint.node_taints_policy == "Honor") labelled -= nodes.Untolerated(spec.tolerations);
  return labelled;
}

const cluster::DomainCounts& PodTopologySpread::Count(const Cycle& cycle, const Constraint& constraint,
                                                      NodeSet labelled) {
  const NodeSet counted =
      NodesCountedBy(*constraint.written, cycle.spec(), cycle.nodes(), std::move(labelled));
  return cycle.cluster().Count(constraint.counted, constraint.topology->Over(counted),
                               cluster::Terminating::kIgnored);
}

extern const PluginDescriptor kPodTopologySpread = {
    "PodTopologySpread",
    "Keeps the counts of matching pods even across domains: as a rule for DoNotSchedule constraints, and as "
    "a preference for ScheduleAnyway. A pod without constraints gets the profile's, over the pods of its "
    "Services and its controller.",
    Class<PodTopologySpread>, Arguments<PodTopologySpreadArgs>};

}  // namespace schedlab::plugins
