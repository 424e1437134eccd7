#include <array>

#include "autoscaler/drainability/rule.h"

namespace schedlab::autoscaler::drainability {
namespace {

constexpr auto kOfClusterAutoscaler =
    std::to_array<Rule*>({Mirror, LongTerminating, ReplicaCount, DaemonSet, SafeToEvict, Replicated, System,
                          NotSafeToEvict, LocalStorage, Budget});
constexpr auto kOfKarpenter = std::to_array<Rule*>({DoNotDisrupt, Mirror, LongTerminating, KarpenterBudget});

std::span<Rule* const> RulesOf(bool karpenter) {
  return karpenter ? std::span<Rule* const>(kOfKarpenter) : kOfClusterAutoscaler;
}

}  // namespace

bool Case::IsAnnotated(std::string_view key, std::string_view value) const {
  const std::string* said = pod.metadata.annotations.Find(key);
  return said != nullptr && *said == value;
}

Status Judge(const Case& one, bool by_karpenter) {
  for (Rule* rule : RulesOf(by_karpenter)) {
    if (Status status = rule(one); status.outcome != Status::Outcome::kUndefined) return status;
  }
  return Status::Drain();
}

std::vector<Status> AllBlocks(const Case& one, bool by_karpenter) {
  std::vector<Status> blocks;
  for (Rule* rule : RulesOf(by_karpenter)) {
    Status status = rule(one);
    if (status.outcome == Status::Outcome::kUndefined) continue;
    if (!status.blocks()) break;
    blocks.push_back(std::move(status));
  }
  return blocks;
}

}  // namespace schedlab::autoscaler::drainability
