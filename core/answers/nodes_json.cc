#include "answers/nodes.h"
#include "document/encoder.h"

namespace schedlab {

using document::Encoder;

static void Encode(Encoder& out, const ResourceBalance& balance) {
  out.Put("resource", balance.resource);
  out.Put("allocatable", balance.allocatable, "In thousandths for cpu, and otherwise in whole units.");
  out.Put("requested", balance.requested);
  out.Put("free", balance.free);
  out.Put("stranded", balance.stranded, "The part of `free` on nodes where another resource has run out.");
}

static void Encode(Encoder& out, const NodeUsage& node) {
  out.Put("name", node.name);
  out.PutUnlessEmpty("pool", node.pool);
  out.PutUnlessEmpty("zone", node.zone);
  out.Put("resources", node.resources);
  out.Put("ranOut", node.ran_out,
          "The resources of which less is free than its pool's typical pod requests.");
  out.Put("cost", node.cost, "For one hour.");
  out.Put("idleCost", node.idle_cost, "The part of it that its fullest resource does not account for.");
}

static void Encode(Encoder& out, const PoolUsage& pool) {
  out.Put("name", pool.name, "Empty for the nodes that have no pool.");
  out.PutUnlessEmpty("foundBy", pool.found_by, "The label that its nodes were known by.");
  out.PutUnlessEmpty("managedBy", pool.managed_by, "cluster-autoscaler or Karpenter.");
  out.Put("min", pool.min);
  out.Put("max", pool.max);
  out.PutUnlessEmpty("boundsFrom", pool.bounds_from, "NodePool, status or flag.");
  out.Put("nodes", pool.nodes);
  out.Put("resources", pool.resources);
  out.Put("cost", pool.cost, "For one hour.");
  out.Put("idleCost", pool.idle_cost);
}

void Encode(Encoder& out, const NodesReport& report) {
  out.PutKind("Nodes");
  out.Put("kubernetes", report.kubernetes);
  out.Put("seed", report.seed);
  out.Put("diagnostics", report.diagnostics);
  out.Put("cost", report.cost, "For one hour, if every node has a price.");
  out.Put("pools", report.pools);
  out.Put("nodes", report.nodes, "Pool by pool.");
}

std::string ToJson(const NodesReport& report) { return document::Serialize(report); }

std::vector<Parameter> ParametersOf(NodesQuestion& question) {
  return {{"pool", &question.pool, "Answer for this pool alone."}};
}

}  // namespace schedlab
