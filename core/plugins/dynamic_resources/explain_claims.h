#pragma once

#include "framework/finding.h"
#include "plugins/dynamic_resources/pod_claims.h"

// What is wrong with a claim before any device is looked at.
namespace schedlab::plugins::dra {

// Its `predicate.one` follows "it is Pending because".
framework::Finding DescribeObstacle(const cluster::Cluster& cluster, const api::Pod& pod,
                                    const Obstacle& obstacle);

// For a claim whose allocation keeps the pod off the node.
void ExplainAllocation(framework::Inquiry& inquiry, const PodClaim& claim);

}  // namespace schedlab::plugins::dra
