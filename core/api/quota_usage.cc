#include "api/quota_usage.h"

#include <fmt/format.h>

#include "api/names.h"
#include "api/pod_requests.h"
#include "document/scalar.h"
#include "document/text.h"

namespace schedlab::api {
namespace {

bool TakePrefix(std::string_view& text, std::string_view prefix) {
  const bool found = text.starts_with(prefix);
  if (found) text.remove_prefix(prefix.size());
  return found;
}

// `amount_of` is asked about each resource of the quota.
ResourceList UsageBy(const ResourceQuota& quota, const auto& amount_of) {
  ResourceList usage;
  for (const auto& [resource, hard] : quota.hard) {
    if (const Quantity amount = amount_of(std::string_view(resource)); !amount.IsZero())
      usage[resource] = amount;
  }
  return usage;
}

Quantity OneIf(bool counts) { return Quantity::Units(counts ? 1 : 0); }

// A scope of `scopes` stands for the requirement that it exists.
bool MeetsScopes(const ResourceQuota& quota, const auto& meets) {
  return std::ranges::all_of(
             quota.scopes,
             [&](const std::string& scope) { return meets(Requirement{scope, "Exists", {}}); }) &&
         std::ranges::all_of(quota.scope_selector, meets);
}

bool HasNoScope(const ResourceQuota& quota) { return quota.scopes.empty() && quota.scope_selector.empty(); }

// An empty name is no class.
bool SelectsClass(const Requirement& scope, const std::string& name) {
  if (scope.op == "Exists" || scope.op == "DoesNotExist") return name.empty() == (scope.op != "Exists");
  return (!name.empty() && Contains(scope.values, name)) == (scope.op == "In");
}

bool AsksForCompute(const ResourceRequirements& resources) {
  return std::ranges::any_of(std::array{kCpu, kMemory}, [&](std::string_view name) {
    return resources.requests.Get(name) > Quantity() || resources.limits.Get(name) > Quantity();
  });
}

bool HasBestEffortClass(const PodSpec& spec) {
  const auto asks = [](const Container& container) { return AsksForCompute(container.resources); };
  return !AsksForCompute(spec.resources) && std::ranges::none_of(spec.containers, asks) &&
         std::ranges::none_of(spec.init_containers, asks);
}

bool CrossesNamespaces(const PodAffinity& affinity) {
  const auto crosses = [](const PodAffinityTerm& term) {
    return !term.namespaces.empty() || term.namespace_selector.has_value();
  };
  return std::ranges::any_of(affinity.required, crosses) ||
         std::ranges::any_of(affinity.preferred, crosses, &WeightedPodAffinityTerm::term);
}

bool PodMeetsScope(const PodSpec& spec, const Requirement& scope) {
  const std::string_view name = scope.key;
  if (name == "Terminating" || name == "NotTerminating")
    return spec.active_deadline_seconds.has_value() == (name == "Terminating");
  if (name == "BestEffort" || name == "NotBestEffort")
    return HasBestEffortClass(spec) == (name == "BestEffort");
  if (name == "PriorityClass") return SelectsClass(scope, spec.priority_class_name);
  return name == "CrossNamespacePodAffinity" &&
         (CrossesNamespaces(spec.pod_affinity) || CrossesNamespaces(spec.pod_anti_affinity));
}

// Overhead adds only to a limit that is set.
ResourceList PodLimits(const PodSpec& spec) {
  ResourceList limits = ContainerLimits(spec);
  for (const auto& [name, amount] : spec.resources.limits) limits[name] = amount;
  for (const auto& [name, amount] : spec.overhead) {
    if (!limits.Get(name).IsZero()) limits[name] += amount;
  }
  return limits;
}

bool IsComputeResource(std::string_view name) {
  return name == kCpu || name == kMemory || name == kEphemeralStorage;
}

int64_t NodePortsOf(document::Value spec) {
  const std::string_view type = spec["type"].text();
  if (type != "NodePort" && type != "LoadBalancer") return 0;
  const document::Value ports = spec["ports"];
  const document::Value allocates = spec["allocateLoadBalancerNodePorts"];
  if (type == "NodePort" || allocates.is_null() || document::IsTrue(allocates.text()))
    return static_cast<int64_t>(ports.size());
  return std::count_if(ports.begin(), ports.end(), [](document::Value port) {
    return ParseWholeNumber(port["nodePort"].text()).value_or(0) != 0;
  });
}

}  // namespace

std::string CounterOf(const Kind& kind) {
  const size_t slash = kind.api_version.find('/');
  return slash == document::kNone
             ? "count/" + kind.Plural()
             : fmt::format("count/{}.{}", kind.Plural(), kind.api_version.substr(0, slash));
}

bool IsInScope(const Pod& pod, const ResourceQuota& quota) {
  return MeetsScopes(quota, [&](const Requirement& scope) { return PodMeetsScope(*pod.spec, scope); });
}

ResourceList QuotaUsage(const Pod& pod, const ResourceQuota& quota, bool overdue) {
  if (!IsInScope(pod, quota)) return {};
  const bool live = !overdue && !pod.IsFinished();
  std::optional<ResourceList> requests;
  std::optional<ResourceList> limits;
  return UsageBy(quota, [&](std::string_view name) {
    if (name == "count/pods" || !live) return OneIf(name == "count/pods");
    if (name == kPods) return OneIf(true);
    if (TakePrefix(name, "limits.")) {
      if (!limits) limits = PodLimits(*pod.spec);
      return IsComputeResource(name) ? limits->Get(name) : Quantity();
    }
    const bool prefixed = TakePrefix(name, "requests.");
    const bool is_extended = !IsNativeResource(name) || name.starts_with(kDeviceClassResourcePrefix);
    if (!IsComputeResource(name) && !IsHugePageResource(name) && (!prefixed || !is_extended))
      return Quantity();
    if (!requests) requests = PodRequests(*pod.spec, {.status = &pod.status});
    return requests->Get(name);
  });
}

ResourceList QuotaUsage(const PersistentVolumeClaim& claim, const ResourceQuota& quota) {
  const auto meets = [&](const Requirement& scope) {
    return scope.key == "VolumeAttributesClass" &&
           SelectsClass(scope, claim.spec.volume_attributes_class_name);
  };
  if (!MeetsScopes(quota, meets)) return {};
  const std::string of_class = claim.ClassName().append(kStorageClassQuotaInfix);
  Quantity size = claim.Size();
  if (size != Quantity::Units(size.Value())) size = Quantity::Units(size.Value());
  return UsageBy(quota, [&](std::string_view name) {
    if (!TakePrefix(name, of_class) && name == "count/persistentvolumeclaims") return OneIf(true);
    return name == "requests.storage" ? size : OneIf(name == "persistentvolumeclaims");
  });
}

ResourceList QuotaUsage(const ResourceClaim& claim, const ResourceQuota& quota) {
  if (!HasNoScope(quota)) return {};
  const ResourceList devices = claim.spec->DevicesByClass();
  return UsageBy(quota, [&](std::string_view name) {
    if (name.ends_with(kDeviceClassQuotaSuffix))
      return devices.Get(name.substr(0, name.size() - kDeviceClassQuotaSuffix.size()));
    if (TakePrefix(name, "requests.")) return claim.extended_usage.Get(name);
    return OneIf(name == "count/resourceclaims.resource.k8s.io");
  });
}

ResourceList QuotaUsage(const Service& service, const ResourceQuota& quota) {
  if (!HasNoScope(quota)) return {};
  const document::Value spec = service.metadata.origin["spec"];
  return UsageBy(quota, [&](std::string_view name) {
    if (name == "services.nodeports") return Quantity::Units(NodePortsOf(spec));
    if (name == "services.loadbalancers") return OneIf(spec["type"].text() == "LoadBalancer");
    return OneIf(name == "services" || name == "count/services");
  });
}

ResourceList CountedUsage(const ObjectMeta& object, const ResourceQuota& quota) {
  const Kind* kind = FindKind(object.kind);
  if (kind == nullptr || !HasNoScope(quota)) return {};
  const std::string plural = kind->Plural();
  const std::string counter = CounterOf(*kind);
  const bool has_alias = document::IsOneOf(plural, "replicationcontrollers resourcequotas");
  return UsageBy(
      quota, [&](std::string_view name) { return OneIf(name == counter || (has_alias && name == plural)); });
}

}  // namespace schedlab::api
