// The part of a Simulation that lets it go on for days in the memory of the pods that are alive.
#include "controllers/loads.h"
#include "simulation/simulation.h"

namespace schedlab::simulation {

// Workloads look at their own deleted pods again, so those stay.
void Simulation::ForgetThePast() {
  cluster::Cluster& cluster = scheduler_.handle().cluster;
  for (size_t at = forgotten_.value_or(0); at < cluster.moment(); ++at) {
    const auto* deletion = std::get_if<store::Delete>(&cluster.store().journal()[at]);
    if (deletion == nullptr) continue;
    if (const auto* pod = deletion->As<api::Pod>(); pod != nullptr && pod->is_of_load) {
      scheduler_.Forget(deletion->id);
      history_.departures.erase(deletion->id);
      history_.scale_ups.erase(deletion->id);
      cluster.Forget(*deletion);
    } else if (deletion->As<api::ResourceClaim>() != nullptr) {
      cluster.Forget(*deletion);
    }
  }
  forgotten_ = cluster.moment();
  cluster.CutJournal(cluster.moment());
  scheduler_.ForgetAttempts();
  controllers_.Get<controllers::Loads>().ForgetEnded();
  history_.notices.clear();
  ticks_.resize(1);
}

void Simulation::Halt() {
  scheduler_.UseBacklog(scheduler::Scheduler::BacklogUse::kOff);
  while (AdvanceInInstant()) {
  }
  stopped_ = true;
  FinishStep();
}

}  // namespace schedlab::simulation
