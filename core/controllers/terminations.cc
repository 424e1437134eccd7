#include <algorithm>
#include <utility>

#include "controllers/controller.h"

namespace schedlab::controllers {
namespace {

constexpr int64_t kDefaultGraceSeconds = 30;

// Deletes each pod that was told to stop, at the end of its grace period. One on a node that does not answer
// stays. One that came terminating stays until a step waits, or drains its node.
class Terminations : public Controller {
 public:
  void Start(const Context& context) override {
    any_held_ = std::ranges::any_of(context.store().pod_states(), &store::PodState::terminating);
  }

  void OnChange(const Context& context, const store::Change& change) override {
    if (const auto* told = std::get_if<store::Terminate>(&change)) {
      const auto& grace = context.PodOf(told->pod).spec->termination_grace_period_seconds;
      context.SetTimer(api::Duration::Seconds(grace.value_or(kDefaultGraceSeconds)), Runs::kAlways,
                       told->pod);
    } else if (const auto* created = store::Match<store::Create, api::Pod>(change)) {
      any_held_ |= context.cluster.StateOf(created->id).terminating;
    }
  }

  void OnTimer(uint32_t pod) override { due_.push_back(pod); }

  void OnStep(const Context& context, const StepNotice& step) override {
    if (!any_held_) return;
    any_held_ = !step.waits;
    for (const NodeId node : step.waits ? context.cluster.nodes().in_arrival_order() : step.drains)
      Release(context, node);
  }

  void Sync(const Context& context) override {
    for (const PodId pod : std::exchange(due_, {})) {
      // Its kubelet may have evicted it in the meantime.
      if (context.cluster.Exists(pod) && !IsStranded(context.cluster, pod)) context.cluster.DeletePod(pod);
    }
  }

 private:
  void Release(const Context& context, NodeId node) {
    for (const PodId pod : context.cluster.SortedPodsOn(node)) {
      if (context.cluster.IsActive(pod) || !context.PodOf(pod).metadata.deletion_timestamp) continue;
      if (IsStranded(context.cluster, pod)) {
        any_held_ = true;
        continue;
      }
      context.history.departures.emplace(
          pod, Departure{PodOutcome::kDeleted, "Killing", "it was terminating in the input",
                         context.PodOf(pod).node_name});
      due_.push_back(pod);
    }
  }

  bool any_held_ = false;  // Whether some pod that came terminating may still be there.
  std::vector<PodId> due_;
};

}  // namespace

extern const Factory kTerminations = Make<Terminations>;

}  // namespace schedlab::controllers
