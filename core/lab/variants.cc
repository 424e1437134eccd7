#include "lab/variants.h"

#include <fmt/format.h>

#include <map>

#include "api/load.h"
#include "api/names.h"
#include "lab/experiment.h"
#include "result/summarize.h"

namespace schedlab::lab {
namespace {

using simulation::Manifests;

std::string_view SchedulerOf(document::Value profile) {
  return profile["schedulerName"].is_null() ? "default-scheduler" : profile["schedulerName"].text();
}

// `base` with this profile in the place of its namesake.
document::Value WithProfile(document::Value base, document::Value profile, document::Tree& tree) {
  const bool has_base = base["kind"].text() == "KubeSchedulerConfiguration";
  const document::Value whole = tree.OpenLike({}, profile);
  if (!has_base) {
    tree.AddLike("apiVersion", "kubescheduler.config.k8s.io/v1", profile);
    tree.AddLike("kind", "KubeSchedulerConfiguration", profile);
  }
  for (const document::Value member : has_base ? base : document::Value()) {
    if (member.key() != "profiles") tree.Copy(member.key(), member);
  }
  tree.Open("profiles", document::Type::kList);
  tree.OpenLike({}, profile);
  // Of several profiles, each must have a name.
  if (!profile["schedulerName"].exists()) tree.AddLike("schedulerName", SchedulerOf(profile), profile);
  for (const document::Value member : profile) tree.Copy(member.key(), member);
  tree.Close();
  for (const document::Value other : base["profiles"]) {
    if (SchedulerOf(other) != SchedulerOf(profile)) tree.Copy({}, other);
  }
  tree.Close();
  tree.Close();
  return whole;
}

Variant VariantOf(const Policy& policy, const simulation::Input& base, const RunOptions& options,
                  Diagnostics& diagnostics) {
  Variant variant{{.name = policy.name, .policy = policy.name}, {}, options};
  variant.options.loads = base.loads;
  Manifests own = policy.files;
  const auto tree =
      std::make_shared<document::Tree>(std::make_shared<document::Source>("policy " + policy.name, ""));
  api::Manifest written = policy.objects.is_null() ? api::Manifest() : api::ReadManifest(policy.objects);
  written.trees.insert(written.trees.begin(), tree);
  const auto last = std::make_shared<api::Manifest>(std::move(written));
  own.push_back(last);

  document::Value configuration;
  for (const auto& manifest : own) {
    if (!manifest->scheduler_configurations.empty())
      configuration = manifest->scheduler_configurations.back();
    for (const auto& load : manifest->loads)
      diagnostics.push_back(load->metadata.Diagnose(
          Severity::kError, "invalid",
          "a policy may not have a Load, since all play the same; sweep a field of the Load instead"));
  }
  if (!policy.profile.is_null())
    configuration = WithProfile(configuration.exists() ? configuration : base.written_configuration,
                                policy.profile, *tree);
  last->policy_configuration = configuration;
  for (const auto& manifest : base.manifests) variant.workspace.Add(manifest);
  for (const auto& manifest : own) variant.workspace.Add(manifest);
  return variant;
}

// Returns what is wrong with it.
Diagnostics TryVariant(const Variant& variant, Plan& plan) {
  const Run run(variant.workspace, variant.options);
  const simulation::Input& input = run.input();
  Diagnostics diagnostics = input.diagnostics;
  for (const auto& load : input.loads) plan.length = std::max(plan.length, load->start + load->length);
  if (HasErrors(diagnostics)) return diagnostics;
  if (input.loads.empty())
    diagnostics.push_back(
        {.code = "no-load",
         .message =
             "the input has no Load, so there is nothing to play; docs/load.md tells how to write one"});
  if (input.scheduler_only)
    diagnostics.push_back({.code = "bad-question", .message = "under schedulerOnly no load is played"});
  return diagnostics;
}

void AddVariants(const Manifests& manifests, document::Value value, const RunOptions& options,
                 const LabQuestion& question, Plan& plan) {
  const simulation::Input base = simulation::LoadInput(manifests, options);
  const Experiment experiment = ReadExperiment(manifests, question, plan.diagnostics);
  if (plan.variants.empty()) {
    plan.kubernetes = base.release->name;
    for (uint32_t i = 0; i < experiment.seeds; ++i) plan.seeds.push_back(base.seed + i);
  }
  if (HasErrors(plan.diagnostics)) return;
  const bool has_one_policy = experiment.policies.size() == 1;
  const size_t first = has_one_policy ? 0 : plan.variants.size();
  for (const Policy& policy : experiment.policies) {
    LabVariant& shown = plan.variants.emplace_back(VariantOf(policy, base, options, plan.diagnostics)).shown;
    shown.against = first;
    shown.value = value.text();
    if (value.exists())
      shown.name = has_one_policy ? shown.value : fmt::format("{}, {}", shown.policy, shown.value);
  }
}

}  // namespace

Run Variant::Start(uint32_t seed) const {
  RunOptions seeded = options;
  seeded.seed = seed;
  Run run(workspace, seeded);
  // Longer than the longest load and its longest pod together.
  run.Then("- wait: 8760h");
  return run;
}

Plan MakePlan(const Workspace& workspace, const RunOptions& given, const LabQuestion& question) {
  RunOptions options = given;
  options.in_lab = true;
  options.longest_journal = SIZE_MAX;
  options.metrics_clock = nullptr;
  Plan plan;
  const Experiment experiment = ReadExperiment(workspace.manifests(), question, plan.diagnostics);
  const Sweep& sweep = experiment.sweep;
  plan.group_by = experiment.group_by;
  if (!sweep.object.empty()) plan.sweep = sweep.object + ":" + sweep.field;
  for (const document::Value value : sweep.values.empty() ? std::vector<document::Value>(1) : sweep.values) {
    if (HasErrors(plan.diagnostics)) break;
    // The policies of the question are swept along with the input.
    LabQuestion swept = question;
    Manifests all = workspace.manifests();
    for (const LabPolicyFiles& policy : question.policies)
      all.insert(all.end(), policy.files.manifests().begin(), policy.files.manifests().end());
    if (value.exists()) all = WithValue(std::move(all), sweep, value, plan.diagnostics);
    size_t next = workspace.manifests().size();
    for (LabPolicyFiles& policy : swept.policies) {
      for (size_t left = std::exchange(policy.files, {}).manifests().size(); left > 0; --left)
        policy.files.Add(all[next++]);
    }
    all.resize(workspace.manifests().size());
    AddVariants(all, value, options, swept, plan);
  }

  std::vector<Diagnostics> lists;
  lists.reserve(plan.variants.size());
  for (const Variant& variant : plan.variants) lists.push_back(TryVariant(variant, plan));
  std::ranges::move(Merge(plan.variants, lists), std::back_inserter(plan.diagnostics));
  if (plan.variants.empty()) {
    for (const auto& manifest : workspace.manifests())
      std::ranges::copy(manifest->diagnostics, std::back_inserter(plan.diagnostics));
  }
  result::Tidy(plan.diagnostics);
  if (HasErrors(plan.diagnostics)) plan.variants.clear();
  return plan;
}

Diagnostics Merge(const std::vector<Variant>& variants, const std::vector<Diagnostics>& lists) {
  Diagnostics merged;
  std::vector<std::vector<std::string>> names;
  std::map<std::tuple<std::string, int, std::string>, size_t> places;
  for (size_t i = 0; i < variants.size(); ++i) {
    for (const Diagnostic& one : lists[i]) {
      const auto [place, is_new] =
          places.try_emplace({one.position.file, one.position.line, one.message}, merged.size());
      if (is_new) merged.push_back(one);
      names.resize(merged.size());
      const std::string name = api::Quote(variants[i].shown.name);
      if (!api::Contains(names[place->second], name)) names[place->second].push_back(name);
    }
  }
  Diagnostics kept;
  for (size_t i = 0; i < merged.size(); ++i) {
    const bool is_general = names[i].size() == variants.size();
    if (!is_general) merged[i].message += fmt::format(" (under {})", api::Join(names[i], ", "));
    // Another policy uses it.
    if (is_general || merged[i].code != "unused-stand-in") kept.push_back(std::move(merged[i]));
  }
  return kept;
}

}  // namespace schedlab::lab
