// The part of a Simulation that goes from one step to the next.
#include <utility>

#include "api/names.h"
#include "config/behaviours.h"
#include "controllers/upgrade.h"
#include "document/parse.h"
#include "simulation/limits.h"
#include "simulation/simulation.h"

namespace schedlab::simulation {

api::Duration NodeMonitorGracePeriod(const config::Release& release) {
  return api::Duration::Seconds(release.Has(config::Behaviour::kLongerNodeGrace) ? 50 : 40);
}

void Simulation::Then(std::string steps) {
  const auto tree = document::Parse("steps", std::move(steps), history_.diagnostics);
  for (const document::Value list : tree->documents()) {
    for (auto& step : ReadSteps(list, tree, history_.diagnostics)) steps_.push_back(std::move(step));
  }
}

bool Simulation::FinishStep() {
  if (!unsettled_) return false;
  Checkpoint& done = checkpoints_.emplace_back(*std::exchange(unsettled_, std::nullopt));
  controllers::DrainFailure drain = done.step && done.step->action == Step::Action::kUpgrade
                                        ? controllers_.Get<controllers::Upgrade>().TakeFailure()
                                        : controllers_.Get<controllers::Drain>().TakeFailure();
  if (done.failure.empty()) done.failure = api::Join(drain.obstacles, "; ");
  done.kept = std::move(drain.kept);
  done.end_of_pods = cluster().end_of_pods();
  done.time = scheduler_.handle().now;
  done.moment = cluster().moment();
  done.attempt_count = scheduler_.attempts().size();
  done.notice_count = history_.notices.size();
  done.scheduled = cluster().store().bound_pods();
  done.pending = cluster().store().pending_pods();
  const bool only_looked = done.step && done.step->action == Step::Action::kExpect;
  done.workload_log_size = only_looked ? checkpoints_[checkpoints_.size() - 2].workload_log_size
                                       : workload_log_.Record(workloads().touched(),
                                                              [this](uint32_t one) { return StatusOf(one); });
  return true;
}

// Before an expectation and at the end, each pod's message is to be about the cluster as it is.
bool Simulation::MayPassOverPods() const {
  const size_t next = checkpoints_.size();
  return scheduler_.retry_count() > kRetriesInFull && next < input_->steps.size() &&
         steps_[next]->action != Step::Action::kExpect;
}

bool Simulation::StartStep() {
  if (checkpoints_.size() > steps_.size()) return false;
  unsettled_ = {steps_[checkpoints_.size() - 1]};
  const Step& step = *unsettled_->step;
  pools_.may_shrink = checkpoints_.size() <= shrinking_steps_;
  pools_.may_grow = checkpoints_.size() <= growing_steps_;
  // The cluster is at rest, so nothing happens until it notices.
  if (step.action == Step::Action::kFail)
    MoveClockTo(scheduler_.handle().now + NodeMonitorGracePeriod(cluster().release()));
  const controllers::Context context = this->context();
  Kubectl kubectl(step, *input_, context, server_, workloads());
  if (step.action == Step::Action::kExpect) {
    unsettled_->named = kubectl.ChosenWorkload();
    unsettled_->failure =
        kubectl.error().empty() ? api::Join(Unmet(step, unsettled_->named), "; ") : kubectl.error();
    return true;
  }
  const bool waits = step.action == Step::Action::kWait;
  // The steps that a question appends are about the cluster as the Scenario has left it.
  const bool plays_loads = input_->in_lab || checkpoints_.size() <= input_->steps.size();
  if (waits) wait_ends_ = context.now + step.duration;
  using enum scheduler::Scheduler::BacklogUse;
  const bool has_arrivals = plays_loads && !input_->loads.empty() && wait_ends_ > context.now;
  scheduler_.UseBacklog(has_arrivals ? kAtOnce : MayPassOverPods() ? kWhenIdle : kOff);
  if (!waits) {
    kubectl.Run();
    if (step.action == Step::Action::kApply) PublishPools();
    scheduler_.OnClusterChanged();
  }
  const bool empties_nodes = step.action == Step::Action::kDrain || step.action == Step::Action::kUpgrade;
  const auto nodes = empties_nodes ? kubectl.ChosenNodes() : std::vector<cluster::NodeId>();
  controllers::StepNotice notice{waits};
  notice.plays_loads = plays_loads;
  if (step.action == Step::Action::kDrain) notice.drains = nodes;
  if (step.action == Step::Action::kUpgrade) {
    notice.replaces = {nodes, step.max_surge.Of(std::ssize(nodes), /*round_up=*/true),
                       step.max_unavailable.Of(std::ssize(nodes), /*round_up=*/true)};
  }
  unsettled_->failure = kubectl.error();
  controllers_.BeginStep(context, notice);
  // Before the scheduler tries the waiting pods again, so that a new node gets its daemons first.
  if (!StopAtTooManyDaemons(step.written.position())) controllers_.Reconcile(context);
  return true;
}

}  // namespace schedlab::simulation
