#include "simulation/input.h"

#include <fmt/format.h>

#include "api/custom_workload.h"
#include "api/names.h"
#include "apiserver/form.h"
#include "autoscaler/read_pools.h"
#include "legacy/legacy.h"
#include "simulation/afresh.h"
#include "simulation/groundwork.h"
#include "simulation/input_parts.h"
#include "simulation/limits.h"

namespace schedlab::simulation {
namespace {

using document::Value;

struct Scenario {
  Value kubernetes;  // A string, or a number such as 1.34.
  int64_t seed = 1;
  bool legacy = false;
  bool scheduler_only = false;
  Value provider;
  Value apply;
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
              "featureGates",
              {"seed", scenario.seed},
              {"legacy", scenario.legacy},
              {"schedulerOnly", scenario.scheduler_only},
              {"provider", scenario.provider},
              {"apply", scenario.apply},
              {"configMap", scenario.config_map.text},
              {"steps", scenario.steps}});
  scenario.config_map.position = value["configMap"].position();
  if (scenario.seed < 0 || scenario.seed > UINT32_MAX) {
    field["seed"].Fail("invalid", fmt::format("must be between 0 and {}", UINT32_MAX));
    scenario.seed = 1;
  }
  return scenario;
}

// The one of `names` that the option gives, or else the Scenario. Nothing if neither does, or after an error.
template <typename Enum>
std::optional<Enum> ChooseNamed(std::string_view what, std::span<const std::string_view> names,
                                std::string_view option, Value in_scenario, Diagnostics& diagnostics) {
  if (option.empty() && in_scenario.is_null()) return std::nullopt;
  const auto found = std::ranges::find(names, api::ToLower(option.empty() ? in_scenario.text() : option));
  if (found != names.end()) return static_cast<Enum>(found - names.begin());
  diagnostics.push_back(
      {.code = "invalid",
       .message = fmt::format("{} must be one of {}", what, api::Join({names.begin(), names.end()}, ", ")),
       .position = option.empty() ? in_scenario.position() : Position()});
  return std::nullopt;
}

// No API server of ours knows them. Of those that share a name, the last manifest counts, or else the last
// export.
void AddCustomWorkloads(Input& input) {
  std::map<std::string, api::Ref<api::Workload>> by_title;
  for (const auto& manifest : input.manifests) {
    for (const auto& written : manifest->custom_workloads) {
      api::Ref<api::Workload> workload = api::InNamespace(written, input.default_namespace);
      api::Ref<api::Workload>& known = by_title[workload->metadata.Title()];
      if (!known || known->metadata.IsFromCluster() || !workload->metadata.IsFromCluster())
        known = std::move(workload);
    }
  }
  for (auto& [title, workload] : by_title) input.admitted.objects.Add(std::move(workload));
}

// The API server sees only the kinds that are read.
void CheckUnread(Input& input) {
  const auto check = [&](const api::Manifest& manifest) {
    for (const auto& [object, type] : manifest.unread) {
      Diagnostics faults = apiserver::CheckForm(object, type, {}, input.release->name);
      if (!input.admitted.server->on_cluster()) faults = apiserver::AsWarnings(std::move(faults));
      input.diagnostics.insert(input.diagnostics.end(), faults.begin(), faults.end());
    }
  };
  for (const auto& manifest : input.manifests) check(*manifest);
  for (const auto& step : input.steps) check(step->manifest);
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
    if (manifest->dump_report) input.settings.dump_report = manifest->dump_report;
    for (const auto& [kind, count] : manifest->skipped) input.skipped[kind] += count;
  }

  const Value written = Last(scenarios, diagnostics);
  const Scenario scenario = ReadScenario(written, diagnostics);
  input.steps = ReadSteps(scenario.steps, nullptr, diagnostics);
  input.in_lab = options.in_lab;
  ReadLoads(options, input);
  input.default_namespace = options.default_namespace;
  input.legacy = options.legacy || scenario.legacy;
  input.scheduler_only = options.scheduler_only || scenario.scheduler_only;
  input.seed = options.seed.value_or(static_cast<uint32_t>(scenario.seed));
  input.objects = OrderObjects(input.manifests, options);
  const config::Release* release =
      ChooseRelease(options.kubernetes, scenario.kubernetes, input.objects, diagnostics);
  config::Release in_force = release != nullptr ? *release : config::DefaultRelease();
  const bool has_gates = ChooseGates(options.feature_gates, written, in_force, input);
  if (has_gates) in_force = WithGates(in_force, input.feature_gates);
  for (const config::Behaviour behaviour : options.switched) in_force = Switched(in_force, behaviour);
  input.release = std::make_shared<const config::Release>(in_force);

  const ProviderObject of_provider =
      ChooseProvider(ChooseNamed<config::Provider>("provider", config::kProviderNames, options.provider,
                                                   scenario.provider, diagnostics),
                     input);
  input.settings.apply = ChooseNamed<apiserver::ApplyMethod>("apply", apiserver::kApplyMethodNames,
                                                             options.apply, scenario.apply, diagnostics);
  input.groundwork = Groundwork::For(input, options);
  input.settings.webhooks = options.webhooks ? options.webhooks : input.groundwork->WebhooksFor(input);
  ChooseConfiguration(
      options.config_map.empty() ? scenario.config_map : ConfigMapReference{options.config_map}, of_provider,
      options.default_namespace, input);
  if (release == nullptr || !has_gates) input.configuration.reset();

  input.admitted = apiserver::Admit(input.objects, options.default_namespace, diagnostics, in_force,
                                    input.settings, options.threads.for_each, &input.groundwork->pods());
  AddCustomWorkloads(input);
  const auto take_survey = [&] {
    input.survey = input.groundwork->SurveyOf(input.admitted.objects, options.threads.for_each);
  };
  take_survey();
  input.pools = autoscaler::ReadPools(input.manifests, input.survey.remarkable, in_force,
                                      input.settings.provider, diagnostics);
  input.afresh = options.afresh;
  if (input.afresh) PrepareAfresh(input);
  CheckUnread(input);
  apiserver::DropRepeatedFaults(diagnostics);
  if (!CheckGrowth(input, diagnostics)) input.configuration.reset();
  if (input.legacy) {
    std::exchange(input.admitted.objects, {}).ForEach([&](const api::Object& object) {
      input.admitted.objects.Add(legacy::WithAlphaAnnotations(object, diagnostics));
    });
  }
  if (input.afresh || input.legacy) take_survey();
  if (!input.legacy) legacy::WarnOfAlphaAnnotations(input.survey.remarkable, diagnostics);
  return input;
}

}  // namespace schedlab::simulation
