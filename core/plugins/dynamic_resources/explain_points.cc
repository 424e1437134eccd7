// What a Teller says of each objection.
#include "plugins/dynamic_resources/explain_fixes.h"
#include "plugins/dynamic_resources/explain_teller.h"

namespace schedlab::plugins::dra {
namespace {

// "1 is", "2 are".
std::string SoMany(size_t count, std::string_view singular, std::string_view plural) {
  return fmt::format("{} {}", count, count == 1 ? singular : plural);
}

std::string NamesOf(std::span<const DeviceInfo* const> devices) {
  return Listed(TextsOf(devices, [](const DeviceInfo* one) { return one->device->name; }));
}

}  // namespace

std::vector<Point> Teller::PointsOf(const Impasse& impasse) const {
  constexpr size_t kMostPoints = 6;
  std::vector<Point> points;
  size_t untold = 0;
  for (const Objection& one : impasse.objections) {
    // An All is not kept from anything by the devices that it does not want.
    if (impasse.slot->takes_all && impasse.wanted > 0 && one.kind > Kind::kTaint) continue;
    if (points.size() < kMostPoints || &one == impasse.Chief()) {
      points.push_back(Describe(impasse, one));
    } else {
      untold += one.devices.size();
    }
  }
  if (untold > 0)
    points.push_back({SoMany(untold, "more is", "more are") + " turned down for other reasons"});
  return points;
}

void Teller::AddEarlierRequests(const Impasse& impasse, std::vector<Point>& points) const {
  std::vector<const Slot*> rivals;
  bool by_constraint = false;
  for (const Objection& objection : impasse.objections) {
    for (const auto [slot, device] : impasse.taken) {
      const bool binds =
          objection.kind == Kind::kConstraint && api::Contains(slot->constraints, objection.refusal.index);
      const bool takes = objection.kind == Kind::kTakenHere && api::Contains(objection.devices, device);
      if (slot == impasse.slot || !(binds || takes)) continue;
      by_constraint |= binds;
      if (!api::Contains(rivals, slot)) rivals.push_back(slot);
    }
  }
  for (const Slot* slot : rivals) {
    std::vector<const DeviceInfo*> held;
    for (const auto& slice : cluster_.device_reach().SlicesOf(node_)) {
      for (const DeviceInfo& one : slice->devices) {
        if (cluster_.devices().UseOf(one.id).taken() &&
            cluster_.devices().FindDevice(slice->object->driver, slice->object->pool.name,
                                          one.device->name) == &one &&
            !Vet(cluster_, *slot, one, node_) && Vet(cluster_, *impasse.slot, one, node_))
          held.push_back(&one);
      }
    }
    if (!held.empty()) points.push_back({fmt::format("of the devices for {}, {}", Brief(*slot), Held(held))});
  }
  if (by_constraint && impasse.approaches > 1)
    points.push_back({"no other choice of devices for the earlier requests does better"});
}

std::string Teller::Held(std::span<const DeviceInfo* const> devices) const {
  std::vector<std::pair<std::string, std::vector<const DeviceInfo*>>> by_holder;
  for (const DeviceInfo* device : devices) {
    const std::string holders = HoldersOf(cluster_, *device);
    auto same = std::ranges::find(by_holder, holders, [](const auto& one) { return one.first; });
    if (same == by_holder.end()) same = by_holder.insert(same, {holders, {}});
    same->second.push_back(device);
  }
  constexpr size_t kMostHolders = 3;
  std::vector<std::string> texts;
  size_t untold = devices.size();
  for (const auto& [holders, held] : std::span(by_holder).first(std::min(by_holder.size(), kMostHolders))) {
    texts.push_back(NamesOf(held) + " by " + holders);
    untold -= held.size();
  }
  if (untold > 0) texts.push_back(fmt::format("and {} more", untold));
  return fmt::format("{} held: {}", SoMany(devices.size(), "is", "are"), api::Join(texts, ", "));
}

Readings Teller::Read(const Impasse& impasse, const Objection& objection) {
  const Culprit culprit = Culprit::Of(*impasse.slot, objection);
  Readings readings;
  for (const DeviceInfo* device : objection.devices) {
    for (const auto& read : culprit.Evaluate(objection.clause, *device).reads)
      readings.Add(read.name, read.value);
  }
  return readings;
}

Point Teller::Describe(const Impasse& impasse, const Objection& objection) const {
  const Refusal& refusal = objection.refusal;
  const DeviceInfo& first = *objection.devices[0];
  const auto say = [&](std::string_view singular, std::string_view plural, const std::string& rest,
                       document::Value place = {}) {
    return Point{fmt::format("{} {}", SoMany(objection.devices.size(), singular, plural), rest),
                 place.position()};
  };
  const std::string names = NamesOf(objection.devices);
  const std::string wanted = refusal.wanted.ToString();
  const document::Value own_capacity = impasse.slot->spec->origin["capacity"];
  switch (objection.kind) {
    case Kind::kFault:
      return say("is", "are",
                 fmt::format("turned down by a fault of this release ({}): {}", names,
                             refusal.kind == Refusal::Kind::kCounter
                                 ? "another device keeps its shared counters after it was turned down"
                                 : "the request is measured against another device of the slice"));
    case Kind::kConstraint:
      return say("breaks", "break",
                 "a constraint: " + Clash(impasse.taken, *impasse.slot, refusal.index, objection.devices),
                 ConstraintAt(refusal.index).origin.value);
    case Kind::kLacksAttribute:
      return say("lacks", "lack",
                 fmt::format("the attribute {}, which a constraint compares",
                             AttributeOf(ConstraintAt(refusal.index))),
                 ConstraintAt(refusal.index).origin.value);
    case Kind::kCounter:
      return say("needs", "need",
                 fmt::format("more of the shared counter {} than is left: {}", refusal.name,
                             Overdraft(impasse, objection)),
                 first.device->origin["consumesCounters"]);
    case Kind::kSpentCapacity: {
      const std::string holders = HoldersOf(cluster_, first);
      return say("has", "have",
                 fmt::format("too little {} left: a share takes {}, and {} has {} beside {}", refusal.name,
                             wanted, first.device->name, refusal.left.ToString(),
                             holders.empty() ? "this pod's other shares" : "what goes to " + holders),
                 own_capacity);
    }
    case Kind::kHeld:
      return {Held(objection.devices)};
    case Kind::kTakenHere: {
      std::vector<std::string> takers;
      for (const auto [slot, device] : impasse.taken) {
        if (api::Contains(objection.devices, device) && !api::Contains(takers, Brief(*slot)))
          takers.push_back(Brief(*slot));
      }
      return say("goes", "go", "to " + Listed(takers));
    }
    case Kind::kIgnoredPool:
      return say("is", "are", "in a pool that the scheduler passes over");
    case Kind::kOldGeneration:
      return say("more is", "more are",
                 fmt::format("only in slices that a newer generation has replaced, such as {}",
                             first.slice->object->metadata.name),
                 first.slice->object->metadata.origin["spec"]["pool"]);
    case Kind::kTaint: {
      const size_t own = first.device->taints.size();
      const api::DeviceTaintRule* rule =
          refusal.index < own ? nullptr : first.rules[refusal.index - own].get();
      return say("has", "have",
                 fmt::format("the taint {}{}, which the request does not tolerate: {}",
                             first.TaintAt(refusal.index).ToString(),
                             rule != nullptr ? " from DeviceTaintRule " + rule->metadata.name : "", names),
                 rule != nullptr ? rule->metadata.origin["spec"]["taint"] : first.device->origin["taints"]);
    }
    case Kind::kCapacity:
      if (refusal.kind == Refusal::Kind::kLacksCapacity)
        return say("has", "have", fmt::format("no capacity called {}", refusal.name), own_capacity);
      if (refusal.kind == Refusal::Kind::kCapacityPolicy)
        return say("has", "have",
                   fmt::format("a requestPolicy that does not allow {} of {}", wanted, refusal.name),
                   first.device->origin["capacity"][refusal.name]);
      return say("has", "have",
                 fmt::format("at most {} of {}, and the request takes {}", refusal.left.ToString(),
                             refusal.name, wanted),
                 own_capacity);
    case Kind::kFeatureOff:
      return say("needs", "need", fmt::format("the feature gate {}, which is off", GateFor(refusal)),
                 first.device->origin.value);
    case Kind::kOutOfReach:
      return {SoMany(objection.devices.size(), "more is", "more are") + " for other nodes alone"};
    default: {
      const Culprit culprit = Culprit::Of(*impasse.slot, objection);
      std::string text = fmt::format("the {}'s {}", culprit.of_class ? "class" : "request",
                                     Code(culprit.TextOf(objection.clause)));
      if (const std::string values = Read(impasse, objection).ToString(); !values.empty())
        text += ": " + values;
      if (const auto meant = WithMeantName(culprit, objection.clause, first))
        text += fmt::format(" (did you mean {}?)", meant->to);
      return {say("fails", "fail", text).text,
              culprit.written.PositionOf(culprit.SpanOf(objection.clause).begin)};
    }
  }
}

std::string Teller::Clash(const std::vector<Taken>& taken, const Slot& slot, uint32_t index,
                          std::span<const DeviceInfo* const> devices) const {
  const api::DeviceConstraint& constraint = ConstraintAt(index);
  const std::string& attribute = AttributeOf(constraint);
  Readings theirs;
  for (const DeviceInfo* device : devices) {
    const api::DeviceAttribute* value = device->FindAttribute(attribute);
    theirs.Add(ShortName(attribute), value != nullptr ? std::optional(ValuePhrase(*value)) : std::nullopt);
  }
  std::vector<std::string> rivals;
  for (const auto [other, device] : taken) {
    if (!api::Contains(other->constraints, index) || (constraint.match_attribute && !rivals.empty()))
      continue;
    rivals.push_back(fmt::format("{} as for {}{}", ValuePhrase(*device->FindAttribute(attribute)),
                                 device->device->name, other == &slot ? "" : " (" + Brief(*other) + ")"));
  }
  if (rivals.empty()) return theirs.ToString();
  return fmt::format("{}, and must {}be {}", theirs.ToString(), constraint.match_attribute ? "" : "not ",
                     Listed(rivals));
}

std::string Teller::Overdraft(const Impasse& impasse, const Objection& objection) const {
  const Refusal& refusal = objection.refusal;
  const DeviceInfo& first = *objection.devices[0];
  const api::ResourceSlice& home = *first.slice->object;
  std::vector<std::string> drawers;
  for (const auto& slice : cluster_.devices().FindPool(home.driver, home.pool.name)->slices) {
    if (slice->object->pool.generation != home.pool.generation) continue;
    for (const DeviceInfo& device : slice->devices) {
      const auto draws = [&](const api::DeviceCounterConsumption& one) {
        return one.counter_set == refusal.counter_set && one.counters.Has(refusal.name);
      };
      if (std::ranges::none_of(device.device->consumes_counters, draws)) continue;
      const auto taken = std::ranges::find(impasse.taken, &device, &Taken::device);
      const std::string holders =
          taken != impasse.taken.end() ? Brief(*taken->slot) : HoldersOf(cluster_, device);
      if (!holders.empty()) drawers.push_back(fmt::format("{} ({})", device.device->name, holders));
    }
  }
  const std::string figures =
      refusal.wanted.IsZero()
          ? fmt::format("for {}, {} has too little", first.device->name, refusal.counter_set)
          : fmt::format("{} takes {}, and {} has {}", first.device->name, refusal.wanted.ToString(),
                        refusal.counter_set, refusal.left.ToString());
  return drawers.empty() ? figures : figures + " left beside " + Listed(drawers);
}

}  // namespace schedlab::plugins::dra
