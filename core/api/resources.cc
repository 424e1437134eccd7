#include "api/resources.h"

#include "api/names.h"
#include "document/text.h"

namespace schedlab::api {

void AddTo(ResourceList& total, const ResourceList& more) {
  for (const auto& [name, amount] : more) total[name] += amount;
}

void RaiseTo(ResourceList& most, const ResourceList& other) {
  for (const auto& [name, amount] : other) {
    if (const Quantity* known = most.Find(name); known == nullptr || amount > *known) most[name] = amount;
  }
}

bool IsNativeResource(std::string_view name) {
  return name.find('/') == std::string_view::npos || document::Has(name, "kubernetes.io/");
}

bool IsExtendedResource(std::string_view name) {
  // A quota must be able to name it.
  return !IsNativeResource(name) && !name.starts_with("requests.") &&
         CheckQualifiedName("requests." + std::string(name)).empty();
}

bool IsHugePageResource(std::string_view name) { return name.starts_with("hugepages-"); }

bool IsScalarResource(std::string_view name) {
  return IsExtendedResource(name) || IsHugePageResource(name) || document::Has(name, "kubernetes.io/") ||
         name.starts_with("attachable-volumes-");
}

bool IsPodLevelResource(std::string_view name) {
  return name == kCpu || name == kMemory || IsHugePageResource(name);
}

void Decode(document::Field field, ResourceRequirements& out) {
  field.Read("ResourceRequirements", {{"requests", out.requests}, {"limits", out.limits}});
}

}  // namespace schedlab::api
