#include <algorithm>

#include "api/well_known.h"
#include "apiserver/admission/provider_plugins.h"
#include "apiserver/api_server.h"
#include "controllers/workloads/managed.h"

namespace schedlab::controllers {

api::PodSpec WithDaemonTolerations(api::PodSpec spec) {
  const auto tolerate = [&](std::string_view condition, std::string_view effect) {
    const api::Toleration wanted{"node.kubernetes.io/" + std::string(condition), "Exists", "",
                                 std::string(effect)};
    bool found = false;
    for (api::Toleration& own : spec.tolerations) {
      if (own.key != wanted.key || own.op != wanted.op || !own.value.empty() || own.effect != effect)
        continue;
      own = wanted;
      found = true;
    }
    if (!found) spec.tolerations.push_back(wanted);
  };
  for (const char* condition : {"not-ready", "unreachable"}) tolerate(condition, api::kNoExecute);
  for (const char* condition : {"disk-pressure", "memory-pressure", "pid-pressure", "unschedulable"})
    tolerate(condition, api::kNoSchedule);
  if (spec.host_network) tolerate("network-unavailable", api::kNoSchedule);
  return spec;
}

namespace {

class DaemonSetPass {
 public:
  DaemonSetPass(const Context& context, Managed& set)
      : context_(context),
        nodes_(context.cluster.nodes()),
        set_(set),
        object_(*set.object),
        spec_(WithDaemonTolerations(*object_.pod_template->spec)),
        slots_(nodes_.id_limit()) {
    const cluster::NodeSet selected = nodes_.RequiredBy(spec_);
    const api::StringMap of_project = apiserver::DaemonSelector(context.store(), context.server.settings(),
                                                                object_.metadata.namespace_name);
    const cluster::NodeSet& tainted = nodes_.Untolerated(spec_.tolerations);
    const std::string& pinned = object_.pod_template->node_name;
    set.desired = 0;
    selected.ForEach([&](NodeId node) {
      if (!pinned.empty() && pinned != nodes_.NameOf(node)) return;
      if (!std::ranges::includes(nodes_[node].metadata.labels, of_project)) return;
      slots_[node].wanted = !tainted.Has(node);
      slots_[node].allowed = std::ranges::none_of(nodes_[node].taints, [&](const api::Taint& taint) {
        return taint.effect == api::kNoExecute && !api::Tolerates(spec_.tolerations, taint);
      });
      set.desired += slots_[node].wanted ? 1 : 0;
    });
    if (object_.strategy.type != "RollingUpdate") return;
    surge_ = object_.strategy.max_surge.value_or(api::IntOrString()).Of(set.desired, true);
    unavailable_ = std::max<int64_t>(
        1, object_.strategy.max_unavailable.value_or(api::IntOrString()).Of(set.desired, true));
  }

  void Run() {
    for (const Member& member : set_.pods) Seat(member);
    for (const NodeId node : nodes_.in_arrival_order()) {
      Slot& slot = slots_[node];
      if (slot.wanted && !slot.fresh && !slot.old && (!slot.leaving || surge_ > 0)) Create(node);
      if (slot.fresh && slot.old && (surge_ == 0 || IsAvailable(slot.fresh) || !IsAvailable(slot.old)))
        Retire(slot);
    }
    // As in Kubernetes, a rollout does not move on in a pass that could not make a pod.
    if (RefusalOf(set_) != nullptr) return;
    if (surge_ > 0) {
      Surge();
    } else if (unavailable_ > 0) {
      Replace();
    }
  }

 private:
  // One node's pods.
  struct Slot {
    bool wanted = false;   // A pod should be made for it.
    bool allowed = false;  // One that is there may stay.
    bool leaving = false;  // One is terminating.
    std::optional<PodId> fresh;
    std::optional<PodId> old;
  };

  bool IsAvailable(std::optional<PodId> pod) const { return pod && context_.cluster.IsAvailable(*pod); }

