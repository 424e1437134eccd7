#include "autoscaler/expanders.h"

#include <cmath>

#include "api/well_known.h"

namespace schedlab::autoscaler {
namespace {

// Of an option. The lowest is best, and one without is taken only if none has any.
using Badness = std::optional<double>;

struct Requested {
  double millicores = 0;
  double bytes = 0;
  double gpus = 0;
};

Requested RequestsOf(const Option& option, const Snapshot& snapshot) {
  const cluster::PodTable& pods = snapshot.cluster().pods();
  const auto gpu = pods.resources().Find(api::kNvidiaGpu);
  Requested sum;
  for (const PodId pod : option.pods) {
    const cluster::Amounts& held = pods[pod].requests.held;
    sum.millicores += static_cast<double>(AmountOf(held, cluster::kCpu));
    sum.bytes += static_cast<double>(AmountOf(held, cluster::kMemory));
    if (gpu) sum.gpus += static_cast<double>(AmountOf(held, *gpu));
  }
  return sum;
}

double MillicoresOf(const api::Node& node) {
  return static_cast<double>(CapacityOf(node).Get(api::kCpu).MilliValue());
}

// The sum of the idle shares of cpu and memory.
Badness Waste(const Option& option, const Requested& requested) {
  const auto idle = [&](double each, double used) {
    const double all = each * static_cast<double>(option.zones.size());
    return all > 0 ? (all - used) / all : 0;
  };
  return idle(MillicoresOf(*option.node), requested.millicores) +
         idle(static_cast<double>(CapacityOf(*option.node).Get(api::kMemory).Value()), requested.bytes);
}

// By the rates of the GCE provider, for an hour.
double WorthOf(const Requested& pods) {
  constexpr double kGib = 1 << 30;
  return (pods.millicores / 1000 * 0.033174) + (pods.bytes / kGib * 0.004446) + (pods.gpus * 0.7);
}

// A larger cluster prefers larger nodes.
double PreferredMillicores(int64_t nodes) {
  double millicores = 1000;
  for (const int64_t most : {2, 6, 20, 60, 200}) {
    if (nodes > most) millicores *= 2;
  }
  return millicores;
}

// What the nodes cost for what their pods are worth, times how unlike the preferred node they are.
Badness Dearness(const Option& option, const Requested& requested, double price, int64_t cluster_size) {
  constexpr double kUnfitnessOfGpus = 1000;
  const auto count = static_cast<double>(option.zones.size());
  const double steadying = WorthOf({500, 500 << 20});
  const double ratio = std::max(MillicoresOf(*option.node), 1.0) / PreferredMillicores(cluster_size);
  // Rounded, since the last bit of tanh differs between platforms.
  const double fading = std::round(std::tanh((count - 1) / 15) * 1e9) / 1e9;
  const double unfitness = ((std::max(ratio, 1 / ratio) - 1) * (1 - fading)) + 1;
  return (HasGpu(*option.node) ? kUnfitnessOfGpus : unfitness) * ((price * count) + steadying) /
         (WorthOf(requested) + steadying);
}

Badness BadnessOf(Expander expander, const Option& option, const Snapshot& snapshot, const Pools& pools,
                  const Census& census) {
  const Pool& pool = pools[option.pool];
  switch (expander) {
    case Expander::kLeastWaste:
      return Waste(option, RequestsOf(option, snapshot));
    case Expander::kMostPods:
      return -static_cast<double>(option.pods.size());
    case Expander::kLeastNodes:
      return static_cast<double>(option.zones.size());
    case Expander::kPriority: {
      // One below -1 counts as unlisted.
      const int64_t priority = PriorityOf(pool, pools.settings->priorities).value_or(-2);
      return priority >= -1 ? Badness(-static_cast<double>(priority)) : std::nullopt;
    }
    case Expander::kPrice:
      if (!pool.price) return std::nullopt;
      return Dearness(option, RequestsOf(option, snapshot), *pool.price,
                      census.working_nodes() - std::ssize(pools.booting));
    default:
      return std::nullopt;
  }
}

}  // namespace

std::optional<int64_t> PriorityOf(const Pool& pool, const Priorities& priorities) {
  return pool.cloud_names.empty() ? priorities.Of({&pool.name, 1}) : priorities.Of(pool.cloud_names);
}

std::vector<Option> BestOptions(std::vector<Option> options, const Snapshot& snapshot, const Pools& pools,
                                const Census& census) {
  for (const Expander expander : pools.flags().expander) {
    if (expander == Expander::kRandom) break;
    std::vector<Option> best;
    Badness least;
    for (Option& option : options) {
      const Badness own = BadnessOf(expander, option, snapshot, pools, census);
      if (own && (!least || own < least)) {
        least = own;
        best.clear();
      }
      if (own == least) best.push_back(std::move(option));
    }
    options = std::move(best);
  }
  return options;
}

}  // namespace schedlab::autoscaler
