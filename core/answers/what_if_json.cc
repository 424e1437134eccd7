// The JSON of diff, capacity and resilience.
#include "answers/capacity.h"
#include "answers/diff.h"
#include "answers/resilience.h"
#include "document/json_writer.h"

namespace schedlab {
namespace {

class WhatIfWriter : public document::StructWriter<WhatIfWriter> {
 public:
  using StructWriter::Write;

  void Write(const Standing& standing) {
    out_.StartObject();
    PutUnlessEmpty("name", standing.name);
    Put("status", standing.status);
    PutUnlessEmpty("node", standing.node);
    PutUnlessEmpty("message", standing.message);
    out_.EndObject();
  }

  void Write(const NamedBehaviour& behaviour) {
    out_.StartObject();
    Put("name", behaviour.name);
    Put("description", behaviour.description);
    out_.EndObject();
  }

  void Write(const PodChange& change) {
    out_.StartObject();
    Put("change", ToString(change.kind));
    Put("namespace", change.namespace_name);
    PutUnlessEmpty("workload", change.workload);
    Put("before", change.before);
    Put("after", change.after);
    PutUnlessEmpty("reason", change.reason);
    PutUnlessEmpty("behaviours", change.behaviours);
    out_.EndObject();
  }

  void Write(const ResourceUse& use) {
    out_.StartObject();
    Put("resource", use.resource);
    Put("requested", use.requested);
    Put("allocatable", use.allocatable);
    Put("busiestPercent", use.busiest_percent);
    out_.EndObject();
  }

  void Write(const Footprint& footprint) {
    out_.StartObject();
    PutUnlessEmpty("zone", footprint.zone);
    Put("nodes", footprint.nodes);
    Put("nodesInUse", footprint.nodes_in_use);
    Put("pods", footprint.pods);
    Put("resources", footprint.resources);
    out_.EndObject();
  }

  void Write(const DiffSide& side) {
    out_.StartObject();
    Put("kubernetes", side.kubernetes);
    Put("seed", side.seed);
    Put("unplaced", side.unplaced);
    Put("preempted", side.preempted);
    Put("cluster", side.cluster);
    Put("zones", side.zones);
    out_.EndObject();
  }

  void Write(const Diff& diff) {
    out_.StartObject();
    Put("apiVersion", "schedlab/v1");
    Put("kind", "Diff");
    Put("diagnostics", diff.diagnostics);
    Put("before", diff.before);
    Put("after", diff.after);
    Put("unchanged", diff.unchanged);
    Put("renamed", diff.renamed);
    Put("changes", diff.changes);
    out_.EndObject();
  }

  void Write(const std::map<std::string, size_t>& counts) {
    out_.StartObject();
    for (const auto& [key, count] : counts) Put(key, count);
    out_.EndObject();
  }

  void Write(const Obstacle& obstacle) {
    out_.StartObject();
    Put("plugin", obstacle.plugin);
    Put("message", obstacle.message);
    Put("bars", obstacle.bars);
    Put("nodes", obstacle.nodes);
    Put("exampleNode", obstacle.example_node);
    Put("exampleDetail", obstacle.example_detail);
    out_.EndObject();
  }

  void Write(const Shortfall& shortfall) {
    out_.StartObject();
    Put("namespace", shortfall.namespace_name);
    Put("workload", shortfall.workload);
    Put("pods", shortfall.pods);
    Put("message", shortfall.message);
    Put("obstacles", shortfall.obstacles);
    out_.EndObject();
  }

  void Write(const RoomByPreemption& room) {
    out_.StartObject();
    Put("more", room.more);
    Put("victims", room.victims);
    out_.EndObject();
  }

  void Write(const Room& room) {
    out_.StartObject();
    Put("more", room.more);
    Put("nodes", room.nodes);
    Put("next", room.next);
    Put("byPreemption", room.by_preemption);
    out_.EndObject();
  }

  void Write(const WorkloadRoom& workload) {
    out_.StartObject();
    Put("namespace", workload.namespace_name);
    Put("workload", workload.workload);
    Put("replicas", workload.replicas);
    Put("room", workload.room);
    out_.EndObject();
  }

  void Write(const NodesNeeded& need) {
    out_.StartObject();
    PutUnlessEmpty("pool", need.pool);
    PutUnlessEmpty("like", need.like);
    Put("nodes", need.nodes);
    Put("waiting", need.waiting);
    Put("daemonPods", need.daemon_pods);
    Put("victims", need.victims);
    Put("unhelped", need.unhelped);
    out_.EndObject();
  }

  void Write(const Capacity& capacity) {
    out_.StartObject();
    Head("Capacity", capacity);
    Put("workloads", capacity.workloads);
    Put("together", capacity.together);
    Put("nodesNeeded", capacity.nodes_needed);
    out_.EndObject();
  }

  void Write(const Casualty& casualty) {
    out_.StartObject();
    Put("namespace", casualty.namespace_name);
    Put("name", casualty.name);
    PutUnlessEmpty("workload", casualty.workload);
    Put("node", casualty.node);
    Put("fate", ToString(casualty.fate));
    PutUnlessEmpty("message", casualty.message);
    PutUnlessEmpty("preemptedBy", casualty.preempted_by);
    Put("recovers", casualty.recovers);
    out_.EndObject();
  }

  void Write(const Loss& loss) {
    out_.StartObject();
    Put("name", loss.name);
    Put("nodes", loss.nodes);
    Put("pods", loss.pods);
    Put("preempted", loss.preempted);
    Put("lost", loss.lost);
    Put("casualties", loss.casualties);
    Put("outages", loss.outages);
    out_.EndObject();
  }

  void Write(const Resilience& resilience) {
    out_.StartObject();
    Head("Resilience", resilience);
    Put("by", resilience.by);
    Put("wait", resilience.wait);
    Put("alreadyUnplaced", resilience.already_unplaced);
    Put("losses", resilience.losses);
    out_.EndObject();
  }

 private:
  template <typename Answer>
  void Head(std::string_view kind, const Answer& answer) {
    Put("apiVersion", "schedlab/v1");
    Put("kind", kind);
    Put("kubernetes", answer.kubernetes);
    Put("seed", answer.seed);
    Put("diagnostics", answer.diagnostics);
  }
};

}  // namespace

std::string ToJson(const Diff& diff) { return document::Serialize<WhatIfWriter>(diff); }

std::string ToJson(const Capacity& capacity) { return document::Serialize<WhatIfWriter>(capacity); }

std::string ToJson(const Resilience& resilience) { return document::Serialize<WhatIfWriter>(resilience); }

}  // namespace schedlab
