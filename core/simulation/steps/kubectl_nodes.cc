// The steps that act on nodes.
#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "api/names.h"
#include "api/node_pool.h"
#include "api/well_known.h"
#include "simulation/steps/kubectl.h"
#include "simulation/steps/slice_copies.h"

namespace schedlab::simulation {
namespace {

using cluster::NodeId;
using document::Tree;
using document::Type;
using document::Value;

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
  for (const NodeId node : nodes.in_arrival_order()) {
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

// A label's value may equal the node's name or zone by chance, as a pool's often does. Its key tells, or the
// node's drivers do.
bool IsTopologyLabel(std::string_view key, std::initializer_list<std::string_view> endings,
                     const api::CsiNode* drivers) {
  std::string word = api::ToLower(key);
  std::erase_if(word, [](char c) { return c == '-' || c == '_'; });
  const auto has_key = [&](const api::CsiNodeDriver& driver) {
    return api::Contains(driver.topology_keys, key);
  };
  for (const std::string_view ending : endings) {
    for (const char* more : {"", "name", "id"}) {
      if (word.ends_with(std::string(ending) + more)) return true;
    }
  }
  return drivers != nullptr && std::ranges::any_of(drivers->drivers, has_key);
}

// A kubelet reads the same files as its model does, and ends the name of each such pod with its own.
void CopyStaticPods(const controllers::Context& context, NodeId model,
                    const std::vector<std::string>& copies) {
  const std::string suffix = "-" + context.cluster.nodes().NameOf(model);
  for (const cluster::PodId id : context.cluster.SortedPodsOn(model)) {
    const api::Ref<api::Pod> mirror = context.cluster.pods()[id].pod;
    if (!context.cluster.IsActive(id) || !mirror->metadata.annotations.Has(api::kAnnotationMirror)) continue;
    std::string_view stem = mirror->metadata.name;
    if (stem.ends_with(suffix)) stem.remove_suffix(suffix.size());
    for (const std::string& node : copies) {
      if (context.cluster.nodes().Find(node) == cluster::kNoNode) continue;
      api::Pod pod{mirror->metadata, mirror->spec, node};
      pod.metadata.name = fmt::format("{}-{}", stem, node);
      pod.metadata.uid.clear();
      pod.metadata.creation_timestamp = context.now;
      pod.metadata.owner_references = {{"v1", "Node", node, "", true}};
      context.cluster.CreatePod(std::make_shared<api::Pod>(std::move(pod)));
    }
  }
}

}  // namespace

void Kubectl::NodeNotFound(std::string_view name) {
  const cluster::NodeTable& nodes = context_.cluster.nodes();
  std::vector<std::string_view> known;
  known.reserve(nodes.count());
  for (const NodeId node : nodes.in_arrival_order()) known.push_back(nodes.NameOf(node));
  NotFound("node", name, known);
}

std::vector<NodeId> Kubectl::ChosenNodes() {
  const cluster::NodeTable& nodes = context_.cluster.nodes();
  std::vector<NodeId> chosen;
  for (const std::string& name : step_.nodes.names) {
    if (nodes.Find(name) == cluster::kNoNode) NodeNotFound(name);
  }
  if (step_.nodes.names.size() == 1 && !step_.nodes.selector) {
    if (const NodeId node = nodes.Find(step_.nodes.names[0]); node != cluster::kNoNode)
      chosen.push_back(node);
    return chosen;
  }
  for (const NodeId node : nodes.in_arrival_order()) {
    if (step_.nodes.Matches(nodes[node])) chosen.push_back(node);
  }
  if (chosen.empty() && step_.nodes.selector) Fail("not-found", "no node has those labels");
  return chosen;
}

void Kubectl::PatchNode(NodeId id) {
  const api::Ref<api::Node> node = context_.cluster.nodes().RefTo(id);
  const Value origin = node->metadata.origin;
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
  Take(server_.Patch(context_.store(), node, root));
}

void Kubectl::AddNodes() {
  if (step_.pool.empty()) {
    const auto model = context_.store().Find<api::Node>({}, step_.like);
    return model ? AddNodesLike(*model) : NodeNotFound(step_.like);
  }
  const auto pool = pools_.by_name.find(step_.pool);
  if (pool == pools_.by_name.end()) {
    std::vector<std::string_view> known;
    known.reserve(pools_.by_name.size());
    for (const auto& [name, other] : pools_.by_name) known.push_back(name);
    return NotFound("NodePool", step_.pool, known);
  }
  auto& [definition, size] = pool->second;
  const auto tree = api::GrowNodePool(definition, size, step_.count, step_.zone);
  size += step_.count;
  server_.Keep(tree);
  Apply(api::ReadManifest(tree->documents()));
  std::vector<std::string> names;
  for (const Value node : tree->documents()) names.emplace_back(node["metadata"]["name"].text());
  AddSlices(SlicesOfPool(context_.cluster, step_.pool), names);
}

// They are as it was when new: without its images, conditions, cordon, the taints for those, and all pods but
// the static ones.
void Kubectl::AddNodesLike(const api::Node& model) {
  const Value origin = model.metadata.origin;
  const auto drivers = context_.cluster.storage().FindCsiNode(model.metadata.name);
  const Value drivers_spec = drivers ? drivers->metadata.origin["spec"] : Value();
  const std::string zone = model.metadata.labels.Get(api::kLabelZone);
  const std::string* hostname = model.metadata.labels.Find(api::kLabelHostname);
  auto tree = std::make_shared<Tree>();
  Draft draft(*tree, step_.written);
  const auto open = [&](std::string_view api_version, std::string_view kind, const std::string& name) {
    draft.Open({});
    draft.Add("apiVersion", api_version);
    draft.Add("kind", kind);
    draft.Open("metadata");
    draft.Add("name", name);
  };
  int32_t& number = pools_.copies[model.metadata.name];
  std::vector<std::string> names;
  while (std::ssize(names) < step_.count) {
    const std::string name = fmt::format("{}-copy-{}", model.metadata.name, ++number);
    if (context_.cluster.nodes().Find(name) != cluster::kNoNode) continue;
    names.push_back(name);
    open("v1", "Node", name);
    draft.Open("labels");
    for (const auto& [key, value] : model.metadata.labels) {
      const bool is_name =
          (value == model.metadata.name || (hostname != nullptr && value == *hostname)) &&
          IsTopologyLabel(key, {"host", "node", "instance", "machine", "server"}, drivers.get());
      const bool moves = !step_.zone.empty() && !zone.empty() && value == zone &&
                         IsTopologyLabel(key, {"zone"}, drivers.get());
      draft.Add(key, is_name ? name : moves ? step_.zone : value);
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
  server_.Keep(tree);
  Apply(api::ReadManifest(tree->documents()));
  AddSlices(SlicesOf(context_.store(), model.metadata.name), names);
  if (!context_.scheduler_only)
    CopyStaticPods(context_, context_.cluster.nodes().Find(model.metadata.name), names);
}

// A node for which the input has slices keeps to those.
void Kubectl::AddSlices(const Slices& model, const std::vector<std::string>& nodes) {
  if (model.empty()) return;
  std::set<std::string_view> served;
  context_.store().ForEach<api::ResourceSlice>([&](const auto& slice) { served.insert(slice->node_name); });
  auto tree = std::make_shared<Tree>();
  for (const std::string& node : nodes) {
    if (!served.contains(node)) CopySlices(model, node, *tree);
  }
  server_.Keep(tree);
  Apply(api::ReadManifest(tree->documents()));
}

void Kubectl::DeleteNode(NodeId node) {
  if (node == cluster::kNoNode) return;
  context_.DeleteNode(node);
  pools_.copies.clear();
}

void Kubectl::WarnIfEvictionsWouldStop() {
  const std::string why = WhyEvictionsWouldStop(context_.cluster.nodes());
  if (why.empty()) return;
  context_.Report({Severity::kWarning,
                   "not-modelled",
                   why + ", so Kubernetes would suspect the network and evict nothing from them; schedlab "
                         "evicts all the same",
                   {},
                   step_.written.position()});
}

}  // namespace schedlab::simulation
