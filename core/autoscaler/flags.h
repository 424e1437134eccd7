#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "api/time.h"
#include "config/provider.h"
#include "config/release.h"

// The command line of cluster-autoscaler.
namespace schedlab::autoscaler {

enum class Expander : uint8_t { kRandom, kLeastWaste, kMostPods, kLeastNodes, kPriority, kPrice };

std::string_view ToString(Expander expander);

struct TotalRange {
  int64_t min = 0;
  int64_t max = 0;
};

// Each member is the flag of its name, with that flag's default.
struct Flags {
  static constexpr api::Duration Minutes(int64_t count) { return {count * 60'000'000'000}; }
  // With the defaults that depend on these.
  static Flags Of(const config::Release& release, config::Provider provider);

  api::Duration scan_interval{10'000'000'000};
  int64_t expendable_pods_priority_cutoff = -10;
  int64_t ok_total_unready_count = 3;
  double max_total_unready_percentage = 45;
  TotalRange cores_total{0, 320'000};
  TotalRange memory_total{0, 6'400'000};  // In GiB.
  bool enable_dynamic_resource_allocation = false;
  std::vector<std::string> startup_taints;  // With those of status-taint and ignore-taint.

  std::vector<Expander> expander;
  int64_t max_nodes_total = 0;
  int64_t max_nodes_per_scaleup = 1000;
  api::Duration new_pod_scale_up_delay;
  bool enforce_node_group_min_size = false;
  bool balance_similar_node_groups = false;
  std::vector<std::string> balancing_label;
  std::vector<std::string> balancing_ignore_label;
  double memory_difference_ratio = 0.015;
  double max_allocatable_difference_ratio = 0.05;
  double max_free_difference_ratio = 0.05;

  bool scale_down_enabled = true;
  bool scale_down_unready_enabled = true;
  double scale_down_utilization_threshold = 0.5;
  double scale_down_gpu_utilization_threshold = 0.5;
  bool ignore_daemonsets_utilization = false;
  bool ignore_mirror_pods_utilization = false;
  bool skip_nodes_with_system_pods = true;
  bool skip_nodes_with_local_storage = true;
  bool skip_nodes_with_custom_controller_pods = true;
  int64_t min_replica_count = 0;
  api::Duration blocking_system_pod_distruption_timeout = Minutes(60);  // So spelt.

  api::Duration scale_down_unneeded_time = Minutes(10);
  api::Duration scale_down_unready_time = Minutes(20);
  api::Duration scale_down_delay_after_add = Minutes(10);
  api::Duration scale_down_delay_after_delete;
  api::Duration scale_down_delay_after_failure = Minutes(3);
  api::Duration unremovable_node_recheck_timeout = Minutes(5);
  api::Duration max_pod_eviction_time = Minutes(2);
  int64_t max_graceful_termination_sec = 600;
  int64_t max_scale_down_parallelism = 10;
  int64_t max_drain_parallelism = 1;
  int64_t max_bulk_soft_taint_count = 10;

  // These say where the pools' bounds are.
  std::vector<std::string> nodes;  // MIN:MAX:NAME
  std::string status_config_map_name = "cluster-autoscaler-status";
};

struct Setting {
  std::string name;  // Without its dashes.
  std::string value;
  document::Value origin;
};

// Of a map from names to values, or of a list of arguments such as --expander=priority.
std::vector<Setting> ListSettings(document::Value flags);

enum class FlagKind : uint8_t {
  kUnknown,
  kHarmless,    // It bears on no decision.
  kUnmodelled,  // It does, once it is set.
  kValue,
  kLabelKey,
  kLocator,  // It says where something else is read from.
};

FlagKind KindOfFlag(std::string_view name);
// The flag that this is most likely a slip for, or an empty string.
std::string_view ClosestFlag(std::string_view name);
// Returns what is wrong with the value, and then changes nothing. Other flags than those of Flags do nothing.
std::string Set(const Setting& setting, Flags& flags);

}  // namespace schedlab::autoscaler
