#include "answers/resilience.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <span>
#include <tuple>
#include <utility>

#include "answers/census.h"
#include "answers/devices.h"
#include "answers/share_out.h"
#include "api/field_error.h"
#include "api/well_known.h"
#include "result/summarize.h"

namespace schedlab {
namespace {

using answers::Owner;
using answers::OwnerOf;
using answers::Quoted;
using cluster::Cluster;
using cluster::NodeId;
using cluster::PodId;

// Nodes that are lost together.
struct Domain {
  std::string name;
  std::string target;  // As a step names them.
  std::vector<NodeId> nodes;
};

std::vector<Domain> DomainsOf(const cluster::NodeTable& nodes, const std::string& by,
                              Diagnostics& diagnostics) {
  std::vector<Domain> domains;
  const std::vector<NodeId>& all = nodes.in_arrival_order();
  std::string_view label = by;
  if (by == "zone") {
    const auto is_zoned = [&](NodeId node) { return nodes[node].metadata.labels.Has(api::kLabelZone); };
    const auto is_beta = [&](NodeId node) { return nodes[node].metadata.labels.Has(api::kLabelBetaZone); };
    label = std::ranges::none_of(all, is_zoned) && std::ranges::any_of(all, is_beta) ? api::kLabelBetaZone
                                                                                     : api::kLabelZone;
  }
  std::map<std::string_view, size_t> by_value;
  size_t unlabelled = 0;
  for (const NodeId node : all) {
    if (by == "node") {
      domains.push_back(
          {nodes.NameOf(node), fmt::format(R"({{"node": {}}})", Quoted(nodes.NameOf(node))), {node}});
    } else if (const std::string* value = nodes[node].metadata.labels.Find(label)) {
      const auto [at, is_new] = by_value.emplace(*value, domains.size());
      if (is_new)
        domains.push_back({*value, fmt::format(R"({{"nodes": {{{}: {}}}}})", Quoted(label), Quoted(*value))});
      domains[at->second].nodes.push_back(node);
    } else {
      ++unlabelled;
    }
  }
  if (domains.empty()) {
    diagnostics.push_back({.code = "bad-question",
                           .message = all.empty() ? "the input has no node to lose"
                                                  : "no node has the label " + api::Quote(label)});
  } else if (unlabelled > 0) {
    diagnostics.push_back(
        {Severity::kNote, "unlabelled-nodes",
         fmt::format("nodes without the label {} are never lost: {} of {}", label, unlabelled, all.size())});
  }
  return domains;
}

bool IsRunning(const Cluster& cluster, PodId pod) {
  return cluster.IsActive(pod) && cluster.HasStarted(pod) && !controllers::IsStranded(cluster, pod);
}

bool IsStateful(const api::Pod& pod) {
  const api::OwnerReference* controller = pod.metadata.Controller();
  return controller != nullptr && controller->kind == "StatefulSet";
}

// Pods with equal keys can take one another's place.
using Role = std::pair<Owner, std::string_view>;

Role RoleOf(const Cluster& cluster, PodId pod) {
  const api::Pod& object = *cluster.pods()[pod].pod;
  return {OwnerOf(cluster, pod), IsStateful(object) ? std::string_view(object.metadata.name) : ""};
}

// What has become of each role since the cluster was `base`.
class Successors {
 public:
  Successors(const Cluster& base, const Run& run, answers::DeviceCauses& causes)
      : simulation_(*run.simulation()), causes_(causes) {
    const Cluster& cluster = run.simulation()->cluster();
    for (const PodId pod : answers::StartedSince(*run.simulation(), base.moment()))
      ++running_[RoleOf(cluster, pod)];
    for (const PodId pod : answers::CreatedSince(cluster, base)) {
      if (!cluster.HasStarted(pod)) waiting_[RoleOf(cluster, pod)] = pod;
    }
  }

