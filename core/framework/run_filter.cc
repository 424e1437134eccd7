// Framework's PreFilter, Filter and PostFilter.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <ranges>

#include "framework/framework.h"
#include "framework/timing.h"
#include "framework/trial.h"

namespace schedlab::framework {
namespace {

template <typename Point, typename Test>
void ListActive(const std::vector<Enabled<Point>>& plugins, Test is_active, std::vector<size_t>& active) {
  active.clear();
  for (size_t i = 0; i < plugins.size(); ++i) {
    if (is_active(plugins[i].index)) active.push_back(i);
  }
}

// One call judges many nodes. It goes by the status of the first that was rejected.
void TimeFilter(const Cycle& cycle, const Enabled<FilterPlugin>& each, NodeFilter& nodes,
                const Diagnosis& diagnosis) {
  const size_t earlier = diagnosis.rejections().size();
  const int64_t start = cycle.metrics()->Now();
  each.plugin->Filter(cycle, nodes);
  const Code code =
      diagnosis.rejections().size() > earlier ? diagnosis.rejections()[earlier].code : Code::kSuccess;
  cycle.metrics()->ObservePlugin("Filter", each.name, code, start);
}

bool RunsAll(FilterMode mode) { return mode == FilterMode::kRunAll || mode == FilterMode::kAllGrounds; }

}  // namespace

Status PreFilterResult::Outside() const {
  Status outside =
      Status::Unresolvable(fmt::format("node(s) didn't satisfy plugin(s) [{}]", fmt::join(narrowing, " ")));
  outside.plugin = last_narrowing;
  return outside;
}

std::vector<PodId> NominatedAhead(const Cycle& cycle, NodeId node) {
  std::vector<PodId> ahead;
  ForEachNominatedAhead(cycle, node, [&](PodId other) { ahead.push_back(other); });
  return ahead;
}

// Metrics count the calls that kube-scheduler makes, so with them none is saved.
void Framework::ActivateFilters(bool counted) {
  const auto runs = [&](size_t plugin) { return skipped_[plugin] == 0; };
  const auto follows_trials = [&](size_t plugin) {
    return runs(plugin) && (counted || reads_[plugin] == Reads::kAnything);
  };
  ListActive(plugins_.At<PreFilterPlugin>(), follows_trials, active_pre_filters_);
  ListActive(plugins_.At<FilterPlugin>(), runs, active_filters_);
  knows_interest_ = Known::kNotAsked;
}

const Interest* Framework::InterestOf(const Cycle& cycle) {
  if (knows_interest_ == Known::kNotAsked) {
    const auto& filters = plugins_.At<FilterPlugin>();
    const auto tells = [&](size_t position) {
      return filters[position].plugin->AddInterest(cycle, interest_);
    };
    // One that is no filter might still fail on a trial.
    const auto is_filter = [&](size_t position) {
      const size_t plugin = plugins_.At<PreFilterPlugin>()[position].index;
      return std::ranges::any_of(filters, [&](const auto& each) { return each.index == plugin; });
    };
    interest_.Clear();
    const bool known = cycle.metrics() == nullptr && std::ranges::all_of(active_pre_filters_, is_filter) &&
                       std::ranges::all_of(active_filters_, tells);
    knows_interest_ = known ? Known::kYes : Known::kNo;
  }
  return knows_interest_ == Known::kYes ? &interest_ : nullptr;
}

uint64_t Framework::LikenessOf(const Cycle& cycle) {
  const auto looks_further = [&](size_t position) {
    return reads_[plugins_.At<FilterPlugin>()[position].index] == Reads::kAnything;
  };
  if (cycle.metrics() != nullptr || !cycle.pod().node_name.empty() || !active_pre_filters_.empty() ||
      std::ranges::any_of(active_filters_, looks_further)) {
    return 0;
  }
  if (like_spec_ != cycle.pod().spec || like_filters_ != active_filters_) {
    ++likeness_;
    like_spec_ = cycle.pod().spec;
    like_filters_ = active_filters_;
  }
  return likeness_;
}

PreFilterResult Framework::RunPreFilter(const Cycle& cycle) {
  PreFilterResult result;
  if (RepeatsLastCycle(cycle)) return result;
  std::ignore = TimePoint(cycle, "PreFilter", [&] {
    result = RunPreFilterPlugins(cycle);
    return Status{result.status.code};
  });
  return result;
}

PreFilterResult Framework::RunPreFilterPlugins(const Cycle& cycle) {
  PreFilterResult result;
  std::ranges::fill(skipped_, false);
  for (const auto& each : plugins_.At<PreFilterPlugin>()) {
    NodeNames only;
    Status status =
        TimePlugin(cycle, "PreFilter", each.name, [&] { return each.plugin->PreFilter(cycle, only); });
    status.plugin = each.name;
    if (status.code == Code::kSkip) {
      skipped_[each.index] = true;
    } else if (status.code == Code::kUnschedulable) {
      // Preemption may help, and will need the later plugins' state.
      result.status = std::move(status);
    } else if (!status.ok()) {
      const bool rejected = status.code == Code::kUnschedulableAndUnresolvable;
      result = {rejected ? std::move(status) : PluginError("PreFilter", each.name, status)};
      break;
    } else if (only) {
      result.narrowing.insert(result.last_narrowing = each.name);
      Intersect(result.only, std::move(*only));
      if (!result.only->empty()) continue;
      result.status = result.Outside();
      std::string& reason = result.status.reasons[0];
      reason = result.narrowing.size() == 1 ? fmt::format("node(s) didn't satisfy plugin {}", each.name)
                                            : reason + " simultaneously";
      break;
    }
  }
  ActivateFilters(cycle.metrics() != nullptr);
  cycle.likeness_ = LikenessOf(cycle);
  return result;
}

std::vector<Status> Framework::RunAllPreFilters(const Cycle& cycle) {
  std::vector<Status> failures;
  precedent_.serial = 0;
  std::ranges::fill(skipped_, false);
  for (const auto& each : plugins_.At<PreFilterPlugin>()) {
    NodeNames only;
    Status status = each.plugin->PreFilter(cycle, only);
    status.plugin = each.name;
    skipped_[each.index] = !status.ok();
    if (!status.ok() && status.code != Code::kSkip) failures.push_back(std::move(status));
  }
  ActivateFilters(cycle.metrics() != nullptr);
  cycle.likeness_ = 0;
  return failures;
}

Status Framework::RunPreFilterExtensions(const Cycle& cycle, PodId other, NodeId node, int change) {
  const cluster::PodInfo& info = cycle.cluster().pods()[other];
  Status first_error;
  // Every plugin is told even after an error, so that the undoing finds them all in step.
  for (const size_t position : active_pre_filters_) {
    const auto& each = plugins_.At<PreFilterPlugin>()[position];
    const Status status = TimePlugin(
        cycle, change > 0 ? "PreFilterExtensionAddPod" : "PreFilterExtensionRemovePod", each.name, [&] {
          return change > 0 ? each.plugin->AddPod(cycle, info, node)
                            : each.plugin->RemovePod(cycle, info, node);
        });
    if (status.ok() || !first_error.ok()) continue;
    first_error =
        PluginError(change > 0 ? "AddPod on PreFilter" : "RemovePod on PreFilter", each.name, status);
  }
  return first_error;
}

void Framework::RunFilter(Cycle& cycle, size_t first_word, std::span<uint64_t> nodes, Diagnosis& diagnosis,
                          FilterMode mode) {
  const NodeSet& nominated = cycle.cluster().nominated_nodes();
  const auto has_nominees = [&](size_t i) { return (nodes[i] & nominated.word(first_word + i)) != 0; };
  if (std::ranges::none_of(std::views::iota(size_t{0}, nodes.size()), has_nominees))
    return RunFilterPlugins(cycle, first_word, nodes, diagnosis, mode);

  // A node that passes with less room passes with more too, so for bystanders one pass is enough.
  const Interest* interest = RunsAll(mode) ? nullptr : InterestOf(cycle);
  PodSums* ahead = interest != nullptr ? &nominated_.For(cycle.cluster(), cycle.info()) : nullptr;
  for (size_t i = 0; i < nodes.size(); ++i) {
    const size_t word = first_word + i;
    uint64_t one_by_one = nodes[i] & nominated.word(word);
    if (ahead != nullptr) {
      const uint64_t occupied =
          ahead->Update(cycle.cluster(), word, one_by_one | (nodes[i] & ahead->occupied().word(word)));
      one_by_one = ahead->Involved(cycle.cluster(), *interest, word, occupied);
    }
    cluster::ForEachInWord(word, one_by_one, [&](NodeId node) {
      if (!PassesWithNominatedPods(cycle, node, diagnosis, mode)) nodes[i] &= ~NodeSet::BitOf(node);
    });
  }
  std::optional<RoomTrial> room;
  if (ahead != nullptr) room.emplace(cycle, *ahead);
  RunFilterPlugins(cycle, first_word, nodes, diagnosis, mode);
}

bool Framework::RunFilter(Cycle& cycle, NodeId node, Diagnosis& diagnosis, FilterMode mode) {
  uint64_t bit = NodeSet::BitOf(node);
  RunFilter(cycle, NodeSet::WordOf(node), {&bit, 1}, diagnosis, mode);
  return bit != 0;
}

bool Framework::PassesWithNominatedPods(Cycle& cycle, NodeId node, Diagnosis& diagnosis, FilterMode mode) {
  if (cycle.likeness() == 0 || mode != FilterMode::kFirstRejection)
    return TryNominatedPods(cycle, node, diagnosis, mode);
  const std::vector<Rejection>& rejections =
      with_nominated_.Get(cycle, node, [&](std::vector<Rejection>& out) {
        const size_t earlier = diagnosis.rejections().size();
        TryNominatedPods(cycle, node, diagnosis, mode);
        return diagnosis.MoveTo(out, earlier);
      });
  diagnosis.Append(rejections);
  return rejections.empty();
}

bool Framework::TryNominatedPods(Cycle& cycle, NodeId node, Diagnosis& diagnosis, FilterMode mode) {
  Trial trial(cycle, node);
  for (const PodId other : NominatedAhead(cycle, node)) trial.Add(other);
  if (!trial.status().ok()) {
    diagnosis.Add(node, trial.status());
    return false;
  }
  uint64_t bit = NodeSet::BitOf(node);
  if (trial.changed()) RunFilterPlugins(cycle, NodeSet::WordOf(node), {&bit, 1}, diagnosis, mode);
  return bit != 0;
}

void Framework::RunFilterPlugins(const Cycle& cycle, size_t first_word, std::span<uint64_t> nodes,
                                 Diagnosis& diagnosis, FilterMode mode) {
  const bool run_all = RunsAll(mode);
  if (offered_.size() < nodes.size()) {
    offered_.resize(nodes.size());
    passed_.resize(nodes.size());
  }
  const std::span offered(offered_.data(), nodes.size());
  const std::span passed(passed_.data(), nodes.size());
  uint64_t any = 0;
  for (size_t i = 0; i < nodes.size(); ++i) any |= passed[i] = offered[i] = nodes[i];
  for (const size_t position : active_filters_) {
    if (any == 0) return;
    const auto& each = plugins_.At<FilterPlugin>()[position];
    if (mode == FilterMode::kAgain && reads_[each.index] == Reads::kNode && cycle.metrics() == nullptr)
      continue;
    const size_t earlier = diagnosis.rejections().size();
    NodeFilter filter(first_word, offered, passed, each.name, diagnosis, mode == FilterMode::kRunAll);
    if (cycle.metrics() == nullptr) {
      each.plugin->Filter(cycle, filter);
    } else {
      TimeFilter(cycle, each, filter, diagnosis);
    }
    if (diagnosis.rejections().size() == earlier) continue;
    any = 0;
    for (size_t i = 0; i < nodes.size(); ++i) {
      nodes[i] &= passed[i];
      any |= passed[i] = offered[i] = run_all ? offered[i] : nodes[i];
    }
  }
}

Status Framework::RunPostFilter(Cycle& cycle, const Diagnosis& diagnosis, PostFilterResult& result) {
  if (plugins_.At<PostFilterPlugin>().empty()) return {Code::kUnschedulable};
  return TimePoint(cycle, "PostFilter", [&] { return RunPostFilterPlugins(cycle, diagnosis, result); });
}

Status Framework::RunPostFilterPlugins(Cycle& cycle, const Diagnosis& diagnosis, PostFilterResult& result) {
  Status combined{Code::kUnschedulable};
  for (const auto& each : plugins_.At<PostFilterPlugin>()) {
    PostFilterResult own;
    Status status = TimePlugin(cycle, "PostFilter", each.name,
                               [&] { return each.plugin->PostFilter(cycle, diagnosis, own); });
    status.plugin = each.name;
    if (status.ok() || status.code == Code::kUnschedulableAndUnresolvable) {
      result = std::move(own);
      return status;
    }
    if (!status.rejected()) {
      result = {};
      status.code = Code::kError;
      return status;
    }
    if (own.nominated_node) result = std::move(own);
    combined.reasons.insert(combined.reasons.end(), status.reasons.begin(), status.reasons.end());
    if (combined.plugin.empty()) combined.plugin = each.name;
  }
  return combined;
}

}  // namespace schedlab::framework
