#include "schedlab.h"

#include <algorithm>
#include <numeric>

#include "plugins/in_tree.h"
#include "plugins/legacy/legacy.h"
#include "report/configuration_json.h"
#include "report/summarize.h"
#include "scheduler/extenders/connect.h"
#include "simulation/caveats.h"
#include "simulation/simulation.h"

namespace schedlab {

void Workspace::SetFiles(std::vector<File> files) {
  std::vector<std::shared_ptr<const api::Manifest>> manifests;
  for (File& file : files) {
    const auto unchanged = std::ranges::find_if(
        manifests_, [&](const auto& known) { return known->IsOf(file.name, file.text); });
    manifests.push_back(unchanged != manifests_.end()
                            ? *unchanged
                            : std::make_shared<const api::Manifest>(
                                  api::ReadManifest(std::move(file.name), std::move(file.text))));
  }
  manifests_ = std::move(manifests);
}

struct Run::State {
  std::shared_ptr<const simulation::Input> input;
  std::optional<simulation::Simulation> simulation;  // Nothing if the configuration was refused.
  config::PluginCatalog catalog;
};

Run::Run(const Workspace& workspace, const RunOptions& options) {
  auto input = std::make_shared<simulation::Input>(simulation::LoadInput(workspace.manifests_, options));
  simulation::ReportCaveats(*input, input->diagnostics);
  Diagnostics& diagnostics = input->diagnostics;
  framework::Registry registry = options.registry != nullptr ? *options.registry : plugins::InTreeRegistry();
  if (input->legacy) plugins::AddLegacyPlugins(registry);
  const plugins::StandIns stand_ins(input->stand_ins, registry, diagnostics);
  std::vector<framework::Extender> extenders;
  if (input->configuration) {
    stand_ins.ReportUnused(*input->configuration, diagnostics);
    extenders = scheduler::ConnectExtenders(*input->configuration, stand_ins, options.extender_transport,
                                            options.extender_binds, diagnostics);
  }
  auto simulation =
      simulation::Simulation::Create(*input, options, registry, std::move(extenders), diagnostics);
  report::Tidy(input->diagnostics);
  state_ = std::make_unique<State>(State{std::move(input), std::move(simulation), registry.Catalog()});
}

Run::Run(const Run& other) : state_(std::make_unique<State>(*other.state_)) {
  if (state_->simulation) state_->simulation->ForbidRealBinds();
}

Run::Run(Run&& other) noexcept = default;

Run& Run::operator=(Run other) noexcept {
  state_ = std::move(other.state_);
  return *this;
}

Run::~Run() = default;

Progress Run::Advance(size_t attempts) {
  if (!state_->simulation) return {.done = true};
  bool done = false;
  for (size_t i = 0; i < attempts && !done; ++i) done = !state_->simulation->Step();
  const scheduler::Scheduler& scheduler = state_->simulation->scheduler();
  return {scheduler.attempted_count(), scheduler.queued_count(), done};
}

void Run::Finish() { Advance(SIZE_MAX); }

Result Run::GetResult(bool explain) const {
  const simulation::Input& input = *state_->input;
  Result result{
      std::string(input.release->name), input.seed, input.diagnostics, {}, input.skipped, input.legacy};
  if (!state_->simulation) return result;
  const Diagnostics& warnings = state_->simulation->scheduler().handle().diagnostics;
  result.diagnostics.insert(result.diagnostics.end(), warnings.begin(), warnings.end());
  std::vector<cluster::PodId> all(state_->simulation->cluster().pods().size());
  std::iota(all.begin(), all.end(), 0);
  result.pods = report::SummarizePods(*state_->simulation, all, explain);
  for (const admission::RejectedPod& pod : input.admitted.rejected_pods)
    result.pods.push_back(report::Summarize(pod));
  return result;
}

std::string Run::Metrics() const {
  if (!state_->simulation) return {};
  const auto& metrics = state_->simulation->scheduler().handle().metrics;
  return metrics ? metrics->ToText() : "";
}

std::string Run::EffectiveConfiguration() const {
  if (!state_->simulation) return {};
  const config::Configuration& configuration = *state_->input->configuration;
  Diagnostics reported_before;
  const auto plugins = config::ResolvePlugins(configuration, state_->catalog, reported_before);
  return report::ConfigurationToJson(configuration, *plugins, state_->input->legacy);
}

std::optional<PodResult> Run::Explain(std::string_view namespace_name, std::string_view name) const {
  if (!state_->simulation) return std::nullopt;
  const auto is_wanted = [&](const auto& named) {
    return named.name == name && named.namespace_name == namespace_name;
  };
  const cluster::PodTable& pods = state_->simulation->cluster().pods();
  for (cluster::PodId pod = 0; pod < pods.size(); ++pod) {
    if (!is_wanted(pods[pod].pod->metadata)) continue;
    std::vector<PodResult> found = report::SummarizePods(*state_->simulation, {pod}, /*explain=*/true);
    if (!found.empty()) return std::move(found[0]);
  }
  const auto& rejected = state_->input->admitted.rejected_pods;
  const auto found = std::ranges::find_if(rejected, is_wanted);
  return found != rejected.end() ? std::optional(report::Summarize(*found)) : std::nullopt;
}

}  // namespace schedlab
