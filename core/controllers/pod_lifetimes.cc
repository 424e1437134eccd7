#include "api/well_known.h"
#include "controllers/controller.h"

namespace schedlab::controllers {
namespace {

struct Lifetime {
  api::Duration length;
  bool succeeds;
};

// Nothing for a pod that runs for ever.
std::optional<Lifetime> LifetimeOf(const Context& context, const api::Pod& pod) {
  std::optional<Lifetime> life;
  if (const auto& seconds = pod.spec->active_deadline_seconds)
    life = {api::Duration::Seconds(*seconds), false};
  if (pod.is_of_load) return life;  // Its Load counts its work.
  const std::string* stated = pod.metadata.annotations.Find(api::kAnnotationDuration);
  if (stated == nullptr) return life;
  const std::optional<api::Duration> duration = api::Duration::Parse(*stated);
  const std::string_view policy = pod.metadata.origin["spec"]["restartPolicy"].text();
  const auto refuse = [&](std::string_view why) {
    context.Report(pod.metadata.Diagnose(Severity::kError, "invalid",
                                         fmt::format("{} {}", api::kAnnotationDuration, why),
                                         fmt::format("metadata.annotations[{}]", api::kAnnotationDuration)));
  };
  if (!duration || duration->nanoseconds <= 0) {
    refuse("must be a duration such as 90s or 2h");
  } else if (policy != "Never" && policy != "OnFailure") {
    refuse("needs the restartPolicy Never or OnFailure, as any other pod starts again");
  } else if (!life || *duration < life->length) {
    life = {*duration, true};
  }
  return life;
}

// Ends a pod at its activeDeadlineSeconds, or after its stated duration. Both run only while a step waits.
class PodLifetimes : public Controller {
 public:
  void Start(const Context& context) override {
    for (PodId pod = 0; pod < context.cluster.end_of_pods(); ++pod) {
      if (context.cluster.IsPlaced(pod)) Watch(context, pod);
    }
  }

  void OnChange(const Context& context, const store::Change& change) override {
    if (const auto* started = std::get_if<store::Start>(&change)) {
      Watch(context, started->pod);
    } else if (const auto* await = std::get_if<store::AwaitVolumes>(&change)) {
      // A deadline runs while the pod waits for a disk, but its work does not.
      const auto work = work_.find(await->pod);
      if (work == work_.end()) return;
      auto& [timer, length] = work->second;
      context.timers.Cancel(timer);
      if (!await->waits) timer = context.SetTimer(length, Runs::kInWaits, await->pod);
    } else if (const auto* updated = store::Match<store::Update, api::Pod>(change)) {
      if (context.cluster.IsBound(updated->id)) Watch(context, updated->id);
    }
  }

  void OnTimer(uint32_t pod) override { due_.push_back(pod); }

  void Sync(const Context& context) override {
    for (const PodId pod : std::exchange(due_, {})) {
      if (!context.cluster.IsActive(pod) || IsStranded(context.cluster, pod)) continue;
      const std::optional<Lifetime> life = LifetimeOf(context, context.PodOf(pod));
      if (life && life->succeeds) {
        context.Finish(pod, PodOutcome::kSucceeded, "Completed", "it ran for its " + life->length.ToString());
      } else if (life) {
        context.Finish(pod, PodOutcome::kFailed, "DeadlineExceeded",
                       "Pod was active on the node longer than the specified deadline");
      }
    }
  }

 private:
  void Watch(const Context& context, PodId pod) {
    if (!context.TraitsOf(pod).may_end) return;
    const std::optional<Lifetime> life = LifetimeOf(context, context.PodOf(pod));
    if (!life || context.scheduler_only) return;
    const api::Duration age = context.now - context.cluster.StateOf(pod).start_time.value_or(context.now);
    const Timer timer = context.SetTimer({std::max<int64_t>(0, life->length.nanoseconds - age.nanoseconds)},
                                         Runs::kInWaits, pod);
    if (life->succeeds && !context.PodOf(pod).spec->volumes.empty()) work_[pod] = {timer, life->length};
  }

  std::vector<PodId> due_;
  std::map<PodId, std::pair<Timer, api::Duration>> work_;  // The stated durations of pods with volumes.
};

}  // namespace

extern const Factory kPodLifetimes = Make<PodLifetimes>;

}  // namespace schedlab::controllers
