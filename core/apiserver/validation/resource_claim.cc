#include <fmt/format.h>

#include "api/forms.h"
#include "apiserver/validation/devices.h"
#include "apiserver/validation/parts.h"
#include "config/behaviours.h"
#include "document/schema.h"
#include "document/text.h"

namespace schedlab::apiserver {
namespace {

using document::Value;

// Of a claim's requests, its constraints, and its configurations.
constexpr size_t kMaxInClaim = 32;

// In any order of members.
bool HasSameContent(Value a, Value b) {
  if (a.type() != b.type() || a.size() != b.size()) return false;
  if (a.type() == document::Type::kList)
    return std::equal(a.begin(), a.end(), b.begin(), b.end(), HasSameContent);
  return a.text() == b.text() && std::all_of(a.begin(), a.end(), [&](Value member) {
           return HasSameContent(member, b[member.key()]);
         });
}

bool IsSameSpec(const api::ResourceClaimSpec& a, const api::ResourceClaimSpec& b) {
  const auto parameters = [](const api::DeviceConfiguration& one) { return one.opaque["parameters"]; };
  return a == b && std::ranges::equal(a.config, b.config, HasSameContent, parameters, parameters);
}

class ClaimValidator : DeviceChecks {
 public:
  // `object` is a claim or a template.
  ClaimValidator(const api::ObjectMeta& object, const api::ResourceClaimSpec& spec,
                 const DeviceChecks& checks)
      : DeviceChecks(checks), object_(object), spec_(spec) {
    for (const api::DeviceRequest& request : spec.requests) {
      names_.insert(request.name);
      for (const api::DeviceSubRequest& choice : request.first_available)
        names_.insert(request.name + "/" + choice.name);
    }
  }

  // The server names a claim's field for a template too, and leaves out `exactly`.
  void AdminRequests() const {
    const auto asks = [](const api::DeviceRequest& one) { return one.exactly && one.exactly->admin_access; };
    const auto found = std::ranges::find_if(spec_.requests, asks);
    if (found == spec_.requests.end() || AllowsAdminAccess()) return;
    RefuseAdminAccess(Path("spec.devices.requests").Index(found - spec_.requests.begin()));
    errors.PointAt(found->exactly->origin["adminAccess"]);
  }

  // `path` is that of `devices`.
  void Spec(const Path& path) const {
    Set(spec_.requests, kMaxInClaim, &api::DeviceRequest::name, "name", path.Child("requests"),
        [&](const api::DeviceRequest& request, const Path& at) { Request(request, at); });
    List(spec_.constraints, kMaxInClaim, path.Child("constraints"),
         [&](const api::DeviceConstraint& constraint, const Path& at) { Constraint(constraint, at); });
    List(spec_.config, kMaxInClaim, path.Child("config"),
         [&](const api::DeviceConfiguration& config, const Path& at) { Configuration(config, at); });
  }

  // As if it had been written after the claim was made. Unlike the server, this asks for no uid of a
  // consumer: a pod that is only a manifest has none to name.
  void Status(const api::ResourceClaimStatus& now, const api::ResourceClaimStatus& old) const {
    const Path consumers("status.reservedFor");
    SeenTexts uids;
    List(now.reserved_for, api::kReservedForMaxSize, consumers, [&](const auto& consumer, const Path& at) {
      if (consumer.resource.empty()) errors.Required(at.Child("resource"));
      if (consumer.name.empty()) errors.Required(at.Child("name"));
      if (!consumer.uid.empty() && uids.Repeats(consumer.uid)) Repeated(consumer.uid, "uid", at);
    });
    if (!now.reserved_for.empty() && !now.allocation)
      errors.Forbidden(consumers, "may not be specified when `allocated` is not set");
    if (!now.allocation || now.allocation == old.allocation) return;
    const Path path("status.allocation");
    if (old.allocation) return errors.Add(path, "Invalid value", kImmutable);
    Allocation(*now.allocation, path);
  }

 private:
  bool AllowsAdminAccess() const {
    const auto home = store.Find<api::Namespace>({}, object_.namespace_name);
    return home && home->metadata.labels.Get(api::kLabelAdminAccess) == "true";
  }

  void RefuseAdminAccess(const Path& parent) const {
    errors.Forbidden(
        parent.Child("adminAccess"),
        fmt::format("admin access to devices requires the `{}: true` label on the containing namespace",
                    api::kLabelAdminAccess));
  }

