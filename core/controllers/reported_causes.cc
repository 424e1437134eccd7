#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "api/dump_report.h"
#include "api/forms.h"
#include "api/scheduler_message.h"
#include "apiserver/api_server.h"
#include "controllers/controller.h"
#include "plugins/in_tree.h"
#include "plugins/volumes/provisioning.h"
#include "scheduler/scheduler.h"

namespace schedlab::controllers {
namespace {

// Few conditions need theirs, so it is not decoded.
std::string_view MessageOfCondition(const api::Pod& pod, std::string_view type) {
  for (const document::Value condition : pod.metadata.origin["status"]["conditions"]) {
    if (condition["type"].text() == type) return condition["message"].text();
  }
  return {};
}

// Then the input describes the cluster's own scheduler, whose words may be any.
bool HasMoreThanInTreePlugins(const scheduler::Scheduler& scheduler) {
  const framework::Registry in_tree = plugins::InTreeRegistry();
  const auto any_foreign = [&](const auto& enabled) {
    return std::ranges::any_of(enabled,
                               [&](const auto& one) { return !in_tree.entries().contains(one.name); });
  };
  return !scheduler.handle().extenders.empty() ||
         std::ranges::any_of(scheduler.profiles(), [&](const scheduler::Profile& profile) {
           const framework::PluginSet& set = profile.framework.plugins();
           return any_foreign(set.At<framework::PreFilterPlugin>()) ||
                  any_foreign(set.At<framework::FilterPlugin>()) ||
                  any_foreign(set.At<framework::ReservePlugin>()) ||
                  any_foreign(set.At<framework::PermitPlugin>()) ||
                  any_foreign(set.At<framework::PreBindPlugin>());
         });
}

// Whether a claim still lacks its volume, for a cause that the input does not show.
bool HasUnexplainedClaim(const cluster::Cluster& cluster, const api::Pod& pod) {
  const cluster::Storage storage = cluster.storage();
  return std::ranges::any_of(pod.spec->volumes, [&](const api::Volume& volume) {
    const std::string name = pod.ClaimName(volume);
    if (name.empty()) return false;
    const auto claim = storage.FindClaim(pod.metadata.namespace_name, name);
    return !claim || (!claim->IsFullyBound() && plugins::WasLeftUnbound(storage, *claim) &&
                      !plugins::LacksProvisioner(cluster, *storage.FindClass(claim->ClassName())));
  });
}

// Believes a pod of the input that says why it waits, if that cause is not modelled. The pod then stays as it
// is.
class ReportedCauses : public Controller {
 public:
  void Start(const Context& context) override {
    if (context.scheduler_only) return;
    for (PodId pod = 0; pod < context.cluster.end_of_pods(); ++pod) {
      if (!context.cluster.StateOf(pod).pinned && context.cluster.IsActive(pod)) Hear(context, pod);
    }
  }

  void Sync(const Context&) override {}

 private:
  void Hear(const Context& context, PodId id) {
    using enum api::SchedulerMessage;
    const api::Pod& pod = context.PodOf(id);
    const api::Condition* scheduled = api::FindCondition(pod.status.conditions, "PodScheduled");
    if (scheduled == nullptr || scheduled->status != "False" ||
        std::ranges::count(context.scheduler.profiles(), pod.SchedulerName(),
                           &scheduler::Profile::scheduler_name) == 0)
      return;
    const std::string_view message = MessageOfCondition(pod, "PodScheduled");
    const api::SchedulerMessage says = api::ReadSchedulerMessage(message);
    const bool error = scheduled->reason == "SchedulerError";
    if (const auto& report = context.server.settings().dump_report;
        report && !report->GapsFor(*pod.spec).empty() && pod.spec->scheduling_gates.empty())
      return context.scheduler.Believe(id, error ? PodOutcome::kError : PodOutcome::kUnschedulable,
                                       api::WithoutAddresses(message));
    if (says == kBindingVolumes ? !HasUnexplainedClaim(context.cluster, pod)
                                : !(says == kForeignRule || (error && says == kOther)) || IsExtended(context))
      return;

    context.scheduler.Believe(id, error ? PodOutcome::kError : PodOutcome::kUnschedulable,
                              api::WithoutAddresses(message));
    const bool of_volume = says == kBindingVolumes;
    const std::string_view cause =
        of_volume ? "a volume that its provisioner did not make" : "a plugin or an extender";
    const std::string_view remedy = of_volume ? "the claim's events say why"
                                              : "add the scheduler's configuration and stand-ins to model it";
    const api::ObjectMeta& owner = context.cluster.workloads().TopOf(pod.metadata);
    if (!doubted_.insert(&owner).second) return;
    context.history.diagnostics.push_back(owner.Doubt(
        Sway::kWorse, "reported-cause",
        fmt::format("pod {} waits in the cluster for {}, which is not modelled: it stays Pending here, and a "
                    "new pod like it may wait too; {}",
                    api::Mention(pod.metadata.Key(), api::IsNamespacedName), cause, remedy)));
  }

  bool IsExtended(const Context& context) {
    if (!extended_) extended_ = HasMoreThanInTreePlugins(context.scheduler);
    return *extended_;
  }

  std::optional<bool> extended_;
  std::set<const api::ObjectMeta*> doubted_;
};

}  // namespace

extern const Factory kReportedCauses = Make<ReportedCauses>;

}  // namespace schedlab::controllers
