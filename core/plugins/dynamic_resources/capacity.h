#pragma once

#include "plugins/dynamic_resources/trace.h"

namespace schedlab::plugins::dra {

// What one share of the device takes of each of its capacities, after rounding by their policies.
api::ResourceList ShareOf(const api::ExactDeviceRequest& request, const api::Device& device);

// Whether the device has that much left beside what is `consumed`.
Refusal CheckCapacity(const api::ExactDeviceRequest& request, const api::Device& device,
                      const api::ResourceList& consumed);

}  // namespace schedlab::plugins::dra
