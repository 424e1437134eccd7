#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <map>
#include <set>
#include <utility>

#include "api/names.h"
#include "explain/accounts.h"

namespace schedlab::explain {
namespace {

using cluster::NodeId;
using cluster::ResourceId;

constexpr size_t kMostClauses = 3;

struct Supply {
  ResourceId resource;
  int64_t needed;
  int64_t largest = 0;
  int64_t most_free = 0;
  int64_t total_free = 0;
};

// Whether some nodes that lack room are too small, full, or have their room in pieces.
class RoomAccount {
 public:
  RoomAccount(const framework::Cycle& cycle, const Blockers& blockers, std::vector<NodeId> nodes)
      : cycle_(cycle), names_(cycle.cluster().pods().resources()), nodes_(std::move(nodes)) {
    std::set<ResourceId> lacking;
    for (const NodeId node : nodes_) {
      for (const Blockers::Hit& hit : blockers.On(node)) {
        if (const Rule& rule = blockers.rules()[hit.rule]; rule.IsAboutRoom())
          lacking.insert(*names_.Find(rule.key));
      }
    }
    for (const ResourceId resource : lacking) {
      Supply& supply = supplies_.emplace_back(
          Supply{resource,
                 resource == cluster::kPods ? 1 : cluster::AmountOf(cycle.info().requests.needed, resource)});
      for (const NodeId node : nodes_) {
        supply.largest = std::max(supply.largest, cycle.cluster().Allocatable(resource)[node]);
        supply.most_free = std::max(supply.most_free, FreeOn(cycle, node, resource));
        supply.total_free += std::min(FreeOn(cycle, node, resource), INT64_MAX - supply.total_free);
      }
    }
  }

  bool TooBig() const {
    return std::ranges::all_of(nodes_, [&](NodeId node) {
      return std::ranges::any_of(supplies_, [&](const Supply& one) {
        return one.resource != cluster::kPods &&
               one.needed > cycle_.cluster().Allocatable(one.resource)[node];
      });
    });
  }

  PendingAccount Account() const {
    PendingAccount account{Cause::kFragmented};
    for (const Supply& one : supplies_) {
      account.shortages.push_back({names_[one.resource], names_.Format(one.resource, one.needed),
                                   Show(one, one.largest), Show(one, one.most_free),
                                   Show(one, one.total_free)});
    }
    if (TooBig()) {
      account.cause = Cause::kTooBig;
      account.because = DescribeTooBig();
    } else if (const Supply* spent = FirstAbove(&Supply::total_free)) {
      account.cause = Cause::kFull;
      account.because = DescribeFull(*spent);
    } else if (const Supply* split = FirstAbove(&Supply::most_free)) {
      account.because =
          fmt::format("free {} is fragmented: it needs {}, and {} have {} free in all, but at most {} on one",
                      names_[split->resource], names_.Format(split->resource, split->needed), Nodes(),
                      Show(*split, split->total_free), Show(*split, split->most_free));
    } else {
      account.because =
          fmt::format("free room is fragmented: none of {} has {} free together", Nodes(), Needs());
    }
    return account;
  }

 private:
  bool whole_cluster() const { return nodes_.size() == cycle_.nodes().count(); }
  // Bytes that are not round are rounded down to Mi.
  std::string Show(const Supply& supply, int64_t amount) const {
    constexpr int64_t kMebibyte = 1 << 20;
    const bool bytes = supply.resource == cluster::kMemory || supply.resource == cluster::kEphemeralStorage;
    const bool ragged = bytes && amount > 10 * kMebibyte && amount % 1'000'000 != 0;
    return names_.Format(supply.resource, ragged ? amount - (amount % kMebibyte) : amount);
  }

  const Supply* FirstAbove(int64_t Supply::* figure) const {
    const auto found =
        std::ranges::find_if(supplies_, [&](const Supply& one) { return one.needed > one.*figure; });
    return found != supplies_.end() ? &*found : nullptr;
  }

  std::string Need(const Supply& one) const {
    if (one.resource == cluster::kPods) return "a pod slot";
    return fmt::format("{} {}", names_.Format(one.resource, one.needed), names_[one.resource]);
  }

  std::string Needs() const {
    return Listed(framework::TextsOf(supplies_, [&](const Supply& one) { return Need(one); }));
  }

  std::string Nodes() const {
    return fmt::format("the {}{}", nodes_.size() == 1 ? "one node" : Counted(nodes_.size(), "node"),
                       whole_cluster() ? "" : " that it may use");
  }

