#include "cluster/node_order.h"

#include <array>
#include <cstring>
#include <numeric>

namespace schedlab::cluster {

void NodeOrder::Add(NodeId node, const api::Zone& zone) {
  const auto serial = static_cast<uint32_t>(log_.size());
  uint32_t& turn =
      turns_.try_emplace(std::string(zone.first).append(1, '\0').append(zone.second), serial).first->second;
  if (const auto known = zones_.find(turn); known != zones_.end()) {
    log_[std::exchange(known->second.last, serial)].next = serial;
  } else {
    turn = serial;
    zones_[turn] = {serial, serial};
  }
  log_.push_back({node, turn, serial});
  if (node == serial_of_.size()) serial_of_.emplace_back();
  serial_of_[node] = serial;
  if (arrivals_.size() == count_++) arrivals_.push_back(node);
  visits_.current = false;
}

void NodeOrder::Remove(NodeId node) {
  log_[serial_of_[node]].node = kNoNode;
  const auto zone = zones_.find(log_[serial_of_[node]].turn);
  uint32_t& first = zone->second.first;
  while (first != zone->second.last && log_[first].node == kNoNode) first = log_[first].next;
  if (log_[first].node == kNoNode) {
    zones_.erase(zone);
  } else if (const auto later = std::next(zone); later != zones_.end()) {
    log_[first].rank = std::min(log_[first].rank, log_[later->second.first].rank);
  }
  --count_;
  arrivals_.clear();
  visits_.current = false;
}

const std::vector<NodeId>& NodeOrder::arrivals() const {
  if (arrivals_.size() == count_) return arrivals_;
  std::vector<std::pair<uint64_t, NodeId>> ranked;
  ranked.reserve(count_);
  for (const Arrival& one : log_) {
    if (one.node != kNoNode) ranked.emplace_back((uint64_t{one.rank} << 32) | one.turn, one.node);
  }
  std::sort(ranked.begin(), ranked.end());
  for (const auto& [rank, node] : ranked) arrivals_.push_back(node);
  return arrivals_;
}

std::vector<NodeId> NodeOrder::Renumber() {
  std::vector<NodeId> former = Visits().nodes;
  for (uint32_t serial = 0; serial < log_.size(); ++serial) {
    arrivals_[serial] = log_[serial].node = visits_.positions[log_[serial].node];
    serial_of_[log_[serial].node] = serial;
  }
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
  visits_ = {.current = true, .positions = std::vector<uint32_t>(serial_of_.size())};
  visits_.nodes.reserve(count_);
  std::vector<Ends> rests;  // Of the zones that have more nodes, by turn.
  rests.reserve(zones_.size());
  for (const auto& [turn, ends] : zones_) rests.push_back(ends);
  while (!rests.empty()) {
    size_t kept = 0;
    for (auto [first, last] : rests) {
      while (first != last && log_[first].node == kNoNode) first = log_[first].next;
      if (first != last) rests[kept++] = {log_[first].next, last};
      const NodeId node = log_[first].node;
      if (node == kNoNode) continue;
      visits_.by_id &= node == visits_.nodes.size();
      visits_.positions[node] = static_cast<uint32_t>(visits_.nodes.size());
      visits_.nodes.push_back(node);
    }
    rests.resize(kept);
  }
}

void AppendNodes(size_t first_word, std::span<const uint64_t> words, std::vector<NodeId>& out) {
  // For each byte, the places of its bits. To copy all eight takes no branch.
  static constexpr auto kPlaces = [] {
    std::array<std::pair<std::array<NodeId, 8>, size_t>, 256> places{};
    for (size_t byte = 0; byte < places.size(); ++byte) {
      for (NodeId bit = 0; bit < 8; ++bit) {
        if ((byte >> bit & 1) != 0) places[byte].first[places[byte].second++] = bit;
      }
    }
    return places;
  }();
  size_t count = out.size();
  out.resize(count + (64 * (words.size() - std::ranges::count(words, 0))));
  for (size_t i = 0; i < words.size(); ++i) {
    const uint64_t bits = words[i];
    if (bits == 0) continue;
    if (bits == UINT64_MAX) {
      std::iota(&out[count], &out[count] + 64, static_cast<NodeId>((first_word + i) * 64));
      count += 64;
      continue;
    }
    for (NodeId shift = 0; shift < 64; shift += 8) {
      auto [nodes, found] = kPlaces[bits >> shift & 0xFF];
      for (NodeId& node : nodes) node += static_cast<NodeId>((first_word + i) * 64) + shift;
      std::memcpy(&out[count], nodes.data(), sizeof(nodes));
      count += found;
    }
  }
  out.resize(count);
}

}  // namespace schedlab::cluster
