#include "apiserver/admission/webhook_samples.h"

#include <fmt/format.h>

#include <map>
#include <tuple>
#include <unordered_map>

#include "api/names.h"
#include "api/well_known.h"

namespace schedlab::apiserver {
namespace {

// It rises with each change to the spec. A pod has one from 1.33 on.
bool HasLaterGeneration(const api::ObjectMeta& object) {
  return api::ParseWholeNumber(object.origin["metadata"]["generation"].text()).value_or(1) > 1;
}

bool WasEdited(const api::Pod& pod) {
  return HasLaterGeneration(pod.metadata) ||
         std::ranges::any_of(pod.status.conditions,
                             [](const api::Condition& one) { return one.type.starts_with("PodResize"); });
}

std::string KeyOfOwner(std::string_view namespace_name, const api::OwnerReference& owner) {
  // The kind of a custom workload has its group after it.
  return fmt::format("{}/{}/{}", namespace_name, owner.kind.substr(0, owner.kind.find('.')), owner.name);
}

// Whose pods they are in the end. Null if they are the maker's own.
const api::OwnerReference* OwnerAbove(const api::ObjectMeta& maker) {
  return maker.kind == "ReplicaSet" || maker.kind == "Job" ? maker.Controller() : nullptr;
}

// Timestamps are in seconds, so a tie goes to the pod that has more.
using Worth = std::tuple<bool, std::optional<api::Time>, size_t>;
Worth WorthIfUnedited(const api::Pod& pod) {
  return {true, pod.metadata.creation_timestamp,
          pod.spec->containers.size() + pod.spec->init_containers.size()};
}

Worth WorthOf(const api::Pod& pod) {
  Worth worth = WorthIfUnedited(pod);
  std::get<0>(worth) = !WasEdited(pod);
  return worth;
}

// A workload that pods name as their controller.
class Maker {
 public:
  explicit Maker(const api::Workload& object) : object_(&object) {
    const api::ObjectMeta& metadata = object.metadata;
    if (metadata.kind == "StatefulSet") {
      label_ = "controller-revision-hash";
      revision_ = metadata.origin["status"]["updateRevision"].text();
    } else if (metadata.kind == "DaemonSet") {
      label_ = "pod-template-generation";
      revision_ = metadata.annotations.Get(api::kAnnotationTemplateGeneration);
    } else {
      // The template of a ReplicaSet that stands alone can be edited, and its pods then stay as they are.
      is_fixed_ = metadata.kind == "Job" || OwnerAbove(metadata) != nullptr || !HasLaterGeneration(metadata);
    }
  }

  void Consider(const api::Pod& pod) {
    if (!HasMade(pod)) return;
    pods_.push_back(&pod);
    if (best_ != nullptr && WorthIfUnedited(pod) <= best_worth_) return;  // Far quicker to tell.
    if (const Worth worth = WorthOf(pod); best_ == nullptr || best_worth_ < worth)
      std::tie(best_, best_worth_) = std::pair(&pod, worth);
  }

  const api::Workload& object() const { return *object_; }
  const std::vector<const api::Pod*>& pods() const { return pods_; }
  const api::Pod* best() const { return best_; }

 private:
  bool HasMade(const api::Pod& pod) const {
    const api::ObjectMeta& metadata = pod.metadata;
    // One of another name was adopted.
    if (!metadata.generate_name.starts_with(object_->metadata.name) &&
        !metadata.name.starts_with(object_->metadata.name))
      return false;
    return is_fixed_ || (!revision_.empty() && metadata.labels.Get(label_) == revision_);
  }

  const api::Workload* object_;
  bool is_fixed_ = false;   // Whether it has only ever had this template.
  std::string_view label_;  // Otherwise, the pods of this template have this label with this value.
  std::string revision_;
  std::vector<const api::Pod*> pods_;
  const api::Pod* best_ = nullptr;
  Worth best_worth_;
};

// Of two copies of an object the first is the dump's, and the other an export that may have been edited.
std::vector<Maker> FindMakers(std::span<const api::DecodedObject* const> input) {
  std::vector<Maker> makers;
  std::unordered_map<std::string_view, size_t> by_uid;
  for (const api::DecodedObject* decoded : input) {
    const auto* workload = std::get_if<api::Ref<api::Workload>>(&decoded->object);
    if (workload == nullptr || !decoded->error.empty()) continue;
    const api::ObjectMeta& metadata = (*workload)->metadata;
    if (metadata.IsFromCluster() && by_uid.emplace(metadata.uid, makers.size()).second)
      makers.emplace_back(**workload);
  }
  auto maker = by_uid.end();  // Replicas follow one another.
  for (const api::DecodedObject* decoded : makers.empty() ? input.first(0) : input) {
    const auto* pod = std::get_if<api::Ref<api::Pod>>(&decoded->object);
    if (pod == nullptr || !decoded->error.empty() || !(*pod)->metadata.IsFromCluster()) continue;
    const api::OwnerReference* owner = (*pod)->metadata.Controller();
    if (owner == nullptr) continue;
    if (maker == by_uid.end() || maker->first != owner->uid) maker = by_uid.find(owner->uid);
    if (maker != by_uid.end()) makers[maker->second].Consider(**pod);
  }
  return makers;
}

}  // namespace

bool Sample::IsEdited() const { return WasEdited(*pod); }

std::vector<Sample> FindSamples(std::span<const api::DecodedObject* const> input) {
  std::vector<Sample> samples;
  std::unordered_map<std::string, size_t> by_workload;
  for (const Maker& maker : FindMakers(input)) {
    if (maker.pods().empty()) continue;
    const api::Pod* best = maker.best();
    const api::OwnerReference* above = OwnerAbove(maker.object().metadata);
    Sample sample{
        KeyOfOwner(best->metadata.namespace_name, above != nullptr ? *above : *best->metadata.Controller()),
        best, &maker.object(), maker.pods()};
    const auto [known, is_new] = by_workload.emplace(sample.workload, samples.size());
    if (is_new) {
      samples.push_back(std::move(sample));
    } else if (WorthOf(*samples[known->second].pod) < WorthOf(*best)) {
      samples[known->second] = std::move(sample);
    }
  }
  return samples;
}

std::string WorkloadKey(const store::Store& store, const api::ObjectMeta& pod) {
  const api::OwnerReference* owner = pod.Controller();
  if (owner == nullptr) return {};
  const auto maker = store.Find<api::Workload>(pod.namespace_name, owner->name, owner->kind);
  const api::OwnerReference* above = maker ? OwnerAbove(maker->metadata) : nullptr;
  return KeyOfOwner(pod.namespace_name, above != nullptr ? *above : *owner);
}

}  // namespace schedlab::apiserver
