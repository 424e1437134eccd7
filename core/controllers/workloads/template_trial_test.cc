#include "testing/workloads.h"

namespace schedlab::test {
namespace {

std::string TemplateOf(const std::string& cpu, const std::string& spec = "") {
  return "{spec: {restartPolicy: Never, containers: [{name: c, image: i, resources: {requests: {cpu: " + cpu +
         "}}}]" + Member(spec) + "}}";
}

std::string Cron(const std::string& pod) {
  return Doc("batch/v1", "CronJob",
             "metadata: {name: t}, spec: {schedule: '@daily', jobTemplate: {spec: {template: " + pod + "}}}");
}

std::string Custom(const std::string& spec, const std::string& kind = "Trainer") {
  return Doc("example.com/v1", kind, "metadata: {name: t}, spec: {" + spec + "}");
}

TEST(TemplateTrial, OneThatFitsMakesNoPodAndOneThatDoesNotMakesOne) {
  for (const std::string cpu : {"4", "5"}) {
    for (const std::string& workload :
         {Cron(TemplateOf(cpu)), Custom("template: " + TemplateOf(cpu)),
          Custom("roles: [{leaderTemplate: " + TemplateOf("1") + "}, {template: " + TemplateOf(cpu) + "}]",
                 "StatefulSet"),
          Doc("batch/v1", "Job",
              "metadata: {name: t}, spec: {suspend: true, parallelism: 9, template: " + TemplateOf(cpu) +
                  "}"),
          Doc("batch/v1", "Job",
              "metadata: {name: t}, spec: {managedBy: example.com/x, template: " + TemplateOf(cpu) + "}")}) {
      const Result result = Schedule(Pool(2) + workload);
      EXPECT_THAT(result.pods, SizeIs(cpu == "4" ? 0 : 1)) << workload;
      EXPECT_EQ(result.workloads.at(0).state, cpu == "4" ? WorkloadState::kComplete : WorkloadState::kShort)
          << workload;
    }
  }
}

TEST(TemplateTrial, OtherPodsMayLeaveButANodesOwnDoNot) {
  const Result busy = Schedule(Node("a") + Pod("p", {.requests = "cpu: 3"}) + Cron(TemplateOf("4")));
  EXPECT_EQ(busy.workloads.at(0).state, WorkloadState::kComplete);
  EXPECT_THAT(DiagnosticsOf(busy), Contains(HasSubstr("no-room-yet")));
  const Result daemon = Schedule(Node("a") + Workload("DaemonSet", "d") + Cron(TemplateOf("4")));
  EXPECT_THAT(Named(daemon.workloads, "t").message, HasSubstr("Insufficient cpu"));
}

TEST(TemplateTrial, ItFollowsTheNodes) {
  ExpectMet(Node("a", "disk: ssd") + Node("b") + Cron(TemplateOf("1", "nodeSelector: {disk: ssd}")),
            {"expect: {workload: cronjob/t, unschedulable: 0}", "cordon: {node: a}",
             "expect: {workload: cronjob/t, unschedulable: 1}", "label: {node: b, set: {disk: ssd}}",
             "expect: {workload: cronjob/t, unschedulable: 0, scheduled: 0, rolledOut: true}"});
}

TEST(TemplateTrial, AResumedJobMakesItsOwnPods) {
  const auto job = [](const std::string& suspend) {
    return Doc("batch/v1", "Job",
               "metadata: {name: t}, spec: {backoffLimit: 0, parallelism: 2, suspend: " + suspend +
                   ", template: " + TemplateOf("5") + "}");
  };
  ExpectMet(Pool(1) + job("true"), {Applying(job("false")), "expect: {workload: job/t, unschedulable: 2}"});
}

TEST(TemplateTrial, AdmissionHasItsSay) {
  const std::string pod = TemplateOf("1", "priorityClassName: gone");
  EXPECT_THAT(Schedule(Pool(1) + Cron(pod)).workloads.at(0).message,
              HasSubstr("no PriorityClass with name gone"));
  EXPECT_THAT(DiagnosticsOf(Schedule(Pool(1) + Custom("template: " + pod))),
              Contains(HasSubstr("unless its operator changes them")));
}

TEST(TemplateTrial, AQuotaCountsOnlyIfItCouldNeverTakeThePod) {
  const std::string full = Pool(2) + Pod("p", {.requests = "cpu: 2"}) +
                           Doc("v1", "ResourceQuota", "metadata: {name: q}, spec: {hard: {cpu: 2}}");
  EXPECT_EQ(Schedule(full + Cron(TemplateOf("2"))).workloads.at(0).state, WorkloadState::kComplete);
  EXPECT_THAT(Schedule(full + Cron(TemplateOf("3"))).workloads.at(0).message, HasSubstr("exceeded quota"));
}

TEST(TemplateTrial, APolicysPatternIsNoTemplate) {
  EXPECT_THAT(Schedule(Pool(1) + Custom("template: " + TemplateOf("5"), "ClusterPolicy")).workloads,
              IsEmpty());
}

}  // namespace
}  // namespace schedlab::test
