#include "plugins/stand_in/rule.h"

#include <fmt/format.h>

#include "api/names.h"
#include "document/text.h"

namespace schedlab::plugins {

using document::Field;
using framework::Code;
using framework::Status;

// Outside the unnamed namespace, where argument-dependent look-up finds it.
static void Decode(Field field, RuleSelector& out) {  // NOLINT(misc-use-anonymous-namespace)
  if (field["matchLabels"].value().size() > 0 || field["matchExpressions"].value().size() > 0) {
    Decode(field, out.labels);
  } else {
    Decode(field, out.labels.match_labels);
  }
  api::FieldErrors errors;
  api::CheckParses(api::NodeSelectorTerm{out.labels.match_expressions}, {}, errors);
  if (!errors.empty()) field.Fail("invalid", errors.ToString());
}

namespace {

Status ReadStatus(Field field, const RuleForm& form, std::string name, std::string reason,
                  std::string_view owner) {
  const std::vector<std::string> allowed = api::Split(form.statuses, " ");
  if (name.empty() && !reason.empty())
    name = api::Contains(allowed, "Unschedulable") ? "Unschedulable" : "Error";
  if (name.empty()) return {};
  if (!api::Contains(allowed, name)) {
    field["status"].Fail("invalid", fmt::format("must be one of {}", api::Join(allowed, ", ")));
    return {};
  }
  Status status{*framework::ParseCode(name)};
  if (status.rejected() || status.code == Code::kError) {
    status.reasons = {reason.empty() ? fmt::format("rejected by {}", owner) : std::move(reason)};
    const Position position = field.value().position();
    status.detail = fmt::format("by the stand-in's rule at {}:{}", position.file, position.line);
  } else if (!reason.empty()) {
    status.reasons = {std::move(reason)};
  }
  return status;
}

// Takes a member that is an expression or, if there is a place for one, a plain number.
template <typename Number = int64_t>
struct ExpressionReader {
  std::shared_ptr<const Expression>& expression;
  Gives gives;
  bool with_node;
  Number* number = nullptr;

