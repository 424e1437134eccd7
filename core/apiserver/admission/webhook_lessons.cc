#include "apiserver/admission/webhook_lessons.h"

#include <algorithm>

#include "api/well_known.h"

namespace schedlab::apiserver {
namespace {

using Webhooks = api::MutatingWebhookConfiguration;

// Each costs a pass over the samples, and a look at every new pod. Rarer additions stay with their workloads.
constexpr size_t kMaxCustoms = 64;

// What pods meet in admission, as the dump had it before any change.
store::Store SurroundingsIn(std::span<const api::DecodedObject* const> input) {
  store::Store dump;
  for (const api::DecodedObject* decoded : input) {
    const api::Object& object = decoded->object;
    const bool is_met = std::holds_alternative<api::Ref<api::Namespace>>(object) ||
                        std::holds_alternative<api::Ref<api::RuntimeClass>>(object) ||
                        std::holds_alternative<api::Ref<api::LimitRange>>(object) ||
                        std::holds_alternative<api::Ref<Webhooks>>(object);
    if (is_met && decoded->error.empty() && api::MetadataOf(object).IsFromCluster() && !dump.IdOf(object))
      dump.Put(object);
  }
  return dump;
}

class Learner {
 public:
  Learner(std::span<const api::DecodedObject* const> input, const Settings& settings)
      : samples_(FindSamples(input)) {
    if (samples_.empty()) return;
    dump_ = SurroundingsIn(input);
    dump_.ForEach<Webhooks>([&](const api::Ref<Webhooks>& one) {
      has_webhooks_ |= std::ranges::any_of(one->webhooks, &api::MutatingWebhook::sees_new_pods);
    });
    for (const Sample& sample : samples_) {
      Case& one = cases_.emplace_back(
          Case{&sample, WebhooksFor(dump_, sample.pod->metadata.namespace_name, LabelsAtCreation(sample)),
               FindAdditions(sample, dump_, settings)});
      for (const std::string& webhook : one.selected_by) {
        ++selected_[webhook];
        for (const Addition& addition : one.additions) ++showing_[{webhook, addition.name}];
      }
    }
  }

  Lessons Finish() && {
    for (Case& one : cases_) Attribute(one);
    std::vector<const Group*> groups;
    groups.reserve(groups_.size());
    for (const auto& [key, group] : groups_) groups.push_back(&group);
    // Names must not decide the order, since a link may hide them.
    std::ranges::sort(groups, {}, [](const Group* group) { return group->rank; });
    if (groups.size() > kMaxCustoms) {
      std::ranges::stable_sort(groups, std::greater(),
                               [](const Group* group) { return group->members.size(); });
      groups.resize(kMaxCustoms);
    }
    for (const Group* group : groups) Generalize(*group);
    return std::move(lessons_);
  }

 private:
  struct Case {
    const Sample* sample;
    std::vector<std::string> selected_by;
    std::vector<Addition> additions;

    const api::ObjectMeta& pod() const { return sample->pod->metadata; }
  };

  // The lessons that have one name and the same webhooks.
  struct Group {
    size_t rank;
    std::vector<std::pair<const Case*, Lesson*>> members;
  };

  // Of those that select the pod, the ones whose pods have this addition most often and lack it least.
  std::vector<std::string> Explainers(const Case& one, const Addition& addition) const {
    std::vector<std::string> best;
    int64_t highest = INT64_MIN;
    for (const std::string& webhook : one.selected_by) {
      const int64_t score = (2 * showing_.at({webhook, addition.name})) - selected_.at(webhook);
      if (score > highest) best.clear();
      highest = std::max(highest, score);
      if (score == highest) best.push_back(webhook);
    }
    return best;
  }

  void Attribute(Case& one) {
    std::vector<Lesson>& own = lessons_.by_workload[one.sample->workload];
    const auto container = std::ranges::find(one.additions, Addition::Kind::kContainer, &Addition::kind);
    if (has_webhooks_ && one.selected_by.empty() && container != one.additions.end()) {
      lessons_.lapsed.emplace(one.sample->workload, Lesson{*container, one.sample->pod});
      return;
    }
    const bool only_labels = std::ranges::all_of(one.additions, [](const Addition& addition) {
      return addition.kind == Addition::Kind::kLabel || addition.kind == Addition::Kind::kSecurityContext;
    });
    for (const Addition& addition : one.additions) {
      Lesson lesson{addition, one.sample->pod};
      if (addition.reach != Addition::Reach::kCluster) lesson.webhooks = Explainers(one, addition);
      // Controllers and people label pods too. It takes a webhook that has done so to all its pods.
      if (only_labels && addition.kind == Addition::Kind::kLabel &&
          (lesson.webhooks.empty() ||
           showing_.at({lesson.webhooks[0], addition.name}) < selected_.at(lesson.webhooks[0])))
        continue;
      own.push_back(std::move(lesson));
    }
    for (Lesson& lesson : own) {
      for (const std::string& webhook : lesson.webhooks) {
        lessons_.seen_at_work.insert(webhook);
        const std::optional<api::Time> made = one.pod().creation_timestamp;
        std::optional<api::Time>& first = at_work_since_[{webhook, one.pod().namespace_name}];
        first = api::Earliest(first, made);
      }
      const Addition::Reach reach = lesson.addition.reach;
      if (reach == Addition::Reach::kWorkload ||
          (reach == Addition::Reach::kWebhook && lesson.webhooks.empty()))
        continue;
      groups_.try_emplace({lesson.addition.name, lesson.webhooks}, Group{groups_.size()})
          .first->second.members.emplace_back(&one, &lesson);
    }
  }

