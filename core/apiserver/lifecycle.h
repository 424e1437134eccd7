#pragma once

#include <string_view>

#include "api/object.h"
#include "apiserver/refusal.h"
#include "apiserver/store/store.h"

// What the API server refuses for the state of an object's namespace or storage class.
namespace schedlab::apiserver {

// The NamespaceLifecycle plugin.
Verdict RefuseIfTerminating(const store::Store& store, const api::ObjectMeta& metadata);

// The namespace of that name, if the store lacks it. One that is only named is taken to exist, unless the
// store has a cluster's list of them.
api::Ref<api::Namespace> MissingHome(const store::Store& store, std::string_view name);
bool ListsNamespaces(const store::Store& store);
Refusal NamespaceNotFound(const api::ObjectMeta& object, std::string_view name, std::string_view hint);
// The hint is a namespace of a like name.
Refusal NamespaceNotFound(const store::Store& store, const api::ObjectMeta& object, std::string_view name);

// The PersistentVolumeClaimResize plugin. It passes a class that the store lacks, as the input may.
Verdict RefuseResize(const store::Store& store, const api::PersistentVolumeClaim& now,
                     const api::PersistentVolumeClaim& old);

}  // namespace schedlab::apiserver
