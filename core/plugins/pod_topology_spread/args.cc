#include "config/sections.h"
#include "plugins/pod_topology_spread/pod_topology_spread.h"

namespace schedlab::plugins {
namespace {

void ValidateConstraint(const api::TopologySpreadConstraint& constraint, const api::Path& path,
                        api::FieldErrors& errors) {
  if (constraint.max_skew <= 0) {
    errors.Invalid(path.Child("maxSkew"), constraint.max_skew, "not in valid range (0, inf)");
  }
  if (constraint.topology_key.empty()) {
    errors.Required(path.Child("topologyKey"), "can not be empty");
  } else {
    config::ValidateLabelName(constraint.topology_key, path.Child("topologyKey"), errors);
  }
  const std::vector<std::string_view> actions = {"DoNotSchedule", "ScheduleAnyway"};
  if (constraint.when_unsatisfiable.empty()) {
    errors.Required(path.Child("whenUnsatisfiable"), "can not be empty");
  } else if (!api::Contains(actions, constraint.when_unsatisfiable)) {
    errors.NotSupported(path.Child("whenUnsatisfiable"), constraint.when_unsatisfiable, actions);
  }
  if (constraint.label_selector) {
    errors.Forbidden(path.Child("labelSelector"),
                     "constraint must not define a selector, as they deduced for each pod");
  }
}

}  // namespace

void PodTopologySpreadArgs::Validate(const api::Path& path, api::FieldErrors& errors) const {
  const std::vector<std::string_view> types = {"System", "List"};
  if (!api::Contains(types, defaulting_type)) {
    errors.NotSupported(path.Child("defaultingType"), defaulting_type, types);
  } else if (defaulting_type == "System" && !default_constraints.value.empty()) {
    errors.Invalid(path.Child("defaultingType"), defaulting_type, "when .defaultConstraints are not empty");
  }
  const api::Path constraints = path.Child("defaultConstraints");
  std::set<std::string> seen;
  for (size_t i = 0; i < default_constraints.value.size(); ++i) {
    const api::TopologySpreadConstraint& constraint = default_constraints.value[i];
    ValidateConstraint(constraint, constraints.Index(i), errors);
    const std::string pair =
        fmt::format("{{{}, {}}}", constraint.topology_key, constraint.when_unsatisfiable);
    if (!seen.insert(pair).second) errors.Duplicate(constraints.Index(i), pair);
  }
}

bool SpreadsByDefault(const config::Profile& profile) {
  const auto& args = profile.args.Of<PodTopologySpreadArgs>();
  return config::Enables(profile, "PodTopologySpread") &&
         (args.defaulting_type == "System" || !args.default_constraints.value.empty());
}

}  // namespace schedlab::plugins
