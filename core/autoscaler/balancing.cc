#include "autoscaler/balancing.h"

#include "api/well_known.h"
#include "autoscaler/census.h"
#include "document/text.h"

namespace schedlab::autoscaler {
namespace {

using config::Provider;

bool MayDiffer(std::string_view label, const Settings& settings) {
  constexpr std::string_view kEverywhere =
      "kubernetes.io/hostname topology.kubernetes.io/zone topology.kubernetes.io/region "
      "failure-domain.beta.kubernetes.io/zone failure-domain.beta.kubernetes.io/region "
      "beta.kubernetes.io/fluentd-ds-ready kops.k8s.io/instancegroup schedlab/pool";
  constexpr auto kOfProvider = std::to_array<std::pair<Provider, std::string_view>>({
      {Provider::kEks,
       "alpha.eksctl.io/instance-id alpha.eksctl.io/nodegroup-name eks.amazonaws.com/nodegroup "
       "k8s.amazonaws.com/eniConfig lifecycle topology.ebs.csi.aws.com/zone"},
      {Provider::kGke, "topology.gke.io/zone"},
      {Provider::kAks,
       "agentpool kubernetes.azure.com/agentpool topology.disk.csi.azure.com/zone aksEngineVersion "
       "creationSource poolName resourceNameSuffix kubernetes.azure.com/consolidated-additional-properties "
       "kubernetes.azure.com/node-image-version"},
  });
  return document::IsOneOf(label, kEverywhere) ||
         api::Contains(settings.flags.balancing_ignore_label, label) ||
         std::ranges::any_of(kOfProvider, [&](const auto& row) {
           return row.first == settings.provider && document::IsOneOf(label, row.second);
         });
}

bool AreClose(int64_t a, int64_t b, double ratio) {
  const auto larger = static_cast<double>(std::max(a, b));
  return larger - static_cast<double>(std::min(a, b)) <= larger * ratio;
}

// `ratio_of` takes a resource.
bool AreClose(const api::ResourceList& a, const api::ResourceList& b, const auto& ratio_of) {
  return std::ranges::equal(a, b, [&](const auto& one, const auto& other) {
    return one.first == other.first &&
           AreClose(one.second.MilliValue(), other.second.MilliValue(), ratio_of(one.first));
  });
}

}  // namespace

bool AreSimilar(const Sample& a, const Sample& b, const Settings& settings) {
  const Flags& flags = settings.flags;
  const auto agree_on = [&](const std::string& key) {
    const std::string* own = a.node->metadata.labels.Find(key);
    const std::string* other = b.node->metadata.labels.Find(key);
    return own != nullptr && other != nullptr && *own == *other;
  };
  if (!flags.balancing_label.empty()) return std::ranges::all_of(flags.balancing_label, agree_on);
  const auto is_fine = [&](const auto& label) {
    return agree_on(label.first) || MayDiffer(label.first, settings);
  };
  const auto of_capacity = [&](std::string_view resource) {
    return resource == api::kMemory ? flags.memory_difference_ratio : 0;
  };
  const auto of_allocatable = [&](std::string_view) { return flags.max_allocatable_difference_ratio; };
  const auto is_as_free = [&](int64_t one, int64_t other) {
    return AreClose(one, other, flags.max_free_difference_ratio);
  };
  return AreClose(CapacityOf(*a.node), CapacityOf(*b.node), of_capacity) &&
         AreClose(a.node->allocatable, b.node->allocatable, of_allocatable) &&
         std::ranges::equal(a.free, b.free, is_as_free) &&
         std::ranges::all_of(a.node->metadata.labels, is_fine) &&
         std::ranges::all_of(b.node->metadata.labels, is_fine);
}

void Balance(int64_t count, std::vector<Share>& shares) {
  const auto size_of = [](const Share& one) {
    return one.size + one.more < one.max ? one.size + one.more : INT32_MAX;
  };
  for (; count > 0; --count) {
    Share& smallest = *std::ranges::min_element(shares, {}, size_of);
    if (size_of(smallest) == INT32_MAX) return;
    ++smallest.more;
  }
}

}  // namespace schedlab::autoscaler
