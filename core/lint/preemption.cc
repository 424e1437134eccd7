#include <array>

#include "lint/linter.h"

namespace schedlab::lint {
namespace {

using cluster::PodId;

struct Rule {
  Ground ground;
  Ground other_ground;
  std::string_view field;
  std::string_view name;
};

// The filters that run after NodeResourcesFit, and so go unmentioned on a node that is full.
constexpr auto kLateRules = std::to_array<Rule>({
    {Ground::kPodAffinity, Ground::kPodAffinity, "spec.affinity.podAffinity", "pod affinity"},
    {Ground::kAntiAffinity, Ground::kAntiAffinity, "spec.affinity.podAntiAffinity", "pod anti-affinity"},
    {Ground::kSpread, Ground::kSpreadLabel, "spec.topologySpreadConstraints", "spread constraints"},
});

int32_t PriorityOf(const Linter& linter, PodId pod) { return linter.cluster().pods()[pod].priority; }

void CheckHiddenRules(Linter& linter, const Subject& subject) {
  for (const auto& [ground, other_ground, field, name] : kLateRules) {
    const auto is_among = [&](framework::Grounds grounds) {
      return grounds.Has(ground) || grounds.Has(other_ground);
    };
    if (!is_among(subject.failure->preemption_grounds) || is_among(subject.failure->grounds)) continue;
    linter.Report(subject,
                  {Severity::kNote, "rule-blocks-preemption", std::string(field),
                   fmt::format("it evicts nobody, since its {} would not be met with the pods of lower "
                               "priority gone",
                               name),
                   "relax that rule, or meet it with pods of at least its own priority"});
  }
}

void CheckDaemon(Linter& linter, const Subject& subject) {
  if (subject.workload == nullptr || subject.workload->metadata.kind != "DaemonSet" ||
      subject.spec().priority_class_name == "system-node-critical" || !subject.FailedOn(Ground::kNoVictims) ||
      !(subject.FailedOn(Ground::kResource) || subject.FailedOn(Ground::kPodCount))) {
    return;
  }
  linter.Report(subject,
                {Severity::kWarning, "daemon-cannot-preempt", "spec.priorityClassName",
                 fmt::format("its pod waits for a full node, where no pod is below its priority of {}",
                             PriorityOf(linter, *subject.id)),
                 "give it a higher priorityClassName"});
}

bool Requests(const api::PodSpec& spec, std::string_view resource) {
  return std::ranges::any_of(spec.containers,
                             [&](const api::Container& one) { return one.resources.requests.Has(resource); });
}

// For one resource that the scheduler leaves to an extender.
void CheckExtenderResource(Linter& linter, const std::string& resource) {
  const auto wants = [&](const Subject& subject) {
    return subject.failure != nullptr && Requests(subject.spec(), resource);
  };
  if (std::ranges::none_of(linter.subjects(), wants)) return;
  const cluster::Cluster& cluster = linter.cluster();
  int32_t lowest_holder = INT32_MAX;
  for (PodId pod = 0; pod < cluster.end_of_pods(); ++pod) {
    if (cluster.IsPlaced(pod) && Requests(*cluster.pods()[pod].pod->spec, resource))
      lowest_holder = std::min(lowest_holder, PriorityOf(linter, pod));
  }
  for (const Subject& subject : linter.subjects()) {
    if (!wants(subject) || PriorityOf(linter, *subject.id) <= lowest_holder) continue;
    linter.Report(subject, {Severity::kNote, "preemption-ignores-extender", "spec.containers",
                            fmt::format("pods of lower priority hold {}, but only an extender counts it, and "
                                        "preemption seeks victims without the extender's filter",
                                        resource),
                            "list the resource on the nodes, and remove ignoredByScheduler"});
  }
}

void CheckKubeletVictims(Linter& linter, const Subject& subject) {
  const kubelet::Verdict* verdict = linter.simulation().kubelets().VerdictOn(*subject.id);
  const cluster::Cluster& cluster = linter.cluster();
  if (verdict == nullptr || verdict->evicted.empty() || !cluster.IsPlaced(*subject.id)) return;
  const auto rank = [&](PodId pod) { return std::pair(PriorityOf(linter, pod), pod); };
  const PodId victim = std::ranges::max(verdict->evicted, {}, rank);
  const PodId spared = std::ranges::min(cluster.PodsOn(cluster.StateOf(*subject.id).node), {}, rank);
  if (PriorityOf(linter, spared) >= PriorityOf(linter, victim)) return;
  linter.Report(
      subject,
      {Severity::kWarning, "kubelet-ignores-priority", "spec.nodeName",
       fmt::format("the kubelet chooses victims by QoS class: it evicted {} and spared {}, "
                   "of lower priority",
                   cluster.pods()[victim].pod->metadata.Key(), cluster.pods()[spared].pod->metadata.Key()),
       "use a nodeSelector in place of nodeName, so that the scheduler makes room"});
}

}  // namespace

void LintPreemption(Linter& linter) {
  for (const Subject& subject : linter.subjects()) {
    if (subject.failure != nullptr) {
      CheckHiddenRules(linter, subject);
      CheckDaemon(linter, subject);
    } else if (subject.id && !subject.pod->node_name.empty()) {
      CheckKubeletVictims(linter, subject);
    }
  }
  for (const framework::Extender& extender : linter.simulation().scheduler().handle().extenders) {
    for (const auto& [name, ignored_by_scheduler] : extender.config.managed_resources) {
      if (ignored_by_scheduler) CheckExtenderResource(linter, name);
    }
  }
}

}  // namespace schedlab::lint
