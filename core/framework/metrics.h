#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "api/time.h"
#include "framework/status.h"

namespace schedlab::framework {

// kube-scheduler's metrics of the same names, labels and buckets. They depend on a real clock,
// so nothing of them enters a result.
class Metrics {
 public:
  // `clock` gives nanoseconds since any fixed moment.
  explicit Metrics(std::function<int64_t()> clock) : clock_(std::move(clock)) {}

  int64_t Now() const { return clock_(); }

  // `since` is an earlier Now().
  void ObserveExtensionPoint(std::string_view point, std::string_view profile, Code status, int64_t since);
  void ObservePlugin(std::string_view point, std::string_view plugin, Code status, int64_t since);
  // In virtual time.
  void ObservePermitWait(Code result, api::Duration wait);
  // `result` is scheduled, unschedulable or error.
  void CountAttempt(std::string_view profile, std::string_view result);
  void ObserveAttemptsOfPod(int attempts);
  void CountPreemptionAttempt();
  void ObserveVictims(size_t victims);

  // In Prometheus' text format.
  std::string ToText() const;

 private:
  struct Family;
  struct Series {
    const Family* family = nullptr;
    std::vector<uint64_t> buckets;  // Cumulative.
    uint64_t count = 0;
    double sum = 0;
  };

  void Observe(const Family& family, const std::string& labels, double value);

  std::function<int64_t()> clock_;
  std::map<std::string_view, std::map<std::string, Series>> series_;  // By name, then by labels.
};

}  // namespace schedlab::framework
