// The steps that act on nodes.
#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "api/node_pool.h"
#include "api/well_known.h"
#include "apiserver/api_server.h"
#include "simulation/steps/kubectl.h"
#include "simulation/steps/node_cache.h"

namespace schedlab::simulation {
namespace {

using cluster::NodeId;
using document::Tree;
using document::Type;
using document::Value;
using Action = Step::Action;

// Builds a document whose new values stand where the step was written.
class Draft {
 public:
  Draft(Tree& tree, Value step) : tree_(tree), step_(step) {}

  // A map, at the place of `model` if that is one.
  Value Open(std::string_view key, Value model = {}) {
    return tree_.OpenLike(key, model.type() == Type::kMap ? model : step_);
  }
  void OpenList(std::string_view key) { tree_.Open(key, Type::kList); }
  void Add(std::string_view key, std::string_view text) { tree_.AddLike(key, text, step_); }
  void AddTaint(const api::Taint& taint) {
    Open({});
    Add("key", taint.key);
    if (!taint.value.empty()) Add("value", taint.value);
    Add("effect", taint.effect);
    tree_.Close();
  }

 private:
  Tree& tree_;
  Value step_;
};

struct TaintChange {
  std::vector<api::Taint> add;
  std::vector<api::Taint> remove;

  bool Replaces(std::string_view key, std::string_view effect) const {
    const auto matches = [&](const api::Taint& one) {
      return one.key == key && (one.effect.empty() || one.effect == effect);
    };
    return std::ranges::any_of(add, matches) || std::ranges::any_of(remove, matches);
  }
};

// With those that the node lifecycle controller would add or remove.
TaintChange TaintsOf(const Step& step) {
  const auto taint = [](std::string_view key, std::string_view effect) {
    return api::Taint{std::string(key), "", std::string(effect)};
  };
  const api::Taint cordon = taint(api::kTaintUnschedulable, api::kNoSchedule);
  if (step.action == Action::kCordon || step.action == Action::kDrain) return {{cordon}};
  if (step.action == Action::kUncordon) return {{}, {cordon}};
  if (step.action != Action::kFail) return {step.add_taints, step.remove_taints};
  return {{taint(api::kTaintUnreachable, api::kNoSchedule), taint(api::kTaintUnreachable, api::kNoExecute)},
          {taint(api::kTaintNotReady, "")}};
}

// When many nodes of a zone are down, the node lifecycle controller suspects the network.
std::string WhyEvictionsWouldStop(const cluster::NodeTable& nodes) {
  constexpr int64_t kSmallZone = 50;
  std::map<api::Zone, std::pair<int64_t, int64_t>> zones;  // How many are down, and how many there are.
  for (NodeId node = 0; node < nodes.size(); ++node) {
    auto& [down, all] = zones[api::ZoneOf(nodes[node])];
    down += nodes[node].IsUnreachable() ? 1 : 0;
    ++all;
  }
  if (std::ranges::all_of(zones, [](const auto& zone) { return zone.second.first == zone.second.second; }))
    return "every node is down";
  for (const auto& [zone, counts] : zones) {
    const auto [down, all] = counts;
    if (down > 2 && down < all && down * 100 >= all * 55 && all <= kSmallZone)
      return fmt::format("{} of the {} nodes of one zone are down", down, all);
  }
  return {};
}

}  // namespace

std::vector<api::Ref<api::Node>> Kubectl::ChosenNodes() {
  const cluster::NodeTable& nodes = context_.cluster.nodes();
  std::vector<api::Ref<api::Node>> chosen;
  std::vector<std::string_view> known;
  for (const NodeId node : nodes.in_arrival_order()) {
    if (step_.nodes.Matches(nodes[node])) chosen.push_back(nodes.RefTo(node));
    known.push_back(nodes.NameOf(node));
  }
  for (const std::string& name : step_.nodes.names) {
    if (nodes.Find(name) == cluster::kNoNode) NotFound("node", name, known);
  }
  if (chosen.empty() && step_.nodes.selector) Fail("not-found", "no node has those labels");
  return chosen;
}

void Kubectl::PatchNode(const api::Node& node) {
  const Value origin = node.metadata.origin;
  Tree patch;
  Draft draft(patch, step_.written);
  const Value root = draft.Open({}, origin);
  if (step_.action == Action::kLabel) {
    draft.Open("metadata", origin["metadata"]);
    draft.Open("labels", origin["metadata"]["labels"]);
    for (const Value label : step_.written["set"]) patch.Copy(label.key(), label);
    for (const std::string& key : step_.remove_labels) patch.Add(key, Type::kNull, {});
  } else {
    draft.Open("spec", origin["spec"]);
    const bool cordons = step_.action == Action::kCordon || step_.action == Action::kDrain;
    if (cordons || step_.action == Action::kUncordon)
      patch.Add("unschedulable", Type::kBool, cordons ? "true" : "false");
    const TaintChange change = TaintsOf(step_);
    draft.OpenList("taints");
    for (const Value taint : origin["spec"]["taints"]) {
      if (!change.Replaces(taint["key"].text(), taint["effect"].text())) patch.Copy({}, taint);
    }
    for (const api::Taint& taint : change.add) draft.AddTaint(taint);
  }
  patch.Close();
  patch.Close();
  if (step_.action == Action::kFail) {
    draft.Open("status", origin["status"]);
    draft.OpenList("conditions");
    draft.Open({});
    draft.Add("type", "Ready");
    draft.Add("status", "Unknown");
  }
  while (patch.depth() > 0) patch.Close();
  Send(server().Patch(node.metadata, root));
}

void Kubectl::AddNodes() {
  const cluster::NodeTable& nodes = context_.cluster.nodes();
  std::vector<std::string_view> known;
  if (step_.pool.empty()) {
    for (NodeId node = 0; node < nodes.size(); ++node) known.push_back(nodes.NameOf(node));
    if (api::Contains(known, step_.like)) {
      AddNodesLike(nodes[nodes.Find(step_.like)]);
    } else {
      NotFound("node", step_.like, known);
    }
    return;
  }
  const auto pool = requests_.pools.find(step_.pool);
  if (pool == requests_.pools.end()) {
    for (const auto& [name, other] : requests_.pools) known.push_back(name);
    NotFound("NodePool", step_.pool, known);
    return;
  }
  auto& [definition, size] = pool->second;
  requests_.trees.push_back(api::GrowNodePool(definition, size, step_.count, step_.zone));
  size += step_.count;
  Apply(api::ReadManifest(requests_.trees.back()->documents()));
}

// They are as it was when new: without its pods, images, conditions, cordon, and the taints for those.
void Kubectl::AddNodesLike(const api::Node& model) {
  const Value origin = model.metadata.origin;
  const api::Object* drivers = server().Find("CSINode", {}, model.metadata.name);
  const Value drivers_spec = drivers != nullptr ? api::MetadataOf(*drivers).origin["spec"] : Value();
  auto tree = std::make_shared<Tree>();
  Draft draft(*tree, step_.written);
  const auto open = [&](std::string_view api_version, std::string_view kind, const std::string& name) {
    draft.Open({});
    draft.Add("apiVersion", api_version);
    draft.Add("kind", kind);
    draft.Open("metadata");
    draft.Add("name", name);
  };
  for (int32_t number = 1, made = 0; made < step_.count; ++number) {
    const std::string name = fmt::format("{}-copy-{}", model.metadata.name, number);
    if (context_.cluster.nodes().Find(name) != cluster::kNoNode) continue;
    ++made;
    open("v1", "Node", name);
    draft.Open("labels");
    // A driver's own labels may hold the node's name or its zone too.
    const std::string zone = model.metadata.labels.Get(api::kLabelZone);
    for (const auto& [key, value] : model.metadata.labels) {
      const bool moves = !step_.zone.empty() && !zone.empty() && value == zone;
      draft.Add(key, key == api::kLabelHostname || value == model.metadata.name ? name
                     : moves                                                    ? step_.zone
                                                                                : value);
    }
    if (zone.empty() && !step_.zone.empty()) draft.Add(api::kLabelZone, step_.zone);
    tree->Close();
    tree->Close();
    draft.Open("spec");
    draft.OpenList("taints");
    for (const Value taint : origin["spec"]["taints"]) {
      if (!taint["key"].text().starts_with("node.kubernetes.io/")) tree->Copy({}, taint);
    }
    tree->Close();
    tree->Close();
    draft.Open("status");
    for (const std::string_view key : {"capacity", "allocatable", "nodeInfo"}) {
      if (origin["status"][key].exists()) tree->Copy(key, origin["status"][key]);
    }
    tree->Close();
    tree->Close();
    if (!drivers_spec.exists()) continue;
    open("storage.k8s.io/v1", "CSINode", name);
    tree->Close();
    tree->Copy("spec", drivers_spec);
    tree->Close();
  }
  requests_.trees.push_back(tree);
  Apply(api::ReadManifest(tree->documents()));
}

// Its pods go at once, as the pod garbage collector would have it.
void Kubectl::DeleteNode(const std::string& name) {
  cluster::Cluster& cluster = context_.cluster;
  const NodeId node = cluster.nodes().Find(name);
  if (node == cluster::kNoNode) return;
  static_cast<void>(server().Delete(*api::FindKind("Node"), {}, name));
  deleted_nodes_.insert(name);
  const std::vector<cluster::PodId> pods = cluster.SortedPodsOn(node);
  for (const cluster::PodId pod : pods) {
    context_.history.departures.emplace(
        pod, controllers::Departure{PodOutcome::kDeleted, "Killing", "PodGC: node no longer exists", name});
    cluster.Apply(cluster::Delete{pod});
  }
}

void Kubectl::PublishNodes(const std::vector<api::Ref<api::Node>>& changed) {
  if (changed.empty() && deleted_nodes_.empty()) return;
  cluster::Cluster& cluster = context_.cluster;
  const cluster::NodeTable& before = cluster.nodes();
  std::map<std::string_view, api::Ref<api::Node>> waiting;
  for (const auto& node : changed) waiting[node->metadata.name] = node;
  std::vector<api::Ref<api::Node>> arrivals;
  for (const NodeId id : before.in_arrival_order()) {
    const auto update = waiting.find(before.NameOf(id));
    if (deleted_nodes_.contains(before.NameOf(id))) continue;
    if (update == waiting.end()) {
      arrivals.push_back(before.RefTo(id));
    } else if (api::ZoneOf(*update->second) ==
               api::ZoneOf(before[id])) {  // Or it joins the end of its new zone.
      arrivals.push_back(waiting.extract(update).mapped());
    }
  }
  for (const auto& node : changed) {
    if (auto last = waiting.extract(node->metadata.name)) arrivals.push_back(last.mapped());
  }
  KeepWhatTheCacheRemembers(before, arrivals);
  cluster.Apply(cluster::SetNodes{std::make_shared<const cluster::NodeTable>(arrivals)});

  for (const auto& node : changed) {
    if (!node->IsUnreachable()) continue;
    for (const cluster::PodId pod : cluster.SortedPodsOn(cluster.nodes().Find(node->metadata.name)))
      cluster.Apply(cluster::Unready{pod});
  }
  if (const std::string why = step_.action == Action::kFail ? WhyEvictionsWouldStop(cluster.nodes()) : "";
      !why.empty()) {
    context_.Report({Severity::kWarning,
                     "not-modelled",
                     why + ", so Kubernetes would suspect the network and evict nothing from them; schedlab "
                           "evicts all the same",
                     {},
                     step_.written.position()});
  }
}

}  // namespace schedlab::simulation
