#include "simulation/replay.h"

namespace schedlab::simulation {

Replay::~Replay() { EndRerun(); }

// What was read from it may still point into its documents.
void Replay::EndRerun() {
  if (rerun_) simulation_.start_->reruns.push_back(std::move(rerun_->server_));
  rerun_.reset();
}

const store::Change& Replay::ChangeAt(size_t moment) {
  const auto& journal = simulation_.cluster().store().journal();
  if (moment >= journal.first()) return journal[moment];
  if (!rerun_ || moment < rerun_->cluster().store().journal().first()) {
    EndRerun();
    rerun_ = std::make_unique<Simulation>(simulation_.RunAgain());
  }
  while (rerun_->cluster().moment() <= moment && rerun_->Advance()) {
  }
  return rerun_->cluster().store().journal()[moment];
}

void Replay::Advance(cluster::Cluster& cluster, size_t moment) {
  while (cluster.moment() < moment) {
    cluster.Apply(ChangeAt(cluster.moment()));
    cluster.CutJournal(cluster.moment());
  }
}

const cluster::Cluster& Replay::ClusterAt(size_t moment) {
  if (moment == simulation_.cluster().moment()) return simulation_.cluster();
  if (!cluster_) cluster_.emplace(simulation_.initial_cluster());
  Advance(*cluster_, moment);
  return *cluster_;
}

}  // namespace schedlab::simulation
