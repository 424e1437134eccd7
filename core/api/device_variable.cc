#include "api/device_variable.h"

#include <fmt/format.h>

#include <algorithm>

#include "api/cel_formats.h"
#include "api/field_error.h"
#include "cel/library/library.h"
#include "document/text.h"

namespace schedlab::api {
namespace {

// The sizes are the most that validation allows, and they bound the estimate of the cost. Kubernetes gives
// none for a quantity or for the device itself, which then count as empty.
constexpr cel::Type kDomainType = AtMost(63, cel::kStringType);
constexpr cel::Type kIdType = AtMost(32, cel::kStringType);
constexpr cel::Type kAttributeType = AtMost(64, cel::kAnyType);
constexpr cel::Type kAmountType = AtMost(0, cel::kQuantityType);
constexpr cel::Type kAttributesType = AtMost(32, MapOf(&kIdType, &kAttributeType));
constexpr cel::Type kAmountsType = AtMost(32, MapOf(&kIdType, &kAmountType));
constexpr cel::Type kAttributesByDomainType = AtMost(32, MapOf(&kDomainType, &kAttributesType));
constexpr cel::Type kAmountsByDomainType = AtMost(32, MapOf(&kDomainType, &kAmountsType));

enum DeviceField : uint8_t { kDriverField, kAttributesField, kCapacityField, kSharedField };
constexpr auto kDeviceFields = std::to_array<cel::Field>({{"driver", &kDomainType},
                                                          {"attributes", &kAttributesByDomainType},
                                                          {"capacity", &kAmountsByDomainType},
                                                          {"allowMultipleAllocations", &cel::kBoolType}});

constexpr cel::Type DeviceTypeOf(size_t fields) {
  return {cel::Kind::kObject, "kubernetes.DRADevice", {}, std::span(kDeviceFields).first(fields), 0};
}
constexpr cel::Type kDeviceType = DeviceTypeOf(kDeviceFields.size());
constexpr cel::Type kUnsharedDeviceType = DeviceTypeOf(kSharedField);

struct SeenDevice {
  std::string_view driver;
  const Device* device;
  std::vector<ClauseOutcome::Read>* reads;
  mutable std::span<cel::Value> amounts;  // One for each capacity, null until it is read.

  // The scheduler reads it from the text that the API server stored. Each mention of it is the same value.
  cel::Value Amount(size_t index, cel::Context& context) const {
    if (const size_t count = device->capacity.size(); amounts.empty()) {
      amounts = {context.arena().Room<cel::Value>(count), count};
      std::ranges::fill(amounts, cel::Value());
    }
    if (amounts[index].kind() == cel::Kind::kNull) {
      const std::string text = (device->capacity.begin() + index)->second.value.ToString();
      amounts[index] = cel::MakeQuantity(context.arena().Copy(text), context);
    }
    return amounts[index];
  }

  // Its domain and its id.
  std::pair<std::string_view, std::string_view> SplitName(std::string_view name) const {
    const size_t slash = name.find('/');
    return {slash == name.npos ? driver : name.substr(0, slash), name.substr(slash + 1)};
  }

  template <typename T>
  std::optional<size_t> Find(const FlatMap<T>& all, std::string_view domain, std::string_view id) const {
    const auto found = std::ranges::find_if(all, [&](const auto& entry) {
      return entry.first.ends_with(id) && SplitName(entry.first) == std::pair(domain, id);
    });
    return found == all.end() ? std::nullopt : std::optional<size_t>(found - all.begin());
  }

  // The ids in a domain, or without one the domains.
  std::span<const cel::Value> Names(DeviceField field, std::optional<std::string_view> only,
                                    cel::Context& context) const {
    std::vector<cel::Value> names;
    const auto add = [&](std::string_view whole) {
      const auto [domain, id] = SplitName(whole);
      const std::string_view name = only ? id : domain;
      if (domain == only.value_or(domain) &&
          std::ranges::find(names, name, &cel::Value::text) == names.end()) {
        names.push_back(cel::Value::String(name));
      }
    };
    if (field == kAttributesField) {
      for (const auto& entry : device->attributes) add(entry.first);
    } else {
      for (const auto& entry : device->capacity) add(entry.first);
    }
    context.Work(8 * names.size());
    return context.List(names).list();
  }

