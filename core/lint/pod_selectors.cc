#include "document/field.h"
#include "lint/linter.h"

namespace schedlab::lint {
namespace {

constexpr std::string_view kCode = "selector-matches-nothing";
// The search for a near miss reads every set of labels, so only the first selectors get one.
constexpr int kMostSearches = 50;

bool IsSlip(std::string_view written, std::string_view meant) {
  return written != meant && !document::Closest(written, {meant}).empty();
}

// The selector's matchLabels, with the one slip mended that keeps them from matching `labels`.
std::optional<api::LabelSelector> Mend(const api::LabelSelector& selector, const api::StringMap& labels) {
  std::optional<api::LabelSelector> mended;
  for (const auto& [key, value] : selector.match_labels) {
    for (const auto& [their_key, their_value] : labels) {
      if (key == their_key ? !IsSlip(value, their_value) : value != their_value || !IsSlip(key, their_key))
        continue;
      mended = selector;
      mended->match_labels.Erase(key);
      mended->match_labels[their_key] = their_value;
      if (mended->Matches(labels)) return mended;
    }
  }
  return std::nullopt;
}

class PodSelectors {
 public:
  explicit PodSelectors(Linter& linter) : linter_(linter) {}

  void Check(const Subject& subject) {
    const std::string home(subject.namespace_name);
    const auto matches_itself = [&](const api::LabelSelector& selector) {
      return selector.Matches(subject.pod->metadata.labels);
    };
    const auto& constraints = subject.spec().topology_spread_constraints;
    for (size_t i = 0; i < constraints.size(); ++i) {
      const auto& selector = constraints[i].label_selector;
      if (!selector || matches_itself(*selector)) continue;
      if (const auto finding = Judge({selector, {home}}, ConstraintField(i) + ".labelSelector",
                                     subject.id.has_value(), "so nothing is spread"))
        linter_.Report(subject, *finding);
    }
    for (const PodTerm& rule : PodTermsOf(subject.spec())) {
      const api::PodAffinityTerm& term = *rule.term;
      const bool is_local = term.namespaces.empty() && !term.namespace_selector;
      // A term with mismatchLabelKeys is about pods that may never come.
      if (!term.mismatch_label_keys.empty() ||
          (is_local && term.label_selector && matches_itself(*term.label_selector)))
        continue;
      const bool blocks = rule.required && !rule.anti;
      if (const auto finding = Judge(cluster::PodQuery::Of(term, home), rule.Field() + ".labelSelector",
                                     blocks && subject.id.has_value(),
                                     blocks ? "so no node meets the affinity" : "so the rule has no effect"))
        linter_.Report(subject, *finding);
    }
  }

  void Check(const api::PodDisruptionBudget& budget) {
    if (!IsWritten(budget.metadata)) return;
    if (const auto finding = Judge({budget.selector, {budget.metadata.namespace_name}}, "spec.selector",
                                   false, "so the budget protects nothing"))
      linter_.Report(budget.metadata, *finding);
  }

  // Many a Service selects pods that an operator makes, so only a near miss is worth a word.
  void Check(const api::Service& service) {
    if (service.selector.empty() || !IsWritten(service.metadata)) return;
    const auto finding = Judge({api::LabelSelector{service.selector}, {service.metadata.namespace_name}},
                               "spec.selector", false, "so the Service adds nothing to default spreading");
    if (finding && finding->severity == Severity::kWarning) linter_.Report(service.metadata, *finding);
  }

 private:
  using Labelled = std::pair<std::string_view, const api::StringMap*>;  // With the namespace.