  // Each new pod that runs replaces one old one.
  bool TakeRunning(const Role& role) { return running_[role]-- > 0; }
  // Whether a new pod has its node, and waits for a disk.
  bool WaitsForDisk(const Role& role) const {
    const auto found = waiting_.find(role);
    return found != waiting_.end() && simulation_.cluster().IsBound(found->second);
  }
  bool WaitsForDevices(const Role& role) const {
    const auto found = waiting_.find(role);
    return found != waiting_.end() && answers::WaitsForDevices(simulation_, found->second);
  }
  // Appends why a new pod waits to the casualty's message. Returns false if none does.
  bool TellWhyWaiting(const Role& role, Casualty& casualty) {
    const auto found = waiting_.find(role);
    if (found == waiting_.end()) return false;
    casualty.message += answers::MessageOn(simulation_, found->second);
    if (const scheduler::Attempt* last = simulation_.scheduler().RejectionOf(found->second))
      casualty.aside_size = last->aside_size;
    const auto [known, is_new] = because_.try_emplace(role);
    if (is_new) known->second = causes_.Of(simulation_, found->second);
    casualty.because = known->second;
    return true;
  }

 private:
  const simulation::Simulation& simulation_;
  answers::DeviceCauses& causes_;
  std::map<Role, std::string> because_;
  std::map<Role, int> running_;
  std::map<Role, PodId> waiting_;
};

class Tester {
 public:
  Tester(const Run& base, std::string wait_step, answers::Tasks& losses)
      : base_(base),
        cluster_(base.simulation()->cluster()),
        wait_step_(std::move(wait_step)),
        go_on_([&losses] { return losses.GoOn(); }),
        loss_count_(losses.count()) {
    for (PodId pod = 0; pod < cluster_.end_of_pods(); ++pod) {
      if (IsRunning(cluster_, pod)) ++replicas_[OwnerOf(cluster_, pod)];
    }
  }

  // Nothing if it was cancelled.
  std::optional<Loss> Lose(const Domain& domain, Diagnostics& warnings) const {
    std::vector<PodId> hit;
    for (const NodeId node : domain.nodes) {
      for (const PodId pod : cluster_.PodsOn(node)) {
        if (IsRunning(cluster_, pod) && !cluster_.pods()[pod].pod->BelongsToNode()) hit.push_back(pod);
      }
    }
    std::ranges::sort(hit);
    Loss loss{.name = domain.name, .nodes = domain.nodes.size(), .pods = hit.size(), .outages = Outages(hit)};
    if (hit.empty()) return loss;

    Run run = base_;
    run.Then(fmt::format(R"([{{"fail": {}}}, {}])", domain.target, wait_step_));
    if (!answers::Settle(run, go_on_)) return std::nullopt;
    KeepWarnings(run, domain, warnings);
    loss.pools = result::ChangedPools(*run.simulation(), cluster_);
    answers::DeviceCauses causes(loss_count_);
    Successors successors(cluster_, run, causes);
    std::vector<std::pair<PodId, size_t>> stuck;  // With their places among the casualties.
    for (const PodId pod : hit) {
      Casualty casualty = Judge(run, pod, successors);
      if (casualty.fate == Fate::kWaitsForNode || casualty.fate == Fate::kWaitsForDisk ||
          (casualty.fate == Fate::kUnschedulable && answers::HasClaimWantedElsewhere(cluster_, pod) &&
           successors.WaitsForDevices(RoleOf(cluster_, pod))))
        stuck.emplace_back(pod, loss.casualties.size());
      if (casualty.fate != Fate::kReplaced) loss.casualties.push_back(std::move(casualty));
    }
    for (const auto& [pod, preemptor] : answers::VictimsSince(*run.simulation(), cluster_.moment())) {
      if (!IsRunning(cluster_, pod) || std::ranges::binary_search(hit, pod)) continue;
      ++loss.preempted;
      loss.casualties.push_back(Judge(run, pod, successors));
      loss.casualties.back().preempted_by = run.simulation()->cluster().pods()[preemptor].pod->metadata.Key();
    }
    if (!stuck.empty()) {
      run.Then(fmt::format(R"([{{"delete": {}}}])", domain.target));
      if (!answers::Settle(run, go_on_)) return std::nullopt;
      Successors later(cluster_, run, causes);
      for (const auto& [pod, index] : stuck) JudgeRecovery(run, pod, later, loss.casualties[index]);
    }
    loss.unknown = std::ranges::count(loss.casualties, Fate::kUnknown, &Casualty::fate);
    loss.lost = loss.casualties.size() - loss.unknown -
                std::ranges::count(loss.casualties, Fate::kReplaced, &Casualty::fate);
    std::ranges::stable_sort(loss.casualties, {}, [](const Casualty& one) {
      return std::tie(one.fate, one.namespace_name, one.workload, one.message, one.name);
    });
    return loss;
  }

