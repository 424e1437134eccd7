#include "plugins/dynamic_resources/allocation.h"

#include <fmt/format.h>

#include <algorithm>

#include "api/names.h"
#include "config/behaviours.h"
#include "plugins/dynamic_resources/capacity.h"

namespace schedlab::plugins::dra {
namespace {

// In the form of a UUID.
std::string ShareId(std::string_view claim, size_t result) {
  const uint64_t high = api::StableHash(fmt::format("{} {}", result, claim));
  const uint64_t low = api::StableHash(fmt::format("{} {}", high, claim));
  return fmt::format("{:08x}-{:04x}-4{:03x}-8{:03x}-{:012x}", high >> 32, (high >> 16) & 0xFFFF, high & 0xFFF,
                     low >> 52, low & 0xFFFF'FFFF'FFFF);
}

api::DeviceRequestAllocationResult ResultOf(const Pick& pick, const config::Release& release) {
  const api::Device& device = *pick.device->device;
  api::DeviceRequestAllocationResult result{pick.slot->name, pick.pool->driver, pick.pool->name, device.name,
                                            pick.slot->spec->admin_access};
  if (release.Has(config::Behaviour::kTolerationsInAllocation))
    result.tolerations = pick.slot->spec->tolerations;
  result.binding_conditions = device.binding_conditions;
  result.binding_failure_conditions = device.binding_failure_conditions;
  if (pick.shared) result.consumed_capacity = ShareOf(*pick.slot->spec, device);
  return result;
}

// That of each class once, for all the requests that use it. Then the claim's own, once for each request that
// it names.
std::vector<api::DeviceConfiguration> ConfigOf(const api::ResourceClaimSpec& spec,
                                               std::span<const Slot* const> chosen) {
  std::vector<api::DeviceConfiguration> config;
  for (auto slot = chosen.begin(); slot != chosen.end(); ++slot) {
    const auto has_class = [&](const Slot* other) { return other->device_class == (*slot)->device_class; };
    if (std::any_of(chosen.begin(), slot, has_class)) continue;
    for (const api::DeviceConfiguration& one : (*slot)->device_class->config) {
      config.emplace_back(one).source = "FromClass";
      for (const Slot* user : chosen) {
        if (has_class(user)) config.back().requests.push_back(user->name);
      }
    }
  }
  for (const api::DeviceConfiguration& one : spec.config) {
    size_t times = one.requests.empty() ? 1 : 0;
    for (size_t at = 0; at < chosen.size(); ++at)
      times += api::Contains(one.requests, spec.requests[at].name) ||
               api::Contains(one.requests, chosen[at]->name);
    for (; times > 0; --times) config.emplace_back(one).source = "FromClaim";
  }
  return config;
}

void AddNew(const std::vector<api::Requirement>& more, std::vector<api::Requirement>& to) {
  const auto covers = [](const api::Requirement& a, const api::Requirement& b) {
    return std::ranges::all_of(b.values,
                               [&](const std::string& value) { return api::Contains(a.values, value); });
  };
  for (const api::Requirement& one : more) {
    const auto is_same = [&](const api::Requirement& known) {
      return known.key == one.key && known.op == one.op && covers(known, one) && covers(one, known);
    };
    if (std::ranges::none_of(to, is_same)) to.push_back(one);
  }
}

std::optional<api::NodeSelector> NodeSelectorOf(std::span<const Pick> picks, const std::string& node) {
  api::NodeSelectorTerm term;
  for (const Pick& pick : picks) {
    const api::NodeSelection& selection = pick.device->selection();
    if (!selection.node_name.empty() || pick.device->device->binds_to_node) {
      term = {.match_fields = {{"metadata.name", "In", {node}}}};
      break;
    }
    if (!selection.node_selector || selection.node_selector->terms.empty()) continue;
    AddNew(selection.node_selector->terms[0].match_fields, term.match_fields);
    AddNew(selection.node_selector->terms[0].match_expressions, term.match_expressions);
  }
  if (term.empty()) return std::nullopt;
  api::NodeSelector selector;
  selector.terms.push_back(std::move(term));
  return selector;
}

}  // namespace

api::AllocationResult AllocationOf(const Search& search, const Demand& demand, uint32_t claim,
                                   std::string_view key, const std::string& node,
                                   const config::Release& release) {
  const std::span<const Pick> picks =
      std::ranges::equal_range(search.picks(), claim, {}, [](const Pick& pick) { return pick.slot->claim; });
  api::AllocationResult allocation;
  for (const Pick& pick : picks) {
    allocation.results.push_back(ResultOf(pick, release));
    if (pick.shared) allocation.results.back().share_id = ShareId(key, allocation.results.size());
  }
  allocation.config =
      ConfigOf(*demand.specs[claim], std::ranges::equal_range(search.chosen(), claim, {}, &Slot::claim));
  allocation.node_selector = NodeSelectorOf(picks, node);
  return allocation;
}

}  // namespace schedlab::plugins::dra
