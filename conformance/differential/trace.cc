// Runs a scenario, and prints what happens as lines of JSON, for the real kube-scheduler to follow.
//
//   schedlab_trace RELEASE NAMESPACE SEED FILE...     the first three may be empty, for the defaults
//
// Each line is a map with one key:
//   begin    the first line: release, configuration, documents, diagnostics, and why it cannot be compared
//   store    an object that is new or has changed, other than a pod
//   drop     such an object is gone
//   pod      a new pod: id, its `stored` form, and as it was `written` if admission has to see it
//   state    where a pod is now
//   attempt  see docs/fixtures/attempt.md
#include <fmt/format.h>

#include <cstdint>
#include <cstdio>
#include <exception>
#include <map>
#include <set>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "cli/files.h"
#include "differential/stored_form.h"
#include "document/parse.h"
#include "suite/executors/attempt_replay.h"

namespace schedlab::conformance {
namespace {

using cluster::NodeId;
using cluster::PodId;

void Print(std::string_view key, Json value) {
  Json line;
  line[key] = std::move(value);
  fmt::print("{}\n", line.ToString());
}

class Tracer {
 public:
  Tracer(Run& run, const api::Objects& objects) : replay_(run) {
    StoreAll<api::Namespace, api::PriorityClass, api::RuntimeClass, api::LimitRange, api::StorageClass,
             api::CsiDriver, api::CsiStorageCapacity, api::CsiNode, api::PersistentVolume,
             api::PersistentVolumeClaim, api::VolumeAttachment, api::Service, api::Workload,
             api::PodDisruptionBudget>(objects);
    for (const cluster::Change& change : cluster().journal()) {
      if (!std::holds_alternative<cluster::Create>(change)) Follow(change);
    }
    See(cluster::SetNodes{});
    for (PodId pod = 0; pod < cluster().end_of_pods(); ++pod) See(cluster::Create{pod});
  }

  void PrintAttempts() {
    while (auto attempt = replay_.Next([&](const cluster::Change& change) { Follow(change); })) {
      for (const PodId pod : std::exchange(changed_, {replay_.pod()})) PrintState(pod);
      (*attempt)["id"] = replay_.pod();
      Print("attempt", std::move(*attempt));
    }
  }

 private:
  const cluster::Cluster& cluster() const { return replay_.cluster(); }

  template <typename... Kinds>
  void StoreAll(const api::Objects& objects) {
    const auto store = [&](const auto& list) {
      for (const auto& object : list) See(object);
    };
    (store(objects.All<Kinds>()), ...);
  }

  void Follow(const cluster::Change& change) {
    std::visit([this](const auto& one) { this->See(one); }, change);
  }

  template <typename OfPod>
    requires requires(OfPod change) { change.pod; }
  void See(const OfPod& change) {
    changed_.insert(change.pod);
  }
  template <typename T>
  void See(const api::Ref<T>& object) {
    Print("store", StoredForm(object));
  }
  void See(const api::Ref<api::PodDisruptionBudget>& object) {
    for (const cluster::Budget& budget : cluster().budgets()) {
      if (budget.object == object) Print("store", StoredForm(budget));
    }
  }
  void See(const cluster::AllowDisruptions& allow) {
    Print("store", StoredForm(cluster().budgets()[allow.budget]));
  }
  void See(const cluster::Store& store) {
    std::visit([this](const auto& object) { this->See(object); }, store.object);
  }
  static void See(const cluster::Drop& drop) { Print("drop", StoredForm(drop.object)); }

  void See(const cluster::Create& create) {
    const api::ObjectMeta& metadata = cluster().pods()[create.pod].pod->metadata;
    const document::Value written = metadata.origin;
    Json pod = Json::Map({{"id", create.pod}, {"stored", StoredForm(cluster(), create.pod)}});
    // A pod that replaces or updates another has its document too, but comes from what was stored.
    if (written["kind"].text() == "Pod" && written["metadata"]["uid"].is_null() &&
        written["metadata"]["name"].text() == metadata.name && admitted_.insert(metadata.Key()).second) {
      pod["written"] = Json::Of(written);
    }
    Print("pod", std::move(pod));
    changed_.insert(create.pod);
  }