 private:
  // The first of each kind.
  void KeepWarnings(const Run& run, const Domain& domain, Diagnostics& warnings) const {
    const size_t known = base_.simulation()->history().diagnostics.size();
    for (const Diagnostic& one : std::span(run.simulation()->history().diagnostics).subspan(known)) {
      if (std::ranges::count(warnings, one.code, &Diagnostic::code) == 0)
        warnings.push_back({std::max(one.severity, Severity::kWarning), one.code,
                            fmt::format("without {}: {}", domain.name, one.message)});
    }
  }

  std::vector<std::string> Outages(const std::vector<PodId>& hit) const {
    std::map<Owner, size_t> counts;
    for (const PodId pod : hit) ++counts[OwnerOf(cluster_, pod)];
    std::vector<std::string> names;
    for (const auto& [owner, count] : counts) {
      if (count > 1 && count == replicas_.at(owner)) names.push_back(owner.namespace_name + "/" + owner.name);
    }
    return names;
  }

  Casualty Judge(const Run& run, PodId id, Successors& successors) const {
    const Cluster& now = run.simulation()->cluster();
    const api::Pod& pod = *cluster_.pods()[id].pod;
    const Role role = RoleOf(cluster_, id);
    const auto fate = [&](Fate which, std::string message = "") {
      return Casualty{pod.metadata.namespace_name,
                      pod.metadata.name,
                      role.first.is_pod() ? "" : role.first.name,
                      cluster_.nodes().NameOf(cluster_.StateOf(id).node),
                      which,
                      std::move(message)};
    };
    if (role.first.is_pod()) return fate(Fate::kNoController, "nothing makes another");
    if (now.IsActive(id))
      return fate(Fate::kNotEvicted,
                  "still tolerates node.kubernetes.io/unreachable, so nothing replaces it");
    if (std::string doubt = WhyUnknown(id); !doubt.empty() && !(IsStateful(pod) && now.Exists(id)))
      return fate(Fate::kUnknown, std::move(doubt));
    if (successors.TakeRunning(role)) return fate(Fate::kReplaced);
    if (successors.WaitsForDisk(role))
      return fate(Fate::kWaitsForDisk, "its disk stays attached to the old node");
    if (Casualty one = fate(Fate::kUnschedulable); successors.TellWhyWaiting(role, one)) return one;
    if (const std::string* refusal = run.simulation()->RefusalFor(id))
      return fate(Fate::kNotReplaced, *refusal);
    if (now.Exists(id)) return fate(Fate::kWaitsForNode);
    if (base_.simulation()->WorkloadOf(id) == nullptr)
      return fate(Fate::kNotReplaced, role.first.name + " is not in the input");
    return fate(Fate::kNotReplaced,
                role.first.name + (IsStateful(pod) ? " waits for an earlier replica" : " made no other pod"));
  }

  // Empty if the input says enough of where the pod could go.
  std::string WhyUnknown(PodId pod) const {
    if (base_.simulation()->UnlistedClaimOf(pod).empty()) return {};
    return "the input lacks its claim, so where its volume lets it run cannot be told";
  }

