#include <set>

#include "api/names.h"
#include "document/field.h"
#include "lint/linter.h"

namespace schedlab::lint {
namespace {

constexpr size_t kListedValues = 4;
constexpr std::string_view kNodeAffinity = "spec.affinity.nodeAffinity";

// Why no node matches.
struct Cause {
  std::string remedy;
  bool is_slip = false;
};

Cause DidYouMean(std::string_view meant) { return {fmt::format("did you mean {}?", meant), true}; }

std::string Key(std::string_view key) { return api::Mention(key, api::IsLabelKey); }

std::string Describe(const api::Toleration& toleration) {
  return api::Mention(fmt::format("{}{}{}{}{}", toleration.key, toleration.value.empty() ? "" : "=",
                                  toleration.value, toleration.effect.empty() ? "" : ":", toleration.effect),
                      api::IsTaint);
}

class NodeSelectors {
 public:
  explicit NodeSelectors(Linter& linter) : linter_(linter), nodes_(linter.nodes()) {}

  void CheckSelectors(const Subject& subject) {
    const api::PodSpec& spec = subject.spec();
    // The DaemonSet controller replaces the required terms by one for the pod's node.
    const bool is_daemon = subject.workload != nullptr && subject.workload->metadata.kind == "DaemonSet";
    const auto& required = (is_daemon ? *subject.workload->pod_template->spec : spec).node_affinity.required;
    const auto report = [&](bool harmful, std::string field, std::string_view what, const Cause& cause) {
      linter_.Report(subject, {harmful || cause.is_slip ? Severity::kWarning : Severity::kNote,
                               "selector-matches-nothing", std::move(field),
                               fmt::format("{} matches no node", what), cause.remedy});
    };
    if (!spec.node_selector.empty() && nodes_.Matching(spec.node_selector).Count() == 0) {
      api::NodeSelectorTerm term;
      for (const auto& [key, value] : spec.node_selector)
        term.match_expressions.push_back({key, "In", {value}});
      report(subject.id.has_value(), "spec.nodeSelector",
             "the nodeSelector " + api::LabelSelector{spec.node_selector}.ToString(), CauseOf(term));
    }
    if (required && !required->terms.empty() && nodes_.Matching(*required).Count() == 0) {
      report(subject.id.has_value(),
             fmt::format("{}.requiredDuringSchedulingIgnoredDuringExecution", kNodeAffinity),
             "the required node affinity", CauseOf(required->terms[0]));
    }
    for (size_t i = 0; i < spec.node_affinity.preferred.size(); ++i) {
      const api::NodeSelectorTerm& term = spec.node_affinity.preferred[i].preference;
      if (nodes_.Matching(term).Count() > 0) continue;
      report(
          false,
          fmt::format("{}.preferredDuringSchedulingIgnoredDuringExecution[{}].preference", kNodeAffinity, i),
          "a preferred node affinity", CauseOf(term));
    }
  }

  void CheckTopologyKeys(const Subject& subject) {
    const auto is_unknown = [&](const std::string& key) {
      return nodes_.TopologyOf(key).whole().domain_count == 0;
    };
    const auto report = [&](const std::string& key, const std::string& field, bool required, bool blocks) {
      const Cause cause = CauseOf(api::NodeSelectorTerm{.match_expressions = {{key, "Exists", {}}}});
      linter_.Report(subject, {required || cause.is_slip ? Severity::kWarning : Severity::kNote,
                               "unknown-topology-key", field + ".topologyKey",
                               fmt::format("no node has the label {}, so {}", Key(key),
                                           blocks ? "none meets the rule" : "the rule has no effect"),
                               cause.is_slip ? cause.remedy : "label the nodes, or use another key"});
    };
    const auto& constraints = subject.spec().topology_spread_constraints;
    for (size_t i = 0; i < constraints.size(); ++i) {
      const bool hard = constraints[i].when_unsatisfiable == api::kDoNotSchedule;
      if (is_unknown(constraints[i].topology_key))
        report(constraints[i].topology_key, ConstraintField(i), hard, hard);
    }
    for (const PodTerm& rule : PodTermsOf(subject.spec())) {
      if (is_unknown(rule.term->topology_key))
        report(rule.term->topology_key, rule.Field(), rule.required, rule.required && !rule.anti);
    }
  }

