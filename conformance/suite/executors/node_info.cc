// What the scheduler works out from pods and nodes before any plugin runs.
#include <fmt/format.h>

#include <set>
#include <string>
#include <vector>

#include "cluster/cluster.h"
#include "suite/case.h"
#include "suite/json.h"
#include "suite/world.h"

namespace schedlab::conformance {
namespace {

using cluster::Cluster;
using cluster::ResourceId;
using document::Value;

std::vector<std::string> HostPorts(const cluster::PodInfo& pod) {
  std::vector<std::string> ports;
  ports.reserve(pod.host_ports.size());
  for (const cluster::HostPort& port : pod.host_ports)
    ports.push_back(fmt::format("{}:{}/{}", port.ip, port.port, port.protocol));
  return ports;
}

void AddPod(const Cluster& cluster, const cluster::PodInfo& pod, Json& out) {
  out["requests"] = Json::Map();
  for (const auto [resource, value] : pod.requests.held)
    out["requests"][cluster.pods().resources()[resource]] = value;
  out["nonZeroRequests"] =
      Json::Map({{"cpu", pod.requests.non_zero_cpu}, {"memory", pod.requests.non_zero_memory}});
  out["hostPorts"] = HostPorts(pod);
}

void AddNode(const Cluster& cluster, cluster::NodeId node, Json& out) {
  const cluster::ResourceNames& names = cluster.pods().resources();
  for (const char* key : {"allocatable", "requested", "nonZeroRequested"}) out[key] = Json::Map();
  for (ResourceId resource = 0; resource < names.size(); ++resource) {
    const auto put = [&](const char* key, int64_t amount) {
      if (amount != 0) out[key][names[resource]] = amount;
    };
    put("allocatable", cluster.Allocatable(resource)[node]);
    if (resource == cluster::kPods) continue;
    put("requested", cluster.Requested(resource)[node]);
    if (resource <= cluster::kMemory) put("nonZeroRequested", cluster.NonZeroRequested(resource)[node]);
  }
  std::set<std::string> used;
  for (const cluster::PodId pod : cluster.PodsOn(node)) {
    for (const std::string& port : HostPorts(cluster.pods()[pod])) used.insert(port);
  }
  out["usedPorts"] = std::vector(used.begin(), used.end());
}

Json RunNodeInfo(Case& test) {
  const auto removed = test.Get<std::vector<Value>>("remove");
  World world(test);
  Cluster& cluster = world.cluster();
  for (const Value name : removed) {
    const cluster::PodId pod = world.FindPod(name);
    if (!cluster.IsPlaced(pod)) test.Fail(name, "this pod is on no node");
    cluster.Apply(store::Remove{pod});
  }
  Json out = Json::Map();
  if (world.has_pod()) AddPod(cluster, cluster.pods()[world.pod()], out);
  if (cluster.nodes().count() > 0) AddNode(cluster, 0, out);
  return out;
}

const Executor kNodeInfo("nodeInfo", RunNodeInfo);

}  // namespace
}  // namespace schedlab::conformance
