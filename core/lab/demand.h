#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "simulation/simulation.h"

namespace schedlab::lab {

// The devices of a node's own ResourceSlices count as one resource.
inline constexpr std::string_view kDevices = "devices";

// What the pods of the loads typically ask for.
struct Demand {
  struct Shape {
    std::vector<int64_t> amounts;  // By resource.
    double pods;                   // About how many ask for just that.
  };

  std::vector<std::string> resources;  // cpu, memory, and then the others by name.
  std::vector<Shape> shapes;
  std::vector<int64_t> largest;  // By resource.

  // From up to 100 arrivals of each Load.
  static Demand Of(const simulation::Simulation& simulation);
};

}  // namespace schedlab::lab
