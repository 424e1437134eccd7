// How much of a capacity one claim may take.
#include <fmt/format.h>

#include "apiserver/validation/devices.h"

namespace schedlab::apiserver {
namespace {

using api::Quantity;

void ValidateValidValues(const api::DeviceCapacity& capacity, const Path& path, const DeviceChecks& checks) {
  const std::vector<Quantity>& values = capacity.request_policy->valid_values;
  for (size_t i = 1; i < values.size(); ++i) {
    if (values[i - 1] > values[i])
      checks.errors.Invalid(path.Index(i), values[i].ToString(), "values must be sorted in ascending order");
  }
  const bool is_read = checks.List(values, 10, path, [&](Quantity value, const Path& at) {
    if (value <= capacity.value) return;
    checks.errors.Invalid(at, value.ToString(),
                          "option is larger than capacity value: " + capacity.value.ToString());
  });
  std::set<std::string> seen;
  for (size_t i = 0; is_read && i < values.size(); ++i) {
    if (const auto [whole, is_new] = seen.insert(std::to_string(values[i].Value())); !is_new)
      checks.errors.Duplicate(path.Index(i), *whole);
  }
  if (const Quantity usual = *capacity.request_policy->default_value;
      !is_read || !api::Contains(values, usual))
    checks.errors.Invalid(path, usual.ToString(),
                          "default value is not valid according to the requestPolicy");
}

void ValidateValidRange(const api::DeviceCapacity& capacity, const Path& path, FieldErrors& errors) {
  const auto& [min, max, step] = *capacity.request_policy->valid_range;
  if (!min) return errors.Required(path.Child("min"), "required when validRange is defined");
  const Quantity usual = *capacity.request_policy->default_value;
  const auto refuse = [&](std::string_view field, Quantity value, std::string_view is, Quantity bound) {
    errors.Invalid(path.Child(field), value.ToString(), fmt::format("{}: {}", is, bound.ToString()));
  };
  if (*min > capacity.value) refuse("min", *min, "min is larger than capacity value", capacity.value);
  if (usual < *min) refuse("min", usual, "default is less than min", *min);
  if (max && *min > *max) refuse("max", *min, "min is larger than max", *max);
  if (max && *max > capacity.value) refuse("max", *max, "max is larger than capacity value", capacity.value);
  if (max && usual > *max) refuse("max", usual, "default is more than max", *max);
  if (!step) return;
  // The server divides by it, and fails the request.
  if (step->IsZero()) return errors.Invalid(path.Child("step"), step->ToString(), "must not be zero");
  Quantity second = *min;
  second += *step;
  if (second > capacity.value)
    refuse("step", *step, fmt::format("one step {} is larger than capacity value", second.ToString()),
           capacity.value);
  for (const Quantity value : {usual, max.value_or(*min)}) {
    if ((value.Value() - min->Value()) % std::abs(step->Value()) == 0) continue;
    errors.Invalid(path.Child("step"), value.ToString(),
                   fmt::format("value is not a multiple of a given step ({}) from ({})", step->ToString(),
                               min->ToString()));
  }
}

}  // namespace

void DeviceChecks::RequestPolicy(const api::DeviceCapacity& capacity, const Path& path) const {
  const api::CapacityRequestPolicy& policy = *capacity.request_policy;
  const bool has_values = !policy.valid_values.empty();
  if (!has_values && !policy.valid_range) return;
  const std::string_view field = has_values ? "validValues" : "validRange";
  if (has_values && policy.valid_range) {
    errors.Forbidden(
        path,
        R"(exactly one policy can be specified, cannot specify "validValues" and "validRange" at the same time)");
  } else if (!policy.default_value) {
    errors.Required(path.Child("default"), fmt::format("required when {} is defined", field));
  } else if (has_values) {
    ValidateValidValues(capacity, path.Child(field), *this);
  } else {
    ValidateValidRange(capacity, path.Child(field), errors);
  }
}

}  // namespace schedlab::apiserver
