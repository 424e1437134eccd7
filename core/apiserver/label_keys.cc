#include "apiserver/label_keys.h"
#include "config/behaviours.h"

namespace schedlab::apiserver {
namespace {

void Merge(const api::StringMap& labels, const std::vector<std::string>& keys, const char* op,
           std::optional<api::LabelSelector>& selector) {
  if (!selector) return;
  for (const std::string& key : keys) {
    if (const std::string* value = labels.Find(key))
      selector->match_expressions.push_back({key, op, {*value}});
  }
}

void Merge(const api::StringMap& labels, api::PodAffinityTerm& term) {
  Merge(labels, term.match_label_keys, "In", term.label_selector);
  Merge(labels, term.mismatch_label_keys, "NotIn", term.label_selector);
}

}  // namespace

void MergeLabelKeys(const api::StringMap& pod_labels, const config::Release& release, api::PodSpec& spec) {
  for (api::PodAffinity* affinity : {&spec.pod_affinity, &spec.pod_anti_affinity}) {
    for (api::PodAffinityTerm& term : affinity->required) Merge(pod_labels, term);
    for (api::WeightedPodAffinityTerm& weighted : affinity->preferred) Merge(pod_labels, weighted.term);
  }
  if (!release.Has(config::Behaviour::kSpreadLabelKeysMerged)) return;
  for (api::TopologySpreadConstraint& constraint : spec.topology_spread_constraints) {
    Merge(pod_labels, constraint.match_label_keys, "In", constraint.label_selector);
  }
}

}  // namespace schedlab::apiserver
