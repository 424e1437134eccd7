#include "autoscaler/flags.h"

#include <array>
#include <variant>

#include "api/names.h"
#include "config/behaviours.h"
#include "document/scalar.h"
#include "document/text.h"

namespace schedlab::autoscaler {
namespace {

// In the order of the enumerators.
constexpr auto kExpanderNames = std::to_array<std::string_view>(
    {"random", "least-waste", "most-pods", "least-nodes", "priority", "price"});

struct FlagRow {
  std::string_view name;
  std::variant<bool Flags::*, int64_t Flags::*, double Flags::*, api::Duration Flags::*, TotalRange Flags::*,
               std::string Flags::*, std::vector<std::string> Flags::*, std::vector<Expander> Flags::*>
      member;
  FlagKind kind = FlagKind::kValue;
};

constexpr auto kFlagRows = std::to_array<FlagRow>({
    {"balance-similar-node-groups", &Flags::balance_similar_node_groups},
    {"balancing-ignore-label", &Flags::balancing_ignore_label, FlagKind::kLabelKey},
    {"balancing-label", &Flags::balancing_label, FlagKind::kLabelKey},
    {"blocking-system-pod-distruption-timeout", &Flags::blocking_system_pod_distruption_timeout},
    {"cores-total", &Flags::cores_total},
    {"enable-dynamic-resource-allocation", &Flags::enable_dynamic_resource_allocation},
    {"enforce-node-group-min-size", &Flags::enforce_node_group_min_size},
    {"expander", &Flags::expander},
    {"expendable-pods-priority-cutoff", &Flags::expendable_pods_priority_cutoff},
    {"ignore-daemonsets-utilization", &Flags::ignore_daemonsets_utilization},
    {"ignore-mirror-pods-utilization", &Flags::ignore_mirror_pods_utilization},
    {"ignore-taint", &Flags::startup_taints, FlagKind::kLabelKey},
    {"max-allocatable-difference-ratio", &Flags::max_allocatable_difference_ratio},
    {"max-bulk-soft-taint-count", &Flags::max_bulk_soft_taint_count},
    {"max-drain-parallelism", &Flags::max_drain_parallelism},
    {"max-free-difference-ratio", &Flags::max_free_difference_ratio},
    {"max-graceful-termination-sec", &Flags::max_graceful_termination_sec},
    {"max-nodes-per-scaleup", &Flags::max_nodes_per_scaleup},
    {"max-nodes-total", &Flags::max_nodes_total},
    {"max-pod-eviction-time", &Flags::max_pod_eviction_time},
    {"max-scale-down-parallelism", &Flags::max_scale_down_parallelism},
    {"max-total-unready-percentage", &Flags::max_total_unready_percentage},
    {"memory-difference-ratio", &Flags::memory_difference_ratio},
    {"memory-total", &Flags::memory_total},
    {"min-replica-count", &Flags::min_replica_count},
    {"new-pod-scale-up-delay", &Flags::new_pod_scale_up_delay},
    {"nodes", &Flags::nodes, FlagKind::kLocator},
    {"ok-total-unready-count", &Flags::ok_total_unready_count},
    {"scale-down-delay-after-add", &Flags::scale_down_delay_after_add},
    {"scale-down-delay-after-delete", &Flags::scale_down_delay_after_delete},
    {"scale-down-delay-after-failure", &Flags::scale_down_delay_after_failure},
    {"scale-down-enabled", &Flags::scale_down_enabled},
    {"scale-down-gpu-utilization-threshold", &Flags::scale_down_gpu_utilization_threshold},
    {"scale-down-unneeded-time", &Flags::scale_down_unneeded_time},
    {"scale-down-unready-enabled", &Flags::scale_down_unready_enabled},
    {"scale-down-unready-time", &Flags::scale_down_unready_time},
    {"scale-down-utilization-threshold", &Flags::scale_down_utilization_threshold},
    {"scan-interval", &Flags::scan_interval},
    {"skip-nodes-with-custom-controller-pods", &Flags::skip_nodes_with_custom_controller_pods},
    {"skip-nodes-with-local-storage", &Flags::skip_nodes_with_local_storage},
    {"skip-nodes-with-system-pods", &Flags::skip_nodes_with_system_pods},
    {"startup-taint", &Flags::startup_taints, FlagKind::kLabelKey},
    {"status-config-map-name", &Flags::status_config_map_name, FlagKind::kLocator},
    {"status-taint", &Flags::startup_taints, FlagKind::kLabelKey},
    {"unremovable-node-recheck-timeout", &Flags::unremovable_node_recheck_timeout},
});

constexpr std::string_view kUnmodelledFlags =
    "allowed-scheduler-names bypassed-scheduler-names capacity-buffer-pod-injection-enabled "
    "capacity-quotas-enabled drain-priority-config enable-csi-node-aware-scheduling enable-proactive-scaleup "
    "enable-provisioning-requests fastpath-binpacking-enabled gpu-total grpc-expander-url "
    "node-autoprovisioning-enabled salvo-scale-up scale-down-delay-type-local scheduler-config-file "
    "startup-taint-prefix";

constexpr std::string_view kHarmlessFlags =
    "address alsologtostderr async-node-groups aws-use-static-instance-list "
    "bulk-mig-instances-listing-enabled "
    "capacity-buffer-controller-enabled capacity-buffer-pod-dry-run-enabled check-capacity-batch-processing "
    "check-capacity-processor-instance check-capacity-provisioning-request-batch-timebox "
    "check-capacity-provisioning-request-max-batch-size cloud-config cloud-provider cluster-name "
    "cluster-snapshot-parallelism clusterapi-cloud-config-authoritative cordon-node-before-terminating "
    "daemonset-eviction-for-empty-nodes daemonset-eviction-for-occupied-nodes debugging-snapshot-enabled "
    "dynamic-node-delete-delay-after-taint-enabled emit-per-nodegroup-metrics estimator feature-gates "
    "force-delete-failed-nodes force-delete-unregistered-nodes force-ds frequent-loops-enabled "
    "gce-concurrent-refreshes gce-mig-instances-min-refresh-wait-time grpc-expander-cert "
    "initial-node-group-backoff-duration kube-api-content-type kube-client-burst kube-client-qps kubeconfig "
    "kubernetes leader-elect leader-elect-lease-duration leader-elect-renew-deadline "
    "leader-elect-resource-lock "
    "leader-elect-resource-name leader-elect-retry-period logging-format logtostderr max-binpacking-time "
    "max-bulk-soft-taint-time max-empty-bulk-delete max-failing-time max-inactivity "
    "max-node-group-backoff-duration max-node-provision-time max-node-skip-eval-time-tracker-enabled "
    "max-node-startup-time max-nodegroup-binpacking-duration max-startup-time namespace "
    "node-delete-delay-after-taint node-deletion-batcher-interval node-deletion-candidate-ttl "
    "node-deletion-delay-timeout node-group-auto-discovery node-group-backoff-reset-timeout "
    "node-info-cache-expire-time node-removal-latency-tracking-enabled parallel-scale-up pod-injection-limit "
    "predicate-parallelism profiling provisioning-request-initial-backoff-time "
    "provisioning-request-max-backoff-cache-size provisioning-request-max-backoff-time "
    "record-duplicated-events "
    "regional salvo-scale-up-budget scale-down-candidates-pool-min-count scale-down-candidates-pool-ratio "
    "scale-down-non-empty-candidates-count scale-down-simulation-timeout scale-from-unschedulable "
    "scale-up-from-zero scaleup-simulation-for-skipped-node-groups-enabled stderrthreshold user-agent v "
    "vmodule "
    "write-status-configmap";

const FlagRow* FindFlag(std::string_view name) {
  const auto found = std::ranges::find(kFlagRows, name, &FlagRow::name);
  return found != kFlagRows.end() ? &*found : nullptr;
}

// Each returns what it would have taken, or an empty string.
std::string_view ParseFlag(std::string_view text, bool& out) {
  const std::string word = api::ToLower(text);
  out = document::IsOneOf(word, "true t 1");
  return out || document::IsOneOf(word, "false f 0") ? "" : "true or false";
}

std::string_view ParseFlag(std::string_view text, int64_t& out) {
  const auto number = api::ParseWholeNumber<int32_t>(text);
  out = number.value_or(0);
  return number ? "" : "a whole number";
}

std::string_view ParseFlag(std::string_view text, double& out) {
  out = api::ParseDecimal(text).value_or(-1);
  return out >= 0 ? "" : "a number such as 0.5";
}

std::string_view ParseFlag(std::string_view text, api::Duration& out) {
  out = api::Duration::Parse(text).value_or(api::Duration{-1});
  return out.nanoseconds >= 0 ? "" : "a duration such as 10m";
}

std::string_view ParseFlag(std::string_view text, TotalRange& out) {
  const auto min = api::ParseWholeNumber<int32_t>(document::Take(text, ':'));
  const auto max = api::ParseWholeNumber<int32_t>(text);
  out = {min.value_or(-1), max.value_or(-1)};
  return out.min >= 0 && out.max >= out.min ? "" : R"(a least and a most, such as "0:320")";
}

std::string_view ParseFlag(std::string_view text, std::string& out) {
  out = text;
  return {};
}

std::string_view ParseFlag(std::string_view text, std::vector<std::string>& out) {
  out.emplace_back(text);
  return {};
}

std::string_view ParseFlag(std::string_view text, std::vector<Expander>& out) {
  out.clear();
  for (std::string& name : api::Split(api::ToLower(text), ",")) {
    std::erase(name, ' ');
    if (name == "grpc") continue;  // Its address gets a warning.
    const auto found = std::ranges::find(kExpanderNames, name);
    if (found == kExpanderNames.end())
      return "random, least-waste, most-pods, least-nodes, priority or price, or several with commas between";
    out.push_back(static_cast<Expander>(found - kExpanderNames.begin()));
  }
  return {};
}

std::string TextOfSetting(document::Value value) {
  if (value.type() != document::Type::kBool) return std::string(value.text());
  return document::IsTrue(value.text()) ? "true" : "false";
}

std::string_view WithoutDashes(std::string_view name) {
  document::TakeWhile(name, "-", 2);
  return name;
}

void ListArguments(document::Value arguments, std::vector<Setting>& out) {
  bool awaits_value = false;
  for (const document::Value argument : arguments) {
    // A shell may get them all in one string.
    for (std::string_view rest = argument.text(); document::TakeWhile(rest, " \t\r\n\\"), !rest.empty();) {
      std::string_view word = rest.substr(0, rest.find_first_of(document::kSpace));
      rest.remove_prefix(word.size());
      if (std::exchange(awaits_value, false) && !word.starts_with("--")) {
        out.back().value = word;
      } else if (word.starts_with('-')) {
        const bool has_value = document::Has(word, "=");
        const std::string_view name = WithoutDashes(document::Take(word, '='));
        const FlagRow* row = FindFlag(name);
        awaits_value = !has_value && (row == nullptr || !std::holds_alternative<bool Flags::*>(row->member));
        out.push_back({std::string(name), has_value ? std::string(word) : "true", argument});
      }
    }
  }
}

}  // namespace

std::string_view ToString(Expander expander) { return kExpanderNames.at(static_cast<size_t>(expander)); }

Flags Flags::Of(const config::Release& release, config::Provider provider) {
  Flags flags;
  const bool is_aks = provider == config::Provider::kAks;
  const bool draws = is_aks || !release.Has(config::Behaviour::kLeastWasteByDefault);
  flags.expander = {draws ? Expander::kRandom : Expander::kLeastWaste};
  flags.skip_nodes_with_local_storage = !is_aks;
  flags.enable_dynamic_resource_allocation = release.Has(config::Behaviour::kAutoscalerCountsDevices);
  return flags;
}

std::vector<Setting> ListSettings(document::Value flags) {
  std::vector<Setting> settings;
  if (flags.type() == document::Type::kList) {
    ListArguments(flags, settings);
    return settings;
  }
  for (const document::Value member : flags) {
    const std::string name(WithoutDashes(member.key()));
    if (member.type() != document::Type::kList) {
      if (!member.is_null()) settings.push_back({name, TextOfSetting(member), member});
      continue;
    }
    const size_t first = settings.size();
    for (const document::Value element : member) {
      if (name == "expander" && settings.size() > first) {
        settings.back().value += "," + TextOfSetting(element);
      } else {
        settings.push_back({name, TextOfSetting(element), element});
      }
    }
  }
  return settings;
}

FlagKind KindOfFlag(std::string_view name) {
  if (const FlagRow* row = FindFlag(name)) return row->kind;
  if (document::IsOneOf(name, kUnmodelledFlags)) return FlagKind::kUnmodelled;
  return document::IsOneOf(name, kHarmlessFlags) ? FlagKind::kHarmless : FlagKind::kUnknown;
}

std::string_view ClosestFlag(std::string_view name) {
  std::string dashed(name);
  std::ranges::replace(dashed, '_', '-');
  std::vector<std::string_view> known;
  known.reserve(kFlagRows.size());
  for (const FlagRow& row : kFlagRows) known.push_back(row.name);
  return document::Closest(dashed, known);
}

std::string Set(const Setting& setting, Flags& flags) {
  const FlagRow* row = FindFlag(setting.name);
  if (row == nullptr) return {};
  Flags changed = flags;
  std::string_view wanted =
      std::visit([&](auto member) { return ParseFlag(setting.value, changed.*member); }, row->member);
  if (wanted.empty() && changed.scan_interval < api::Duration::Seconds(1)) wanted = "at least 1s";
  if (!wanted.empty()) return "must be " + std::string(wanted);
  flags = std::move(changed);
  return {};
}

}  // namespace schedlab::autoscaler
