#include "kubelet/preemption.h"

#include <fmt/format.h>

#include <limits>

#include "api/pod_requests.h"
#include "kubelet/pods.h"
#include "kubelet/predicates.h"

namespace schedlab::kubelet {
namespace {

struct Candidate {
  size_t index;
  Freed freed;
  std::pair<int64_t, int64_t> memory_and_cpu;  // Of two equally near pods, the smaller goes.
};

using Candidates = std::vector<Candidate>;

Requirements Without(Requirements requirements, const Candidates& candidates) {
  for (const Candidate& one : candidates) requirements = Subtract(std::move(requirements), one.freed);
  return requirements;
}

// The candidates together meet the requirements.
Candidates ChooseByDistance(Candidates candidates, Requirements requirements) {
  Candidates chosen;
  while (!requirements.empty() && !candidates.empty()) {
    Candidate* best = &candidates.front();
    double least = std::numeric_limits<double>::infinity();
    for (Candidate& candidate : candidates) {
      const double distance = Distance(requirements, candidate.freed);
      if (distance < least || (distance == least && candidate.memory_and_cpu <= best->memory_and_cpu)) {
        least = distance;
        best = &candidate;
      }
    }
    requirements = Subtract(std::move(requirements), best->freed);
    std::swap(*best, candidates.back());
    chosen.push_back(std::move(candidates.back()));
    candidates.pop_back();
  }
  return chosen;
}

}  // namespace

Freed FreedBy(const api::PodSpec& spec) {
  api::ResourceList requests =
      HasPodLevelResources(spec) ? spec.resources.requests : api::ContainerRequests(spec);
  for (const auto& [name, overhead] : spec.overhead) {
    if (!requests.Get(name).IsZero()) requests[name] += overhead;
  }
  Freed freed;
  for (const auto& [name, quantity] : requests) freed[name] = AmountOf(requests, name);
  freed[api::kPods] = 1;
  return freed;
}

Requirements Subtract(Requirements requirements, const Freed& freed) {
  for (Requirement& requirement : requirements) requirement.quantity -= freed.Get(requirement.resource);
  std::erase_if(requirements, [](const Requirement& requirement) { return requirement.quantity <= 0; });
  return requirements;
}

double Distance(const Requirements& requirements, const Freed& freed) {
  double distance = 0;
  for (const auto& [resource, quantity] : requirements) {
    const int64_t unmet = quantity - freed.Get(resource);
    if (unmet <= 0) continue;
    const double share = static_cast<double>(unmet) / static_cast<double>(quantity);
    distance += share * share;
  }
  return distance;
}

std::string ToString(const Requirements& requirements) {
  std::string text = "[";
  for (const auto& [resource, quantity] : requirements)
    text += fmt::format("(res: {}, q: {}), ", resource, quantity);
  return text + "]";
}

VictimChoice ChooseVictims(const api::Pod& preemptor, std::span<const api::Ref<api::Pod>> pods,
                           const Requirements& requirements, const config::Release& release) {
  std::array<Candidates, 3> by_class;
  for (size_t i = 0; i < pods.size(); ++i) {
    if (!MayPreempt(preemptor, *pods[i])) continue;
    Freed freed = FreedBy(*pods[i]->spec);
    const std::pair size(freed.Get(api::kMemory), freed.Get(api::kCpu));
    by_class[static_cast<size_t>(QosClassOf(*pods[i], release))].push_back({i, std::move(freed), size});
  }
  auto& [best_effort, burstable, guaranteed] = by_class;

  VictimChoice choice;
  choice.unmet = Without(Without(Without(requirements, best_effort), burstable), guaranteed);
  if (!choice.unmet.empty()) return choice;

  // Each class in turn is cut down to its victims, given all the lower pods and the higher victims.
  guaranteed =
      ChooseByDistance(std::move(guaranteed), Without(Without(requirements, best_effort), burstable));
  burstable = ChooseByDistance(std::move(burstable), Without(Without(requirements, best_effort), guaranteed));
  best_effort =
      ChooseByDistance(std::move(best_effort), Without(Without(requirements, burstable), guaranteed));
  for (const Candidates& victims : by_class) {
    for (const Candidate& victim : victims) choice.victims.push_back(victim.index);
  }
  return choice;
}

}  // namespace schedlab::kubelet
