#include "answers/census.h"
#include "answers/testing.h"
#include "plugins/volumes/testing.h"
#include "share/share.h"

namespace schedlab::test {
namespace {

constexpr const char* kForeign =
    "0/2 nodes are available: 1 Insufficient cpu, 1 hunter2 has no licence. preemption: not eligible.";
constexpr const char* kTimedOut =
    R"(running PreBind plugin "VolumeBinding": binding volumes: context deadline exceeded)";

std::string Saying(const std::string& reason, const std::string& message, const std::string& spec = "") {
  return Node("a") + Pod("p", {.spec = spec,
                               .status = "phase: Pending, conditions: [{type: PodScheduled, status: 'False', "
                                         "reason: " +
                                         reason + ", message: " + answers::Quoted(message) + "}]"});
}

// A link must agree, and keep no more of the message than its kind.
bool IsBelieved(const std::string& yaml) {
  const PodResult pod = Probe(yaml);
  const Share share = MakeShare(Start(yaml), {Hide::kSecrets}).value();
  EXPECT_THAT(share.differences, IsEmpty());
  EXPECT_EQ(PodOf(share.result, "p").reported, pod.reported);
  EXPECT_THAT(share.scenario.files.at(0).text, Not(HasSubstr("hunter2")));
  return pod.reported;
}

TEST(ReportedCause, ThatIsNotModelledKeepsThePodWaiting) {
  const Result result = Schedule(Saying("Unschedulable", kForeign));
  const PodResult pod = PodOf(result, "p");
  EXPECT_EQ(std::tuple(pod.status, pod.node, pod.message),
            std::tuple(PodOutcome::kUnschedulable, "", kForeign));
  EXPECT_THAT(DiagnosticsOf(result),
              ElementsAre(HasSubstr("reported-cause: pod default/p waits in the cluster")));

  EXPECT_TRUE(IsBelieved(Saying("Unschedulable", kForeign)));
  EXPECT_FALSE(IsBelieved(Saying("Unschedulable", "0/1 nodes are available: 1 cannot allocate all claims.")));
  EXPECT_TRUE(IsBelieved(
      Saying("Unschedulable", "0/1 nodes are available: 1 Insufficient GPU Memory in one device.")));
  EXPECT_TRUE(IsBelieved(Saying("SchedulerError", R"(Post "http://hunter2/filter": connection refused)")));
}

TEST(ReportedCause, ThatIsModelledMayBeOutOfDate) {
  const char* const whole =
      "0/3 nodes are available: 1 Insufficient example.com/hunter2, 2 node(s) had untolerated taint "
      "{a.b/c: d}. no new claims to deallocate, preemption: 0/3 nodes are available: 3 Preemption is "
      "not helpful for scheduling.";
  for (const char* message : {
           whole,
           "0/1 nodes are available: 1 node(s) had taint {a: b}, that the pod didn't tolerate.",
           "0/1 nodes are available: pod has unbound immediate PersistentVolumeClaims. not found",
           R"(0/1 nodes are available: persistentvolumeclaim "hunter2" not found.)",
           "0/1 nodes are available: 1 Too many pods..",
           "no nodes available to schedule pods",
           "",
       })
    EXPECT_FALSE(IsBelieved(Saying("Unschedulable", message))) << message;
  EXPECT_FALSE(
      IsBelieved(Saying("SchedulerError", R"(running PreFilter plugin "InterPodAffinity": hunter2)")));
}

TEST(ReportedCause, OfVolumesHoldsWhileAClaimLacksOneForNoKnownCause) {
  const std::string rest = Saying("SchedulerError", kTimedOut, Mounting({"data"})) +
                           Doc("storage.k8s.io/v1", "StorageClass",
                               "metadata: {name: s, uid: u}, provisioner: disk.example.com, "
                               "volumeBindingMode: WaitForFirstConsumer");
  const std::string unbound = Claim("data", {.storage_class = "s", .metadata = "namespace: default, uid: v"});
  EXPECT_TRUE(IsBelieved(rest + unbound));
  EXPECT_FALSE(IsBelieved(rest + unbound + CsiNode("a", "other.example.com", "")));
  EXPECT_EQ(Probe(rest + Volume("data") + BoundClaim("data")).node, "a");
}

TEST(ReportedCause, YieldsToAConfigurationWithPluginsOfItsOwnAndToSchedulerOnly) {
  const std::string dump = Saying("Unschedulable", kForeign);
  EXPECT_EQ(Probe(dump + Doc("schedlab/v1", "Scenario", "schedulerOnly: true")).node, "a");
  EXPECT_EQ(Probe(dump + Profile("plugins: {filter: {enabled: [{name: Licence}]}}") +
                  Doc("schedlab/v1", "StandInPlugin",
                      "metadata: {name: Licence}, filter: [{nodeNames: [b], status: Unschedulable}]"))
                .node,
            "a");
}

}  // namespace
}  // namespace schedlab::test
