#pragma once

#include <cstddef>
#include <optional>

#include <functional>
#include <string_view>
#include "api/type_meta.h"
#include "document/diagnostic.h"
#include "document/tree.h"
#include "schedlab.h"

// What a check asks of its input beyond what a run does: that there is a change, that it is whole, and that
// kubectl would send it.
namespace schedlab::check {

// How many of the workspace's first files are the baseline's.
size_t CountBaselineFiles(const Workspace& workspace, const Workspace& baseline);

// Adds errors to the run's `diagnostics`, and makes errors of those warnings that tell of input that was not
// judged.
void VetChange(const Run& run, const std::optional<Workspace>& baseline, Diagnostics& diagnostics);

// What `kubectl apply` refuses of an object by its form alone.
// Each map that has a kind: in `value`, in its lists, and in the `apply` steps of a Scenario.
void ForEachObject(document::Value value, const std::function<void(document::Value, api::TypeMeta)>& visit,
                   api::TypeMeta implied = {});

// Reports a kind, a version or a field that the release, such as "1.34", does not have, and a value of the
// wrong type. It passes custom resources, the fields of versions that are not stable, and any field that
// `stored` has: that is the cluster's own copy of the object, if there is one, and the cluster may be newer
// than schedlab.
void CheckForm(document::Value object, api::TypeMeta type, document::Value stored, std::string_view release,
               Diagnostics& diagnostics);

}  // namespace schedlab::check
