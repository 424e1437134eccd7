// The small plugins around the cycle, and what each plugin does when a profile turns off one of its points.

#include <utility>

#include "plugins/testing.h"

namespace schedlab::test {
namespace {

std::string Without(const std::string& point, const std::string& plugin) {
  return Profile("plugins: {" + point + ": {disabled: [{name: " + plugin + "}]}}") + Node("a") + Node("b");
}

std::string Gated() { return Pod("p", {.spec = "schedulingGates: [{name: quota}]"}); }

TEST(SchedulingGates, HoldsAPodBack) { EXPECT_EQ(Probe(Node("a") + Gated()).status, PodOutcome::kGated); }

TEST(DefaultBinder, CannotBindAPodThatHasGates) {
  const PodResult pod = Probe(Without("multiPoint", "SchedulingGates") + Gated());
  EXPECT_EQ(pod.status, PodOutcome::kError);
  EXPECT_EQ(
      pod.message,
      "running Bind plugin \"DefaultBinder\": Operation cannot be fulfilled on pods/binding \"p\": pod p has "
      "non-empty .spec.schedulingGates");
}

TEST(PrioritySort, OrdersByPriorityAndThenByArrival) {
  const Result result = Schedule(Node("a", "", "pods: 2") + PriorityClass("high", 1) + Pod("first") +
                                 Pod("second") + Pod("urgent", {.spec = "priorityClassName: high"}));
  EXPECT_EQ(PodOf(result, "first").node, "a");
  EXPECT_EQ(PodOf(result, "second").status, PodOutcome::kUnschedulable);
  EXPECT_EQ(PodOf(result, "urgent").node, "a");
  EXPECT_THAT(PodOf(result, "urgent").victims, IsEmpty());
}

TEST(DynamicResources, AddsToTheMessageOfAPodThatFitsNowhere) {
  EXPECT_EQ(
      Probe(Node("a") + Pod("p", {.requests = "cpu: 9"})).message,
      "0/1 nodes are available: 1 Insufficient cpu. no new claims to deallocate, preemption: 0/1 nodes are "
      "available: 1 Preemption is not helpful for scheduling.");
}

TEST(PartlyDisabled, SomeFiltersFailWithoutTheirPreFilter) {
  for (const auto& [plugin, error] : {
           std::pair{"NodePorts", R"(reading "PreFilterNodePorts" from cycleState: not found)"},
           {"NodeResourcesFit", R"(error reading "PreFilterNodeResourcesFit" from cycleState: not found)"},
           {"VolumeRestrictions", R"(cannot read "PreFilterVolumeRestrictions" from cycleState)"},
           {"VolumeBinding", "not found"},
           {"PodTopologySpread", R"(reading "PreFilterPodTopologySpread" from cycleState: not found)"},
           {"InterPodAffinity", R"(error reading "PreFilterInterPodAffinity" from cycleState: not found)"},
           {"DynamicResources", "not found"},
       }) {
    EXPECT_EQ(Probe(Without("preFilter", plugin) + Pod("p")).message,
              fmt::format("running \"{}\" filter plugin: {}", plugin, error));
  }
}

TEST(PartlyDisabled, SomeScorersFailWithoutTheirPreScore) {
  for (const auto& [plugin, verb] : {std::pair{"TaintToleration", "failed to read"},
                                     {"PodTopologySpread", "error reading"},
                                     {"InterPodAffinity", "failed to read"}}) {
    EXPECT_EQ(Probe(Without("preScore", plugin) + Pod("p")).message,
              fmt::format("running Score plugins: plugin \"{0}\" failed with: {1} \"PreScore{0}\" from "
                          "cycleState: not found",
                          plugin, verb));
  }
}

TEST(PartlyDisabled, OthersWorkItOutThemselves) {
  const std::string picky =
      Pod("p", {.requests = "cpu: 1", .spec = "nodeSelector: {kubernetes.io/hostname: b}"});
  EXPECT_THAT(Feasible(Probe(Without("preFilter", "NodeAffinity") + picky)), ElementsAre("b"));
  EXPECT_EQ(ScoresOf(Probe(Without("preScore", "NodeResourcesFit") + Pod("p")), "NodeResourcesFit"),
            (Scores{{"a", 97}, {"b", 97}}));
}

TEST(PartlyDisabled, VolumeBindingCannotPreBindWithoutReserve) {
  EXPECT_EQ(Probe(Without("reserve", "VolumeBinding") +
                  Pod("p", {.spec = "nodeSelector: {kubernetes.io/hostname: a}"}))
                .message,
            R"(running PreBind plugin "VolumeBinding": no pod volume found for node "a")");
}

TEST(PartlyDisabled, PreBindFailsWithoutPreFilter) {
  for (const std::string plugin : {"VolumeBinding", "DynamicResources"}) {
    const std::string off = "{disabled: [{name: " + plugin + "}]}";
    const std::string profile =
        Profile(fmt::format("plugins: {{preFilter: {0}, filter: {0}, reserve: {0}}}", off));
    EXPECT_EQ(Probe(profile + Node("a") + Pod("p")).message,
              "running PreBind plugin \"" + plugin + "\": not found");
  }
}

}  // namespace
}  // namespace schedlab::test