  // A warning if the query is surely wrong, and a note if its pods may just be missing from the input.
  std::optional<Finding> Judge(const cluster::PodQuery& query, const std::string& field, bool harmful,
                               std::string_view effect) {
    if (!query.selector) {
      return Finding{Severity::kWarning, kCode, field,
                     fmt::format("a selector that is left out matches no pod, {}", effect),
                     "give one, or {} for all pods"};
    }
    const auto [known, is_new] = remedies_.try_emplace(linter_.cluster().groups().GroupOf({query}));
    if (is_new && !MatchesSome(known->first, query)) known->second = NearMiss(query);
    if (!known->second) return std::nullopt;
    const std::string& near_miss = *known->second;
    const std::string text = query.selector->ToString();
    return Finding{harmful || !near_miss.empty() ? Severity::kWarning : Severity::kNote, kCode, field,
                   fmt::format("the selector {} matches no pod, {}", text.empty() ? "{}" : text, effect),
                   near_miss.empty() ? "check its labels, or add those pods to the input" : near_miss};
  }

  // Pods that have left count, and so do workloads without pods.
  bool MatchesSome(cluster::GroupId group, const cluster::PodQuery& query) {
    bool found = false;
    linter_.cluster().groups().ForEachMember(group, [&](cluster::PodId pod) {
      found = found || linter_.cluster().Exists(pod) || linter_.simulation().OutcomeOf(pod);
    });
    return found || std::ranges::any_of(linter_.objects().All<api::Workload>(), [&](const auto& workload) {
             return Covers(query, workload->metadata.namespace_name) &&
                    query.selector->Matches(workload->pod_template->metadata.labels);
           });
  }

  // A namespace selector is taken to match.
  static bool Covers(const cluster::PodQuery& query, std::string_view namespace_name) {
    return query.namespace_selector || api::Contains(query.namespaces, namespace_name);
  }

  // A remedy, or an empty string.
  std::string NearMiss(const cluster::PodQuery& query) {
    if (query.selector->empty() || ++searches_ > kMostSearches) return {};
    if (searches_ == 1) ListLabels();
    api::LabelSelector selector = *query.selector;
    std::erase_if(selector.match_expressions, [&](const api::Requirement& one) {
      if (one.op != "In" || one.values.size() != 1 || selector.match_labels.Has(one.key)) return false;
      selector.match_labels[one.key] = one.values[0];
      return true;
    });
    for (const auto& [namespace_name, labels] : labels_) {
      if (!Covers(query, namespace_name)) continue;
      if (const auto mended = Mend(selector, *labels))
        return fmt::format("did you mean {}?", mended->ToString());
    }
    for (const auto& [namespace_name, labels] : labels_) {
      if (selector.Matches(*labels))
        return fmt::format("such pods are in namespace {}, where it does not look", namespace_name);
    }
    return {};
  }

  // One set for each workload, and for each run of other pods that have the same.
  void ListLabels() {
    for (const auto& workload : linter_.objects().All<api::Workload>())
      labels_.emplace_back(workload->metadata.namespace_name, &workload->pod_template->metadata.labels);
    const cluster::Cluster& cluster = linter_.cluster();
    for (cluster::PodId id = 0; id < cluster.end_of_pods(); ++id) {
      if (!cluster.Exists(id)) continue;
      const api::ObjectMeta& pod = cluster.pods()[id].pod->metadata;
      if (!labels_.empty() && labels_.back().first == pod.namespace_name &&
          *labels_.back().second == pod.labels)
        continue;
      if (linter_.simulation().WorkloadOf(id) == nullptr)
        labels_.emplace_back(pod.namespace_name, &pod.labels);
    }
  }

  Linter& linter_;
  // Nothing for a group that has pods; otherwise what NearMiss said.
  std::map<cluster::GroupId, std::optional<std::string>> remedies_;
  std::vector<Labelled> labels_;
  int searches_ = 0;
};

}  // namespace

void LintPodSelectors(Linter& linter) {
  PodSelectors selectors(linter);
  for (const Subject& subject : linter.subjects()) selectors.Check(subject);
  for (const auto& budget : linter.objects().All<api::PodDisruptionBudget>()) selectors.Check(*budget);
  for (const auto& service : linter.objects().All<api::Service>()) selectors.Check(*service);
}

}  // namespace schedlab::lint
