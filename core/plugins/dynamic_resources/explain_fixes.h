#pragma once

#include <optional>
#include <string>

#include "framework/remedy.h"
#include "plugins/dynamic_resources/explain_trace.h"

// The edits that are worth trying for a pod that gets no devices.
namespace schedlab::plugins::dra {

void MendSearch(framework::Complaint& complaint, const Errand& errand);
// For a slot whose class does not exist. `demand` is of this claim alone.
void MendMissingClass(framework::Complaint& complaint, const api::ResourceClaim& claim, const Demand& demand,
                      const Slot& slot);

// A clause rewritten, with what was replaced in it.
struct Rewrite {
  std::string clause;
  std::string from;
  std::string to;
  bool is_slip = false;
};

// See explain_clauses.cc. Each is for a clause that the device fails.

// With the device's own value in the place of a constant, if the device then passes.
std::optional<Rewrite> WithOwnValue(const Culprit& culprit, size_t clause, const DeviceInfo& device);
// With a name that the device has in the place of a like one that it lacks.
std::optional<Rewrite> WithMeantName(const Culprit& culprit, size_t clause, const DeviceInfo& device);
// With `to` before it, a test that ends the clause's error on the device.
std::optional<Rewrite> WithGuard(const Culprit& culprit, size_t clause, const DeviceInfo& device);

// These two give the whole expression. Without its only clause that is empty.
std::string Replaced(const Culprit& culprit, size_t clause, std::string_view text);
std::string Without(const Culprit& culprit, size_t clause);

}  // namespace schedlab::plugins::dra
