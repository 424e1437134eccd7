#include "lab/testing.h"
#include "plugins/stand_in/testing.h"
#include "share/share.h"

namespace schedlab::test {
namespace {

std::string TextOfFiles(const Share& share) {
  std::string text;
  for (const File& file : share.scenario.files) text += file.name + "\n" + file.text;
  return text;
}

std::vector<std::string> FiguresOf(const Workspace& workspace) {
  Lab lab(workspace, {});
  lab.Finish();
  const LabReport report = lab.Report();
  EXPECT_THAT(document::Lines(report.diagnostics), IsEmpty());
  std::vector<std::string> figures;
  for (const LabOutcome& outcome : report.outcomes) {
    for (const LabFigure& figure : outcome.figures)
      figures.push_back(fmt::format("{} {} {}", outcome.name, figure.variant, figure.mean));
  }
  std::ranges::sort(figures);
  return figures;
}

TEST(SharedLab, ALinkCarriesTheWholeExperiment) {
  Workspace workspace;
  workspace.SetFiles(
      {{"falcon/lab.yaml",
        LabPool("count: 3, labels: {pool: falcon}") +
            StandInPlugin(
                "Rule",
                "filter: \"node.labels.pool == 'falcon' && pod.annotations['falcon.io/tier'] != 'low' // "
                "hunter2\", score: [{when: pod.labels.team == 'falcon', score: node.requested.cpu / 40}]") +
            Load("falcon",
                 "rate: 9/h, length: 3h, daily: [1, 2.5], duration: {median: 10m, p90: 1h}, gangSize: [1, "
                 "2], requests: {cpu: {oneOf: [500m, 2], weights: [3, 1]}}") +
            Load("low",
                 "rate: 1/h, length: 3h, duration: 1m, template: {metadata: {annotations: {falcon.io/tier: "
                 "low, key: hunter2}}}") +
            Load("past",
                 "trace: {file: falcon.csv, units: {duration: m}, columns: {arrival: Falcon time, duration: "
                 "for, requests: {cpu: cpu}, labels: {team: team}}}") +
            Experiment("seeds: 2, groupBy: team, policies: [{name: default}, {name: falcon, profile: "
                       "{plugins: {multiPoint: {enabled: [{name: Rule, weight: 9}]}}}}], "
                       "sweep: {object: load/falcon, field: duration.p90, values: [30m, 2h]}")},
       {"falcon/falcon.csv",
        "hunter2's jobs\nuser;falcon time;for;cpu;team\nhunter2;31.03.2026 "
        "23:30;20;0,5;falcon\n\nhunter2;01.04.2026 00:10;30;2;\n"}});
  const std::vector<std::string> figures = FiguresOf(workspace);
  ASSERT_THAT(figures, Not(IsEmpty()));
  for (const Hide hide : {Hide::kSecrets, Hide::kSecretsAndNames}) {
    const Share share = MakeShare(schedlab::Run(workspace, {}), {hide}).value();
    EXPECT_THAT(share.differences, IsEmpty());
    EXPECT_EQ(share.hidden.columns, 1U);
    EXPECT_THAT(TextOfFiles(share), Not(HasSubstr("hunter2")));
    if (hide == Hide::kSecretsAndNames) EXPECT_THAT(TextOfFiles(share), Not(HasSubstr("alcon")));
    Workspace opened;
    opened.SetFiles(share.scenario.files);
    EXPECT_EQ(FiguresOf(opened), figures) << TextOfFiles(share);
  }
}

TEST(SharedLab, SaysWhenHiddenNamesChangeTheFigures) {
  const std::string yaml = LabPool("count: 1") + Fake("filter: pod.name.startsWith('fal')") +
                           Load("falcon", "rate: 9/h, length: 1h, duration: 1m");
  EXPECT_THAT(MakeShare(Start(yaml), {Hide::kSecretsAndNames}).value().differences,
              ElementsAre("the lab gives other figures"));
}

TEST(SharedLab, ATableThatNoLoadReadsIsLeftOut) {
  EXPECT_THAT(
      TextOfFiles(
          MakeShare(schedlab::Run(WithTable(Node("a"), "user,password\nme,hunter2\n"), {}), {}).value()),
      Not(HasSubstr("hunter2")));
}

}  // namespace
}  // namespace schedlab::test
