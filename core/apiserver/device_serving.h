#pragma once

#include <set>
#include <string>

#include "api/object.h"
#include "apiserver/refusal.h"
#include "config/release.h"

// What a release and its gates leave unserved of resource.k8s.io. `warned` is what has been said already.
namespace schedlab::apiserver {

// It is an error only `on_cluster`, and if that cluster has shown no such object. Otherwise it is a warning.
Verdict RefuseUnserved(const api::DecodedObject& given, const config::Release& release, bool on_cluster,
                       std::set<std::string>& warned);

// Of the fields that are dropped, and of a version that is off by default.
void WarnOfGates(const api::DecodedObject& given, const config::Release& release,
                 std::set<std::string>& warned, Diagnostics& warnings);

}  // namespace schedlab::apiserver
