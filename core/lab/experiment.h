#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "lab/lab.h"
#include "simulation/input.h"

namespace schedlab::lab {

inline constexpr size_t kMaxSeeds = 100;
inline constexpr size_t kMaxVariants = 32;

struct Policy {
  std::string name;
  document::Value profile;
  document::Value objects;
  simulation::Manifests files;
};

struct Sweep {
  std::string object;  // KIND or KIND/NAME. Empty if there is no sweep.
  std::string field;
  std::vector<document::Value> values;
  Position position;
  std::shared_ptr<const document::Tree> tree;  // Of the values, if they came from the question.
};

// What the input's last Experiment and the question ask for.
struct Experiment {
  std::vector<Policy> policies;  // Never empty.
  uint32_t seeds = 5;
  std::string group_by;
  Sweep sweep;
};

Experiment ReadExperiment(const simulation::Manifests& manifests, const LabQuestion& question,
                          Diagnostics& diagnostics);

// The files with the sweep's field set to that value. They are unchanged after an error.
simulation::Manifests WithValue(simulation::Manifests manifests, const Sweep& sweep, document::Value value,
                                Diagnostics& diagnostics);

}  // namespace schedlab::lab
