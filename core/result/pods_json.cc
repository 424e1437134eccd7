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
bool NeedsLookUps(const cluster::Cluster& cluster) {
  for (cluster::PodId pod = 0; pod < cluster.end_of_pods(); ++pod) {
    if (cluster.StateOf(pod).awaits_volumes) return true;
  }
  return !cluster.devices().empty();
}

}  // namespace

std::vector<std::string> PodsAsJson(const simulation::Simulation& simulation, const ForEach& for_each,
                                    const std::function<void()>& alongside) {
  const bool is_shared =
      simulation.cluster().end_of_pods() > kPodsOfPiece && !NeedsLookUps(simulation.cluster());
  const ForEach share = is_shared ? for_each : OneByOne;
  std::vector<std::string> pieces;
  share(2, [&](size_t task) {
    if (task == 1) return alongside();
    const std::vector<cluster::PodId> pods = ListPods(simulation);
    pieces.resize((pods.size() + kPodsOfPiece - 1) / kPodsOfPiece);
    share(pieces.size(), [&](size_t piece) {
      const auto rest = std::span(pods).subspan(piece * kPodsOfPiece);
      const auto some = rest.first(std::min(rest.size(), kPodsOfPiece));
      pieces[piece] = AfterCommas(SummarizePods(simulation, {some.begin(), some.end()}, /*explain=*/false));
    });
  });
  for (const apiserver::RejectedPod& pod : simulation.input().admitted.rejected_pods)
    pieces.push_back(AfterCommas({Summarize(pod)}));
  return pieces;
}

size_t OffsetOfPods(std::string_view result) {
  constexpr std::string_view kOpening = R"(,"pods":[)";  // They are the first list of that name.
  return result.find(kOpening) + kOpening.size();
}

std::vector<std::string> WithPods(const std::string& result, std::vector<std::string> pods) {
  const size_t at = OffsetOfPods(result);
  if (!pods.empty()) pods[0].erase(0, 1);
  pods.insert(pods.begin(), result.substr(0, at));
  pods.push_back(result.substr(at));
  return pods;
}

}  // namespace schedlab::result
