#include "answers/explain/narrate.h"

#include <fmt/format.h>

#include "answers/census.h"
#include "answers/fixes/goal.h"
#include "answers/pool_answers.h"
#include "explain/accounts.h"
#include "explain/explainer.h"
#include "plugins/dynamic_resources/explain.h"
#include "result/summarize.h"

namespace schedlab::answers {
namespace {

using cluster::PodId;
using explain::Origins;
using framework::Counted;
using framework::Listed;

// Explains one pod that the cluster has known.
class Narrator {
 public:
  Narrator(const simulation::Simulation& simulation, PodId id, PodExplanation& out)
      : simulation_(simulation),
        id_(id),
        object_(*simulation.cluster().pods()[id].pod),
        decision_(simulation.scheduler().DecisionOn(id)),
        pod_(*out.pod),
        out_(out) {}

  // What follows the pod's name.
  std::string Tell() {
    Locate("");
    if (!simulation_.input().stand_ins.empty())
      out_.expressions = explain::Explainer(simulation_).ExpressionsOfQueue(id_);
    if (pod_.status == PodOutcome::kGated && object_.spec->scheduling_gates.empty()) {
      if (const auto claim = plugins::FindAbsentClaim(simulation_.cluster(), object_))
        return TellAbsent(*claim);
    }
    if (!IsWaiting(pod_)) {
      if (std::string story = TellHoldUp(); !story.empty()) return story;
    } else if (pod_.status != PodOutcome::kUnschedulable || !has_attempt()) {
      for (fixes::Lead& lead : fixes::InvestigatePod(AsPatient())) Follow(std::move(lead));
    }
    // The filters tell of an Immediate claim themselves.
    if (const auto hindrance = simulation_.HindranceOf(id_);
        hindrance && (pod_.status != PodOutcome::kUnschedulable || !has_attempt()))
      return TellHindered(*hindrance);
    switch (pod_.status) {
      case PodOutcome::kScheduled:
        return TellPlaced();
      case PodOutcome::kUnschedulable:
        return "is Pending because " + TellPending();
      case PodOutcome::kGated:
        return TellGated();
      case PodOutcome::kIgnored:
        return TellIgnored();
      case PodOutcome::kError:
        return "is Pending because " + TellError();
      case PodOutcome::kPreempted:
      case PodOutcome::kEvicted:
        return TellEvicted();
      default:
        return TellDeleted();
    }
  }

  const Origins& origins() const { return origins_; }

 private:
  void Locate(std::string_view field) {
    out_.position = document::Nearest(object_.metadata.origin, field).position();
  }
  bool has_attempt() const { return decision_ != nullptr && decision_->last_attempt && pod_.nodes; }
  const scheduler::Attempt& last_attempt() const {
    return simulation_.scheduler().attempts()[*decision_->last_attempt];
  }

  fixes::Patient AsPatient() {
    if (!documents_) documents_.emplace(simulation_.input());
    fixes::Patient patient{{*documents_, simulation_}, id_};
    patient.document = patient.DocumentOf(id_);
    return patient;
  }
  void Follow(fixes::Lead lead) { std::ranges::move(lead.chain, std::back_inserter(out_.root_causes)); }

  // Of a pod that has its node, and keeps a drain or a rollout from ending. Empty for any other.
  std::string TellHoldUp() {
    const cluster::Cluster& cluster = simulation_.cluster();
    if (!cluster.IsActive(id_)) return {};
    for (const simulation::Checkpoint& done : simulation_.checkpoints()) {
      if (!api::Contains(done.kept, id_)) continue;
      std::vector<PodId> waiting;
      Follow(fixes::InvestigateBudget(AsPatient(), waiting));
      out_.needs_fix = true;
      if (done.kept[0] == id_) out_.message = done.failure;
      return fmt::format("cannot be evicted from {}, so the step \"{}\" never ends", pod_.node,
                         done.step->Describe());
    }
    if (cluster.IsAvailable(id_) || !api::Contains(fixes::StallingPods(simulation_), id_)) return {};
    Follow(fixes::InvestigateOldRevision(AsPatient()));
    Follow(fixes::InvestigateNewRevision(AsPatient()));
    out_.needs_fix = true;
    return fmt::format("is on {} and is not ready, so the rollout of {} is stalled", pod_.node,
                       pod_.workload);
  }

  // Its reply has copies of the nodes, without their pods.
  void BlameExtender(const framework::Cycle& cycle) {
    for (const framework::Extender& extender : cycle.handle().extenders) {
      const config::Extender& written = extender.config;
      if (written.node_cache_capable || written.filter_verb.empty() || !extender.IsInterestedIn(cycle.spec()))
        continue;
      out_.root_causes.push_back(
          {"An extender lacks nodeCacheCapable: true, so the scheduler scores every node as if it were "
           "empty.",
           "extender", "", written.origin.position()});
      return;
    }
  }

