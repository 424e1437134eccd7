#include "controllers/persistent_volumes.h"

#include <numeric>

#include "api/well_known.h"
#include "apiserver/api_server.h"
#include "cluster/volume_matching.h"
#include "controllers/controller.h"
#include "plugins/volumes/provisioning.h"

namespace schedlab::controllers {
namespace {

using VolumeRef = api::Ref<api::PersistentVolume>;

// Two that name each other bind unchecked. Otherwise all but the claim's selector must hold.
VolumeRef NamedVolume(const api::PersistentVolumeClaim& claim, const cluster::Storage& storage) {
  const VolumeRef volume = storage.FindVolume(claim.spec.volume_name);
  if (!volume || volume->claim_ref) return volume && volume->IsBoundTo(claim) ? volume : nullptr;
  const bool satisfies = cluster::CanHold(*volume, claim) && volume->ClassName() == claim.ClassName() &&
                         cluster::OffersModes(*volume, claim);
  return satisfies ? volume : nullptr;
}

// Unlike the scheduler, the controller takes a reserved volume of any class, and otherwise keeps volumes with
// more access modes for the claims that need them.
VolumeRef BestVolume(const api::PersistentVolumeClaim& claim, const cluster::Storage& storage) {
  const auto reserved = storage.ReservedFor(claim, [&](const api::PersistentVolume& volume) {
    return cluster::CanHold(volume, claim) && cluster::OffersModes(volume, claim);
  });
  return reserved.empty() ? cluster::FreeVolumeFor(claim, storage) : reserved.front();
}

// Returns false if it lacks a volume. Then it asks the provisioner for one.
bool Bind(const Context& context, const api::PersistentVolumeClaim& claim) {
  cluster::Cluster& cluster = context.cluster;
  const cluster::Storage storage = cluster.storage();
  const bool names_volume = !claim.spec.volume_name.empty();
  if (claim.IsFullyBound() || claim.metadata.deletion_timestamp ||
      (!names_volume && storage.DelaysBinding(claim)))
    return true;
  if (const VolumeRef volume = names_volume ? NamedVolume(claim, storage) : BestVolume(claim, storage)) {
    cluster.Put(cluster::BoundTo(*volume, claim));
    cluster.Put(cluster::BoundTo(claim, *volume));
    return true;
  }
  const auto storage_class = storage.FindClass(claim.ClassName());
  if (names_volume || !storage_class || storage_class->provisioner == api::kNoProvisioner) return false;
  if (!context.scheduler_only && !claim.metadata.annotations.Has(plugins::kAnnotationStorageProvisioner)) {
    auto asking = std::make_shared<api::PersistentVolumeClaim>(claim);
    asking->metadata.annotations[plugins::kAnnotationStorageProvisioner] =
        plugins::ProvisionerOf(*storage_class);
    cluster.Put(api::Ref<api::PersistentVolumeClaim>(std::move(asking)));
  }
  return false;
}

// Makes new volumes available, and binds the claims that do not wait for a consumer.
class PersistentVolumes : public Controller {
 public:
  void Start(const Context& context) override {
    volumes_.resize(context.store().TableOf<api::PersistentVolume>().id_limit());
    std::iota(volumes_.begin(), volumes_.end(), 0);
    NoteAllClaims(context);
    Sync(context);
  }

  void OnChange(const Context& context, const store::Change& change) override {
    if (const store::Write* claim = store::MatchPut<api::PersistentVolumeClaim>(change)) {
      claims_.push_back(claim->id);
    } else if (const store::Write* volume = store::MatchPut<api::PersistentVolume>(change)) {
      // One that the run has bound to its claim is of no use to another.
      const auto& [namespace_name, name, uid] =
          volume->As<api::PersistentVolume>()->claim_ref.value_or(api::ClaimReference());
      const auto holder = context.cluster.storage().FindClaim(namespace_name, name);
      if (!holder || !holder->IsFullyBound() || volume->As<api::PersistentVolume>()->phase.empty())
        volumes_.push_back(volume->id);
    } else if (store::MatchPut<api::StorageClass>(change) != nullptr ||
               store::Match<store::Delete, api::StorageClass>(change) != nullptr) {
      NoteAllClaims(context);
    }
  }

  void Sync(const Context& context) override {
    if (volumes_.empty() && claims_.empty()) return;
    const store::Store& store = context.store();
    const auto claim_at = [&](store::ObjectId id) { return store.Get<api::PersistentVolumeClaim>(id); };
    const auto is_gone = [&](store::ObjectId id) {
      return !store.TableOf<api::PersistentVolumeClaim>().Exists(id);
    };
    std::erase_if(claims_, is_gone);
    AdmitVolumes(context);
    std::vector<store::ObjectId> claims = std::exchange(claims_, {});
    if (!std::exchange(volumes_, {}).empty()) {
      std::erase_if(unbound_, is_gone);
      const auto older = claims.insert(claims.end(), unbound_.begin(), unbound_.end());
      std::sort(older, claims.end(),
                [&](auto a, auto b) { return claim_at(a)->metadata.Key() < claim_at(b)->metadata.Key(); });
    }
    // A claim that names its volume goes first, so that no other takes it.
    std::ranges::stable_partition(
        claims, [&](store::ObjectId id) { return !claim_at(id)->spec.volume_name.empty(); });
    for (const store::ObjectId id : claims) {
      if (Bind(context, *claim_at(id))) {
        unbound_.erase(id);
      } else {
        unbound_.insert(id);
      }
    }
  }

 private:
  void NoteAllClaims(const Context& context) {
    for (store::ObjectId id = 0; id < context.store().TableOf<api::PersistentVolumeClaim>().id_limit(); ++id)
      claims_.push_back(id);
  }

  // A new volume becomes available, unless a claim is bound to it already.
  void AdmitVolumes(const Context& context) {
    const store::Store& store = context.store();
    for (const store::ObjectId id : claims_) {
      const api::PersistentVolumeClaim& claim = *store.Get<api::PersistentVolumeClaim>(id);
      const VolumeRef volume = context.cluster.storage().FindVolume(claim.spec.volume_name);
      if (claim.IsFullyBound() && volume && volume->phase.empty() && !volume->claim_ref)
        context.cluster.Put(cluster::BoundTo(*volume, claim));
    }
    for (const store::ObjectId id : volumes_) {
      const api::PersistentVolume& volume = *store.Get<api::PersistentVolume>(id);
      if (!store.TableOf<api::PersistentVolume>().Exists(id) || !volume.phase.empty()) continue;
      auto available = std::make_shared<api::PersistentVolume>(volume);
      available->phase = "Available";
      context.cluster.Put(VolumeRef(std::move(available)));
    }
  }

  // New or changed.
  std::vector<store::ObjectId> volumes_;
  std::vector<store::ObjectId> claims_;
  std::set<store::ObjectId> unbound_;  // The claims that it could not bind.
};

}  // namespace

extern const Factory kPersistentVolumes = Make<PersistentVolumes>;

apiserver::Verdict EnsureClaim(const Context& context, api::PersistentVolumeClaim claim) {
  if (context.cluster.storage().FindClaim(claim.metadata.namespace_name, claim.metadata.name))
    return std::nullopt;
  const auto owners = std::exchange(claim.metadata.owner_references, {});  // They may lack their uids.
  if (apiserver::Verdict refusal = context.server.Admit(context.store(), claim)) return refusal;
  claim.metadata.owner_references = owners;
  const auto stored = std::make_shared<const api::PersistentVolumeClaim>(std::move(claim));
  context.cluster.Put(stored);
  Bind(context, *stored);
  return std::nullopt;
}

}  // namespace schedlab::controllers
