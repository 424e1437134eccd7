#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <tuple>

#include "apiserver/admission/resource_quota.h"
#include "config/behaviours.h"
#include "controllers/workloads/managed.h"

namespace schedlab::controllers {
namespace {

// One pass of the controller, which scales replica sets and leaves the pods to them.
class DeploymentPass {
 public:
  DeploymentPass(const Context& context, Managed& managed)
      : context_(context),
        managed_(managed),
        deployment_(*managed.object),
        sets_(managed.replica_sets),
        desired_(deployment_.replicas),
        available_(sets_.size()) {
    const api::IntOrString quarter{.text = "25%"};
    if (deployment_.strategy.type == "RollingUpdate") {
      surge_ = deployment_.strategy.max_surge.value_or(quarter).Of(desired_, true);
      unavailable_ = deployment_.strategy.max_unavailable.value_or(quarter).Of(desired_, false);
      unavailable_ = std::min(desired_, surge_ == 0 && unavailable_ == 0 ? 1 : unavailable_);
    }
    while (new_ < sets_.size() && sets_[new_].object->revision != deployment_.revision) ++new_;
    const Headcount& count = managed.Count(context.cluster);
    for (size_t i = 0; i < sets_.size(); ++i) available_[i] = count.In(i).available;
  }

  // Returns whether it changed anything.
  bool Run() {
    const bool rescaled = std::ranges::any_of(sets_, [&](const ReplicaSet& set) {
      return set.replicas > 0 && set.scaled_for.value_or(desired_) != desired_;
    });
    if (deployment_.paused || rescaled) Rescale();
    if (deployment_.paused || changed_) return changed_;
    if (deployment_.strategy.type == "Recreate") {
      Recreate();
    } else {
      Roll();
    }
    return changed_;
  }

 private:
  int64_t Total() const {
    int64_t total = 0;
    for (const ReplicaSet& set : sets_) total += set.replicas;
    return total;
  }

  void Scale(size_t index, int64_t replicas) {
    ReplicaSet& set = sets_[index];
    changed_ |= set.replicas != replicas || set.scaled_for != desired_;
    if (set.replicas != replicas) {
      const std::string change = context_.cluster.release().Has(config::Behaviour::kScalingEventWording)
                                     ? fmt::format("from {} to {}", set.replicas, replicas)
                                     : fmt::format("to {} from {}", replicas, set.replicas);
      context_.Notify(deployment_.metadata, "ScalingReplicaSet",
                      fmt::format("Scaled {} replica set {} {}", replicas > set.replicas ? "up" : "down",
                                  set.object->metadata.name, change));
    }
    set = {set.object, replicas, desired_, desired_ + surge_};
  }

  void ScaleOldToZero() {
    for (size_t i = 0; i < sets_.size(); ++i) {
      if (i != new_ && sets_[i].replicas > 0) Scale(i, 0);
    }
  }

  // Returns false if a quota refuses it.
  bool EnsureNew() {
    if (new_ < sets_.size()) return true;
    if (managed_.failures.contains(deployment_.revision)) return false;
    auto set = NewReplicaSet(deployment_, RevisionLabel(managed_, deployment_.revision, ""));
    if (apiserver::Verdict refusal = apiserver::ValidateQuota(context_.store(), *set)) {
      NoteRefusal(
          context_, managed_, deployment_,
          {fmt::format(R"(Failed to create new replica set "{}": {})", set->metadata.name, refusal->message),
           std::move(refusal->diagnostics), "ReplicaSetCreateError"});
      return false;
    }
    sets_.push_back({std::move(set)});
    available_.push_back(0);
    context_.cluster.Put(sets_.back().object);
    return true;
  }

  void Recreate() {
    ScaleOldToZero();
    const bool old_pods = std::ranges::any_of(managed_.pods, [&](const Member& member) {
      return member.replica_set != new_ && context_.cluster.Exists(member.pod);
    });
    if (changed_ || old_pods || !EnsureNew()) return;
    Scale(new_, desired_);
  }

  void Roll() {
    if (!EnsureNew()) return;
    Scale(new_, std::min(desired_, sets_[new_].replicas + std::max<int64_t>(0, desired_ + surge_ - Total())));
    if (changed_) return;

    const int64_t min_available = desired_ - unavailable_;
    int64_t spare = Total() - min_available - (sets_[new_].replicas - available_[new_]);
    if (spare <= 0) return;
    for (size_t i = 0; i < sets_.size(); ++i)
      spare -= ShrinkOld(i, std::min(spare, sets_[i].replicas - available_[i]));
    spare = -min_available;
    for (const int64_t count : available_) spare += count;
    for (size_t i = 0; i < sets_.size(); ++i) spare -= ShrinkOld(i, std::min(spare, sets_[i].replicas));
  }

