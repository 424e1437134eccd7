#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "config/release.h"

// Kubernetes' feature gates, which switch behaviours of a release.
namespace schedlab::config {

// The gates that are set, by name. AllAlpha and AllBeta stand for the others of their stage.
using GateSettings = std::map<std::string, bool>;

// As one release has it.
struct FeatureGate {
  std::string_view name;
  std::string_view stage;  // Alpha, Beta, GA or Deprecated.
  bool is_on = false;      // By default.
  bool locked = false;
  std::vector<std::string_view> needs;  // The gates without which it may not be on.
  std::string_view effect;              // Empty if schedlab does not model it.

  bool IsOn(const GateSettings& settings) const;
};

// By name.
std::vector<FeatureGate> GatesOf(const Release& release);
// Those that are modelled, and that can be set either way.
std::vector<FeatureGate> SwitchableGatesOf(const Release& release);
// Those that switch the behaviour in that release.
std::vector<std::string_view> GatesBehind(Behaviour behaviour, const Release& release);

// `release` must have its default gates.
Release WithGates(Release release, const GateSettings& settings);

// As kube-scheduler's flag has them: A=true,B=false. Adds them, or gives the part that is malformed.
std::optional<std::string> ParseGates(std::string_view text, GateSettings& settings);
std::string ToString(const GateSettings& settings);

}  // namespace schedlab::config
