#include "cluster/pod_groups.h"

namespace schedlab::cluster {
namespace {

// A pod's namespace is indexed as a label under this key, which no label can have.
constexpr const char* kNamespaceKey = " namespace";

const api::LabelSelector* OrNull(const std::optional<api::LabelSelector>& selector) {
  return selector ? &*selector : nullptr;
}

bool AreEqual(const api::LabelSelector* a, const api::LabelSelector* b) {
  return a == b || (a != nullptr && b != nullptr && *a == *b);
}

bool AreEqual(const PodQueryView& a, const PodQuery& b) {
  return AreEqual(a.selector, OrNull(b.selector)) && std::ranges::equal(a.namespaces, b.namespaces) &&
         AreEqual(a.namespace_selector, OrNull(b.namespace_selector));
}

size_t HashOf(const api::StringMap& labels, size_t hash) {
  for (const auto& [key, value] : labels) hash = api::Hash(value, api::Hash(key, hash));
  return hash;
}

size_t HashOf(const PodQueryView& query, size_t hash) {
  for (const std::string& name : query.namespaces) hash = api::Hash(name, hash);
  for (const api::LabelSelector* selector : {query.selector, query.namespace_selector}) {
    if (selector == nullptr) continue;
    hash = HashOf(selector->match_labels, hash);
    for (const api::Requirement& requirement : selector->match_expressions) {
      hash = api::Hash(requirement.key, hash);
      for (const std::string& value : requirement.values) hash = api::Hash(value, hash);
    }
  }
  return hash;
}

bool AreLabelledAlike(const api::Pod& a, const api::Pod& b) {
  return a.metadata.namespace_name == b.metadata.namespace_name && a.metadata.labels == b.metadata.labels;
}

bool AreLabelledAlike(const api::Ref<api::Namespace>& a, const api::Ref<api::Namespace>& b) {
  return a == b || (a && b && a->metadata.labels == b->metadata.labels);
}

}  // namespace

PodQuery PodQuery::Of(const api::PodAffinityTerm& term, const std::string& own_namespace) {
  return PodQueryView::Of(term, own_namespace).Copy();
}

PodQueryView PodQueryView::Of(const PodQuery& query) {
  return {OrNull(query.selector), query.namespaces, OrNull(query.namespace_selector)};
}

PodQueryView PodQueryView::Of(const api::PodAffinityTerm& term, const std::string& own_namespace) {
  PodQueryView query{OrNull(term.label_selector), term.namespaces, OrNull(term.namespace_selector)};
  if (term.namespaces.empty() && !term.namespace_selector) query.namespaces = {&own_namespace, 1};
  return query;
}

PodQuery PodQueryView::Copy() const {
  const auto copy = [](const api::LabelSelector* one) {
    return one != nullptr ? std::optional(*one) : std::nullopt;
  };
  return {copy(selector), {namespaces.begin(), namespaces.end()}, copy(namespace_selector)};
}

void PodGroups::Put(PodId id, const api::Ref<api::Pod>& pod, const api::Ref<api::Namespace>& home) {
  const Class* last = pod->spec == last_spec_ ? &shared_->classes[last_class_] : nullptr;
  if (last == nullptr || last->home != home || !AreLabelledAlike(*pod, *last->first)) {
    last_class_ = Classify(pod, home);
    last_spec_ = pod->spec;
  }
  (id == class_of_.size() ? class_of_.Add(0) : class_of_.Edit(id)) = last_class_;
  InsertSorted(shared_->classes[last_class_].pods, id);
  ++shared_->puts;
}

void PodGroups::Forget(PodId id) {
  Class& own = shared_->classes[class_of_[id]];
  class_of_.Forget(id);
  own.forgotten.push_back(id);
  if (2 * own.forgotten.size() < own.pods.size()) return;
  std::ranges::sort(own.forgotten);
  std::vector<PodId> rest;
  std::ranges::set_difference(own.pods, std::exchange(own.forgotten, {}), std::back_inserter(rest));
  own.pods = std::move(rest);
}

PodGroups::ClassId PodGroups::Classify(const api::Ref<api::Pod>& pod, const api::Ref<api::Namespace>& home) {
  std::vector<GroupId> held = HeldTerms(*pod);
  size_t hash = HashOf(pod->metadata.labels, api::Hash(pod->metadata.namespace_name));
  for (const GroupId holders : held) hash = (hash * 31) + holders;
  const auto known = shared_->class_ids.Find(hash, [&](ClassId id) {
    const Class& other = shared_->classes[id];
    return AreLabelledAlike(*pod, *other.first) && AreLabelledAlike(home, other.home) &&
           std::ranges::equal(held, std::span(other.groups).first(other.held_count));
  });
  if (known) return *known;
  shared_->class_ids.Add(hash, shared_->classes.size());
  const size_t held_count = held.size();
  AddClass({pod, home, held_count, {}, std::move(held)});
  return static_cast<ClassId>(shared_->classes.size() - 1);
}

bool PodGroups::MayExceed(GroupId group, size_t pods) const {
  size_t seen = 0;
  return std::ranges::any_of(ClassesIn(group),
                             [&](ClassId one) { return (seen += shared_->classes[one].pods.size()) > pods; });
}

GroupId PodGroups::GroupOf(const std::vector<PodQuery>& all_of) {
  std::vector<PodQueryView> views;
  views.reserve(all_of.size());
  for (const PodQuery& query : all_of) views.push_back(PodQueryView::Of(query));
  return GroupOfViews(views);
}

GroupId PodGroups::GroupOfViews(std::span<const PodQueryView> all_of) {
  size_t hash = 0;
  for (const PodQueryView& query : all_of) hash = HashOf(query, hash);
  const auto known = shared_->group_ids.Find(hash, [&](GroupId id) {
    return std::ranges::equal(all_of, shared_->groups[id].all_of,
                              [](const auto& a, const auto& b) { return AreEqual(a, b); });
  });
  if (known) return *known;
  const auto group = static_cast<GroupId>(shared_->groups.size());
  shared_->group_ids.Add(hash, group);
  std::vector<PodQuery>& queries = shared_->groups.emplace_back().all_of;
  for (const PodQueryView& query : all_of) queries.push_back(query.Copy());
  for (Posting* posting : Anchors(queries)) {
    posting->groups.push_back(group);
    for (const ClassId candidate : posting->classes) JoinIfMatching(group, candidate);
  }
  return group;
}

std::vector<GroupId> PodGroups::HeldTerms(const api::Pod& pod) {
  using Kind = AffinityTerm::Kind;
  std::vector<GroupId> held;
  const auto hold = [&](const api::PodAffinityTerm& written, Kind kind, int32_t weight) {
    const GroupId targets = GroupOfView(PodQueryView::Of(written, pod.metadata.namespace_name));
    const auto [entry, is_new] = shared_->terms.try_emplace({targets, kind, weight, written.topology_key});
    if (is_new) {
      entry->second = {kind, weight, written.topology_key, targets,
                       static_cast<GroupId>(shared_->groups.size())};
      shared_->groups.emplace_back();
      shared_->groups[targets].terms.push_back(&entry->second);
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

void PodGroups::AddClass(Class added) {
  const auto id = static_cast<ClassId>(shared_->classes.size());
  for (const GroupId holders : added.groups) shared_->groups[holders].classes.push_back(id);
  const api::Pod& first = *shared_->classes.emplace_back(std::move(added)).first;
  const auto post = [&](Posting& posting) {
    posting.classes.push_back(id);
    for (const GroupId group : posting.groups) JoinIfMatching(group, id);
  };
  post(shared_->everything);
  post(PostingOf(kNamespaceKey, first.metadata.namespace_name));
  for (const auto& [label, value] : first.metadata.labels) post(PostingOf(label, value));
}

PodGroups::Posting& PodGroups::PostingOf(const std::string& key, const std::string& value) {
  return shared_->postings[key + '\0' + value];
}

// Postings such that every member of the group is in exactly one: the shortest that a requirement offers.
std::vector<PodGroups::Posting*> PodGroups::Anchors(const std::vector<PodQuery>& all_of) {
  std::vector<Posting*> best = {&shared_->everything};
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
    if (!query.namespace_selector) consider(kNamespaceKey, query.namespaces);
  }
  return best;
}

bool PodGroups::Matches(const PodQuery& query, const Class& candidate) {
  const api::ObjectMeta& pod = candidate.first->metadata;
  if (!api::Contains(query.namespaces, pod.namespace_name)) {
    const api::StringMap none;
    if (!query.namespace_selector ||
        !query.namespace_selector->Matches(candidate.home ? candidate.home->metadata.labels : none))
      return false;
  }
  return query.selector && query.selector->Matches(pod.labels);
}

void PodGroups::JoinIfMatching(GroupId group, ClassId candidate) {
  for (const PodQuery& query : shared_->groups[group].all_of) {
    if (!Matches(query, shared_->classes[candidate])) return;
  }
  shared_->groups[group].classes.push_back(candidate);
  shared_->classes[candidate].groups.push_back(group);
}

}  // namespace schedlab::cluster
