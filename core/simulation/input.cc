#include "simulation/input.h"

#include <fmt/format.h>

#include "api/names.h"
#include "legacy/legacy.h"
#include "simulation/input_parts.h"
#include "simulation/limits.h"

namespace schedlab::simulation {
namespace {

using document::Value;

struct Scenario {
  Value kubernetes;  // A string, or a number such as 1.34.
  int64_t seed = 1;
  bool legacy = false;
  ConfigMapReference config_map;
  Value steps;
};

Scenario ReadScenario(Value value, Diagnostics& diagnostics) {
  Scenario scenario;
  document::Decoding decoding{value, "Scenario", diagnostics, true};
  const document::Field field(value, decoding);
  field.Read({"apiVersion",
              "kind",
              "metadata",
              {"kubernetes", scenario.kubernetes},
              {"seed", scenario.seed},
              {"legacy", scenario.legacy},
              {"configMap", scenario.config_map.text},
              {"steps", scenario.steps}});
  scenario.config_map.position = value["configMap"].position();
  if (scenario.seed < 0 || scenario.seed > UINT32_MAX) {
    field["seed"].Fail("invalid", fmt::format("must be between 0 and {}", UINT32_MAX));
    scenario.seed = 1;
  }
  return scenario;
}

}  // namespace

Input LoadInput(Manifests manifests, const RunOptions& options) {
  Input input{std::move(manifests)};
  Diagnostics& diagnostics = input.diagnostics;
  std::vector<Value> scenarios;
  for (const auto& manifest : input.manifests) {
    scenarios.insert(scenarios.end(), manifest->scenarios.begin(), manifest->scenarios.end());
    diagnostics.insert(diagnostics.end(), manifest->diagnostics.begin(), manifest->diagnostics.end());
    input.stand_ins.insert(input.stand_ins.end(), manifest->stand_ins.begin(), manifest->stand_ins.end());
    for (const auto& [kind, count] : manifest->skipped) input.skipped[kind] += count;
  }

  const Scenario scenario = ReadScenario(Last(scenarios, diagnostics), diagnostics);
  input.steps = ReadSteps(scenario.steps, nullptr, diagnostics);
  input.default_namespace = options.default_namespace;
  input.legacy = options.legacy || scenario.legacy;
  input.seed = options.seed.value_or(static_cast<uint32_t>(scenario.seed));
  input.objects = OrderObjects(input.manifests, options);
  const config::Release* release =
      ChooseRelease(options.kubernetes, scenario.kubernetes, input.objects, diagnostics);
  config::Release in_force = release != nullptr ? *release : config::DefaultRelease();
  for (const config::Behaviour behaviour : options.switched) in_force = Switched(in_force, behaviour);
  input.release = std::make_shared<const config::Release>(in_force);

  ChooseConfiguration(
      options.config_map.empty() ? scenario.config_map : ConfigMapReference{options.config_map},
      options.default_namespace, input);
  if (release == nullptr) input.configuration.reset();

  input.admitted = apiserver::Admit(input.objects, options.default_namespace, diagnostics, in_force);
  if (!CheckGrowth(input, diagnostics)) input.configuration.reset();
  if (input.legacy) {
    std::exchange(input.admitted.objects, {}).ForEach([&](const api::Object& object) {
      input.admitted.objects.Add(legacy::WithAlphaAnnotations(object, diagnostics));
    });
  } else {
    legacy::WarnOfAlphaAnnotations(input.admitted.objects, diagnostics);
  }
  return input;
}

}  // namespace schedlab::simulation
