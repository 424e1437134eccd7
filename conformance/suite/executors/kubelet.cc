// See docs/fixtures/kubelet.md.
#include <fmt/format.h>

#include <cstddef>
#include <string>
#include <vector>

#include "kubelet/admission.h"
#include "kubelet/predicates.h"
#include "kubelet/preemption.h"
#include "suite/case.h"
#include "suite/world.h"

namespace schedlab::conformance {
namespace {

kubelet::Requirements ReadLacking(Case& test) {
  const document::Value written = test.Require("lacking");
  const auto amounts = test.As<api::ResourceList>(written);
  kubelet::Requirements requirements;
  for (const document::Value one : written) {
    requirements.push_back({std::string(one.key()), kubelet::AmountOf(amounts, one.key())});
    if (requirements.back().quantity <= 0) test.Fail(one, "an amount that is lacking must be above zero");
  }
  return requirements;
}

Json Amounts(const kubelet::Requirements& requirements) {
  Json amounts = Json::Map();
  for (const auto& [resource, quantity] : requirements) amounts[resource] = quantity;
  return amounts;
}

Json RunKubelet(Case& test) {
  World world(test);
  cluster::Cluster& cluster = world.cluster();
  if (cluster.nodes().count() != 1) test.Fail(test["nodes"], "a kubelet needs exactly one node");
  cluster.Apply(store::Place{world.pod(), 0});
  const kubelet::Verdict verdict = kubelet::Admit(cluster, world.pod());
  const auto names = [&](const std::vector<cluster::PodId>& pods) {
    Json list = Json::List();
    for (const cluster::PodId pod : pods) list.Append(cluster.pods()[pod].pod->metadata.name);
    return list;
  };
  return Json::Map({{"admitted", verdict.admitted},
                    {"reason", verdict.reason},
                    {"message", verdict.message},
                    {"evicted", names(verdict.evicted)},
                    {"failedKills", names(verdict.failed_kills)}});
}

Json RunVictims(Case& test) {
  const api::Objects objects = ReadObjects(test);
  const auto& pods = objects.All<api::Pod>();
  const api::Ref<api::Pod> preemptor = DecodePod(test, test.Require("pod"));
  const kubelet::VictimChoice choice = kubelet::ChooseVictims(*preemptor, pods, ReadLacking(test));
  Json victims = Json::List();
  for (const size_t victim : choice.victims) victims.Append(pods[victim]->metadata.name);
  return Json::Map({{"victims", victims}, {"unmet", Amounts(choice.unmet)}});
}

Json RunFreeing(Case& test) {
  const kubelet::Freed freed = kubelet::FreedBy(*DecodePod(test, test.Require("pod"))->spec);
  const kubelet::Requirements lacking = ReadLacking(test);
  return Json::Map({{"distance", Json::Parse(fmt::format("{}", kubelet::Distance(lacking, freed)))},
                    {"unmet", Amounts(kubelet::Subtract(lacking, freed))}});
}

const Executor kKubelet("kubelet", RunKubelet);
const Executor kVictims("kubeletVictims", RunVictims);
const Executor kFreeing("kubeletFreeing", RunFreeing);

}  // namespace
}  // namespace schedlab::conformance
