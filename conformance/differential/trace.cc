// Runs a scenario, and prints what happens as lines of JSON, for the real programs to follow.
//
//   schedlab_trace attempts|claims RELEASE NAMESPACE SEED FILE...     the three may be empty, for the
//   defaults
//
// Each line is a map with one key. The first is `begin`: release, configuration, documents, diagnostics, and
// why it cannot be compared. For the rest of `claims`, see claim_trace.h. Those of `attempts` are:
//   store    an object that is new or has changed, other than a pod
//   drop     such an object is gone
//   pod      a new pod: id, its `stored` form, and as it was `written` if admission has to see it
//   state    where a pod is now
//   attempt  see docs/fixtures/attempt.md. It also has the pod's id, and the node `after` which the search
//   began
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
#include "differential/claim_trace.h"
#include "differential/line.h"
#include "differential/stored_form.h"
#include "document/parse.h"
#include "suite/executors/attempt_replay.h"

namespace schedlab::conformance {
namespace {

using cluster::PodId;

constexpr size_t kCyclesAtOnce = 1000;

class Tracer {
 public:
  Tracer(Run& run, const api::Objects& objects) : replay_(run) {
    objects.ForEach([&](const api::Object& object) {
      const store::Write write{cluster().store().IdOf(object).value_or(0), object};
      if (write.As<api::Pod>() == nullptr && write.As<api::Node>() == nullptr) PrintStored(write);
    });
    // In order of arrival, from which kube-scheduler works out its own order.
    for (const auto& node : objects.All<api::Node>()) Print("store", StoredForm(cluster().store(), node));
    for (PodId pod = 0; pod < cluster().end_of_pods(); ++pod) PrintPod(pod);
  }

  void PrintAttempts() {
    while (auto attempt = replay_.Next([&](const store::Change& change) { Follow(change); })) {
      for (const PodId pod : std::exchange(changed_, {replay_.pod()})) PrintState(pod);
      (*attempt)["id"] = replay_.pod();
      if (const size_t count = cluster().nodes().count(); count > 0) {
        const cluster::NodeId last = cluster().nodes().order().At((replay_.start() + count - 1) % count);
        (*attempt)["after"] = cluster().nodes().NameOf(last);
      }
      Print("attempt", std::move(*attempt));
    }
  }

 private:
  const cluster::Cluster& cluster() const { return replay_.cluster(); }

  void Follow(const store::Change& change) {
    std::visit([this](const auto& one) { this->See(one); }, change);
  }

  template <typename OfPod>
    requires requires(OfPod change) { change.pod; }
  void See(const OfPod& change) {
    changed_.insert(change.pod);
  }
  void See(const store::AllowDisruptions& allow) {
    Print("store", StoredBudget(cluster().store(), allow.budget));
  }
  void See(const store::Create& create) { PrintStored(create); }
  void See(const store::Update& update) {
    // An update that changes nothing would still make kube-scheduler read the node's images anew.
    if (update.As<api::Node>() == nullptr || StoredForm(cluster().store(), *update.before).ToString() !=
                                                 StoredForm(cluster().store(), update.object).ToString())
      PrintStored(update);
  }
  void See(const store::Delete& deletion) {
    if (deletion.As<api::Pod>() != nullptr) {
      changed_.insert(deletion.id);
    } else {
      Print("drop", StoredForm(cluster().store(), deletion.object));
    }
  }

  void PrintStored(const store::Write& write) {
    if (write.As<api::Pod>() != nullptr) return PrintPod(write.id);
    const bool is_budget = write.As<api::PodDisruptionBudget>() != nullptr;
    Print("store", is_budget ? StoredBudget(cluster().store(), write.id)
                             : StoredForm(cluster().store(), write.object));
  }

  void PrintPod(PodId id) {
    const api::ObjectMeta& metadata = cluster().pods()[id].pod->metadata;
    const document::Value written = metadata.origin;
    Json pod = Json::Map({{"id", id}, {"stored", StoredForm(cluster(), id)}});
    // A pod that replaces or updates another has its document too, but comes from what was stored.
    if (written["kind"].text() == "Pod" && written["metadata"]["uid"].is_null() &&
        written["metadata"]["name"].text() == metadata.name && admitted_.insert(metadata.Key()).second) {
      pod["written"] = Json::Of(written);
    }
    Print("pod", std::move(pod));
    changed_.insert(id);
  }

  void PrintState(PodId pod) {
    const cluster::PodState& state = cluster().StateOf(pod);
    Json out = Json::Map({{"id", pod}, {"terminating", state.terminating}, {"preempted", state.preempted}});
    if (state.node != cluster::kNoNode) out["node"] = cluster().nodes().NameOf(state.node);
    if (state.start_time) out["started"] = state.start_time->nanoseconds;
    if (state.nominated_node != cluster::kNoNode)
      out["nominated"] = cluster().nodes().NameOf(state.nominated_node);
    Print("state", std::move(out));
  }

  AttemptReplay replay_;
  std::set<std::string> admitted_;
  std::set<PodId> changed_;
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

int Trace(bool of_claims, const std::vector<std::string>& arguments) {
  RunOptions options{.kubernetes = arguments[0], .scheduler_only = !of_claims};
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
  if (!comparable) return 0;
  if (of_claims) {
    while (!run.Advance(kCyclesAtOnce).done) {
    }
    PrintClaimTrace(*run.simulation());
  } else {
    Tracer(run, run.simulation()->input().admitted.objects).PrintAttempts();
  }
  return 0;
}

}  // namespace
}  // namespace schedlab::conformance

int main(int argc, char** argv) try {
  if (argc < 6)
    throw std::runtime_error("usage: schedlab_trace attempts|claims RELEASE NAMESPACE SEED FILE...");
  return schedlab::conformance::Trace(std::string_view(argv[1]) == "claims", {argv + 2, argv + argc});
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
