#include "apiserver/api_server.h"
#include "controllers/controller.h"

namespace schedlab::controllers {
namespace {

using Autoscaler = api::HorizontalPodAutoscaler;

constexpr int64_t kAutoscalerSyncSeconds = 15;

// Null unless it has a target whose replicas are out of bounds. One that is scaled to zero is left alone.
api::Ref<api::Workload> StrayTarget(const store::Store& store, const Autoscaler& scaler) {
  auto target =
      store.Find<api::Workload>(scaler.metadata.namespace_name, scaler.target_name, scaler.target_kind);
  if (!target || !scaler.Scales(*target) || target->replicas == 0) return nullptr;
  return target->replicas < scaler.min_replicas || target->replicas > scaler.max_replicas ? target : nullptr;
}

// Keeps each HorizontalPodAutoscaler's target within its bounds. There are no metrics to do more by.
class PodAutoscaler : public Controller {
 public:
  void Start(const Context& context) override {
    for (store::ObjectId id = 0; id < context.store().TableOf<Autoscaler>().id_limit(); ++id)
      Watch(context, id);
  }

  void OnChange(const Context& context, const store::Change& change) override {
    if (const store::Write* scaler = store::MatchPut<Autoscaler>(change)) {
      Watch(context, scaler->id);
    } else if (const store::Write* put = store::MatchPut<api::Workload>(change)) {
      const api::Workload& workload = *put->As<api::Workload>();
      // Two autoscalers of one target would otherwise undo each other's work for ever.
      if (scaled_.erase(&workload) > 0) return;
      for (const store::ObjectId id :
           context.store().TableOf<Autoscaler>().InNamespace(workload.metadata.namespace_name)) {
        if (context.store().Get<Autoscaler>(id)->Scales(workload)) Watch(context, id);
      }
    }
  }

  void OnTimer(uint32_t scaler) override { due_.insert(scaler); }

  void Sync(const Context& context) override {
    for (const store::ObjectId id : std::exchange(due_, {})) {
      if (context.store().TableOf<Autoscaler>().Exists(id))
        Rescale(context, *context.store().Get<Autoscaler>(id));
    }
  }

 private:
  static void Watch(const Context& context, store::ObjectId id) {
    if (!context.scheduler_only && StrayTarget(context.store(), *context.store().Get<Autoscaler>(id)))
      context.SetTimer(api::Duration::Seconds(kAutoscalerSyncSeconds), Runs::kAlways, id);
  }

  void Rescale(const Context& context, const Autoscaler& scaler) {
    const api::Ref<api::Workload> target = StrayTarget(context.store(), scaler);
    if (!target) return;
    const bool grows = target->replicas < scaler.min_replicas;
    const document::Value origin = target->metadata.origin;
    document::Tree patch;
    const document::Value root = patch.OpenLike({}, origin);
    patch.OpenLike("spec", origin["spec"]);
    patch.Copy("replicas", scaler.metadata.origin["spec"][grows ? "minReplicas" : "maxReplicas"]);
    while (patch.depth() > 0) patch.Close();
    apiserver::Response response = context.server.Patch(context.store(), target, root);
    if (response.refusal) return context.Notify(scaler.metadata, "FailedRescale", response.refusal->message);
    context.Notify(scaler.metadata, "SuccessfulRescale",
                   fmt::format("New size: {}; reason: Current number of replicas {}",
                               grows ? scaler.min_replicas : scaler.max_replicas,
                               grows ? "below Spec.MinReplicas" : "above Spec.MaxReplicas"));
    scaled_.insert(std::get<api::Ref<api::Workload>>(response.object).get());
    context.cluster.Put(std::move(response.object));
  }

  std::set<store::ObjectId> due_;
  std::set<const api::Workload*> scaled_;  // Its own writes, until it hears of them.
};

}  // namespace

extern const Factory kPodAutoscaler = Make<PodAutoscaler>;

}  // namespace schedlab::controllers
