#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "api/selector.h"
#include "framework/cycle.h"
#include "framework/status.h"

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

  // What it answers.
  framework::Status status;
  std::optional<int64_t> score;
  std::string scale;
  api::Duration timeout = api::Duration::Seconds(60);
  int32_t quorum = 0;
  std::optional<RuleSelector> allow;
  std::optional<RuleSelector> reject;
  std::optional<RuleSelector> evict;
  std::optional<RuleSelector> spare;

  bool MatchesPod(const api::Pod& pod) const;
  bool MatchesNode(const api::Node& node) const;
  bool NamesNodes() const { return nodes || node_names; }
};

bool Selects(const std::optional<RuleSelector>& selector, const framework::Cycle& cycle, cluster::PodId pod);

// What the rules of one extension point or verb may say besides `pods` and `podNames`, as words with spaces
// between. A key stands for those that go with it: `nodes` for nodeNames, `status` for reason, `wait` for
// those of Permit.
struct RuleForm {
  std::string_view keys;
  std::string_view statuses = "Success Error Unschedulable UnschedulableAndUnresolvable Wait Skip Pending";
};

// The rules of one extension point or verb. The first that matches answers.
class Rules {
 public:
  // `owner` names the stand-in in the reason of a rule that gives none.
  static Rules Read(document::Field field, const RuleForm& form, std::string_view owner);

  const std::vector<Rule>& list() const { return list_; }
  // Null if none matches.
  const Rule* Find(const api::Pod& pod) const;
  const Rule* Find(const framework::Cycle& cycle, cluster::NodeId node) const;
  // Success if none matches.
  framework::Status StatusFor(const api::Pod& pod) const;
  framework::Status StatusFor(const framework::Cycle& cycle, cluster::NodeId node) const;

 private:
  std::vector<Rule> list_;
};

}  // namespace schedlab::plugins
