#include "config/behaviours.h"
#include "config/feature_gates.h"
#include "testing/scenario.h"

namespace schedlab::test {
namespace {

std::string Gates(const std::string& gates) {
  return Doc("schedlab/v1", "Scenario", "featureGates: {" + gates + "}");
}

// It fits only where a pod's own resources are dropped.
std::string PodOfItsOwnSize() { return Node("a") + Pod("p", {.spec = "resources: {requests: {cpu: 5}}"}); }

std::vector<std::string> FaultsOf(const std::string& gates, const std::string& release = "1.34") {
  const Result result = Attempt(Gates(gates) + Node("a") + Pod("p"), {.kubernetes = release});
  EXPECT_THAT(result.pods, IsEmpty());
  return DiagnosticsOf(result);
}

TEST(FeatureGates, AReleaseIsItsDefaultGates) {
  for (const config::Release& release : config::Releases()) {
    config::GateSettings defaults;
    for (const config::FeatureGate& gate : config::GatesOf(release))
      defaults[std::string(gate.name)] = gate.is_on;
    const config::Release gated = WithGates(release, defaults);
    for (const config::BehaviourInfo& info : config::Behaviours())
      EXPECT_EQ(gated.Has(info.behaviour), release.Has(info.behaviour))
          << info.name << " in " << release.name;
    EXPECT_THAT(DiagnosticsOf(
                    Attempt(Node("a"), {.kubernetes = std::string(release.name), .feature_gates = defaults})),
                SizeIs(release.checked ? 0 : 1));
  }
}

TEST(FeatureGates, TheOptionOverridesTheScenarioGateByGate) {
  const std::string scenario = Gates("PodLevelResources: false, DRADeviceTaints: true") + PodOfItsOwnSize();
  EXPECT_EQ(PodOf(Schedule(scenario), "p").status, PodOutcome::kScheduled);
  EXPECT_THAT(DiagnosticsOf(Schedule(scenario)),
              ElementsAre(EndsWith("with the feature gate PodLevelResources")));
  const Result overridden = Schedule(scenario, {.feature_gates = {{"PodLevelResources", true}}});
  EXPECT_EQ(PodOf(overridden, "p").status, PodOutcome::kUnschedulable);
  EXPECT_THAT(overridden.feature_gates,
              ElementsAre(Pair("DRADeviceTaints", true), Pair("PodLevelResources", true)));
}

TEST(FeatureGates, AllOfAStageAreSetButThoseThatAreNamed) {
  const auto status = [](const std::string& gates) {
    return PodOf(Schedule(Gates(gates) + PodOfItsOwnSize(), {.kubernetes = "1.33"}), "p").status;
  };
  EXPECT_EQ(status("AllAlpha: true"), PodOutcome::kUnschedulable);
  EXPECT_EQ(status("AllAlpha: true, PodLevelResources: false"), PodOutcome::kScheduled);
}

TEST(FeatureGates, WhatKubernetesRefusesIsRefusedAtItsPlace) {
  EXPECT_THAT(FaultsOf("dradevicetaints: true"),
              ElementsAre("2:58 error feature-gate: unrecognized feature gate: dradevicetaints; did you mean "
                          "DRADeviceTaints?"));
  EXPECT_THAT(FaultsOf("DRADeviceTaintRules: true"),
              ElementsAre(EndsWith("comes in Kubernetes 1.35, and this is 1.34")));
  EXPECT_THAT(FaultsOf("PodDisruptionConditions: true"),
              ElementsAre(HasSubstr("was last in Kubernetes 1.33")));
  EXPECT_THAT(FaultsOf("SidecarContainers: false"), ElementsAre(HasSubstr("feature is locked to true")));
  EXPECT_THAT(FaultsOf("DRADeviceTaintRules: true", "1.35"),
              ElementsAre(EndsWith("depends on features that are disabled: [DRADeviceTaints]")));
  EXPECT_THAT(FaultsOf("DRADeviceTaints: 'true'"), ElementsAre(EndsWith("remove the quotes")));
}

TEST(FeatureGates, OneThatIsNotModelledSaysSo) {
  EXPECT_THAT(
      DiagnosticsOf(Schedule(Gates("GenericWorkload: true"), {.kubernetes = "1.35"})),
      ElementsAre(HasSubstr("warning not-modelled: the feature gate GenericWorkload is not modelled")));
  EXPECT_THAT(DiagnosticsOf(Schedule(Gates("DynamicResourceAllocation: true"), {.kubernetes = "1.33"})),
              ElementsAre(EndsWith("this answer is for DynamicResourceAllocation=false")));
  EXPECT_THAT(DiagnosticsOf(Schedule(Gates("SidecarContainers: true, GracefulNodeShutdown: true"))),
              IsEmpty());
}

TEST(FeatureGates, AFlagIsReadAsKubeSchedulerReadsIt) {
  config::GateSettings gates;
  EXPECT_EQ(config::ParseGates("A=true, B = False,,C=1,A=f", gates), std::nullopt);
  EXPECT_EQ(config::ToString(gates), "A=false,B=false,C=true");
  EXPECT_EQ(config::ParseGates("A=true,B", gates), "B");
  EXPECT_EQ(config::ParseGates("A=yes", gates), "A=yes");
}

}  // namespace
}  // namespace schedlab::test