  void Request(const api::DeviceRequest& request, const Path& path) const {
    ValidateText(api::CheckDnsLabel, request.name, path.Child("name"), errors);
    const bool has_both = request.exactly && !request.first_available.empty();
    if (!has_both || !IsReworded()) {
      Set(request.first_available, 8, &api::DeviceSubRequest::name, "name", path.Child("firstAvailable"),
          [&](const api::DeviceSubRequest& choice, const Path& at) {
            ValidateText(api::CheckDnsLabel, choice.name, at.Child("name"), errors);
            Exact(choice, at);
          });
      if (request.exactly) Exact(*request.exactly, path.Child("exactly"));
    }
    const std::string rule = "exactly one of `exactly` or `firstAvailable` is required";
    if (has_both) errors.Invalid(path, api::Shown::Verbatim("null"), rule + ", but multiple fields are set");
    if (!request.exactly && request.first_available.empty()) errors.Required(path, rule);
  }

  void Exact(const api::ExactDeviceRequest& request, const Path& path) const {
    ValidateRequiredText(api::CheckDnsSubdomain, request.device_class_name, path.Child("deviceClassName"),
                         errors);
    Selectors(request.selectors, /*stored=*/false, path.Child("selectors"));
    ValidateOneOf(request.allocation_mode, {api::kAllDevices, api::kExactCount}, path.Child("allocationMode"),
                  errors);
    if (request.TakesAll() && request.count != 0)
      errors.Invalid(path.Child("count"), request.count,
                     "must not be specified when allocationMode is 'All'");
    if (request.allocation_mode == api::kExactCount && request.count <= 0)
      errors.Invalid(path.Child("count"), request.count, kPositive);
    List(request.tolerations, kAny, path.Child("tolerations"),
         [&](const api::Toleration& toleration, const Path& at) { Toleration(toleration, at); });
  }

  void Toleration(const api::Toleration& toleration, const Path& path) const {
    ValidateOptionalText(api::CheckQualifiedName, toleration.key, path.Child("key"), errors);
    if (toleration.op == "Exists" && !toleration.value.empty())
      errors.Invalid(path.Child("value"), toleration.value, "must be empty for operator `Exists`");
    if (toleration.op == "Equal")
      ValidateText(api::CheckLabelValue, toleration.value, path.Child("value"), errors);
    ValidateOneOf(toleration.op, {"Equal", "Exists"}, path.Child("operator"), errors);
    if (!toleration.effect.empty()) Effect(toleration.effect, path.Child("effect"));
  }

  void Reference(const std::string& name, const Path& path) const {
    if (const std::vector<std::string> parts = api::Split(name, "/"); parts.size() <= 2) {
      for (const std::string& part : parts) ValidateText(api::CheckDnsLabel, part, path, errors);
    }
    if (names_.contains(name)) return;
    errors.Invalid(path, name,
                   "must be the name of a request in the claim or the name of a request and a subrequest "
                   "separated by '/'");
  }

  void References(const std::vector<std::string>& names, const Path& parent) const {
    Set(names, kMaxInClaim, std::identity(), {}, parent.Child("requests"),
        [&](const std::string& name, const Path& at) { Reference(name, at); });
  }

  void Constraint(const api::DeviceConstraint& constraint, const Path& path) const {
    References(constraint.requests, path);
    const auto& name =
        constraint.match_attribute ? constraint.match_attribute : constraint.distinct_attribute;
    const Path at = path.Child(!constraint.match_attribute && name ? "distinctAttribute" : "matchAttribute");
    if (!name && release.Has(config::Behaviour::kConsumableCapacity))
      return errors.Required(
          path,
          R"(exactly one of "matchAttribute" or "distinctAttribute" is required, but multiple fields are set)");
    if (!name) return errors.Required(at);
    QualifiedName(*name, at);
    if (document::Has(*name, "/")) return;
    if (IsReworded()) {
      errors.Invalid(at, *name, "a fully qualified name must be a domain and a name separated by a slash");
    } else if (!name->empty()) {
      errors.Invalid(at, *name, "must include a domain");
    }
  }

  void Configuration(const api::DeviceConfiguration& config, const Path& path) const {
    References(config.requests, path);
    Opaque(config, path);
  }

