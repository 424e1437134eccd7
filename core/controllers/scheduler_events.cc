#include "controllers/scheduler_events.h"

#include <utility>

#include "scheduler/scheduler.h"

namespace schedlab::controllers {

void SchedulerEvents::OnChange(const Context& context, const store::Change& change) {
  if (const auto* created = store::Match<store::Create, api::Pod>(change)) {
    if (context.cluster.StateOf(created->id).pinned) {
      context.scheduler.OnClusterChanged();
    } else {
      arrived_.push_back(created->id);
    }
  } else if (const auto* updated = store::Match<store::Update, api::Pod>(change)) {
    const api::Pod& before = *std::get<api::Ref<api::Pod>>(*updated->before);
    const api::Pod& now = *updated->As<api::Pod>();
    if (*before.spec == *now.spec && before.metadata.labels == now.metadata.labels) return;
    if (context.scheduler.Withdraw(updated->id)) arrived_.push_back(updated->id);
  } else if (const auto* deleted = store::Match<store::Delete, api::Pod>(change)) {
    context.scheduler.OnPodDeleted(deleted->id);
  } else if (const auto* told = std::get_if<store::Terminate>(&change); told != nullptr && !told->preempted) {
    context.scheduler.OnClusterChanged();
  }
}

void SchedulerEvents::Sync(const Context& context) {
  for (const PodId pod : std::exchange(arrived_, {})) {
    if (context.cluster.Exists(pod)) context.scheduler.Add(pod);
  }
}

}  // namespace schedlab::controllers
