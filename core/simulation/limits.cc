#include "simulation/limits.h"

#include <fmt/format.h>

#include "api/forms.h"
#include "api/load.h"
#include "api/node_pool.h"
#include "controllers/workloads/managed.h"

namespace schedlab::simulation {
namespace {

using document::Value;

constexpr int64_t kMaxPods = 1'000'000;
// Each keeps its document.
constexpr int64_t kMaxNodeVersions = 20'000'000;

// Of what each of its pods has for itself.
int64_t WeightOfPod(const api::Workload& workload) {
  return api::WeightOf(workload.pod_template->metadata.origin["metadata"]);
}

std::string WhyTooMuch(int64_t pods, const api::Made& made) {
  return pods > kMaxPods ? fmt::format("the run would make more than {} pods", kMaxPods) : made.WhyTooMuch();
}

// Adds up what is sure to be made, and remembers where a limit was first passed.
class Growth {
 public:
  explicit Growth(const Input& input) : input_(input) {
    for (const auto& manifest : input.manifests) AddPools(*manifest);
    nodes_ = std::ssize(input.admitted.objects.All<api::Node>());
    for (const auto& workload : input.admitted.objects.All<api::Workload>()) AddWorkload(*workload);
    for (const auto& step : input.steps) AddStep(*step);
    AddLoads();
  }

  const std::optional<Diagnostic>& excess() const { return excess_; }

 private:
  struct Replicas {
    int64_t count = 0;
    int64_t weight = 0;
    uint64_t revision = 0;
  };

  void AddPools(const api::Manifest& manifest) {
    for (const api::Manifest::Pool& pool : manifest.pools)
      AddNodes(static_cast<int64_t>(pool.end - pool.begin),
               pool_weights_[pool.name] = api::WeightOf(pool.object->metadata.origin),
               pool.object->metadata.origin["count"]);
  }

  void AddNodes(int64_t count, int64_t weight, Value cause) {
    nodes_ += count;
    made_.nodes += count;
    made_.bytes += count * weight;
    if (const std::string why = made_.WhyTooMuch(); !why.empty()) Refuse(why, cause);
    for (Replicas* daemons : on_every_node_) Scale(*daemons, nodes_, cause);
  }

  void AddWorkload(const api::Workload& workload) {
    const api::ObjectMeta& metadata = workload.metadata;
    if (metadata.kind == "CronJob" || workload.IsCustom() || metadata.Controller() != nullptr) return;
    const api::PodSpec& spec = *workload.pod_template->spec;
    int64_t count = std::min(workload.replicas, workload.completions.value_or(workload.replicas));
    const std::string& home =
        metadata.namespace_name.empty() ? input_.default_namespace : metadata.namespace_name;
    Replicas unnamed;  // Only a step asks for one again.
    Replicas& replicas = input_.steps.empty() && metadata.kind != "DaemonSet"
                             ? unnamed
                             : workloads_[{metadata.kind, metadata.name}][home];
    if (metadata.kind == "DaemonSet") {
      const bool everywhere = spec.node_selector.empty() && !spec.node_affinity.required;
      count = everywhere ? nodes_ : 0;
      std::erase(on_every_node_, &replicas);
      if (everywhere) on_every_node_.push_back(&replicas);
    }
    replicas.weight = WeightOfPod(workload);
    // A rollout makes them all again.
    if (std::exchange(replicas.revision, workload.revision) != workload.revision) replicas.count = 0;
    Scale(replicas, count, metadata.origin, "spec.replicas");
  }

  void Scale(Replicas& replicas, int64_t count, Value cause, std::string_view field = {}) {
    count = std::clamp<int64_t>(count, 0, api::kMaxReplicas);
    const int64_t more = std::max<int64_t>(0, count - std::exchange(replicas.count, count));
    pods_ += more;
    made_.bytes += more * replicas.weight;
    if (const std::string why = WhyTooMuch(pods_, made_); !why.empty())
      Refuse(why, document::Nearest(cause, field));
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
      Replicas& replicas = Find(step);
      // Admission refuses a step that asks for more replicas than a workload may have.
      if (step.count > api::kMaxReplicas) return;
      Scale(replicas, step.action == Action::kScale ? step.count : std::exchange(replicas.count, 0),
            step.written);
    }
    node_versions_ += step.nodes.selector || !step.nodes.pool.empty() ? nodes_ : std::ssize(step.nodes.names);
    if (node_versions_ > kMaxNodeVersions) {
      Refuse(
          fmt::format("the steps that choose nodes by label, times the cluster's nodes, come to more than {}",
                      kMaxNodeVersions),
          step.written);
    }
  }

  // Only the lab forgets the pods that have ended.
  void AddLoads() {
    const bool in_lab = input_.in_lab;
    int64_t seconds = in_lab ? api::kMaxLoadSeconds : 0;
    for (const auto& step : input_.steps) seconds += step->duration.nanoseconds / 1'000'000'000;
    const int64_t most = in_lab ? api::kMaxLoadPods : kMaxPods;
    double pods = 0;
    for (const auto& load : input_.loads) {
      pods += load->ExpectedPods(seconds);
      if (pods > static_cast<double>(most)) {
        Refuse(fmt::format("the loads would make more than {} pods{}", most,
                           in_lab ? "" : " in this run's waits; the lab takes more"),
               load->metadata.origin);
      }
    }
  }

  int64_t WeightOfNode(const Step& step) {
    int64_t weight = pool_weights_[step.pool];
    for (const auto& node : input_.admitted.objects.All<api::Node>()) {
      if (node->metadata.name == step.like)
        weight = api::WeightOf(node->metadata.origin["metadata"]["labels"]);
    }
    std::string_view model = step.like;
    for (const auto& slice : input_.admitted.objects.All<api::ResourceSlice>()) {
      if (model.empty() && slice->node_name.starts_with(step.pool + "-")) model = slice->node_name;
      if (!model.empty() && slice->node_name == model)
        weight += api::WeightOf(slice->metadata.origin["spec"]);
    }
    return weight;
  }

  // As the step will: see Kubectl::ChosenWorkload.
  Replicas& Find(const Step& step) {
    auto& namesakes = workloads_[{step.object.kind->name, step.object.name}];
    if (!step.namespace_name.empty()) return namesakes[step.namespace_name];
    return namesakes.size() == 1 ? namesakes.begin()->second : namesakes[input_.default_namespace];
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
  // By kind and name, and then by namespace.
  std::map<std::pair<std::string_view, std::string_view>, std::map<std::string_view, Replicas>> workloads_;
  std::vector<Replicas*> on_every_node_;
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

std::string WhyTooManyDaemons(const std::vector<const api::Workload*>& workloads,
                              const cluster::NodeTable& nodes) {
  const auto judge = [&](auto count_nodes) {
    int64_t pods = 0;
    api::Made made;
    for (const api::Workload* workload : workloads) {
      const auto count = static_cast<int64_t>(count_nodes(*workload));
      pods += count;
      made.bytes += count * WeightOfPod(*workload);
    }
    return WhyTooMuch(pods, made);
  };
  if (judge([&](const api::Workload&) { return nodes.count(); }).empty()) return {};
  return judge([&](const api::Workload& set) { return controllers::NodesWanting(set, nodes).Count(); });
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
                      api::Mention(amount.first, api::IsLabelKey), amount.second.ToString()),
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
