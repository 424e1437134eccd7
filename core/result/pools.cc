// The pools of a result, and what their nodes cost.
#include <fmt/format.h>

#include <cmath>

#include "api/forms.h"
#include "api/well_known.h"
#include "framework/wording.h"
#include "result/json.h"
#include "result/summarize.h"

namespace schedlab {

std::string FormatCost(double amount) {
  return fmt::format("{:.{}f}", amount, std::abs(amount) < 10 ? 3 : 2);
}

std::optional<double> CostOf(const std::vector<PoolResult>& pools) {
  double cost = 0;
  for (const PoolResult& pool : pools) {
    if (pool.nodes > 0 && !pool.price) return std::nullopt;
    cost += pool.price.value_or(0) * static_cast<double>(pool.nodes);
  }
  const auto is_priced = [](const PoolResult& pool) { return pool.price.has_value(); };
  return std::ranges::any_of(pools, is_priced) ? std::optional(cost) : std::nullopt;
}

std::string DescribeNodeChanges(const std::vector<PoolResult>& pools) {
  constexpr size_t kListed = 6;
  size_t added = 0;
  size_t removed = 0;
  double cost = 0;
  bool priced = true;
  bool estimated = false;
  std::vector<std::string> changes;
  for (const PoolResult& pool : pools) {
    if (pool.added + pool.removed == 0) continue;
    added += pool.added;
    removed += pool.removed;
    cost += pool.cost_change.value_or(0);
    priced &= pool.cost_change.has_value();
    estimated |= pool.estimated;
    changes.push_back(api::Mention(pool.name, api::IsLabelValue) +
                      (pool.added > 0 ? fmt::format(" +{}", pool.added) : "") +
                      (pool.removed > 0 ? fmt::format(" -{}", pool.removed) : ""));
  }
  if (changes.empty()) return {};
  std::string text =
      framework::Counted(added > 0 ? added : removed, "node") + (added > 0 ? " added" : " removed");
  if (added > 0 && removed > 0) text += fmt::format(" and {} removed", removed);
  text += fmt::format("{} ({})", estimated ? ", by an estimate" : "", framework::Listed(changes, kListed));
  if (priced && cost != 0)
    text += fmt::format(": {} {} an hour", FormatCost(std::abs(cost)), cost > 0 ? "more" : "less");
  return text;
}

}  // namespace schedlab

namespace schedlab::result {

std::vector<PoolResult> SummarizePools(const simulation::Simulation& simulation,
                                       const cluster::Cluster& base) {
  const autoscaler::Pools& pools = simulation.pools();
  std::vector<PoolResult> results;
  results.reserve(pools.all().size());
  for (const autoscaler::Pool& pool : pools.all()) {
    PoolResult& out = results.emplace_back(PoolResult{.name = pool.name, .price = pool.price});
    if (pool.is_autoscaled()) std::tie(out.min, out.max) = std::pair(pool.bounds->min, pool.bounds->max);
  }
  const cluster::NodeTable& nodes = simulation.cluster().nodes();
  for (cluster::NodeId node = 0; !results.empty() && node < nodes.id_limit(); ++node) {
    const size_t pool = pools.IndexOf(nodes[node]);
    const bool is_new = node >= base.nodes().id_limit();
    if (pool == autoscaler::Pools::kNone || (!is_new && !base.nodes().all().Has(node))) continue;
    ++(nodes.all().Has(node) ? results[pool].nodes : results[pool].removed);
    results[pool].added += is_new ? 1 : 0;
    results[pool].estimated |= is_new && pools[pool].karpenter;
  }
  for (PoolResult& pool : results) {
    const double net = static_cast<double>(pool.added) - static_cast<double>(pool.removed);
    if (pool.price) pool.cost_change = *pool.price * net;
  }
  return results;
}

std::vector<PoolResult> ChangedPools(const simulation::Simulation& simulation, const cluster::Cluster& base) {
  const cluster::NodeTable& nodes = simulation.cluster().nodes();
  if (nodes.id_limit() == base.nodes().id_limit() && nodes.count() == base.nodes().count()) return {};
  std::vector<PoolResult> pools = SummarizePools(simulation, base);
  std::erase_if(pools, [](const PoolResult& pool) { return pool.added + pool.removed == 0; });
  return pools;
}

void NoteMissingBounds(const autoscaler::Pools& pools, Diagnostics& diagnostics) {
  if (std::ranges::count(diagnostics, "unknown-bounds", &Diagnostic::code) > 0) return;
  for (const bool of_karpenter : {false, true}) {
    std::vector<const autoscaler::Pool*> lacking;
    for (const autoscaler::Pool& pool : pools.all()) {
      if (pool.lacks_bounds() && (pool.label == api::kLabelKarpenterPool) == of_karpenter)
        lacking.push_back(&pool);
    }
    if (lacking.empty()) continue;
    const auto name_of = [](const autoscaler::Pool* pool) {
      return api::Mention(pool->name, api::IsLabelValue);
    };
    const bool one = lacking.size() == 1;
    diagnostics.push_back(
        {Severity::kNote, "unknown-bounds",
         fmt::format("the {} {} {} read off {}, but the input does not say how far {} may grow or shrink, so "
                     "here {} not; {}",
                     one ? "pool" : "pools", framework::Listed(framework::TextsOf(lacking, name_of), 5),
                     one ? "is" : "are", lacking[0]->label, one ? "it" : "they", one ? "it does" : "they do",
                     HowToGiveBounds(*lacking[0]))});
  }
}

}  // namespace schedlab::result
