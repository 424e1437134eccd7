#include "config/provider.h"

#include <algorithm>
#include <array>

#include "document/text.h"

namespace schedlab::config {
namespace {

// A providerID names only the cloud, on which anyone can run Kubernetes, so it is no sign.
constexpr auto kProviders = std::to_array<ProviderDescription>({
    {.provider = Provider::kNone},
    {.provider = Provider::kEks,
     .title = "EKS",
     .in_version = "-eks-",
     .labels = "eks.amazonaws.com/nodegroup eks.amazonaws.com/compute-type",
     .extended_resource_toleration = true},
    {.provider = Provider::kGke,
     .title = "GKE",
     .in_version = "-gke.",
     .labels = "cloud.google.com/gke-nodepool",
     .extended_resource_toleration = true},
    {.provider = Provider::kAks,
     .title = "AKS",
     .labels = "kubernetes.azure.com/cluster kubernetes.azure.com/agentpool",
     .scheduler_kind = "SchedulerConfiguration",
     .scheduler_object = "upstream",
     .extended_resource_toleration = true,
     .pod_node_selector = true,
     .pod_toleration_restriction = true},
    {.provider = Provider::kOpenShift,
     .title = "OpenShift",
     .labels = "node.openshift.io/os_id",
     .scheduler_kind = "Scheduler",
     .scheduler_object = "cluster",
     .pod_node_selector = true,
     .pod_toleration_restriction = true,
     .project_node_selector = true},
});

}  // namespace

Provider ProviderOf(const api::Node& node) {
  static const auto kLabels = [] {
    api::FlatMap<Provider> labels;
    for (const ProviderDescription& one : kProviders) {
      for (std::string_view keys = one.labels; !keys.empty();)
        labels[document::Take(keys, ' ')] = one.provider;
    }
    return labels;
  }();
  const std::string_view version = node.kubelet_version;
  Provider first = Provider::kNone;
  const auto see = [&](Provider one) { first = first == Provider::kNone ? one : std::min(first, one); };
  for (const ProviderDescription& one : kProviders) {
    if (!one.in_version.empty() && document::Has(version, one.in_version)) see(one.provider);
  }
  for (const auto& [key, value] : node.metadata.labels) {
    if (const Provider* one = kLabels.Find(key)) see(*one);
  }
  return first;
}

std::span<const ProviderDescription> Providers() { return kProviders; }

const ProviderDescription& Describe(Provider provider) {
  return kProviders.at(static_cast<size_t>(provider));
}

std::string ReleaseOn(std::string_view release, std::string_view provider) {
  std::string text(release);
  for (const ProviderDescription& one : kProviders) {
    if (NameOf(one.provider) == provider) text.append(" on ").append(one.title);
  }
  return text;
}

bool IsProvidersName(std::string_view name) {
  return name == kGkeScheduler || name == kAksScheduler ||
         std::ranges::any_of(kProviders, [&](const auto& one) {
           return document::IsOneOf(name, one.labels) || document::IsOneOf(name, one.scheduler_object);
         });
}

}  // namespace schedlab::config
