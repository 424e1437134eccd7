#include "answers/diff.h"
#include "document/encoder.h"

namespace schedlab {

using document::Encoder;

static void Encode(Encoder& out, const Standing& standing) {
  out.PutUnlessEmpty("name", standing.name);
  out.PutAs("status", standing.status, R"(PodResult["status"] | "Refused" | "NotCreated")");
  out.PutUnlessEmpty("node", standing.node);
  out.PutUnlessEmpty("message", standing.message);
  out.PutUnlessEmpty("devices", standing.devices, "Each as CLAIM/REQUEST: DRIVER/POOL/DEVICE.");
}

static void Encode(Encoder& out, const NamedBehaviour& behaviour) {
  out.Put("name", behaviour.name);
  out.Put("description", behaviour.description);
  out.PutUnlessEmpty("featureGates", behaviour.feature_gates,
                     "Those that switch it, and that a side has set.");
}

static void Encode(Encoder& out, const PodChange& change) {
  out.Put("change", change.kind);
  out.Put("namespace", change.namespace_name);
  out.PutUnlessEmpty("workload", change.workload);
  out.Put("before", change.before);
  out.Put("after", change.after);
  out.PutUnlessEmpty("reason", change.reason,
                     "Why it left its old node, or gets no devices. Only the first few have one.");
  out.PutUnlessEmpty("behaviours", change.behaviours, "The differences between releases behind it.");
}

static void Encode(Encoder& out, const ResourceUse& use) {
  out.Put("resource", use.resource);
  out.Put("requested", use.requested);
  out.Put("allocatable", use.allocatable);
  out.Put("busiestPercent", use.busiest_percent);
}

static void Encode(Encoder& out, const Footprint& footprint) {
  out.PutUnlessEmpty("zone", footprint.zone);
  out.Put("nodes", footprint.nodes);
  out.Put("nodesInUse", footprint.nodes_in_use, "With a pod that is neither a DaemonSet's nor a mirror.");
  out.Put("pods", footprint.pods);
  out.Put("resources", footprint.resources, "In thousandths for cpu, and otherwise in units.");
}

static void Encode(Encoder& out, const DiffSide& side) {
  out.Put("kubernetes", side.kubernetes);
  out.PutUnlessEmpty("featureGates", side.feature_gates);
  out.Put("seed", side.seed);
  out.Put("unplaced", side.unplaced);
  out.Put("preempted", side.preempted);
  out.Put("cluster", side.cluster);
  out.Put("zones", side.zones);
  out.PutUnlessEmpty("pools", side.pools);
}

void Encode(Encoder& out, const Diff& diff) {
  out.PutKind("Diff");
  out.Put("diagnostics", diff.diagnostics, "Of both sides.");
  out.Put("before", diff.before, "Both are absent if either's configuration was refused.");
  out.Put("after", diff.after);
  out.Put("unchanged", diff.unchanged);
  out.Put("renamed", diff.renamed, "Pods and workloads taken for the same under a new name.");
  out.Put("changes", diff.changes);
}

std::string ToJson(const Diff& diff) { return document::Serialize(diff); }

}  // namespace schedlab
