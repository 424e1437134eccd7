#include "answers/explain.h"
#include "document/encoder.h"

namespace schedlab {

using document::Encoder;

static void Encode(Encoder& out, const BlockingRule& rule) {
  out.Put("title", rule.title);
  out.Put("plugin", rule.plugin);
  out.Put("message", rule.message, "Kubernetes' words.");
  out.PutUnlessEmpty("note", rule.note);
  out.PutUnlessEmpty("field", rule.field);
  Encode(out, rule.position);
  out.Put("nodes", rule.nodes, "How many it blocks.");
  out.Put("alone", rule.alone, "How many of those nothing else blocks.");
}

static void Encode(Encoder& out, const BlockerPoint& point) {
  out.Put("text", point.text, "An expression in it stands between backticks.");
  Encode(out, point.position);
}

static void Encode(Encoder& out, const Blocker& blocker) {
  out.Put("rule", blocker.rule, "An index into `rules`.");
  out.Put("detail", blocker.detail);
  out.PutUnlessEmpty("node", blocker.node, "Where the detail differs in the group: whose it is.");
  out.PutUnlessEmpty("closest", blocker.closest, "That node comes closer to passing than others.");
  out.PutUnlessEmpty("points", blocker.points, "The parts of `detail`, each with its own place.");
}

static void Encode(Encoder& out, const NodeGroup& group) {
  out.Put("nodes", group.nodes);
  out.Put("blockers", group.blockers);
}

static void Encode(Encoder& out, const Shortage& shortage) {
  out.Put("resource", shortage.resource);
  out.Put("needed", shortage.needed, "Amounts are quantities, such as 1500m.");
  out.Put("largest", shortage.largest);
  out.Put("mostFree", shortage.most_free);
  out.Put("totalFree", shortage.total_free);
}

static void Encode(Encoder& out, const RootCause& cause) {
  out.Put("text", cause.text);
  out.Put("object", cause.object, "As kubectl names it.");
  out.PutUnlessEmpty("quote", cause.quote, "What its status says.");
  Encode(out, cause.position);
}

static void Encode(Encoder& out, const PreemptionVictim& victim) {
  out.Put("pod", victim.pod);
  out.Put("priority", victim.priority);
}

static void Encode(Encoder& out, const PreemptionOption& option) {
  out.Put("node", option.node);
  out.Put("victims", option.victims);
  out.Put("budgetViolations", option.budget_violations);
  out.Put("chosen", option.chosen);
  out.PutUnlessEmpty("verdict", option.verdict, "What decided against it.");
}

static void Encode(Encoder& out, const PreemptionDeadEnd& dead_end) {
  out.Put("reason", dead_end.reason);
  out.Put("nodes", dead_end.nodes);
}

static void Encode(Encoder& out, const PreemptionAccount& account) {
  out.Put("summary", account.summary);
  out.Put("priority", account.priority, "The pod's own.");
  out.Put("candidates", account.candidates, "The chosen one, then the least harmful first.");
  out.Put("deadEnds", account.dead_ends);
}

static void Encode(Encoder& out, const ScoreMargin& margin) {
  out.Put("plugin", margin.plugin);
  out.Put("winner", margin.winner);
  out.Put("runnerUp", margin.runner_up);
  out.PutUnlessEmpty("detail", margin.detail);
}

static void Encode(Encoder& out, const NodeChoice& choice) {
  out.Put("winner", choice.winner);
  out.Put("runnerUp", choice.runner_up);
  out.Put("winnerTotal", choice.winner_total);
  out.Put("runnerUpTotal", choice.runner_up_total);
  out.Put("feasible", choice.feasible);
  out.Put("notExamined", choice.not_examined);
  out.Put("margins", choice.margins, "Weighted scores, the one most in the winner's favour first.");
}

static void Encode(Encoder& out, const Fix& fix) {
  out.Put("changes", fix.changes, "To be made together.");
  out.Put("kind", fix.kind);
  out.Put("outcome", fix.outcome);
  out.Put("risk", fix.risk, "What it costs, or may break.");
  out.Put("warnings", fix.warnings, "Show these with it.");
  out.Put("pod", fix.pod, "namespace/name of the pod, or of the replica that takes its place.");
  out.Put("node", fix.node);
  out.Put("stillWaiting", fix.still_waiting, "Of the pod's own workload.");
  out.Put("newlyWaiting", fix.newly_waiting);
  out.Put("newlyPreempted", fix.newly_preempted);
  out.Put("edits", fix.edits, "For `applyEdits` or `toChanges`.");
  out.Put("diff", fix.diff, "The same as a unified diff.");
  out.Put("commands", fix.commands, "The same with kubectl, for objects that came from a cluster.");
  out.Put("inCluster", fix.in_cluster,
          "It is made in a cluster and not in files: show `commands`, and not `diff`.");
}

static void Encode(Encoder& out, const PoolAccount& pool) {
  out.Put("name", pool.name);
  out.Put("verdict", pool.verdict);
  out.Put("reasons", pool.reasons, "In the autoscaler's words.");
  out.Put("detail", pool.detail, "schedlab's, with the figures. May be empty.");
  Encode(out, pool.position);
}

static void PutFixes(Encoder& out, const Fixes& fixes) {
  out.Put("fixes", fixes.fixes, "Those that leave no pod worse off first, and then by kind.");
  out.Put("runs", fixes.runs);
  out.Put("cutShort", fixes.cut_short, "The search reached its limit of runs.");
}

void Encode(Encoder& out, const Fixes& fixes) {
  out.PutKind("Fixes");
  PutFixes(out, fixes);
}

void Encode(Encoder& out, const PodExplanation& explanation) {
  out.PutKind("Explanation");
  out.Put("kubernetes", explanation.kubernetes);
  out.Put("seed", explanation.seed);
  out.Put("diagnostics", explanation.diagnostics);
  if (explanation.pod) {
    out.Put("summary", explanation.summary, "One plain sentence.");
    out.PutUnlessEmpty("message", explanation.message, "Kubernetes' own words.");
    out.Put("notes", explanation.notes);
    Encode(out, explanation.position);
    out.Put("cause", explanation.cause, "Of an Unschedulable pod.");
    out.PutUnlessEmpty("rootCauses", explanation.root_causes, "What lies behind that, step by step.");
    out.PutUnlessEmpty("needsFix", explanation.needs_fix,
                       "It waits, is refused, or holds up a rollout or a drain.");
    out.Put("rules", explanation.rules);
    out.Put("groups", explanation.groups, "Nodes that the same rules block, the closest to fitting first.");
    out.Put("shortages", explanation.shortages, "Over the nodes that lack nothing but room.");
    out.Put("preemption", explanation.preemption);
    out.PutUnlessEmpty("pools", explanation.pools, "Whether each would grow for an Unschedulable pod.");
    out.Put("choice", explanation.choice, "Of a placed pod: its node against the next best.");
    out.PutUnlessEmpty("expressions", explanation.expressions,
                       "Of preEnqueue and queueSort. Its nodes have the others.");
    out.Put("pod", *explanation.pod, "With its `nodes`.");
  }
  if (explanation.fixes) PutFixes(out, *explanation.fixes);
}

std::string ToJson(const PodExplanation& explanation) { return document::Serialize(explanation); }
std::string ToJson(const Fixes& fixes) { return document::Serialize(fixes); }

}  // namespace schedlab
