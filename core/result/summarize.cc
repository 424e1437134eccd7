#include "result/summarize.h"

#include "api/forms.h"
#include "document/mistakes.h"
#include "explain/explainer.h"

namespace schedlab::result {
namespace {

std::string KeyOf(const cluster::Cluster& cluster, cluster::PodId pod) {
  return cluster.pods()[pod].pod->metadata.Key();
}

std::vector<std::string> KeysOf(const cluster::Cluster& cluster, const std::vector<cluster::PodId>& pods) {
  std::vector<std::string> keys;
  keys.reserve(pods.size());
  for (const cluster::PodId pod : pods) keys.push_back(KeyOf(cluster, pod));
  return keys;
}

void AddDecision(const cluster::Cluster& cluster, const scheduler::Decision& decision, PodResult& pod) {
  pod.node = decision.node;
  pod.message = decision.message;
  pod.reported = decision.believed && pod.status == decision.outcome;
  pod.victims = KeysOf(cluster, decision.victims);
  if (decision.preempted_by) pod.preempted_by = KeyOf(cluster, *decision.preempted_by);
  if (decision.tie_count == 0 || pod.status != PodOutcome::kScheduled) return;
  pod.tie = Tie{decision.tie_count};
  const size_t listed = std::min(decision.tied.size(), scheduler::Decision::kListedTies);
  pod.tie->nodes.reserve(listed);
  for (size_t i = 0; i < listed; ++i) pod.tie->nodes.push_back(cluster.nodes().NameOf(decision.tied[i]));
}

void Describe(const simulation::Simulation& simulation, cluster::PodId id, PodOutcome outcome,
              PodResult& pod) {
  const cluster::Cluster& cluster = simulation.cluster();
  const scheduler::Decision* decision = simulation.scheduler().DecisionOn(id);
  const kubelet::Verdict* verdict = simulation.kubelets().VerdictOn(id);
  const cluster::PodId* eviction = simulation.kubelets().EvictedFor(id);

  const api::Pod& object = *cluster.pods()[id].pod;
  pod.namespace_name = object.metadata.namespace_name;
  pod.name = object.metadata.name;
  pod.status = outcome;
  if (decision == nullptr) pod.node = object.node_name;
  if (const api::Workload* workload = simulation.WorkloadOf(id)) pod.workload = workload->Name();
  if (object.is_of_load) pod.workload = "load/" + object.metadata.Controller()->name;
  if (decision != nullptr) AddDecision(cluster, *decision, pod);
  pod.claims = SummarizeClaims(cluster, id);
  if (const auto said = simulation.history().scale_ups.find(id);
      said != simulation.history().scale_ups.end() &&
      (outcome == PodOutcome::kUnschedulable || !said->second.pool.empty()))
    pod.scale_up = said->second.message;
  if (cluster.IsActive(id) && cluster.StateOf(id).awaits_volumes) {
    pod.attach_error = simulation.HindranceOf(id)->message;
    pod.awaits_devices = !simulation.HasAwaitedVolumes(id);
  }
  if (verdict != nullptr) {
    pod.kubelet = {verdict->admitted, verdict->reason, verdict->message, KeysOf(cluster, verdict->evicted),
                   KeysOf(cluster, verdict->failed_kills)};
  }
  const auto departure = simulation.history().departures.find(id);
  if (departure != simulation.history().departures.end() && departure->second.outcome == outcome) {
    pod.node = departure->second.node;
    pod.message = departure->second.message;
  }
  if (eviction != nullptr) {
    pod.message = kubelet::kPreemptedMessage;
    pod.preempted_by = KeyOf(cluster, *eviction);
  }
}

// A tie in scores is read off the explanation; one among preemption's candidates was kept whole.
void ListWholeTie(const cluster::NodeTable& nodes, const scheduler::Decision& decision, PodResult& pod) {
  std::vector<std::string>& names = pod.tie->nodes;
  if (names.size() == decision.tie_count) return;
  names.clear();
  if (decision.tied.size() == decision.tie_count) {
    for (const cluster::NodeId node : decision.tied) names.push_back(nodes.NameOf(node));
    return;
  }
  const auto highest = std::ranges::max_element(*pod.nodes, {}, &NodeExplanation::total)->total;
  for (const NodeExplanation& node : *pod.nodes) {
    if (node.total == highest) names.push_back(node.name);
  }
}

}  // namespace

std::vector<cluster::PodId> ListPods(const simulation::Simulation& simulation) {
  const cluster::Cluster& cluster = simulation.cluster();
  const auto name_of = [&](cluster::PodId pod) {
    const api::ObjectMeta& metadata = cluster.pods()[pod].pod->metadata;
    return std::pair<std::string_view, std::string_view>(metadata.namespace_name, metadata.name);
  };
  std::vector<cluster::PodId> pods;
  for (cluster::PodId pod = 0; pod < cluster.end_of_pods(); ++pod) {
    if (simulation.OutcomeOf(pod)) pods.push_back(pod);
  }
  // A pod that is gone is left out if a later one has its name.
  const auto first_gone =
      std::ranges::find_if_not(pods, [&](cluster::PodId pod) { return cluster.Exists(pod); });
  api::HashIndex later;
  later.Reserve(pods.end() - first_gone);
  auto kept = pods.end();
  for (auto at = pods.end(); at != first_gone;) {
    const cluster::PodId pod = *--at;
    const size_t hash = store::HashOfName(name_of(pod).first, name_of(pod).second);
    const bool is_known =
        later.Find(hash, [&](cluster::PodId other) { return name_of(other) == name_of(pod); }).has_value();
    if (!is_known) later.Add(hash, pod);
    if (!is_known || cluster.Exists(pod)) *--kept = pod;
  }
  pods.erase(first_gone, kept);
  return pods;
}

bool AnyIsUnschedulable(const simulation::Simulation& simulation) {
  return std::ranges::any_of(ListPods(simulation), [&](cluster::PodId pod) {
    return simulation.OutcomeOf(pod) == PodOutcome::kUnschedulable;
  });
}

std::vector<PodResult> SummarizePods(const simulation::Simulation& simulation,
                                     const std::vector<cluster::PodId>& pods, bool explain) {
  const scheduler::Scheduler& scheduler = simulation.scheduler();
  std::vector<PodResult> results;
  results.reserve(pods.size());
  std::map<size_t, size_t> result_of_attempt;
  for (size_t i = 0; i < pods.size(); ++i) {
    simulation.cluster().pods().Prefetch(std::span(pods).subspan(i));
    const cluster::PodId pod = pods[i];
    const scheduler::Decision* decision = scheduler.DecisionOn(pod);
    const std::optional<PodOutcome> outcome = simulation.OutcomeOf(pod);
    if (!outcome) continue;
    if (explain && decision != nullptr && decision->last_attempt)
      result_of_attempt[*decision->last_attempt] = results.size();
    Describe(simulation, pod, *outcome, results.emplace_back());
  }
  if (result_of_attempt.empty()) return results;

  explain::Explainer explainer(simulation);
  for (const auto& [index, result] : result_of_attempt) {
    const scheduler::Attempt& attempt = scheduler.attempts()[index];
    PodResult& pod = results[result];
    pod.nodes = explainer.Explain(attempt);
    if (pod.tie) ListWholeTie(simulation.cluster().nodes(), *scheduler.DecisionOn(attempt.pod), pod);
  }
  return results;
}

std::vector<ClaimResult> SummarizeClaims(const cluster::Cluster& cluster, cluster::PodId id) {
  std::vector<ClaimResult> claims;
  if (cluster.devices().empty() || !cluster.IsPlaced(id)) return claims;
  const api::Pod& pod = *cluster.pods()[id].pod;
  const auto add = [&](const std::string& entry, const std::string& name) {
    const auto claim = cluster.store().Find<api::ResourceClaim>(pod.metadata.namespace_name, name);
    if (!claim || !claim->status.allocation) return;
    claims.push_back({entry, name});
    for (const api::DeviceRequestAllocationResult& one : claim->status.allocation->results) {
      DeviceResult& device = claims.back().devices.emplace_back(
          DeviceResult{one.request, one.driver, one.pool, one.device, one.admin_access});
      for (const auto& [capacity, amount] : one.consumed_capacity)
        device.consumed_capacity[capacity] = amount.ToString();
    }
  };
  for (const api::PodResourceClaim& entry : pod.spec->resource_claims) {
    if (const std::string* name = pod.ClaimName(entry)) add(entry.name, *name);
  }
  if (const auto* extended = pod.ExtendedResourceClaim()) add({}, extended->resource_claim_name);
  return claims;
}

PodResult Summarize(const apiserver::RejectedPod& pod) {
  return {.namespace_name = pod.namespace_name,
          .name = pod.name,
          .status = PodOutcome::kRejected,
          .message = pod.message};
}

void Tidy(Diagnostics& diagnostics) {
  const auto place = [](const Diagnostic& d) {
    return std::tie(d.position.file, d.position.line, d.position.column);
  };
  std::ranges::stable_sort(diagnostics, {}, place);
  // The nodes of a pool share their place, and so their faults.
  std::set<std::tuple<std::string, int, int, std::string, std::string, std::string>> seen;
  std::erase_if(diagnostics, [&](const Diagnostic& d) {
    return !seen.emplace(d.position.file, d.position.line, d.position.column, d.code, d.field,
                         d.message.substr(std::min(d.subject_size, d.message.size())))
                .second;
  });
  document::PointOutTemplates(diagnostics);
  HideAddresses(diagnostics);
}

void HideAddresses(Diagnostics& diagnostics) {
  for (Diagnostic& one : diagnostics) {
    one.message = api::WithoutAddresses(one.message);
    one.field = api::WithoutAddresses(one.field);
  }
}

}  // namespace schedlab::result
