#include <fmt/format.h>

#include "api/pod_requests.h"
#include "apiserver/validation/parts.h"

namespace schedlab::apiserver {
namespace {

using api::Quantity;
using NameCheck = void (*)(std::string_view, const Path&, FieldErrors&);

constexpr auto kCountedResources = std::to_array<std::string_view>(
    {"pods", "resourcequotas", "services", "replicationcontrollers", "secrets", "configmaps",
     "persistentvolumeclaims", "services.nodeports", "services.loadbalancers"});
constexpr auto kQuotaResources = std::to_array<std::string_view>(
    {"requests.cpu", "requests.memory", "requests.ephemeral-storage", "requests.storage", "limits.cpu",
     "limits.memory", "limits.ephemeral-storage"});

bool HasDomain(std::string_view name) { return name.find('/') != std::string_view::npos; }

bool IsStandardForContainers(std::string_view name) {
  return api::IsPodLevelResource(name) || name == api::kEphemeralStorage;
}

bool IsStandard(std::string_view name) {
  return IsStandardForContainers(name) || name == api::kStorage || name.starts_with("requests.hugepages-") ||
         api::Contains(kCountedResources, name) || api::Contains(kQuotaResources, name);
}

void ValidatePodResourceName(std::string_view name, const Path& path, FieldErrors& errors) {
  if (ValidateResourceName(name, path, errors) && !api::IsPodLevelResource(name)) {
    errors.NotSupported(path, name, {"cpu", "hugepages-", "memory"});
  }
}

void ValidateWholePages(std::string_view name, Quantity amount, const Path& path, FieldErrors& errors) {
  if (!api::IsHugePageResource(name)) return;
  const auto page = Quantity::Parse(name.substr(name.find('-') + 1));
  if (page && *page > Quantity() && page->MilliValue() % 1000 == 0 && amount.Value() % page->Value() == 0) {
    return;
  }
  errors.Invalid(path, amount.ToString(),
                 fmt::format("{} is not positive integer multiple of {}", amount.ToString(), name));
}

void ValidateAgainstLimit(std::string_view name, Quantity request, const Quantity* limit, const Path& path,
                          FieldErrors& errors) {
  const bool overcommit = IsOvercommitAllowed(name);
  if (limit == nullptr) {
    if (!overcommit)
      errors.Required(path.Child("limits"), "Limit must be set for non overcommitable resources");
  } else if (overcommit ? request > *limit : request != *limit) {
    errors.Invalid(path.Child("requests"), request.ToString(),
                   fmt::format("must be {}equal to {} limit of {}", overcommit ? "less than or " : "", name,
                               limit->ToString()));
  }
}

void ValidateRequirements(const api::ResourceRequirements& resources, NameCheck check_name, const Path& path,
                          FieldErrors& errors) {
  bool huge_pages = false;
  bool cpu_or_memory = false;
  for (const api::ResourceList* list : {&resources.limits, &resources.requests}) {
    const bool requests = list == &resources.requests;
    const Path list_path = path.Child(requests ? "requests" : "limits");
    for (const auto& [name, amount] : *list) {
      const Path at = list_path.Key(name);
      check_name(name, at, errors);
      ValidateAmount(name, amount, at, errors);
      if (requests) ValidateAgainstLimit(name, amount, resources.limits.Find(name), path, errors);
      ValidateWholePages(name, amount, at, errors);
      huge_pages |= api::IsHugePageResource(name);
      cpu_or_memory |= name == api::kCpu || name == api::kMemory;
    }
  }
  if (huge_pages && !cpu_or_memory) errors.Forbidden(path, "HugePages require cpu or memory");
}

void ValidateCovers(const api::ResourceList& pod, std::string_view name, Quantity total,
                    std::string_view list, const Path& path, FieldErrors& errors) {
  if (const Quantity* own = pod.Find(name); own != nullptr && total > *own) {
    errors.Invalid(
        path.Child(list).Key(name), own->ToString(),
        fmt::format("must be greater than or equal to aggregate container {} of {}", list, total.ToString()));
  }
}

}  // namespace

bool IsOvercommitAllowed(std::string_view resource) {
  return api::IsNativeResource(resource) && !api::IsHugePageResource(resource);
}

bool IsStandardForQuotas(std::string_view name) { return IsStandard(name) && name != api::kStorage; }

bool ValidateResourceName(std::string_view name, const Path& path, FieldErrors& errors) {
  auto complaints = api::CheckQualifiedName(name);
  if (complaints.empty() && !HasDomain(name) && !IsStandard(name)) {
    complaints.emplace_back("must be a standard resource type or fully qualified");
  }
  for (const std::string& complaint : complaints) errors.Invalid(path, name, complaint);
  return complaints.empty();
}

void ValidateContainerResourceName(std::string_view name, const Path& path, FieldErrors& errors) {
  if (name == api::kCpu || name == api::kMemory) return;
  ValidateResourceName(name, path, errors);
  if (!HasDomain(name) && !IsStandardForContainers(name)) {
    errors.Invalid(path, name, "must be a standard resource for containers");
  } else if (!api::IsNativeResource(name) && !api::IsExtendedResource(name)) {
    errors.Invalid(path, name, "doesn't follow extended resource name standard");
  }
}

void ValidateAmount(std::string_view resource, Quantity amount, const Path& path, FieldErrors& errors) {
  if (amount < Quantity()) errors.Invalid(path, amount.ToString(), kNotNegative);
  if (amount != Quantity::Units(amount.Value()) &&
      (api::Contains(kCountedResources, resource) || api::IsExtendedResource(resource))) {
    errors.Invalid(path, amount.ToString(), "must be an integer");
  }
}

void ValidateContainerResources(const api::ResourceRequirements& resources, const Path& path,
                                FieldErrors& errors) {
  ValidateRequirements(resources, ValidateContainerResourceName, path, errors);
}

void ValidateOverhead(const api::ResourceList& overhead, const Path& path, FieldErrors& errors) {
  ValidateContainerResources({.requests = {}, .limits = overhead}, path, errors);
}

void ValidatePodLevelResources(const api::PodSpec& spec, const Path& path, FieldErrors& errors) {
  const auto& [requests, limits] = spec.resources;
  if (requests.empty() && limits.empty()) return;
  ValidateRequirements(spec.resources, ValidatePodResourceName, path, errors);
  for (const auto& [name, total] : api::ContainerRequests(spec)) {
    ValidateCovers(requests, name, total, "requests", path, errors);
  }
  for (const auto& [name, total] : api::ContainerLimits(spec)) {
    if (api::IsHugePageResource(name)) ValidateCovers(limits, name, total, "limits", path, errors);
  }
  for (size_t i = 0; i < spec.containers.size(); ++i) {
    for (const auto& [name, limit] : spec.containers[i].resources.limits) {
      if (const Quantity* most = limits.Find(name); most != nullptr && limit > *most) {
        errors.Invalid(path.Child("containers").Index(i).Key(name).Child("limits"), limit.ToString(),
                       "must be less than or equal to pod limits of " + most->ToString());
      }
    }
  }
}

}  // namespace schedlab::apiserver
