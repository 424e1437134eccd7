#include "share/cut/folding.h"

#include <fmt/format.h>

#include "answers/explain/narrate.h"
#include "api/names.h"
#include "api/well_known.h"
#include "document/yaml_writer.h"
#include "framework/remedy.h"
#include "simulation/replay.h"

namespace schedlab::share {
namespace {

using framework::Quoted;

constexpr int64_t kMebibyte = 1 << 20;
constexpr size_t kFirstOwnUid = 900'000'000'000;

bool TakesNoticeOf(const api::Pod& pod, const api::Pod& other) {
  const auto selects = [](const std::optional<api::LabelSelector>& selector, const api::Pod& whom) {
    return selector && selector->Matches(whom.metadata.labels);
  };
  const auto any_term = [&](const api::PodAffinity& affinity, const api::Pod& whom) {
    return std::ranges::any_of(affinity.required,
                               [&](const auto& term) { return selects(term.label_selector, whom); }) ||
           std::ranges::any_of(affinity.preferred,
                               [&](const auto& one) { return selects(one.term.label_selector, whom); });
  };
  return any_term(pod.spec->pod_affinity, other) || any_term(pod.spec->pod_anti_affinity, other) ||
         any_term(other.spec->pod_anti_affinity, pod) ||
         std::ranges::any_of(pod.spec->topology_spread_constraints,
                             [&](const auto& one) { return selects(one.label_selector, other); });
}

std::string ContainerFor(const Ballast::Amounts& amounts) {
  std::vector<std::string> requests;
  std::vector<std::string> limits;
  for (const auto& [name, amount] : amounts) {
    const std::string text = name == api::kCpu                       ? fmt::format("{}m", amount)
                             : amount > 0 && amount % kMebibyte == 0 ? fmt::format("{}Mi", amount / kMebibyte)
                                                                     : std::to_string(amount);
    requests.push_back(Quoted(name) + ": " + Quoted(text));
    if (api::IsScalarResource(name)) limits.push_back(requests.back());
  }
  return fmt::format("containers: [{{name: others, image: others, resources: {{requests: {{{}}}{}}}}}]",
                     api::Join(requests, ", "),
                     limits.empty() ? "" : ", limits: {" + api::Join(limits, ", ") + "}");
}

// Its pods go before the one in question, as they are critical.
std::string WorkloadFor(std::string_view kind, const std::string& name, const std::string& replicas,
                        const std::string& spec) {
  return fmt::format(
      "{{apiVersion: apps/v1, kind: {0}, metadata: {{name: {1}, namespace: kube-system}}, spec: "
      "{{{2}selector: {{matchLabels: {{others: {3}}}}}, "
      "template: {{metadata: {{labels: {{others: {3}}}}}, spec: {{tolerations: [{{operator: Exists}}], "
      "{4}}}}}}}}}",
      kind, Quoted(name), replicas, Quoted(api::NameSuffix(api::StableHash(name), 5)), spec);
}

std::string SlotsFor(const std::string& name, int64_t count, const std::string& where) {
  return WorkloadFor(
      "ReplicaSet", "slots-of-" + name, fmt::format("replicas: {}, ", count),
      fmt::format("{}, priorityClassName: system-cluster-critical, {}", where, ContainerFor({})));
}

// What a NodePool can say of the node. Empty if it has more.
std::string ShapeOf(const Piece& node) {
  const Piece rest = Keeping(node, [](const std::string& path) {
    constexpr std::array kOfPool = {"metadata/name", "metadata/uid",       "metadata/labels",
                                    "spec/taints",   "status/allocatable", "status/capacity"};
    return !api::Contains(kOfPool, path);
  });
  if (std::any_of(rest.value.begin(), rest.value.end(), [](document::Value part) { return part.size() > 0; }))
    return {};
  const Piece unnamed = Keeping(node, [](const std::string& path) {
    return path != fmt::format("metadata/labels/{}", api::kLabelHostname);
  });
  const document::Value status = node.value["status"];
  const document::YamlStyle style;
  const document::Value allocatable =
      status["allocatable"].exists() ? status["allocatable"] : status["capacity"];
  if (allocatable.size() == 0) return {};
  std::string shape = "allocatable: " + style.Flow(allocatable);
  if (const document::Value labels = unnamed.value["metadata"]["labels"]; labels.size() > 0)
    shape += ", labels: " + style.Flow(labels);
  if (const document::Value taints = node.value["spec"]["taints"]; taints.size() > 0)
    shape += ", taints: " + style.Flow(taints);
  return shape;
}

// `exactly` keeps the sums too, by giving the first few a little more.
void ShareOut(std::vector<Ballast>& ballasts, bool exactly) {
  Ballast::Amounts totals;
  for (const Ballast& one : ballasts) {
    for (const auto& [name, amount] : one.firm) totals[name] += amount;
  }
  const auto count = std::ssize(ballasts);
  for (const auto& [name, total] : totals) {
    const int64_t unit =
        name != api::kCpu && total >= kMebibyte && (!exactly || total % kMebibyte == 0) ? kMebibyte : 1;
    for (int64_t i = 0; i < count; ++i)
      ballasts[i].firm[name] =
          unit * ((total / unit / count) + (exactly && i < total / unit % count ? 1 : 0));
  }
}

}  // namespace

Folder::Folder(const simulation::Simulation& simulation, const PodExplanation& explanation)
    : explanation_(explanation) {
  const auto id = answers::FindPodId(simulation, explanation.pod->namespace_name, explanation.pod->name);
  const scheduler::Decision* decision = id ? simulation.scheduler().DecisionOn(*id) : nullptr;
  if (decision == nullptr || !decision->last_attempt) return;
  simulation::Replay past(simulation);
  const cluster::Cluster& cluster =
      past.ClusterAt(simulation.scheduler().attempts()[*decision->last_attempt].moment);
  const cluster::PodInfo& own = simulation.cluster().pods()[*id];
  const cluster::ResourceNames& names = simulation.cluster().pods().resources();
  priority_ = own.priority;
  for (const cluster::NodeId node : cluster.nodes().in_arrival_order()) {
    if (std::ssize(cluster.PodsOn(node)) >= cluster.Allocatable(cluster::kPods)[node])
      at_pod_limit_.insert(cluster.nodes().NameOf(node));
    for (const cluster::PodId pod : cluster.SortedPodsOn(node)) {
      const cluster::PodInfo& other = cluster.pods()[pod];
      Resident& resident =
          residents_.emplace_back(Resident{cluster.workloads().TopOf(other.pod->metadata).Title(),
                                           cluster.nodes().NameOf(node), other.priority});
      for (const auto [resource, amount] : other.requests.held) {
        const bool is_scored =
            explanation.choice && (resource == cluster::kCpu || resource == cluster::kMemory);
        if (is_scored || cluster::AmountOf(own.requests.needed, resource) > 0)
          resident.amounts[names[resource]] = amount;
      }
      if (TakesNoticeOf(*own.pod, *other.pod) || (!own.host_ports.empty() && !other.host_ports.empty()) ||
          (!own.pod->spec->resource_claims.empty() && !other.pod->spec->resource_claims.empty()))
        related_.insert(resident.unit);
    }
  }
}

std::map<std::string, Ballast> Folder::BallastBeside(const std::set<std::string>& units) const {
  std::map<std::string, Ballast> ballasts;
  for (const auto& [unit, node, priority, amounts] : residents_) {
    const bool counts = at_pod_limit_.contains(node);
    if (units.contains(unit) || (amounts.empty() && !counts)) continue;
    Ballast& ballast = ballasts[node];
    ballast.slots += counts ? 1 : 0;
    if (priority < priority_)
      ballast.lowest_priority =
          ballast.yielding.empty() ? priority : std::min(priority, ballast.lowest_priority);
    for (const auto& [name, amount] : amounts)
      (priority < priority_ ? ballast.yielding : ballast.firm)[name] += amount;
  }
  return ballasts;
}

Sketch Folder::FoldNodes(const Sketch& sketch, const std::set<std::string, std::less<>>& named,
                         bool evenly) const {
  std::map<std::string_view, size_t> group_of;
  for (size_t i = 0; i < explanation_.groups.size(); ++i) {
    for (const std::string& node : explanation_.groups[i].nodes) group_of[node] = i + 1;
  }
  using Likeness = std::pair<std::string, size_t>;
  std::map<Likeness, std::vector<std::string>> members;
  std::vector<Likeness> likenesses;
  for (const Piece& piece : sketch.pieces) {
    const bool may_fold = piece.Is("Node") && !named.contains(piece.name());
    likenesses.push_back(may_fold ? Likeness(ShapeOf(piece), group_of[piece.name()]) : Likeness());
    if (!likenesses.back().first.empty()) members[likenesses.back()].emplace_back(piece.name());
  }

  Sketch folded{.on_nodes = sketch.on_nodes};
  size_t pools = 0;
  for (size_t i = 0; i < sketch.pieces.size(); ++i) {
    const Piece& piece = sketch.pieces[i];
    const std::vector<std::string>& alike = members[likenesses[i]];
    if (alike.size() < 2) folded.pieces.push_back(piece);
    if (alike.size() < 2 || alike[0] != piece.name()) continue;
    std::vector<Ballast> ballasts;
    for (const std::string& node : alike) {
      auto own = folded.on_nodes.extract(node);
      ballasts.push_back(own ? std::move(own.mapped()) : Ballast());
    }
    const size_t group = likenesses[i].second;
    const auto is_short = [&](const Blocker& one) {
      return std::ranges::any_of(explanation_.shortages, [&](const Shortage& it) {
        return explanation_.rules[one.rule].title.ends_with(it.resource);
      });
    };
    const bool is_shared =
        evenly && std::ranges::all_of(ballasts, [](const Ballast& one) { return one.yielding.empty(); });
    if (is_shared)
      ShareOut(ballasts, group > 0 && std::ranges::all_of(explanation_.groups[group - 1].blockers, is_short));
    for (auto first = ballasts.begin(); first != ballasts.end();) {
      const auto end =
          is_shared ? std::find_if(first, ballasts.end(), [&](const Ballast& one) { return one != *first; })
                    : ballasts.end();
      const std::string name = fmt::format("alike{}", ++pools);
      folded.pieces.push_back(NewPiece(
          fmt::format("{{apiVersion: schedlab/v1, kind: NodePool, metadata: {{name: {}}}, count: {}, {}}}",
                      name, end - first, likenesses[i].first),
          piece.of_dump));
      if (is_shared) folded.on_pools[name] = {*first, end - first};
      for (auto one = first; one != end && !is_shared; ++one)
        folded.on_nodes[fmt::format("{}-{}", name, one - first)] = *one;
      first = end;
    }
  }
  return folded;
}

Pieces Folder::Spell(const Sketch& sketch) const {
  Pieces pieces = sketch.pieces;
  const bool of_dump = std::ranges::any_of(pieces, &Piece::of_dump);
  size_t count = 0;
  for (const auto& [node, ballast] : sketch.on_nodes) {
    int64_t slots = ballast.slots;
    for (const auto& [amounts, priority] :
         {std::pair(&ballast.firm, priority_), std::pair(&ballast.yielding, ballast.lowest_priority)}) {
      if (amounts->empty()) continue;
      --slots;
      ++count;
      pieces.push_back(
          NewPiece(fmt::format("{{apiVersion: v1, kind: Pod, metadata: {{name: others-{0}, namespace: "
                               "kube-system, uid: {4}}}, "
                               "spec: {{nodeName: {1}, priority: {2}, {3}}}, status: {{phase: Running}}}}",
                               count, Quoted(node), priority, ContainerFor(*amounts),
                               Quoted(PlainUid(kFirstOwnUid + count))),
                   of_dump));
    }
    if (slots > 0) pieces.push_back(NewPiece(SlotsFor(node, slots, "nodeName: " + Quoted(node)), false));
  }
  for (const auto& [pool, each] : sketch.on_pools) {
    const auto& [ballast, nodes] = each;
    const std::string where = fmt::format("nodeSelector: {{{}: {}}}", api::kLabelNodePool, pool);
    if (!ballast.firm.empty())
      pieces.push_back(NewPiece(WorkloadFor("DaemonSet", "others-on-" + pool, "",
                                            fmt::format("{}, priorityClassName: system-node-critical, {}",
                                                        where, ContainerFor(ballast.firm))),
                                false));
    if (const int64_t slots = ballast.slots - (ballast.firm.empty() ? 0 : 1); slots > 0)
      pieces.push_back(NewPiece(SlotsFor(pool, slots * nodes, where), false));
  }
  return pieces;
}

}  // namespace schedlab::share
