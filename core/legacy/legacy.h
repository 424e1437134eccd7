#pragma once

#include <optional>

#include "api/object.h"
#include "config/dialect.h"
#include "document/diagnostic.h"

// What today's kube-scheduler no longer has, and a Policy or the legacy switch brings back.
namespace schedlab::legacy {

// The release's plugins and the removed ones. Those, and the beta versions, work only if `switched_on`.
config::Dialect DialectOf(const config::Release& release, bool switched_on);

// Translates a Policy to one profile, which may need the removed plugins. Returns nothing if it is refused.
std::optional<config::Configuration> ReadPolicy(document::Value value, Diagnostics& reported);

// Before Kubernetes 1.6, affinity, tolerations and taints were JSON in annotations.
// Moves what the annotations of pods and nodes say into their fields. Tolerations and taints are added, and
// an affinity counts only where the pod's spec has none of that kind.
api::Object WithAlphaAnnotations(const api::Object& object, Diagnostics& diagnostics);

// One warning for each of the annotations that is in use.
void WarnOfAlphaAnnotations(const api::Objects& objects, Diagnostics& diagnostics);

}  // namespace schedlab::legacy
