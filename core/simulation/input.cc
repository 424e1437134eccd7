#include "simulation/input.h"

#include <fmt/format.h>

#include "api/names.h"
#include "document/field.h"

namespace schedlab::simulation {
namespace {

using document::Value;

struct Scenario {
  Value kubernetes;  // A string, or a number such as 1.34.
  int64_t seed = 1;
};

// Of several documents of a kind that a run has only one of, the last counts.
Value Last(const Manifests& manifests, std::vector<Value> api::Manifest::* list, Diagnostics& diagnostics) {
  Value last;
  for (const auto& manifest : manifests) {
    for (const Value value : (*manifest).*list) {
      if (last.exists()) {
        const Position later = value.position();
        diagnostics.push_back({Severity::kWarning,
                               "replaced",
                               fmt::format("this {} is replaced by the one at {}:{}", last["kind"].text(),
                                           later.file, later.line),
                               {},
                               last.position()});
      }
      last = value;
    }
  }
  return last;
}

Scenario ReadScenario(Value value, Diagnostics& diagnostics) {
  Scenario scenario;
  Value steps;
  document::Decoding decoding{value, "Scenario", diagnostics, true};
  const document::Field field(value, decoding);
  field.Read({"apiVersion",
              "kind",
              "metadata",
              {"kubernetes", scenario.kubernetes},
              {"seed", scenario.seed},
              {"steps", steps}});
  if (scenario.seed < 0 || scenario.seed > UINT32_MAX) {
    field["seed"].Fail("invalid", fmt::format("must be between 0 and {}", UINT32_MAX));
    scenario.seed = 1;
  }
  if (field.At(steps).Expect(document::Type::kList) && steps.size() > 0) {
    diagnostics.push_back({Severity::kWarning, "not-modelled",
                           "steps are not run: the result is the cluster before the first one", "steps",
                           steps.position()});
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
  for (const auto& manifest : input.manifests) {
    diagnostics.insert(diagnostics.end(), manifest->diagnostics.begin(), manifest->diagnostics.end());
    input.stand_ins.insert(input.stand_ins.end(), manifest->stand_ins.begin(), manifest->stand_ins.end());
    for (const auto& [kind, count] : manifest->skipped) input.skipped[kind] += count;
  }

  const Scenario scenario =
      ReadScenario(Last(input.manifests, &api::Manifest::scenarios, diagnostics), diagnostics);
  input.legacy = options.legacy;
  input.seed = options.seed.value_or(static_cast<uint32_t>(scenario.seed));
  const config::Release* release = ChooseRelease(options, scenario.kubernetes, diagnostics);
  input.release = release != nullptr ? release : &config::DefaultRelease();

  const Value written = Last(input.manifests, &api::Manifest::scheduler_configurations, diagnostics);
  input.configuration = written.exists() ? config::ReadConfiguration(written, *input.release, diagnostics)
                                         : config::DefaultConfiguration(*input.release);
  if (release == nullptr) input.configuration.reset();

  input.admitted = admission::Admit(ListObjects(input.manifests), options.default_namespace, diagnostics);
  return input;
}

}  // namespace schedlab::simulation
