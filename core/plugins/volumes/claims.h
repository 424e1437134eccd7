#pragma once

#include <string>
#include <string_view>

#include "api/pod.h"
#include "framework/status.h"

// What the volume plugins say of claims alike.
namespace schedlab::plugins {

// persistentvolumeclaim "data" not found
inline framework::Status NotFound(std::string_view resource, std::string_view name) {
  return framework::Status::Unresolvable(std::string(resource) + " " + api::Quote(name) + " not found");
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

}  // namespace schedlab::plugins
