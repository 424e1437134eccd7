#pragma once

#include <span>

#include "api/object.h"
#include "apiserver/api_server.h"

namespace schedlab::apiserver {

// The condition. Absent unless the cluster says that it cannot create the pods.
document::Value ReplicaFailureOf(const api::Workload& workload);

// A dump's ReplicaFailure condition says that the cluster refuses a workload's pods. If admission refuses
// them too, given the dump as it was before any change, then the cause is modelled. Otherwise the workload's
// first version in `store` gets the cluster's message as its `unexplained_refusal`.
void MarkUnexplainedRefusals(std::span<const api::DecodedObject* const> input, ApiServer& server,
                             store::Store& store);

}  // namespace schedlab::apiserver
