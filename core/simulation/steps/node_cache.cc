#include "simulation/steps/node_cache.h"

#include <algorithm>
#include <cstdint>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <string_view>
#include <unordered_set>
#include <utility>

namespace schedlab::simulation {
namespace {

using cluster::NodeId;

// A zone keeps its turn for as long as it has a node. So where its first has gone, the next moves up.
void KeepZonesInTurn(const cluster::NodeTable& before, std::vector<api::Ref<api::Node>>& arrivals) {
  std::set<api::Zone> ahead;
  for (NodeId node = 0; node < before.size(); ++node) {
    const api::Zone zone = api::ZoneOf(before[node]);
    if (ahead.contains(zone)) return;  // The second round.
    const auto turn =
        std::ranges::find_if(arrivals, [&](const auto& one) { return !ahead.contains(api::ZoneOf(*one)); });
    const auto first =
        std::find_if(turn, arrivals.end(), [&](const auto& one) { return api::ZoneOf(*one) == zone; });
    if (first != arrivals.end()) std::rotate(turn, first, first + 1);
    ahead.insert(zone);
  }
}

// kube-scheduler keeps an image's first size for as long as some node has it, and an update takes a node's
// images away for a moment. A NodeTable takes the size from the first node, so that one is given it.
void KeepImageSizes(const cluster::NodeTable& before, std::vector<api::Ref<api::Node>>& arrivals) {
  struct Holders {
    size_t first;  // In `arrivals`.
    int64_t size_bytes;
    size_t earlier = 0;  // Those that had it before.
    bool any_unchanged = false;
  };
  std::map<std::string, Holders> differing;
  std::unordered_set<std::string_view> seen;
  for (size_t i = 0; i < arrivals.size(); ++i) {
    const NodeId old = before.Find(arrivals[i]->metadata.name);
    for (const api::ContainerImage& image : arrivals[i]->images) {
      for (const std::string& name : image.names) {
        const cluster::NodeTable::Image* known = before.FindImage(name);
        if (known == nullptr) continue;
        if (seen.insert(name).second && known->size_bytes != image.size_bytes)
          differing.emplace(name, Holders{i, known->size_bytes});
        const auto holders = differing.find(name);
        if (holders == differing.end() || old == cluster::kNoNode || !known->nodes.Has(old)) continue;
        ++holders->second.earlier;
        holders->second.any_unchanged |= before.RefTo(old) == arrivals[i];
      }
    }
  }
  for (const auto& [name, holders] : differing) {
    if (holders.earlier < 2 && !holders.any_unchanged) continue;
    auto node = std::make_shared<api::Node>(*arrivals[holders.first]);
    node->images.insert(node->images.begin(), {{name}, holders.size_bytes});
    arrivals[holders.first] = std::move(node);
  }
}

}  // namespace

void KeepWhatTheCacheRemembers(const cluster::NodeTable& before, std::vector<api::Ref<api::Node>>& arrivals) {
  KeepZonesInTurn(before, arrivals);
  KeepImageSizes(before, arrivals);
}

}  // namespace schedlab::simulation
