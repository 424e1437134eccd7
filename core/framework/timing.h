#pragma once

#include <string_view>

#include "framework/cycle.h"

// Each runs `call`, which returns a Status, and times it if metrics are on.
namespace schedlab::framework {

template <typename Call>
Status TimePoint(const Cycle& cycle, std::string_view point, Call call) {
  Metrics* metrics = cycle.metrics();
  if (metrics == nullptr) return call();
  const int64_t start = metrics->Now();
  Status status = call();
  metrics->ObserveExtensionPoint(point, cycle.pod().SchedulerName(), status.code, start);
  return status;
}

template <typename Call>
Status TimePlugin(const Cycle& cycle, std::string_view point, std::string_view plugin, Call call) {
  Metrics* metrics = cycle.metrics();
  if (metrics == nullptr) return call();
  const int64_t start = metrics->Now();
  Status status = call();
  metrics->ObservePlugin(point, plugin, status.code, start);
  return status;
}

}  // namespace schedlab::framework
