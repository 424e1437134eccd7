#include "plugins/dynamic_resources/explain_teller.h"

#include "config/behaviours.h"
#include "plugins/dynamic_resources/filter.h"

namespace schedlab::plugins::dra {
namespace {

// The name of its request.
std::string_view ParentOf(const Slot& slot) {
  return std::string_view(slot.name).substr(0, slot.name.find('/'));
}

std::string NoneAtAll(const Impasse& impasse) {
  return impasse.other_drivers.empty() ? "the node has no devices"
                                       : "the node has only devices of " + Listed(impasse.other_drivers);
}

}  // namespace

std::string StateOf(const cluster::PoolView& pool) {
  const std::string name = fmt::format("the pool {} of {}", pool.name, pool.driver);
  if (pool.invalid()) return fmt::format("{} is invalid: {}", name, pool.invalid_reason);
  return fmt::format("{} is incomplete: it should have {}, and the node sees {}", name,
                     Counted(pool.slices_expected, "slice"), pool.slices_found);
}

Position PlaceOfPool(const cluster::PoolView& pool) {
  return pool.slices.empty() ? Position()
                             : pool.slices[0]->object->metadata.origin["spec"]["pool"].position();
}

std::string OnOneLine(const std::string& gist, const std::vector<Point>& points) {
  return gist + (points.empty() ? "" : ": ") + api::Join(TextsOf(points, &Point::text), "; ");
}

Teller::Teller(const Cycle& cycle, State& state, NodeId node, uint32_t first_request)
    : pod_(cycle.pod()),
      cluster_(cycle.cluster()),
      node_(node),
      search_(state.search),
      outcome_(state.VerdictOn(cycle, node).outcome),
      errand_(cycle, state, node, first_request),
      inquest_(HoldInquest(cluster_, errand_, node)) {
  state.traced_steps += inquest_.steps;
}

std::optional<Tale> Teller::Tell() const {
  using enum Search::Outcome;
  // The scheduler itself would not meet an error or the limit there.
  if (errand_.first_request > 0 && inquest_.outcome != kNone) return std::nullopt;
  if (inquest_.outcome == kFailed) return TellFailure(inquest_.failure);
  std::optional<Tale> tale;
  if (outcome_ == kFound || outcome_ == kFailed) return tale;
  if (!inquest_.impasses.empty()) tale = TellRequest();
  if (outcome_ != kTimedOut) {
    if (tale && inquest_.outcome == kTimedOut)
      tale->points.push_back({"the search is long, and this is from its start alone"});
    return tale;
  }
  Tale limit{.ground = Ground::kDevices,
             .title = "Search for devices",
             .lack = "too many combinations of devices to try",
             .gist = DescribeLimit(search_) + ", which stands for the scheduler's filterTimeout",
             .is_error = cluster_.release().Has(config::Behaviour::kDeviceErrors)};
  if (!tale) return limit;
  limit.slot = tale->slot;
  limit.points = std::move(tale->points);
  limit.points.insert(limit.points.begin(), {"it was held up where " + tale->gist});
  return limit;
}

std::vector<std::string> Teller::TellChoices() const {
  if (inquest_.outcome != Search::Outcome::kFound) return {};
  return TextsOf(inquest_.impasses, [&](const Impasse& one) {
    return fmt::format(
        "The choice {} of {} was passed over, as {}.", one.slot->name,
        ClaimPhrase(pod_, errand_.claims[one.slot->claim]),
        one.was_filled ? "a later request then fails" : OnOneLine("it " + Need(one), PointsOf(one)));
  });
}

std::string Teller::Brief(const Slot& slot) const { return Brief(slot, slot.name); }

std::string Teller::Brief(const Slot& slot, std::string_view name) const {
  return errand_.claims.size() > 1 || IsExtended(slot) ? Full(slot, name) : fmt::format("request {}", name);
}

std::string Teller::Full(const Slot& slot) const { return Full(slot, slot.name); }

std::string Teller::Full(const Slot& slot, std::string_view name) const {
  if (!IsExtended(slot))
    return fmt::format("request {} of {}", name, ClaimPhrase(pod_, errand_.claims[slot.claim]));
  const api::ContainerExtendedResourceRequest& mapping = MappingOf(slot);
  const bool is_sole = std::ranges::count(errand_.mappings, mapping.resource_name,
                                          &api::ContainerExtendedResourceRequest::resource_name) == 1;
  return fmt::format("the request {}for {}", is_sole ? "" : "of container " + mapping.container_name + " ",
                     mapping.resource_name);
}

const api::ContainerExtendedResourceRequest& Teller::MappingOf(const Slot& slot) const {
  static const api::ContainerExtendedResourceRequest kUnmapped{.resource_name = "an extended resource"};
  const auto found =
      std::ranges::find(errand_.mappings, slot.name, &api::ContainerExtendedResourceRequest::request_name);
  return found != errand_.mappings.end() ? *found : kUnmapped;
}

bool Teller::IsExtended(const Slot& slot) const {
  return EntryFor(pod_, errand_.claims[slot.claim]) == nullptr;
}

const api::DeviceConstraint& Teller::ConstraintAt(size_t index) const {
  return *errand_.demand().constraints[index].spec;
}

Tale Teller::TellRequest() const {
  const Impasse& closest = inquest_.impasses[inquest_.closest];
  const Slot& slot = *closest.slot;
  const std::string request = Full(slot, ParentOf(slot));
  Tale tale = Sum(closest);
  if (inquest_.impasses.size() == 1) {
    tale.gist = Full(slot) + " " + Need(closest);
    tale.points = PointsOf(closest);
  } else if (std::ranges::all_of(inquest_.impasses, [](const Impasse& one) {
               return one.total + one.objections.size() + one.overflow == 0;
             })) {
    std::vector<std::string> classes;
    for (const Impasse& one : inquest_.impasses) {
      if (!api::Contains(classes, one.slot->spec->device_class_name))
        classes.push_back(one.slot->spec->device_class_name);
    }
    tale.lack = "no device of class " + api::Join(classes, " or ");
    tale.gist = fmt::format("{} needs devices of class {}, and {}", request, api::Join(classes, " or "),
                            NoneAtAll(closest));
  } else {
    tale.gist = fmt::format("{} can have none of its {} choices", request, inquest_.impasses.size());
    for (const Impasse& one : inquest_.impasses) {
      const Objection* chief = one.Chief();
      tale.points.push_back({OnOneLine(fmt::format("{} {}", one.slot->OwnName(), Need(one)), PointsOf(one)),
                             chief != nullptr && chief->kind == Kind::kSelector
                                 ? Describe(one, *chief).position
                                 : one.slot->spec->origin.value.position()});
    }
  }
  AddEarlierRequests(closest, tale.points);
  if (const auto resource =
          IsExtended(slot) ? cluster_.pods().resources().Find(MappingOf(slot).resource_name) : std::nullopt;
      resource && !LeavesToDevices(cluster_, *resource, node_))
    tale.points.push_back(
        {"the node lists that resource itself, but by a fault of this release the pod needs devices for it "
         "too"});
  for (const auto& pool : cluster_.device_reach().PoolsOf(node_)) {
    if ((pool->incomplete() || pool->invalid()) && !api::Contains(closest.other_drivers, pool->driver))
      tale.points.push_back({StateOf(*pool), PlaceOfPool(*pool)});
  }
  return tale;
}

Tale Teller::Sum(const Impasse& impasse) const {
  const Slot& slot = *impasse.slot;
  const Objection* chief = impasse.Chief();
  const std::string request = Brief(slot);
  const std::string of_class = "of class " + slot.spec->device_class_name;
  const auto tale = [&](Ground ground, std::string title, std::string lack) {
    return Tale{.ground = ground,
                .title = std::move(title),
                .lack = std::move(lack),
                .slot = &slot,
                .gap = static_cast<int64_t>(impasse.wanted) - static_cast<int64_t>(impasse.found)};
  };
  using enum Ground;
  if (impasse.overflow > 0)
    return tale(kUnfitDevices, "Too many devices", "more devices for " + request + " than a claim can hold");
  if (impasse.CountUpTo(Kind::kSelector) == 0 && !(slot.takes_all && impasse.wanted > 0))
    return tale(kNoDevices, "No such devices", "no device " + of_class);
  if (chief == nullptr && slot.takes_all && impasse.wanted > 0)
    return tale(kUnfitDevices, "Fault of the release",
                "devices that a fault of this release keeps from " + request);
  if (chief == nullptr || chief->kind >= Kind::kClassSelector)
    return tale(kUnfitDevices, "Too few devices",
                fmt::format("fewer than the {} devices {} that {} needs", impasse.wanted, of_class, request));

  const std::string few = impasse.wanted <= 1 ? "no device" : "too few devices";
  const Ground shared = IsAnyInUse() ? kDevices : kUnfitDevices;
  const Refusal& refusal = chief->refusal;
  switch (chief->kind) {
    case Kind::kFault:
      return tale(shared, "Fault of the release",
                  "devices that a fault of this release keeps from " + request);
    case Kind::kConstraint:
    case Kind::kLacksAttribute: {
      const api::DeviceConstraint& constraint = ConstraintAt(refusal.index);
      const std::string_view name = ShortName(AttributeOf(constraint));
      if (chief->kind == Kind::kLacksAttribute)
        return tale(
            kUnfitDevices, "Device constraint",
            fmt::format("{} for {} with the attribute {}, which a constraint compares", few, request, name));
      return tale(shared, "Device constraint",
                  fmt::format("no {}set of devices with {} {} for its {}", shared == kDevices ? "free " : "",
                              constraint.match_attribute ? "the same" : "distinct", name,
                              ClaimPhrase(pod_, errand_.claims[slot.claim])));
    }
    case Kind::kCounter:
      return tale(shared, "Shared counter",
                  fmt::format("too little of the shared counter {} left for {}", refusal.name, request));
    case Kind::kSpentCapacity:
      return tale(shared, "Device capacity",
                  fmt::format("too little {} left on a device for {}", refusal.name, request));
    case Kind::kHeld:
      return tale(
          kDevices, "Devices in use",
          slot.takes_all
              ? fmt::format("devices in use, while {} wants them all", request)
              : fmt::format("{} for {}", impasse.wanted <= 1 ? "no free device" : "too few free devices",
                            Brief(slot, ParentOf(slot))));
    case Kind::kTakenHere:
      return tale(shared, "Too few devices",
                  fmt::format("too few {}devices for {} beside the pod's other requests",
                              shared == kDevices ? "free " : "", request));
    case Kind::kIgnoredPool:
      return tale(kUnfitDevices, "Resource pool",
                  fmt::format("the devices for {} in a pool that is incomplete or invalid", request));
    case Kind::kTaint:
      return tale(kUnfitDevices, "Device taint",
                  fmt::format("the taint {} on devices for {}",
                              chief->devices[0]->TaintAt(refusal.index).ToString(), request));
    case Kind::kCapacity:
      return tale(kUnfitDevices, "Device capacity",
                  fmt::format("{} that can give {} its {}", few, request, refusal.name));
    case Kind::kFeatureOff:
      return tale(kUnfitDevices, "Feature gate",
                  fmt::format("devices for {} that need the feature gate {}", request, GateFor(refusal)));
    default: {
      const std::vector<std::string> names = Read(impasse, *chief).names();
      return tale(kUnfitDevices, "Device selector",
                  names.empty()
                      ? fmt::format("{} that the selector of {} accepts", few, request)
                      : fmt::format("{} with the {} that {} asks for", few, Listed(names), request));
    }
  }
}

bool Teller::IsAnyInUse() const {
  for (const auto& slice : cluster_.device_reach().SlicesOf(node_)) {
    if (std::ranges::any_of(slice->devices,
                            [&](const DeviceInfo& one) { return cluster_.devices().UseOf(one.id).in_use(); }))
      return true;
  }
  return false;
}

std::string_view Teller::GateFor(const Refusal& refusal) {
  return refusal.kind == Refusal::Kind::kBindingConditions ? "DRADeviceBindingConditions"
                                                           : "DRAPartitionableDevices";
}

std::string Teller::Need(const Impasse& impasse) {
  const Slot& slot = *impasse.slot;
  if (impasse.overflow > 0)
    return fmt::format("would bring its claim to {} devices, and a claim holds at most {}", impasse.overflow,
                       api::kAllocationResultsMaxSize);
  const std::string need = fmt::format(
      "needs {} of class {}", slot.takes_all ? "every matching device" : Counted(impasse.wanted, "device"),
      slot.spec->device_class_name);
  if (slot.takes_all && impasse.wanted > 0) {
    if (impasse.Chief() != nullptr) return fmt::format("{}, of which the node has {}", need, impasse.wanted);
    return need + ", but by a fault of this release it takes one, and then goes on as the first choice would";
  }
  const size_t total = impasse.total;
  if (total == 0) return need + ", and " + NoneAtAll(impasse);
  if (total < impasse.wanted && !impasse.has_shared)
    return fmt::format("{}, and the node has only {}", need, total);
  if (impasse.found == 0 && total == 1) return need + ", and cannot have the only one on the node";
  if (impasse.found == 0) return fmt::format("{}, and can have none of the {} on the node", need, total);
  return fmt::format("{}, and can have only {} of the {} on the node", need,
                     impasse.has_shared ? Counted(impasse.found, "share") : std::to_string(impasse.found),
                     total);
}

}  // namespace schedlab::plugins::dra
