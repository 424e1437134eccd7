// The part of a Simulation that goes from one step to the next.
#include <algorithm>
#include <utility>

#include "api/names.h"
#include "document/parse.h"
#include "simulation/simulation.h"
#include "simulation/steps/expectation.h"

namespace schedlab::simulation {

void Simulation::Then(std::string steps) {
  const auto tree = document::Parse("steps", std::move(steps), history_.diagnostics);
  for (const document::Value list : tree->documents()) {
    for (auto& step : ReadSteps(list, tree, history_.diagnostics)) steps_.push_back(std::move(step));
  }
}

bool Simulation::FinishStep() {
  if (!unsettled_) return false;
  Checkpoint& done = checkpoints_.emplace_back(*std::exchange(unsettled_, std::nullopt));
  if (done.failure.empty()) done.failure = api::Join(drain_.obstacles(), "; ");
  done.kept = drain_.kept();
  drain_ = {};
  done.end_of_pods = cluster().end_of_pods();
  done.time = scheduler_.handle().now;
  done.journal_size = cluster().journal().size();
  done.attempt_count = scheduler_.attempts().size();
  done.notice_count = history_.notices.size();
  for (cluster::PodId pod = 0; pod < cluster().end_of_pods(); ++pod) {
    if (cluster().IsActive(pod)) ++(cluster().IsBound(pod) ? done.scheduled : done.pending);
  }
  const bool only_looked = done.step && done.step->action == Step::Action::kExpect;
  done.workloads = only_looked
                       ? checkpoints_[checkpoints_.size() - 2].workloads
                       : std::make_shared<const std::vector<controllers::WorkloadStatus>>(Workloads());
  return true;
}

void Simulation::ReleaseTerminating(cluster::NodeId node) {
  if (std::ranges::all_of(cluster().PodsOn(node),
                          [&](cluster::PodId pod) { return cluster().IsActive(pod); }))
    return;
  for (const cluster::PodId pod : cluster().SortedPodsOn(node)) terminations_.Release(context(), pod);
}

bool Simulation::StartStep() {
  if (checkpoints_.size() > steps_.size()) return false;
  unsettled_ = {steps_[checkpoints_.size() - 1]};
  const Step& step = *unsettled_->step;
  {
    const std::shared_ptr<const apiserver::ApiServer> server = requests_.server;  // The step replaces it.
    const controllers::Context context = this->context();
    Kubectl kubectl(step, *input_, context, requests_, workloads_);
    if (step.action == Step::Action::kExpect) {
      unsettled_->named = kubectl.ChosenWorkload();
      unsettled_->failure =
          kubectl.error().empty() ? api::Join(Unmet(step, unsettled_->named, *this), "; ") : kubectl.error();
      return true;
    }
    if (step.action == Step::Action::kWait) {
      wait_ends_ = context.now + step.duration;
      for (const cluster::NodeId node : cluster().nodes().in_arrival_order()) ReleaseTerminating(node);
      taint_eviction_.Wake(context, waited_);
    } else {
      kubectl.Run();
      scheduler_.OnClusterChanged();
    }
    if (step.action == Step::Action::kDrain) {
      std::vector<std::string> names;
      for (const auto& node : kubectl.ChosenNodes()) {
        names.push_back(node->metadata.name);
        ReleaseTerminating(cluster().nodes().Find(names.back()));
      }
      drain_ = controllers::Drain(names);
    }
    unsettled_->failure = kubectl.error();
  }
  if (StopAtTooManyDaemons(step.written.position())) return true;
  workloads_.ReplaceOrphans();
  workloads_.Retry();
  // Before the scheduler tries the waiting pods again, so that a new node gets its daemons first.
  Reconcile();
  return true;
}

}  // namespace schedlab::simulation