  void Note(const std::string& parent, std::string_view name, std::optional<cel::Value> value,
            cel::Context& context) const {
    const bool is_word = !name.empty() && !document::IsDigit(name[0]) &&
                         document::IsAlphanumericOr(name, "_") &&
                         !document::IsOneOf(name, "in true false null");
    std::string path =
        is_word ? fmt::format("{}.{}", parent, name) : fmt::format("{}[{}]", parent, Quote(name));
    if (!context.Work(path.size() + reads->size())) return;
    if (std::ranges::find(*reads, path, &ClauseOutcome::Read::path) != reads->end()) return;
    reads->push_back(
        {std::move(path), std::string(name), value ? std::optional(Show(*value, context)) : std::nullopt});
  }
};

cel::Value ValueOfAttribute(const DeviceAttribute& attribute, cel::Context& context) {
  if (attribute.int_value) return cel::Value::Int(*attribute.int_value);
  if (attribute.bool_value) return cel::Value::Bool(*attribute.bool_value);
  if (attribute.string_value) return cel::Value::String(*attribute.string_value);
  if (attribute.version_value) return cel::MakeSemver(*attribute.version_value, context);
  return context.Cancel("unsupported attribute value");
}

// The attributes, or the capacities, of one domain.
class DomainMap final : public cel::Map {
 public:
  DomainMap(const SeenDevice& seen, DeviceField field, std::string_view domain)
      : seen_(&seen), field_(field), domain_(domain) {}

  std::span<const cel::Value> Keys(cel::Context& context) const override {
    return seen_->Names(field_, domain_, context);
  }

  std::optional<cel::Value> Find(cel::Value key, cel::Context& context) const override {
    if (key.kind() != cel::Kind::kString) return std::nullopt;
    std::optional<cel::Value> value;
    const Device& device = *seen_->device;
    if (field_ == kCapacityField) {
      if (const auto at = seen_->Find(device.capacity, domain_, key.text()))
        value = seen_->Amount(*at, context);
    } else if (const auto at = seen_->Find(device.attributes, domain_, key.text())) {
      value = ValueOfAttribute((device.attributes.begin() + *at)->second, context);
    }
    if (seen_->reads != nullptr) {
      seen_->Note(fmt::format("device.{}[{}]", kDeviceFields[field_].name, Quote(domain_)), key.text(), value,
                  context);
    }
    return value;
  }

 private:
  const SeenDevice* seen_;
  DeviceField field_;
  std::string_view domain_;
};

// Every domain is found, if only empty, but it contains only those that the device has.
class DomainsMap final : public cel::Map {
 public:
  DomainsMap(const SeenDevice& seen, DeviceField field) : seen_(&seen), field_(field) {}

  std::span<const cel::Value> Keys(cel::Context& context) const override {
    return seen_->Names(field_, std::nullopt, context);
  }
  std::optional<cel::Value> Find(cel::Value key, cel::Context& context) const override {
    const std::string_view domain = key.kind() == cel::Kind::kString ? key.text() : "/";
    return cel::Value::Of(context.arena().Make<DomainMap>(*seen_, field_, domain));
  }
  bool Contains(cel::Value key, cel::Context& context) const override {
    return key.kind() == cel::Kind::kString && !seen_->Names(field_, key.text(), context).empty();
  }

 private:
  const SeenDevice* seen_;
  DeviceField field_;
};

class DeviceObject final : public cel::Object {
 public:
  explicit DeviceObject(SeenDevice seen) : Object(kDeviceType), seen_(seen) {}

  std::optional<cel::Value> Get(size_t field, cel::Context& context) const override {
    if (field == kAttributesField || field == kCapacityField) {
      return cel::Value::Of(context.arena().Make<DomainsMap>(seen_, static_cast<DeviceField>(field)));
    }
    const cel::Value value = field == kDriverField
                                 ? cel::Value::String(seen_.driver)
                                 : cel::Value::Bool(seen_.device->allow_multiple_allocations);
    if (seen_.reads != nullptr) seen_.Note("device", kDeviceFields[field].name, value, context);
    return value;
  }

 private:
  SeenDevice seen_;
};

template <bool kListFunctions, bool kShared>
const cel::Environment& DeviceEnvironmentWith() {
  static const cel::Environment kEnvironment({{"device", kShared ? &kDeviceType : &kUnsharedDeviceType}},
                                             {.list_functions = kListFunctions}, FormatLibrary());
  return kEnvironment;
}

}  // namespace

const cel::Environment& DeviceEnvironment(SelectorDialect dialect) {
  if (dialect.list_functions) {
    return dialect.consumable_capacity ? DeviceEnvironmentWith<true, true>()
                                       : DeviceEnvironmentWith<true, false>();
  }
  return dialect.consumable_capacity ? DeviceEnvironmentWith<false, true>()
                                     : DeviceEnvironmentWith<false, false>();
}

cel::Value DeviceVariable(std::string_view driver, const Device& device, cel::Context& context,
                          std::vector<ClauseOutcome::Read>* reads) {
  return cel::Value::Of(context.arena().Make<DeviceObject>(SeenDevice{driver, &device, reads}));
}

}  // namespace schedlab::api
