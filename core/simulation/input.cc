#include "simulation/input.h"

#include <fmt/format.h>

#include "api/names.h"
#include "document/field.h"
#include "simulation/alpha_annotations.h"
#include "simulation/choose_configuration.h"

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

// Null if there is no such release.
const config::Release* ChooseRelease(const RunOptions& options, Value in_scenario, Diagnostics& diagnostics) {
  const bool from_scenario = options.kubernetes.empty();
  if (from_scenario && !in_scenario.exists()) return &config::DefaultRelease();
  const std::string_view name = from_scenario ? in_scenario.text() : options.kubernetes;
  if (const config::Release* release = config::FindRelease(name)) return release;
  std::vector<std::string> known;
  for (const config::Release& release : config::Releases()) known.emplace_back(release.name);
  diagnostics.push_back({.code = "unknown-release",
                         .message = fmt::format("schedlab does not model Kubernetes {}; it knows {}",
                                                api::Quote(name), api::Join(known, ", ")),
                         .position = from_scenario ? in_scenario.position() : Position()});
  return nullptr;
}

// In input order, without the nodes of a pool that a later pool of that name replaces.
std::vector<const api::DecodedObject*> ListObjects(const Manifests& manifests) {
  std::vector<const api::DecodedObject*> objects;
  std::map<std::string_view, std::pair<size_t, size_t>> pools;
  for (const auto& manifest : manifests) {
    const size_t first = objects.size();
    for (const api::DecodedObject& object : manifest->objects) objects.push_back(&object);
    for (const api::Manifest::Pool& pool : manifest->pools) {
      const auto [begin, end] = std::exchange(pools[pool.name], {first + pool.begin, first + pool.end});
      for (size_t i = begin; i < end; ++i) objects[i] = nullptr;
    }
  }
  std::erase(objects, nullptr);
  return objects;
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
  const config::Release* release = ChooseRelease(options, scenario.kubernetes, diagnostics);
  input.release = release != nullptr ? release : &config::DefaultRelease();

  ChooseConfiguration(
      options.config_map.empty() ? scenario.config_map : ConfigMapReference{options.config_map},
      options.default_namespace, input);
  if (release == nullptr) input.configuration.reset();

  input.admitted = admission::Admit(ListObjects(input.manifests), options.default_namespace, diagnostics);
  if (input.legacy) {
    ReadAlphaAnnotations(input.admitted.objects, diagnostics);
  } else {
    WarnOfAlphaAnnotations(input.admitted.objects, diagnostics);
  }
  return input;
}

}  // namespace schedlab::simulation
