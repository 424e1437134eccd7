#pragma once

#include <span>
#include <string>
#include <vector>

#include "api/object.h"
#include "apiserver/store/store.h"

// The pods of a dump that can be held against the very template that made them.
namespace schedlab::apiserver {

struct Sample {
  std::string workload;  // As WorkloadKey gives it.
  const api::Pod* pod = nullptr;
  const api::Workload* maker = nullptr;   // The ReplicaSet, Job or other whose template made the pod.
  std::vector<const api::Pod*> siblings;  // All that this template made.

  // Whether the pod's spec was changed after it was made, as by a resize.
  bool IsEdited() const;
};

// Of each workload, the pod that says most of how the next will be made: the newest, unless it was edited.
std::vector<Sample> FindSamples(std::span<const api::DecodedObject* const> input);

// The same for all the pods of a Deployment or a CronJob, whichever ReplicaSet or Job has made them. Empty
// for a pod without a controller.
std::string WorkloadKey(const store::Store& store, const api::ObjectMeta& pod);

}  // namespace schedlab::apiserver
