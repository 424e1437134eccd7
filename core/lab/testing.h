#pragma once

#include <fmt/format.h>

#include "lab/lab.h"
#include "testing/scenario.h"

namespace schedlab::test {

inline std::string LabPool(const std::string& members,
                           const std::string& allocatable = "cpu: 4, memory: 8Gi") {
  return Doc("schedlab/v1", "NodePool",
             "metadata: {name: pool}, allocatable: {" + allocatable + "}, " + members);
}

inline std::string Load(const std::string& name, const std::string& members) {
  return Doc("schedlab/v1", "Load", "metadata: {name: " + name + "}, " + members);
}

inline std::string Experiment(const std::string& members) {
  return Doc("schedlab/v1", "Experiment", members);
}

// Of jobs.csv, whose columns are at, for, cpu and those that `columns` names.
inline std::string Traced(const std::string& members = "", const std::string& columns = "") {
  return Load("job", "trace: {file: jobs.csv, columns: {arrival: at, duration: for, requests: {cpu: cpu}" +
                         Member(columns) + "}}" + Member(members));
}

inline Workspace WithTable(const std::string& yaml, const std::string& table) {
  Workspace workspace;
  workspace.Put({"test.yaml", yaml});
  if (!table.empty()) workspace.Put({"jobs.csv", table});
  return workspace;
}

// Whatever the diagnostics.
inline LabReport AttemptLab(const std::string& yaml, const std::string& table = "",
                            const LabQuestion& question = {}) {
  Lab lab(WithTable(yaml, table), {}, question);
  lab.Finish();
  return lab.Report();
}

// With one seed unless there is an Experiment.
inline LabReport Play(const std::string& yaml, const std::string& table = "") {
  LabReport report = AttemptLab(Experiment("seeds: 1") + yaml, table);
  for (const Diagnostic& one : report.diagnostics) EXPECT_NE(one.severity, Severity::kError) << one.message;
  return report;
}

inline LabFigure FigureOf(const LabReport& report, std::string_view name, std::string_view of = "",
                          size_t variant = 0) {
  for (const LabOutcome& outcome : report.outcomes) {
    if (outcome.name == name && outcome.of == of) return outcome.figures.at(variant);
  }
  throw std::out_of_range(fmt::format("the report has no {} of \"{}\"", name, of));
}

inline double MeanOf(const LabReport& report, std::string_view name, std::string_view of = "",
                     size_t variant = 0) {
  return FigureOf(report, name, of, variant).mean;
}

}  // namespace schedlab::test
