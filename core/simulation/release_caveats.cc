#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>

#include "api/forms.h"
#include "api/well_known.h"
#include "config/behaviours.h"
#include "document/text.h"
#include "plugins/pod_topology_spread/pod_topology_spread.h"
#include "simulation/caveats.h"

namespace schedlab::simulation {
namespace {

using config::Behaviour;
using document::Value;

bool IsTopologyLabel(std::string_view key) { return key == api::kLabelZone || key == api::kLabelRegion; }

bool ReadsTopologyLabel(const std::optional<api::LabelSelector>& selector) {
  return selector &&
         (selector->match_labels.Has(api::kLabelZone) || selector->match_labels.Has(api::kLabelRegion) ||
          std::ranges::any_of(selector->match_expressions, IsTopologyLabel, &api::Requirement::key));
}

bool ReadsTopologyLabel(const api::PodAffinity& affinity) {
  return std::ranges::any_of(affinity.required,
                             [](const auto& term) { return ReadsTopologyLabel(term.label_selector); }) ||
         std::ranges::any_of(affinity.preferred,
                             [](const auto& one) { return ReadsTopologyLabel(one.term.label_selector); });
}

// Admission has dropped the fields by now, so this reads the documents.
class FieldChecker {
 public:
  FieldChecker(const config::Release& release, Diagnostics& diagnostics)
      : release_(release), diagnostics_(diagnostics) {}

  void Check(const api::Pod& pod) {
    const api::ObjectMeta& metadata = pod.metadata;
    // A release that would refuse a restart policy keeps it in a dumped pod.
    if (pod.lost_fields || !release_.Has(Behaviour::kRestartPolicyAccepted)) CheckSpec(metadata);
    if (api::FindCondition(pod.status.conditions, "PodResizePending") != nullptr ||
        api::FindCondition(pod.status.conditions, "PodResizeInProgress") != nullptr) {
      CheckResize(metadata);
    }
    if (!release_.Has(Behaviour::kPodTopologyLabels)) return;
    if (ReadsTopologyLabel(pod.spec->pod_affinity) || ReadsTopologyLabel(pod.spec->pod_anti_affinity))
      Unlabelled(metadata, "spec.affinity");
    for (const api::TopologySpreadConstraint& constraint : pod.spec->topology_spread_constraints) {
      if (ReadsTopologyLabel(constraint.label_selector))
        Unlabelled(metadata, "spec.topologySpreadConstraints");
    }
  }

  void Check(const api::PodDisruptionBudget& budget) {
    if (release_.Has(Behaviour::kPodTopologyLabels) && ReadsTopologyLabel(budget.selector))
      Unlabelled(budget.metadata, "spec.selector");
  }

  // Of a volume or a claim.
  void CheckStorage(const api::ObjectMeta& metadata) {
    if (Lacks(Behaviour::kVolumeAttributesClass) &&
        !metadata.origin["spec"]["volumeAttributesClassName"].text().empty()) {
      Dropped(Behaviour::kVolumeAttributesClass, metadata, "spec.volumeAttributesClassName",
              "volume attributes classes");
    }
  }

 private:
  // False once it has been reported.
  bool Lacks(Behaviour behaviour) const { return !release_.Has(behaviour) && !reported_.contains(behaviour); }

  void CheckSpec(const api::ObjectMeta& metadata) {
    const Value spec = metadata.origin["spec"];
    if (Lacks(Behaviour::kPodLevelResources) && spec["resources"].size() > 0)
      Dropped(Behaviour::kPodLevelResources, metadata, "spec.resources", "a pod's own resources");
    if (Lacks(Behaviour::kDynamicResources) && spec["resourceClaims"].size() > 0)
      Dropped(Behaviour::kDynamicResources, metadata, "spec.resourceClaims", "resource claims");
    if (Lacks(Behaviour::kContainerRestartRules)) CheckRestartRules(metadata, spec);
    CheckList(Behaviour::kSidecarContainers, metadata, "spec.initContainers", "restartPolicy",
              "an init container's restart policy");
    CheckList(Behaviour::kImageVolumes, metadata, "spec.volumes", "image", "image volumes");
    constexpr std::string_view kSpread = "spec.topologySpreadConstraints";
    CheckList(Behaviour::kSpreadLabelKeys, metadata, kSpread, "matchLabelKeys",
              "a spread constraint's label keys");
    for (const std::string_view key : {"nodeAffinityPolicy", "nodeTaintsPolicy"})
      CheckList(Behaviour::kSpreadNodePolicies, metadata, kSpread, key,
                "a spread constraint's node policies");
    if (Lacks(Behaviour::kAffinityLabelKeys)) CheckAffinityKeys(metadata);
    if (Lacks(Behaviour::kTolerationComparisons) && metadata.IsFromCluster()) CheckComparisons(metadata);
  }

  static Value ValueAt(Value value, std::string_view path) {
    while (!path.empty()) value = value[document::Take(path, '.')];
    return value;
  }

  // Reports the first element of `list` that has `key`. Both are paths.
  void CheckList(Behaviour behaviour, const api::ObjectMeta& metadata, std::string_view list,
                 std::string_view key, std::string_view what) {
    if (!Lacks(behaviour)) return;
    size_t index = 0;
    for (const Value element : ValueAt(metadata.origin, list)) {
      if (!ValueAt(element, key).is_null())
        Dropped(behaviour, metadata, fmt::format("{}[{}].{}", list, index, key), what);
      ++index;
    }
  }

