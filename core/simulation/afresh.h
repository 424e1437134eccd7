#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "api/resources.h"
#include "controllers/context.h"

// A run that starts by placing the input's running pods again, and whose pools may all shrink.
namespace schedlab::simulation {

struct Input;

struct Afresh {
  struct Size {
    api::ResourceList allocatable;
    std::optional<double> price;
  };

  std::string scoring;                // The strategy of NodeResourcesFit. Empty to keep it.
  std::map<std::string, Size> sizes;  // By pool, each of which has a node.
};

// Takes the pods off their nodes, frees their disks and devices, and changes the configuration and the pools.
void PrepareAfresh(Input& input);

// Replaces the nodes of each pool that has a new size by as many as have the same cpu and memory together.
void ResizePools(const Afresh& afresh, const controllers::Context& context);

// How many nodes of the new size make up for one of the old.
double SizeRatio(const api::Node& old, const api::ResourceList& allocatable);

}  // namespace schedlab::simulation
