#include "cluster/node_order.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace schedlab::cluster {

void NodeOrder::Add(NodeId node, const api::Zone& zone) {
  const auto [entry, is_new] =
      turns_.try_emplace(std::string(zone.first).append(1, '\0').append(zone.second));
  if (is_new || sizes_[entry->second] == 0) {
    entry->second = static_cast<uint32_t>(sizes_.size());
    sizes_.push_back(0);
  }
  ++sizes_[entry->second];
  if (node == turn_of_.size()) turn_of_.emplace_back();
  turn_of_[node] = entry->second;
  arrivals_.push_back(node);
  visits_.current = false;
}

void NodeOrder::Remove(NodeId node) {
  const uint32_t turn = turn_of_[node];
  std::erase(arrivals_, node);
  if (--sizes_[turn] > 0) {
    const auto later = std::ranges::find_if(arrivals_, [&](NodeId other) { return turn_of_[other] >= turn; });
    const auto first =
        std::find_if(later, arrivals_.end(), [&](NodeId other) { return turn_of_[other] == turn; });
    std::rotate(later, first, first + 1);
  }
  visits_.current = false;
}

std::vector<NodeId> NodeOrder::Renumber() {
  std::vector<NodeId> former = Visits().nodes;
  const std::vector<uint32_t> former_turns = turn_of_;
  for (NodeId node = 0; node < former.size(); ++node) turn_of_[node] = former_turns[former[node]];
  for (NodeId& node : arrivals_) node = visits_.positions[node];
  std::iota(visits_.nodes.begin(), visits_.nodes.end(), 0);
  visits_.positions = visits_.nodes;
  visits_.by_id = true;
  return former;
}

void NodeOrder::Append(const NodeSet& nodes, std::vector<NodeId>& out) const {
  if (is_by_id()) return AppendNodes(0, nodes.words(), out);
  for (const NodeId node : visits_.nodes) {
    if (nodes.Has(node)) out.push_back(node);
  }
}

void NodeOrder::GoRound() const {
  std::vector<uint32_t> rounds(sizes_.size());
  std::vector<std::pair<uint64_t, NodeId>> ranked;
  ranked.reserve(arrivals_.size());
  for (const NodeId node : arrivals_)
    ranked.emplace_back((uint64_t{rounds[turn_of_[node]]++} << 32) | turn_of_[node], node);
  std::sort(ranked.begin(), ranked.end());
  visits_ = {.current = true, .positions = std::vector<uint32_t>(turn_of_.size())};
  for (const auto& [rank, node] : ranked) {
    visits_.by_id &= node == visits_.nodes.size();
    visits_.positions[node] = static_cast<uint32_t>(visits_.nodes.size());
    visits_.nodes.push_back(node);
  }
}

}  // namespace schedlab::cluster
