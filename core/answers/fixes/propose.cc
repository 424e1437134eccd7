// Puts remedies together, and has those that concern the pod as a whole.
#include "answers/fixes/propose.h"

#include <fmt/format.h>

#include "answers/fixes/causes/lead.h"
#include "autoscaler/census.h"
#include "explain/blockers.h"
#include "explain/explainer.h"
#include "plugins/dynamic_resources/explain.h"
#include "plugins/taint_toleration.h"

namespace schedlab::fixes {
namespace {

using explain::Blockers;

// Past these, a node is too far from fitting for a small change.
constexpr size_t kMostGroups = 40;
constexpr size_t kMostRules = 5;

void RemoveGates(const Patient& patient, Remedies& out) {
  if (patient.pod().spec->scheduling_gates.empty()) return;
  out.push_back(Remedy::Of("gates", "", cost::kAdjust, patient.document,
                           {"Remove the scheduling gates of " + patient.document.name,
                            {patient.document.Remove("schedulingGates")}}));
  out.back().risk = "A gate is usually removed by the controller that set it, once the pod may start.";
}

void ChangeScheduler(const Patient& patient, Remedies& out) {
  std::vector<std::string_view> names;
  for (const scheduler::Profile& profile : patient.simulation.scheduler().profiles())
    names.emplace_back(profile.scheduler_name);
  const std::string_view meant = document::Closest(patient.pod().SchedulerName(), names);
  const std::string_view name = meant.empty() ? names[0] : meant;
  out.push_back(Remedy::Of("scheduler", "", cost::kSlip, patient.document,
                           {fmt::format("Set the schedulerName of {} to {}", patient.document.name, name),
                            {patient.document.Set("schedulerName", Quoted(name))}}));
}

void Unpin(const Patient& patient, Remedies& out) {
  out.push_back(Remedy::Of(
      "unpin", "", cost::kSetting, patient.document,
      {fmt::format("Remove the nodeName of {}, so that the scheduler places it", patient.document.name),
       {patient.document.Remove("nodeName")}}));
  out.back().risk = "It may then run on any node.";
}

void RaisePriority(const Patient& patient, Remedies& out) {
  const cluster::Cluster& cluster = patient.simulation.cluster();
  // One that never preempts need only keep its rank.
  const int64_t least = int64_t{cluster.pods()[patient.id].priority} +
                        (patient.pod().spec->preemption_policy == "Never" ? 0 : 1);
  std::vector<std::pair<int32_t, std::string>> classes;
  for (const auto& one : patient.simulation.input().admitted.objects.All<api::PriorityClass>()) {
    const std::string& name = one->metadata.name;
    const bool fitting =
        !name.starts_with("system-") || (name == "system-node-critical" && patient.document.Is("daemonset"));
    if (fitting && one->preemption_policy != "Never" && one->value >= least)
      classes.emplace_back(one->value, name);
  }
  if (classes.empty()) return;
  std::ranges::sort(classes);
  const auto sized = [classes, document = patient.document](size_t size) {
    const std::string& name = classes[size].second;
    return Change{fmt::format("Give {} the priority class {}, so that it preempts", document.name, name),
                  {document.Set("priorityClassName", Quoted(name))}};
  };
  out.push_back({"priority", "", cost::kEvict, patient.document, sized, classes.size()});
  out.back().risk = "It evicts pods of lower priority, now and whenever it is short of room.";
}

// For a new pod that waits while the old ones wait for it.
void LetOldPodsGo(const Patient& patient, Remedies& out) {
  const api::Workload* workload = patient.simulation.WorkloadOf(patient.id);
  if (!patient.document.Is("deployment") || workload->strategy.type != "RollingUpdate") return;
  const cluster::Cluster& cluster = patient.simulation.cluster();
  const std::string own = patient.pod().metadata.labels.Get(api::kLabelPodTemplateHash);
  bool has_old = false;
  for (PodId other = 0; other < cluster.end_of_pods() && !has_old; ++other) {
    has_old = cluster.IsAvailable(other) && patient.IsSibling(other) &&
              cluster.pods()[other].pod->metadata.labels.Get(api::kLabelPodTemplateHash) != own;
  }
  const int64_t allowed = workload->strategy.max_unavailable.value_or(api::IntOrString{.text = "25%"})
                              .Of(workload->replicas, false);
  if (!has_old || allowed >= workload->replicas) return;
  const auto sized = [allowed, document = patient.document](size_t size) {
    const std::string count = std::to_string(allowed + 1 + static_cast<int64_t>(size));
    return Change{
        fmt::format("Set maxUnavailable of {} to {}, so that old pods make way for new ones", document.name,
                    count),
        {{Operation::Kind::kSet, document.value, "spec.strategy.rollingUpdate.maxUnavailable", count}}};
  };
  out.push_back({"rollout", "", cost::kSetting, patient.document, sized,
                 static_cast<size_t>(workload->replicas - allowed)});
  out.back().risk = "Fewer of its pods serve during each rollout.";
}

// A pool without nodes has none that could show its taints.
void TolerateEmptyPools(const Patient& patient, std::vector<Remedies>& plans) {
  const autoscaler::Pools& pools = patient.simulation.pools();
  const autoscaler::Census census(pools, patient.simulation.cluster().nodes());
  for (size_t i = 0; i < pools.all().size(); ++i) {
    const autoscaler::Pool& pool = pools[i];
    if (!pool.is_managed() || !census[i].nodes.empty() || (!pool.karpenter && !pool.shape)) continue;
    Remedies plan;
    for (const api::Taint& taint : pool.karpenter ? pool.karpenter->taints : pool.shape->taints) {
      if (!taint.ForbidsScheduling() || api::Tolerates(patient.pod().spec->tolerations, taint)) continue;
      plan.push_back(Remedy::Of("tolerate", taint.ToString(), cost::kGiveUp + 2, patient.document,
                                plugins::Tolerating(patient.document, taint)));
      plan.back().risk = "It takes room on nodes that were set aside for others.";
    }
    if (!plan.empty()) plans.push_back(std::move(plan));
  }
}

// Lets a rule's plugin look into the input.
class Hearing final : public framework::Complaint {
 public:
  Hearing(const Patient& patient, const framework::Cycle& in, const framework::Finding& rule,
          const std::vector<cluster::NodeId>& blocked)
      : Complaint(in, rule, blocked, patient.document, patient.waiting), patient_(patient) {}

