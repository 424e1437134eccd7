#include "answers/resilience.h"
#include "document/encoder.h"

namespace schedlab {

using document::Encoder;

static void Encode(Encoder& out, const Casualty& casualty) {
  out.Put("namespace", casualty.namespace_name);
  out.Put("name", casualty.name);
  out.PutUnlessEmpty("workload", casualty.workload);
  out.Put("node", casualty.node);
  out.Put("fate", casualty.fate);
  out.PutUnlessEmpty("message", casualty.message);
  out.PutUnlessEmpty("because", casualty.because, "Where `message` is about devices: the cause.");
  out.PutUnlessEmpty("preemptedBy", casualty.preempted_by);
  out.Put("recovers", casualty.recovers, "For the fates that wait: whether deleting the Node helps.");
}

static void Encode(Encoder& out, const Loss& loss) {
  out.Put("name", loss.name, "The node, or the label's value.");
  out.Put("nodes", loss.nodes);
  out.Put("pods", loss.pods, "That ran there, without DaemonSet and mirror pods.");
  out.Put("preempted", loss.preempted);
  out.Put("lost", loss.lost, "Of both of those, the pods that nothing has replaced.");
  out.Put("unknown", loss.unknown, "And those that cannot be judged, as the input lacks their claims.");
  out.Put("casualties", loss.casualties);
  out.Put("outages", loss.outages, "Workloads of several replicas that had all of them there.");
  out.PutUnlessEmpty("pools", loss.pools, "Those that an autoscaler grows.");
}

void Encode(Encoder& out, const Resilience& resilience) {
  out.PutKind("Resilience");
  out.Put("kubernetes", resilience.kubernetes);
  out.Put("seed", resilience.seed);
  out.Put("diagnostics", resilience.diagnostics);
  out.Put("by", resilience.by);
  out.Put("wait", resilience.wait);
  out.Put("alreadyUnplaced", resilience.already_unplaced, "No loss is blamed for these.");
  out.Put("losses", resilience.losses);
}

std::string ToJson(const Resilience& resilience) { return document::Serialize(resilience); }

std::vector<Parameter> ParametersOf(ResilienceQuestion& question) {
  return {{"by", &question.by, "`node` (the default), `zone`, or the key of any node label."},
          {"wait", &question.wait, "How long after the loss the cluster is judged. If absent, 10m."}};
}

}  // namespace schedlab
