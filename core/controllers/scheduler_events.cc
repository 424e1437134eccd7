#include <utility>

#include "api/dump_report.h"
#include "apiserver/api_server.h"
#include "controllers/controller.h"
#include "scheduler/scheduler.h"

namespace schedlab::controllers {
namespace {

// kube-scheduler's event handlers: they queue the pods that need a node, and tell it when to try again.
class SchedulerEvents : public Controller {
 public:
  void OnChange(const Context& context, const store::Change& change) override {
    if (const auto* created = store::Match<store::Create, api::Pod>(change)) {
      if (context.cluster.StateOf(created->id).pinned) {
        context.scheduler.OnClusterChanged();
      } else {
        arrived_.push_back(created->id);
      }
    } else if (const auto* updated = store::Match<store::Update, api::Pod>(change)) {
      const api::Pod& before = *std::get<api::Ref<api::Pod>>(*updated->before);
      const api::Pod& now = *updated->As<api::Pod>();
      if (IsGivenClaims(context, updated->id, before, now)) context.scheduler.OnReleased();
      if ((before.spec == now.spec || *before.spec == *now.spec) &&
          before.metadata.labels == now.metadata.labels)
        return;
      if (context.scheduler.Withdraw(updated->id)) arrived_.push_back(updated->id);
    } else if (const auto* deleted = store::Match<store::Delete, api::Pod>(change)) {
      context.scheduler.OnPodDeleted(deleted->id);
    } else if (const auto* told = std::get_if<store::Terminate>(&change);
               told != nullptr && !told->preempted) {
      context.scheduler.OnClusterChanged();
    } else if (!context.cluster.devices().empty() && store::IsWrite(change)) {
      OnDeviceChange(context, change);
    }
  }

  void Sync(const Context& context) override {
    if (arrived_.empty()) return;
    const auto& report = context.server.settings().dump_report;
    const bool lacks_nodes = report && report->Lacks("Node");
    const std::vector<PodId> arrived = std::exchange(arrived_, {});
    for (size_t i = 0; i < arrived.size(); ++i) {
      context.cluster.pods().Prefetch(std::span(arrived).subspan(i));
      const PodId pod = arrived[i];
      if (!context.cluster.Exists(pod)) continue;
      if (lacks_nodes && context.scheduler.DecisionOn(pod) == nullptr &&
          context.PodOf(pod).spec->scheduling_gates.empty())
        context.scheduler.Believe(pod, PodOutcome::kUnschedulable,
                                  "its place cannot be judged without the nodes");
      context.scheduler.Add(pod);
    }
  }

 private:
  static bool IsGivenClaims(const Context& context, PodId pod, const api::Pod& before, const api::Pod& now) {
    const scheduler::Decision* decision = context.scheduler.DecisionOn(pod);
    return before.status.claims != now.status.claims && decision != nullptr &&
           decision->outcome == PodOutcome::kGated;
  }

  static void OnDeviceChange(const Context& context, const store::Change& change) {
    if (const auto* updated = store::Match<store::Update, api::ResourceClaim>(change)) {
      const api::ResourceClaimStatus& before =
          std::get<api::Ref<api::ResourceClaim>>(*updated->before)->status;
      if (before.allocation && !updated->As<api::ResourceClaim>()->status.allocation)
        context.scheduler.OnReleased();
    } else if (store::Match<store::Delete, api::ResourceClaim>(change) != nullptr) {
      context.scheduler.OnReleased();
    } else if (store::MatchPut<api::ResourceSlice>(change) != nullptr ||
               store::MatchPut<api::DeviceClass>(change) != nullptr) {
      context.scheduler.OnClusterChanged();
    }
  }

  std::vector<PodId> arrived_;
};

}  // namespace

extern const Factory kSchedulerEvents = Make<SchedulerEvents>;

}  // namespace schedlab::controllers
