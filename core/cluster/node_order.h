#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "api/node.h"
#include "cluster/node_set.h"

namespace schedlab::cluster {

// The order in which kube-scheduler visits nodes: round the zones, each in order of arrival. A zone keeps its
// turn for as long as it has a node.
class NodeOrder {
 public:
  void Add(NodeId node, const api::Zone& zone);
  void Remove(NodeId node);
  // Gives each node its position as its id, and returns the ids that they had. None may have been removed.
  std::vector<NodeId> Renumber();

  // Where a zone's first node has gone, its next moves up, so the zones still appear in their turns.
  const std::vector<NodeId>& arrivals() const;
  size_t count() const { return count_; }
  NodeId At(size_t position) const { return Visits().nodes[position]; }
  size_t PositionOf(NodeId node) const { return Visits().positions[node]; }
  // Whether each node's position is its id, so that a stretch of the order is a range of bits.
  bool is_by_id() const { return Visits().by_id; }
  // Appends the nodes of a set, in this order.
  void Append(const NodeSet& nodes, std::vector<NodeId>& out) const;

 private:
  // Its serial is its place in the log. A zone's turn is the serial that brought it.
  struct Arrival {
    NodeId node;  // kNoNode once it has gone.
    uint32_t turn;
    uint32_t rank;      // Its serial, unless it has moved up.
    uint32_t next = 0;  // The serial of its zone's next.
  };
  struct Ends {
    uint32_t first;
    uint32_t last;
  };
  struct Sequence {
    bool current = false;
    bool by_id = true;
    std::vector<NodeId> nodes;
    std::vector<uint32_t> positions;  // By node.
  };

  // Worked out when a scheduling cycle first needs it.
  const Sequence& Visits() const {
    if (!visits_.current) GoRound();
    return visits_;
  }
  void GoRound() const;

  std::vector<Arrival> log_;
  std::vector<uint32_t> serial_of_;        // By node.
  std::map<std::string, uint32_t> turns_;  // By zone.
  std::map<uint32_t, Ends> zones_;         // By turn, of those that have a node.
  size_t count_ = 0;
  mutable std::vector<NodeId> arrivals_;  // Empty from a removal until it is asked for.
  mutable Sequence visits_;
};

}  // namespace schedlab::cluster
