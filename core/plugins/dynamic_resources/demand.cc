#include "plugins/dynamic_resources/demand.h"

namespace schedlab::plugins::dra {
namespace {

// To the last of the demand's requests.
void AddSlot(Demand& demand, const api::ExactDeviceRequest& spec, std::string name,
             std::optional<uint32_t> subrequest, const cluster::Devices& devices) {
  Demand::Request& request = demand.requests.back();
  Demand::Slot slot{
      request.end_slot++, request.claim, static_cast<uint32_t>(demand.requests.size() - 1), subrequest,
      std::move(name),    &spec,         devices.FindClass(spec.device_class_name),         spec.TakesAll()};
  if (slot.device_class != nullptr) {
    for (const api::DeviceSelector& one : slot.device_class->selectors)
      slot.class_selectors.push_back(&devices.Compile(one));
    for (const api::DeviceSelector& one : spec.selectors) slot.selectors.push_back(&devices.Compile(one));
  }
  const std::string_view parent = std::string_view(slot.name).substr(0, slot.name.find('/'));
  for (auto at =
           static_cast<uint32_t>(demand.constraints.size() - demand.specs[slot.claim]->constraints.size());
       at < demand.constraints.size(); ++at) {
    const std::vector<std::string>& named = demand.constraints[at].spec->requests;
    if (named.empty() || api::Contains(named, parent) || api::Contains(named, slot.name))
      slot.constraints.push_back(at);
  }
  demand.slots.push_back(std::move(slot));
}

}  // namespace

Demand::Demand(std::vector<api::Ref<api::ResourceClaimSpec>> claims, const cluster::Devices& devices)
    : specs(std::move(claims)) {
  for (uint32_t claim = 0; claim < specs.size(); ++claim) {
    const api::ResourceClaimSpec& spec = *specs[claim];
    for (uint32_t at = 0; at < spec.constraints.size(); ++at)
      constraints.push_back({claim, at, &spec.constraints[at]});
    for (uint32_t at = 0; at < spec.requests.size(); ++at) {
      const api::DeviceRequest& request = spec.requests[at];
      const auto first = static_cast<uint32_t>(slots.size());
      requests.push_back({claim, at, first, first});
      for (uint32_t choice = 0; choice < request.first_available.size(); ++choice) {
        const api::DeviceSubRequest& one = request.first_available[choice];
        AddSlot(*this, one, request.name + "/" + one.name, choice, devices);
      }
      if (request.first_available.empty() && request.exactly)
        AddSlot(*this, *request.exactly, request.name, std::nullopt, devices);
    }
  }
}

}  // namespace schedlab::plugins::dra
