#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "cluster/cluster.h"
#include "document/encoder.h"

// The devices that nodes reach, and the claims of pods.
namespace schedlab::overview {

// Of one driver's devices, by node.
struct DeviceColumns {
  std::vector<int64_t> reached;
  std::vector<int64_t> in_use;  // With the partitions that those leave no room for.
};

// By driver.
std::map<std::string_view, DeviceColumns> CountDevices(const cluster::Cluster& cluster);

// These two write the elements of a list.
void WritePools(document::Encoder& out, const cluster::Cluster& cluster, cluster::NodeId node);
void WriteClaims(document::Encoder& out, const cluster::Cluster& cluster, const api::Pod& pod);

// Each of its values as CEL would have it written.
std::vector<std::string> LiteralsOf(const api::DeviceAttribute& attribute);

}  // namespace schedlab::overview
