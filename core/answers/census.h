#pragma once

#include <compare>
#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "cluster/cluster.h"
#include "schedlab.h"
#include "simulation/simulation.h"

// What diff, capacity and resilience all ask about pods.
namespace schedlab::answers {

// The pods of one owner stand for one another.
struct Owner {
  std::string namespace_name;
  std::string name;  // deployment/web; for a pod that has no controller, pod/web.

  std::string_view kind() const { return std::string_view(name).substr(0, name.find('/')); }
  bool is_pod() const { return kind() == "pod"; }
  auto operator<=>(const Owner&) const = default;
};

// The topmost, as far as the input tells.
Owner OwnerOf(const cluster::Cluster& cluster, cluster::PodId pod);
Owner OwnerOf(const WorkloadResult& workload);
// Pods of one class that have the same number, other than 0, have the same owner.
uint32_t BroodUnderWorkload(const cluster::Cluster& cluster, cluster::PodId pod);

// The pods that exist, are not terminating and lack a node or a disk.
std::vector<cluster::PodId> WaitingPods(const cluster::Cluster& cluster);

// Why the pod waits, which is mostly what the scheduler last said of it, or an empty string.
std::string MessageOn(const simulation::Simulation& simulation, cluster::PodId pod);

struct Victim {
  cluster::PodId pod;
  cluster::PodId preemptor;
};

// The pods that the scheduler or a kubelet has preempted since a moment.
std::vector<Victim> VictimsSince(const simulation::Simulation& simulation, size_t since);

// The pods that have started since then, and run still.
std::vector<cluster::PodId> StartedSince(const simulation::Simulation& simulation, size_t since);
// The pods that have been made since the cluster was `base`, and exist still.
std::vector<cluster::PodId> CreatedSince(const cluster::Cluster& cluster, const cluster::Cluster& base);

// Run::Finish, for work that may be cancelled. Returns false if it was.
bool Settle(Run& run, const std::function<bool()>& go_on);

// Why a step that `fork` took after `origin` failed, or an empty string.
std::string StepFailure(const Run& origin, const Run& fork);

// A JSON string, for the text of a step.
std::string Quoted(std::string_view text);

// Run::Finish, for work that may be cancelled: `go_on` is asked after each slice. Returns false if it was.
inline bool Finish(Run& run, const std::function<bool(const Progress&)>& go_on) {
  constexpr size_t kAttemptsPerSlice = 256;
  for (Progress progress; !progress.done;) {
    progress = run.Advance(kAttemptsPerSlice);
    if (!go_on(progress)) return false;
  }
  return true;
}

}  // namespace schedlab::answers
