// Framework's PreScore, Score and NormalizeScore.
#include <fmt/format.h>

#include <algorithm>

#include "framework/framework.h"
#include "framework/timing.h"

namespace schedlab::framework {
namespace {

Status ScoreError(std::string_view stage, std::string_view plugin, std::string_view problem) {
  return Status::Error(fmt::format("{} Score plugins: plugin \"{}\" {}", stage, plugin, problem));
}

// Negative scores become huge.
bool OutOfRange(int64_t score) { return static_cast<uint64_t>(score) > kMaxNodeScore; }

}  // namespace

Status Framework::RunScore(const Cycle& cycle, std::span<const NodeId> nodes, std::vector<int64_t>& totals,
                           std::vector<PluginScores>* breakdown) {
  Status status = TimePoint(cycle, "PreScore", [&] { return RunPreScorePlugins(cycle, nodes); });
  if (!status.ok()) return status;
  return TimePoint(cycle, "Score", [&] { return RunScorePlugins(cycle, nodes, totals, breakdown); });
}

Status Framework::RunPreScorePlugins(const Cycle& cycle, std::span<const NodeId> nodes) {
  std::ranges::fill(skipped_, false);
  for (const auto& each : plugins_.At<PreScorePlugin>()) {
    const Status status =
        TimePlugin(cycle, "PreScore", each.name, [&] { return each.plugin->PreScore(cycle, nodes); });
    skipped_[each.index] = status.code == Code::kSkip;
    if (!status.ok() && status.code != Code::kSkip) return PluginError("PreScore", each.name, status);
  }
  return {};
}

Status Framework::RunScorePlugins(const Cycle& cycle, std::span<const NodeId> nodes,
                                  std::vector<int64_t>& totals, std::vector<PluginScores>* breakdown) {
  int64_t flat_total = 0;
  for (const auto& each : plugins_.At<ScorePlugin>()) {
    if (skipped_[each.index] || breakdown != nullptr || cycle.metrics() != nullptr) continue;
    const std::optional<int64_t> flat = each.plugin->FlatScore(cycle);
    flat_total += flat.value_or(0) * each.weight;
    skipped_[each.index] = flat.has_value();
  }
  totals.assign(nodes.size(), flat_total);
  scores_.resize(nodes.size());
  for (const auto& each : plugins_.At<ScorePlugin>()) {
    if (skipped_[each.index]) continue;
    std::fill(scores_.begin(), scores_.end(), 0);
    const auto score = [&] { return each.plugin->Score(cycle, nodes, scores_); };
    if (const Status status = TimePlugin(cycle, "Score", each.name, score); !status.ok()) {
      return ScoreError("running", each.name, "failed with: " + status.Message());
    }
    if (breakdown != nullptr) breakdown->push_back({each.name, each.weight, scores_});
    const auto normalize = [&] { return each.plugin->NormalizeScore(cycle, nodes, scores_); };
    if (const Status status = TimePlugin(cycle, "ScoreExtensionNormalize", each.name, normalize);
        !status.ok()) {
      return ScoreError("running Normalize on", each.name, "failed with: " + status.Message());
    }
    if (!AddWeighted(scores_, each.weight, totals)) {
      return ScoreError(
          "applying score defaultWeights on", each.name,
          fmt::format("returns an invalid score {}, it should in the range of [0, {}] after normalizing",
                      *std::ranges::find_if(scores_, OutOfRange), kMaxNodeScore));
    }
    if (breakdown != nullptr) breakdown->back().normalized = scores_;
  }
  return {};
}

}  // namespace schedlab::framework
