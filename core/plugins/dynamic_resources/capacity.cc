#include "plugins/dynamic_resources/capacity.h"

#include <algorithm>

namespace schedlab::plugins::dra {
namespace {

using api::Quantity;

// How far the amount lies above the last step of the range. Kubernetes counts steps in whole units.
int64_t PastStep(const Quantity& amount, const api::CapacityRequestPolicyRange& range) {
  if (!range.min || !range.step || range.step->Value() <= 0) return 0;
  return (amount.Value() - range.min->Value()) % range.step->Value();
}

Quantity AmountTaken(const api::ExactDeviceRequest& request, std::string_view name,
                     const api::DeviceCapacity& capacity) {
  const auto& policy = capacity.request_policy;
  const Quantity* asked = request.capacity ? request.capacity->requests.Find(name) : nullptr;
  if (asked == nullptr) return policy && policy->default_value ? *policy->default_value : capacity.value;
  if (!policy) return *asked;
  if (const auto& range = policy->valid_range; range && range->min) {
    if (*asked < *range->min) return *range->min;
    if (!range->step) return *asked;
    Quantity rounded = Quantity::Units(asked->Value(), Quantity::Format::kBinarySI);
    if (const int64_t past = PastStep(*asked, *range); past != 0)
      rounded += Quantity::Units(range->step->Value() - past, Quantity::Format::kBinarySI);
    return rounded;
  }
  const auto enough =
      std::ranges::find_if(policy->valid_values, [&](const auto& one) { return one >= *asked; });
  return enough != policy->valid_values.end() ? *enough : *asked;
}

bool Allows(const api::CapacityRequestPolicy& policy, const Quantity& amount) {
  if (policy.default_value == amount) return true;
  if (const auto& range = policy.valid_range)
    return (!range->max || amount <= *range->max) && PastStep(amount, *range) == 0;
  return policy.valid_values.empty() || api::Contains(policy.valid_values, amount);
}

}  // namespace

api::ResourceList ShareOf(const api::ExactDeviceRequest& request, const api::Device& device) {
  api::ResourceList share;
  for (const auto& [name, capacity] : device.capacity) share[name] = AmountTaken(request, name, capacity);
  return share;
}

Refusal CheckCapacity(const api::ExactDeviceRequest& request, const api::Device& device,
                      const api::ResourceList& consumed) {
  using enum Refusal::Kind;
  if (request.capacity) {
    for (const auto& [name, amount] : request.capacity->requests) {
      if (!device.capacity.Has(name)) return {.kind = kLacksCapacity, .name = name, .wanted = amount};
    }
  }
  for (const auto& [name, capacity] : device.capacity) {
    const Quantity wanted = AmountTaken(request, name, capacity);
    if (capacity.request_policy && !Allows(*capacity.request_policy, wanted))
      return {.kind = kCapacityPolicy, .name = name, .wanted = wanted};
    Quantity left = capacity.value;
    if (const Quantity* gone = consumed.Find(name)) left -= *gone;
    if (wanted > left) return {.kind = kCapacity, .name = name, .wanted = wanted, .left = left};
  }
  return {};
}

}  // namespace schedlab::plugins::dra
