#include "plugins/dynamic_resources/score.h"

#include <algorithm>

namespace schedlab::plugins::dra {
namespace {

int64_t PreferenceOf(const api::ResourceClaim& claim) {
  if (!claim.status.allocation) return 0;
  const auto& results = claim.status.allocation->results;
  int64_t sum = 0;
  for (const api::DeviceRequest& request : claim.spec->requests) {
    for (size_t at = 0; at < request.first_available.size(); ++at) {
      const std::string name = request.name + "/" + request.first_available[at].name;
      if (std::ranges::any_of(results, [&](const auto& one) { return one.request == name; }))
        sum += PreferenceFor(at);
    }
  }
  return sum;
}

}  // namespace

// Without a search there is no score, even for claims that have had their choice.
bool HasChoices(const State& state) {
  const auto offers_choice = [](const PodClaim& claim) {
    return std::ranges::any_of(claim.object->spec->requests,
                               [](const auto& one) { return !one.first_available.empty(); });
  };
  return state.filtered && std::ranges::any_of(state.claims, offers_choice) &&
         (!std::ranges::all_of(state.claims, &PodClaim::allocated) || !state.extended.supplied.empty());
}

void ScoreChoices(const framework::Cycle& cycle, State& state, std::span<const cluster::NodeId> nodes,
                  std::span<int64_t> scores) {
  if (!HasChoices(state)) return;
  int64_t settled = 0;
  for (const PodClaim& claim : state.claims) settled += PreferenceOf(*claim.object);
  for (size_t at = 0; at < nodes.size(); ++at)
    scores[at] = settled + state.VerdictOn(cycle, nodes[at]).preference;
}

}  // namespace schedlab::plugins::dra
