#pragma once

#include <string_view>

#include "apiserver/apply/managers.h"
#include "apiserver/refusal.h"

// What Helm does beyond merging.
namespace schedlab::apiserver {

// Helm adds these to each object of a release. `helm template` does not print them.
inline constexpr std::string_view kHelmLabel = "app.kubernetes.io/managed-by";
inline constexpr std::string_view kHelmReleaseName = "meta.helm.sh/release-name";
inline constexpr std::string_view kHelmReleaseNamespace = "meta.helm.sh/release-namespace";

// It may go by the name of a program that is built on it, such as Flux's helm-controller.
bool IsHelm(const Manager& manager);

// Helm 3 merges against the release's last manifest, which a dump lacks. This adds to `out` as much of it as
// can be told: the fields of `live` that Helm owns, and that the server cannot have filled in.
document::Value RecallManifest(std::string_view kind, document::Value live, const FieldSet& owned,
                               document::Tree& out);

// Helm changes no object that is not of a release. `manifest` gives the refusal its place.
Verdict RefuseUnlessReleased(const api::ObjectMeta& stored, document::Value manifest);

}  // namespace schedlab::apiserver