  std::string DescribeTooBig() const {
    const std::string_view usable = whole_cluster() ? "" : " that it may use";
    const Supply* excess = FirstAbove(&Supply::largest);
    if (excess == nullptr)
      return fmt::format("it is too big for any node{}: none has {} together", usable, Needs());
    if (excess->largest == 0) return fmt::format("it needs {}, and no node{} has any", Need(*excess), usable);
    return fmt::format("it is too big for any node{}: it needs {}, and the largest has {}", usable,
                       Need(*excess), Show(*excess, excess->largest));
  }

  std::string DescribeFull(const Supply& spent) const {
    const bool one = nodes_.size() == 1;
    const std::string full = whole_cluster() ? "the cluster is full"
                             : one ? fmt::format("{}, {}, is full", Nodes(), cycle_.nodes().NameOf(nodes_[0]))
                                   : Nodes() + " are full";
    if (spent.resource == cluster::kPods)
      return fmt::format("{}: {} holds as many pods as it allows", full, one ? "the node" : "each node");
    if (spent.total_free == 0) return fmt::format("{}: it needs {}, and none is free", full, Need(spent));
    return fmt::format("{}: it needs {}, and only {} is free{}", full, Need(spent),
                       Show(spent, spent.total_free), one ? "" : " in all");
  }

  const framework::Cycle& cycle_;
  const cluster::ResourceNames& names_;
  std::vector<NodeId> nodes_;
  std::vector<Supply> supplies_;
};

// The nodes that are blamed on one rule.
struct Share {
  const Rule* rule;
  std::vector<NodeId> nodes;
};

// `after` tells whether other nodes have been spoken of already.
std::string DescribeShares(const cluster::NodeTable& table, const std::vector<Share>& shares, bool after) {
  std::vector<std::string> clauses;
  size_t left = 0;
  for (const Share& share : shares) left += share.nodes.size();
  for (const auto& [rule, nodes] : shares) {
    const size_t count = nodes.size();
    const bool first = clauses.empty() && !after;
    if (count < left && clauses.size() + (after ? 2 : 1) == kMostClauses) {
      clauses.push_back(fmt::format("the other {} fail other rules", left));
      break;
    }
    std::string subject = count == left ? fmt::format("the other {}", count) : std::to_string(count);
    if (first && count == left) subject = count == 2 ? "both nodes" : fmt::format("all {} nodes", count);
    if (first && count < left) subject = fmt::format("{} of the {} nodes", count, left);
    if (count == 1) subject = table.NameOf(nodes[0]);
    if (count == 1 && first && left == 1)
      subject =
          fmt::format("{}, {},", table.count() == 1 ? "the only node" : "its only possible node", subject);
    clauses.push_back(subject + " " + rule->predicate.For(count));
    left -= count;
  }
  if (clauses.size() > 1) clauses.back().insert(0, "and ");
  return api::Join(clauses, ", ");
}

}  // namespace

PendingAccount AccountForPending(const framework::Cycle& cycle, const Blockers& blockers) {
  std::vector<NodeId> lack_only_room;
  std::map<size_t, std::vector<NodeId>> blamed;
  for (const NodeId node : cycle.nodes().in_arrival_order()) {
    if (blockers.On(node).empty()) continue;
    const size_t first = blockers.On(node)[0].rule;
    const Rule& rule = blockers.rules()[first];
    if (rule.ground == Ground::kClaim) return {Cause::kRules, rule.predicate.one};
    if (rule.IsAboutRoom()) {
      lack_only_room.push_back(node);
    } else if (rule.ground != Ground::kOtherNode) {
      blamed[first].push_back(node);
    }
  }
  if (const RoomAccount all(cycle, blockers, cycle.nodes().in_arrival_order()); all.TooBig())
    return all.Account();

  // What the nodes that came closest failed on matters most.
  std::vector<Share> shares;
  shares.reserve(blamed.size());
  for (auto& [rule, nodes] : blamed) shares.push_back({&blockers.rules()[rule], std::move(nodes)});
  std::ranges::stable_sort(shares, std::greater(), [](const Share& share) {
    return std::pair(share.rule->ground, share.nodes.size());
  });
  if (lack_only_room.empty()) return {Cause::kRules, DescribeShares(cycle.nodes(), shares, false)};
  PendingAccount account = RoomAccount(cycle, blockers, std::move(lack_only_room)).Account();
  if (!shares.empty()) account.because += "; " + DescribeShares(cycle.nodes(), shares, true);
  return account;
}

}  // namespace schedlab::explain
