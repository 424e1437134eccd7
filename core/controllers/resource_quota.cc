#include <algorithm>
#include <utility>

#include "controllers/controller.h"

namespace schedlab::controllers {
namespace {

// The store keeps each quota's usage. What is left to this controller is time: a pod that cannot leave stops
// counting one grace period after it should have gone.
class QuotaExpiry : public Controller {
 public:
  void Start(const Context& context) override {
    if (context.store().TableOf<api::ResourceQuota>().id_limit() == 0) return;
    for (PodId pod = 0; pod < context.cluster.end_of_pods(); ++pod) {
      if (!context.cluster.StateOf(pod).terminating) continue;
      if (const auto& due = context.PodOf(pod).metadata.deletion_timestamp) Watch(context, pod, *due);
    }
  }

  void OnChange(const Context& context, const store::Change& change) override {
    if (const auto* told = std::get_if<store::Terminate>(&change))
      Watch(context, told->pod, context.now + GraceOf(context, told->pod));
  }

  void OnTimer(uint32_t pod) override { due_.push_back(pod); }

  void Sync(const Context& context) override {
    for (const PodId pod : std::exchange(due_, {})) {
      if (context.cluster.Exists(pod) && !context.cluster.StateOf(pod).overdue)
        context.cluster.Apply(store::Overstay{pod});
    }
  }

 private:
  static api::Duration GraceOf(const Context& context, PodId pod) {
    return api::Duration::Seconds(context.PodOf(pod).spec->termination_grace_period_seconds.value_or(30));
  }

  static void Watch(const Context& context, PodId pod, api::Time deletion) {
    if (!IsStranded(context.cluster, pod) ||
        context.store().quotas().In(context.PodOf(pod).metadata.namespace_name).empty())
      return;
    context.SetTimer(std::max(deletion + GraceOf(context, pod), context.now) - context.now, Runs::kAlways,
                     pod);
  }

  std::vector<PodId> due_;
};

}  // namespace

extern const Factory kQuotaExpiry = Make<QuotaExpiry>;

}  // namespace schedlab::controllers
