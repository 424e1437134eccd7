#include "schedlab.h"

#include <algorithm>

#include "apiserver/form.h"
#include "explain/explainer.h"
#include "legacy/legacy.h"
#include "lint/lint.h"
#include "plugins/in_tree.h"
#include "result/pods_json.h"
#include "result/summarize.h"
#include "scheduler/extenders/connect.h"
#include "simulation/caveats.h"
#include "simulation/simulation.h"

namespace schedlab {
namespace {

const std::string& NameOf(const std::shared_ptr<const api::Manifest>& manifest) {
  return manifest->source().name();
}

}  // namespace

void Workspace::SetFiles(std::vector<File> files) { SetFiles(std::move(files), OneByOne); }

void Workspace::SetFiles(std::vector<File> files, const ForEach& for_each, const OnYamlRead& on_read) {
  std::vector<std::shared_ptr<const api::Manifest>> manifests(files.size());
  for_each(files.size(), [&](size_t i) {
    File& file = files[i];
    const auto unchanged = std::ranges::find_if(
        manifests_, [&](const auto& known) { return known->IsOf(file.name, file.text); });
    manifests[i] = unchanged != manifests_.end()
                       ? *unchanged
                       : std::make_shared<const api::Manifest>(api::ReadManifest(
                             std::move(file.name), std::move(file.text), for_each, on_read));
  });
  manifests_ = std::move(manifests);
}

void Workspace::Put(File file, const OnYamlRead& on_read) {
  auto known = std::ranges::find(manifests_, file.name, NameOf);
  if (known == manifests_.end()) known = manifests_.emplace(known);
  *known = std::make_shared<const api::Manifest>(
      api::ReadManifest(std::move(file.name), std::move(file.text), OneByOne, on_read));
}

Run Workspace::Start(RunOptions options) {
  options.groundwork = std::move(groundwork_);
  Run run(*this, options);
  groundwork_ = run.input().groundwork;
  return run;
}

struct Run::State {
  std::shared_ptr<const simulation::Input> input;
  std::optional<simulation::Simulation> simulation;  // Nothing if the configuration was refused.
  config::PluginCatalog catalog;
  RunOptions options;
  std::shared_ptr<const framework::Registry> registry;  // What the options point to.
};

Run::Run(const Workspace& workspace, const RunOptions& options) {
  auto input = std::make_shared<simulation::Input>(simulation::LoadInput(workspace.manifests_, options));
  simulation::ReportCaveats(*input, input->diagnostics);
  Diagnostics& diagnostics = input->diagnostics;
  framework::Registry registry = options.registry != nullptr ? *options.registry : plugins::InTreeRegistry();
  plugins::AddPluginsOf(legacy::DialectOf(*input->release, input->legacy), registry);
  const plugins::StandIns stand_ins(input->stand_ins, registry, diagnostics);
  if (input->configuration && !stand_ins.CanServe(*input->configuration)) input->configuration.reset();
  // A policy of an experiment may enable what the input's own configuration does not.
  const auto has_experiment = [](const auto& manifest) { return !manifest->experiments.empty(); };
  std::vector<framework::Extender> extenders;
  if (input->configuration) {
    if (options.in_lab || std::ranges::none_of(input->manifests, has_experiment))
      stand_ins.ReportUnused(*input->configuration, diagnostics);
    extenders = scheduler::ConnectExtenders(*input->configuration, stand_ins, options.extender_transport,
                                            options.extender_binds, diagnostics);
  }
  auto simulation =
      simulation::Simulation::Create(*input, options, registry, std::move(extenders), diagnostics);
  result::Tidy(input->diagnostics);
  state_ =
      std::make_unique<State>(State{std::move(input), std::move(simulation), registry.Catalog(), options});
  if (options.registry != nullptr)
    state_->registry = std::make_shared<const framework::Registry>(*options.registry);
  state_->options.registry = state_->registry.get();
  state_->options.guide = nullptr;
  state_->options.groundwork = nullptr;
  state_->options.extender_binds = false;
  state_->options.metrics_clock = nullptr;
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
  for (size_t i = 0; i < attempts && !done; ++i) done = !state_->simulation->Advance();
  const scheduler::Scheduler& scheduler = state_->simulation->scheduler();
  return {scheduler.attempted_count(), scheduler.queued_count(), done};
}

void Run::Finish() { Advance(SIZE_MAX); }

void Run::Then(std::string steps) {
  if (state_->simulation) state_->simulation->Then(std::move(steps));
}

void Run::HoldNodes(bool or_adds) {
  if (state_->simulation) state_->simulation->HoldNodes(or_adds);
}

Workspace Run::workspace() const {
  Workspace workspace;
  workspace.manifests_ = state_->input->manifests;
  return workspace;
}

const RunOptions& Run::options() const { return state_->options; }

const simulation::Input& Run::input() const { return *state_->input; }

const simulation::Simulation* Run::simulation() const {
  return state_->simulation ? &*state_->simulation : nullptr;
}

simulation::Simulation* Run::mutable_simulation() {
  return state_->simulation ? &*state_->simulation : nullptr;
}

std::vector<Event> Run::Events() const {
  return state_->simulation ? result::ListEvents(*state_->simulation) : std::vector<Event>();
}

std::optional<std::vector<NodeExplanation>> Run::ExplainAttempt(size_t attempt) const {
  if (!state_->simulation || attempt >= state_->simulation->scheduler().attempts().size())
    return std::nullopt;
  return explain::Explainer(*state_->simulation).Explain(state_->simulation->scheduler().attempts()[attempt]);
}

std::optional<ClusterState> Run::StateAfter(size_t step) const {
  return state_->simulation ? result::StateAfter(*state_->simulation, step) : std::nullopt;
}

Diagnostics Run::LaterDiagnostics() const {
  const simulation::Simulation& run = *state_->simulation;
  Diagnostics later = run.history().diagnostics;
  std::ranges::copy(run.scheduler().handle().diagnostics, std::back_inserter(later));
  Diagnostics refusals;
  for (const auto& [key, some] : run.history().refusals)
    std::ranges::copy(some, std::back_inserter(refusals));
  result::Tidy(refusals);
  std::ranges::move(refusals, std::back_inserter(later));
  return later;
}

Result Run::GetResult(bool explain) const { return GetResultWithout(Part::kNone, explain); }

Result Run::GetResultWithout(Part part, bool explain) const {
  const simulation::Input& input = *state_->input;
  Result result{
      std::string(input.release->name), input.seed, input.diagnostics, {}, input.skipped, input.legacy};
  if (input.settings.provider != config::Provider::kNone)
    result.provider = config::NameOf(input.settings.provider);
  result.feature_gates = input.feature_gates;
  if (!state_->simulation) return result;
  const auto& run = *state_->simulation;
  std::ranges::move(LaterDiagnostics(), std::back_inserter(result.diagnostics));
  apiserver::DropRepeatedFaults(result.diagnostics);
  if (part != Part::kLints) std::ranges::move(lint::Lint(run), std::back_inserter(result.diagnostics));
  result::HideAddresses(result.diagnostics);
  result.pools = result::SummarizePools(run, run.initial_cluster());
  if (!run.pools().all().empty() && !input.scheduler_only && result::AnyIsUnschedulable(run))
    result::NoteMissingBounds(run.pools(), result.diagnostics);
  result.workloads = result::SummarizeWorkloads(run.Workloads());
  result.steps = result::SummarizeSteps(run);
  if (part == Part::kPods) return result;
  result.pods = result::SummarizePods(run, result::ListPods(run), explain);
  for (const apiserver::RejectedPod& pod : input.admitted.rejected_pods)
    result.pods.push_back(result::Summarize(pod));
  return result;
}

std::vector<std::string> Run::ResultAsJson(const std::function<void(Result&)>& amend) const {
  Result rest;
  const auto summarize_the_rest = [&] { rest = GetResultWithout(Part::kPods); };
  std::vector<std::string> pods;
  if (state_->simulation) {
    pods = result::PodsAsJson(*state_->simulation, state_->options.threads.for_each, summarize_the_rest);
  } else {
    summarize_the_rest();
  }
  amend(rest);
  return result::WithPods(ToJson(rest), std::move(pods));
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
  return result::ConfigurationToJson(configuration, *plugins);
}

std::optional<PodResult> Run::Explain(std::string_view namespace_name, std::string_view name) const {
  if (!state_->simulation) return std::nullopt;
  const auto is_wanted = [&](const auto& named) {
    return named.name == name && named.namespace_name == namespace_name;
  };
  const cluster::PodTable& pods = state_->simulation->cluster().pods();
  for (cluster::PodId pod = state_->simulation->cluster().end_of_pods(); pod-- > 0;) {
    if (!is_wanted(pods[pod].pod->metadata)) continue;
    std::vector<PodResult> found = result::SummarizePods(*state_->simulation, {pod}, /*explain=*/true);
    if (!found.empty()) return std::move(found[0]);
  }
  const auto& rejected = state_->input->admitted.rejected_pods;
  const auto found = std::ranges::find_if(rejected, is_wanted);
  return found != rejected.end() ? std::optional(result::Summarize(*found)) : std::nullopt;
}

}  // namespace schedlab
