#include "cluster/pod_groups.h"

namespace schedlab::cluster {

PodQuery PodQuery::Of(const api::PodAffinityTerm& term, const std::string& own_namespace) {
  PodQuery query{term.label_selector, term.namespaces, term.namespace_selector};
  if (query.namespaces.empty() && !query.namespace_selector) query.namespaces = {own_namespace};
  return query;
}

PodGroups::PodGroups(const std::vector<api::Ref<api::Namespace>>& namespaces) {
  for (const auto& one : namespaces) namespaces_[one->metadata.name] = one;
}

void PodGroups::AddPod(PodId id, const api::Pod& pod) {
  const std::vector<GroupId> held = HeldTerms(pod);
  const auto key = std::tie(pod.metadata.namespace_name, pod.metadata.labels, held);
  auto known = class_ids_.find(key);
  if (known == class_ids_.end()) {
    known = class_ids_.emplace(key, classes_.size()).first;
    AddClass(known->first);
  }
  class_of_.push_back(known->second);
  classes_[known->second].pods.push_back(id);
}

GroupId PodGroups::GroupOf(const std::vector<PodQuery>& all_of) {
  const auto [entry, is_new] = group_ids_.try_emplace(all_of, groups_.size());
  const GroupId group = entry->second;
  if (!is_new) return group;
  groups_.push_back({&entry->first});
  for (Posting* posting : Anchors(all_of)) {
    posting->groups.push_back(group);
    for (const ClassId candidate : posting->classes) JoinIfMatching(group, candidate);
  }
  return group;
}

std::vector<GroupId> PodGroups::HeldTerms(const api::Pod& pod) {
  using Kind = AffinityTerm::Kind;
  std::vector<GroupId> held;
  const auto hold = [&](const api::PodAffinityTerm& written, Kind kind, int32_t weight) {
    const GroupId targets = GroupOf({PodQuery::Of(written, pod.metadata.namespace_name)});
    const auto [entry, is_new] = terms_.try_emplace({targets, kind, weight, written.topology_key});
    if (is_new) {
      entry->second = {kind, weight, written.topology_key, targets, static_cast<GroupId>(groups_.size())};
      groups_.emplace_back();
      groups_[targets].terms.push_back(&entry->second);
    }
    held.push_back(entry->second.holders);
  };
  const api::PodSpec& spec = *pod.spec;
  for (const auto& term : spec.pod_affinity.required) hold(term, Kind::kRequiredAffinity, 0);
  for (const auto& term : spec.pod_anti_affinity.required) hold(term, Kind::kRequiredAntiAffinity, 0);
  for (const auto& [weight, term] : spec.pod_affinity.preferred) hold(term, Kind::kPreferred, weight);
  for (const auto& [weight, term] : spec.pod_anti_affinity.preferred) hold(term, Kind::kPreferred, -weight);
  return held;
}

void PodGroups::AddClass(const ClassKey& key) {
  const auto& [namespace_name, labels, held] = key;
  const auto id = static_cast<ClassId>(classes_.size());
  classes_.push_back({&key, {}, held});
  for (const GroupId holders : held) groups_[holders].classes.push_back(id);
  const auto post = [&](Posting& posting) {
    posting.classes.push_back(id);
    for (const GroupId group : posting.groups) JoinIfMatching(group, id);
  };
  post(everything_);
  for (const auto& [label, value] : labels) post(PostingOf(label, value));
}

PodGroups::Posting& PodGroups::PostingOf(const std::string& key, const std::string& value) {
  return postings_[key + '\0' + value];
}

// Postings such that every member of the group is in exactly one: the shortest that a requirement offers.
std::vector<PodGroups::Posting*> PodGroups::Anchors(const std::vector<PodQuery>& all_of) {
  std::vector<Posting*> best = {&everything_};
  size_t best_size = SIZE_MAX;
  const auto consider = [&](const std::string& key, const std::vector<std::string>& values) {
    std::vector<Posting*> postings;
    size_t size = 0;
    for (const std::string& value : values) {
      Posting* posting = &PostingOf(key, value);
      if (api::Contains(postings, posting)) continue;
      postings.push_back(posting);
      size += posting->classes.size() + posting->groups.size();
    }
    if (size < best_size) std::tie(best, best_size) = std::tie(postings, size);
  };
  for (const PodQuery& query : all_of) {
    if (!query.selector) return {};
    for (const auto& [key, value] : query.selector->match_labels) consider(key, {value});
    for (const api::Requirement& requirement : query.selector->match_expressions) {
      if (requirement.op == "In") consider(requirement.key, requirement.values);
    }
  }
  return best;
}

bool PodGroups::Matches(const PodQuery& query, const ClassKey& key) const {
  const auto& [namespace_name, labels, held] = key;
  if (!api::Contains(query.namespaces, namespace_name)) {
    if (!query.namespace_selector) return false;
    const auto found = namespaces_.find(namespace_name);
    const api::StringMap none;
    if (!query.namespace_selector->Matches(found != namespaces_.end() ? found->second->metadata.labels
                                                                      : none))
      return false;
  }
  return query.selector && query.selector->Matches(labels);
}

void PodGroups::JoinIfMatching(GroupId group, ClassId candidate) {
  for (const PodQuery& query : *groups_[group].all_of) {
    if (!Matches(query, *classes_[candidate].key)) return;
  }
  groups_[group].classes.push_back(candidate);
  classes_[candidate].groups.push_back(group);
}

}  // namespace schedlab::cluster
