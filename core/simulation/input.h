#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "api/manifest.h"
#include "apiserver/admit.h"
#include "autoscaler/pools.h"
#include "config/configuration.h"
#include "config/feature_gates.h"
#include "simulation/options.h"
#include "simulation/steps/step.h"
#include "simulation/survey.h"

namespace schedlab::simulation {

using Manifests = std::vector<std::shared_ptr<const api::Manifest>>;

// What all the files and options together ask for.
struct Input {
  Manifests manifests;                             // Everything below points into these.
  Manifests embedded;                              // Or into these, which were read from a ConfigMap.
  std::vector<const api::DecodedObject*> objects;  // In the order in which they are applied.
  std::shared_ptr<const config::Release> release;
  config::GateSettings feature_gates;  // The release has them already.
  uint32_t seed = 1;
  std::string default_namespace;
  bool legacy = false;                                 // By the switch, or by a Policy.
  std::optional<config::Configuration> configuration;  // Nothing if it or the release was refused.
  document::Value written_configuration;
  apiserver::Settings settings;
  bool scheduler_only = false;
  bool in_lab = false;
  std::vector<document::Value> stand_ins;
  std::shared_ptr<Groundwork> groundwork;
  apiserver::Admitted admitted;
  Survey survey;
  autoscaler::Pools pools;
  std::shared_ptr<const Afresh> afresh;
  Steps steps;
  std::vector<api::Ref<api::Load>> loads;  // With their traces.
  std::map<std::string, int> skipped;
  Diagnostics diagnostics;
};

Input LoadInput(Manifests manifests, const RunOptions& options);

// The tables that a Load could mean by this name.
std::vector<const api::Manifest*> TablesCalled(std::string_view name, const Manifests& manifests);

}  // namespace schedlab::simulation
