#include "framework/metrics.h"

#include <fmt/format.h>

#include <utility>

namespace schedlab::framework {

// A histogram with exponential buckets or, with none, a counter.
struct Metrics::Family {
  std::string_view name;
  std::string_view help;
  double first_bound = 0;
  double factor = 0;
  size_t bucket_count = 0;
};

namespace {

double Seconds(int64_t nanoseconds) { return static_cast<double>(nanoseconds) / 1e9; }

std::string Labels(std::initializer_list<std::pair<std::string_view, std::string_view>> labels) {
  std::string text;
  for (const auto& [name, value] : labels) {
    text.append(text.empty() ? "" : ",").append(name).append("=\"");
    for (const char c : value) {
      if (c == '\\' || c == '"' || c == '\n') text += '\\';
      text += c == '\n' ? 'n' : c;
    }
    text += '"';
  }
  return text;
}

}  // namespace

void Metrics::ObserveExtensionPoint(std::string_view point, std::string_view profile, Code status,
                                    int64_t since) {
  static constexpr Family kFamily{"scheduler_framework_extension_point_duration_seconds",
                                  "Time that all the plugins of an extension point took.", 0.0001, 2, 12};
  const double seconds = Seconds(Now() - since);
  Observe(kFamily, Labels({{"extension_point", point}, {"profile", profile}, {"status", ToString(status)}}),
          seconds);
}

void Metrics::ObservePlugin(std::string_view point, std::string_view plugin, Code status, int64_t since) {
  static constexpr Family kFamily{"scheduler_plugin_execution_duration_seconds",
                                  "Time that one call of a plugin took.", 0.00001, 1.5, 20};
  const double seconds = Seconds(Now() - since);
  Observe(kFamily, Labels({{"extension_point", point}, {"plugin", plugin}, {"status", ToString(status)}}),
          seconds);
}

void Metrics::ObservePermitWait(Code result, api::Duration wait) {
  static constexpr Family kFamily{"scheduler_permit_wait_duration_seconds",
                                  "Virtual time that a pod waited at Permit.", 0.001, 2, 15};
  Observe(kFamily, Labels({{"result", ToString(result)}}), Seconds(wait.nanoseconds));
}

void Metrics::CountAttempt(std::string_view profile, std::string_view result) {
  static constexpr Family kFamily{"scheduler_schedule_attempts_total",
                                  "Scheduling attempts, by how they ended."};
  Observe(kFamily, Labels({{"profile", profile}, {"result", result}}), 1);
}

void Metrics::ObserveAttemptsOfPod(int attempts) {
  static constexpr Family kFamily{"scheduler_pod_scheduling_attempts", "Attempts that it took to bind a pod.",
                                  1, 2, 5};
  Observe(kFamily, "", attempts);
}

void Metrics::CountPreemptionAttempt() {
  static constexpr Family kFamily{"scheduler_preemption_attempts_total",
                                  "Times that preemption was considered."};
  Observe(kFamily, "", 1);
}

void Metrics::ObserveVictims(size_t victims) {
  static constexpr Family kFamily{"scheduler_preemption_victims", "Victims of one preemption.", 1, 2, 7};
  Observe(kFamily, "", static_cast<double>(victims));
}

void Metrics::Observe(const Family& family, const std::string& labels, double value) {
  Series& series = series_[family.name][labels];
  series.family = &family;
  series.buckets.resize(family.bucket_count);
  double bound = family.first_bound;
  for (uint64_t& bucket : series.buckets) {
    if (value <= bound) ++bucket;
    bound *= family.factor;
  }
  ++series.count;
  series.sum += value;
}

std::string Metrics::ToText() const {
  std::string text;
  for (const auto& [name, all] : series_) {
    const Family& family = *all.begin()->second.family;
    const bool counter = family.bucket_count == 0;
    text +=
        fmt::format("# HELP {0} {1}\n# TYPE {0} {2}\n", name, family.help, counter ? "counter" : "histogram");
    for (const auto& [labels, series] : all) {
      const std::string braced = labels.empty() ? "" : "{" + labels + "}";
      if (counter) {
        text += fmt::format("{}{} {}\n", name, braced, series.count);
        continue;
      }
      const std::string opening = fmt::format("{}_bucket{{{}{}le=", name, labels, labels.empty() ? "" : ",");
      double bound = family.first_bound;
      for (const uint64_t bucket : series.buckets) {
        text += fmt::format("{}\"{}\"}} {}\n", opening, std::exchange(bound, bound * family.factor), bucket);
      }
      text += fmt::format("{}\"+Inf\"}} {}\n", opening, series.count);
      text += fmt::format("{0}_sum{1} {2}\n{0}_count{1} {3}\n", name, braced, series.sum, series.count);
    }
  }
  return text;
}

}  // namespace schedlab::framework