  void operator()(Field field) const {
    if (number != nullptr && field.value().type() != document::Type::kString) return Decode(field, *number);
    expression = Expression::Read(field, gives, with_node);
  }
};

void CheckRule(Field field, const Rule& rule) {
  if (!rule.scale.empty() && rule.scale != "Proportional" && rule.scale != "Reverse") {
    field["scale"].Fail("invalid", "must be Proportional or Reverse");
  }
  if (!rule.scale.empty() && (rule.NamesNodes() || rule.score || rule.score_expression || rule.when)) {
    field["scale"].Fail("invalid",
                        "applies to all nodes at once, so it goes without `nodes`, `when` and `score`");
  }
  if (rule.quorum < 0) field["quorum"].Fail("invalid", "must not be negative");
  if (rule.timeout < api::Duration()) field["timeout"].Fail("invalid", "must not be negative");
  if (rule.gang && field["quorum"].value().is_null())
    field["gang"].Fail("invalid", "needs `quorum`, the size of the gang");
  if (rule.require && !field["quorum"].value().is_null())
    field["require"].Fail("invalid", "goes in a rule of its own, without `quorum`");
}

// `field` is a map, or else the expression of the form's shorthand.
Rule ReadRule(Field field, const RuleForm& form, std::string_view owner, bool is_shorthand) {
  Rule rule{field.value()};
  std::string status;
  std::string reason;
  const bool with_node = document::IsOneOf("node", form.keys);
  ExpressionReader<> when{rule.when, Gives::kBool, with_node};
  ExpressionReader<> require{rule.require, Gives::kBool, with_node};
  ExpressionReader<> order{rule.order, Gives::kOrder, false};
  ExpressionReader<> gang{rule.gang, Gives::kString, false};
  ExpressionReader<std::optional<int64_t>> score{rule.score_expression, Gives::kNumber, with_node,
                                                 &rule.score};
  ExpressionReader<int32_t> quorum{rule.quorum_expression, Gives::kInt, false, &rule.quorum};
  const std::vector<std::pair<std::string_view, document::Member>> optional = {
      {"nodes", {"nodes", rule.nodes}},
      {"nodes", {"nodeNames", rule.node_names}},
      {"status", {"status", status}},
      {"status", {"reason", reason}},
      {"score", {"score", score}},
      {"scale", {"scale", rule.scale}},
      {"wait", {"timeout", rule.timeout}},
      {"wait", {"quorum", quorum}},
      {"wait", {"allow", rule.allow}},
      {"wait", {"reject", rule.reject}},
      {"evict", {"evict", rule.evict}},
      {"spare", {"spare", rule.spare}},
      {"wait", {"gang", gang}},
      {"require", {"require", require}},
      {"order", {"order", order}}};
  std::vector<document::Member> members = {{"pods", rule.pods}, {"podNames", rule.pod_names}, {"when", when}};
  const std::vector<std::string> keys = api::Split(form.keys, " ");
  for (const auto& [key, member] : optional) {
    if (api::Contains(keys, key)) members.push_back(member);
  }
  if (!is_shorthand) {
    field.Read(members);
    CheckRule(field, rule);
  } else if (form.shorthand == "score") {
    score(field);
  } else {
    (form.shorthand == "order" ? order : require)(field);
  }
  // A quorum is something to wait for.
  if (status.empty() && (rule.quorum > 0 || rule.quorum_expression)) status = "Wait";
  if (status.empty() && rule.require) status = "Unschedulable";
  rule.status = ReadStatus(field, form, status, reason, owner);
  return rule;
}

bool Matches(const std::optional<RuleSelector>& selector,
             const std::optional<std::vector<std::string>>& names, const api::ObjectMeta& metadata) {
  return (!selector || selector->labels.Matches(metadata.labels)) &&
         (!names || api::Contains(*names, metadata.name));
}

bool MatchesByNames(const Rule& rule, const Scene& scene) {
  return rule.MatchesPod(*scene.pod.pod) &&
         (scene.node == cluster::kNoNode || rule.MatchesNode(scene.handle.cluster.nodes()[scene.node]));
}

// Whether an expression with this key and outcome says that its rule does not apply.
bool RulesOut(std::string_view key, const Expression::Outcome& outcome) {
  if (!outcome.error.empty()) return false;
  return key == "gang" ? outcome.text.empty()
                       : (key == "when" && outcome.whole == 0) || (key == "require" && outcome.whole != 0);
}

}  // namespace

bool Rule::MatchesPod(const api::Pod& pod) const { return Matches(pods, pod_names, pod.metadata); }

bool Rule::MatchesNode(const api::Node& node) const { return Matches(nodes, node_names, node.metadata); }

bool Selects(const std::optional<RuleSelector>& selector, const framework::Cycle& cycle, cluster::PodId pod) {
  return selector && selector->labels.Matches(cycle.cluster().pods()[pod].pod->metadata.labels);
}

std::vector<std::pair<std::string_view, const Expression*>> Rule::Expressions() const {
  std::vector<std::pair<std::string_view, const Expression*>> all = {
      {"when", when.get()},   {"require", require.get()},        {"gang", gang.get()},
      {"order", order.get()}, {"score", score_expression.get()}, {"quorum", quorum_expression.get()}};
  std::erase_if(all, [](const auto& one) { return one.second == nullptr; });
  return all;
}

Status RuleMatch::status() const {
  if (!error.empty()) return Status::Error(error);
  return rule != nullptr ? rule->status : Status();
}

Status RuleMatch::Score(const Scene& scene, int64_t& score) const {
  if (rule == nullptr || !error.empty() || !rule->status.ok()) return status();
  if (!rule->score_expression) {
    score = rule->score.value_or(score);
    return {};
  }
  Expression::Outcome outcome = rule->score_expression->Evaluate(scene);
  score = outcome.whole;
  return outcome.error.empty() ? Status() : Status::Error(std::move(outcome.error));
}

Rules Rules::Read(Field field, const RuleForm& form, std::string_view owner) {
  Rules rules;
  const document::Type type = field.value().type();
  if (!form.shorthand.empty() &&
      (type == document::Type::kString || type == document::Type::kNumber || type == document::Type::kBool)) {
    rules.list_.push_back(ReadRule(field, form, owner, /*is_shorthand=*/true));
  } else if (field.Expect(document::Type::kList)) {
    for (const document::Value rule : field.value())
      rules.list_.push_back(ReadRule(field.At(rule), form, owner, /*is_shorthand=*/false));
  }
  for (const Rule& rule : rules.list_) {
    if (rule.pods) rules.reads_.Add(PodField::kLabels);
    if (rule.pod_names) rules.reads_.Add(PodField::kName);
    for (const auto& [key, expression] : rule.Expressions()) rules.reads_.Add(expression->reads());
  }
  return rules;
}

RuleMatch Rules::Find(const Scene& scene) const {
  for (const Rule& rule : list_) {
    RuleMatch match{&rule};
    const auto passes = [&](std::string_view key, const std::shared_ptr<const Expression>& condition) {
      if (!condition || !match.error.empty()) return true;
      const Expression::Outcome outcome = condition->Evaluate(scene);
      match.error = outcome.error;
      return !RulesOut(key, outcome);
    };
    if (MatchesByNames(rule, scene) && passes("when", rule.when) && passes("require", rule.require) &&
        passes("gang", rule.gang))
      return match;
  }
  return {};
}

Status Rules::DetailedStatusFor(const Scene& scene) const {
  const RuleMatch match = Find(scene);
  Status status = match.status();
  if (!status.rejected() || (!match.rule->require && !match.rule->when)) return status;
  const ExpressionValue shown = (match.rule->require ? match.rule->require : match.rule->when)->Show(scene);
  status.detail = fmt::format("`{}` is {}{}{}", shown.expression, shown.value,
                              shown.inputs.empty() ? "" : ", with ", InputsToText(shown));
  return status;
}

void Rules::Show(const Scene& scene, std::string_view section, std::vector<ExpressionValue>& out) const {
  const Rule* const found = Find(scene).rule;
  for (const Rule& rule : list_) {
    if (!MatchesByNames(rule, scene)) continue;
    for (const auto& [key, expression] : rule.Expressions()) {
      ExpressionValue& shown = out.emplace_back(expression->Show(scene));
      shown.section = section;
      shown.key = key;
      if (RulesOut(key, expression->Evaluate(scene))) break;
    }
    if (&rule == found) return;
  }
}

}  // namespace schedlab::plugins
