#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "api/field_error.h"
#include "api/flat_map.h"

namespace schedlab::api {

// One expression of a label selector or of a node selector.
struct Requirement {
  std::string key;
  std::string op;
  std::vector<std::string> values;

  // `value` is null where the key is absent.
  bool Matches(const std::string* value) const;
  std::string ToString() const;
  auto operator<=>(const Requirement&) const = default;
};

// An empty selector matches everything. An absent one, std::nullopt, matches nothing.
struct LabelSelector {
  StringMap match_labels;
  std::vector<Requirement> match_expressions;

  bool empty() const { return match_labels.empty() && match_expressions.empty(); }
  bool Matches(const StringMap& labels) const;
  // In kubectl's notation: app=web,tier in (a,b).
  std::string ToString() const;
  auto operator<=>(const LabelSelector&) const = default;
};

// From pool=web,disk=ssd. Nothing if the text has another form.
std::optional<StringMap> ParseLabels(std::string_view text);

struct NodeSelectorTerm {
  std::vector<Requirement> match_expressions;
  std::vector<Requirement> match_fields;

  bool empty() const { return match_expressions.empty() && match_fields.empty(); }
  auto operator<=>(const NodeSelectorTerm&) const = default;
};

struct NodeSelector {
  std::vector<NodeSelectorTerm> terms;
  auto operator<=>(const NodeSelector&) const = default;
};

struct PreferredSchedulingTerm {
  int32_t weight = 0;
  NodeSelectorTerm preference;
  bool operator==(const PreferredSchedulingTerm&) const = default;
};

struct NodeAffinity {
  std::optional<NodeSelector> required;
  std::vector<PreferredSchedulingTerm> preferred;
  bool operator==(const NodeAffinity&) const = default;
};

// The scheduler's own objections to a term, some of which the API server does not share.
// A required term with any matches no node; a preferred one fails the cycle.
void CheckParses(const NodeSelectorTerm& term, const Path& path, FieldErrors& errors);
// The same for the terms that count, which have a weight.
void CheckParses(const std::vector<PreferredSchedulingTerm>& terms, const Path& path, FieldErrors& errors);

void Decode(document::Field field, Requirement& out);
void Decode(document::Field field, LabelSelector& out);
void Decode(document::Field field, NodeSelectorTerm& out);
void Decode(document::Field field, NodeSelector& out);
void Decode(document::Field field, PreferredSchedulingTerm& out);
void Decode(document::Field field, NodeAffinity& out);

}  // namespace schedlab::api
