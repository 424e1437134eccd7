#pragma once

#include "api/object.h"

// An update is merged from documents, and these lack what the server and the controllers have added.
// CarryOver puts that into `merged`, wherever the update does not overwrite it.
namespace schedlab::apiserver {

void CarryOver(const api::ObjectMeta& stored, api::ObjectMeta& merged);
void CarryOver(const api::Pod& stored, api::Pod& merged);
void CarryOver(const api::PersistentVolume& stored, api::PersistentVolume& merged);
void CarryOver(const api::PersistentVolumeClaim& stored, api::PersistentVolumeClaim& merged);
void CarryOver(const api::PodDisruptionBudget& stored, api::PodDisruptionBudget& merged);
void CarryOver(const api::Workload& stored, api::Workload& merged);
template <typename T>
void CarryOver(const T& stored, T& merged) {
  CarryOver(stored.metadata, merged.metadata);
}

}  // namespace schedlab::apiserver
