#include "lint/lint.h"

#include "lint/linter.h"

namespace schedlab::lint {
namespace {

std::string NameOf(const api::ObjectMeta& object) {
  return fmt::format("{} {}", object.kind, api::Mention(object.Key(), api::IsNamespacedName));
}

Diagnostic Describe(const api::ObjectMeta& place, std::string_view name, const Finding& finding) {
  return place.Diagnose(finding.severity, std::string(finding.code),
                        fmt::format("{}: {}; {}", name, finding.problem, finding.remedy), finding.field);
}

}  // namespace

Linter::Linter(const simulation::Simulation& simulation)
    : simulation_(simulation),
      objects_(FindSelectingObjects(simulation)),
      subjects_(FindSubjects(simulation, objects_)) {}

void Linter::Report(const Subject& subject, const Finding& finding) {
  if (const api::Workload* workload = subject.workload) {
    diagnostics_.push_back(Describe(workload->pod_template->metadata, NameOf(workload->metadata), finding));
    diagnostics_.back().field.insert(
        0, workload->metadata.kind == "CronJob" ? "spec.jobTemplate.spec.template." : "spec.template.");
    return;
  }
  const api::ObjectMeta& pod = subject.pod->metadata;
  const auto [entry, is_new] = merged_.try_emplace({finding.field, finding.problem, finding.remedy});
  if (is_new) {
    const std::string name = NameOf(pod);
    entry->second = {diagnostics_.size(), name.size()};
    diagnostics_.push_back(Describe(pod, name, finding));
  }
  entry->second.pods += subject.count;
}

void Linter::Report(const api::ObjectMeta& object, const Finding& finding) {
  diagnostics_.push_back(Describe(object, NameOf(object), finding));
}

Diagnostics Linter::Finish() {
  for (const auto& [text, merged] : merged_) {
    if (merged.pods > 1)
      diagnostics_[merged.index].message.insert(merged.name_size,
                                                fmt::format(" and {} more", merged.pods - 1));
  }
  std::ranges::stable_sort(diagnostics_, {}, [](const Diagnostic& one) {
    return std::tie(one.position.file, one.position.line, one.position.column);
  });
  return std::move(diagnostics_);
}

std::string PodTerm::Field() const {
  return fmt::format("spec.affinity.{}.{}DuringSchedulingIgnoredDuringExecution[{}]{}",
                     anti ? "podAntiAffinity" : "podAffinity", required ? "required" : "preferred", index,
                     required ? "" : ".podAffinityTerm");
}

std::vector<PodTerm> PodTermsOf(const api::PodSpec& spec) {
  std::vector<PodTerm> terms;
  for (const bool anti : {false, true}) {
    const auto& [required, preferred] = anti ? spec.pod_anti_affinity : spec.pod_affinity;
    for (size_t i = 0; i < required.size(); ++i) terms.push_back({&required[i], anti, true, i});
    for (size_t i = 0; i < preferred.size(); ++i) terms.push_back({&preferred[i].term, anti, false, i});
  }
  return terms;
}

std::string ConstraintField(size_t index) { return fmt::format("spec.topologySpreadConstraints[{}]", index); }

Diagnostics Lint(const simulation::Simulation& simulation) {
  Linter linter(simulation);
  LintSpreading(linter);
  LintPodSelectors(linter);
  LintNodeSelectors(linter);
  LintResources(linter);
  LintPreemption(linter);
  LintVolumes(linter);
  LintBudgets(linter);
  Diagnostics lints = linter.Finish();
  std::ranges::move(DoubtDevices(simulation), std::back_inserter(lints));
  return lints;
}

}  // namespace schedlab::lint
