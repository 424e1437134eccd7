#include <set>
#include <utility>

#include "answers/explain/narrate.h"
#include "document/encoder.h"
#include "explain/explainer.h"
#include "result/summarize.h"
#include "wasm/overview/devices.h"
#include "wasm/overview/overview.h"

namespace schedlab::overview {
namespace {

// The places of the pod, and of the rule behind each reason of each node.
void PutPlaces(document::Encoder& out, const Position& pod, const explain::Origins& origins) {
  Encode(out, pod);
  out.PutList("origins", [&] {
    for (const auto& of_node : origins) {
      std::vector<Position> places;
      places.reserve(of_node.size());
      for (const document::Value origin : of_node) places.push_back(origin.position());
      out.Write(places);
    }
  });
}

}  // namespace

std::string Digest(const Run& run) {
  Result result = run.GetResult();
  std::set<std::pair<PodOutcome, bool>> sorts;
  std::erase_if(result.pods, [&](const PodResult& pod) {
    if (pod.status == PodOutcome::kRejected || pod.status == PodOutcome::kPreempted ||
        pod.status == PodOutcome::kEvicted || (pod.kubelet && !pod.kubelet->admitted) ||
        !pod.attach_error.empty()) {
      return false;
    }
    const bool made_room = !pod.victims.empty() || (pod.kubelet && !pod.kubelet->victims.empty());
    return !sorts.emplace(pod.status, made_room).second;
  });
  return ToJson(result);
}

std::optional<std::string> AccountOfAttempt(const Run& run, size_t attempt) {
  const simulation::Simulation* simulation = run.simulation();
  if (simulation == nullptr || attempt >= simulation->scheduler().attempts().size()) return std::nullopt;
  const scheduler::Attempt& made = simulation->scheduler().attempts()[attempt];
  explain::Explainer explainer(*simulation);
  const std::vector<NodeExplanation> nodes = explainer.Explain(made);
  const framework::Cycle cycle = explainer.Replay(made);
  const explain::Blockers blockers(cycle, nodes, *run.input().configuration);
  std::vector<std::vector<std::string_view>> groups;
  for (const explain::Blockers::Group& group : blockers.groups()) {
    std::vector<std::string_view>& names = groups.emplace_back();
    for (const cluster::NodeId node : group.nodes) names.push_back(cycle.nodes().NameOf(node));
  }
  return document::JsonObject([&](document::Encoder& json) {
    json.Put("nodes", nodes);
    PutPlaces(json, cycle.pod().metadata.origin.position(), blockers.origins());
    json.PutUnlessEmpty("groups", groups);
    if (made.failure.empty() && made.moment < simulation->cluster().moment()) {
      simulation::Replay past(*simulation);
      const auto* placed = std::get_if<store::Place>(&past.ChangeAt(made.moment));
      if (placed != nullptr) json.Put("chosen", cycle.nodes().NameOf(placed->node));
    }
  });
}

std::optional<std::string> AccountOfPod(const Run& run, std::string_view namespace_name,
                                        std::string_view name) {
  const simulation::Simulation* simulation = run.simulation();
  if (simulation == nullptr) return std::nullopt;
  PodExplanation out{std::string(run.input().release->name), run.input().seed};
  out.pod = run.Explain(namespace_name, name);
  std::optional<cluster::PodId> id;
  if (!out.pod || out.pod->status != PodOutcome::kRejected)
    id = answers::FindPodId(*simulation, namespace_name, name);
  if (!out.pod && !id) return std::nullopt;
  if (!out.pod) out.pod = answers::AsItWas(*simulation, *id);
  std::vector<WorkloadResult> workloads;
  if (const auto status = id && IsWaiting(*out.pod) ? simulation->StatusOfWorkloadOf(*id) : std::nullopt)
    workloads = result::SummarizeWorkloads({*status});
  const explain::Origins origins = answers::Narrate(run, id, workloads, out);
  return document::JsonObject([&](document::Encoder& json) {
    json.Put("explanation", out);
    PutPlaces(json, out.position, origins);
    json.PutList("claims", [&] {
      if (id) WriteClaims(json, simulation->cluster(), *simulation->cluster().pods()[*id].pod);
    });
  });
}

}  // namespace schedlab::overview
