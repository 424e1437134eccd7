#include <fmt/format.h>

#include "api/forms.h"
#include "apiserver/validation/validation.h"
#include "apiserver/validation/values.h"
#include "apiserver/validation/written.h"
#include "config/behaviours.h"
#include "document/text.h"

namespace schedlab::apiserver {
namespace {

using document::Type;
using document::Value;

std::string_view ServiceTypeOf(Value spec) {
  return TextOf(spec["type"]).empty() ? "ClusterIP" : TextOf(spec["type"]);
}

void ValidateServicePorts(Value spec, FieldErrors& errors) {
  if (spec["ports"].type() != Type::kList) return;
  const Path ports("spec.ports");
  SeenTexts names;
  std::set<std::pair<std::string_view, int64_t>> numbers;
  std::set<std::pair<std::string_view, int64_t>> on_nodes;
  size_t index = 0;
  for (const Value port : spec["ports"]) {
    const Path at = ports.Index(index++);
    const std::string_view name = TextOf(port["name"]);
    if (name.empty() && spec["ports"].size() > 1) errors.Required(at.Child("name"));
    ValidateOptionalText(api::CheckDnsLabel, name, at.Child("name"), errors);
    if (!name.empty() && names.Repeats(name)) errors.Duplicate(at.Child("name"), name);
    ValidatePortOrName(port["port"], at.Child("port"), errors);
    const std::string_view protocol = TextOf(port["protocol"]).empty() ? "TCP" : TextOf(port["protocol"]);
    if (!IsToken(port["protocol"]))
      ValidateOneOf(protocol, {"SCTP", "TCP", "UDP"}, at.Child("protocol"), errors);
    const Value target = port["targetPort"];
    if (target.type() == Type::kString ? !target.text().empty() : IntegerOr(target, 0) != 0)
      ValidatePortOrName(target, at.Child("targetPort"), errors);
    if (const int64_t number = IntegerOr(port["port"], 0); !numbers.emplace(protocol, number).second) {
      errors.Duplicate(
          at, api::Shown::Verbatim(fmt::format(
                  R"({{"Name":"","Protocol":{},"AppProtocol":null,"Port":{},"TargetPort":0,"NodePort":0}})",
                  api::Quote(protocol), number)));
    }
    const int64_t node_port = IntegerOr(port["nodePort"], 0);
    if (node_port == 0) continue;
    if (ServiceTypeOf(spec) == "ClusterIP")
      errors.Forbidden(at.Child("nodePort"), "may not be used when `type` is 'ClusterIP'");
    if (!on_nodes.emplace(protocol, node_port).second) errors.Duplicate(at.Child("nodePort"), node_port);
  }
}

// The server clears what only the old type could have, unless the update has changed it.
bool IsClearedWithType(std::string_view field, Value spec, Value old) {
  const auto is_same = [&](std::string_view key) { return TextOf(spec[key]) == TextOf(old[key]); };
  if (field == "spec.clusterIPs") return is_same("clusterIP");
  if (field == "spec.externalTrafficPolicy") return is_same("externalTrafficPolicy");
  std::set<int64_t> held = {0};
  for (const Value port : old["ports"]) held.insert(IntegerOr(port["nodePort"], 0));
  return field.ends_with(".nodePort") &&
         std::all_of(spec["ports"].begin(), spec["ports"].end(),
                     [&](Value port) { return held.contains(IntegerOr(port["nodePort"], 0)); });
}

}  // namespace

void Validate(const api::Service& service, FieldErrors& errors, const config::Release& release) {
  const bool relaxed = release.Has(config::Behaviour::kRelaxedServiceNames);
  ValidateMetadata(service.metadata, relaxed ? api::CheckDnsLabel : api::CheckDns1035Label, errors);
  ValidateLabels(service.selector, Path("spec.selector"), errors);
}

void ValidateServiceSpec(Value spec, bool needs_ports, FieldErrors& errors) {
  const std::string_view type = ServiceTypeOf(spec);
  const bool is_headless = TextOf(spec["clusterIP"]) == "None";
  needs_ports &= !is_headless && !IsToken(spec["clusterIP"]) && type != "ExternalName";
  const bool is_exposed = type == "NodePort" || type == "LoadBalancer";
  if (needs_ports && spec["ports"].size() == 0) errors.Required(Path("spec.ports"));
  if (is_headless && is_exposed) {
    errors.Invalid(Path("spec.clusterIPs[0]"), std::string_view("None"),
                   fmt::format("may not be set to 'None' for {} services", type));
  }
  if (type == "ExternalName" && TextOf(spec["externalName"]).empty())
    errors.Required(Path("spec.externalName"));
  if (type == "ExternalName" && !TextOf(spec["clusterIP"]).empty())
    errors.Forbidden(Path("spec.clusterIPs"), "may not be set for ExternalName services");
  ValidateServicePorts(spec, errors);
  if (type != "ClusterIP") return;
  if (spec["loadBalancerSourceRanges"].size() > 0)
    errors.Forbidden(Path("spec.LoadBalancerSourceRanges"), "may only be used when `type` is 'LoadBalancer'");
  if (const Value policy = spec["externalTrafficPolicy"];
      document::IsOneOf(policy.text(), "Cluster Local") && spec["externalIPs"].size() == 0) {
    errors.Invalid(Path("spec.externalTrafficPolicy"), policy.text(),
                   "may only be set for externally-accessible services");
  }
}

void ValidateServiceChange(Value spec, Value old, FieldErrors& errors) {
  if (ServiceTypeOf(spec) != ServiceTypeOf(old)) {
    const FieldErrors all = std::exchange(errors, {});
    for (const api::FieldError& error : all.list()) {
      if (!IsClearedWithType(error.field, spec, old)) errors.Add(Path(error.field), error.body, {});
    }
  }
  if (ServiceTypeOf(spec) == "ExternalName" || ServiceTypeOf(old) == "ExternalName") return;
  // The server keeps an address that the update leaves out, and a Service that names none was given one.
  const std::string_view address = TextOf(spec["clusterIP"]);
  const std::string_view before = TextOf(old["clusterIP"]);
  if (address.empty() || address == before || (before.empty() && address != "None")) return;
  errors.Invalid(Path("spec.clusterIPs[0]"),
                 std::vector{std::string(address == "None" ? address : api::kHidden)},
                 "may not change once set");
}

}  // namespace schedlab::apiserver
