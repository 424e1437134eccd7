#include "simulation/survey.h"

#include <algorithm>

#include "apiserver/store/pages.h"
#include "autoscaler/read_settings.h"
#include "legacy/legacy.h"
#include "simulation/caveats.h"

namespace schedlab::simulation {
namespace {

// So few stay in the processor's cache.
constexpr size_t kSurveyedAtOnce = 128;

Survey SurveyOfFew(std::span<const api::Ref<api::Pod>> pods, const config::Release& release) {
  Survey survey;
  bool has_autoscaler = false;
  for (const auto& pod : pods) store::Prefetch(pod.get());
  for (const auto& pod : pods) {
    survey.newest = std::max(NewestOf(survey.newest, pod->metadata, pod->status.conditions),
                             pod->status.start_time.value_or(survey.newest));
    if (pod->IsFinished()) survey.finished.push_back(pod);
    has_autoscaler |= pod->metadata.IsFromCluster() &&
                      std::ranges::any_of(pod->spec->containers, autoscaler::IsAutoscalerContainer);
  }
  const api::Objects objects = api::Objects().WithPods({pods.begin(), pods.end()});
  Diagnostics remarks;
  ReportUnmodelled(objects, release, remarks);
  legacy::WarnOfAlphaAnnotations(objects, remarks);
  if (has_autoscaler || !remarks.empty()) survey.remarkable = objects.All<api::Pod>();
  return survey;
}

}  // namespace

api::Time NewestOf(api::Time since, const api::ObjectMeta& metadata,
                   const std::vector<api::Condition>& conditions) {
  const auto see = [&](const std::optional<api::Time>& time) {
    since = std::max(since, time.value_or(since));
  };
  see(metadata.creation_timestamp);
  see(metadata.deletion_timestamp);
  for (const api::Condition& condition : conditions) see(condition.last_transition_time);
  return since;
}

void Survey::Add(std::span<const api::Ref<api::Pod>> pods, const config::Release& release,
                 const ForEach& for_each) {
  std::vector<Survey> parts((pods.size() + kSurveyedAtOnce - 1) / kSurveyedAtOnce);
  for_each(parts.size(), [&](size_t i) {
    const auto rest = pods.subspan(i * kSurveyedAtOnce);
    parts[i] = SurveyOfFew(rest.first(std::min(rest.size(), kSurveyedAtOnce)), release);
  });
  for (Survey& part : parts) {
    std::ranges::move(part.remarkable, std::back_inserter(remarkable));
    std::ranges::move(part.finished, std::back_inserter(finished));
    newest = std::max(newest, part.newest);
  }
}

}  // namespace schedlab::simulation
