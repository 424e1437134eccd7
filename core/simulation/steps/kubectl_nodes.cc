// The steps that act on nodes.
#include <fmt/format.h>

#include <algorithm>

#include "controllers/nodes.h"
#include "simulation/steps/kubectl.h"

namespace schedlab::simulation {
namespace {

using cluster::NodeId;

controllers::NodePatch PatchOf(const Step& step) {
  if (step.action == Action::kFail) return controllers::NodePatch::Failure();
  if (step.action == Action::kTaint) return {step.add_taints, step.remove_taints};
  return controllers::NodePatch::Cordon(step.action != Action::kUncordon);
}

document::Value WriteLabelPatch(const Step& step, document::Value node, document::Tree& out) {
  const document::Value root = out.OpenLike({}, node);
  for (const std::string_view key : {"metadata", "labels"}) {
    node = node[key];
    out.OpenLike(key, node.type() == document::Type::kMap ? node : step.written);
  }
  for (const document::Value label : step.written["set"]) out.Copy(label.key(), label);
  for (const std::string& key : step.remove_labels) out.Add(key, document::Type::kNull, {});
  while (out.depth() > 0) out.Close();
  return root;
}

// When many nodes of a zone are down, the node lifecycle controller suspects the network.
std::string WhyEvictionsWouldStop(const cluster::NodeTable& nodes) {
  constexpr int64_t kSmallZone = 50;
  if (const size_t down = nodes.unreachable().Count(); down <= 2 && down < nodes.count()) return {};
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
  if (!step_.nodes.pool.empty() && FindPool(step_.nodes.pool) == nullptr) return chosen;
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
  document::Tree patch;
  Take(server_.Patch(context_.store(), node,
                     step_.action == Action::kLabel ? WriteLabelPatch(step_, node->metadata.origin, patch)
                                                    : PatchOf(step_).Write(*node, step_.written, patch)));
}

const autoscaler::Pool* Kubectl::FindPool(const std::string& name) {
  const autoscaler::Pools& pools = context_.pools;
  if (const size_t index = pools.IndexOf(name); index != autoscaler::Pools::kNone) return &pools[index];
  std::vector<std::string_view> known;
  known.reserve(pools.all().size());
  for (const autoscaler::Pool& pool : pools.all()) known.push_back(pool.name);
  NotFound("NodePool", name, known);
  return nullptr;
}

std::vector<const api::Manifest::Pool*> Kubectl::ApplyPools(const api::Manifest& manifest) {
  autoscaler::Pools& pools = context_.pools;
  std::vector<const api::Manifest::Pool*> left_out;
  for (const auto& pool : manifest.karpenter_pools) pools.Named(pool->metadata.name).karpenter = pool;
  for (const api::Manifest::Pool& pool : manifest.pools) {
    if (const autoscaler::Pool& known = pools.Named(pool.name);
        !known.label.empty() && pool.object->AmendsNodeGroup()) {
      left_out.push_back(&pool);
    } else {
      for (int32_t i = pool.object->count; i < known.next_number; ++i)
        DeleteNode(context_.cluster.nodes().Find(fmt::format("{}-{}", pool.name, i)));
    }
    pools.Define(pool.object);
  }
  for (const auto& pool : manifest.pool_amendments) {
    if (const std::optional<Diagnostic> fault = pools.Amend(pool))
      Take({apiserver::Refusal{pool->metadata.name, fault->message, {*fault}}});
  }
  return left_out;
}

void Kubectl::AddNodes() {
  autoscaler::NewNode kind{.pool = step_.pool, .zone = step_.zone, .keeps_faults = true};
  if (step_.pool.empty()) {
    kind.model = context_.store().Find<api::Node>({}, step_.like);
    if (!kind.model) return NodeNotFound(step_.like);
  } else if (const autoscaler::Pool* pool = FindPool(step_.pool); pool == nullptr) {
    return;
  } else if (!pool->shape && pool->models.empty()) {
    return Fail("invalid", "the input has no node of this pool to copy");
  }
  if (apiserver::Verdict refusal = controllers::AddNodes(context_, kind, step_.count, step_.written))
    Take({std::move(refusal)});
}

void Kubectl::DeleteNode(NodeId node) {
  if (node == cluster::kNoNode) return;
  context_.DeleteNode(node);
  context_.pools.copies.clear();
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