  explain::Blockers ListBlockers(const framework::Cycle& cycle) {
    explain::Blockers blockers(cycle, *pod_.nodes, *simulation_.input().configuration);
    Show(blockers, cycle);
    return blockers;
  }

  void Show(const explain::Blockers& blockers, const framework::Cycle& cycle) {
    origins_ = blockers.origins();
    for (const explain::Rule& rule : blockers.rules()) out_.rules.push_back(rule.Shown());
    for (const auto& group : blockers.groups())
      out_.groups.push_back(blockers.Describe(group, cycle.nodes()));
  }

  std::string TellHindered(const simulation::Hindrance& hindrance) {
    Locate(hindrance.field);
    out_.message = hindrance.message;
    if (pod_.status != PodOutcome::kScheduled) return "is Pending because " + hindrance.cause;
    if (simulation_.HasAwaitedVolumes(id_))
      out_.notes.emplace_back("The scheduler does not look at where a disk is attached.");
    return fmt::format("has its node, {}, but cannot start, because {}", pod_.node, hindrance.cause);
  }

  std::string TellPending() {
    out_.cause = Cause::kNoNodes;
    if (!has_attempt()) return "there are no nodes";
    explain::Explainer explainer(simulation_);
    framework::Cycle cycle = explainer.Replay(last_attempt());
    const explain::Blockers blockers = ListBlockers(cycle);
    if (const size_t feasible = explainer.search().feasible().size(); feasible > 0) {
      out_.cause = Cause::kRefused;
      return fmt::format("a plugin or an extender stopped it after its node was chosen, though it fits on {}",
                         Counted(feasible, "node"));
    }
    explain::PendingAccount account = explain::AccountForPending(cycle, blockers);
    out_.cause = account.cause;
    out_.root_causes = fixes::RootCausesOf(AsPatient(), cycle, blockers);
    out_.shortages = std::move(account.shortages);
    out_.preemption = explain::AccountForNoPreemption(cycle, explainer.search().diagnosis());
    if (!pod_.victims.empty())
      out_.notes.push_back(
          fmt::format("It preempted {} earlier, but did not get the room.", Listed(pod_.victims)));
    return account.because;
  }

  std::string TellError() {
    std::string because = "a plugin or an extender failed on it";
    if (!has_attempt()) return because;
    explain::Explainer explainer(simulation_);
    const framework::Cycle cycle = explainer.Replay(last_attempt());
    const explain::Blockers blockers(cycle, *pod_.nodes, *simulation_.input().configuration);
    // Other nodes may have errors too, which the scheduler did not come to.
    for (const cluster::NodeId node : cycle.nodes().in_arrival_order()) {
      const auto& hits = blockers.On(node);
      const auto error =
          std::ranges::find_if(hits, [&](const auto& hit) { return blockers.rules()[hit.rule].is_error; });
      if (error == hits.end() ||
          explainer.search().diagnosis().StatusOf(node).code != framework::Code::kError)
        continue;
      Show(blockers, cycle);
      out_.position = blockers.rules()[error->rule].origin.position();
      if (const size_t fits =
              std::ranges::count_if(*pod_.nodes, [](const auto& one) { return one.reasons.empty(); }))
        out_.notes.push_back(
            fmt::format("An error on one node fails the whole attempt, though it would fit on {}.",
                        Counted(fits, "other node")));
      return fmt::format("of an error on {}: {}", cycle.nodes().NameOf(node), error->detail);
    }
    return because;
  }

  std::string TellPlaced() {
    std::string why = "where its nodeName sent it, past the scheduler";
    if (has_attempt()) {
      explain::Explainer explainer(simulation_);
      TellPreemption(explainer);
      const framework::Cycle cycle = explainer.Replay(last_attempt());
      ListBlockers(cycle);
      explain::ChoiceAccount account = explain::AccountForChoice(cycle, *pod_.nodes, pod_.node);
      out_.choice = std::move(account.choice);
      if (out_.choice && cycle.scores_bare_nodes()) BlameExtender(cycle);
      std::ranges::move(explain::RemarksOnChoice(cycle, pod_.node), std::back_inserter(out_.notes));
      why = out_.preemption && out_.preemption->candidates[0].node == pod_.node
                ? fmt::format("where it preempted {} to make room", Listed(pod_.victims))
                : std::move(account.why);
    } else if (!object_.status.phase.empty()) {
      out_.notes.emplace_back("To see where it would go today, remove its nodeName.");
      return fmt::format("is on {} in the input already, so this run did not place it", pod_.node);
    } else {
      Locate("spec.nodeName");
    }
    if (!pod_.kubelet) return fmt::format("is bound to {}, {}", pod_.node, why);
    if (!pod_.kubelet->victims.empty())
      out_.notes.push_back(
          fmt::format("It is critical, so the kubelet evicted {} for it.", Listed(pod_.kubelet->victims)));
    if (pod_.kubelet->admitted) return fmt::format("runs on {}, {}", pod_.node, why);
    out_.message = pod_.kubelet->message;
    out_.notes.emplace_back("A pod that its kubelet refuses fails, and is not scheduled again.");
    return fmt::format("failed because the kubelet of {} refused it ({}); {}", pod_.node,
                       pod_.kubelet->reason,
                       has_attempt() ? "the scheduler does not make that check"
                                     : "its nodeName sent it there, past the scheduler");
  }