  int64_t ShrinkOld(size_t index, int64_t by) {
    if (index == new_ || by <= 0) return 0;
    Scale(index, sets_[index].replicas - by);
    return by;
  }

  // Follows a change of `replicas` without moving a rollout on.
  void Rescale() {
    std::vector<size_t> active;
    for (size_t i = 0; i < sets_.size(); ++i) {
      if (sets_[i].replicas > 0) active.push_back(i);
    }
    if (active.size() == 1) {
      Scale(active[0], desired_);
    } else if (active.empty()) {
      if (!sets_.empty()) Scale(std::min(new_, sets_.size() - 1), desired_);
    } else if (new_ < sets_.size() && sets_[new_].replicas == desired_ &&
               sets_[new_].scaled_for == desired_ && available_[new_] == desired_) {
      ScaleOldToZero();
    } else if (deployment_.strategy.type == "RollingUpdate") {
      ScaleInProportion(std::move(active));
    }
  }

  void ScaleInProportion(std::vector<size_t> active) {
    const int64_t total = Total();
    const int64_t allowed = desired_ > 0 ? desired_ + surge_ : 0;
    const bool grows = allowed > total;
    // The largest first. Among equals the newer grows first, and the older shrinks first.
    std::ranges::sort(active, {},
                      [&](size_t i) { return std::tuple(-sets_[i].replicas, grows ? sets_.size() - i : i); });
    int64_t left = allowed - total;
    std::vector<int64_t> sizes;
    for (const size_t i : active) {
      const ReplicaSet& set = sets_[i];
      const int64_t before = set.scaled_for_max > 0 ? set.scaled_for_max : total;
      const int64_t share =
          std::llround(static_cast<double>(set.replicas * allowed) / static_cast<double>(before)) -
          set.replicas;
      const int64_t change = left == 0 ? 0 : grows ? std::min(share, left) : std::max(share, left);
      sizes.push_back(set.replicas + change);
      left -= change;
    }
    sizes[0] = std::max<int64_t>(0, sizes[0] + left);
    for (size_t i = 0; i < active.size(); ++i) Scale(active[i], sizes[i]);
  }

  const Context& context_;
  Managed& managed_;
  const api::Workload& deployment_;
  std::vector<ReplicaSet>& sets_;
  int64_t desired_;
  std::vector<int64_t> available_;  // By replica set.
  int64_t surge_ = 0;
  int64_t unavailable_ = 0;
  size_t new_ = 0;  // The replica set of the template. Past the end if there is none.
  bool changed_ = false;
};

}  // namespace

api::Ref<api::Workload> NewReplicaSet(const api::Workload& deployment, const std::string& hash) {
  const api::ObjectMeta& owner = deployment.metadata;
  auto pod = std::make_shared<api::Pod>(*deployment.pod_template);
  pod->metadata.labels[api::kLabelPodTemplateHash] = hash;
  api::Workload set{.replicas = 0,
                    .selector = deployment.selector.value_or(api::LabelSelector()),
                    .pod_template = pod,
                    .revision = deployment.revision};
  set.selector->match_labels[api::kLabelPodTemplateHash] = hash;
  set.metadata = {.kind = "ReplicaSet",
                  .origin = owner.origin,
                  .name = owner.name.substr(0, 252 - hash.size()) + "-" + hash};
  set.metadata.namespace_name = owner.namespace_name;
  set.metadata.labels = pod->metadata.labels;
  set.metadata.owner_references = {{"apps/v1", "Deployment", owner.name, owner.uid, true}};
  return std::make_shared<const api::Workload>(std::move(set));
}

void SyncDeployment(const Context& context, Managed& deployment) {
  deployment.desired = deployment.object->replicas;
  bool changed = true;
  while (changed) {
    changed = DeploymentPass(context, deployment).Run();
    for (uint32_t i = 0; i < deployment.replica_sets.size(); ++i) {
      const ReplicaSet& set = deployment.replica_sets[i];
      SyncReplicas(context, deployment, *set.object, set.replicas, i);
    }
  }
}

}  // namespace schedlab::controllers
