#pragma once

#include <rapidjson/stringbuffer.h>
#include <rapidjson/writer.h>

#include <string>
#include <string_view>

#include "cluster/cluster.h"

// Pods and nodes as the API server would send them: as written, with what admission added to the fields
// that bear on scheduling.
namespace schedlab::scheduler {

using JsonWriter = rapidjson::Writer<rapidjson::StringBuffer>;

void WriteString(std::string_view text, JsonWriter& out);
void WritePod(const cluster::Cluster& cluster, cluster::PodId id, JsonWriter& out);
void WriteNode(const api::Node& node, JsonWriter& out);

// The object's own, or one that follows from its kind and name.
std::string UidOf(const api::ObjectMeta& metadata);

}  // namespace schedlab::scheduler
