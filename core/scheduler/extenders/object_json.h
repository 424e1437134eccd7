#pragma once

#include <string>

#include "cluster/cluster.h"
#include "document/json_writer.h"

// Pods and nodes as the API server would send them: as written, with what admission, controllers and steps
// did to the fields that bear on scheduling.
namespace schedlab::scheduler {

using document::JsonWriter;
using document::WriteString;

void WritePod(const cluster::Cluster& cluster, cluster::PodId id, JsonWriter& out);
void WriteNode(const api::Node& node, JsonWriter& out);

// The object's own, or one that follows from its kind and name.
std::string UidOf(const api::ObjectMeta& metadata);
std::string UidOf(const api::OwnerReference& owner, const api::ObjectMeta& owned);

}  // namespace schedlab::scheduler
