#include "answers/overview.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>

#include "testing/scenario.h"

namespace schedlab {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Optional;

schedlab::Run Finished() {
  schedlab::Run run = test::Start(test::Node("a", "disk: ssd") +
                                  test::Pod("web", {.labels = "app: web", .requests = "cpu: 1500m"}) +
                                  test::Pod("large", {.requests = "cpu: 9"}) +
                                  test::Doc("schedlab/v1", "Scenario", "steps: [{cordon: {node: a}}]"));
  run.Finish();
  return run;
}

TEST(Overview, ShowsTheClusterAfterEachStep) {
  const schedlab::Run run = Finished();
  EXPECT_THAT(ClusterAfterStep(run, 0),
              Optional(AllOf(HasSubstr(R"("taints":[],"allocatable":[4000,8589934592,0,110])"),
                             HasSubstr(R"("requested":[1500,0,0,1],"pods":[{"name":"web","owner":0,)"),
                             HasSubstr(R"("pending":[{"name":"large","owner":1,"cpu":9000,)"),
                             HasSubstr(R"("name":"pod/web","file":"test.yaml","line":4,)"))));
  EXPECT_THAT(ClusterAfterStep(run, 1), Optional(HasSubstr(R"("cordoned":true)")));
  EXPECT_FALSE(ClusterAfterStep(run, 2));
}

TEST(Overview, ShowsTheClusterAsAnAttemptFoundIt) {
  const schedlab::Run run = Finished();
  EXPECT_THAT(ClusterAtAttempt(run, 0), Optional(HasSubstr(R"("requested":[0,0,0,0],"pods":[])")));
  EXPECT_THAT(ClusterAtAttempt(run, 1), Optional(HasSubstr(R"("requested":[1500,0,0,1])")));
  EXPECT_FALSE(ClusterAtAttempt(run, 99));
}

TEST(Overview, ListsObjectsAndLabels) {
  EXPECT_THAT(Inventory(Finished()),
              AllOf(HasSubstr(R"({"kind":"Node","name":"a","file":"test.yaml","line":2,"column":1})"),
                    HasSubstr(R"("nodeLabels":[{"key":"disk","values":["ssd"]},)"),
                    HasSubstr(R"("podLabels":[{"key":"app","values":["web"]}])")));
}

}  // namespace
}  // namespace schedlab
