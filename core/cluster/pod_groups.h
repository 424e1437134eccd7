#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "api/hash_index.h"
#include "api/pod.h"
#include "api/policy.h"
#include "apiserver/store/pages.h"
#include "cluster/ids.h"

namespace schedlab::cluster {

// The pods that match `selector`, in one of `namespaces` or in one that matches `namespace_selector`.
struct PodQuery {
  std::optional<api::LabelSelector> selector;
  std::vector<std::string> namespaces;
  std::optional<api::LabelSelector> namespace_selector;

  // What a term of a pod in `own_namespace` selects.
  static PodQuery Of(const api::PodAffinityTerm& term, const std::string& own_namespace);
};

// The same, for asking without a copy. It points into what it was made from.
struct PodQueryView {
  const api::LabelSelector* selector = nullptr;
  std::span<const std::string> namespaces;
  const api::LabelSelector* namespace_selector = nullptr;

  static PodQueryView Of(const PodQuery& query);
  static PodQueryView Of(const api::PodAffinityTerm& term, const std::string& own_namespace);
  PodQuery Copy() const;
};

// A pod affinity or anti-affinity term, once for all the pods that have it.
struct AffinityTerm {
  enum class Kind : uint8_t { kRequiredAffinity, kRequiredAntiAffinity, kPreferred };

  Kind kind;
  int32_t weight;  // Of a preferred term; negative for anti-affinity.
  std::string topology_key;
  GroupId targets;
  GroupId holders;  // A pod that has the term twice is a member twice.
};

// Which pods each selector matches, and which selectors match each pod. Pods with equal namespace, labels
// and terms form a class, and a class meets a selector at most once, and only if they share a label.
// It knows nothing of where pods are. Copies share the classes and groups, which only grow.
class PodGroups {
 public:
  // Of a new pod, which has the next id, or a known one. `home` is its namespace, or null.
  void Put(PodId id, const api::Ref<api::Pod>& pod, const api::Ref<api::Namespace>& home);
  // Of a pod that no copy has any more.
  void Forget(PodId id);
  // Grows with what the copies share.
  size_t weight() const { return shared_->puts + shared_->groups.size(); }
  // Equal for pods that have the same namespace, labels and terms.
  uint32_t ClassOf(PodId pod) const { return class_of_[pod]; }
  // The group of the pods that match every one of the queries.
  GroupId GroupOf(const std::vector<PodQuery>& all_of);
  GroupId GroupOfViews(std::span<const PodQueryView> all_of);
  GroupId GroupOfView(const PodQueryView& query) { return GroupOfViews({&query, 1}); }

  const std::vector<GroupId>& GroupsOf(PodId pod) const { return shared_->classes[class_of_[pod]].groups; }
  std::span<const uint32_t> ClassesIn(GroupId group) const { return shared_->groups[group].classes; }
  bool Contains(GroupId group, PodId pod) const { return api::Contains(GroupsOf(pod), group); }

  // The first that was put in the pod's class, here or in a copy.
  PodId EldestLike(PodId pod) const { return shared_->classes[ClassOf(pod)].pods.front(); }

  // Whether ForEachMember has more than so many to look at.
  bool MayExceed(GroupId group, size_t pods) const;
  // Pods that have been deleted too.
  template <typename Visit>
  void ForEachMember(GroupId group, Visit visit) const {
    for (const ClassId member : shared_->groups[group].classes) {
      for (const PodId pod : shared_->classes[member].pods) {
        if (pod < class_of_.size() && class_of_[pod] == member) visit(pod);
      }
    }
  }

  // Visits the terms, of any pod, that select this pod.
  template <typename Visit>
  void ForEachTermOn(PodId pod, Visit visit) const {
    for (const GroupId group : GroupsOf(pod)) {
      for (const AffinityTerm* term : shared_->groups[group].terms) visit(*term);
    }
  }

 private:
  using ClassId = uint32_t;
  using TermKey = std::tuple<GroupId, AffinityTerm::Kind, int32_t, std::string>;

  struct Class {
    api::Ref<api::Pod> first;
    api::Ref<api::Namespace> home;
    size_t held_count;        // The first of `groups` are the holder groups of its terms.
    std::vector<PodId> pods;  // That it has, or had, in any copy.
    std::vector<GroupId> groups;
    std::vector<PodId> forgotten;  // They leave `pods` together.
  };
  struct Group {
    std::vector<PodQuery> all_of;  // Empty for the holders of a term.
    std::vector<ClassId> classes;
    std::vector<const AffinityTerm*> terms;  // Those that have it as their target.
  };
  // The classes that have some label, and the groups whose members must have it.
  struct Posting {
    std::vector<ClassId> classes;
    std::vector<GroupId> groups;
  };

  struct Shared {
    std::deque<Class> classes;
    std::deque<Group> groups;
    api::HashIndex class_ids;
    api::HashIndex group_ids;
    std::map<TermKey, AffinityTerm> terms;
    std::unordered_map<std::string, Posting> postings;
    size_t puts = 0;
    Posting everything;  // Every class, and the groups that require no particular label.
  };

  std::vector<GroupId> HeldTerms(const api::Pod& pod);
  ClassId Classify(const api::Ref<api::Pod>& pod, const api::Ref<api::Namespace>& home);
  void AddClass(Class added);
  Posting& PostingOf(const std::string& key, const std::string& value);
  std::vector<Posting*> Anchors(const std::vector<PodQuery>& all_of);
  static bool Matches(const PodQuery& query, const Class& candidate);
  void JoinIfMatching(GroupId group, ClassId candidate);

  std::shared_ptr<Shared> shared_ = std::make_shared<Shared>();
  store::Pages<ClassId> class_of_;
  // The last that was put.
  api::Ref<api::PodSpec> last_spec_;
  ClassId last_class_ = 0;
};

}  // namespace schedlab::cluster
