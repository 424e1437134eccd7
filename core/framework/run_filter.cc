// Framework's PreFilter, Filter and PostFilter.
#include <fmt/format.h>

#include <algorithm>

#include "api/names.h"
#include "framework/framework.h"
#include "framework/timing.h"
#include "framework/trial.h"

namespace schedlab::framework {
namespace {

template <typename Point>
void ListActive(const std::vector<Enabled<Point>>& plugins, const std::vector<bool>& skipped,
                std::vector<size_t>& active) {
  active.clear();
  for (size_t i = 0; i < plugins.size(); ++i) {
    if (!skipped[plugins[i].index]) active.push_back(i);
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

bool NoneLeft(std::span<const uint64_t> nodes) {
  return std::ranges::all_of(nodes, [](uint64_t word) { return word == 0; });
}

}  // namespace

std::vector<PodId> NominatedAhead(const Cycle& cycle, NodeId node) {
  std::vector<PodId> ahead;
  for (const PodId other : cycle.cluster().NominatedTo(node)) {
    if (other != cycle.info().id && cycle.cluster().pods()[other].priority >= cycle.info().priority)
      ahead.push_back(other);
  }
  return ahead;
}

void Framework::ActivateFilters(const std::vector<bool>& skipped) {
  ListActive(plugins_.At<PreFilterPlugin>(), skipped, active_pre_filters_);
  ListActive(plugins_.At<FilterPlugin>(), skipped, active_filters_);
}

PreFilterResult Framework::RunPreFilter(const Cycle& cycle) {
  PreFilterResult result;
  std::ignore = TimePoint(cycle, "PreFilter", [&] {
    result = RunPreFilterPlugins(cycle);
    return Status{result.status.code};
  });
  return result;
}

PreFilterResult Framework::RunPreFilterPlugins(const Cycle& cycle) {
  PreFilterResult result;
  std::vector<std::string> narrowing;
  skipped_.assign(plugins_.size(), false);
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
      narrowing.insert(std::ranges::upper_bound(narrowing, each.name), std::string(each.name));
      const std::string names = api::Join(narrowing, " ");
      result.outside = Status::Unresolvable(fmt::format("node(s) didn't satisfy plugin(s) [{}]", names));
      result.outside.plugin = each.name;
      Intersect(result.only, std::move(*only));
      if (!result.only->empty()) continue;
      result.status = result.outside;
      result.status.reasons[0] = narrowing.size() == 1 ? "node(s) didn't satisfy plugin " + names
                                                       : result.outside.reasons[0] + " simultaneously";
      break;
    }
  }
  ActivateFilters(skipped_);
  return result;
}

std::vector<Status> Framework::RunAllPreFilters(const Cycle& cycle) {
  std::vector<Status> failures;
  skipped_.assign(plugins_.size(), false);
  for (const auto& each : plugins_.At<PreFilterPlugin>()) {
    NodeNames only;
    Status status = each.plugin->PreFilter(cycle, only);
    status.plugin = each.name;
    skipped_[each.index] = !status.ok();
    if (!status.ok() && status.code != Code::kSkip) failures.push_back(std::move(status));
  }
  ActivateFilters(skipped_);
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
  for (size_t i = 0; i < nodes.size(); ++i) {
    cluster::ForEachInWord(first_word + i, nodes[i] & nominated.word(first_word + i), [&](NodeId node) {
      if (!PassesWithNominatedPods(cycle, node, diagnosis, mode)) nodes[i] &= ~NodeSet::BitOf(node);
    });
  }
  RunFilterPlugins(cycle, first_word, nodes, diagnosis, mode);
}

bool Framework::RunFilter(Cycle& cycle, NodeId node, Diagnosis& diagnosis) {
  uint64_t bit = NodeSet::BitOf(node);
  RunFilter(cycle, NodeSet::WordOf(node), {&bit, 1}, diagnosis);
  return bit != 0;
}

bool Framework::PassesWithNominatedPods(Cycle& cycle, NodeId node, Diagnosis& diagnosis, FilterMode mode) {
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
  const bool run_all = mode == FilterMode::kRunAll;
  offered_.assign(nodes.begin(), nodes.end());
  passed_.resize(nodes.size());
  for (const size_t position : active_filters_) {
    if (NoneLeft(offered_)) return;
    const auto& each = plugins_.At<FilterPlugin>()[position];
    for (size_t i = 0; i < nodes.size(); ++i) passed_[i] = offered_[i];
    NodeFilter filter(first_word, offered_, passed_, each.name, diagnosis, run_all);
    if (cycle.metrics() == nullptr) {
      each.plugin->Filter(cycle, filter);
    } else {
      TimeFilter(cycle, each, filter, diagnosis);
    }
    for (size_t i = 0; i < nodes.size(); ++i) {
      nodes[i] &= passed_[i];
      if (!run_all) offered_[i] = nodes[i];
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
