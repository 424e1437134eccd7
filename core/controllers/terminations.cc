#include <algorithm>
#include <utility>

#include "api/well_known.h"
#include "controllers/controller.h"

namespace schedlab::controllers {
namespace {

constexpr int64_t kDefaultGraceSeconds = 30;

// The pod garbage collector deletes the terminating pods of such a node, if it is not Ready.
bool IsOutOfService(const api::Node& node) {
  return std::ranges::find(node.taints, api::kTaintOutOfService, &api::Taint::key) != node.taints.end();
}

// Deletes each terminating pod at the end of its grace period. One on a node that does not answer stays,
// until that is out of service.
class Terminations : public Controller {
 public:
  void Start(const Context& context) override {
    for (PodId pod = 0; pod < context.cluster.end_of_pods(); ++pod) {
      if (context.cluster.StateOf(pod).terminating) TakeOver(context, pod);
    }
  }

  void OnChange(const Context& context, const store::Change& change) override {
    if (const auto* told = std::get_if<store::Terminate>(&change)) {
      SetTimer(context, told->pod);
    } else if (const auto* created = store::Match<store::Create, api::Pod>(change)) {
      if (context.cluster.StateOf(created->id).terminating) TakeOver(context, created->id);
    } else if (const auto* node = store::Match<store::Update, api::Node>(change)) {
      const bool answers_again = std::get<api::Ref<api::Node>>(*node->before)->IsUnreachable() &&
                                 !node->As<api::Node>()->IsUnreachable();
      if (!answers_again && !IsOutOfService(*node->As<api::Node>())) return;
      for (const PodId pod : context.cluster.SortedPodsOn(node->id)) {
        if (stranded_.erase(pod) > 0) due_.push_back(pod);
      }
    }
  }

  void OnTimer(uint32_t pod) override { due_.push_back(pod); }

  void OnStep(const Context& context, const StepNotice& step) override {
    std::erase_if(held_, [&](PodId pod) {
      const NodeId node = context.cluster.StateOf(pod).node;
      const bool leaves =
          step.waits || api::Contains(step.drains, node) || api::Contains(step.replaces.nodes, node);
      if (leaves) due_.push_back(pod);
      return leaves;
    });
  }

  void Sync(const Context& context) override {
    for (const PodId pod : std::exchange(due_, {})) {
      // Its kubelet may have evicted it in the meantime.
      if (!context.cluster.Exists(pod)) continue;
      if (IsStranded(context.cluster, pod) &&
          !IsOutOfService(context.cluster.nodes()[context.cluster.StateOf(pod).node])) {
        stranded_.insert(pod);
        continue;
      }
      if (const api::Pod& object = context.PodOf(pod); object.metadata.deletion_timestamp) {
        context.history.departures.emplace(
            pod,
            Departure{PodOutcome::kDeleted, "Killing", "it was terminating in the input", object.node_name});
      }
      context.cluster.DeletePod(pod);
    }
  }

 private:
  static void SetTimer(const Context& context, PodId pod) {
    const auto& grace = context.PodOf(pod).spec->termination_grace_period_seconds;
    context.SetTimer(api::Duration::Seconds(grace.value_or(kDefaultGraceSeconds)), Runs::kAlways, pod);
  }

  // Of one that came terminating. The scheduler meets it first, as it would in the cluster.
  void TakeOver(const Context& context, PodId pod) {
    if (!context.cluster.StateOf(pod).pinned) return;
    if (context.scheduler_only) {
      held_.push_back(pod);
    } else {
      SetTimer(context, pod);
    }
  }

  std::vector<PodId> held_;  // Under schedulerOnly: until a step waits, or drains its node.
  std::vector<PodId> due_;
  std::set<PodId> stranded_;  // Overdue.
};

}  // namespace

extern const Factory kTerminations = Make<Terminations>;

}  // namespace schedlab::controllers
