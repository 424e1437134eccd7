#include <fmt/format.h>

#include "api/forms.h"
#include "api/well_known.h"
#include "apiserver/validation/parts.h"
#include "apiserver/validation/validation.h"
#include "config/behaviours.h"

namespace schedlab::apiserver {
namespace {

using api::Container;
using config::Behaviour;

void ValidatePortNumber(int32_t number, const Path& path, FieldErrors& errors) {
  if (number < 0 || number > 65535) errors.Invalid(path, number, "must be between 1 and 65535, inclusive");
}

void ValidatePort(const api::ContainerPort& port, const Path& path, FieldErrors& errors) {
  if (port.container_port == 0) errors.Required(path.Child("containerPort"));
  ValidatePortNumber(port.container_port, path.Child("containerPort"), errors);
  ValidatePortNumber(port.host_port, path.Child("hostPort"), errors);
  ValidateOneOf(port.protocol, {"SCTP", "TCP", "UDP"}, path.Child("protocol"), errors);
}

void ValidateContainer(const Container& container, const api::PodSpec& pod, const Path& path,
                       FieldErrors& errors) {
  ValidateRequiredText(api::CheckDnsLabel, container.name, path.Child("name"), errors);
  if (container.image.empty()) errors.Required(path.Child("image"));
  for (size_t i = 0; i < container.ports.size(); ++i) {
    ValidatePort(container.ports[i], path.Child("ports").Index(i), errors);
  }
  ValidateContainerResources(container.resources, path.Child("resources"), errors);
  if (!container.claims.empty())
    ValidateContainerClaims(container, pod, path.Child("resources.claims"), errors);
}

// A release between these two kinds has dropped the fields by now.
void ValidateRestart(const Container& container, bool is_init, const config::Release& release,
                     const Path& path, FieldErrors& errors) {
  const std::optional<std::string>& policy = container.restart_policy;
  const Path at = path.Child("restartPolicy");
  if (!release.Has(Behaviour::kContainerRestartRules)) {
    if (policy && is_init) ValidateOneOf(*policy, {"Always"}, at, errors);
    if (policy && !is_init) errors.Forbidden(at, "may not be set for non-init containers");
    return;
  }
  if (policy) ValidateOneOf(*policy, {"Always", "Never", "OnFailure"}, at, errors);
  const std::vector<std::string>& actions = container.restart_actions;
  if (actions.empty()) return;
  if (!policy) errors.Required(at, "must specify restartPolicy when restart rules are used");
  const bool may_restart_all = release.Has(Behaviour::kRestartAllContainers);
  const Path rules = path.Child("restartPolicyRules");
  if (is_init && container.IsSidecar() && !may_restart_all) {
    errors.Forbidden(rules,
                     "restartPolicyRules are not allowed for init containers with restart policy Always");
    return;
  }
  std::vector<std::string_view> supported = {"Restart"};
  if (may_restart_all) supported.emplace_back("RestartAllContainers");
  for (size_t i = 0; i < actions.size(); ++i) {
    if (!api::Contains(supported, actions[i]))
      errors.NotSupported(rules.Index(i).Child("action"), actions[i], supported);
  }
}

void ValidateHostPortsDiffer(std::span<const Container> containers, const Path& path, FieldErrors& errors) {
  std::set<std::string> taken;
  for (size_t i = 0; i < containers.size(); ++i) {
    for (size_t j = 0; j < containers[i].ports.size(); ++j) {
      const api::ContainerPort& port = containers[i].ports[j];
      if (port.host_port == 0) continue;
      const auto [address, is_new] =
          taken.insert(fmt::format("{}/{}/{}", port.protocol, port.host_ip, port.host_port));
      if (!is_new) errors.Duplicate(path.Index(i).Child("ports").Index(j).Child("hostPort"), *address);
    }
  }
}

void ValidateContainers(const api::PodSpec& spec, const config::Release& release, const Path& spec_path,
                        FieldErrors& errors) {
  SeenTexts names;
  const Path regular = spec_path.Child("containers");
  if (spec.containers.empty()) errors.Required(regular);
  for (size_t i = 0; i < spec.containers.size(); ++i) {
    const Container& container = spec.containers[i];
    const Path at = regular.Index(i);
    ValidateContainer(container, spec, at, errors);
    if (names.Repeats(container.name)) errors.Duplicate(at.Child("name"), container.name);
    ValidateRestart(container, /*is_init=*/false, release, at, errors);
  }
  ValidateHostPortsDiffer(spec.containers, regular, errors);

  const Path init = spec_path.Child("initContainers");
  for (size_t i = 0; i < spec.init_containers.size(); ++i) {
    const Container& container = spec.init_containers[i];
    const Path at = init.Index(i);
    ValidateContainer(container, spec, at, errors);
    ValidateRestart(container, /*is_init=*/true, release, at, errors);
    if (!container.name.empty() && names.Repeats(container.name)) {
      errors.Duplicate(at.Child("name"), container.name);
    }
    // Each is checked alone, so the server names initContainers[0] whichever it is.
    ValidateHostPortsDiffer({&container, 1}, init, errors);
  }
}

void ValidateHostNetworkPorts(const std::vector<Container>& containers, const Path& path,
                              FieldErrors& errors) {
  for (size_t i = 0; i < containers.size(); ++i) {
    for (size_t j = 0; j < containers[i].ports.size(); ++j) {
      const api::ContainerPort& port = containers[i].ports[j];
      if (port.host_port == port.container_port) continue;
      errors.Invalid(path.Index(i).Child("ports").Index(j).Child("hostPort"), port.host_port,
                     "must match `containerPort` when `hostNetwork` is true");
    }
  }
}

void ValidateGates(const std::vector<api::Named>& gates, const Path& path, FieldErrors& errors) {
  SeenTexts names;
  for (size_t i = 0; i < gates.size(); ++i) {
    ValidateText(api::CheckQualifiedName, gates[i].name, path.Index(i), errors);
    if (names.Repeats(gates[i].name)) errors.Duplicate(path.Index(i), gates[i].name);
  }
}

void ValidateImagesTrimmed(const std::vector<Container>& containers, const Path& path, FieldErrors& errors) {
  constexpr std::string_view kSpace = " \t\n\v\f\r";
  for (size_t i = 0; i < containers.size(); ++i) {
    const std::string& image = containers[i].image;
    if (!image.empty() && (api::Contains(kSpace, image.front()) || api::Contains(kSpace, image.back()))) {
      errors.Invalid(path.Index(i).Child("image"), image, "must not have leading or trailing whitespace");
    }
  }
}

void ValidateOwnResources(const api::Pod& pod, const Path& path, FieldErrors& errors) {
  const document::Value written = pod.metadata.origin["spec"];
  const document::Value resources = written["resources"];
  if (!resources.is_null() && written["os"]["name"].text() == "windows") {
    errors.Forbidden(path, "may not be set for a windows pod");
    return;
  }
  if (!resources["claims"].is_null())
    errors.Forbidden(path.Child("claims"), "claims may not be set for Resources at pod-level");
  ValidatePodLevelResources(*pod.spec, path, errors);
}

}  // namespace

void ValidateSpec(const api::Pod& pod, const config::Release& release, const Path& path,
                  FieldErrors& errors) {
  const api::PodSpec& spec = *pod.spec;
  ValidateVolumes(pod, path.Child("volumes"), errors);
  ValidatePodClaims(pod, path.Child("resourceClaims"), errors);
  ValidateContainers(spec, release, path, errors);
  if (release.Has(Behaviour::kPodLevelResources)) ValidateOwnResources(pod, path.Child("resources"), errors);
  if (spec.host_network) ValidateHostNetworkPorts(spec.containers, path.Child("containers"), errors);
  ValidateLabels(spec.node_selector, path.Child("nodeSelector"), errors);
  ValidateAffinity(spec, release, path.Child("affinity"), errors);
  ValidateGates(spec.scheduling_gates, path.Child("schedulingGates"), errors);
  ValidateSpreadConstraints(spec.topology_spread_constraints, release,
                            path.Child("topologySpreadConstraints"), errors);
  ValidateOptionalText(api::CheckDnsSubdomain, pod.node_name, path.Child("nodeName"), errors);
  ValidateTolerations(spec.tolerations, release.Has(Behaviour::kTolerationComparisons),
                      path.Child("tolerations"), errors);
  ValidateOptionalText(api::CheckDnsSubdomain, spec.priority_class_name, path.Child("priorityClassName"),
                       errors);
  if (spec.runtime_class_name) {
    ValidateText(api::CheckDnsSubdomain, *spec.runtime_class_name, path.Child("runtimeClassName"), errors);
  }
  if (spec.preemption_policy) {
    ValidatePreemptionPolicy(*spec.preemption_policy, path.Child("preemptionPolicy"), errors);
  }
  ValidateOverhead(spec.overhead, path.Child("overhead"), errors);
  if (!spec.os.empty() && spec.os != "linux" && spec.os != "windows")
    errors.NotSupported(path.Child("os"), spec.os, {"linux", "windows"});
}

void Validate(const api::Pod& pod, FieldErrors& errors, const config::Release& release) {
  ValidateMetadata(pod.metadata, api::CheckDnsSubdomain, errors);
  if (pod.metadata.annotations.Has(api::kAnnotationMirror) && pod.node_name.empty()) {
    errors.Invalid(Path("metadata.annotations").Key(api::kAnnotationMirror), api::kHidden,
                   "must set spec.nodeName if mirror pod annotation is set");
  }
  const Path spec("spec");
  ValidateSpec(pod, release, spec, errors);
  ValidateImagesTrimmed(pod.spec->containers, spec.Child("containers"), errors);
  ValidateImagesTrimmed(pod.spec->init_containers, spec.Child("initContainers"), errors);
  if (!pod.node_name.empty() && !pod.spec->scheduling_gates.empty()) {
    errors.Forbidden(spec.Child("nodeName"), "cannot be set until all schedulingGates have been cleared");
  }
}

}  // namespace schedlab::apiserver
