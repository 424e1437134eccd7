#include "simulation/limits.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "api/node_pool.h"

namespace schedlab::simulation {
namespace {

using document::Value;
using Action = Step::Action;

constexpr int64_t kMaxPods = 1'000'000;
// A step that changes a node leaves a new table of all nodes in the journal.
constexpr int64_t kMaxNodeVersions = 20'000'000;

// Adds up what is sure to be made, and remembers where a limit was first passed.
class Growth {
 public:
  explicit Growth(const Input& input) : input_(input) {
    for (const auto& manifest : input.manifests) AddPools(*manifest);
    nodes_ = std::ssize(input.admitted.objects.All<api::Node>());
    for (const auto& workload : input.admitted.objects.All<api::Workload>()) AddWorkload(*workload);
    for (const auto& step : input.steps) AddStep(*step);
  }

  const std::optional<Diagnostic>& excess() const { return excess_; }

 private:
  struct Replicas {
    int64_t count = 0;
    int64_t weight = 0;  // Of what each pod has for itself.
  };

  void AddPools(const api::Manifest& manifest) {
    for (const api::Manifest::Pool& pool : manifest.pools)
      AddNodes(static_cast<int64_t>(pool.end - pool.begin),
               pool_weights_[pool.name] = api::WeightOf(pool.definition), pool.definition["count"]);
  }

  void AddNodes(int64_t count, int64_t weight, Value cause) {
    nodes_ += count;
    made_.nodes += count;
    made_.bytes += count * weight;
    if (const std::string why = made_.WhyTooMuch(); !why.empty()) Refuse(why, cause);
  }

  void AddWorkload(const api::Workload& workload) {
    const api::ObjectMeta& metadata = workload.metadata;
    if (metadata.kind == "CronJob" || metadata.Controller() != nullptr) return;
    const api::PodSpec& spec = *workload.pod_template->spec;
    int64_t count = std::min(workload.replicas, workload.completions.value_or(workload.replicas));
    if (metadata.kind == "DaemonSet")
      count =
          spec.node_selector.empty() && !workload.pod_template->metadata.origin["spec"]["affinity"].exists()
              ? nodes_
              : 0;
    Replicas& replicas = Find(metadata.kind, metadata.namespace_name, metadata.name);
    replicas.weight = api::WeightOf(workload.pod_template->metadata.origin["metadata"]);
    Scale(replicas, count, document::Nearest(metadata.origin, "spec.replicas"));
  }

  void Scale(Replicas& replicas, int64_t count, Value cause) {
    count = std::clamp<int64_t>(count, 0, api::kMaxReplicas);
    const int64_t more = std::max<int64_t>(0, count - std::exchange(replicas.count, count));
    pods_ += more;
    if (pods_ > kMaxPods) Refuse(fmt::format("the run would make more than {} pods", kMaxPods), cause);
    made_.bytes += more * replicas.weight;
    if (const std::string why = made_.WhyTooMuch(); !why.empty()) Refuse(why, cause);
  }

  void AddStep(const Step& step) {
    if (excess_) return;
    AddPools(step.manifest);
    for (const api::DecodedObject& one : step.manifest.objects) {
      const auto* workload = std::get_if<api::Ref<api::Workload>>(&one.object);
      if (workload != nullptr && one.error.empty()) AddWorkload(**workload);
    }
    if (step.action == Action::kAddNodes) AddNodes(step.count, WeightOfNode(step), step.written);
    if ((step.action == Action::kScale || step.action == Action::kRestart) && step.object.kind != nullptr) {
      Replicas& replicas = Find(step.object.kind->name, step.namespace_name, step.object.name);
      // Admission refuses a step that asks for more replicas than a workload may have.
      if (step.count > api::kMaxReplicas) return;
      Scale(replicas, step.action == Action::kScale ? step.count : std::exchange(replicas.count, 0),
            step.written);
    }
    if (step.nodes.given() || step.action == Action::kAddNodes) node_versions_ += nodes_;
    if (node_versions_ > kMaxNodeVersions) {
      Refuse(fmt::format("the steps that change nodes, times the cluster's nodes, come to more than {}",
                         kMaxNodeVersions),
             step.written);
    }
  }

  int64_t WeightOfNode(const Step& step) {
    for (const auto& node : input_.admitted.objects.All<api::Node>()) {
      if (node->metadata.name == step.like) return api::WeightOf(node->metadata.origin["metadata"]["labels"]);
    }
    return pool_weights_[step.pool];
  }

  Replicas& Find(std::string_view kind, std::string_view namespace_name, std::string_view name) {
    return workloads_[fmt::format("{}/{}/{}", kind,
                                  namespace_name.empty() ? input_.default_namespace : namespace_name, name)];
  }

  void Refuse(const std::string& why, Value cause) {
    if (!excess_) excess_ = {.code = "input-limit", .message = why, .position = cause.position()};
  }

  const Input& input_;
  api::Made made_;
  int64_t nodes_ = 0;
  int64_t pods_ = 0;
  int64_t node_versions_ = 0;
  std::map<std::string, int64_t> pool_weights_;
  std::map<std::string, Replicas> workloads_;
  std::optional<Diagnostic> excess_;
};

// A score is an amount times 100, and cpu counts in thousandths.
bool IsHuge(const api::ResourceList::Entry& amount) {
  constexpr int64_t kMost = INT64_MAX / 100;
  static const api::Quantity kMostCpu = api::Quantity::Milli(kMost);
  return amount.second > kMostCpu && (amount.first == api::kCpu || amount.second.Value() > kMost);
}

}  // namespace

bool CheckGrowth(const Input& input, Diagnostics& diagnostics) {
  const Growth growth(input);
  if (growth.excess()) diagnostics.push_back(*growth.excess());
  return !growth.excess();
}

void WarnOfHugeAmounts(const api::Objects& objects, Diagnostics& diagnostics) {
  bool warned = false;
  const auto check = [&](const api::ObjectMeta& object, const api::ResourceList& amounts, const char* field) {
    for (const auto& amount : amounts) {
      // Some sandboxes report endless disk space, which by default is not scored.
      if (!IsHuge(amount) || (object.kind == "Node" && amount.first == api::kEphemeralStorage)) continue;
      if (std::exchange(warned, true)) return;
      diagnostics.push_back(object.Diagnose(
          Severity::kWarning, "huge-quantity",
          fmt::format("{}: {} overflows kube-scheduler's 64-bit sums and scores, so neither its answer nor "
                      "this one can be trusted",
                      amount.first, amount.second.ToString()),
          field));
    }
  };
  const api::PodSpec* last = nullptr;
  const auto check_pod = [&](const api::Pod& pod) {
    if (std::exchange(last, pod.spec.get()) == pod.spec.get()) return;
    for (const auto& one : pod.spec->containers)
      check(pod.metadata, one.resources.requests, "spec.containers");
    for (const auto& one : pod.spec->init_containers)
      check(pod.metadata, one.resources.requests, "spec.initContainers");
  };
  for (const auto& node : objects.All<api::Node>())
    check(node->metadata, node->allocatable, "status.allocatable");
  for (const auto& pod : objects.All<api::Pod>()) check_pod(*pod);
  for (const auto& workload : objects.All<api::Workload>()) check_pod(*workload->pod_template);
}

}  // namespace schedlab::simulation
