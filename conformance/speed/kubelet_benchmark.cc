// Times the kubelet's choice of victims on a full node of tiny pods, all of which must go.
#include <benchmark/benchmark.h>

#include <cstddef>
#include <iterator>
#include <variant>
#include <vector>

#include "api/manifest.h"
#include "kubelet/preemption.h"

namespace schedlab {
namespace {

constexpr int kPods = 110;

constexpr const char* kInput = R"(
{apiVersion: v1, kind: Pod, metadata: {name: tiny},
 spec: {containers: [{name: c, resources: {requests: {cpu: 1m, memory: 1Mi}}}]}}
---
{apiVersion: v1, kind: Pod, metadata: {name: best-effort}, spec: {containers: [{name: c}]}}
---
{apiVersion: v1, kind: Pod, metadata: {name: critical}, spec: {containers: [{name: c}], priority: 2000000000}}
)";

// Kubernetes' own benchmark has the BestEffort preemptor, which may evict nobody.
void ChooseKubeletVictims(benchmark::State& state) {
  const bool critical = state.range() != 0;
  const api::Manifest manifest = api::ReadManifest("pods.yaml", kInput);
  const auto pod = [&](size_t index) {
    return std::get<api::Ref<api::Pod>>(manifest.objects.at(index).object);
  };
  const std::vector<api::Ref<api::Pod>> running(kPods, pod(0));
  const api::Ref<api::Pod> preemptor = pod(critical ? 2 : 1);
  const kubelet::Requirements lacking = {{"cpu", kPods}};
  if (std::ssize(kubelet::ChooseVictims(*preemptor, running, lacking).victims) != (critical ? kPods : 0))
    state.SkipWithError("the wrong number of victims");
  while (state.KeepRunning()) benchmark::DoNotOptimize(kubelet::ChooseVictims(*preemptor, running, lacking));
}

// NOLINTNEXTLINE: the library's macro makes the names.
BENCHMARK(ChooseKubeletVictims)->ArgName("critical")->Arg(0)->Arg(1)->Unit(benchmark::kMicrosecond);

}  // namespace
}  // namespace schedlab
