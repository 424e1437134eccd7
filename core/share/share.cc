#include "share/share.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "answers/census.h"
#include "api/forms.h"
#include "api/names.h"
#include "document/csv.h"
#include "document/readers.h"
#include "lab/lab.h"
#include "share/cut/cut.h"
#include "share/differences.h"
#include "share/hider.h"
#include "simulation/input.h"

namespace schedlab {
namespace {

// Without the files.
SharedScenario SettingsOf(const Run& run) {
  const simulation::Input& input = run.input();
  const RunOptions& options = run.options();
  const bool refused = std::ranges::any_of(input.diagnostics, [](const Diagnostic& one) {
    return one.severity == Severity::kError && one.code == "unknown-release";
  });
  SharedScenario scenario{.kubernetes = refused ? options.kubernetes : std::string(input.release->name),
                          .seed = input.seed,
                          .default_namespace = options.default_namespace,
                          .legacy = options.legacy,
                          .config_map = options.config_map,
                          .provider = options.provider,
                          .apply = options.apply,
                          .scheduler_only = options.scheduler_only,
                          .feature_gates = options.feature_gates};
  return scenario;
}

// False if it was cancelled.
bool Finish(Run& run, const OnProgress& on_progress) {
  return answers::Finish(run, [&](const Progress& progress) {
    return progress.done || !on_progress || on_progress(progress.attempted, progress.queued);
  });
}

// Up to the first byte that JSON could not hold.
std::string AsText(std::string_view bytes) {
  std::string text(bytes);
  if (const auto fault = document::ConvertToUtf8(text)) text.resize(fault->offset);
  return text;
}

// Without its folders, and unlike any that is `taken`.
std::string HideFileName(std::string_view path, size_t number, bool hide_all, std::set<std::string>& taken) {
  std::string name(path.substr(path.find_last_of("/\\") + 1));
  if (hide_all || name.find_first_of(":@?=#") != std::string::npos)
    name = fmt::format("file-{}.{}", number,
                       document::IsTableName(path) ? "csv"
                       : path.ends_with(".json")   ? "json"
                                                   : "yaml");
  while (!taken.insert(name).second)
    name.insert(std::min(name.size(), name.find('.')), fmt::format("-{}", number));
  return name;
}

Hidden HideScenario(const Run& run, share::Names& names, SharedScenario& scenario) {
  scenario = ScenarioOf(run);
  share::Hider hider(names);
  hider.Expect(run.input());
  std::set<std::string> file_names;
  bool folders = false;
  for (size_t i = 0; i < scenario.files.size(); ++i) {
    File& file = scenario.files[i];
    folders |= file.name.find_first_of("/\\") != std::string::npos;
    file.name = HideFileName(file.name, i + 1, names.enabled(), file_names);
    hider.Rename(*run.input().manifests[i], file.name);
  }
  for (size_t i = 0; i < scenario.files.size(); ++i)
    scenario.files[i].text = hider.HideManifest(*run.input().manifests[i]);
  if (std::string text = hider.DescribeAutoscaler(); !text.empty())
    scenario.files.push_back(
        {HideFileName("autoscaler.yaml", scenario.files.size() + 1, false, file_names), std::move(text)});
  scenario.kubernetes = hider.HideText(scenario.kubernetes, "version");
  scenario.default_namespace = hider.HideText(scenario.default_namespace, "name");
  scenario.config_map = hider.HideText(scenario.config_map, "namespacedName");
  scenario.provider = hider.HideText(scenario.provider, "keyword");
  scenario.apply = hider.HideText(scenario.apply, "keyword");
  for (const auto& [name, is_on] : std::exchange(scenario.feature_gates, {}))
    scenario.feature_gates[hider.HideText(name, "word")] = is_on;
  Hidden hidden = hider.hidden();
  hidden.folders = folders;
  return hidden;
}

// A pod that a workload made has the hash of its template in its name, so it is found by its place.
std::string TranslatePod(const std::string& pod, const Result& before, const Result& after,
                         share::Names& names) {
  const auto key = [](const PodResult& one) { return one.namespace_name + "/" + one.name; };
  for (size_t i = 0; i < std::min(before.pods.size(), after.pods.size()); ++i) {
    if (key(before.pods[i]) == pod) return key(after.pods[i]);
  }
  return names.Replace(api::Mention(pod, api::IsNamespacedName));
}

std::optional<Share> ShareWhole(const Run& run, const ShareOptions& options, bool compares_explanations,
                                const OnProgress& on_progress) {
  const Result before = run.GetResult();
  Share share{ScenarioOf(run)};
  share::Names names(options.hide == Hide::kSecretsAndNames);
  // Names take two passes, as a message may mention one before the object that has it.
  if (names.enabled()) HideScenario(run, names, share.scenario);
  if (options.hide != Hide::kNothing) share.hidden = HideScenario(run, names, share.scenario);

  Workspace workspace = run.workspace();  // So that a file that has not changed is not read again.
  workspace.SetFiles(share.scenario.files);
  Run shared(workspace, share.scenario.Complete({.registry = run.options().registry}));
  if (!Finish(shared, on_progress)) return std::nullopt;
  share.result = shared.GetResult();
  share.differences = share::ListDifferences(before, share.result, names);
  // A rule may look at a part of a name, which only the pods of a Load would show.
  if (names.enabled() && !run.input().loads.empty()) {
    std::array<LabReport, 2> reports;
    for (const Run* one : {&run, static_cast<const Run*>(&shared)}) {
      Lab lab(one->workspace(), one->options(), {.seeds = 1});
      lab.Finish(OneByOne, on_progress);
      LabReport& report = reports[one == &run ? 0 : 1];
      report = lab.Report();
      if (!report.progress.done()) return std::nullopt;
    }
    if (share::HaveOtherFigures(reports[0], reports[1]))
      share.differences.emplace_back("the lab gives other figures");
  }
  share.scenario.selected_pod = TranslatePod(options.selected_pod, before, share.result, names);
  if (compares_explanations && share.differences.empty()) {
    const auto gist_of = [&](const Run& one, const Result& result, const std::string& pod) {
      const std::string gist = share::GistOf(ExplainPod(one, pod), result);
      return names.enabled() ? api::Join(names.WithoutNames(gist), " ") : gist;
    };
    if (gist_of(run, before, options.selected_pod) !=
        gist_of(shared, share.result, share.scenario.selected_pod))
      share.differences.push_back("the explanation of " + options.selected_pod + " is another");
  }
  return share;
}

}  // namespace

RunOptions SharedOptionsOf(const Run& run) {
  return SettingsOf(run).Complete({.registry = run.options().registry});
}

SharedScenario ScenarioOf(const Run& run) {
  SharedScenario scenario = SettingsOf(run);
  for (const auto& manifest : run.input().manifests) {
    scenario.files.push_back({AsText(manifest->source().name()), AsText(manifest->source().text())});
  }
  return scenario;
}

std::optional<Share> MakeShare(Run run, const ShareOptions& options, const OnProgress& on_progress) {
  if (!Finish(run, on_progress)) return std::nullopt;
  if (options.only.empty()) return ShareWhole(run, options, /*compares_explanations=*/false, on_progress);
  PodExplanation explanation = ExplainPod(run, options.only);
  if (!explanation.pod) return Share{.diagnostics = {std::move(explanation.diagnostics.back())}};
  std::optional<share::Cut> cut = share::CutDown(run, explanation, on_progress);
  if (!cut) return std::nullopt;
  Workspace workspace;
  workspace.SetFiles(std::move(cut->files));
  Run least(workspace, SharedOptionsOf(run));
  least.Finish();
  std::optional<Share> share =
      ShareWhole(least, {options.hide, cut->pod}, /*compares_explanations=*/true, on_progress);
  if (share) share->cut = std::move(cut->summary);
  return share;
}

std::string ToString(const Hidden& hidden) {
  std::vector<std::string> parts;
  const auto add = [&](size_t count, std::string_view noun, std::string_view rest) {
    if (count > 0) parts.push_back(fmt::format("{} {}{} {}", count, noun, count == 1 ? "" : "s", rest));
  };
  add(hidden.secrets, "Secret", "left out");
  add(hidden.objects, "object", "that scheduling does not read left out");
  add(hidden.unreadable, "document", "with a syntax error left out");
  add(hidden.columns, "column", "that no Load maps left out");
  add(hidden.values, "value", "replaced");
  add(hidden.names, "word", "of names replaced");
  if (hidden.comments) parts.emplace_back("comments removed");
  if (hidden.folders) parts.emplace_back("folders removed from the names of files");
  return api::Join(parts, ", ");
}

}  // namespace schedlab