  // Of its last preemption, which the journal shows as the victims that follow one of its attempts.
  void TellPreemption(explain::Explainer& explainer) {
    if (decision_->victims.empty()) return;
    const store::Pages<scheduler::Attempt>& attempts = simulation_.scheduler().attempts();
    simulation::Replay past(simulation_);
    for (size_t i = *decision_->last_attempt; i-- > 0;) {
      if (attempts[i].pod != id_) continue;
      std::vector<PodId> victims;
      for (size_t at = attempts[i].moment; at < attempts[i + 1].moment; ++at) {
        const auto* told = std::get_if<store::Terminate>(&past.ChangeAt(at));
        if (told != nullptr && told->preempted) victims.push_back(told->pod);
      }
      if (victims.empty()) continue;
      framework::Cycle cycle = explainer.Replay(attempts[i]);
      out_.message = attempts[i].failure;
      out_.preemption = explain::AccountForPreemption(cycle, explainer.search().diagnosis(),
                                                      cycle.cluster().StateOf(victims[0]).node, victims);
      return;
    }
  }

  std::string TellAbsent(const framework::Finding& claim) {
    Locate(claim.field);
    out_.message.clear();
    out_.notes.emplace_back("The scheduler does not try such a pod, and writes nothing about it.");
    return "is Pending because " + claim.predicate.one;
  }

  std::string TellGated() {
    Locate("spec.schedulingGates");
    std::vector<std::string> gates;
    for (const api::Named& gate : object_.spec->scheduling_gates) gates.push_back(gate.name);
    if (gates.empty()) return "is Pending because a plugin keeps it out of the scheduler's queue";
    return fmt::format(
        "is Pending because the scheduler will not try it until its scheduling {} {} {} removed",
        gates.size() == 1 ? "gate" : "gates", Listed(gates), gates.size() == 1 ? "is" : "are");
  }

  std::string TellIgnored() {
    Locate("spec.schedulerName");
    std::vector<std::string> names;
    for (const scheduler::Profile& profile : simulation_.scheduler().profiles())
      names.push_back(profile.scheduler_name);
    out_.message.clear();
    out_.notes.emplace_back(
        "Kubernetes reports nothing of such a pod. If that scheduler runs in your cluster, add its "
        "configuration to the input.");
    return fmt::format("is Pending because it asks for the scheduler {}, and there is only {}",
                       object_.SchedulerName(), Listed(names));
  }

  // Here and for a drain the message is schedlab's, so it goes into the sentence.
  std::string TellDeleted() {
    if (object_.metadata.deletion_timestamp && pod_.node.empty())
      return "is being deleted, so the scheduler passes over it";
    out_.message.clear();
    return fmt::format("is gone{}: {}", pod_.node.empty() ? "" : " from " + pod_.node, pod_.message);
  }

  std::string TellEvicted() {
    const auto& departures = simulation_.history().departures;
    const auto departure = departures.find(id_);
    const bool drained = pod_.status == PodOutcome::kEvicted && pod_.preempted_by.empty() &&
                         departure != departures.end() && departure->second.reason == "Evicted";
    if (drained) return "was " + std::exchange(out_.message, "");
    if (pod_.preempted_by.empty()) return fmt::format("was evicted from {} by a NoExecute taint", pod_.node);
    if (pod_.status == PodOutcome::kEvicted) {
      return fmt::format("was evicted by the kubelet of {}, to admit the critical pod {}", pod_.node,
                         pod_.preempted_by);
    }
    const cluster::PodTable& pods = simulation_.cluster().pods();
    out_.notes.push_back(
        fmt::format("Explain {} to see why this node and pod were chosen.", pod_.preempted_by));
    if (pod_.workload.empty() && object_.metadata.Controller() == nullptr)
      out_.notes.emplace_back("It has no controller, so nothing replaces it.");
    return fmt::format("was preempted from {} to make room for {}, whose priority is {} against its {}",
                       pod_.node, pod_.preempted_by, pods[*decision_->preempted_by].priority,
                       pods[id_].priority);
  }

