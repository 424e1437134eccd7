#include "controllers/node_lifecycle.h"

#include <utility>

namespace schedlab::controllers {

void NodeLifecycle::OnChange(const Context& context, const store::Change& change) {
  if (const auto* started = std::get_if<store::Start>(&change)) {
    if (IsStranded(context.cluster, started->pod)) stranded_.push_back(started->pod);
  } else if (const auto* node = store::Match<store::Update, api::Node>(change)) {
    if (!node->As<api::Node>()->IsUnreachable()) return;
    for (const PodId pod : context.cluster.SortedPodsOn(node->id)) stranded_.push_back(pod);
  }
}

void NodeLifecycle::Sync(const Context& context) {
  for (const PodId pod : std::exchange(stranded_, {})) {
    if (context.cluster.Exists(pod)) context.cluster.Apply(store::Unready{pod});
  }
}

}  // namespace schedlab::controllers
