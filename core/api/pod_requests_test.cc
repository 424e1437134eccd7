#include "api/pod_requests.h"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "api/manifest.h"

namespace schedlab::api {
namespace {

std::string App(std::string_view name, std::string_view requests, std::string_view more = "") {
  return fmt::format("{{name: {}, resources: {{requests: {{{}}}}}, {}}}", name, requests, more);
}

std::string Sidecar(std::string_view name, std::string_view requests) {
  return App(name, requests, "restartPolicy: Always");
}

std::string Requests(const std::string& spec, const std::string& status = "",
                     const ResourceList& defaults = {}) {
  const Manifest manifest = ReadManifest(
      "pod.yaml", fmt::format("{{apiVersion: v1, kind: Pod, spec: {{{}}}, status: {{{}}}}}", spec, status));
  EXPECT_TRUE(manifest.diagnostics.empty());
  const Pod& pod = *std::get<Ref<Pod>>(manifest.objects.at(0).object);
  std::string text;
  for (const auto& [name, amount] : PodRequests(*pod.spec, {&pod.status, defaults})) {
    text += fmt::format("{}{}={}", text.empty() ? "" : " ", name, amount.ToString());
  }
  return text;
}

TEST(PodRequests, ContainersAddUpAndInitContainersRunAlone) {
  EXPECT_EQ(Requests(fmt::format("containers: [{}, {}], initContainers: [{}, {}]",
                                 App("a", "cpu: 1, memory: 1Gi"), App("b", "cpu: 0.5, memory: 1Gi"),
                                 App("c", "cpu: 2, memory: 1Gi"), App("d", "cpu: 1, a.io/gpu: 1"))),
            "a.io/gpu=1 cpu=2 memory=2Gi");
}

TEST(PodRequests, ASidecarRunsBesideWhatStartsAfterIt) {
  const auto with = [](const std::string& first, const std::string& second) {
    return Requests(
        fmt::format("containers: [{}], initContainers: [{}, {}]", App("a", "cpu: 1"), first, second));
  };
  EXPECT_EQ(with(Sidecar("s", "cpu: 2"), App("i", "cpu: 4")), "cpu=6");
  EXPECT_EQ(with(App("i", "cpu: 4"), Sidecar("s", "cpu: 2")), "cpu=4");
  EXPECT_EQ(with(Sidecar("s", "cpu: 2"), Sidecar("t", "cpu: 4")), "cpu=7");
}

TEST(PodRequests, PodLevelRequestsReplaceAndOverheadAdds) {
  EXPECT_EQ(Requests(fmt::format("containers: [{}], resources: {{requests: {{cpu: 3, a.io/gpu: 9}}}}, "
                                 "overhead: {{cpu: 250m, memory: 1Mi}}",
                                 App("a", "cpu: 1, memory: 1Mi, a.io/gpu: 1"))),
            "a.io/gpu=1 cpu=3250m memory=2Mi");
}

TEST(PodRequests, DefaultsFillOnlyWhatIsLeftOut) {
  EXPECT_EQ(Requests(fmt::format("containers: [{}, {}, {}]", App("a", "cpu: 0"), App("b", ""), App("c", "")),
                     "", {{"cpu", Quantity::Milli(100)}}),
            "cpu=200m");
}

TEST(PodRequests, AResizeCountsTheMostUnlessItIsInfeasible) {
  const std::string spec = fmt::format("containers: [{}]", App("a", "cpu: 8, memory: 1Gi"));
  const std::string status =
      fmt::format("containerStatuses: [{}]", App("a", "cpu: 1, memory: 2Gi", "allocatedResources: {cpu: 2}"));
  EXPECT_EQ(Requests(spec, status), "cpu=8 memory=2Gi");
  EXPECT_EQ(Requests(spec, status + ", conditions: [{type: PodResizePending, reason: Deferred}]"),
            "cpu=8 memory=2Gi");
  EXPECT_EQ(Requests(spec, status + ", conditions: [{type: PodResizePending, reason: Infeasible}]"),
            "cpu=2 memory=2Gi");
}

TEST(PodRequests, OfInitContainersOnlySidecarsAreResized) {
  const std::string status = fmt::format("initContainerStatuses: [{}]", App("i", "cpu: 5"));
  EXPECT_EQ(Requests(fmt::format("initContainers: [{}]", App("i", "cpu: 1")), status), "cpu=1");
  EXPECT_EQ(Requests(fmt::format("initContainers: [{}]", Sidecar("i", "cpu: 1")), status), "cpu=5");
}

}  // namespace
}  // namespace schedlab::api
