#include <fmt/format.h>

#include "apiserver/validation/devices.h"
#include "apiserver/validation/json.h"
#include "apiserver/validation/parts.h"
#include "config/behaviours.h"
#include "document/text.h"

namespace schedlab::apiserver {
namespace {

using config::Behaviour;
using document::Value;

// Of a device, a set, and before 1.35 all of a slice's sets together.
constexpr size_t kMaxCounters = 32;

// The server's paths leave out the middle of a key that is too long.
std::string Abridged(std::string_view key, size_t most) {
  if (key.size() <= most) return std::string(key);
  return fmt::format("{}...{}", key.substr(0, (most - 2) / 2), key.substr(key.size() - ((most - 3) / 2)));
}

// MAJOR.MINOR.PATCH[-PRERELEASE][+BUILD]
bool IsSemanticVersion(std::string_view text) {
  const auto is_word = [](std::string_view part) {
    return !part.empty() &&
           std::ranges::all_of(part, [](char c) { return document::IsAlphanumeric(c) || c == '-'; });
  };
  const auto is_number = [](std::string_view part) { return std::ranges::all_of(part, document::IsDigit); };
  const auto is_unpadded = [&](std::string_view part) {
    return is_word(part) && (part.size() == 1 || part[0] != '0' || !is_number(part));
  };
  const auto take_after = [&](char mark) {
    const size_t at = text.find(mark);
    if (at == document::kNone) return std::vector<std::string>();
    return api::Split(std::exchange(text, text.substr(0, at)).substr(at + 1), ".");
  };
  if (!std::ranges::all_of(take_after('+'), is_word) || !std::ranges::all_of(take_after('-'), is_unpadded))
    return false;
  const std::vector<std::string> numbers = api::Split(text, ".");
  return numbers.size() == 3 && std::ranges::all_of(numbers, is_number) &&
         std::ranges::all_of(numbers, is_unpadded);
}

size_t CountCounters(const auto& sets) {
  size_t count = 0;
  for (const auto& set : sets) count += set.counters.size();
  return count;
}

class SliceValidator : DeviceChecks {
 public:
  SliceValidator(const api::ResourceSlice& slice, const DeviceChecks& checks)
      : DeviceChecks(checks), slice_(slice), own_slices_(release.Has(Behaviour::kCountersInOwnSlices)) {}

  void Validate(const api::ResourceSlice* old) const {
    ValidateMetadata(slice_.metadata, api::CheckDnsSubdomain, errors);
    const Path spec("spec");
    DriverName(slice_.driver, spec.Child("driver"));
    const api::ResourcePool& pool = slice_.pool;
    PoolName(pool.name, spec.Child("pool.name"));
    if (pool.resource_slice_count <= 0)
      errors.Invalid(spec.Child("pool.resourceSliceCount"), pool.resource_slice_count, kPositive);
    if (pool.generation < 0)
      errors.Invalid(spec.Child("pool.generation"), pool.generation, "must be greater than or equal to zero");
    if (old != nullptr) {
      const auto node = [](const api::ResourceSlice& one) {
        return one.node_name.empty() ? std::nullopt : std::optional(one.node_name);
      };
      ValidateImmutable(pool.name, old->pool.name, "spec.pool.name", errors);
      ValidateImmutable(slice_.driver, old->driver, "spec.driver", errors);
      ValidateImmutable(node(slice_), node(*old), "spec.nodeName", errors);
    }
    Nodes(slice_, slice_.metadata.origin["spec"], spec);
    Contents(spec);
  }

