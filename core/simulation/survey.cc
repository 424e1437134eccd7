#include "simulation/survey.h"

#include <algorithm>

#include "api/node_pool.h"
#include "apiserver/store/pages.h"
#include "autoscaler/read_settings.h"
#include "legacy/legacy.h"
#include "simulation/caveats.h"

namespace schedlab::simulation {
namespace {

// So few stay in the processor's cache.
constexpr size_t kSurveyedAtOnce = 128;

void SeeTime(const std::optional<api::Time>& time, Survey& survey) {
  survey.newest = std::max(survey.newest, time.value_or(survey.newest));
}

void SeeTimes(const api::ObjectMeta& metadata, const std::vector<api::Condition>& conditions,
              Survey& survey) {
  SeeTime(metadata.creation_timestamp, survey);
  SeeTime(metadata.deletion_timestamp, survey);
  for (const api::Condition& condition : conditions) SeeTime(condition.last_transition_time, survey);
}

// These two return whether it bears on pools.
bool Look(const api::Ref<api::Node>& node, Survey& survey) {
  SeeTimes(node->metadata, node->conditions, survey);
  return !api::MembershipOf(*node).pool.empty();
}

bool Look(const api::Ref<api::Pod>& pod, Survey& survey) {
  SeeTimes(pod->metadata, pod->status.conditions, survey);
  SeeTime(pod->status.start_time, survey);
  if (pod->IsFinished()) survey.finished.push_back(pod);
  return pod->metadata.IsFromCluster() &&
         std::ranges::any_of(pod->spec->containers, autoscaler::IsAutoscalerContainer);
}

template <typename T>
Survey SurveyOfFew(std::span<const api::Ref<T>> few, const config::Release& release) {
  Survey survey;
  bool bears_on_pools = false;
  for (const auto& object : few) store::Prefetch(object.get());
  for (const auto& object : few) {
    bears_on_pools |= Look(object, survey);
    survey.remarkable.Add(object);
  }
  Diagnostics remarks;
  ReportMissingTaints(survey.remarkable, remarks);
  ReportUnmodelled(survey.remarkable, release, remarks);
  legacy::WarnOfAlphaAnnotations(survey.remarkable, remarks);
  if (!bears_on_pools && remarks.empty()) survey.remarkable = {};
  return survey;
}

template <typename T>
void SurveyAll(std::span<const api::Ref<T>> all, const config::Release& release, const ForEach& for_each,
               Survey& survey) {
  std::vector<Survey> parts((all.size() + kSurveyedAtOnce - 1) / kSurveyedAtOnce);
  for_each(parts.size(), [&](size_t i) {
    const auto rest = all.subspan(i * kSurveyedAtOnce);
    parts[i] = SurveyOfFew(rest.first(std::min(rest.size(), kSurveyedAtOnce)), release);
  });
  for (Survey& part : parts) {
    for (const auto& object : part.remarkable.All<T>()) survey.remarkable.Add(object);
    std::ranges::move(part.finished, std::back_inserter(survey.finished));
    SeeTime(part.newest, survey);
  }
}

}  // namespace

void Survey::Add(std::span<const api::Ref<api::Node>> nodes, const config::Release& release,
                 const ForEach& for_each) {
  SurveyAll(nodes, release, for_each, *this);
}

void Survey::Add(std::span<const api::Ref<api::Pod>> pods, const config::Release& release,
                 const ForEach& for_each) {
  SurveyAll(pods, release, for_each, *this);
}

}  // namespace schedlab::simulation
