#include "controllers/nodes.h"

#include <fmt/format.h>

#include <set>

#include "api/manifest.h"
#include "api/names.h"
#include "api/well_known.h"
#include "apiserver/api_server.h"
#include "controllers/workloads/managed.h"
#include "document/text.h"
#include "scheduler/scheduler.h"

namespace schedlab::controllers {
namespace {

using document::Type;

// A pool's name may be any label's value.
std::string StemOfNames(std::string_view pool) {
  constexpr size_t kLongest = 55;
  std::string stem = api::ToLower(pool.substr(0, kLongest));
  std::ranges::replace_if(stem, [](char c) { return !document::IsAlphanumeric(c); }, '-');
  return stem;
}

// With its number. The nodes of a NodePool are numbered through, whatever else has such a name.
std::pair<std::string, int32_t> NextNodeName(const Context& context, const autoscaler::NewNode& kind,
                                             bool is_copy) {
  autoscaler::Pools& pools = context.pools;
  while (true) {
    const int32_t number = kind.pool.empty() ? ++pools.copies[kind.model->metadata.name]
                                             : pools[pools.IndexOf(kind.pool)].next_number++;
    std::string name = kind.pool.empty()
                           ? fmt::format("{}-copy-{}", kind.model->metadata.name, number)
                           : fmt::format("{}-{}", is_copy ? StemOfNames(kind.pool) : kind.pool, number);
    if (!is_copy || context.cluster.nodes().Find(name) == cluster::kNoNode) return {std::move(name), number};
  }
}

apiserver::Verdict StoreAll(const Context& context, const std::shared_ptr<const document::Tree>& documents) {
  context.server.Keep(documents);
  std::vector<api::DecodedObject> objects = api::ReadManifest(documents->documents()).objects;
  std::ranges::stable_sort(objects, {}, [](const api::DecodedObject& one) { return one.object.index(); });
  apiserver::Verdict first;
  for (const api::DecodedObject& decoded : objects) {
    apiserver::Response response = context.server.Apply(context.store(), decoded);
    for (Diagnostic& warning : response.warnings) context.Report(std::move(warning));
    if (!response.refusal) context.cluster.Put(std::move(response.object));
    if (!first) first = std::move(response.refusal);
  }
  return first;
}

api::Taint TaintOf(std::string_view key, std::string_view effect) {
  return {std::string(key), "", std::string(effect)};
}

}  // namespace

apiserver::Verdict AddNodes(const Context& context, const autoscaler::NewNode& kind, int32_t count,
                            document::Value place) {
  const autoscaler::Pools& pools = context.pools;
  const autoscaler::Pool* pool = kind.pool.empty() ? nullptr : &pools[pools.IndexOf(kind.pool)];
  const bool is_dealt = pool != nullptr && kind.zone.empty() && !kind.model && !pool->models.empty();
  std::vector<autoscaler::Blueprint> blueprints;
  for (size_t turn = 0; turn < (is_dealt ? pool->Zones().size() : 1); ++turn)
    blueprints.emplace_back(context.cluster, pools, kind, turn);
  // A node for which the input has slices keeps to those.
  std::set<std::string, std::less<>> served;
  context.store().ForEach<api::ResourceSlice>([&](const auto& slice) { served.insert(slice->node_name); });

  const auto documents = std::make_shared<document::Tree>();
  autoscaler::Pods own_pods;
  for (int32_t i = 0; i < count; ++i) {
    const auto [name, number] = NextNodeName(context, kind, blueprints[0].model() != nullptr);
    const autoscaler::Blueprint& blueprint = blueprints[number % blueprints.size()];
    blueprint.WriteNode(name, number, place, *documents);
    if (!served.contains(name)) blueprint.WriteSlices(name, *documents);
    if (!context.scheduler_only) std::ranges::move(blueprint.OwnPods(name), std::back_inserter(own_pods));
  }
  apiserver::Verdict refusal = StoreAll(context, documents);
  for (const auto& draft : own_pods) {
    if (context.cluster.nodes().Find(draft->node_name) == cluster::kNoNode) continue;
    auto pod = std::make_shared<api::Pod>(*draft);
    pod->metadata.creation_timestamp = context.now;
    context.cluster.CreatePod(std::move(pod));
  }
  return refusal;
}

api::Time OrderNode(const Context& context, autoscaler::NewNode node) {
  autoscaler::Pools& pools = context.pools;
  const api::Duration boot_time =
      node.pool.empty() ? autoscaler::Pool().boot_time : pools[pools.IndexOf(node.pool)].boot_time;
  const api::Time ready_at = context.now + std::max(boot_time, api::Duration::Seconds(1));
  if (pools.booting.empty() || pools.booting.back().ready_at != ready_at)
    context.SetTimer(ready_at - context.now, Runs::kAlways, 0);
  pools.booting.push_back({std::move(node), ready_at});
  return ready_at;
}

void RegisterBootedNodes(const Context& context) {
  autoscaler::Pools& pools = context.pools;
  const auto has_booted = [&](const autoscaler::BootingNode& one) { return one.ready_at <= context.now; };
  if (std::ranges::none_of(pools.booting, has_booted)) return;
  for (const autoscaler::BootingNode& one : pools.booting) {
    if (!has_booted(one)) continue;
    autoscaler::Pool* pool = one.node.pool.empty() ? nullptr : &pools[pools.IndexOf(one.node.pool)];
    const apiserver::Verdict refusal =
        AddNodes(context, one.node, 1, pool != nullptr ? pool->origin() : one.node.model->metadata.origin);
    if (!refusal) continue;
    if (pool != nullptr) pool->refused = true;
    for (const Diagnostic& cause : refusal->diagnostics) context.Report(cause);
  }
  std::erase_if(pools.booting, has_booted);
  context.scheduler.OnClusterChanged();
}

NodePatch NodePatch::Cordon(bool cordoned) {
  NodePatch patch{.unschedulable = cordoned};
  (cordoned ? patch.add_taints : patch.remove_taints) = {TaintOf(api::kTaintUnschedulable, api::kNoSchedule)};
  return patch;
}

NodePatch NodePatch::Failure() {
  return {.add_taints = {TaintOf(api::kTaintUnreachable, api::kNoSchedule),
                         TaintOf(api::kTaintUnreachable, api::kNoExecute)},
          .remove_taints = {TaintOf(api::kTaintNotReady, "")},
          .unreachable = true};
}

document::Value NodePatch::Write(const api::Node& node, document::Value place, document::Tree& out) const {
  const document::Value origin = node.metadata.origin;
  const auto open = [&](std::string_view key, document::Value model = {}) {
    return out.OpenLike(key, model.type() == Type::kMap ? model : place);
  };
  const auto is_replaced = [&](document::Value written) {
    const auto matches = [&](const api::Taint& one) {
      return one.key == written["key"].text() &&
             (one.effect.empty() || one.effect == written["effect"].text());
    };
    return std::ranges::any_of(add_taints, matches) || std::ranges::any_of(remove_taints, matches);
  };
  const document::Value root = open({}, origin);
  open("spec", origin["spec"]);
  if (unschedulable) out.Add("unschedulable", Type::kBool, *unschedulable ? "true" : "false");
  out.Open("taints", Type::kList);
  for (const document::Value taint : origin["spec"]["taints"]) {
    if (!is_replaced(taint)) out.Copy({}, taint);
  }
  for (const api::Taint& taint : add_taints) {
    open({});
    out.AddLike("key", taint.key, place);
    if (!taint.value.empty()) out.AddLike("value", taint.value, place);
    out.AddLike("effect", taint.effect, place);
    out.Close();
  }
  out.Close();
  out.Close();
  if (unreachable) {
    open("status", origin["status"]);
    out.Open("conditions", Type::kList);
    open({});
    out.AddLike("type", "Ready", place);
    out.AddLike("status", "Unknown", place);
  }
  while (out.depth() > 0) out.Close();
  return root;
}

void NodePatch::Apply(const Context& context, NodeId node) const {
  const api::Ref<api::Node> object = context.cluster.nodes().RefTo(node);
  document::Tree patch;
  apiserver::Response response =
      context.server.Patch(context.store(), object, Write(*object, object->metadata.origin, patch));
  if (response.refusal) {
    for (const Diagnostic& cause : response.refusal->diagnostics) context.Report(cause);
  } else {
    context.cluster.Put(std::move(response.object));
  }
}

autoscaler::Pods DaemonPods(const store::Store& store, const apiserver::ApiServer& server) {
  autoscaler::Pods pods;
  store.ForEach<api::Workload>([&](const api::Ref<api::Workload>& set) {
    const api::ObjectMeta& owner = set->metadata;
    if (owner.kind != "DaemonSet" || owner.deletion_timestamp || !set->pod_template->node_name.empty())
      return;
    Managed unnamed{.object = set};
    api::Pod draft = DraftPod(unnamed, *set);
    draft.spec = std::make_shared<api::PodSpec>(WithDaemonTolerations(*draft.spec));
    draft.metadata.owner_references = {{"apps/v1", "DaemonSet", owner.name, owner.uid, true}};
    // The autoscaler counts on a pod that would be refused, too.
    api::Pod admitted = draft;
    pods.push_back(std::make_shared<api::Pod>(std::move(server.Admit(store, admitted) ? draft : admitted)));
  });
  return pods;
}

}  // namespace schedlab::controllers