  std::optional<Document> DocumentOf(const api::ObjectMeta& object) const override {
    return patient_.documents.Of(object);
  }
  std::optional<Document> DocumentOf(PodId pod) const override {
    const api::Workload* workload = patient_.simulation.WorkloadOf(pod);
    return DocumentOf(workload != nullptr ? workload->metadata : cycle.cluster().pods()[pod].pod->metadata);
  }
  std::optional<Document> SchedulerConfiguration() const override {
    return patient_.documents.configuration();
  }
  const api::Objects& objects() const override { return patient_.simulation.input().admitted.objects; }
  bool IsSibling(PodId other) const override { return patient_.IsSibling(other); }

 private:
  const Patient& patient_;
};

void MendAbsentClaim(const Patient& patient, Remedies& out) {
  const auto absent = plugins::FindAbsentClaim(patient.simulation.cluster(), patient.pod());
  if (!absent || !absent->fixes) return;
  explain::Explainer explainer(patient.simulation);
  const framework::Cycle cycle = explainer.BeginNow(patient.id);
  Hearing hearing(patient, cycle, *absent, cycle.nodes().in_arrival_order());
  absent->fixes(hearing);
  std::ranges::move(hearing.remedies, std::back_inserter(out));
}

// The ways to lift the group's `index`th rule.
Remedies RemediesFor(const Patient& patient, const framework::Cycle& cycle, const Blockers& blockers,
                     const Blockers::Group& group, size_t index) {
  using enum framework::Finding::NewNode;
  const explain::Rule& rule = blockers.rules()[group.rules[index]];
  Hearing hearing(patient, cycle, rule, group.nodes);
  for (const cluster::NodeId node : group.nodes)
    hearing.gap = std::min(hearing.gap, blockers.On(node)[index].gap);
  if (rule.fixes) rule.fixes(hearing);
  if (rule.new_node != kFails)
    AddNodes(patient, cycle, group.nodes[0], {.in_new_zone = rule.new_node == kPassesInNewZone},
             hearing.remedies);
  // These go first, since the plugin may offer one of them too, at a higher cost.
  Remedies remedies = Investigate({patient, cycle, rule, group.nodes}).remedies;
  std::ranges::move(hearing.remedies, std::back_inserter(remedies));
  return remedies;
}

// Every way to take one remedy for each of the group's rules. One remedy may serve for several.
std::vector<Remedies> Combine(const Patient& patient, const framework::Cycle& cycle, const Blockers& blockers,
                              const Blockers::Group& group) {
  std::vector<Remedies> plans(1);
  for (size_t i = 0; i < group.rules.size(); ++i) {
    const Remedies options = RemediesFor(patient, cycle, blockers, group, i);
    std::vector<Remedies> longer;
    for (const Remedies& plan : plans) {
      const auto in_plan = [&](const Remedy& option) {
        return std::ranges::any_of(
            plan, [&](const Remedy& one) { return one.family == option.family && one.key == option.key; });
      };
      if (std::ranges::any_of(options, in_plan)) {
        longer.push_back(plan);
        continue;
      }
      for (const Remedy& option : options) longer.emplace_back(plan).push_back(option);
    }
    plans = std::move(longer);
  }
  return plans;
}

void ProposeForAttempt(const Patient& patient, const scheduler::Attempt& attempt,
                       std::vector<Remedies>& plans, Remedies& alone) {
  explain::Explainer explainer(patient.simulation);
  const std::vector<NodeExplanation> nodes = explainer.Explain(attempt);
  const framework::Cycle cycle = explainer.Replay(attempt);
  const Blockers blockers(cycle, nodes, *patient.simulation.input().configuration);
  size_t taken = 0;
  for (const Blockers::Group& group : blockers.groups()) {
    if (group.rules.size() > kMostRules || ++taken > kMostGroups) continue;
    for (Remedies& plan : Combine(patient, cycle, blockers, group)) plans.push_back(std::move(plan));
  }
  // A pod that fits and is still held back is most often one of a gang that lacks room as a whole.
  if (const std::vector<cluster::NodeId>& feasible = explainer.search().feasible(); !feasible.empty())
    AddNodes(patient, cycle, feasible[0], {}, alone);
  if (explainer.search().diagnosis().Resolvable(cycle.nodes().all()).Count() == 0) return;
  LetOldPodsGo(patient, alone);
  RaisePriority(patient, alone);
}

}  // namespace

std::vector<Remedies> Propose(const Patient& patient) {
  std::vector<Remedies> plans;
  Remedies alone;
  const scheduler::Scheduler& scheduler = patient.simulation.scheduler();
  const scheduler::Decision* decision = scheduler.DecisionOn(patient.id);
  // Whatever keeps such a pod off the nodes may have been mended already.
  if (Lead old = InvestigateOldRevision(patient); !old.empty()) {
    if (!patient.edited) return {std::move(old.remedies)};
    alone.push_back(DeletingPod(patient));
  }
  if (patient.simulation.cluster().StateOf(patient.id).awaits_volumes &&
      patient.simulation.HasAwaitedVolumes(patient.id)) {
    LetOldPodsGo(patient, alone);
  } else if (!patient.pod().node_name.empty()) {
    Unpin(patient, alone);
  } else if (decision == nullptr || decision->believed) {
    return plans;
  } else if (decision->outcome == PodOutcome::kGated) {
    RemoveGates(patient, alone);
    MendAbsentClaim(patient, alone);
  } else if (decision->outcome == PodOutcome::kIgnored) {
    ChangeScheduler(patient, alone);
  } else {
    if (decision->last_attempt)
      ProposeForAttempt(patient, scheduler.attempts()[*decision->last_attempt], plans, alone);
    TolerateEmptyPools(patient, plans);
    RaiseMaximums(patient, alone);
    GrowEmptyPools(patient, alone);
  }
  for (Lead& lead : InvestigatePod(patient)) std::ranges::move(lead.remedies, std::back_inserter(alone));
  for (Remedy& remedy : alone) plans.push_back({std::move(remedy)});
  return plans;
}

}  // namespace schedlab::fixes
