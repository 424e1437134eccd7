#pragma once

#include <optional>
#include <string>
#include <vector>

#include "framework/finding.h"

// How DynamicResources explains itself.
namespace schedlab::plugins {

// By its claims, or by an extended resource that a class supplies.
bool MayUseDevices(const framework::Cycle& cycle);

// The first of the pod's claims that does not exist or is not its to use, which keeps it out of the queue.
std::optional<framework::Finding> FindAbsentClaim(const cluster::Cluster& cluster, const api::Pod& pod);

namespace dra {

class State;

// The state must have been read in the same cycle.
void ExplainRejection(framework::Inquiry& inquiry, State& state);
// Why each request with a firstAvailable that did not get its first choice on the node did not.
std::vector<std::string> ExplainChoices(const framework::Cycle& cycle, State& state, cluster::NodeId node);

// The details of rejections, each on one line.
std::string DescribeSearch(const framework::Cycle& cycle, State& state, cluster::NodeId node);
std::string DescribeAllocation(const framework::Cycle& cycle, const api::ResourceClaim& claim,
                               cluster::NodeId node);

}  // namespace dra
}  // namespace schedlab::plugins
