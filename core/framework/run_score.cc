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

// Unlike assign, this comes to one memset.
void Zero(std::vector<int64_t>& scores, size_t count) {
  scores.clear();
  scores.resize(count);
}

// Negative scores become huge.
bool OutOfRange(int64_t score) { return static_cast<uint64_t>(score) > kMaxNodeScore; }

}  // namespace

Status Framework::RunScore(const Cycle& cycle, std::span<const NodeId> nodes, std::vector<int64_t>& totals,
                           std::vector<PluginScores>* breakdown) {
  totals.resize(nodes.size());
  if (breakdown == nullptr && IsRepeated(cycle) && ScoreRoom(cycle, nodes, totals)) return {};
  precedent_.serial = 0;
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

void Framework::ScoreQuickly(const Cycle& cycle, std::span<const NodeId> nodes, std::span<int64_t> totals) {
  const auto& scorers = plugins_.At<ScorePlugin>();
  int64_t flat_total = 0;
  positions_.clear();
  for (size_t position = 0; position < scorers.size(); ++position) {
    const auto& each = scorers[position];
    if (skipped_[each.index]) continue;
    const std::optional<int64_t> flat = each.plugin->FlatScore(cycle);
    flat_total += flat.value_or(0) * each.weight;
    skipped_[each.index] = flat.has_value();
    if (!flat && !cycle.scores_bare_nodes() && each.plugin->ScoresRoomAlone(cycle))
      positions_.push_back(position);
  }
  if (room_requests_ != cycle.info().shared_requests || flat_total_ != flat_total ||
      room_scorers_ != positions_) {
    room_requests_ = cycle.info().shared_requests;
    flat_total_ = flat_total;
    room_scorers_ = positions_;
    ++room_likeness_;
  }
  const bool are_valid = ScoreRoom(cycle, nodes, totals);
  // Otherwise they are run one by one, which words the error.
  if (!are_valid) std::ranges::fill(totals, flat_total);
  for (const size_t position : room_scorers_) skipped_[scorers[position].index] = are_valid;
  if (std::ranges::all_of(scorers, [&](const auto& each) { return skipped_[each.index]; }))
    OfferToRepeat(cycle);
}

bool Framework::ScoreRoom(const Cycle& cycle, std::span<const NodeId> nodes, std::span<int64_t> totals) {
  const auto& scorers = plugins_.At<ScorePlugin>();
  bool are_valid = true;
  const auto add_up = [&](std::span<const NodeId> some, std::span<int64_t> sums) {
    std::ranges::fill(sums, flat_total_);
    for (const size_t position : room_scorers_) {
      Zero(scores_, some.size());
      are_valid = are_valid && scorers[position].plugin->Score(cycle, some, scores_).ok() &&
                  AddWeighted(scores_, scorers[position].weight, sums);
    }
    if (!are_valid) std::ranges::fill(sums, -1);
  };
  room_memo_.Score(cycle, room_likeness_, nodes, totals, std::ref(add_up));
  return are_valid;
}

Status Framework::RunScorePlugins(const Cycle& cycle, std::span<const NodeId> nodes,
                                  std::vector<int64_t>& totals, std::vector<PluginScores>* breakdown) {
  if (breakdown == nullptr && cycle.metrics() == nullptr) {
    ScoreQuickly(cycle, nodes, totals);
  } else {
    Zero(totals, nodes.size());
  }
  for (const auto& each : plugins_.At<ScorePlugin>()) {
    if (skipped_[each.index]) continue;
    Zero(scores_, nodes.size());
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
