#include "result/pods_json.h"

#include <algorithm>

#include "document/encoder.h"
#include "result/json.h"
#include "result/summarize.h"

namespace schedlab::result {
namespace {

constexpr size_t kPodsOfPiece = 256;

// Of at least one.
std::string AfterCommas(const std::vector<PodResult>& pods) {
  constexpr size_t kUsualPodBytes = 320;
  std::string list = document::Serialize(pods, pods.size() * kUsualPodBytes);
  list.front() = ',';
  list.pop_back();
  return list;
}

// To look up claims and volumes fills the store's caches.
bool NeedNoLookUps(const cluster::Cluster& cluster, const std::vector<cluster::PodId>& pods) {
  return cluster.devices().empty() &&
         std::ranges::none_of(pods, [&](cluster::PodId pod) { return cluster.StateOf(pod).awaits_volumes; });
}

}  // namespace

std::vector<std::string> PodsAsJson(const simulation::Simulation& simulation, const ForEach& for_each,
                                    const std::function<void()>& alongside) {
  const std::vector<cluster::PodId> pods = ListPods(simulation);
  std::vector<std::string> pieces((pods.size() + kPodsOfPiece - 1) / kPodsOfPiece);
  const bool is_shared = pieces.size() > 1 && NeedNoLookUps(simulation.cluster(), pods);
  (is_shared ? for_each : OneByOne)(pieces.size() + 1, [&](size_t task) {
    if (task == 0) return alongside();
    const auto rest = std::span(pods).subspan((task - 1) * kPodsOfPiece);
    const auto some = rest.first(std::min(rest.size(), kPodsOfPiece));
    pieces[task - 1] = AfterCommas(SummarizePods(simulation, {some.begin(), some.end()}, /*explain=*/false));
  });
  for (const apiserver::RejectedPod& pod : simulation.input().admitted.rejected_pods)
    pieces.push_back(AfterCommas({Summarize(pod)}));
  return pieces;
}

std::vector<std::string> WithPods(const std::string& result, std::vector<std::string> pods) {
  constexpr std::string_view kOpening = R"(,"pods":[)";  // They are the first list of that name.
  const size_t at = result.find(kOpening) + kOpening.size();
  if (!pods.empty()) pods[0].erase(0, 1);
  pods.insert(pods.begin(), result.substr(0, at));
  pods.push_back(result.substr(at));
  return pods;
}

}  // namespace schedlab::result