  void CheckAffinityKeys(const api::ObjectMeta& metadata) {
    for (const std::string_view kind : {"podAffinity", "podAntiAffinity"}) {
      for (const std::string_view force : {"required", "preferred"}) {
        for (const std::string_view key : {"matchLabelKeys", "mismatchLabelKeys"}) {
          CheckList(Behaviour::kAffinityLabelKeys, metadata,
                    fmt::format("spec.affinity.{}.{}DuringSchedulingIgnoredDuringExecution", kind, force),
                    fmt::format("{}{}", force == "preferred" ? "podAffinityTerm." : "", key),
                    "the label keys of pod affinity");
        }
      }
    }
  }

  void CheckComparisons(const api::ObjectMeta& metadata) {
    size_t index = 0;
    for (const Value toleration : metadata.origin["spec"]["tolerations"]) {
      if (document::IsOneOf(toleration["operator"].text(), "Lt Gt")) {
        Dropped(Behaviour::kTolerationComparisons, metadata, fmt::format("spec.tolerations[{}]", index),
                "tolerations with Lt or Gt");
      }
      ++index;
    }
  }

  void CheckRestartRules(const api::ObjectMeta& metadata, Value spec) {
    for (const std::string_view list : {"containers", "initContainers"}) {
      size_t index = 0;
      for (const Value container : spec[list]) {
        const std::string_view policy = container["restartPolicy"].text();
        const bool has_policy = !policy.empty() && (list == "containers" || policy != "Always");
        if (has_policy || container["restartPolicyRules"].size() > 0) {
          Dropped(Behaviour::kContainerRestartRules, metadata,
                  fmt::format("spec.{}[{}].restartPolicy{}", list, index, has_policy ? "" : "Rules"),
                  "a container's own restart policy and rules");
        }
        ++index;
      }
    }
  }

  void CheckResize(const api::ObjectMeta& metadata) {
    if (Lacks(Behaviour::kResizeHoldsResources)) {
      Dropped(Behaviour::kResizeHoldsResources, metadata, "status.containerStatuses",
              "what a container holds while it is resized");
    }
    if (Lacks(Behaviour::kPodLevelResize) && metadata.origin["status"]["resources"].size() > 0 &&
        metadata.origin["spec"]["resources"].size() > 0) {
      Dropped(Behaviour::kPodLevelResize, metadata, "status.resources",
              "what a pod holds while it is resized");
    }
  }

  void Dropped(Behaviour behaviour, const api::ObjectMeta& metadata, std::string field,
               std::string_view what) {
    if (!reported_.insert(behaviour).second) return;
    const std::string_view since = config::InfoOf(behaviour).since;
    const std::vector<std::string_view> gates = config::GatesBehind(behaviour, release_);
    std::string when = "with a feature gate of a later release";
    if (since != config::kNoRelease && (gates.empty() || config::IsOlder(release_.name, since))) {
      when = fmt::format("in {}", since);
    } else if (!gates.empty()) {
      when = fmt::format("with the feature gate {}", gates[0]);
    }
    std::string message =
        fmt::format("{}: Kubernetes {} ignores {}, here and in any other object; that changes {}", field,
                    release_.name, what, when);
    diagnostics_.push_back(
        metadata.Diagnose(Severity::kWarning, "disabled-field", std::move(message), std::move(field)));
  }

  void Unlabelled(const api::ObjectMeta& metadata, std::string field) {
    if (!reported_.insert(Behaviour::kPodTopologyLabels).second) return;
    diagnostics_.push_back(metadata.Diagnose(
        Severity::kWarning, "not-modelled",
        fmt::format("this selects pods by zone or region; Kubernetes {} copies those labels from the node to "
                    "each pod that it binds, and schedlab does not, so it may match fewer pods here",
                    release_.name),
        std::move(field)));
  }

  const config::Release& release_;
  Diagnostics& diagnostics_;
  std::set<Behaviour> reported_;
};

}  // namespace

void ReportReleaseFields(const api::Objects& objects, const config::Release& release,
                         Diagnostics& diagnostics) {
  FieldChecker checker(release, diagnostics);
  for (const auto& workload : objects.All<api::Workload>()) checker.Check(*workload->pod_template);
  for (const auto& pod : objects.All<api::Pod>()) checker.Check(*pod);
  for (const auto& budget : objects.All<api::PodDisruptionBudget>()) checker.Check(*budget);
  for (const auto& claim : objects.All<api::PersistentVolumeClaim>()) checker.CheckStorage(claim->metadata);
  for (const auto& volume : objects.All<api::PersistentVolume>()) checker.CheckStorage(volume->metadata);
}

void ReportReleaseLimits(const Input& input, Diagnostics& diagnostics) {
  const config::Release& release = *input.release;
  if (!release.checked) {
    diagnostics.push_back(
        {.severity = Severity::kNote,
         .code = "unchecked-release",
         .message = fmt::format(
             "Kubernetes {} is modelled from its release notes: no real scheduler has checked it yet",
             release.name)});
  }
  if (!release.Has(Behaviour::kOpportunisticBatching) || !input.configuration ||
      !input.configuration->extenders.empty()) {
    return;
  }
  for (const config::Profile& profile : input.configuration->profiles) {
    // Default constraints keep every pod out of a batch.
    if (plugins::SpreadsByDefault(profile)) continue;
    diagnostics.push_back(
        {.severity = Severity::kNote,
         .code = "not-modelled",
         .message = fmt::format(
             "profile {} has no default spreading, so Kubernetes {} may batch equal pods: when one fills its "
             "node, the next takes the runner-up without scoring again; schedlab scores every pod",
             api::Mention(profile.scheduler_name), release.name),
         .position = profile.origin.position()});
  }
}

}  // namespace schedlab::simulation
