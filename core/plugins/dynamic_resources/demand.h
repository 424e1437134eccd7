#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "api/resource_claim.h"
#include "cluster/devices.h"

namespace schedlab::plugins::dra {

// What some claims ask for, laid out for the search. It knows their specs alone, so equal claims share one.
// Valid until a class changes.
struct Demand {
  // An `exactly`, or one entry of a `firstAvailable`.
  struct Slot {
    uint32_t index;    // In `slots`.
    uint32_t claim;    // In `specs`.
    uint32_t request;  // In `requests`.
    std::optional<uint32_t> subrequest;
    std::string name;  // REQUEST or REQUEST/SUBREQUEST.
    const api::ExactDeviceRequest* spec;
    const api::DeviceClass* device_class;  // Null if it does not exist.
    bool takes_all;
    std::vector<const api::CompiledSelector*> class_selectors;
    std::vector<const api::CompiledSelector*> selectors;
    std::vector<uint32_t> constraints;  // Those that cover it, in `constraints`.

    // Without the name of its request, if it is a subrequest.
    std::string_view OwnName() const { return std::string_view(name).substr(name.find('/') + 1); }
  };
  struct Request {
    uint32_t claim;
    uint32_t position;  // In its claim.
    uint32_t first_slot;
    uint32_t end_slot;
  };
  struct Constraint {
    uint32_t claim;
    uint32_t position;  // In its claim.
    const api::DeviceConstraint* spec;
  };

  Demand(std::vector<api::Ref<api::ResourceClaimSpec>> claims, const cluster::Devices& devices);

  std::vector<api::Ref<api::ResourceClaimSpec>> specs;
  // These run through all the claims, in the order written.
  std::vector<Request> requests;
  std::vector<Slot> slots;
  std::vector<Constraint> constraints;
};

}  // namespace schedlab::plugins::dra
