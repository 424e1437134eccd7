#pragma once

#include <map>
#include <string>
#include <vector>

#include "controllers/loads.h"
#include "lab/outcomes.h"
#include "lab/waits.h"
#include "simulation/simulation.h"

namespace schedlab::lab {

inline constexpr size_t kListedPods = 10;

// Keeps the `kListedPods` that have waited longest, and of equals those that came first.
void KeepIfSlow(LabPod pod, std::vector<LabPod>& slowest);

// What has become of the loads' pods in one run.
class Services {
 public:
  // `group_by` is the key of a label, or empty.
  explicit Services(std::string group_by) : group_by_(std::move(group_by)) {}

  void Add(const controllers::Service& service, const simulation::Simulation& simulation);
  void AddFigures(Figures& figures) const;

  const Waits& waits() const { return all_; }
  const std::vector<LabPod>& slowest() const { return slowest_; }
  const std::vector<LabPod>& never_placed() const { return never_placed_; }

 private:
  using Groups = std::map<std::string, Waits, std::less<>>;  // By value.

  std::string group_by_;
  Waits all_;
  Groups by_load_;
  Groups by_priority_;
  Groups by_label_;
  std::vector<LabPod> slowest_;
  std::vector<LabPod> never_placed_;
};

}  // namespace schedlab::lab
