#pragma once

#include <vector>

#include "api/manifest.h"
#include "document/tree.h"

// Scheduler configurations that are wrapped in a ConfigMap.
namespace schedlab::api {

// The members of its `data` that look like a KubeSchedulerConfiguration or a Policy.
std::vector<document::Value> SchedulerEntries(document::Value config_map);

// Reads one such member of a ConfigMap of `outer`, or AKS's rawConfig. Positions are those of the outer file
// if the text stands there as a `|` block. Otherwise they count within the text, and the file's name says
// which text.
Manifest ReadEntry(const Manifest& outer, document::Value config_map, document::Value entry);

}  // namespace schedlab::api
