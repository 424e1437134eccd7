#include "plugins/node_affinity/explain.h"

namespace schedlab::plugins {
namespace {

constexpr Reason kEnforced{Code::kUnschedulableAndUnresolvable,
                           "node(s) didn't match scheduler-enforced node affinity", Ground::kAddedAffinity};
constexpr Reason kNoMatch{Code::kUnschedulableAndUnresolvable,
                          "node(s) didn't match Pod's node affinity/selector", Ground::kNodeAffinity};

// What each of the terms allows by name, put together. Nothing if one of them allows any name.
NodeNames NamesAllowedBy(const api::NodeSelector& selector) {
  std::set<std::string> all;
  for (const api::NodeSelectorTerm& term : selector.terms) {
    NodeNames names;
    for (const api::Requirement& field : term.match_fields) {
      if (field.key == "metadata.name" && field.op == "In")
        Intersect(names, {field.values.begin(), field.values.end()});
    }
    if (!names) return std::nullopt;
    all.merge(*names);
  }
  return all;
}

std::string DescribeLabel(const api::Node& node, const std::string& key) {
  const std::string* value = node.metadata.labels.Find(key);
  return value != nullptr ? fmt::format("the node has {}={}", key, *value) : "the node lacks that label";
}

std::string DescribeMismatch(const api::Node& node, const api::NodeSelectorTerm& term) {
  api::FieldErrors errors;
  CheckParses(term, {}, errors);
  if (!errors.empty()) return "a term that the scheduler cannot parse: " + errors.ToString();
  for (const api::Requirement& label : term.match_expressions) {
    if (!label.Matches(node.metadata.labels.Find(label.key))) {
      return fmt::format("{}, but {}", label.ToString(), DescribeLabel(node, label.key));
    }
  }
  for (const api::Requirement& field : term.match_fields) {
    if (!field.Matches(&node.metadata.name)) return field.ToString();
  }
  return "an empty term, which matches no node";
}

std::string DescribeMismatch(const api::Node& node, const api::NodeSelector& selector) {
  const auto describe = [&](const api::NodeSelectorTerm& term) { return DescribeMismatch(node, term); };
  return api::Join(TextsOf(selector.terms, describe), "; or ");
}

std::string DescribeMismatch(const api::Node& node, const api::PodSpec& spec) {
  for (const auto& [key, wanted] : spec.node_selector) {
    if (const std::string* value = node.metadata.labels.Find(key); value == nullptr || *value != wanted) {
      return fmt::format("nodeSelector needs {}={}, but {}", key, wanted, DescribeLabel(node, key));
    }
  }
  return "node affinity needs " + DescribeMismatch(node, *spec.node_affinity.required);
}

struct NodeAffinityArgs : config::Args {
  config::AsWritten<api::NodeAffinity, document::Type::kMap> added_affinity;

  std::vector<config::Argument> Members() override { return {{"addedAffinity", added_affinity}}; }

  void Validate(const api::Path& path, api::FieldErrors& errors) const override {
    const api::Path added = path.Child("addedAffinity");
    if (const auto& required = added_affinity.value.required) {
      const api::Path terms = added.Child("requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms");
      for (size_t i = 0; i < required->terms.size(); ++i) {
        api::CheckParses(required->terms[i], terms.Index(i), errors);
      }
    }
    api::CheckParses(added_affinity.value.preferred,
                     added.Child("preferredDuringSchedulingIgnoredDuringExecution"), errors);
  }
};

class NodeAffinity : public Plugin,
                     public PreFilterPlugin,
                     public FilterPlugin,
                     public PreScorePlugin,
                     public ScorePlugin,
                     public ExplainingPlugin {
 public:
  explicit NodeAffinity(const PluginContext& context)
      : added_(context.args.Of<NodeAffinityArgs>().added_affinity.value) {}

  Status PreFilter(const Cycle& cycle, NodeNames& only) override {
    const auto& required = cycle.spec().node_affinity.required;
    if (!required && !added_.required && cycle.spec().node_selector.empty()) return Status::Skip();
    if (required && !required->terms.empty()) only = NamesAllowedBy(*required);
    if (only && only->empty()) {
      return {Code::kUnschedulableAndUnresolvable,
              {"pod affinity terms conflict"},
              "each term asks for two different node names at once",
              {},
              Ground::kOtherNode};
    }
    return {};
  }

  Reads FilterReads() const override { return Reads::kNode; }

  void Filter(const Cycle& cycle, NodeFilter& nodes) override {
    const cluster::NodeTable& table = cycle.nodes();
    if (added_.required) {
      nodes.RejectOutside(table.Matching(*added_.required), kEnforced, [&](NodeId node) {
        return "the profile's addedAffinity needs " + DescribeMismatch(table[node], *added_.required);
      });
    }
    const NodeSet& allowed =
        allowed_.Ensure(cycle, [&](NodeSet& out) { out = table.RequiredBy(cycle.spec()); });
    nodes.RejectOutside(allowed, kNoMatch,
                        [&](NodeId node) { return DescribeMismatch(table[node], cycle.spec()); });
  }

  Status PreScore(const Cycle& cycle, std::span<const NodeId>) override {
    if (cycle.spec().node_affinity.preferred.empty() && added_.preferred.empty()) return Status::Skip();
    return CheckPreferred(cycle);
  }

  Status Score(const Cycle& cycle, std::span<const NodeId> nodes, std::span<int64_t> scores) override {
    for (const api::NodeAffinity* affinity : {&std::as_const(added_), &cycle.spec().node_affinity}) {
      for (const auto& [weight, term] : affinity->preferred)
        AddWhere(cycle.nodes().Matching(term), weight, nodes, scores);
    }
    return CheckPreferred(cycle);
  }

  Status NormalizeScore(const Cycle&, std::span<const NodeId>, std::span<int64_t> scores) override {
    DefaultNormalizeScore(scores, /*reverse=*/false);
    return {};
  }

  void ExplainRejection(Inquiry& inquiry) override {
    if (inquiry.ground != kNoMatch.ground) return;
    ExplainNodeSelector(inquiry);
    ExplainNodeAffinity(inquiry);
  }

  Merit ExplainScore(const Contest& contest) const override {
    return {"it better matches the pod's preferred node affinity",
            contest.Figures("weight of matching preferred terms")};
  }

 private:
  Status CheckPreferred(const Cycle& cycle) {
    return parsed_.Ensure(cycle, [&](Status& out) {
      api::FieldErrors errors;
      CheckParses(cycle.spec().node_affinity.preferred, {}, errors);
      out = errors.empty() ? Status() : Status::Error(errors.ToString());
    });
  }

  api::NodeAffinity added_;
  CycleState<NodeSet> allowed_;
  CycleState<Status> parsed_;
};

}  // namespace

extern const PluginDescriptor kNodeAffinity = {
    "NodeAffinity",
    "Rejects nodes that fail the pod's nodeSelector or required node affinity, and scores the others by the "
    "weights of the preferred terms that they match. A profile may add terms of both kinds to every pod.",
    Class<NodeAffinity>, Arguments<NodeAffinityArgs>};

}  // namespace schedlab::plugins