  // Whether the webhook was surely called for a pod that it selects today. The pod may be older than the
  // webhook, or than the label that made its namespace take part.
  bool WasCalledFor(const Case& one, const std::string& webhook) const {
    const auto has_worked = [&](const Lesson& lesson) { return api::Contains(lesson.webhooks, webhook); };
    if (std::ranges::any_of(lessons_.by_workload.at(one.sample->workload), has_worked)) return true;
    const api::Ref<Webhooks> object = dump_.Find<Webhooks>({}, webhook);
    if (object->Selects({}, {})) return one.pod().creation_timestamp > object->metadata.creation_timestamp;
    const auto since = at_work_since_.find({webhook, one.pod().namespace_name});
    return since != at_work_since_.end() && one.pod().creation_timestamp > since->second;
  }

  // Whether it could have got the addition, and has not.
  bool WentWithout(const Case& one, const Lesson& lesson) const {
    const Addition& addition = lesson.addition;
    if (std::ranges::find(one.additions, addition.name, &Addition::name) != one.additions.end() ||
        !addition.suits(one.pod().labels, *one.sample->pod->spec))
      return false;
    if (lesson.webhooks.empty())
      return one.pod().creation_timestamp > lesson.seen_in->metadata.creation_timestamp;
    return std::ranges::all_of(lesson.webhooks, [&](const std::string& webhook) {
      return api::Contains(one.selected_by, webhook) && WasCalledFor(one, webhook);
    });
  }

  api::StringMap AnnotationsOf(const Case& one) const {
    return AnnotationsInForce(dump_, one.pod().namespace_name,
                              one.sample->maker->pod_template->metadata.annotations);
  }

  // Keeps the switches that the case has, or those that it lacks.
  void KeepSwitches(api::StringMap& switches, const Case& one, bool if_present) const {
    if (switches.empty()) return;
    const api::StringMap annotations = AnnotationsOf(one);
    for (const auto& [key, value] : api::StringMap(switches)) {
      const std::string* own = annotations.Find(key);
      if ((own != nullptr && *own == value) != if_present) switches.Erase(key);
    }
  }

  void Generalize(const Group& group) {
    std::map<std::string_view, size_t> votes;
    for (const auto& [one, lesson] : group.members) ++votes[lesson->addition.detail];
    const Lesson& usual =
        *std::ranges::max(group.members, {}, [&](const auto& member) {
           return std::pair(votes[member.second->addition.detail], member.first->pod().creation_timestamp);
         }).second;
    // A value that differs by workload is computed, and there is no telling how.
    if (votes.size() > 1 && usual.addition.kind != Addition::Kind::kContainer) return;

    Custom custom{usual, AnnotationsOf(*group.members[0].first)};
    for (const auto& [one, lesson] : group.members) {
      KeepSwitches(custom.switches, *one, /*if_present=*/true);
      lesson->custom = lessons_.customs.size();
    }
    for (const Case& one : cases_) {
      if (!WentWithout(one, usual)) continue;
      KeepSwitches(custom.switches, one, /*if_present=*/false);
      custom.exempt.insert(one.sample->workload);
    }
    if (custom.exempt.empty()) custom.switches = {};
    custom.is_default = custom.switches.empty() && custom.exempt.size() < group.members.size();
    lessons_.customs.push_back(std::move(custom));
  }

  std::vector<Sample> samples_;
  store::Store dump_;
  bool has_webhooks_ = false;  // For pods.
  std::vector<Case> cases_;
  // By webhook, how many samples it selects. By that and an addition's name, how many of those have it.
  std::map<std::string, int64_t> selected_;
  std::map<std::pair<std::string, std::string>, int64_t> showing_;
  // By webhook and namespace, the age of the oldest sample that shows its work.
  std::map<std::pair<std::string, std::string>, std::optional<api::Time>> at_work_since_;
  std::map<std::pair<std::string, std::vector<std::string>>, Group> groups_;
  Lessons lessons_;
};

}  // namespace

Lessons Learn(std::span<const api::DecodedObject* const> input, const Settings& settings) {
  Lessons lessons = Learner(input, settings).Finish();
  lessons.is_blank =
      lessons.customs.empty() && lessons.lapsed.empty() &&
      std::ranges::all_of(lessons.by_workload, [](const auto& one) { return one.second.empty(); });
  return lessons;
}

api::StringMap AnnotationsInForce(const store::Store& store, std::string_view namespace_name,
                                  const api::StringMap& own) {
  api::StringMap all;
  const auto add = [&](const api::StringMap& annotations) {
    for (const auto& [key, value] : annotations) {
      if (key != "kubectl.kubernetes.io/restartedAt" &&
          key != "kubectl.kubernetes.io/last-applied-configuration")
        all[key] = value;
    }
  };
  if (const auto home = store.Find<api::Namespace>({}, namespace_name)) add(home->metadata.annotations);
  add(own);
  return all;
}

std::vector<std::string> WebhooksFor(const store::Store& store, std::string_view namespace_name,
                                     const api::StringMap& labels) {
  std::vector<std::string> names;
  if (store.TableOf<Webhooks>().id_limit() == 0) return names;
  const auto home = store.Find<api::Namespace>({}, namespace_name);
  api::StringMap home_labels = home ? home->metadata.labels : api::StringMap();
  home_labels[api::kLabelNamespaceName] = namespace_name;
  store.ForEach<Webhooks>([&](const api::Ref<Webhooks>& one) {
    if (one->Selects(home_labels, labels)) names.push_back(one->metadata.name);
  });
  return names;
}

}  // namespace schedlab::apiserver
