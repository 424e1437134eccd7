#include "controllers/unlisted_claims.h"

#include <fmt/format.h>

#include <utility>

#include "api/forms.h"

namespace schedlab::controllers {

void UnlistedClaims::Start(const Context& context) {
  if (context.scheduler_only) return;
  const cluster::Storage storage = context.cluster.storage();
  Listing listing{.has_classes = storage.Any<api::StorageClass>([](const auto&) { return true; })};
  bool from_cluster = false;
  for (PodId id = 0; id < context.cluster.end_of_pods(); ++id) {
    if (!context.TraitsOf(id).has_storage || !context.cluster.IsBound(id)) continue;
    const api::Pod& pod = context.PodOf(id);
    for (const api::Volume& volume : pod.spec->volumes) {
      const std::string name = pod.ClaimName(volume);
      if (name.empty() || pod.status.phase == "Pending" ||
          storage.FindClaim(pod.metadata.namespace_name, name))
        continue;
      listing.unlisted.insert(pod.metadata.namespace_name + "/" + name);
      from_cluster |= pod.metadata.IsFromCluster();
    }
  }
  if (listing.unlisted.empty()) return;
  if (from_cluster && !storage.Any<api::PersistentVolumeClaim>(
                          [](const auto& one) { return one.metadata.IsFromCluster(); })) {
    listing.only.emplace();
    context.store().ForEach<api::PersistentVolumeClaim>(
        [&](const auto& claim) { listing.only->insert(claim->metadata.Key()); });
  }
  listing_ = std::make_shared<const Listing>(std::move(listing));
}

void UnlistedClaims::OnChange(const Context& context, const store::Change& change) {
  if (!listing_) return;
  const auto* created = store::Match<store::Create, api::Pod>(change);
  if (created != nullptr && !context.cluster.StateOf(created->id).pinned) arrived_.push_back(created->id);
}

void UnlistedClaims::Sync(const Context& context) {
  for (const PodId id : std::exchange(arrived_, {})) {
    const api::Pod& pod = context.PodOf(id);
    const std::string claim = ClaimOf(pod);
    if (claim.empty()) continue;
    const api::ObjectMeta& owner = context.cluster.workloads().TopOf(pod.metadata);
    const std::string name = owner.Title();
    if (!doubted_.insert(name).second) continue;
    context.history.diagnostics.push_back(owner.Doubt(
        Sway::kEither, "unlisted-claim",
        fmt::format(
            "{} cannot be judged: it needs the claim {}, and the input leaves out claims that running "
            "pods have; add the output of `kubectl get pv,pvc,sc,csidrivers,csinodes -A -o json`",
            name, api::Mention(claim))));
  }
}

std::string UnlistedClaims::ClaimOf(const api::Pod& pod) const {
  if (!listing_) return {};
  for (const api::Volume& volume : pod.spec->volumes) {
    std::string name = pod.ClaimName(volume);
    // Each pod gets a new ephemeral claim, for which the classes are enough.
    if (name.empty() || (volume.claim_template && listing_->has_classes)) continue;
    const std::string key = pod.metadata.namespace_name + "/" + name;
    if (listing_->unlisted.contains(key) || (listing_->only && !listing_->only->contains(key))) return name;
  }
  return {};
}

extern const Factory kUnlistedClaims = Make<UnlistedClaims>;

}  // namespace schedlab::controllers
