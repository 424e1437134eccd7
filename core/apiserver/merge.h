#pragma once

#include <memory>
#include <string_view>

#include "api/object.h"
#include "document/tree.h"

namespace schedlab::apiserver {

// The three-way strategic merge of `kubectl apply`: `live` with all that `applied` sets, and without what
// it sets to null or has dropped since `last_applied`. Either of the other two may be absent. A status is
// merged too, but never dropped. The result is the tree's one document, and keeps its values' positions.
std::shared_ptr<const document::Tree> MergeApplied(std::string_view kind, document::Value live,
                                                   document::Value last_applied, document::Value applied);

// An update is merged from documents, and these lack what the server and the controllers have added.
// CarryOver puts that into `merged`, wherever the update does not overwrite it.
void CarryOver(const api::ObjectMeta& stored, api::ObjectMeta& merged);
void CarryOver(const api::Pod& stored, api::Pod& merged);
void CarryOver(const api::PersistentVolume& stored, api::PersistentVolume& merged);
void CarryOver(const api::PersistentVolumeClaim& stored, api::PersistentVolumeClaim& merged);
void CarryOver(const api::PodDisruptionBudget& stored, api::PodDisruptionBudget& merged);
void CarryOver(const api::ResourceClaim& stored, api::ResourceClaim& merged);
void CarryOver(const api::Workload& stored, api::Workload& merged);
template <typename T>
void CarryOver(const T& stored, T& merged) {
  CarryOver(stored.metadata, merged.metadata);
}

}  // namespace schedlab::apiserver