  void CheckTolerations(const Subject& subject) {
    if (!subject.FailedOn(Ground::kTaint)) return;
    const auto& tolerations = subject.spec().tolerations;
    for (size_t i = 0; i < tolerations.size(); ++i) {
      const api::Taint* taint = NearlyTolerated(tolerations[i]);
      if (taint == nullptr || api::Tolerates(tolerations, *taint)) continue;
      linter_.Report(subject,
                     {Severity::kWarning, "toleration-misses-taint", fmt::format("spec.tolerations[{}]", i),
                      fmt::format("the toleration {} matches no node's taint", Describe(tolerations[i])),
                      DidYouMean(taint->ToString()).remedy});
    }
  }

 private:
  const Cause& CauseOf(const api::NodeSelectorTerm& term) {
    const auto [entry, is_new] = causes_.try_emplace(term);
    if (!is_new) return entry->second;
    const auto unmet = std::ranges::find_if(term.match_expressions, [&](const api::Requirement& one) {
      return nodes_.Matching(one).Count() == 0;
    });
    if (unmet != term.match_expressions.end()) return entry->second = CauseOf(*unmet);
    return entry->second = {term.empty() ? "give it a requirement"
                                         : "relax it, or add a node that meets all of it"};
  }

  Cause CauseOf(const api::Requirement& unmet) {
    const cluster::Topology& label = nodes_.TopologyOf(unmet.key);
    if (label.whole().domain_count == 0) {
      const std::string_view meant = document::Closest(unmet.key, LabelKeys());
      return meant.empty() ? Cause{fmt::format("label a node with {}, which none has", Key(unmet.key))}
                           : DidYouMean(Key(meant));
    }
    std::vector<std::string_view> values;
    for (cluster::DomainId domain = 1; domain < label.domain_limit(); ++domain) {
      if (label.HasNodes(domain)) values.emplace_back(*label.ValueOf(domain));
    }
    std::ranges::sort(values);
    for (const std::string& value : unmet.values) {
      const std::string_view meant = unmet.op == "In" ? document::Closest(value, values) : "";
      if (!meant.empty()) return DidYouMean(api::LabelSelector{{{unmet.key, std::string(meant)}}}.ToString());
    }
    std::vector<std::string> listed(values.begin(), values.begin() + std::min(values.size(), kListedValues));
    for (std::string& value : listed) value = api::Mention(value, api::IsLabelValue);
    return {fmt::format("choose among the nodes' values of {}: {}{}", Key(unmet.key), api::Join(listed, ", "),
                        listed.size() < values.size() ? ", ..." : "")};
  }

  const std::vector<std::string_view>& LabelKeys() {
    if (!keys_.empty()) return keys_;
    std::set<std::string_view> keys;
    for (const cluster::NodeId node : nodes_.in_arrival_order()) {
      for (const auto& [key, value] : nodes_[node].metadata.labels) keys.insert(key);
    }
    keys_.assign(keys.begin(), keys.end());
    return keys_;
  }

  // For a toleration that tolerates nothing: a taint that keeps pods off and has about the same key, or null.
  const api::Taint* NearlyTolerated(const api::Toleration& toleration) {
    // Admission and controllers add those for node conditions.
    if (toleration.key.starts_with("node.kubernetes.io/")) return nullptr;
    const auto [entry, is_new] = near_taints_.try_emplace(toleration, nullptr);
    if (!is_new) return entry->second;
    for (const auto& [taint, nodes] : nodes_.taints()) {
      if (toleration.Tolerates(taint)) return entry->second = nullptr;
      if (entry->second == nullptr && taint.ForbidsScheduling() &&
          !document::Closest(toleration.key, {taint.key}).empty())
        entry->second = &taint;
    }
    return entry->second;
  }

  Linter& linter_;
  const cluster::NodeTable& nodes_;
  std::vector<std::string_view> keys_;
  std::map<api::NodeSelectorTerm, Cause> causes_;
  std::map<api::Toleration, const api::Taint*> near_taints_;
};

}  // namespace

void LintNodeSelectors(Linter& linter) {
  if (linter.nodes().count() == 0) return;
  NodeSelectors selectors(linter);
  for (const Subject& subject : linter.subjects()) {
    selectors.CheckSelectors(subject);
    selectors.CheckTopologyKeys(subject);
    selectors.CheckTolerations(subject);
  }
}

}  // namespace schedlab::lint