 private:
  // The structs do not tell an empty name or `false` from nothing, so this reads what was `written` too.
  void Nodes(const api::NodeSelection& nodes, Value written, const Path& path) const {
    const bool of_slice = &nodes == &slice_;
    std::vector<std::string> set;
    if (!nodes.node_name.empty()) {
      set.emplace_back("`nodeName`");
      ValidateText(api::CheckDnsSubdomain, nodes.node_name, path.Child("nodeName"), errors);
    } else if (!written["nodeName"].is_null()) {
      errors.Invalid(path.Child("nodeName"), nodes.node_name,
                     of_slice ? "must be either unset or set to a non-empty string" : "must not be empty");
    }
    if (const auto& selector = nodes.node_selector) {
      set.emplace_back("`nodeSelector`");
      ValidateNodeSelector(*selector, release, path.Child("nodeSelector"), errors);
      if (of_slice && selector->terms.size() != 1) {
        const bool is_empty =
            selector->terms.empty() && !written["nodeSelector"]["nodeSelectorTerms"].is_null();
        errors.Invalid(path.Child("nodeSelector.nodeSelectorTerms"),
                       is_empty ? api::Shown::Verbatim("[]") : AsJson(selector->terms),
                       "must have exactly one node selector term");
      }
    }
    const auto flag = [&](std::string_view field, bool is_on) {
      if (is_on) {
        set.push_back(fmt::format("`{}`", field));
      } else if (!written[field].is_null()) {
        errors.Invalid(path.Child(field), api::Shown::Verbatim("false"),
                       "must be either unset or set to true");
      }
    };
    flag("allNodes", nodes.all_nodes);
    if (of_slice && release.Has(Behaviour::kPartitionableDevices))
      flag("perDeviceNodeSelection", slice_.per_device_node_selection);
    if (set.size() == 1) return;
    const std::string rule =
        of_slice
            ? "exactly one of `nodeName`, `nodeSelector`, `allNodes`, `perDeviceNodeSelection` is required"
            : "exactly one of `nodeName`, `nodeSelector`, or `allNodes` is required when "
              "`perDeviceNodeSelection` is set to true in the ResourceSlice spec";
    if (set.empty()) return errors.Required(path, rule);
    errors.Invalid(path, "{" + api::Join(set, ", ") + "}",
                   rule + (of_slice ? ", but multiple fields are set" : ""));
  }

  void Contents(const Path& spec) const {
    const Value written = slice_.metadata.origin["spec"];
    if (own_slices_ && release.Has(Behaviour::kPartitionableDevices) &&
        !written["sharedCounters"].is_null() && !written["devices"].is_null())
      errors.Invalid(spec, std::string_view(), "only one of `sharedCounters` or `devices` is allowed");
    bool is_advanced = false;
    size_t consumed = 0;
    for (const api::Device& device : slice_.devices) {
      is_advanced |= (!device.taints.empty() && release.Has(Behaviour::kDeviceTaintLimits)) ||
                     (!device.consumes_counters.empty() && own_slices_);
      consumed += CountCounters(device.consumes_counters);
    }
    Set(slice_.devices, is_advanced ? 64 : 128, &api::Device::name, "name", spec.Child("devices"),
        [&](const api::Device& device, const Path& at) { Device(device, at); });
    if (!own_slices_) {
      Total(consumed, 1024, "counters in devices", spec.Child("devices"));
      Total(CountCounters(slice_.shared_counters), kMaxCounters, "shared counters",
            spec.Child("sharedCounters"));
    }
    Set(slice_.shared_counters, own_slices_ ? 8 : kAny, &api::CounterSet::name, "name",
        spec.Child("sharedCounters"), [&](const api::CounterSet& set, const Path& at) {
          ValidateRequiredText(api::CheckDnsLabel, set.name, at.Child("name"), errors);
          Counters(set.counters, at.Child("counters"));
        });
  }

  void Total(size_t count, size_t most, std::string_view what, const Path& path) const {
    if (count > most)
      errors.Invalid(path, static_cast<int64_t>(count),
                     fmt::format("the total number of {} must not exceed {}", what, most));
  }

  Path PathOfKey(const Path& map, const Path& entry) const {
    return release.Has(Behaviour::kDeviceKeyFaultsAtMap) ? map : entry;
  }

  void Counters(const api::ResourceList& counters, const Path& path) const {
    if (counters.empty()) return errors.Required(path);
    if (own_slices_ && counters.size() > kMaxCounters) return TooMany(counters.size(), kMaxCounters, path);
    for (const auto& [name, amount] : counters)
      ValidateText(api::CheckDnsLabel, name, PathOfKey(path, path.Key(Abridged(name, 63))), errors);
  }

  template <typename T>
  void Entries(const api::FlatMap<T>& map, const api::Device& device, const Path& path) const {
    for (const auto& [name, entry] : map) {
      const std::string key = Abridged(name, 96);
      const Path at = path.Key(key);
      QualifiedName(name, PathOfKey(path, at));
      Entry(entry, device, at);
    }
  }

