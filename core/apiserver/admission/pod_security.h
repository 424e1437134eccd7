#pragma once

#include <string>
#include <vector>

#include "api/object.h"
#include "apiserver/refusal.h"
#include "apiserver/store/store.h"
#include "config/release.h"

// PodSecurity holds pods to the standard that their namespace enforces.
namespace schedlab::apiserver {

// An update is examined only if it changes an image.
Verdict ValidatePodSecurity(const store::Store& store, const config::Release& release, const api::Pod& pod,
                            const api::Pod* old = nullptr);
// The levels and versions in a namespace's labels.
Verdict ValidatePodSecurityLabels(const api::Namespace& object);

// One of the Pod Security Standards, other than `privileged`.
struct SecurityStandard {
  bool restricted = false;
  int minor = 0;  // As it was in Kubernetes 1.MINOR.
};

// See pod_security_checks.cc. They come in the server's order.
std::vector<Objection> ViolationsOf(const api::Pod& pod, SecurityStandard standard,
                                    const config::Release& release);

}  // namespace schedlab::apiserver
