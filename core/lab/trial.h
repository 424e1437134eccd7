#pragma once

#include <optional>
#include <string>

#include "lab/services.h"
#include "lab/timeline.h"
#include "schedlab.h"

namespace schedlab::lab {

struct TrialResult {
  Figures figures;  // Empty if the run was stopped by an error.
  LabTimeline timeline;
  Waits waits;
  std::vector<LabPod> slowest;
  std::vector<LabPod> never_placed;
  Diagnostics diagnostics;
};

// One variant under one seed: plays its run, measures each instant, and forgets it.
class Trial {
 public:
  // `run` has a simulation, and a last step that waits for longer than its loads last.
  Trial(Run run, std::string group_by);

  // Takes some of `steps`. Returns true once it has ended.
  bool Advance(size_t& steps);
  // Of the loads' length.
  double share() const { return std::min(1.0, seconds_ / static_cast<double>(length_)); }
  LabTimeline Plot() const;
  // Once it has ended.
  TrialResult Conclude();

 private:
  // Returns false if the trial ends here.
  bool EndInstant(simulation::Simulation& simulation);
  void ReadJournal(const simulation::Simulation& simulation);
  bool IsOver(const controllers::Loads& loads) const;

  Run run_;
  int64_t length_;
  Timeline timeline_;
  Services services_;
  std::optional<Gauges> gauges_;  // From when the loads begin.
  double seconds_ = 0;            // Since then.
  double last_worked_ = 0;
  int64_t preemptions_ = 0;
  int64_t errors_ = 0;
  std::string first_error_;
  // How far each list has been read.
  size_t moment_ = 0;
  size_t attempts_ = 0;
  size_t ended_ = 0;
};

}  // namespace schedlab::lab
