#include "autoscaler/karpenter/instances.h"

#include <bit>

#include "api/names.h"
#include "api/well_known.h"
#include "autoscaler/census.h"
#include "document/text.h"

namespace schedlab::autoscaler::karpenter {
namespace {

using api::Quantity;

constexpr std::string_view kLabelCapacityType = "karpenter.sh/capacity-type";
constexpr std::string_view kUnknownZone = "unknown";
constexpr auto kCores = std::to_array<int64_t>({1, 2, 4, 8, 16, 32, 48, 64, 96, 128, 192});
// AWS's categories, and their GiB for each core.
constexpr auto kCategories =
    std::to_array<std::pair<std::string_view, int64_t>>({{"c", 2}, {"m", 4}, {"r", 8}});
constexpr int64_t kPodsPerNode = 110;
constexpr int64_t kReservedMillicores = 100;
constexpr int64_t kAllocatablePercentOfMemory = 90;
constexpr int64_t kDiskBytes = int64_t{100} << 30;

Quantity Mebibytes(int64_t count) { return Quantity::Units(count << 20, Quantity::Format::kBinarySI); }

Instance MakeInstance(int64_t cores, int64_t gib_per_core, const api::ResourceList& requests) {
  const int64_t mib = cores * gib_per_core * 1024;
  Instance instance;
  for (const auto& [resource, amount] : requests) {
    if (!api::IsScalarResource(resource)) continue;
    const auto wanted = static_cast<uint64_t>(std::clamp<int64_t>(amount.Value(), 0, INT64_MAX / 4));
    instance.capacity[resource] = Quantity::Units(static_cast<int64_t>(std::bit_ceil(wanted)));
  }
  instance.capacity[api::kPods] = Quantity::Units(kPodsPerNode);
  instance.capacity[api::kEphemeralStorage] =
      std::max(Mebibytes(kDiskBytes >> 20), requests.Get(api::kEphemeralStorage));
  instance.allocatable = instance.capacity;
  instance.capacity[api::kCpu] = Quantity::Units(cores);
  instance.capacity[api::kMemory] = Mebibytes(mib);
  instance.allocatable[api::kCpu] = Quantity::Milli((cores * 1000) - kReservedMillicores);
  instance.allocatable[api::kMemory] = Mebibytes(mib * kAllocatablePercentOfMemory / 100);
  for (const char* key : {"karpenter.k8s.aws/instance-cpu", "karpenter.azure.com/sku-cpu"})
    instance.labels[key] = std::to_string(cores);
  for (const char* key : {"karpenter.k8s.aws/instance-memory", "karpenter.azure.com/sku-memory"})
    instance.labels[key] = std::to_string(mib);
  return instance;
}

// Like a node of that type, or else by a name such as m5.2xlarge.
std::optional<Instance> InstanceOfType(const std::string& type, const api::ResourceList& requests,
                                       const cluster::NodeTable& nodes) {
  std::optional<Instance> instance;
  nodes.Matching(api::StringMap{{std::string(api::kLabelInstanceType), type}})
      .ForEach([&](cluster::NodeId node) {
        if (!instance) instance = {CapacityOf(nodes[node]), nodes[node].allocatable};
      });
  std::string_view size = std::string_view(type).substr(type.find('.') + 1);
  const int64_t times =
      api::ParseWholeNumber<uint8_t>(document::TakeWhile(size, document::kDigits)).value_or(1);
  if (!instance && (size == "large" || size == "xlarge")) {
    const int64_t gib_per_core = type.starts_with('c') ? 2 : type.starts_with('r') ? 8 : 4;
    instance = MakeInstance(size == "large" ? 2 : 4 * times, gib_per_core, requests);
  }
  if (instance) instance->labels[api::kLabelInstanceType] = type;
  return instance;
}

std::vector<Instance> UsualInstances(const Requirements& requirements, const api::ResourceList& requests) {
  constexpr std::string_view kLabelCategory = "karpenter.k8s.aws/instance-category";
  const Values& categories = requirements.Of(kLabelCategory);
  const auto is_allowed = [&](const auto& category) { return categories.Has(std::string(category.first)); };
  const bool is_other = std::ranges::none_of(kCategories, is_allowed);
  std::vector<Instance> instances;
  for (const int64_t cores : kCores) {
    for (const auto& category : kCategories) {
      if (!is_other && !is_allowed(category)) continue;
      instances.push_back(MakeInstance(cores, category.second, requests));
      if (!is_other) instances.back().labels[kLabelCategory] = category.first;
    }
  }
  return instances;
}

// Of the preferred values those that are allowed, or else all that are listed.
std::vector<std::string> Choices(const Values& values, const std::vector<std::string>& preferred) {
  std::vector<std::string> choices;
  std::ranges::copy_if(preferred, std::back_inserter(choices),
                       [&](const std::string& one) { return values.Has(one); });
  if (choices.empty() && values.only() != nullptr)
    choices.assign(values.only()->begin(), values.only()->end());
  if (choices.empty() && !values.empty()) choices.push_back(values.Any());
  return choices;
}

// Of each zone that has nodes: the labels by which one of those tells its zone and region.
std::map<std::string, api::StringMap> KnownZones(const cluster::NodeTable& nodes) {
  std::map<std::string, api::StringMap> zones;
  for (const cluster::NodeId id : nodes.in_arrival_order()) {
    const std::string* zone = nodes[id].metadata.labels.Find(api::kLabelZone);
    if (zone == nullptr || zones.contains(*zone)) continue;
    for (const auto& [key, value] : nodes[id].metadata.labels) {
      if (NormalKey(key) == api::kLabelZone || NormalKey(key) == api::kLabelRegion ||
          key.ends_with("/zone-id"))
        zones[*zone][key] = value;
    }
  }
  return zones;
}

}  // namespace

std::vector<Instance> InstancesFor(const Requirements& requirements, const api::ResourceList& requests,
                                   const cluster::NodeTable& nodes) {
  std::vector<Instance> instances;
  if (const std::set<std::string>* types = requirements.Of(api::kLabelInstanceType).only()) {
    for (const std::string& type : *types) {
      if (auto instance = InstanceOfType(type, requests, nodes)) instances.push_back(*std::move(instance));
    }
  }
  if (instances.empty()) instances = UsualInstances(requirements, requests);
  std::erase_if(instances, [&](const Instance& one) {
    return std::ranges::any_of(
        one.labels, [&](const auto& label) { return !requirements.Of(label.first).Has(label.second); });
  });
  std::ranges::stable_sort(instances, {}, [](const Instance& one) {
    return std::pair(one.capacity.Get(api::kCpu), one.capacity.Get(api::kMemory));
  });
  return instances;
}

std::vector<api::StringMap> PlacementsFor(const Requirements& requirements, const cluster::NodeTable& nodes) {
  api::StringMap common;
  for (const auto& [key, values] : requirements.all()) {
    if (!values.AllowsAbsence()) common[key] = values.Any();
  }
  for (const auto& [key, usual] : {std::pair(api::kLabelOs, "linux"), {api::kLabelArch, "amd64"}}) {
    for (const std::string& value : Choices(requirements.Of(key), {usual, "arm64", "windows"})) {
      common[key] = value;
      break;
    }
  }
  const std::map<std::string, api::StringMap> known = KnownZones(nodes);
  std::vector<std::string> zones;
  zones.reserve(known.size());
  for (const auto& one : known) zones.push_back(one.first);
  if (const std::set<std::string>* listed = requirements.Of(api::kLabelZone).only())
    zones.assign(listed->begin(), listed->end());
  if (zones.empty()) zones.emplace_back(kUnknownZone);
  const Values& types = requirements.Of(kLabelCapacityType);
  std::vector<api::StringMap> placements;
  // A pool that does not name spot gets none.
  for (const std::string& type :
       Choices(types, {types.only() != nullptr ? "spot" : "on-demand", "on-demand"})) {
    for (const std::string& zone : Choices(requirements.Of(api::kLabelZone), zones)) {
      api::StringMap labels = common;
      labels[kLabelCapacityType] = type;
      labels[api::kLabelZone] = zone;
      if (const auto peer = known.find(zone); peer != known.end()) {
        for (const auto& [key, value] : peer->second) labels[key] = value;
      }
      for (const std::string& alias : requirements.aliases()) {
        if (const std::string value = labels.Get(NormalKey(alias)); !value.empty()) labels[alias] = value;
      }
      if (!api::Contains(placements, labels)) placements.push_back(std::move(labels));
    }
  }
  return placements;
}

}  // namespace schedlab::autoscaler::karpenter
