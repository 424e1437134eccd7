#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "api/selector.h"
#include "framework/cycle.h"
#include "framework/status.h"
#include "plugins/stand_in/expression.h"

// The rules that stand-in plugins and extenders answer by. docs/stand-ins.md describes them.
namespace schedlab::plugins {

// Written as a map of labels, or with matchLabels and matchExpressions.
struct RuleSelector {
  api::LabelSelector labels;
};

struct Rule {
  document::Value origin;

  // When it applies. What is absent matches all.
  std::optional<RuleSelector> pods;
  std::optional<std::vector<std::string>> pod_names;
  std::optional<RuleSelector> nodes;
  std::optional<std::vector<std::string>> node_names;
  std::shared_ptr<const Expression> when;
  std::shared_ptr<const Expression> require;  // The rule applies where this is false.
  std::shared_ptr<const Expression> gang;     // And where this is not empty.

  // What it answers.
  framework::Status status;
  std::optional<int64_t> score;
  std::shared_ptr<const Expression> score_expression;
  std::shared_ptr<const Expression> order;
  std::string scale;
  api::Duration timeout = api::Duration::Seconds(60);
  int32_t quorum = 0;
  std::shared_ptr<const Expression> quorum_expression;
  std::optional<RuleSelector> allow;
  std::optional<RuleSelector> reject;
  std::optional<RuleSelector> evict;
  std::optional<RuleSelector> spare;

  // By labels and names alone.
  bool MatchesPod(const api::Pod& pod) const;
  bool MatchesNode(const api::Node& node) const;
  bool NamesNodes() const { return nodes || node_names; }
  // Its expressions with their keys, in the order of their evaluation.
  std::vector<std::pair<std::string_view, const Expression*>> Expressions() const;
};

bool Selects(const std::optional<RuleSelector>& selector, const framework::Cycle& cycle, cluster::PodId pod);

// What the rules of one extension point or verb may say besides `pods`, `podNames` and `when`, as words with
// spaces between. A key stands for those that go with it: `nodes` for nodeNames, `status` for reason, `wait`
// for those of Permit. With `node`, expressions see one.
struct RuleForm {
  std::string_view keys;
  std::string_view shorthand;  // The key that an expression in place of the list stands for, if one may.
  std::string_view statuses = "Success Error Unschedulable UnschedulableAndUnresolvable Wait Skip Pending";
};

struct RuleMatch {
  const Rule* rule = nullptr;
  std::string error;  // Of one of its expressions.

  // Success if there is no rule.
  framework::Status status() const;
  // Returns the status, and with success sets the score if the rule gives one.
  framework::Status Score(const Scene& scene, int64_t& score) const;
};

// The rules of one extension point or verb. The first that matches answers.
class Rules {
 public:
  // `owner` names the stand-in in the reason of a rule that gives none.
  static Rules Read(document::Field field, const RuleForm& form, std::string_view owner);

  const std::vector<Rule>& list() const { return list_; }
  FieldsRead reads() const { return reads_; }
  // If the scene has no node, `nodes` and `nodeNames` are not looked at.
  RuleMatch Find(const Scene& scene) const;
  framework::Status StatusFor(const Scene& scene) const { return Find(scene).status(); }
  // The same, and a rejection's detail has what the rule's expressions read.
  framework::Status DetailedStatusFor(const Scene& scene) const;
  // Adds the expressions that Find evaluates, and those of the rule that it finds.
  void Show(const Scene& scene, std::string_view section, std::vector<ExpressionValue>& out) const;

 private:
  std::vector<Rule> list_;
  FieldsRead reads_;
};

}  // namespace schedlab::plugins
