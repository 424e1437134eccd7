#include <fmt/format.h>
#include <fmt/ranges.h>

#include "api/forms.h"
#include "simulation/input_parts.h"

namespace schedlab::simulation {
namespace {

using config::FeatureGate;

// Judges the gates as Kubernetes' programs do when they start.
class GateChecker {
 public:
  GateChecker(const config::GateSettings& option, document::Value in_scenario, const config::Release& release,
              Input& input)
      : option_(option), in_scenario_(in_scenario), release_(release), input_(input) {}

  bool Check() {
    for (const auto& [name, is_on] : input_.feature_gates) CheckSetting(name, is_on);
    for (const FeatureGate& gate : gates_) {
      if (gate.IsOn(input_.feature_gates)) CheckNeeds(gate);
    }
    return passed_;
  }

 private:
  const FeatureGate* Find(std::string_view name) const {
    const auto found = std::ranges::find(gates_, name, &FeatureGate::name);
    return found != gates_.end() ? &*found : nullptr;
  }

  void CheckSetting(const std::string& name, bool is_on) {
    const FeatureGate* gate = Find(name);
    if (name == "AllAlpha" || name == "AllBeta") {
      Report(Severity::kWarning, name,
             name + " also sets gates that schedlab does not model; those keep their defaults here");
    } else if (gate == nullptr) {
      Report(Severity::kError, name,
             fmt::format("unrecognized feature gate: {}{}", api::Mention(name, api::IsWord), Advise(name)));
    } else if (is_on == gate->is_on) {
      return;
    } else if (gate->locked) {
      Report(Severity::kError, name,
             fmt::format("cannot set feature gate {} to {}, feature is locked to {} in Kubernetes {}", name,
                         is_on, gate->is_on, release_.name));
    } else if (gate->effect.empty()) {
      Report(Severity::kWarning, name,
             fmt::format("the feature gate {} is not modelled for Kubernetes {}, so this answer is for {}={}",
                         name, release_.name, name, gate->is_on));
    }
  }

  std::string Advise(std::string_view name) const {
    std::vector<std::string_view> having;
    for (const config::Release& release : config::Releases()) {
      if (std::ranges::count(config::GatesOf(release), name, &FeatureGate::name) > 0)
        having.push_back(release.name);
    }
    if (!having.empty()) {
      return config::IsOlder(release_.name, having.front())
                 ? fmt::format("; it comes in Kubernetes {}, and this is {}", having.front(), release_.name)
                 : fmt::format("; it was last in Kubernetes {}, and this is {}", having.back(),
                               release_.name);
    }
    std::vector<std::string_view> names;
    names.reserve(gates_.size());
    for (const FeatureGate& gate : gates_) names.push_back(gate.name);
    const std::string_view meant = document::Closest(name, names);
    return meant.empty() ? "" : fmt::format("; did you mean {}?", meant);
  }

  void CheckNeeds(const FeatureGate& gate) {
    std::vector<std::string_view> off = gate.needs;
    std::erase_if(off, [&](std::string_view name) {
      const FeatureGate* other = Find(name);
      return other == nullptr || other->IsOn(input_.feature_gates);
    });
    if (off.empty()) return;
    const std::string name(gate.name);
    Report(Severity::kError, input_.feature_gates.contains(name) ? name : std::string(off.front()),
           fmt::format("{} is enabled, but depends on features that are disabled: [{}]", name,
                       fmt::join(off, " ")));
  }

  void Report(Severity severity, const std::string& name, std::string message) {
    passed_ &= severity != Severity::kError;
    input_.diagnostics.push_back(
        {.severity = severity,
         .code = severity == Severity::kError ? "feature-gate" : "not-modelled",
         .message = std::move(message),
         .position = option_.contains(name) ? Position() : in_scenario_[name].position()});
  }

  const config::GateSettings& option_;
  document::Value in_scenario_;
  const config::Release& release_;
  Input& input_;
  std::vector<FeatureGate> gates_ = config::GatesOf(release_);
  bool passed_ = true;
};

}  // namespace

bool ChooseGates(const config::GateSettings& option, document::Value scenario, const config::Release& release,
                 Input& input) {
  constexpr size_t kMostGates = 1000;
  const document::Value written = scenario["featureGates"];
  if (option.empty() && written.is_null()) return true;
  document::Decoding decoding{scenario, "Scenario", input.diagnostics, true};
  const document::Field field = document::Field(scenario, decoding)["featureGates"];
  api::FlatMap<bool> in_scenario;
  if (option.size() + written.size() > kMostGates) {
    field.Fail("input-limit", fmt::format("there may be at most {} feature gates", kMostGates));
    return false;
  }
  Decode(field, in_scenario);
  if (decoding.failed) return false;
  input.feature_gates = option;
  input.feature_gates.insert(in_scenario.begin(), in_scenario.end());
  return GateChecker(option, written, release, input).Check();
}

}  // namespace schedlab::simulation