  void Entry(const api::DeviceAttribute& attribute, const api::Device& /*device*/, const Path& path) const {
    constexpr size_t kMaxLength = 64;
    constexpr std::string_view kRule = "exactly one value must be specified";
    const auto& text = attribute.string_value;
    const auto& version = attribute.version_value;
    if (text) Length(*text, kMaxLength, path.Child("string"));
    if (version && !IsSemanticVersion(*version))
      errors.Invalid(path.Child("version"), *version,
                     "must be a string compatible with semver.org spec 2.0.0");
    if (version) Length(*version, kMaxLength, path.Child("version"));
    const auto count =
        std::ranges::count(std::array{attribute.int_value.has_value(), attribute.bool_value.has_value(),
                                      text.has_value(), version.has_value()},
                           true);
    if (count == 0)
      IsReworded() ? errors.Invalid(path, std::string_view(), kRule) : errors.Required(path, kRule);
    if (count < 2) return;
    const std::string flag = attribute.bool_value ? fmt::format("{}", *attribute.bool_value) : "null";
    errors.Invalid(path,
                   api::Shown::Verbatim(
                       fmt::format(R"({{"IntValue":{},"BoolValue":{},"StringValue":{},"VersionValue":{}}})",
                                   ToJson(attribute.int_value), flag, ToJson(text), ToJson(version))),
                   kRule);
  }

  void Entry(const api::DeviceCapacity& capacity, const api::Device& device, const Path& path) const {
    if (!capacity.request_policy) return;
    const Path at = path.Child("requestPolicy");
    if (!device.allow_multiple_allocations)
      return errors.Forbidden(at, "allowMultipleAllocations must be true");
    RequestPolicy(capacity, at);
  }

  void Device(const api::Device& device, const Path& path) const {
    ValidateText(api::CheckDnsLabel, device.name, path.Child("name"), errors);
    Total(device.attributes.size() + device.capacity.size(), 32, "attributes and capacities", path);
    Entries(device.attributes, device, path.Child("attributes"));
    Entries(device.capacity, device, path.Child("capacity"));
    List(device.taints, release.Has(Behaviour::kDeviceTaintLimits) ? 16 : 4, path.Child("taints"),
         [&](const api::DeviceTaint& taint, const Path& at) { Taint(taint, at); });
    Consumption(device, path);
    const auto has = [&](std::string_view field) { return !device.origin[field].is_null(); };
    if (slice_.per_device_node_selection) {
      Nodes(device, device.origin.value, path);
    } else if (release.Has(Behaviour::kPartitionableDevices) &&
               (has("nodeName") || has("nodeSelector") || has("allNodes"))) {
      errors.Invalid(
          path, api::Shown::Verbatim("null"),
          "`nodeName`, `nodeSelector` and `allNodes` can only be set if `perDeviceNodeSelection` is set "
          "to true in the ResourceSlice spec");
    }
    BindingConditions(device.binding_conditions, device.binding_failure_conditions, path);
  }

  void Consumption(const api::Device& device, const Path& parent) const {
    const std::vector<api::DeviceCounterConsumption>& uses = device.consumes_counters;
    const Path path = parent.Child("consumesCounters");
    Set(uses, own_slices_ ? 2 : kAny, &api::DeviceCounterConsumption::counter_set, "counterSet", path,
        [&](const api::DeviceCounterConsumption& use, const Path& at) {
          if (own_slices_ || use.counter_set.empty())
            ValidateRequiredText(api::CheckDnsLabel, use.counter_set, at.Child("counterSet"), errors);
          Counters(use.counters, at.Child("counters"));
        });
    if (own_slices_) return;
    Total(CountCounters(uses), kMaxCounters, "counters", parent);
    // Longer lists have been refused, and would make this quadratic.
    if (uses.size() > kMaxCounters) return;
    for (size_t i = 0; i < uses.size(); ++i) Reference(uses[i], path.Index(i));
  }

  void Reference(const api::DeviceCounterConsumption& use, const Path& path) const {
    const auto set = std::ranges::find(slice_.shared_counters, use.counter_set, &api::CounterSet::name);
    if (set == slice_.shared_counters.end()) {
      return errors.Invalid(path.Child("counterSet"), use.counter_set,
                            "must reference a counterSet defined in the ResourceSlice sharedCounters");
    }
    for (const auto& [name, amount] : use.counters) {
      if (!set->counters.Has(name))
        errors.Invalid(path.Child("counters"), name,
                       "must reference a counter defined in the ResourceSlice sharedCounters");
    }
  }

  const api::ResourceSlice& slice_;
  bool own_slices_;
};

}  // namespace

void Validate(const api::ResourceSlice& now, const api::ResourceSlice* old, const DeviceChecks& checks) {
  SliceValidator(now, checks).Validate(old);
}

}  // namespace schedlab::apiserver
