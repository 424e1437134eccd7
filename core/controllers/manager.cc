#include "controllers/manager.h"

namespace schedlab::controllers {

// NOLINTBEGIN(readability-redundant-declaration): some of their files come first in the unit.
extern const Factory kAttachDetach, kDeviceTaintEviction, kDisruption, kDrain, kEphemeralVolumes, kKubelets,
    kLoads, kNodeLifecycle, kPersistentVolumes, kPodAutoscaler, kPodLifetimes, kProvisioner, kQuotaExpiry,
    kReportedCauses, kResourceClaims, kScaleDown, kScaleUp, kSchedulerEvents, kTaintEviction, kTerminations,
    kUnlistedClaims, kUpgrade, kWorkloadManager;
// NOLINTEND(readability-redundant-declaration)

namespace {

// In a cluster, pods take far longer to become Ready than to be scheduled. So whatever waits for them acts
// after a step, and then only when the scheduler has nothing to try.
enum Pace : uint8_t { kAtStart = 0, kAtOnce = 1, kWhenIdle = 2 };

struct Row {
  int pace;
  const Factory& make;
};

constexpr auto kControllers = std::to_array<Row>({
    {kAtOnce, kLoads},
    {kAtOnce, kUnlistedClaims},
    {kWhenIdle, kPersistentVolumes},
    {kAtStart, kReportedCauses},
    {kAtOnce, kEphemeralVolumes},
    {kAtOnce, kProvisioner},
    {kAtOnce, kResourceClaims},
    {kAtOnce, kSchedulerEvents},
    {kAtOnce, kKubelets},
    {kAtOnce, kAttachDetach},
    {kAtOnce | kWhenIdle, kNodeLifecycle},
    {kAtOnce, kTaintEviction},
    {kAtOnce, kDeviceTaintEviction},
    {kAtOnce, kTerminations},
    {kAtOnce, kPodLifetimes},
    {kAtOnce, kQuotaExpiry},
    {kAtOnce, kDisruption},
    {kWhenIdle, kPodAutoscaler},
    {kWhenIdle, kScaleUp},
    {kWhenIdle, kScaleDown},
    {kWhenIdle, kUpgrade},
    {kWhenIdle, kDrain},
    {kWhenIdle, kWorkloadManager},
});

const Context& For(Context& context, size_t row) {
  context.controller = static_cast<uint32_t>(row);
  return context;
}

}  // namespace

Manager::Manager() {
  for (const Row& row : kControllers) controllers_.push_back(row.make(nullptr));
}

Manager::Manager(const Manager& other) : heard_(other.heard_), noted_(other.noted_) {
  for (size_t row = 0; row < kControllers.size(); ++row)
    controllers_.push_back(kControllers[row].make(other.controllers_[row].get()));
}

size_t Manager::RowOf(const std::type_info& type) const {
  for (size_t row = 0;; ++row) {
    if (const Controller& one = *controllers_.at(row); typeid(one) == type) return row;
  }
}

void Manager::Start(Context context) {
  for (size_t row = 0; row < kControllers.size(); ++row) controllers_[row]->Start(For(context, row));
  noted_ = true;
}

void Manager::BeginStep(Context context, const StepNotice& step) {
  for (size_t row = 0; row < kControllers.size(); ++row) controllers_[row]->OnStep(For(context, row), step);
  noted_ = true;
  Deliver(context);
}

void Manager::Announce(Context& context, const store::Change& change) {
  noted_ = true;
  if (std::holds_alternative<store::Place>(change) || std::holds_alternative<store::Nominate>(change)) return;
  for (size_t row = 0; row < kControllers.size(); ++row)
    controllers_[row]->OnChange(For(context, row), change);
}

void Manager::Deliver(Context context) {
  while (heard_ < context.cluster.moment()) Announce(context, context.store().journal()[heard_++]);
  while (const std::optional<Timer> timer = context.timers.TakeDue(context.now)) {
    controllers_[timer->controller]->OnTimer(timer->key);
    noted_ = true;
  }
}

void Manager::DeliverFirst(Context context, std::span<const PodId> arrivals) {
  for (; heard_ < context.cluster.moment(); ++heard_) {
    const store::Change& change = context.store().journal()[heard_];
    if (store::Match<store::Create, api::Pod>(change) == nullptr) Announce(context, change);
  }
  for (size_t i = 0; i < arrivals.size(); ++i) {
    context.cluster.pods().Prefetch(arrivals.subspan(i));
    Announce(context, store::Create{{arrivals[i], context.cluster.pods()[arrivals[i]].pod}});
  }
}

void Manager::React(Context context) {
  for (Deliver(context); std::exchange(noted_, false);) {
    for (size_t row = 0; row < kControllers.size(); ++row) {
      if ((kControllers[row].pace & kAtOnce) == 0) continue;
      controllers_[row]->Sync(For(context, row));
      if (heard_ < context.cluster.moment()) Deliver(context);
    }
  }
}

bool Manager::Reconcile(Context context) {
  const size_t before = context.cluster.moment();
  for (size_t row = 0; row < kControllers.size(); ++row) {
    if ((kControllers[row].pace & kWhenIdle) == 0) continue;
    Deliver(context);
    controllers_[row]->Sync(For(context, row));
  }
  return context.cluster.moment() > before;
}

bool Manager::Conclude(Context context) {
  for (size_t row = 0; row < kControllers.size(); ++row) {
    if (controllers_[row]->OnSettled(For(context, row))) return true;
  }
  return false;
}

}  // namespace schedlab::controllers
