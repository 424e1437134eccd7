#include "answers/edit_json.h"
#include "answers/explain.h"
#include "answers/fixes.h"
#include "document/json_writer.h"

namespace schedlab {
namespace {

class ExplanationWriter : public document::StructWriter<ExplanationWriter> {
 public:
  using StructWriter::Write;

  void Write(const BlockingRule& rule) {
    out_.StartObject();
    Put("title", rule.title);
    Put("plugin", rule.plugin);
    Put("message", rule.message);
    PutUnlessEmpty("note", rule.note);
    PutUnlessEmpty("field", rule.field);
    PutPosition(rule.position);
    Put("nodes", rule.nodes);
    Put("alone", rule.alone);
    out_.EndObject();
  }

  void Write(const Blocker& blocker) {
    out_.StartObject();
    Put("rule", blocker.rule);
    Put("detail", blocker.detail);
    PutUnlessEmpty("node", blocker.node);
    if (blocker.closest) Put("closest", true);
    out_.EndObject();
  }

  void Write(const NodeGroup& group) {
    out_.StartObject();
    Put("nodes", group.nodes);
    Put("blockers", group.blockers);
    out_.EndObject();
  }

  void Write(const Shortage& shortage) {
    out_.StartObject();
    Put("resource", shortage.resource);
    Put("needed", shortage.needed);
    Put("largest", shortage.largest);
    Put("mostFree", shortage.most_free);
    Put("totalFree", shortage.total_free);
    out_.EndObject();
  }

  void Write(const PreemptionVictim& victim) {
    out_.StartObject();
    Put("pod", victim.pod);
    Put("priority", victim.priority);
    out_.EndObject();
  }

  void Write(const PreemptionOption& option) {
    out_.StartObject();
    Put("node", option.node);
    Put("victims", option.victims);
    Put("budgetViolations", option.budget_violations);
    Put("chosen", option.chosen);
    PutUnlessEmpty("verdict", option.verdict);
    out_.EndObject();
  }

  void Write(const PreemptionDeadEnd& dead_end) {
    out_.StartObject();
    Put("reason", dead_end.reason);
    Put("nodes", dead_end.nodes);
    out_.EndObject();
  }

  void Write(const PreemptionAccount& account) {
    out_.StartObject();
    Put("summary", account.summary);
    Put("priority", account.priority);
    Put("candidates", account.candidates);
    Put("deadEnds", account.dead_ends);
    out_.EndObject();
  }

  void Write(const ScoreMargin& margin) {
    out_.StartObject();
    Put("plugin", margin.plugin);
    Put("winner", margin.winner);
    Put("runnerUp", margin.runner_up);
    PutUnlessEmpty("detail", margin.detail);
    out_.EndObject();
  }

  void Write(const NodeChoice& choice) {
    out_.StartObject();
    Put("winner", choice.winner);
    Put("runnerUp", choice.runner_up);
    Put("winnerTotal", choice.winner_total);
    Put("runnerUpTotal", choice.runner_up_total);
    Put("feasible", choice.feasible);
    Put("notExamined", choice.not_examined);
    Put("margins", choice.margins);
    out_.EndObject();
  }

  void Write(const TextEdit& edit) {
    out_.StartObject();
    answers::PutEdit(edit, *this);
    out_.EndObject();
  }

  void Write(const Fix& fix) {
    out_.StartObject();
    Put("changes", fix.changes);
    Put("outcome", fix.outcome);
    Put("warnings", fix.warnings);
    Put("pod", fix.pod);
    Put("node", fix.node);
    Put("stillWaiting", fix.still_waiting);
    Put("newlyWaiting", fix.newly_waiting);
    Put("newlyPreempted", fix.newly_preempted);
    Put("edits", fix.edits);
    Put("diff", fix.diff);
    Put("commands", fix.commands);
    out_.EndObject();
  }

  void Write(const Fixes& fixes) {
    Begin("Fixes");
    PutMembers(fixes);
    out_.EndObject();
  }

  void Write(const PodExplanation& explanation) {
    Begin("Explanation");
    Put("kubernetes", explanation.kubernetes);
    Put("seed", explanation.seed);
    Put("diagnostics", explanation.diagnostics);
    if (explanation.pod) PutMembers(explanation);
    if (explanation.fixes) PutMembers(*explanation.fixes);
    out_.EndObject();
  }

 private:
  void Begin(std::string_view kind) {
    out_.StartObject();
    Put("apiVersion", "schedlab/v1");
    Put("kind", kind);
  }

  void PutMembers(const Fixes& fixes) {
    Put("fixes", fixes.fixes);
    Put("runs", fixes.runs);
    Put("cutShort", fixes.cut_short);
  }

  void PutMembers(const PodExplanation& explanation) {
    Put("summary", explanation.summary);
    PutUnlessEmpty("message", explanation.message);
    Put("notes", explanation.notes);
    PutPosition(explanation.position);
    if (explanation.cause) Put("cause", ToString(*explanation.cause));
    Put("rules", explanation.rules);
    Put("groups", explanation.groups);
    Put("shortages", explanation.shortages);
    Put("preemption", explanation.preemption);
    Put("choice", explanation.choice);
    const std::string pod = ToJson(*explanation.pod);
    Write("pod");
    out_.RawValue(pod.data(), pod.size(), rapidjson::kObjectType);
  }
};

}  // namespace

std::string ToJson(const PodExplanation& explanation) {
  return document::Serialize<ExplanationWriter>(explanation);
}

std::string ToJson(const Fixes& fixes) { return document::Serialize<ExplanationWriter>(fixes); }

}  // namespace schedlab
