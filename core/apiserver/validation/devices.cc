#include "apiserver/validation/devices.h"

#include <fmt/format.h>

#include "api/forms.h"
#include "api/well_known.h"
#include "apiserver/validation/parts.h"
#include "config/behaviours.h"
#include "document/text.h"
#include "document/yaml_writer.h"

namespace schedlab::apiserver {
namespace {

using config::Behaviour;

constexpr size_t kMaxSelectors = 32;
// The server quotes an expression of any length, which buries the cause.
constexpr size_t kLongestQuoted = 60;

void ValidateIdentifier(std::string_view id, const Path& path, const DeviceChecks& checks) {
  checks.Length(id, 32, path);
  const auto is_allowed = [](char c) { return document::IsAlphanumeric(c) || c == '_'; };
  if (!id.empty() && !document::IsDigit(id[0]) && std::ranges::all_of(id, is_allowed)) return;
  checks.errors.Invalid(
      path, id,
      "a valid C identifier must start with alphabetic character or '_', followed by a string "
      "of alphanumeric characters or '_' (e.g. 'my_name',  or 'MY_NAME',  or 'MyName', regex "
      "used for validation is '[A-Za-z_][A-Za-z0-9_]*')");
}

void ValidateCel(const api::DeviceSelector& selector, bool stored, const Path& path,
                 const DeviceChecks& checks) {
  checks.Length(selector.expression, api::kMaxSelectorLength, path);
  if (selector.expression.size() > api::kMaxSelectorLength) return;
  api::SelectorDialect dialect;
  if (!stored) {
    dialect.list_functions = checks.release.Has(Behaviour::kSelectorListFunctions);
    dialect.consumable_capacity = checks.release.Has(Behaviour::kConsumableCapacity);
  }
  const api::CompiledSelector& compiled = checks.selectors.Compile(selector, dialect);
  cel::Span fault;
  if (!compiled.errors().empty()) {
    if (compiled.is_refusal_internal()) {
      checks.errors.Add(path, "Internal error", compiled.refusal());
    } else if (selector.expression.size() > kLongestQuoted) {
      checks.errors.Add(path, "Invalid value", compiled.refusal());
    } else {
      checks.errors.Invalid(path, selector.expression, compiled.refusal());
    }
    fault = compiled.errors().front().span;
  } else if (compiled.estimated_cost() > api::kMaxSelectorCost &&
             checks.release.Has(Behaviour::kStaticCostEstimate)) {
    checks.errors.Forbidden(path, "too complex, exceeds cost limit");
    fault = compiled.costliest();
  } else {
    return;
  }
  checks.errors.PointAt(selector.origin, fault.begin, std::max(fault.end, fault.begin + 1));
}

}  // namespace

bool DeviceChecks::IsReworded() const { return release.Has(Behaviour::kDeviceFaultsReworded); }

void DeviceChecks::TooMany(size_t size, size_t most, const Path& path) const {
  if (size > most) errors.Add(path, "Too many", fmt::format("{}: must have at most {} items", size, most));
}

void DeviceChecks::Length(std::string_view text, size_t most, const Path& path) const {
  if (text.size() > most) errors.Add(path, "Too long", fmt::format("may not be more than {} bytes", most));
}

void DeviceChecks::Repeated(std::string_view key, std::string_view field, const Path& element) const {
  errors.Duplicate(field.empty() || IsReworded() ? element : element.Child(field), key);
}

void DeviceChecks::DriverName(std::string_view name, const Path& path) const {
  if (name.empty() && IsReworded()) {
    errors.Required(path);
  } else {
    ValidateCsiDriverName(name, path, errors);
  }
}

void DeviceChecks::PoolName(std::string_view name, const Path& path) const {
  if (name.empty()) return errors.Required(path);
  Length(name, 253, path);
  for (const std::string& part : api::Split(name, "/"))
    ValidateText(api::CheckDnsSubdomain, part, path, errors);
}

void DeviceChecks::QualifiedName(std::string_view name, const Path& path) const {
  if (name.empty() && !IsReworded()) return errors.Required(path, "name required");
  const size_t slash = name.find('/');
  if (slash == document::kNone) return ValidateIdentifier(name, path, *this);
  if (name.rfind('/') != slash) return;  // The server has no rule for it.
  const auto report_empty = [&](std::string_view detail) {
    IsReworded() ? errors.Invalid(path, std::string_view(), detail) : errors.Required(path, detail);
  };
  slash == 0 ? report_empty("the domain must not be empty") : DriverName(name.substr(0, slash), path);
  name.ends_with('/') ? report_empty("the name must not be empty")
                      : ValidateIdentifier(name.substr(slash + 1), path, *this);
}

void DeviceChecks::Selectors(const std::vector<api::DeviceSelector>& list, bool stored,
                             const Path& path) const {
  List(list, kMaxSelectors, path, [&](const api::DeviceSelector& selector, const Path& at) {
    if (!selector.has_cel) return errors.Required(at.Child("cel"));
    ValidateCel(selector, stored, at.Child("cel.expression"), *this);
  });
}

void DeviceChecks::Opaque(const api::DeviceConfiguration& config, const Path& parent) const {
  const Path path = parent.Child("opaque");
  if (config.opaque.value.is_null()) return errors.Required(path);
  DriverName(config.driver, path.Child("driver"));
  const document::Value parameters = config.opaque["parameters"];
  const Path at = path.Child("parameters");
  if (parameters.is_null()) return errors.Required(at);
  constexpr document::YamlStyle kAsSent{.json = true, .compact = true};
  Length(kAsSent.Flow(parameters), size_t{10} * 1024, at);
  if (parameters.type() != document::Type::kMap)
    errors.Invalid(at, std::string_view("<value omitted>"), "must be a valid JSON object");
}

void DeviceChecks::Effect(std::string_view effect, const Path& path) const {
  if (release.Has(Behaviour::kDeviceTaintEffectNone)) {
    ValidateOneOf(effect, {api::kNoExecute, api::kNoSchedule, "None"}, path, errors);
  } else {
    ValidateOneOf(effect, {api::kNoExecute, api::kNoSchedule}, path, errors);
  }
}

void DeviceChecks::Taint(const api::DeviceTaint& taint, const Path& path) const {
  ValidateText(api::CheckQualifiedName, taint.key, path.Child("key"), errors);
  ValidateText(api::CheckLabelValue, taint.value, path.Child("value"), errors);
  if (taint.effect.empty()) return errors.Required(path.Child("effect"));
  Effect(taint.effect, path.Child("effect"));
}

void DeviceChecks::BindingConditions(const std::vector<std::string>& met,
                                     const std::vector<std::string>& failed, const Path& parent) const {
  constexpr size_t kMost = 4;
  const Path of_met = parent.Child("bindingConditions");
  const Path of_failed = parent.Child("bindingFailureConditions");
  const auto check = [&](const std::string& type, const Path& at) {
    ValidateText(api::CheckQualifiedName, type, at, errors);
  };
  List(met, kMost, of_met, check);
  List(failed, kMost, of_failed, check);
  SeenTexts seen_met;
  for (size_t i = 0; i < met.size(); ++i) {
    if (seen_met.Repeats(met[i])) errors.Duplicate(of_met.Index(i), met[i]);
  }
  const std::set<std::string_view> all_met(met.begin(), met.end());
  SeenTexts seen_failed;
  for (size_t i = 0; i < failed.size(); ++i) {
    if (seen_failed.Repeats(failed[i])) errors.Duplicate(of_failed.Index(i), failed[i]);
    if (all_met.contains(failed[i]))
      errors.Invalid(of_failed.Index(i), failed[i],
                     "bindingFailureConditions must not overlap with bindingConditions");
  }
  if (met.empty() && !failed.empty())
    errors.Invalid(of_met, met, "bindingConditions are required to use bindingFailureConditions");
  if (failed.empty() && !met.empty())
    errors.Invalid(of_failed, failed, "bindingFailureConditions are required to use bindingConditions");
}

void Validate(const api::DeviceClass& now, const api::DeviceClass* old, const DeviceChecks& checks) {
  ValidateMetadata(now.metadata, api::CheckDnsSubdomain, checks.errors);
  checks.Selectors(now.selectors, old != nullptr && old->selectors == now.selectors, Path("spec.selectors"));
  checks.List(now.config, 32, Path("spec.config"),
              [&](const api::DeviceConfiguration& config, const Path& at) { checks.Opaque(config, at); });
  if (const auto& name = now.extended_resource_name; name && !api::IsExtendedResource(*name))
    checks.errors.Invalid(Path("spec.extendedResourceName"), *name, "must be a valid extended resource name");
}

void Validate(const api::DeviceTaintRule& now, const api::DeviceTaintRule* /*old*/,
              const DeviceChecks& checks) {
  FieldErrors& errors = checks.errors;
  ValidateMetadata(now.metadata, api::CheckDnsSubdomain, errors);
  if (const auto& chosen = now.device_selector) {
    const Path path("spec.deviceSelector");
    if (checks.release.Has(Behaviour::kDeviceTaintLimits)) {
      // kubectl refuses these as unknown fields. To pass over them would taint more devices than were meant.
      const std::string gone = fmt::format("unknown field in Kubernetes {}", checks.release.name);
      if (chosen->device_class_name) errors.Forbidden(path.Child("deviceClassName"), gone);
      if (!chosen->selectors.empty()) errors.Forbidden(path.Child("selectors"), gone);
    }
    if (const auto& name = chosen->device_class_name)
      ValidateText(api::CheckDnsSubdomain, *name, path.Child("deviceClassName"), errors);
    if (chosen->driver) checks.DriverName(*chosen->driver, path.Child("driver"));
    if (chosen->pool) checks.PoolName(*chosen->pool, path.Child("pool"));
    if (chosen->device) ValidateText(api::CheckDnsLabel, *chosen->device, path.Child("device"), errors);
    checks.Selectors(chosen->selectors, /*stored=*/false, path.Child("selectors"));
  }
  checks.Taint(now.taint, Path("spec.taint"));
}

}  // namespace schedlab::apiserver
