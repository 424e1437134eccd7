#pragma once

#include "api/meta.h"
#include "apiserver/validation/common.h"

// The API server's validation of the fields that scheduling does not read. No struct holds them, so these
// read an object's document. They are for manifests: what a controller makes has no document of its own.
namespace schedlab::apiserver {

// `on_cluster` says that the object goes to a real cluster. Elsewhere a Service needs no ports, since its
// selector alone tells how pods are spread.
void ValidateWritten(const api::ObjectMeta& object, bool on_cluster, FieldErrors& errors);
// A fault that the stored object has too passes, since its cluster has accepted that.
void ValidateWrittenChange(const api::ObjectMeta& now, const api::ObjectMeta& old, FieldErrors& errors);

// Their parts: pod_spec.cc and service.cc. `claims` are a StatefulSet's templates, which add volumes.
void ValidateWrittenPodSpec(document::Value spec, document::Value claims, const Path& path,
                            FieldErrors& errors);
void ValidateServiceSpec(document::Value spec, bool needs_ports, FieldErrors& errors);
// It also takes out the `errors` about fields that the server clears as the type changes.
void ValidateServiceChange(document::Value spec, document::Value old, FieldErrors& errors);

}  // namespace schedlab::apiserver
