#include "testing/scenario.h"

namespace schedlab::test {
namespace {

std::string Kubelet(const std::string& name, const std::string& version) {
  return Doc("v1", "Node",
             "metadata: {name: " + name +
                 "}, status: {allocatable: {cpu: 1, pods: 9}, nodeInfo: {kubeletVersion: " + version + "}}");
}

std::string Asking(const std::string& release) {
  return Doc("schedlab/v1", "Scenario", "kubernetes: " + release);
}

TEST(ChooseRelease, TakesTheOptionThenTheScenarioThenTheNewestKubelet) {
  const std::string nodes = Kubelet("a", "v1.9.11") + Kubelet("b", "v1.32.9-eks-113cf36") +
                            Kubelet("c", "v1.31.12+k3s1") + Kubelet("d", "fake");
  EXPECT_EQ(Schedule(Node("a")).kubernetes, "1.34");
  EXPECT_EQ(Schedule(Kubelet("a", "fake")).kubernetes, "1.34");
  EXPECT_EQ(Schedule(nodes).kubernetes, "1.32");
  EXPECT_THAT(DiagnosticsOf(Schedule(nodes)), IsEmpty());
  EXPECT_EQ(Schedule(nodes + Asking("1.35")).kubernetes, "1.35");
  EXPECT_EQ(Schedule(nodes + Asking("1.35"), {.kubernetes = "v1.36.1"}).kubernetes, "1.36");
}

TEST(ChooseRelease, WarnsOfAGuessOutsideTheTable) {
  const Result old = Attempt(Kubelet("a", "v1.28.3-gke.100"));
  EXPECT_EQ(old.kubernetes, "1.31");
  EXPECT_THAT(DiagnosticsOf(old),
              ElementsAre(AllOf(HasSubstr("warning unknown-release"), HasSubstr("v1.28.3"))));
  EXPECT_EQ(Attempt(Kubelet("a", "v1.100.0")).kubernetes, "1.37");
}

TEST(ChooseRelease, QuotesAnOptionThatIsNoRelease) {
  EXPECT_THAT(DiagnosticsOf(Attempt(Node("a"), {.kubernetes = "latest"})),
              ElementsAre(HasSubstr(R"(does not model Kubernetes "latest")")));
  EXPECT_THAT(DiagnosticsOf(Attempt(Node("a"), {.kubernetes = "v1.29.3+k3s1"})),
              ElementsAre(HasSubstr(R"(does not model Kubernetes "v1.29.3+k3s1")")));
}

TEST(ChooseRelease, AnswersForTheNearestWithAnErrorWhenAskedOutsideTheTable) {
  const Result result = Attempt(Asking("1.30") + Node("a") + Pod("p"));
  EXPECT_EQ(result.kubernetes, "1.31");
  EXPECT_THAT(DiagnosticsOf(result),
              ElementsAre(AllOf(HasSubstr("error unknown-release"), HasSubstr("\"1.30\""))));
  EXPECT_EQ(PodOf(result, "p").node, "a");
}

TEST(ChooseRelease, NotesAKubeletThatIsAheadOfTheRelease) {
  EXPECT_THAT(DiagnosticsOf(Attempt(Kubelet("a", "v1.33.2"), {.kubernetes = "1.32"})),
              ElementsAre(HasSubstr("note older-release")));
  EXPECT_THAT(DiagnosticsOf(Attempt(Kubelet("a", "v1.33.2"), {.kubernetes = "1.33"})), IsEmpty());
  EXPECT_THAT(DiagnosticsOf(Attempt(Kubelet("a", "v1.33.2"), {.kubernetes = "1.34"})), IsEmpty());
}

TEST(DisabledFields, AreDroppedFromADumpTooAndReportedOnce) {
  const std::string spec =
      "resources: {requests: {cpu: 1}}, resourceClaims: [{name: d, resourceClaimName: d}]";
  const std::string stored =
      Doc("v1", "Pod",
          "metadata: {name: old, uid: u}, status: {phase: Running}, spec: {nodeName: a, "
          "containers: [{name: c, image: i}], " +
              spec + "}");
  const Result result =
      Attempt(Kubelet("a", "v1.33.2") + stored + Pod("p", {.requests = "cpu: 1", .spec = spec}));
  EXPECT_EQ(PodOf(result, "p").node, "a");
  EXPECT_THAT(DiagnosticsOf(result),
              ElementsAre(AllOf(HasSubstr("warning disabled-field"), HasSubstr("spec.resources:")),
                          AllOf(HasSubstr("warning disabled-field"), HasSubstr("spec.resourceClaims:"))));
}

}  // namespace
}  // namespace schedlab::test