  void Allocation(const api::AllocationResult& allocation, const Path& path) const {
    const Path results = path.Child("devices.results");
    const auto admin =
        std::ranges::find(allocation.results, true, &api::DeviceRequestAllocationResult::admin_access);
    if (admin != allocation.results.end() && !AllowsAdminAccess())
      RefuseAdminAccess(results.Index(admin - allocation.results.begin()));
    List(allocation.results, api::kAllocationResultsMaxSize, results,
         [&](const api::DeviceRequestAllocationResult& result, const Path& at) { Result(result, at); });
    List(allocation.config, 2 * kMaxInClaim, path.Child("devices.config"),
         [&](const api::DeviceConfiguration& config, const Path& at) {
           if (config.source.empty()) {
             errors.Required(at.Child("source"));
           } else {
             ValidateOneOf(config.source, {"FromClaim", "FromClass"}, at.Child("source"), errors);
           }
           Configuration(config, at);
         });
    if (const auto& nodes = allocation.node_selector)
      ValidateNodeSelector(*nodes, release, path.Child("nodeSelector"), errors);
  }

  void Result(const api::DeviceRequestAllocationResult& result, const Path& path) const {
    Reference(result.request, path.Child("request"));
    DriverName(result.driver, path.Child("driver"));
    PoolName(result.pool, path.Child("pool"));
    ValidateText(api::CheckDnsLabel, result.device, path.Child("device"), errors);
    BindingConditions(result.binding_conditions, result.binding_failure_conditions, path);
    if (!result.share_id || api::FindForm("uid")(*result.share_id)) return;
    errors.Invalid(
        path.Child("shareID"), *result.share_id,
        "uid must be in RFC 4122 normalized form, `xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx` with lowercase "
        "hexadecimal characters");
  }

  const api::ObjectMeta& object_;
  const api::ResourceClaimSpec& spec_;
  std::set<std::string> names_;  // REQUEST and REQUEST/SUBREQUEST.
};

void ValidateClaimMetadata(const api::ResourceClaimTemplate& object, FieldErrors& errors) {
  const Path path("spec.metadata");
  ValidateAnnotations(object.claim_metadata.annotations, path.Child("annotations"), errors);
  ValidateLabels(object.claim_metadata.labels, path.Child("labels"), errors);
  const document::Schema& known = *document::KubernetesSchemas().Find("ObjectMeta");
  for (const Value member : object.metadata.origin["spec"]["metadata"]) {
    const bool is_set = member.size() > 0 || !TextOf(member).empty();
    if (is_set && known.Find(member.key()) != nullptr &&
        !document::IsOneOf(member.key(), "labels annotations"))
      errors.Forbidden(path.Child(member.key()), "cannot be set");
  }
}

}  // namespace

void Validate(const api::ResourceClaim& now, const api::ResourceClaim* old, const DeviceChecks& checks) {
  const ClaimValidator validator(now.metadata, *now.spec, checks);
  if (old == nullptr) validator.AdminRequests();
  ValidateMetadata(now.metadata, api::CheckDnsSubdomain, checks.errors);
  const bool is_changed = old != nullptr && !IsSameSpec(*now.spec, *old->spec);
  if (old == nullptr || (is_changed && !checks.IsReworded())) validator.Spec(Path("spec.devices"));
  if (is_changed) checks.errors.Add(Path("spec"), "Invalid value", kImmutable);
  validator.Status(now.status, old != nullptr ? old->status : api::ResourceClaimStatus());
}

void Validate(const api::ResourceClaimTemplate& now, const api::ResourceClaimTemplate* old,
              const DeviceChecks& checks) {
  const ClaimValidator validator(now.metadata, *now.spec, checks);
  if (old == nullptr) validator.AdminRequests();
  ValidateMetadata(now.metadata, api::CheckDnsSubdomain, checks.errors);
  const bool is_changed =
      old != nullptr &&
      (!IsSameSpec(*now.spec, *old->spec) || now.claim_metadata.labels != old->claim_metadata.labels ||
       now.claim_metadata.annotations != old->claim_metadata.annotations);
  if (old == nullptr || (is_changed && !checks.IsReworded())) {
    ValidateClaimMetadata(now, checks.errors);
    validator.Spec(Path("spec.spec.devices"));
  }
  if (is_changed) checks.errors.Add(Path("spec"), "Invalid value", kImmutable);
}

}  // namespace schedlab::apiserver