  void Seat(const Member& member) {
    const NodeId node = NodeOfDaemonPod(context_.cluster, member.pod);
    if (node == cluster::kNoNode || !slots_[node].allowed) {
      DeletePod(context_, member.pod, object_, "as its node no longer suits");
      return;
    }
    Slot& slot = slots_[node];
    std::optional<PodId>& seat = member.revision == object_.revision ? slot.fresh : slot.old;
    if (seat) DeletePod(context_, member.pod, object_, "as its node has another");
    if (context_.cluster.IsActive(member.pod)) {
      seat = member.pod;
    } else {
      slot.leaving = true;
    }
  }

  void Create(NodeId node) {
    if (!set_.failures.empty()) return;
    api::Pod pod = DraftPod(set_, object_);
    auto spec = std::make_shared<api::PodSpec>(spec_);
    spec->node_affinity.required =
        api::NodeSelector{{{.match_fields = {{"metadata.name", "In", {nodes_.NameOf(node)}}}}}};
    pod.spec = std::move(spec);
    pod.metadata.labels[kLabelRevision] = RevisionLabel(set_, object_.revision, "");
    pod.metadata.labels[kLabelTemplateGeneration] = std::to_string(set_.template_generation);
    if (!AdmitPod(context_, set_, object_, pod)) return;
    CreatePod(context_, set_, std::move(pod), object_.revision);
    slots_[node].fresh = set_.pods.back().pod;
  }

  void Retire(Slot& slot) {
    DeletePod(context_, *slot.old, object_, "in a rollout");
    slot.old.reset();
  }

  // Old pods go first, and new ones follow.
  void Replace() {
    int64_t room = unavailable_;
    for (size_t position = 0; position < nodes_.count(); ++position) {
      Slot& slot = slots_[nodes_.order().At(position)];
      if (slot.old && !IsAvailable(slot.old)) Retire(slot);
      if ((slot.wanted || slot.fresh) && !IsAvailable(slot.fresh) && !slot.old) --room;
    }
    for (const NodeId node : nodes_.in_arrival_order()) {
      if (slots_[node].old && room-- > 0) Retire(slots_[node]);
    }
  }

  // New pods come first, beside the old.
  void Surge() {
    int64_t room =
        surge_ - std::ranges::count_if(slots_, [](const Slot& slot) { return slot.old && slot.fresh; });
    for (const NodeId node : nodes_.in_arrival_order()) {
      Slot& slot = slots_[node];
      if (!slot.old || slot.fresh) continue;
      if (!slot.wanted) {
        Retire(slot);
      } else if (!IsAvailable(slot.old) || room-- > 0) {
        Create(node);
      }
    }
  }

  const Context& context_;
  const cluster::NodeTable& nodes_;
  Managed& set_;
  const api::Workload& object_;
  api::PodSpec spec_;
  std::vector<Slot> slots_;  // By node.
  int64_t surge_ = 0;
  int64_t unavailable_ = 0;
};

}  // namespace

NodeId NodeOfDaemonPod(const cluster::Cluster& cluster, PodId id) {
  if (cluster.IsPlaced(id)) return cluster.StateOf(id).node;
  const api::Pod& pod = *cluster.pods()[id].pod;
  const auto& required = pod.spec->node_affinity.required;
  if (!pod.node_name.empty() || !required) return cluster.nodes().Find(pod.node_name);
  for (const api::NodeSelectorTerm& term : required->terms) {
    for (const api::Requirement& field : term.match_fields) {
      if (field.op == "In" && field.values.size() == 1) return cluster.nodes().Find(field.values[0]);
    }
  }
  return cluster::kNoNode;
}

cluster::NodeSet NodesWanting(const api::Workload& daemon_set, const cluster::NodeTable& nodes) {
  const api::PodSpec spec = WithDaemonTolerations(*daemon_set.pod_template->spec);
  cluster::NodeSet wanting = nodes.RequiredBy(spec);
  wanting -= nodes.Untolerated(spec.tolerations);
  return wanting;
}

void SyncDaemonSet(const Context& context, Managed& set) { DaemonSetPass(context, set).Run(); }

}  // namespace schedlab::controllers
