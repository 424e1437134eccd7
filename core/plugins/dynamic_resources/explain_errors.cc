// What a Teller says of a search that ends in an error.
#include "plugins/dynamic_resources/explain_fixes.h"
#include "plugins/dynamic_resources/explain_teller.h"

namespace schedlab::plugins::dra {

Tale Teller::TellFailure(const Failure& failure) const {
  using enum Failure::Kind;
  Tale tale{.title = "Error in the search for devices", .slot = failure.slot, .is_error = true};
  const std::string request = failure.slot != nullptr ? Full(*failure.slot) : "";
  if (failure.kind == kSelector || failure.kind == kClassSelector)
    return TellSelectorError(failure, std::move(tale));
  if (failure.pool != nullptr) {
    tale.lack = "a pool of devices that is incomplete or invalid";
    tale.gist = fmt::format("{} {}, and {}", request,
                            failure.kind == kInvalidPool
                                ? "looks through every pool"
                                : "asks for all devices, which needs every pool to be in order",
                            StateOf(*failure.pool));
    const auto name_of = [](const auto& slice) { return slice->object->metadata.name; };
    if (!failure.pool->slices.empty())
      tale.points = {{"see the ResourceSlice " + Listed(TextsOf(failure.pool->slices, name_of)),
                      PlaceOfPool(*failure.pool)}};
  } else if (failure.kind == kAllAgainstConstraint) {
    const api::DeviceConstraint& constraint = ConstraintAt(failure.index);
    tale.lack = "devices that break a constraint, while " + request + " wants them all";
    tale.gist = fmt::format("{} asks for all devices, and {} breaks the constraint on {}", request,
                            failure.device->device->name, AttributeOf(constraint));
    tale.points = {{Clash(inquest_.taken, *failure.slot, failure.index, {&failure.device, 1}),
                    constraint.origin.value.position()}};
  } else if (failure.kind == kTooManyDevices) {
    tale.lack = "more devices for " + request + " than a claim can hold";
    tale.gist = fmt::format("its {} comes to {} devices, and a claim holds at most {}",
                            ClaimPhrase(pod_, errand_.claims[failure.slot->claim]), failure.index,
                            api::kAllocationResultsMaxSize);
  } else {
    // Kubernetes' own words are plain enough.
    tale.lack = "a search for devices that ends in an error";
    tale.gist = failure.Message(errand_.demand(), TextsOf(errand_.claims, [](const api::ResourceClaim* one) {
                                  return one != nullptr ? one->metadata.Key() : "for extended resources";
                                }));
  }
  return tale;
}

Tale Teller::TellSelectorError(const Failure& failure, Tale tale) const {
  const DeviceInfo& device = *failure.device;
  const Culprit culprit =
      Culprit::Of(*failure.slot, failure.kind == Failure::Kind::kClassSelector, failure.index);
  const size_t clause = culprit.ClauseAgainst(device);
  const api::ClauseOutcome outcome = culprit.Evaluate(clause, device);
  const auto error = culprit.compiled.Match(device.slice->object->driver, *device.device).error;
  const auto guarded = WithGuard(culprit, clause, device);
  const auto unset = std::ranges::find_if(outcome.reads, [](const auto& one) { return !one.value; });
  const std::string owner =
      culprit.of_class ? "class " + failure.slot->spec->device_class_name : Full(*failure.slot);
  Readings readings;
  for (const auto& read : outcome.reads) readings.Add(read.name, read.value);

  tale.title = "Error in a selector";
  tale.lack = fmt::format("a device on which a selector of {} fails", owner);
  tale.gist = fmt::format("a selector of {} fails on the device {} of {}{}", owner, device.device->name,
                          device.slice->object->driver,
                          guarded ? ", which has no " + unset->name : ": " + error->message);
  const auto is_namesake = [&](const auto& attribute) { return ShortName(attribute.first) == unset->name; };
  if (guarded && std::ranges::any_of(device.device->attributes, is_namesake)) tale.gist += " in that place";
  std::string text = Code(culprit.TextOf(clause));
  text += guarded || outcome.reads.empty() ? " gives \"" + error->message + "\""
                                           : " fails where " + readings.ToString();
  if (const auto meant = WithMeantName(culprit, clause, device))
    text += fmt::format(" (did you mean {}?)", meant->to);
  tale.points = {{std::move(text), culprit.written.PositionOf(culprit.SpanOf(clause).begin)}};
  if (guarded)
    tale.points.push_back({"with " + Code(guarded->to + " &&") + " before it, such a device is passed over"});
  return tale;
}

}  // namespace schedlab::plugins::dra
