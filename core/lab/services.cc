#include "lab/services.h"

#include <fmt/format.h>

#include "answers/census.h"

namespace schedlab::lab {
namespace {

constexpr size_t kMostGroups = 20;

int64_t WholeSeconds(api::Duration duration) { return duration.nanoseconds / 1'000'000'000; }

std::string_view LabelOf(const api::Pod& pod, std::string_view key) {
  const std::string* value = pod.metadata.labels.Find(key);
  return value != nullptr ? std::string_view(*value) : "(none)";
}

void AddWaitFigures(const Waits& waits, const std::string& group, Figures& figures) {
  const auto put = [&](Measure measure, auto value) {
    figures[{measure, group}] = static_cast<double>(value);
  };
  put(Measure::kPods, waits.count() + waits.never_placed());
  put(Measure::kNeverPlaced, waits.never_placed());
  if (waits.count() == 0) return;
  put(Measure::kWaitMean, waits.Mean());
  put(Measure::kWaitMedian, waits.Percentile(50));
  put(Measure::kWaitP95, waits.Percentile(95));
  put(Measure::kWaitP99, waits.Percentile(99));
  put(Measure::kWaitMax, waits.longest());
}

}  // namespace

void KeepIfSlow(LabPod pod, std::vector<LabPod>& slowest) {
  const auto place = std::ranges::upper_bound(slowest, pod.waited, std::greater(), &LabPod::waited);
  slowest.insert(place, std::move(pod));
  if (slowest.size() > kListedPods) slowest.pop_back();
}

void Services::Add(const controllers::Service& service, const simulation::Simulation& simulation) {
  const api::Pod& pod = *service.pod;
  const int64_t waited = WholeSeconds(service.waited);
  const auto count_in = [&](Waits& waits) {
    service.ran ? waits.Add(waited, service.pods) : waits.AddNeverPlaced(service.pods);
  };
  const auto count_by = [&](std::string_view value, Groups& groups) {
    const auto known = groups.find(value);
    count_in(known != groups.end() ? known->second
                                   : groups[std::string(groups.size() < kMostGroups ? value : "(others)")]);
  };
  count_in(all_);
  if (simulation.input().loads.size() > 1) count_by(LabelOf(pod, api::kLabelLoad), by_load_);
  count_by(std::to_string(pod.spec->priority.value_or(0)), by_priority_);
  if (!group_by_.empty()) count_by(LabelOf(pod, group_by_), by_label_);

  if (service.ran ? waited <= (slowest_.size() < kListedPods ? 0 : slowest_.back().waited)
                  : never_placed_.size() == kListedPods)
    return;
  const api::Time began = *simulation.loads().began();
  LabPod listed{pod.metadata.Key(), simulation.input().seed, WholeSeconds(service.arrival - began), waited};
  if (service.id) listed.at = WholeSeconds(service.waiting_at - began);
  if (service.ran) return KeepIfSlow(std::move(listed), slowest_);
  listed.waited = WholeSeconds(simulation.scheduler().handle().now - service.arrival);
  listed.message =
      service.id ? answers::MessageOn(simulation, *service.id) : "the API server has not taken it";
  never_placed_.push_back(std::move(listed));
}

void Services::AddFigures(Figures& figures) const {
  AddWaitFigures(all_, {}, figures);
  const auto add = [&](std::string_view key, const Groups& groups) {
    for (const auto& [value, waits] : groups)
      AddWaitFigures(waits, fmt::format("{}={}", key, value), figures);
  };
  // A label that was asked for stands for the other ways to group.
  if (!group_by_.empty()) return add(group_by_, by_label_);
  add("load", by_load_);
  if (by_priority_.size() > 1) add("priority", by_priority_);
}

}  // namespace schedlab::lab
