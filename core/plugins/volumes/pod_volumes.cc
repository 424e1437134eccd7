#include "plugins/volumes/pod_volumes.h"

#include "cluster/volume_matching.h"
#include "plugins/plugins.h"
#include "plugins/volumes/claims.h"
#include "plugins/volumes/csi_migration.h"

namespace schedlab::plugins {
namespace {

using Obstacle = BindingPlan::Obstacle;

Status CheckUsable(const api::Pod& pod, const api::Volume& volume, const ClaimRef& claim) {
  const std::string name = pod.ClaimName(volume);
  if (!claim && volume.source.type == api::VolumeSource::Type::kEphemeral) {
    return Status::Unresolvable(
        "waiting for ephemeral volume controller to create the persistentvolumeclaim " + api::Quote(name));
  }
  if (!claim) return NotFound("persistentvolumeclaim", name);
  if (claim->phase == "Lost") {
    return Status::Unresolvable(
        fmt::format("persistentvolumeclaim \"{}\" bound to non-existent persistentvolume \"{}\"", name,
                    claim->spec.volume_name));
  }
  if (claim->metadata.deletion_timestamp)
    return Status::Unresolvable(fmt::format("persistentvolumeclaim \"{}\" is being deleted", name));
  const std::string foreign = CheckOwner(pod, volume, *claim);
  return foreign.empty() ? Status() : Status::Unresolvable(foreign);
}

bool FindCapacity(const Cycle& cycle, const api::StorageClass& storage_class, NodeId node,
                  BindingPlan::Step& step) {
  const cluster::Storage& storage = cycle.cluster().storage();
  const auto pools = storage.Select<api::CsiStorageCapacity>([&](const api::CsiStorageCapacity& pool) {
    const auto& largest = pool.maximum_volume_size ? pool.maximum_volume_size : pool.capacity;
    return pool.storage_class_name == storage_class.metadata.name && largest &&
           largest->Value() >= step.claim->Size().Value() && pool.node_topology &&
           pool.node_topology->Matches(cycle.nodes()[node].metadata.labels);
  });
  if (!pools.empty()) step.capacity = pools.front();
  return !pools.empty();
}

}  // namespace

// The scheduler matches a volume's terms against a node's labels alone, so matchFields always hold.
NodeSet Reach(const cluster::NodeTable& nodes, const std::optional<api::NodeSelector>& affinity) {
  if (!affinity) return nodes.all();
  NodeSet reach = nodes.None();
  for (const api::NodeSelectorTerm& term : affinity->terms) {
    if (term.empty()) continue;
    reach |= term.match_expressions.empty() ? nodes.all()
                                            : nodes.Matching(api::NodeSelectorTerm{term.match_expressions});
  }
  return reach;
}

PodVolumes::Bound PodVolumes::Describe(const Cycle& cycle, const ClaimRef& claim) {
  const cluster::Storage& storage = cycle.cluster().storage();
  const cluster::NodeTable& nodes = cycle.nodes();
  const VolumeRef& volume = storage.FindVolume(claim->spec.volume_name);
  if (!volume) return {.claim = claim, .missing = true};
  Bound bound{.claim = claim, .reach = Reach(nodes, volume->node_affinity)};
  const CsiMigration* migration = CsiMigration::Of(volume->source.type);
  if (migration == nullptr) return bound;

  bound.migrated = nodes.None();
  for (const NodeId node : nodes.in_arrival_order()) {
    if (migration->IsListedBy(storage.FindCsiNode(nodes.NameOf(node)).get())) bound.migrated.Add(node);
  }
  bound.error = migration->Translate(volume->source, volume->metadata.labels).error;
  NodeSet through_csi = Reach(nodes, migration->NodeAffinity(*volume));
  through_csi &= bound.migrated;
  bound.reach -= bound.migrated;
  bound.reach |= through_csi;
  return bound;
}

PodVolumes::Delayed PodVolumes::DescribeDelayed(const Cycle& cycle, const ClaimRef& claim) {
  const cluster::Storage& storage = cycle.cluster().storage();
  const cluster::NodeTable& nodes = cycle.nodes();
  Delayed delayed{claim, claim->Size(), storage.FindClass(claim->ClassName())};
  const auto reserved = storage.ReservedFor(*claim, [&](const api::PersistentVolume& volume) {
    return volume.ClassName() == claim->ClassName() && cluster::CanHold(volume, *claim);
  });
  if (reserved.empty()) {
    for (const cluster::FreeVolumes::Shelf& shelf : storage.free_volumes().by_kind())
      delayed.kinds.push_back(shelf.Suits(*claim) && shelf.FirstFor(*claim, delayed.size) != nullptr);
  } else {
    delayed.reserved = reserved.front();
    delayed.reach = Reach(nodes, delayed.reserved->node_affinity);
  }
  const std::string& provisioner = delayed.storage_class->provisioner;
  const api::NodeSelector& allowed = delayed.storage_class->allowed_topologies;
  if (provisioner.empty() || provisioner == api::kNoProvisioner) {
    delayed.provisionable = nodes.None();
  } else {
    delayed.provisionable = allowed.terms.empty() ? nodes.all() : nodes.Matching(allowed);
  }
  const auto& driver = storage.FindDriver(provisioner);
  delayed.needs_capacity =
      driver && driver->storage_capacity && claim->spec.resources.requests.Has(api::kStorage);
  return delayed;
}

void PodVolumes::FindClear(const cluster::NodeTable& nodes) {
  clear_ = nodes.all();
  for (const Bound& one : bound_) clear_ &= one.missing || !one.error.empty() ? nodes.None() : one.reach;
  for (const Delayed& one : delayed_) {
    const bool selected = one.claim->metadata.annotations.Has(api::kAnnotationSelectedNode);
    clear_ &= selected || one.needs_capacity ? nodes.None() : one.provisionable;
  }
}

bool PodVolumes::MayFindVolume() const {
  return std::ranges::any_of(
      delayed_, [](const Delayed& one) { return one.reserved || api::Contains(one.kinds, true); });
}

bool PodVolumes::MayUseCapacity() const { return std::ranges::any_of(delayed_, &Delayed::needs_capacity); }

bool PodVolumes::MayFail() const {
  return std::ranges::any_of(bound_, [](const Bound& one) { return !one.error.empty(); });
}

Status PodVolumes::Collect(const Cycle& cycle) {
  Status status = SortClaims(cycle);
  if (status.code != Code::kSkip) FindClear(cycle.nodes());
  if (MayFindVolume()) shelves_.Update(cycle.cluster());
  return status;
}

Status PodVolumes::SortClaims(const Cycle& cycle) {
  const cluster::Storage& storage = cycle.cluster().storage();
  bound_.clear();
  delayed_.clear();
  Status immediate;
  for (const api::Volume& volume : cycle.spec().volumes) {
    const std::string name = cycle.pod().ClaimName(volume);
    if (name.empty()) continue;
    const ClaimRef& claim = storage.FindClaim(cycle.pod().metadata.namespace_name, name);
    if (Status status = CheckUsable(cycle.pod(), volume, claim); !status.ok()) return status;
    if (claim->IsFullyBound()) {
      bound_.push_back(Describe(cycle, claim));
    } else if (claim->spec.volume_name.empty() && storage.DelaysBinding(*claim)) {
      delayed_.push_back(DescribeDelayed(cycle, claim));
    } else {
      immediate = Status::Unresolvable(
          "pod has unbound immediate PersistentVolumeClaims",
          fmt::format("claim {} has no volume, and does not wait for its first consumer", name));
    }
  }
  if (!immediate.ok()) return immediate;
  std::ranges::stable_sort(delayed_, {}, [](const Delayed& one) {
    const bool selected = one.claim->metadata.annotations.Has(api::kAnnotationSelectedNode);
    return selected ? std::nullopt : std::optional(one.claim->Size());
  });
  return bound_.empty() && delayed_.empty() ? Status::Skip() : Status();
}

PodVolumes::Unusable PodVolumes::CheckBound(NodeId node) const {
  for (const Bound& one : bound_) {
    if (!one.error.empty() && one.migrated.Has(node)) return {.claim = one.claim.get(), .error = one.error};
    if (one.missing || !one.reach.Has(node)) return {one.claim.get(), one.missing};
  }
  return {};
}

std::vector<ClaimRef> PodVolumes::OutOfReach(NodeId node) const {
  std::vector<ClaimRef> claims;
  for (const Bound& one : bound_) {
    if (!one.missing && !one.reach.Has(node)) claims.push_back(one.claim);
  }
  return claims;
}

Status PodVolumes::CheckNewBinding(const Cycle& cycle, const api::ObjectMeta& claim, NodeId node) {
  const Bound bound = Describe(cycle, cycle.cluster().storage().FindClaim(claim.namespace_name, claim.name));
  if (!bound.error.empty() && bound.migrated.Has(node))
    return Status::Error("binding volumes: failed to translate pv to csi: " + bound.error);
  if (bound.missing || bound.reach.Has(node)) return {};
  return Status::Error(
      fmt::format("binding volumes: pv {} node affinity doesn't match node {}: no matching NodeSelectorTerms",
                  api::Quote(bound.claim->spec.volume_name), api::Quote(cycle.nodes().NameOf(node))));
}

void PodVolumes::Shelves::Update(const cluster::Cluster& cluster) {
  if (nodes_version != cluster.nodes_version() || known == 0) {
    nodes_version = cluster.nodes_version();
    by_node.assign(cluster.nodes().id_limit(), {});
    known = 0;
  }
  for (const auto& all = cluster.storage().free_volumes().by_reach(); known < all.size(); ++known)
    Reach(cluster.nodes(), all[known].model->node_affinity).ForEach([&](NodeId node) {
      by_node[node].push_back(known);
    });
}

VolumeRef PodVolumes::BestVolume(const Cycle& cycle, const Delayed& delayed, NodeId node,
                                 const BindingPlan& plan) const {
  std::vector<const api::PersistentVolume*> taken;
  taken.reserve(plan.steps.size());
  for (const BindingPlan::Step& step : plan.steps) taken.push_back(step.volume.get());
  if (delayed.reserved)
    return delayed.reach.Has(node) && !api::Contains(taken, delayed.reserved.get()) ? delayed.reserved
                                                                                    : nullptr;
  if (!api::Contains(delayed.kinds, true)) return nullptr;
  const auto rank = [](const VolumeRef& one) {
    return std::pair(one->Size(), std::string_view(one->metadata.name));
  };
  const auto& all = cycle.cluster().storage().free_volumes().by_reach();
  const VolumeRef* best = nullptr;
  for (const uint32_t shelf : shelves_.by_node[node]) {
    const VolumeRef* first =
        delayed.kinds[all[shelf].kind] ? all[shelf].FirstFor(*delayed.claim, delayed.size, taken) : nullptr;
    if (first != nullptr && (best == nullptr || rank(*first) < rank(*best))) best = first;
  }
  return best != nullptr ? *best : nullptr;
}

BindingPlan PodVolumes::Plan(const Cycle& cycle, NodeId node) const {
  BindingPlan plan;
  for (const Delayed& one : delayed_) {
    const ClaimRef& claim = one.claim;

    const std::string* selected = claim->metadata.annotations.Find(api::kAnnotationSelectedNode);
    if (selected != nullptr && *selected != cycle.nodes().NameOf(node))
      return {{}, Obstacle::kNoVolume, claim.get()};
    plan.steps.push_back({claim, selected == nullptr ? BestVolume(cycle, one, node, plan) : nullptr});
  }
  for (size_t i = 0; i < delayed_.size(); ++i) {
    const Delayed& one = delayed_[i];
    if (plan.steps[i].volume) continue;
    if (!one.provisionable.Has(node)) return {{}, Obstacle::kNoVolume, one.claim.get()};
    if (one.needs_capacity && !FindCapacity(cycle, *one.storage_class, node, plan.steps[i]))
      return {{}, Obstacle::kNoSpace, one.claim.get()};
  }
  return plan;
}

}  // namespace schedlab::plugins
