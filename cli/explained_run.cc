#include "cli/explained_run.h"

#include <algorithm>
#include <span>

#include "cli/text_output.h"
#include "result/json.h"
#include "result/pods_json.h"
#include "result/summarize.h"

namespace schedlab::cli {
namespace {

constexpr size_t kVerdictsPerBatch = 50'000;

// A format's text on either side of the pods.
TextAround AroundPods(Result& result, const Output& output) {
  if (!output.is_data()) return AroundExplanations(result, output.wide());
  std::vector<PodResult> pods = std::exchange(result.pods, {});
  const std::string text = output.AsData(ToJson(result));
  result.pods = std::move(pods);
  if (output.format == "json") {
    const size_t at = result::OffsetOfPods(text);
    return {text.substr(0, at), text.substr(at)};
  }
  constexpr std::string_view kEmpty = "\npods: []\n";
  const size_t at = text.find(kEmpty);
  return {text.substr(0, at) + "\npods:\n", text.substr(at + kEmpty.size())};
}

std::string PodIn(const Output& output, const PodResult& pod, bool is_first) {
  if (!output.is_data()) return PodInFull(pod);
  if (output.format == "json") return (is_first ? "" : ",") + AsUtf8(ToJson(pod));
  const std::string list = output.AsData(R"({"pods":[)" + ToJson(pod) + "]}");
  return list.substr(list.find('\n') + 1);
}

}  // namespace

int PrintExplained(const Run& run, Result& result, const Diagnostics& earlier, const Output& output) {
  const simulation::Simulation* simulation = run.simulation();
  const auto ids = simulation != nullptr ? result::ListPods(*simulation) : std::vector<cluster::PodId>();
  const auto was_tried = [&](cluster::PodId pod) {
    const scheduler::Decision* decision = simulation->scheduler().DecisionOn(pod);
    return decision != nullptr && decision->last_attempt;
  };
  if (std::ranges::none_of(ids, was_tried)) return output.Print(result, earlier, ResultToText);

  result.diagnostics.insert(result.diagnostics.begin(), earlier.begin(), earlier.end());
  const TextAround around = AroundPods(result, output);
  const int status = output.Print(result.diagnostics, around.before);
  const size_t batch = 1 + (kVerdictsPerBatch / (1 + simulation->cluster().nodes().id_limit()));
  size_t printed = 0;
  const auto print = [&](const PodResult& pod) { return PrintMore(PodIn(output, pod, printed++ == 0)); };
  for (size_t first = 0; first < ids.size(); first += batch) {
    const auto some = std::span(ids).subspan(first, std::min(batch, ids.size() - first));
    if (!std::ranges::all_of(result::SummarizePods(*simulation, {some.begin(), some.end()}, /*explain=*/true),
                             print))
      return kExitRefused;
  }
  // The rest are those that the API server rejected.
  const bool whole =
      std::ranges::all_of(std::span(result.pods).subspan(printed), print) && PrintMore(around.after);
  return whole ? status : kExitRefused;
}

}  // namespace schedlab::cli
