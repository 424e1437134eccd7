#include "answers/scale_down.h"
#include "document/encoder.h"

namespace schedlab {

using document::Encoder;

static void Encode(Encoder& out, const NodeHold& hold) {
  out.Put("reason", hold.reason);
  out.Put("podReason", hold.pod_reason);
  out.PutUnlessEmpty("pod", hold.pod);
  out.Put("message", hold.message);
}

static void Encode(Encoder& out, const PodMove& move) {
  out.Put("pod", move.pod);
  out.Put("node", move.node);
}

static void Encode(Encoder& out, const ScaleDownNode& node) {
  const NodeHold hold = node.hold.value_or(NodeHold{.message = node.kept_by});
  out.Put("name", node.name);
  out.PutUnlessEmpty("pool", node.pool);
  out.Put("unneeded", node.unneeded);
  out.Put("removable", node.removable, "It is unneeded, and no minimum keeps it.");
  out.Put("reason", node.hold ? std::optional(hold.reason) : std::nullopt,
          "cluster-autoscaler's, unless it is unneeded.");
  out.Put("podReason", hold.pod_reason, "For BlockedByPod.");
  out.PutUnlessEmpty("pod", hold.pod, "That blocks it, or would have no place: namespace/name.");
  out.PutUnlessEmpty("message", hold.message, "Why it is not removable.");
  out.PutUnlessEmpty("also", node.also, "What would hold it next, but for a lack of room.");
  out.Put("utilization", node.utilization, "As the autoscaler computes it: 1 is all.");
  out.PutUnlessEmpty("resource", node.resource, "That the utilization is of.");
  out.Put("price", node.price, "For one hour.");
  out.PutUnlessEmpty("moves", node.moves,
                     "A place for each pod of an unneeded node. The scheduler may choose another.");
  out.Put("fix", node.fix, "The position in `fixes` of the smallest that lets it go.");
}

static void Encode(Encoder& out, const ScaleDownFix& fix) {
  out.Put("changes", fix.changes, "To be made together.");
  out.Put("warnings", fix.warnings);
  out.Put("nodes", fix.nodes, "That can then go, and could not before.");
  out.Put("freed", fix.freed, "How many more can go in all.");
  out.Put("saving", fix.saving, "For one hour.");
  out.Put("leading", fix.leading, "No other fix of the same kind frees more.");
  out.Put("edits", fix.edits, "For `applyEdits` or `toChanges`.");
  out.Put("diff", fix.diff, "The same as a unified diff.");
  out.Put("manifest", fix.manifest, "Besides those: one more file, to be given last.");
  out.Put("commands", fix.commands, "Besides those: kubectl, for objects that came from a cluster.");
}

void Encode(Encoder& out, const ScaleDown& scale_down) {
  out.PutKind("ScaleDown");
  out.Put("kubernetes", scale_down.kubernetes);
  out.Put("seed", scale_down.seed);
  out.Put("diagnostics", scale_down.diagnostics);
  out.Put("removable", scale_down.removable, "How many nodes can go.");
  out.Put("saving", scale_down.saving, "For one hour, if each of those has a price.");
  out.Put("fixes", scale_down.fixes, "The leading ones first, by what each of their changes frees.");
  out.Put("cutShort", scale_down.cut_short, "Not every fix was tried.");
  out.Put("nodes", scale_down.nodes);
}

std::string ToJson(const ScaleDown& scale_down) { return document::Serialize(scale_down); }

std::vector<Parameter> ParametersOf(ScaleDownQuestion& question) {
  return {{"node", &question.node, "Answer for this node alone."},
          {"noFixes", &question.no_fixes, "Do not look for fixes."}};
}

}  // namespace schedlab
