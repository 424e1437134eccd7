#include "autoscaler/snapshot.h"

#include <fmt/format.h>

#include "api/names.h"
#include "api/well_known.h"
#include "plugins/dynamic_resources/reservation.h"
#include "plugins/in_tree.h"
#include "scheduler/profile.h"

namespace schedlab::autoscaler {
namespace {

using cluster::kNoNode;
using cluster::NodeSet;
using framework::Status;

framework::Framework DefaultFramework(const config::Release& release) {
  const config::Dialect dialect = plugins::InTreeDialect(release);
  framework::Registry registry = plugins::InTreeRegistry();
  plugins::AddPluginsOf(dialect, registry);
  config::Configuration configuration = config::DefaultConfiguration(dialect);
  // So that a running pod can be tried elsewhere without a copy.
  std::erase_if(configuration.profiles[0].multi_point.enabled,
                [](const config::Plugin& plugin) { return plugin.name == "NodeName"; });
  Diagnostics none;
  return std::move(scheduler::BuildProfiles(configuration, release, registry, none)->front().framework);
}

}  // namespace

Snapshot::Snapshot(const cluster::Cluster& cluster, api::Time now, const Flags& flags, Pods daemons,
                   Plugins plugins)
    : handle_{cluster, now, framework::Random(0)},
      plugins_(std::move(plugins)),
      expendable_below_(flags.expendable_pods_priority_cutoff),
      counts_devices_(flags.enable_dynamic_resource_allocation),
      daemons_(std::move(daemons)) {
  std::vector<PodId> moved;
  cluster.nodes().all().ForEach([&](NodeId node) {
    std::ranges::copy(cluster.NominatedTo(node), std::back_inserter(moved));
    if (cluster.PriorityFloorOf(node) < expendable_below_)
      std::ranges::copy(cluster.PodsOn(node), std::back_inserter(moved));
  });
  std::ranges::sort(moved);
  for (const PodId pod : moved) {
    const cluster::PodState& state = cluster.StateOf(pod);
    if (state.node != kNoNode && IsExpendable(pod)) handle_.cluster.Apply(store::Remove{pod});
    if (state.nominated_node == kNoNode) continue;
    handle_.cluster.Apply(store::Nominate{pod, kNoNode});
    if (!IsExpendable(pod)) handle_.cluster.Apply(store::Place{pod, state.nominated_node});
  }
}

Snapshot::Snapshot(const Snapshot& other) = default;
Snapshot::~Snapshot() = default;

framework::Cycle Snapshot::Begin(PodId pod) {
  if (!*plugins_) plugins_->emplace(DefaultFramework(cluster().release()));
  if (!framework_) framework_.emplace(**plugins_);
  return framework_->Begin(handle_, pod);
}

NodeId Snapshot::AddNode(const NodeTemplate& model) {
  // No real node can have such a name.
  const std::string name = fmt::format("new node {}", added_++);
  const std::string& old_name = model.node->metadata.name;
  auto node = std::make_shared<api::Node>(*model.node);
  node->metadata.name = name;
  node->metadata.labels[api::kLabelHostname] = name;
  node->metadata.labels.Update([&](std::string& value) {
    if (value == old_name) value = name;
  });
  const auto id = static_cast<NodeId>(nodes().id_limit());
  cluster().Put(api::Ref<api::Node>(std::move(node)));
  for (const auto& one : model.slices) {
    auto slice = std::make_shared<api::ResourceSlice>(*one);
    slice->metadata.name += name;
    slice->pool.name += name;
    slice->node_name = name;
    cluster().Put(api::Ref<api::ResourceSlice>(std::move(slice)));
  }
  for (const auto& pod : model.own_pods) cluster().CreatePod(pod, id);
  for (const auto& pod : daemons_) {
    if (nodes().RequiredBy(*pod->spec).Has(id) && !nodes().Untolerated(pod->spec->tolerations).Has(id))
      cluster().CreatePod(pod, id);
  }
  return id;
}

void Snapshot::RemoveNode(NodeId node) {
  while (!cluster().PodsOn(node).empty()) cluster().Apply(store::Remove{cluster().PodsOn(node).back()});
  cluster().Delete(nodes().RefTo(node));
}

void Snapshot::Unschedule(PodId pod) {
  cluster().Apply(store::Remove{pod});
  const api::Pod& object = PodOf(pod);
  if (!counts_devices_) return;
  for (const api::PodResourceClaim& entry : object.spec->resource_claims) {
    const std::string* name = object.ClaimName(entry);
    const auto claim = name != nullptr
                           ? cluster().store().Find<api::ResourceClaim>(object.metadata.namespace_name, *name)
                           : nullptr;
    if (claim && claim->status.reserved_for.size() <= 1) plugins::dra::Deallocate(cluster(), *claim);
  }
}

Status Snapshot::Check(framework::Cycle& cycle, NodeId node, bool in_full) {
  framework::PreFilterResult pre = framework_->RunPreFilter(cycle);
  if (!pre.status.ok()) return std::move(pre.status);
  if (pre.only && !pre.only->contains(nodes().NameOf(node))) return pre.Outside();
  diagnosis_.Clear();
  const auto mode = in_full ? framework::FilterMode::kRunAll : framework::FilterMode::kFirstRejection;
  if (framework_->RunFilter(cycle, node, diagnosis_, mode)) return {};
  Status status = diagnosis_.StatusOf(node);
  status.ground = diagnosis_.rejections().front().ground;
  if (!in_full) return status;
  std::vector<std::string> details;
  for (const framework::Rejection& one : diagnosis_.rejections())
    details.emplace_back(one.detail.empty() ? one.message : one.detail);
  status.detail = api::Join(details, "; ");
  return status;
}

Status Snapshot::Check(PodId pod, NodeId node, bool in_full) {
  framework::Cycle cycle = Begin(pod);
  return Check(cycle, node, in_full);
}

void Snapshot::Assume(framework::Cycle& cycle, NodeId node) {
  // Filter has passed the node, so this finds the same devices.
  if (counts_devices_ && !cycle.spec().resource_claims.empty())
    std::ignore = framework_->RunReserve(cycle, node);
  cluster().Apply(store::Place{cycle.info().id, node});
}

Status Snapshot::ScheduleOn(PodId pod, NodeId node) {
  framework::Cycle cycle = Begin(pod);
  Status status = Check(cycle, node, /*in_full=*/false);
  if (status.ok()) Assume(cycle, node);
  return status;
}

NodeId Snapshot::Schedule(PodId pod, NodeId first, NodeId except) {
  const size_t limit = nodes().id_limit();
  diagnosis_.Clear();
  searched_ = 0;
  refusal_ = {};
  if (first >= limit) return kNoNode;
  framework::Cycle cycle = Begin(pod);
  framework::PreFilterResult pre = framework_->RunPreFilter(cycle);
  refusal_ = std::move(pre.status);
  if (!refusal_.ok()) return kNoNode;
  const size_t start = next_ > first && next_ < limit ? next_ : first;
  for (const auto& [begin, end] : {std::pair(start, limit), std::pair<size_t, size_t>(first, start)}) {
    for (size_t word = begin / 64; word * 64 < end; ++word) {
      uint64_t bits =
          nodes().all().word(word) & ~nodes().cordoned().word(word) & NodeSet::RangeInWord(word, begin, end);
      if (except != kNoNode && NodeSet::WordOf(except) == word) bits &= ~NodeSet::BitOf(except);
      if (pre.only)
        bits = cluster::SelectInWord(word, bits,
                                     [&](NodeId node) { return pre.only->contains(nodes().NameOf(node)); });
      searched_ += std::popcount(bits);
      framework_->RunFilter(cycle, word, {&bits, 1}, diagnosis_);
      if (bits == 0) continue;
      const auto node = static_cast<NodeId>((word * 64) + std::countr_zero(bits));
      next_ = node + 1;
      Assume(cycle, node);
      return node;
    }
  }
  return kNoNode;
}

std::string Snapshot::WhyNoNode() const {
  if (!refusal_.ok()) return refusal_.Message();
  return searched_ == 0 ? "no other node may take it" : diagnosis_.Summary(searched_);
}

bool IsDaemonSetPod(const api::Pod& pod) {
  const api::OwnerReference* owner = pod.metadata.Controller();
  if (owner != nullptr && owner->kind == "DaemonSet") return true;
  const std::string* said = pod.metadata.annotations.Find(api::kAnnotationDaemonSetPod);
  return said != nullptr && *said == "true";
}

bool IsMirrorPod(const api::Pod& pod) { return pod.metadata.annotations.Has(api::kAnnotationMirror); }

}  // namespace schedlab::autoscaler