  // In order of arrival, from which kube-scheduler works out its own order.
  void See(const cluster::SetNodes&) {
    const cluster::NodeTable& now = cluster().nodes();
    for (const auto& [name, node] : nodes_) {
      if (now.Find(name) == cluster::kNoNode) Print("drop", StoredForm(node));
    }
    auto before = std::exchange(nodes_, {});
    for (const NodeId id : now.in_arrival_order()) {
      const api::Ref<api::Node>& node = nodes_[now.NameOf(id)] = now.RefTo(id);
      const api::Ref<api::Node>& old = before[now.NameOf(id)];
      if (old == node) continue;
      // An update that changes nothing would still make kube-scheduler read the node's images anew.
      Json stored = StoredForm(node);
      if (!old || StoredForm(old).ToString() != stored.ToString()) Print("store", std::move(stored));
    }
    // A nomination ends with its node.
    changed_.insert(nominated_.begin(), nominated_.end());
  }

  void PrintState(PodId pod) {
    const cluster::PodState& state = cluster().StateOf(pod);
    Json out = Json::Map({{"id", pod}, {"terminating", state.terminating}, {"preempted", state.preempted}});
    if (state.node != cluster::kNoNode) out["node"] = cluster().nodes().NameOf(state.node);
    if (state.start_time) out["started"] = state.start_time->nanoseconds;
    nominated_.erase(pod);
    if (state.nominated_node != cluster::kNoNode) {
      out["nominated"] = cluster().nodes().NameOf(state.nominated_node);
      nominated_.insert(pod);
    }
    Print("state", std::move(out));
  }

  AttemptReplay replay_;
  std::map<std::string, api::Ref<api::Node>> nodes_;
  std::set<std::string> admitted_;
  std::set<PodId> changed_;
  std::set<PodId> nominated_;
};

std::string Describe(const Diagnostic& diagnostic) {
  const Position& at = diagnostic.position;
  if (at.line > 0) return fmt::format("{}:{}: {}", at.file, at.line, diagnostic.message);
  return at.file.empty() ? diagnostic.message : at.file + ": " + diagnostic.message;
}

// Null if it can.
Json WhyNotComparable(const simulation::Simulation* simulation) {
  if (simulation == nullptr) return "its scheduler configuration or its release was refused";
  const simulation::Input& input = simulation->input();
  if (input.legacy) return "it needs legacy plugins, which kube-scheduler no longer has";
  if (!input.stand_ins.empty()) return "it has stand-ins, which kube-scheduler cannot run";
  if (!input.configuration->extenders.empty()) return "it has extenders, which a comparison does not call";
  return {};
}

int Trace(const std::vector<std::string>& arguments) {
  RunOptions options{.kubernetes = arguments[0]};
  if (!arguments[1].empty()) options.default_namespace = arguments[1];
  if (!arguments[2].empty()) options.seed = static_cast<uint32_t>(std::stoul(arguments[2]));
  Diagnostics diagnostics;
  cli::Sources sources;
  const std::vector<File> files =
      cli::ReadFiles({arguments.begin() + 3, arguments.end()}, options, sources, diagnostics);
  if (HasErrors(diagnostics)) throw std::runtime_error(Describe(diagnostics.front()));
  Json begin = Json::Map({{"documents", Json::List()}, {"errors", Json::List()}});
  for (const File& file : files) {
    const auto tree = document::Parse(file.name, file.text, diagnostics);
    for (const document::Value value : tree->documents()) begin["documents"].Append(Json::Of(value));
  }

  Workspace workspace;
  workspace.SetFiles(files);
  Run run(workspace, options);
  const Result result = run.GetResult();
  for (const Diagnostic& one : result.diagnostics) {
    if (one.severity == Severity::kError) begin["errors"].Append(Describe(one));
  }
  begin["release"] = result.kubernetes;
  begin["obstacle"] = WhyNotComparable(run.simulation());
  const bool comparable = begin["obstacle"].type() == document::Type::kNull;
  if (comparable) begin["configuration"] = Json::Of(run.simulation()->input().configuration->origin);
  Print("begin", std::move(begin));
  if (comparable) Tracer(run, run.simulation()->input().admitted.objects).PrintAttempts();
  return 0;
}

}  // namespace
}  // namespace schedlab::conformance

int main(int argc, char** argv) try {
  if (argc < 5) throw std::runtime_error("usage: schedlab_trace RELEASE NAMESPACE SEED FILE...");
  return schedlab::conformance::Trace({argv + 1, argv + argc});
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