  const simulation::Simulation& simulation_;
  PodId id_;
  const api::Pod& object_;
  const scheduler::Decision* decision_;
  const PodResult& pod_;
  PodExplanation& out_;
  Origins origins_;
  std::optional<fixes::Documents> documents_;
};

std::string TellRejected(const Run& run, PodExplanation& out) {
  for (const apiserver::RejectedPod& pod : run.input().admitted.rejected_pods) {
    if (pod.name == out.pod->name && pod.namespace_name == out.pod->namespace_name)
      out.position = pod.position;
  }
  out.root_causes = RootCausesOfRefusal(run, {.result = &*out.pod});
  return "does not exist, because the API server refused it";
}

// What the pod's plight means for its workload.
void NoteWorkload(const std::vector<WorkloadResult>& workloads, PodExplanation& out) {
  for (const WorkloadResult& workload : workloads) {
    if (workload.namespace_name != out.pod->namespace_name || OwnerOf(workload).name != out.pod->workload) {
      continue;
    }
    if (workload.is_template) {
      out.notes.push_back(
          fmt::format("{} makes no pod yet. This one only stands for its template.", out.pod->workload));
    } else if (workload.state == WorkloadState::kStalled) {
      out.notes.push_back(fmt::format("The rollout of {} is stalled.", out.pod->workload));
    } else if (workload.state == WorkloadState::kShort && workload.desired > 1) {
      out.notes.push_back(fmt::format("{} has {} of its {} pods ready.", out.pod->workload, workload.ready,
                                      workload.desired));
    }
    if (workload.refused) out.notes.push_back("The API server refuses its other pods: " + workload.message);
  }
}

void AccountForPools(const simulation::Simulation& simulation, PodId id, PodExplanation& out) {
  const std::vector<autoscaler::Pool>& pools = simulation.pools().all();
  if (out.pod->status == PodOutcome::kScheduled && !out.pod->scale_up.empty()) {
    out.notes.push_back(fmt::format("At first it fitted nowhere, so the pool {} grew for it.",
                                    simulation.history().scale_ups.at(id).pool));
  }
  const auto might_grow = [](const autoscaler::Pool& pool) {
    return pool.is_managed() || pool.lacks_bounds();
  };
  if (out.pod->status != PodOutcome::kUnschedulable || out.pod->reported ||
      std::ranges::none_of(pools, might_grow))
    return;
  auto answers = AskPools(simulation, {&id, 1});
  for (size_t i = 0; i < pools.size(); ++i) {
    autoscaler::PoolAnswer& answer = answers[i][0];
    out.pools.push_back({pools[i].name, answer.verdict, std::move(answer.reasons), std::move(answer.detail),
                         pools[i].origin().position()});
  }
}

}  // namespace

std::vector<RootCause> RootCausesOfRefusal(const Run& run, const FoundPod& refused) {
  const fixes::Documents documents(run.input());
  const fixes::Goal goal = *fixes::GoalOf(*run.simulation(), documents, refused);
  return fixes::InvestigateRefused({documents, *run.simulation(), goal.document}).chain;
}

PodResult AsItWas(const simulation::Simulation& simulation, PodId id) {
  const api::Pod& object = *simulation.cluster().pods()[id].pod;
  PodResult pod{object.metadata.namespace_name, object.metadata.name, PodOutcome::kScheduled,
                object.node_name};
  if (const api::Workload* workload = simulation.WorkloadOf(id)) pod.workload = workload->Name();
  pod.claims = result::SummarizeClaims(simulation.cluster(), id);
  return pod;
}

explain::Origins Narrate(const Run& run, std::optional<PodId> id,
                         const std::vector<WorkloadResult>& workloads, PodExplanation& out) {
  out.message = out.pod->message;
  out.needs_fix = IsWaiting(*out.pod);
  if (IsWaiting(*out.pod)) NoteWorkload(workloads, out);
  const api::Injection* injection =
      id ? run.simulation()->cluster().pods()[*id].pod->injection.get() : nullptr;
  if (injection != nullptr && !injection->account.empty())
    out.notes.push_back(fmt::format("In place of a call to a webhook, it was given {}.", injection->account));
  std::optional<Narrator> narrator;
  if (id) narrator.emplace(*run.simulation(), *id, out);
  out.summary = fmt::format("{} {}.", out.pod->name, narrator ? narrator->Tell() : TellRejected(run, out));
  if (id) AccountForPools(*run.simulation(), *id, out);
  return narrator ? narrator->origins() : Origins();
}

}  // namespace schedlab::answers
