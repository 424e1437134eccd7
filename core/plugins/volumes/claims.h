#pragma once

#include "plugins/plugins.h"

// What the volume plugins say of claims alike.
namespace schedlab::plugins {

// persistentvolumeclaim "data" not found
inline Status NotFound(std::string_view resource, std::string_view name) {
  return Status::Unresolvable(std::string(resource) + " " + api::Quote(name) + " not found");
}

// An ephemeral volume may use only a claim that was made for its pod. Empty if the claim will do.
inline std::string CheckOwner(const api::Pod& pod, const api::Volume& volume,
                              const api::PersistentVolumeClaim& claim) {
  if (volume.source.type != api::VolumeSource::Type::kEphemeral ||
      claim.metadata.IsControlledBy(pod.metadata))
    return {};
  return "PVC " + claim.metadata.Key() + " was not created for pod " + pod.metadata.Key() +
         " (pod is not owner)";
}

// Up to four plugins object to one claim, and it is shown once.
class ExplainingVolumePlugin : public ExplainingPlugin {
 public:
  void ExplainRejection(Inquiry& inquiry) override;
};

// That the volume of a bound claim is out of the node's reach.
void ExplainVolumeAffinity(Inquiry& inquiry, const api::PersistentVolumeClaim& claim);

}  // namespace schedlab::plugins
