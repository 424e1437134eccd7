#include "scheduler/template_fit.h"

#include "framework/trial.h"

namespace schedlab::scheduler {
namespace {

// Of the claims that some pod uses, but for those which this one names.
void FreeDevices(cluster::Cluster& cluster, const api::Pod& pod) {
  std::vector<api::Ref<api::ResourceClaim>> used;
  cluster.store().ForEach<api::ResourceClaim>([&](const api::Ref<api::ResourceClaim>& claim) {
    const auto names_it = [&](const api::PodResourceClaim& entry) {
      return entry.resource_claim_name == claim->metadata.name &&
             pod.metadata.namespace_name == claim->metadata.namespace_name;
    };
    if (!claim->status.reserved_for.empty() && std::ranges::none_of(pod.spec->resource_claims, names_it))
      used.push_back(claim);
  });
  for (const api::Ref<api::ResourceClaim>& claim : used) cluster.Delete(claim);
}

}  // namespace

TemplateFit::TemplateFit(const Scheduler& scheduler)
    : handle_{scheduler.handle().cluster, scheduler.handle().now, framework::Random(0)},
      profiles_(scheduler.profiles()) {}

std::optional<TemplateFit::Answer> TemplateFit::Try(api::Pod pod) {
  const auto profile = std::ranges::find(profiles_, pod.SchedulerName(), &Profile::scheduler_name);
  if (profile == profiles_.end()) return std::nullopt;
  if (handle_.cluster.nodes().count() == 0) return Answer();
  // Their claims are made only for a real pod.
  auto spec = std::make_shared<api::PodSpec>(*pod.spec);
  std::erase_if(spec->volumes, [](const api::Volume& volume) { return volume.claim_template.has_value(); });
  pod.spec = std::move(spec);
  MakeClaims(pod);
  const PodId id = handle_.cluster.CreatePod(std::make_shared<api::Pod>(std::move(pod)));
  Answer answer = Search(*profile, handle_, id);
  if (answer.node == cluster::kNoNode && !handle_.cluster.devices().empty()) {
    framework::Handle freed{handle_.cluster, handle_.now, framework::Random(0)};
    FreeDevices(freed.cluster, *handle_.cluster.pods()[id].pod);
    Profile afresh = *profile;
    answer = {Search(afresh, freed, id).node};
  }
  handle_.cluster.DeletePod(id);
  return answer;
}

// From their templates, under names that no real claim can have.
void TemplateFit::MakeClaims(api::Pod& pod) {
  if (pod.spec->resource_claims.empty()) return;
  auto statuses = std::make_shared<api::PodClaimStatuses>();
  const api::ObjectMeta& owner = pod.metadata;
  for (const api::PodResourceClaim& entry : pod.spec->resource_claims) {
    const auto model = handle_.cluster.store().Find<api::ResourceClaimTemplate>(
        owner.namespace_name, entry.resource_claim_template_name.value_or(""));
    if (!model) continue;
    auto claim = std::make_shared<api::ResourceClaim>(api::ResourceClaim{.spec = model->spec});
    claim->metadata = {.kind = api::ResourceClaim::kKind.name,
                       .name = "trial " + std::to_string(claims_made_++),
                       .namespace_name = owner.namespace_name,
                       .owner_references = {{"v1", "Pod", owner.name, owner.uid, true}}};
    statuses->resource_claim_statuses.push_back({entry.name, claim->metadata.name});
    handle_.cluster.Put(api::Ref<api::ResourceClaim>(std::move(claim)));
  }
  pod.status.claims = std::move(statuses);
}

TemplateFit::Answer TemplateFit::Search(Profile& profile, framework::Handle& handle, PodId pod) {
  framework::Cycle cycle = profile.framework.Begin(handle, pod);
  ExtenderCalls extenders;
  if (!search_.Run(cycle, /*percentage=*/1, 0, extenders).ok()) return {};
  if (!search_.feasible().empty()) return {search_.feasible().front(), true};
  std::vector<NodeId> nodes;
  cycle.nodes().order().Append(search_.diagnosis().Resolvable(cycle.nodes().all()), nodes);
  framework::Diagnosis failures;
  for (const NodeId node : nodes) {
    framework::Trial trial(cycle, node);
    for (const PodId other : cycle.cluster().SortedPodsOn(node)) {
      if (!cycle.cluster().pods()[other].pod->BelongsToNode()) trial.Remove(other);
    }
    if (trial.status().ok() && cycle.framework().RunFilter(cycle, node, failures)) return {node};
  }
  return {};
}

}  // namespace schedlab::scheduler
