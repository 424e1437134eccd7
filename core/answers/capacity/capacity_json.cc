#include "answers/capacity.h"
#include "document/encoder.h"

namespace schedlab {

using document::Encoder;

static void Encode(Encoder& out, const Obstacle& obstacle) {
  out.Put("plugin", obstacle.plugin);
  out.Put("message", obstacle.message);
  out.PutUnlessEmpty("lack", obstacle.lack, "What the nodes lack, where `message` does not say.");
  out.Put("bars", obstacle.bars, "It would stand on an empty node too: nothing else counts on such a node.");
  out.Put("nodes", obstacle.nodes);
  out.Put("exampleNode", obstacle.example_node);
  out.Put("exampleDetail", obstacle.example_detail);
}

static void Encode(Encoder& out, const Shortfall& shortfall) {
  out.Put("namespace", shortfall.namespace_name);
  out.Put("workload", shortfall.workload);
  out.Put("pods", shortfall.pods);
  out.Put("message", shortfall.message);
  out.Put("obstacles", shortfall.obstacles);
}

static void Encode(Encoder& out, const RoomByPreemption& room) {
  out.Put("more", room.more);
  out.Put("victims", room.victims);
}

static void Encode(Encoder& out, const Room& room) {
  out.Put("more", room.more, "With no pod preempted.");
  out.Put("nodes", room.nodes, "How many of those go to each node.");
  out.Put("next", room.next, "What stops one more. Absent if counting stopped first.");
  out.Put("byPreemption", room.by_preemption);
  out.PutUnlessEmpty("pools", room.pools, "Those that an autoscaler grows for the `more`.");
}

static void Encode(Encoder& out, const WorkloadRoom& workload) {
  out.Put("namespace", workload.namespace_name);
  out.Put("workload", workload.workload);
  out.Put("replicas", workload.replicas);
  out.Put("room", workload.room);
}

static void Encode(Encoder& out, const NodesNeeded& need) {
  out.PutUnlessEmpty("pool", need.pool);
  out.PutUnlessEmpty("like", need.like);
  out.Put("nodes", need.nodes, "To add.");
  out.Put("waiting", need.waiting, "Pods without a place if none is added.");
  out.Put("daemonPods", need.daemon_pods);
  out.Put("victims", need.victims);
  out.Put("unhelped", need.unhelped);
  out.Put("cost", need.cost, "Of the nodes to add, for one hour.");
}

void Encode(Encoder& out, const Capacity& capacity) {
  out.PutKind("Capacity");
  out.Put("kubernetes", capacity.kubernetes);
  out.Put("seed", capacity.seed);
  out.Put("diagnostics", capacity.diagnostics);
  out.Put("workloads", capacity.workloads, "Each as if it alone grew.");
  out.Put("together", capacity.together, "If several were named: `more` is of each, all at once.");
  out.Put("nodesNeeded", capacity.nodes_needed);
}

std::string ToJson(const Capacity& capacity) { return document::Serialize(capacity); }

std::vector<Parameter> ParametersOf(CapacityQuestion& question) {
  return {{"workloads", &question.workloads,
           "Each as [NAMESPACE/]KIND/NAME, or a name alone. With a pool, =REPLICAS may follow. If there are "
           "none and there is no pool: every workload that can be scaled."},
          {"pool", &question.pool, "A NodePool to add nodes to."},
          {"like", &question.like, "In place of that, a node to add copies of."},
          {"max", &question.max, "Counting stops at this many more replicas."}};
}

}  // namespace schedlab
