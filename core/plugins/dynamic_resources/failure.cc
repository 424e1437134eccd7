#include <fmt/format.h>

#include "plugins/dynamic_resources/trace.h"

namespace schedlab::plugins::dra {
namespace {

std::string SelectorError(const api::CompiledSelector& selector, const DeviceInfo& device) {
  if (!selector.errors().empty()) return "CEL compile error: " + selector.refusal();
  return "CEL runtime error: " + selector.Match(device.slice->object->driver, *device.device).error->message;
}

}  // namespace

std::string Failure::Message(const Demand& demand, std::span<const std::string> claims) const {
  using enum Kind;
  if (kind == kUnknownConstraint) {
    const Demand::Constraint& constraint = demand.constraints[index];
    return fmt::format("claim {}, constraint #{}: empty constraint (unsupported constraint type?)",
                       claims[constraint.claim], constraint.position);
  }
  const std::string& claim = claims[slot->claim];
  const auto of_request = [&](std::string_view problem) {
    return fmt::format("claim {}, request {}: {}", claim, slot->OwnName(), problem);
  };
  const std::string parent = slot->name.substr(0, slot->name.find('/'));
  switch (kind) {
    case kClassSelector:
      return fmt::format("class {}: selector #{}: {}", slot->device_class->metadata.name, index,
                         SelectorError(*slot->class_selectors[index], *device));
    case kSelector:
      return fmt::format("claim {}: selector #{}: {}", claim, index,
                         SelectorError(*slot->selectors[index], *device));
    case kAllOfIncompletePool:
    case kAllOfInvalidPool:
      return of_request(fmt::format("asks for all devices, but resource pool {}/{} is currently {}",
                                    pool->driver, pool->name,
                                    kind == kAllOfInvalidPool ? "invalid" : "being updated"));
    case kInvalidPool:
      return fmt::format("pool {} is invalid: {}", pool->name, pool->invalid_reason);
    case kAllAgainstConstraint:
      return of_request("cannot add device " + device->Name() +
                        " because a claim constraint would not be satisfied");
    case kTooManyDevices:
      return fmt::format("claim {}: number of requested devices {} exceeds the claim limit of {}", claim,
                         index, api::kAllocationResultsMaxSize);
    case kAlwaysTooManyDevices:
      return "allocation max size exceeded";
    case kNoClass:
      return of_request(
          fmt::format("could not retrieve device class {0}: deviceclass.resource.k8s.io \"{0}\" not found",
                      slot->spec->device_class_name));
    case kNeedsPrioritizedList:
      return fmt::format(
          "claim {}, request {}: has subrequests, but the DRAPrioritizedList feature is disabled", claim,
          parent);
    case kNeedsAdminAccess:
      return of_request("admin access is requested, but the feature is disabled");
    case kNeedsCapacity:
      return fmt::format(
          "claim {}, {} {}: has capacity requests, but the DRAConsumableCapacity feature is disabled", claim,
          slot->subrequest ? "subrequest" : "request", slot->OwnName());
    case kCrash:
      return of_request(
          fmt::format("this kube-scheduler would crash, as the request needs more devices than the "
                      "slice {} has while DRAConsumableCapacity is on",
                      device->slice->object->metadata.name));
    case kUnknownConstraint:
      break;
  }
  return {};
}

}  // namespace schedlab::plugins::dra
