#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "api/node.h"

// Managed clusters: how each is known, and what its API server runs beyond Kubernetes' defaults.
namespace schedlab::config {

enum class Provider : uint8_t { kNone, kEks, kGke, kAks, kOpenShift };

// In the order of the enumerators.
inline constexpr auto kProviderNames =
    std::to_array<std::string_view>({"none", "eks", "gke", "aks", "openshift"});

inline std::string_view NameOf(Provider provider) { return kProviderNames.at(static_cast<size_t>(provider)); }

inline constexpr std::string_view kGkeScheduler = "gke.io/optimize-utilization-scheduler";
inline constexpr std::string_view kAksScheduler = "aks-system";

struct ProviderDescription {
  Provider provider;
  std::string_view title;       // As prose has it.
  std::string_view in_version;  // A part of its kubelets' versions.
  std::string_view labels;      // Keys that only its nodes have, with spaces between them.
  // The kind and the name of the object that configures its scheduler, if it has one.
  std::string_view scheduler_kind;
  std::string_view scheduler_object;
  // Admission plugins.
  bool extended_resource_toleration = false;
  bool pod_node_selector = false;
  bool pod_toleration_restriction = false;
  bool project_node_selector = false;
};

// The first whose sign the node bears.
Provider ProviderOf(const api::Node& node);

// In the order of the enum.
std::span<const ProviderDescription> Providers();
const ProviderDescription& Describe(Provider provider);

// "1.34 on EKS", from the names in a result.
std::string ReleaseOn(std::string_view release, std::string_view provider);

// Whether a provider gives a meaning to this key of a label, or name of a scheduler or an object.
bool IsProvidersName(std::string_view name);

}  // namespace schedlab::config