  void JudgeRecovery(const Run& run, PodId pod, Successors& successors, Casualty& casualty) const {
    const Role role = RoleOf(cluster_, pod);
    if (casualty.fate == Fate::kUnschedulable) {
      if (!successors.TakeRunning(role)) return;
      casualty.fate = Fate::kWaitsForDevices;
      casualty.recovers = true;
      casualty.message = "a pod on the dead node keeps its claim until the Node is deleted";
      casualty.aside_size = 0;
      return;
    }
    casualty.message = WhyUnknown(pod);
    if (!casualty.message.empty()) return;
    casualty.recovers = successors.TakeRunning(role);
    casualty.message = !*casualty.recovers ? "even with the Node deleted: "
                       : casualty.fate == Fate::kWaitsForDisk
                           ? "the dead node keeps its disk until six minutes after the Node is deleted"
                           : "runs again once the Node is deleted";
    if (*casualty.recovers || successors.TellWhyWaiting(role, casualty)) return;
    const std::string* refusal = run.simulation()->RefusalFor(pod);
    casualty.message = refusal != nullptr
                           ? casualty.message + *refusal
                           : "even with the Node deleted, " + role.first.name + " makes no other yet";
  }

  const Run& base_;
  const Cluster& cluster_;
  std::string wait_step_;
  std::function<bool()> go_on_;
  size_t loss_count_;
  std::map<Owner, size_t> replicas_;  // That are running.
};

}  // namespace

std::string_view ToString(Fate fate) {
  static constexpr std::array kNames = {"Unschedulable", "NoController",    "WaitsForNode",
                                        "WaitsForDisk",  "WaitsForDevices", "NotEvicted",
                                        "NotReplaced",   "Unknown",         "Replaced"};
  return kNames.at(static_cast<size_t>(fate));
}

std::optional<Resilience> TestResilience(const Run& run, const ResilienceQuestion& question,
                                         const OnProgress& on_progress) {
  const auto go_on = [&] { return !on_progress || on_progress(0, 0); };
  Run base = run;
  if (!answers::Settle(base, go_on)) return std::nullopt;
  Result result = base.GetResultWithout(Run::Part::kPods);
  Resilience resilience{result.kubernetes, result.seed, std::move(result.diagnostics), question.by,
                        question.wait};
  if (base.simulation() == nullptr) return resilience;
  const auto wait = api::Duration::Parse(question.wait);
  if (!wait || wait->nanoseconds < 0) {
    resilience.diagnostics.push_back(
        {.code = "bad-question",
         .message = fmt::format("the wait {} is not a duration such as 10m", api::Quote(question.wait))});
    return resilience;
  }

  // What time alone brings about, such as evictions by the input's taints, is no loss's doing.
  const std::string wait_step = fmt::format(R"({{"wait": {}}})", Quoted(question.wait));
  const size_t known = base.simulation()->history().diagnostics.size();
  base.HoldNodes(/*or_adds=*/false);
  base.Then("[" + wait_step + "]");
  if (const Diagnostics& now = base.simulation()->history().diagnostics; now.size() > known) {
    resilience.diagnostics.push_back(
        {.code = now[known].code,
         .message = fmt::format("the wait {} is longer than a step may wait, which is a year",
                                api::Quote(question.wait))});
    return resilience;
  }
  if (!answers::Settle(base, go_on)) return std::nullopt;
  const Cluster& cluster = base.simulation()->cluster();
  resilience.already_unplaced = answers::WaitingPods(cluster).size();
  const std::vector<Domain> domains = DomainsOf(cluster.nodes(), question.by, resilience.diagnostics);
  // The step that fails a node takes the first part of the wait.
  const api::Duration rest{std::max<int64_t>(
      0, wait->nanoseconds - simulation::NodeMonitorGracePeriod(cluster.release()).nanoseconds)};
  answers::Tasks tasks(domains.size(), on_progress);
  std::vector<Diagnostics> warnings(domains.size());
  resilience.losses.resize(domains.size());
  answers::ShareOut(base, tasks, [&](const Run& own) {
    const Tester tester(own, fmt::format(R"({{"wait": {}}})", Quoted(rest.ToString())), tasks);
    tasks.Do([&](size_t i) { resilience.losses[i] = tester.Lose(domains[i], warnings[i]).value_or(Loss()); });
  });
  if (tasks.cancelled()) return std::nullopt;
  std::set<std::string> codes;
  for (const Diagnostics& some : warnings)
    std::ranges::copy_if(some, std::back_inserter(resilience.diagnostics),
                         [&](const Diagnostic& one) { return codes.insert(one.code).second; });
  return resilience;
}

}  // namespace schedlab
