#include <algorithm>
#include <utility>

#include "controllers/controller.h"
#include "controllers/persistent_volumes.h"

namespace schedlab::controllers {
namespace {

bool HasEphemeralVolume(const api::Pod& pod) {
  return std::ranges::any_of(pod.spec->volumes,
                             [](const api::Volume& volume) { return volume.claim_template.has_value(); });
}

void CreateEphemeralClaims(const Context& context, const api::Pod& pod) {
  for (const api::Volume& volume : pod.spec->volumes) {
    if (!volume.claim_template) continue;
    api::PersistentVolumeClaim claim{.spec = *volume.claim_template};
    claim.metadata.kind = "PersistentVolumeClaim";
    claim.metadata.origin = pod.metadata.origin;
    claim.metadata.name = pod.ClaimName(volume);
    claim.metadata.namespace_name = pod.metadata.namespace_name;
    claim.metadata.annotations = volume.claim_annotations;
    claim.metadata.owner_references = {{"v1", "Pod", pod.metadata.name, pod.metadata.uid, true}};
    EnsureClaim(context, std::move(claim));
  }
}

void DeleteEphemeralClaims(const Context& context, const api::Pod& pod) {
  for (const api::Volume& volume : pod.spec->volumes) {
    if (!volume.claim_template) continue;
    const auto claim =
        context.cluster.storage().FindClaim(pod.metadata.namespace_name, pod.ClaimName(volume));
    if (claim && claim->metadata.IsControlledBy(pod.metadata)) context.cluster.Delete(claim);
  }
}

// Makes the claim of each ephemeral volume, and deletes it with its pod.
class EphemeralVolumes : public Controller {
 public:
  void Start(const Context& context) override {
    for (PodId pod = 0; pod < context.cluster.end_of_pods(); ++pod) {
      if (context.cluster.StateOf(pod).pinned) CreateEphemeralClaims(context, context.PodOf(pod));
    }
  }

  void OnChange(const Context&, const store::Change& change) override {
    const store::Write* write = store::Match<store::Create, api::Pod>(change);
    if (write == nullptr) write = store::Match<store::Delete, api::Pod>(change);
    if (write != nullptr && HasEphemeralVolume(*write->As<api::Pod>())) pods_.push_back(write->id);
  }

  void Sync(const Context& context) override {
    for (const PodId pod : std::exchange(pods_, {}))
      (context.cluster.Exists(pod) ? CreateEphemeralClaims : DeleteEphemeralClaims)(context,
                                                                                    context.PodOf(pod));
  }

 private:
  std::vector<PodId> pods_;  // That have come or gone.
};

}  // namespace

extern const Factory kEphemeralVolumes = Make<EphemeralVolumes>;

}  // namespace schedlab::controllers
