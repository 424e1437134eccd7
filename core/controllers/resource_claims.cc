#include "controllers/resource_claims.h"

#include <fmt/format.h>

#include "api/forms.h"
#include "api/names.h"
#include "apiserver/api_server.h"
#include "plugins/dynamic_resources/reservation.h"

namespace schedlab::controllers {
namespace {

using api::ResourceClaim;

// Null if there is none, or if it was made for another pod.
api::Ref<ResourceClaim> ResourceClaimOf(const Context& context, const api::Pod& pod,
                                        const api::PodResourceClaim& entry) {
  const std::string* name = pod.ClaimName(entry);
  if (name == nullptr) return nullptr;
  auto claim = context.store().Find<ResourceClaim>(pod.metadata.namespace_name, *name);
  return claim && (entry.resource_claim_name || claim->metadata.IsControlledBy(pod.metadata)) ? claim
                                                                                              : nullptr;
}

bool NeedsNoClaim(const api::Pod& pod, const api::PodResourceClaim& entry) {
  const std::string* name = pod.ClaimName(entry);
  return name != nullptr && name->empty();
}

std::string RefusalKeyOf(PodId pod) { return "resource claims of pod " + std::to_string(pod); }

std::string ClaimPrefixOf(std::string_view pod, std::string_view entry) {
  constexpr size_t kLongest = 57;
  const size_t size = pod.size() + entry.size() + 2;
  if (size <= kLongest) return fmt::format("{}-{}-", pod, entry);
  return fmt::format("{}-{}", pod.substr(0, pod.size() * kLongest / size),
                     entry.substr(0, entry.size() * kLongest / size));
}

std::shared_ptr<ResourceClaim> DraftClaim(const Context& context, const api::Pod& pod,
                                          const std::string& entry, const api::ResourceClaimTemplate& from) {
  constexpr size_t kSuffix = 5;
  auto claim = std::make_shared<ResourceClaim>();
  api::ObjectMeta& metadata = claim->metadata;
  metadata.kind = ResourceClaim::kKind.name;
  metadata.origin = from.metadata.origin["spec"];
  metadata.namespace_name = pod.metadata.namespace_name;
  const std::string prefix = ClaimPrefixOf(pod.metadata.name, entry);
  uint64_t bits = api::StableHash(prefix);
  do {
    metadata.name = prefix + api::NameSuffix(bits++, kSuffix);
  } while (context.store().TableOf<ResourceClaim>().Find({}, metadata.namespace_name, metadata.name));
  metadata.labels = from.claim_metadata.labels;
  metadata.annotations = from.claim_metadata.annotations;
  metadata.annotations[api::kAnnotationPodClaimName] = entry;
  metadata.creation_timestamp = context.now;
  claim->spec = from.spec;
  return claim;
}

void RecordClaims(const Context& context, PodId id, const std::vector<api::PodResourceClaimStatus>& made) {
  const api::Ref<api::Pod> before = context.cluster.pods()[id].pod;
  auto statuses = std::make_shared<api::PodClaimStatuses>();
  if (before->status.claims) *statuses = *before->status.claims;
  for (const api::PodResourceClaimStatus& one : made) {
    std::erase_if(statuses->resource_claim_statuses, [&](const auto& old) { return old.name == one.name; });
    statuses->resource_claim_statuses.push_back(one);
  }
  auto pod = std::make_shared<api::Pod>(*before);
  pod->status.claims = std::move(statuses);
  context.cluster.Apply(
      store::Update{{id, api::Ref<api::Pod>(std::move(pod))}, std::make_shared<api::Object>(before)});
}

// The kubelet's words, with UID for each uid that only a cluster would have.
std::string WhyNotPrepared(const Context& context, const api::Pod& pod, const api::PodResourceClaim& entry) {
  const auto uid = [](const api::ObjectMeta& object) { return object.uid.empty() ? "UID" : object.uid; };
  const std::string* name = pod.ClaimName(entry);
  const api::Ref<ResourceClaim> claim = ResourceClaimOf(context, pod, entry);
  std::string why;
  if (name == nullptr) {
    why = fmt::format(R"(pod "{}": ResourceClaim not created yet)", pod.metadata.Key());
  } else if (!claim) {
    why = fmt::format(R"(fetch ResourceClaim {0}: resourceclaims.resource.k8s.io "{0}" not found)", *name);
  } else {
    why = fmt::format("pod {} ({}) is not allowed to use ResourceClaim {} ({})", pod.metadata.name,
                      uid(pod.metadata), *name, uid(claim->metadata));
  }
  return "Failed to prepare dynamic resources: " + why;
}

// The garbage collector's part is here too, for a claim that the pod owns.
void ReleaseClaim(const Context& context, const api::Pod& pod, const api::Ref<ResourceClaim>& claim) {
  if (!claim) return;
  auto released = std::make_shared<ResourceClaim>(*claim);
  const size_t dropped =
      std::erase_if(released->status.reserved_for, [&](const auto& one) { return one.Names(pod.metadata); });
  const bool unwanted = claim->metadata.deletion_timestamp || claim->metadata.IsControlledBy(pod.metadata);
  if (!released->status.reserved_for.empty()) {
    if (unwanted && !claim->metadata.deletion_timestamp) released->metadata.deletion_timestamp = context.now;
    if (unwanted || dropped > 0) context.cluster.Put(api::Ref<ResourceClaim>(std::move(released)));
  } else if (unwanted) {
    context.cluster.Delete(claim);
  } else if (dropped > 0) {
    plugins::dra::Deallocate(context.cluster, *claim);
  }
}

}  // namespace

void ReleaseClaims(const Context& context, const api::Pod& pod) {
  for (const api::PodResourceClaim& entry : pod.spec->resource_claims)
    ReleaseClaim(context, pod, ResourceClaimOf(context, pod, entry));
  if (const api::PodExtendedResourceClaimStatus* extended = pod.ExtendedResourceClaim()) {
    ReleaseClaim(
        context, pod,
        context.store().Find<ResourceClaim>(pod.metadata.namespace_name, extended->resource_claim_name));
  }
}

void ResourceClaims::Start(const Context& context) {
  if (context.scheduler_only) return;
  for (PodId pod = 0; pod < context.cluster.end_of_pods(); ++pod) {
    if (context.TraitsOf(pod).has_resource_claims && context.cluster.IsPlaced(pod)) pods_.push_back(pod);
  }
  std::vector<api::Ref<ResourceClaim>> doomed;
  context.store().ForEach<ResourceClaim>([&](const api::Ref<ResourceClaim>& claim) {
    if (claim->metadata.deletion_timestamp && claim->status.reserved_for.empty()) doomed.push_back(claim);
  });
  for (const api::Ref<ResourceClaim>& claim : doomed) context.cluster.Delete(claim);
}

void ResourceClaims::OnChange(const Context& context, const store::Change& change) {
  const store::Write* write = store::WriteOf(change);
  if (write == nullptr) {
    // A pod that waits for a claim does not become Ready.
    const auto pod = faults_.empty() ? std::nullopt : store::PodWhoseHealthChanges(change);
    if (pod && FaultOf(*pod) != nullptr && context.cluster.StateOf(*pod).ready) pods_.push_back(*pod);
    return;
  }
  const bool deleted = std::holds_alternative<store::Delete>(change);
  if (write->As<api::Pod>() != nullptr) {
    if (context.TraitsOf(write->id).has_resource_claims && !std::holds_alternative<store::Update>(change))
      pods_.push_back(write->id);
    return;
  }
  const bool of_claim = write->As<ResourceClaim>() != nullptr;
  if (of_claim) HearOfClaim(context, *write, deleted);
  if (unmade_.empty()) return;
  if (const auto* home = write->As<api::Namespace>()) {
    hopeful_.insert(home->metadata.name);
  } else if ((of_claim && deleted) || write->As<api::ResourceQuota>() != nullptr ||
             write->As<api::ResourceClaimTemplate>() != nullptr) {
    hopeful_.insert(api::MetadataOf(write->object).namespace_name);
  }
}

void ResourceClaims::HearOfClaim(const Context& context, const store::Write& write, bool deleted) {
  const api::ObjectMeta& claim = api::MetadataOf(write.object);
  if (!unreserved_.empty()) {
    if (const auto waiting = unreserved_.extract({claim.namespace_name, claim.name}))
      pods_.insert(pods_.end(), waiting.mapped().begin(), waiting.mapped().end());
  }
  // A pod that is still there gets a new one.
  const api::OwnerReference* owner = deleted ? claim.Controller() : nullptr;
  if (owner == nullptr || owner->kind != "Pod") return;
  if (const auto pod = context.store().TableOf<api::Pod>().Find({}, claim.namespace_name, owner->name))
    pods_.push_back(*pod);
}

void ResourceClaims::Sync(const Context& context) {
  if (pods_.empty() && hopeful_.empty()) return;
  precedent_ = {};
  for (const PodId pod : std::exchange(pods_, {})) SyncPod(context, pod);
  for (const std::string& namespace_name : std::exchange(hopeful_, {})) Retry(context, namespace_name);
}

const ResourceClaims::Fault* ResourceClaims::FaultOf(PodId pod) const {
  const auto found = faults_.find(pod);
  return found != faults_.end() ? &found->second : nullptr;
}

void ResourceClaims::SyncPod(const Context& context, PodId id) {
  if (!context.cluster.Exists(id)) {
    Forget(context, id);
    ReleaseClaims(context, context.PodOf(id));
  } else if (context.cluster.IsActive(id)) {
    // One that the input shows running has its claims, even if the input leaves them out.
    if (context.PodOf(id).status.phase != "Running") CreateClaims(context, id);
    if (context.cluster.StateOf(id).pinned && !context.scheduler_only) ReserveClaims(context, id);
  }
}

std::string_view ResourceClaims::CreateClaims(const Context& context, PodId id) {
  const api::Pod& pod = context.PodOf(id);
  const std::vector<api::PodResourceClaim>& entries = pod.spec->resource_claims;
  std::vector<api::PodResourceClaimStatus> made;
  size_t at = 0;
  for (; at < entries.size(); ++at) {
    const api::PodResourceClaim& entry = entries[at];
    if (!entry.resource_claim_template_name || NeedsNoClaim(pod, entry) ||
        ResourceClaimOf(context, pod, entry))
      continue;
    std::optional<std::string> name = CreateClaim(context, id, at);
    if (!name) break;
    made.push_back({entry.name, *std::move(name)});
  }
  if (!made.empty()) RecordClaims(context, id, made);
  if (at < entries.size()) return entries[at].resource_claim_template_name.value();
  if (!context.cluster.StateOf(id).pinned) Forget(context, id);
  return {};
}

std::optional<std::string> ResourceClaims::CreateClaim(const Context& context, PodId id, size_t entry) {
  const api::Pod& pod = context.PodOf(id);
  const api::PodResourceClaim& wanted = pod.spec->resource_claims[entry];
  const std::string& namespace_name = pod.metadata.namespace_name;
  const std::string& template_name = wanted.resource_claim_template_name.value();
  const auto from = context.store().Find<api::ResourceClaimTemplate>(namespace_name, template_name);
  if (!from) {
    Wait(context, id, entry,
         fmt::format("resource claim template {0}: resourceclaimtemplate.resource.k8s.io {0} not found",
                     api::Quote(api::Mention(template_name))),
         0);
    return std::nullopt;
  }
  std::shared_ptr<ResourceClaim> claim = DraftClaim(context, pod, wanted.name, *from);
  if (precedent_.from == from.get()) {
    claim->spec = precedent_.spec;
  } else if (const apiserver::Verdict refusal = context.server.Admit(context.store(), *claim)) {
    constexpr std::string_view kAction = "create ResourceClaim : ";
    const size_t name_ends = refusal->message.find(claim->metadata.name) + claim->metadata.name.size();
    Wait(context, id, entry, std::string(kAction) + refusal->message, kAction.size() + name_ends);
    faults_[id] = {fmt::format("the API server refuses its claim {}", wanted.name), refusal->message, entry};
    return std::nullopt;
  } else if (context.store().quotas().In(namespace_name).empty()) {
    precedent_ = {from.get(), claim->spec};
  }
  // Validation would miss the pod's uid.
  claim->metadata.owner_references = {{"v1", "Pod", pod.metadata.name, pod.metadata.uid, true}};
  context.cluster.Apply(context.store().ToCreate(api::Ref<ResourceClaim>(claim)));
  return claim->metadata.name;
}

// Replicas share a warning if it differs only in the first `subject_size` characters of `message`.
void ResourceClaims::Wait(const Context& context, PodId id, size_t entry, const std::string& message,
                          size_t subject_size) {
  const api::Pod& pod = context.PodOf(id);
  const api::PodResourceClaim& wanted = pod.spec->resource_claims[entry];
  const std::string opening = fmt::format("PodResourceClaim {}: ", api::Mention(wanted.name));
  Diagnostic warning = pod.metadata.Diagnose(Severity::kWarning, "failed-create", opening + message,
                                             fmt::format("spec.resourceClaims[{}]", entry));
  warning.subject_size = opening.size() + subject_size;
  if (unmade_[{pod.metadata.namespace_name, wanted.resource_claim_template_name.value()}].insert(id).second)
    context.Notify(pod.metadata, "FailedResourceClaimCreation", warning.message);
  context.history.refusals[RefusalKeyOf(id)] = {std::move(warning)};
}

// What stops one pod's claim stops that of each later pod with that template.
void ResourceClaims::Retry(const Context& context, const std::string& namespace_name) {
  auto waiting = unmade_.lower_bound({namespace_name, ""});
  while (waiting != unmade_.end() && waiting->first.first == namespace_name) {
    std::set<PodId>& pods = waiting->second;
    while (!pods.empty()) {
      const PodId id = *pods.begin();
      if (context.cluster.IsActive(id) && CreateClaims(context, id) == waiting->first.second) break;
      pods.erase(id);
      if (context.cluster.StateOf(id).pinned) SyncPod(context, id);
    }
    waiting = pods.empty() ? unmade_.erase(waiting) : std::next(waiting);
  }
}

// Only the scheduler allocates. So a pod that names its node can start only on claims that another has had
// allocated.
void ResourceClaims::ReserveClaims(const Context& context, PodId id) {
  const api::Pod& pod = context.PodOf(id);
  for (size_t at = 0; at < pod.spec->resource_claims.size(); ++at) {
    const api::PodResourceClaim& entry = pod.spec->resource_claims[at];
    const api::Ref<ResourceClaim> claim = ResourceClaimOf(context, pod, entry);
    if (NeedsNoClaim(pod, entry) || (claim && claim->status.IsReservedFor(pod.metadata))) continue;
    if (claim && claim->status.allocation && claim->status.reserved_for.size() < api::kReservedForMaxSize) {
      auto reserved = std::make_shared<ResourceClaim>(*claim);
      reserved->status.reserved_for.push_back({"", "pods", pod.metadata.name, pod.metadata.uid});
      context.cluster.Put(api::Ref<ResourceClaim>(std::move(reserved)));
    } else if (pod.status.phase.empty()) {
      if (const std::string* name = pod.ClaimName(entry))
        unreserved_[{pod.metadata.namespace_name, *name}].insert(id);
      HoldBack(context, id, at);
      return;
    }
  }
  if (FaultOf(id) == nullptr) return;
  Forget(context, id);
  if (context.cluster.StateOf(id).awaits_volumes) context.cluster.Apply(store::AwaitVolumes{id, false});
}

void ResourceClaims::HoldBack(const Context& context, PodId id, size_t entry) {
  const api::Pod& pod = context.PodOf(id);
  const std::string cause =
      fmt::format("it names its node, so the scheduler allocates no devices for its claim {}",
                  api::Mention(pod.spec->resource_claims[entry].name));
  const std::string message = WhyNotPrepared(context, pod, pod.spec->resource_claims[entry]);
  if (faults_.insert_or_assign(id, Fault{cause, message, entry}).second)
    context.Notify(pod.metadata, "FailedPrepareDynamicResources", message);
  context.history.refusals.try_emplace(
      RefusalKeyOf(id),
      Diagnostics{pod.metadata.Diagnose(
          Severity::kWarning, "unallocated-claim",
          fmt::format("the pod cannot start: {}; choose the node with a nodeSelector instead", cause),
          "spec.nodeName")});
  if (context.cluster.IsPlaced(id) && context.cluster.IsAvailable(id))
    context.cluster.Apply(store::AwaitVolumes{id, true});
}

void ResourceClaims::Forget(const Context& context, PodId id) {
  faults_.erase(id);
  if (!context.history.refusals.empty()) context.history.refusals.erase(RefusalKeyOf(id));
}

void DeleteResourceClaim(const Context& context, const api::Ref<ResourceClaim>& claim) {
  if (claim->status.reserved_for.empty()) {
    context.cluster.Delete(claim);
    return;
  }
  auto marked = std::make_shared<ResourceClaim>(*claim);
  marked->metadata.deletion_timestamp = context.now;
  context.cluster.Put(api::Ref<ResourceClaim>(std::move(marked)));
}

extern const Factory kResourceClaims = Make<ResourceClaims>;

}  // namespace schedlab::controllers
