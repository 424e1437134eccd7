#pragma once

#include <string_view>
#include <vector>

#include "api/type_meta.h"
#include "api/workload.h"

// Custom resources that hold pod templates, such as an Argo Rollout. Only their templates are read.
namespace schedlab::api {

// Each member under its `spec` that has "template" in its key, and containers that all have an image.
std::vector<document::Value> FindPodTemplates(document::Value object, TypeMeta type);
// Null unless it has a name, and templates that can be decoded. `names` keeps its kind's.
Ref<Workload> ReadCustomWorkload(document::Value object, TypeMeta type, document::Tree& names);
// In that namespace, if it names none.
Ref<Workload> InNamespace(const Ref<Workload>& workload, std::string_view default_namespace);

}  // namespace schedlab::api
