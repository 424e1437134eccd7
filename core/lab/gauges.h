#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "lab/demand.h"

namespace schedlab::lab {

// What the cluster has at one moment, by Gauge and then three for each resource.
using Levels = std::vector<double>;

enum Gauge : uint8_t {
  kWaiting,
  kWorking,
  kPodsInFullestZone,
  // Those from here on are sums over the nodes.
  kNodes,
  kNodesInUse,
  kUnpricedNodes,
  kPrice,
  kPriceInUse,
  kPodsInZones,
  kGaugeCount,
};

constexpr size_t AllocatableOf(size_t resource) { return kGaugeCount + (3 * resource); }
constexpr size_t UsedOf(size_t resource) { return AllocatableOf(resource) + 1; }
constexpr size_t StrandedOf(size_t resource) { return AllocatableOf(resource) + 2; }

// Keeps the levels current, by reading only the nodes that have changed.
class Gauges {
 public:
  explicit Gauges(Demand demand);

  // The journal must go back to the last call.
  const Levels& Read(const simulation::Simulation& simulation);

  const std::vector<std::string>& resources() const { return demand_.resources; }
  size_t zone_count() const { return zones_.size(); }

 private:
  struct OfNode {
    Levels levels;
    uint64_t version = UINT64_MAX;
    api::Ref<api::Node> object;
    std::optional<double> price;
    double* zone = nullptr;  // Its pods.
  };

  void ReadNode(const simulation::Simulation& simulation, cluster::NodeId id);
  void Measure(const cluster::Cluster& cluster, cluster::NodeId id, OfNode& node);
  void ReadAmounts(const cluster::Cluster& cluster, cluster::NodeId id);
  void AddStranded(bool is_full, Levels& levels);

  Demand demand_;
  Levels levels_;
  std::vector<OfNode> nodes_;
  std::map<std::string, double> zones_;
  std::optional<size_t> steps_;  // That had finished at the last call,
  size_t moment_ = 0;            // and where the cluster was.
  uint64_t version_ = 0;

  // By resource. All but the first are of the node that is being read.
  std::vector<std::optional<cluster::ResourceId>> ids_;
  std::vector<int64_t> allocatable_;
  std::vector<int64_t> free_;
  std::vector<double> asking_;
  std::vector<double> shut_out_;
};

}  // namespace schedlab::lab
