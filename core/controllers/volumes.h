#pragma once

#include "api/object.h"
#include "controllers/context.h"

// What the volume controllers do.
namespace schedlab::controllers {

// Makes the new volumes among `objects` available, and binds the claims that do not wait for a consumer,
// those of `objects` first.
void ReconcileVolumes(const Context& context, const api::Objects& objects);

// Admits, stores and binds a claim that a controller wants, unless there is one of that name.
void EnsureClaim(const Context& context, api::PersistentVolumeClaim claim);

void CreateEphemeralClaims(const Context& context, const api::Pod& pod);
void DeleteEphemeralClaims(const Context& context, const api::Pod& pod);

}  // namespace schedlab::controllers
