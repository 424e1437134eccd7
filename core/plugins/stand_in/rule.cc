#include "plugins/stand_in/rule.h"

#include <fmt/format.h>

#include "api/names.h"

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

Rule ReadRule(Field field, const RuleForm& form, std::string_view owner) {
  Rule rule{field.value()};
  std::string status;
  std::string reason;
  const std::vector<std::pair<std::string_view, document::Member>> optional = {
      {"nodes", {"nodes", rule.nodes}},    {"nodes", {"nodeNames", rule.node_names}},
      {"status", {"status", status}},      {"status", {"reason", reason}},
      {"score", {"score", rule.score}},    {"scale", {"scale", rule.scale}},
      {"wait", {"timeout", rule.timeout}}, {"wait", {"quorum", rule.quorum}},
      {"wait", {"allow", rule.allow}},     {"wait", {"reject", rule.reject}},
      {"evict", {"evict", rule.evict}},    {"spare", {"spare", rule.spare}}};
  std::vector<document::Member> members = {{"pods", rule.pods}, {"podNames", rule.pod_names}};
  const std::vector<std::string> keys = api::Split(form.keys, " ");
  for (const auto& [key, member] : optional) {
    if (api::Contains(keys, key)) members.push_back(member);
  }
  field.Read(members);
  // A quorum is something to wait for.
  if (status.empty() && rule.quorum > 0) status = "Wait";
  rule.status = ReadStatus(field, form, status, reason, owner);
  if (!rule.scale.empty() && rule.scale != "Proportional" && rule.scale != "Reverse") {
    field["scale"].Fail("invalid", "must be Proportional or Reverse");
  }
  if (!rule.scale.empty() && (rule.NamesNodes() || rule.score)) {
    field["scale"].Fail("invalid", "applies to all nodes at once, so it goes without `nodes` and `score`");
  }
  if (rule.quorum < 0) field["quorum"].Fail("invalid", "must not be negative");
  if (rule.timeout < api::Duration()) field["timeout"].Fail("invalid", "must not be negative");
  return rule;
}

bool Matches(const std::optional<RuleSelector>& selector,
             const std::optional<std::vector<std::string>>& names, const api::ObjectMeta& metadata) {
  return (!selector || selector->labels.Matches(metadata.labels)) &&
         (!names || api::Contains(*names, metadata.name));
}

Status StatusOf(const Rule* rule) { return rule != nullptr ? rule->status : Status(); }

}  // namespace

bool Rule::MatchesPod(const api::Pod& pod) const { return Matches(pods, pod_names, pod.metadata); }

bool Rule::MatchesNode(const api::Node& node) const { return Matches(nodes, node_names, node.metadata); }

bool Selects(const std::optional<RuleSelector>& selector, const framework::Cycle& cycle, cluster::PodId pod) {
  return selector && selector->labels.Matches(cycle.cluster().pods()[pod].pod->metadata.labels);
}

Rules Rules::Read(Field field, const RuleForm& form, std::string_view owner) {
  Rules rules;
  if (!field.Expect(document::Type::kList)) return rules;
  for (const document::Value rule : field.value())
    rules.list_.push_back(ReadRule(field.At(rule), form, owner));
  return rules;
}

const Rule* Rules::Find(const api::Pod& pod) const {
  const auto found = std::ranges::find_if(list_, [&](const Rule& rule) { return rule.MatchesPod(pod); });
  return found != list_.end() ? &*found : nullptr;
}

const Rule* Rules::Find(const framework::Cycle& cycle, cluster::NodeId node) const {
  const auto found = std::ranges::find_if(list_, [&](const Rule& rule) {
    return rule.MatchesPod(cycle.pod()) && rule.MatchesNode(cycle.nodes()[node]);
  });
  return found != list_.end() ? &*found : nullptr;
}

Status Rules::StatusFor(const api::Pod& pod) const { return StatusOf(Find(pod)); }

Status Rules::StatusFor(const framework::Cycle& cycle, cluster::NodeId node) const {
  return StatusOf(Find(cycle, node));
}

}  // namespace schedlab::plugins
