#include "plugins/dynamic_resources/alike_nodes.h"

#include <algorithm>
#include <set>

#include "plugins/dynamic_resources/picks.h"

namespace schedlab::plugins::dra {
namespace {

class Comparison {
 public:
  Comparison(const cluster::Cluster& cluster, const Demand& demand, cluster::NodeId a, cluster::NodeId b)
      : cluster_(cluster), demand_(demand), a_(a), b_(b), values_(demand.constraints.size()) {}

  bool Holds() {
    const auto pools = [&](const auto& a, const auto& b) { return AreAlike(*a, *b); };
    return std::ranges::equal(cluster_.device_reach().PoolsOf(a_), cluster_.device_reach().PoolsOf(b_),
                              pools);
  }

 private:
  template <typename T>
  using Pairs = std::vector<std::pair<const T*, const T*>>;

  // Whether each of the two is equal to the same earlier ones of its own side.
  template <typename T>
  static bool Correspond(Pairs<T>& earlier, const T& a, const T& b) {
    for (const auto& [first, second] : earlier) {
      if (*first == a || *second == b) return *first == a && *second == b;
    }
    earlier.emplace_back(&a, &b);
    return true;
  }

  bool AreAlike(const cluster::PoolView& a, const cluster::PoolView& b) {
    const auto slices = [&](const auto& one, const auto& other) {
      const auto devices = [&](const DeviceInfo& x, const DeviceInfo& y) { return AreAlike(x, y); };
      return one->object->shared_counters == other->object->shared_counters &&
             std::ranges::equal(one->devices, other->devices, devices);
    };
    return a.incomplete() == b.incomplete() && a.invalid() == b.invalid() && a.elsewhere == b.elsewhere &&
           Correspond(pool_names_, a.name, b.name) && std::ranges::equal(a.slices, b.slices, slices) &&
           std::ranges::equal(a.counter_slices, b.counter_slices, slices);
  }

  bool AreAlike(const DeviceInfo& a, const DeviceInfo& b) {
    const cluster::DeviceUse& use = cluster_.devices().UseOf(a.id);
    const cluster::DeviceUse& other = cluster_.devices().UseOf(b.id);
    if (use.owners != other.owners || use.shares != other.shares ||
        use.metered_shares != other.metered_shares || use.consumed != other.consumed ||
        a.device->capacity != b.device->capacity ||
        a.device->consumes_counters != b.device->consumes_counters ||
        a.device->allow_multiple_allocations != b.device->allow_multiple_allocations)
      return false;
    if (a.taint_count() != b.taint_count()) return false;
    for (size_t at = 0; at < a.taint_count(); ++at) {
      if (static_cast<const api::Taint&>(a.TaintAt(at)) != b.TaintAt(at)) return false;
    }
    for (const Slot& slot : demand_.slots) {
      const Refusal mine = Vet(cluster_, slot, a, a_);
      const Refusal theirs = Vet(cluster_, slot, b, b_);
      if (mine.kind != theirs.kind || mine.fails != theirs.fails) return false;
    }
    for (size_t at = 0; at < values_.size(); ++at) {
      const api::DeviceConstraint& spec = *demand_.constraints[at].spec;
      const std::string name = spec.match_attribute.value_or(spec.distinct_attribute.value_or(""));
      const api::DeviceAttribute* mine = a.FindAttribute(name);
      const api::DeviceAttribute* theirs = b.FindAttribute(name);
      if (mine == nullptr && theirs == nullptr) continue;
      if (mine == nullptr || theirs == nullptr || IsSingle(*mine) != IsSingle(*theirs) ||
          !Correspond(values_[at], *mine, *theirs))
        return false;
    }
    return true;
  }

  const cluster::Cluster& cluster_;
  const Demand& demand_;
  cluster::NodeId a_;
  cluster::NodeId b_;
  Pairs<std::string> pool_names_;
  std::vector<Pairs<api::DeviceAttribute>> values_;  // By constraint.
};

}  // namespace

std::vector<cluster::NodeId> FindTwins(const cluster::Cluster& cluster) {
  const cluster::DeviceReach& reach = cluster.device_reach();
  const auto sees_less = [&](cluster::NodeId a, cluster::NodeId b) {
    return std::ranges::lexicographical_compare(reach.PoolsOf(a), reach.PoolsOf(b));
  };
  const auto selects_by_device = [](const auto& slice) { return slice->object->per_device_node_selection; };
  std::set<cluster::NodeId, decltype(sees_less)> firsts(sees_less);
  std::vector<cluster::NodeId> twins(cluster.nodes().id_limit());
  for (cluster::NodeId node = 0; node < twins.size(); ++node)
    twins[node] =
        std::ranges::any_of(reach.SlicesOf(node), selects_by_device) ? node : *firsts.insert(node).first;
  return twins;
}

bool SearchAlike(const cluster::Cluster& cluster, const Demand& demand, cluster::NodeId a,
                 cluster::NodeId b) {
  return Comparison(cluster, demand, a, b).Holds();
}

}  // namespace schedlab::plugins::dra
