#include "autoscaler/scale_up.h"

#include <fmt/format.h>

#include "api/forms.h"
#include "api/names.h"
#include "autoscaler/expanders.h"
#include "framework/wording.h"

namespace schedlab::autoscaler {
namespace {

constexpr int kGibShift = 30;

// How many fit between the total and its maximum, of which 0 is none.
int64_t CountWithin(int64_t total, int64_t max, int64_t each) {
  return max <= 0 || each <= 0 ? INT32_MAX : std::max<int64_t>(0, max - total) / each;
}

std::vector<const NodeTemplate*> PointersTo(const std::vector<NodeTemplate>& zones) {
  std::vector<const NodeTemplate*> pointers;
  pointers.reserve(zones.size());
  for (const NodeTemplate& zone : zones) pointers.push_back(&zone);
  return pointers;
}

}  // namespace

ScaleUp::ScaleUp(Snapshot& snapshot, const Pools& pools)
    : snapshot_(snapshot), pools_(pools), census_(pools, snapshot.nodes()), totals_(census_.totals()) {
  std::map<std::tuple<std::string_view, std::string_view, const api::Node*>, NodeTemplate> known;
  for (const BootingNode& one : pools.booting) {
    const auto [at, is_new] = known.try_emplace({one.node.pool, one.node.zone, one.node.model.get()});
    if (is_new) at->second = TemplateOf(snapshot.cluster(), pools, one.node);
    if (!at->second.node) continue;
    snapshot.AddNode(at->second);
    totals_.Add(Totals::Of(*at->second.node));
  }
}

std::string ScaleUp::WhyIgnored(PodId pod) const {
  if (snapshot_.IsExpendable(pod)) {
    return fmt::format("its priority {} is below the expendable-pods-priority-cutoff, {}",
                       snapshot_.cluster().pods()[pod].priority,
                       pools_.flags().expendable_pods_priority_cutoff);
  }
  return IsDaemonSetPod(snapshot_.PodOf(pod)) ? "it belongs to one node, as a DaemonSet's pod does" : "";
}

std::vector<PodId> ScaleUp::SetAsideThoseThatFit(std::vector<PodId> pods) {
  const cluster::Cluster& cluster = snapshot_.cluster();
  std::erase_if(pods, [&](PodId pod) { return cluster.IsPlaced(pod) || snapshot_.IsExpendable(pod); });
  std::ranges::sort(pods, {},
                    [&](PodId pod) { return std::pair(-int64_t{cluster.pods()[pod].priority}, pod); });
  for (const PodGroup& group : GroupPods(snapshot_, pods)) {
    for (const PodId pod : group) {
      if (snapshot_.Schedule(pod) == cluster::kNoNode) break;
    }
  }
  std::erase_if(pods, [&](PodId pod) { return cluster.IsPlaced(pod) || !WhyIgnored(pod).empty(); });
  return pods;
}

ScaleUp::Offer& ScaleUp::OfferOf(size_t pool) {
  const auto [at, is_new] = offers_.try_emplace(pool);
  Offer& offer = at->second;
  if (!is_new || (!pools_[pool].shape && pools_[pool].models.empty())) return offer;
  for (const std::string& zone : pools_[pool].Zones()) {
    NodeTemplate made = TemplateOf(snapshot_.cluster(), pools_, {pools_[pool].name, zone});
    if (made.node && !pools_.IsLost(made.node->metadata.labels)) offer.zones.push_back(std::move(made));
  }
  return offer;
}

int64_t ScaleUp::RoomInCluster(size_t pool) {
  const Flags& flags = pools_.flags();
  const Totals each = Totals::Of(*OfferOf(pool).zones[0].node);
  return std::min({CountWithin(census_.working_nodes(), flags.max_nodes_total, 1),
                   CountWithin(totals_.cores, flags.cores_total.max, each.cores),
                   CountWithin(totals_.memory, flags.memory_total.max << kGibShift, each.memory)});
}

std::optional<PoolAnswer> ScaleUp::WhySkipped(size_t pool) {
  const Flags& flags = pools_.flags();
  const auto not_ready = [](std::string why) {
    return PoolAnswer{PoolVerdict::kNotReady, {"not ready for scale-up"}, std::move(why)};
  };
  if (!census_.IsHealthy())
    return not_ready("so many of the cluster's nodes are unready that the autoscaler does nothing");
  if (!census_.IsHealthy(pool)) return not_ready("too many of its nodes are unready");
  if (pools_[pool].refused) return not_ready("the API server refuses its nodes");
  if (OfferOf(pool).zones.empty()) return not_ready("its new nodes would be where the others have failed");
  if (RoomIn(pool) == 0) {
    return PoolAnswer{
        PoolVerdict::kAtMaximum,
        {"max node group size reached"},
        fmt::format("it has {}, and its maximum is {}", framework::Counted(census_[pool].target(), "node"),
                    pools_[pool].bounds->max)};
  }
  if (CountWithin(census_.working_nodes(), flags.max_nodes_total, 1) == 0) {
    return PoolAnswer{PoolVerdict::kLimitReached,
                      {"max total nodes in cluster reached"},
                      fmt::format("max-nodes-total is {}", flags.max_nodes_total)};
  }
  if (RoomInCluster(pool) > 0) return std::nullopt;
  const bool lacks_cores =
      CountWithin(totals_.cores, flags.cores_total.max, Totals::Of(*OfferOf(pool).zones[0].node).cores) == 0;
  return PoolAnswer{
      PoolVerdict::kLimitReached,
      {fmt::format("max cluster {} limit reached", lacks_cores ? "cpu" : "memory")},
      fmt::format("one more node would pass the maximum of {}-total", lacks_cores ? "cores" : "memory")};
}

std::vector<PoolAnswer> ScaleUp::Ask(size_t pool, std::span<const PodId> pods, bool in_full) {
  const Pool& asked = pools_[pool];
  const auto to_all = [&](const PoolAnswer& answer) { return std::vector(pods.size(), answer); };
  if (!asked.bounds && !asked.lacks_bounds())
    return to_all({PoolVerdict::kNotAutoscaled, {}, "it has no `autoscaling`"});
  const std::optional<PoolAnswer> skipped = asked.bounds ? WhySkipped(pool) : std::nullopt;
  if (skipped && !in_full) return to_all(*skipped);
  if (OfferOf(pool).zones.empty())
    return to_all(skipped.value_or(PoolAnswer{PoolVerdict::kNotReady, {}, "no node of it can come up"}));
  const PoolAnswer if_it_fits =
      asked.bounds ? skipped.value_or(PoolAnswer())
                   : PoolAnswer{PoolVerdict::kBoundsUnknown,
                                {},
                                "the input does not say how far it may grow; " + HowToGiveBounds(asked)};
  std::vector<PoolAnswer> answers(pods.size());
  for (const NodeTemplate& zone : OfferOf(pool).zones) {
    const bool is_first = &zone == OfferOf(pool).zones.data();
    const NodeId node = snapshot_.AddNode(zone);
    for (size_t i = 0; i < pods.size(); ++i) {
      if (framework::Status status = snapshot_.Check(pods[i], node, in_full); status.ok()) {
        answers[i] = if_it_fits;
      } else if (is_first) {
        if (status.ground == framework::Ground::kResource && !snapshot_.cluster().PodsOn(node).empty())
          status.detail += ", since a node starts with its DaemonSet pods";
        answers[i] = {PoolVerdict::kDoesNotFit, std::move(status.reasons), std::move(status.detail)};
      }
    }
    snapshot_.RemoveNode(node);
  }
  return answers;
}

void ScaleUp::FindGroups(size_t pool, const std::vector<PodGroup>& groups) {
  Offer& offer = OfferOf(pool);
  std::vector<size_t> zones_of(groups.size());
  for (const NodeTemplate& zone : offer.zones) {
    const NodeId node = snapshot_.AddNode(zone);
    for (size_t i = 0; i < groups.size(); ++i)
      zones_of[i] += snapshot_.Check(groups[i][0], node).ok() ? 1 : 0;
    offer.sample = {zone.node.get()};
    for (const cluster::ResourceId resource : {cluster::kCpu, cluster::kMemory, cluster::kEphemeralStorage})
      offer.sample.free.push_back(snapshot_.cluster().Free(resource)[node]);
    snapshot_.RemoveNode(node);
  }
  offer.groups.clear();
  for (size_t i = 0; i < groups.size(); ++i) {
    if (zones_of[i] == 0) continue;
    offer.groups.push_back(&groups[i]);
    offer.needs_right_zone |= zones_of[i] < offer.zones.size();
  }
}

std::vector<size_t> ScaleUp::SimilarTo(size_t pool) {
  std::vector<size_t> similar;
  if (!pools_.flags().balance_similar_node_groups) return similar;
  const Offer& own = OfferOf(pool);
  for (const auto& [index, other] : offers_) {
    if (index != pool && !other.groups.empty() && std::ranges::includes(other.groups, own.groups) &&
        AreSimilar(own.sample, other.sample, *pools_.settings))
      similar.push_back(index);
  }
  return similar;
}

void ScaleUp::Deal(size_t pool, int64_t count, std::vector<NewNode>& out) {
  std::vector<const NodeTemplate*> zones = PointersTo(OfferOf(pool).zones);
  for (std::map<std::string, int32_t> by_zone = census_[pool].by_zone; count > 0; --count) {
    SortByNodes(zones, by_zone);
    ++by_zone[out.emplace_back(zones[0]->order).zone];
  }
}

Growth ScaleUp::Decide(std::span<const PodId> pods, framework::Random& random) {
  const Flags& flags = pools_.flags();
  const std::vector<PodGroup> groups = GroupPods(snapshot_, pods);
  std::vector<size_t> able;
  for (size_t pool = 0; pool < pools_.all().size(); ++pool) {
    if (!pools_[pool].is_autoscaled() || WhySkipped(pool)) continue;
    FindGroups(pool, groups);
    if (!OfferOf(pool).groups.empty()) able.push_back(pool);
  }
  std::vector<Option> options;
  for (const size_t pool : able) {
    int64_t room = RoomIn(pool);
    for (const size_t similar : SimilarTo(pool)) room += RoomIn(similar);
    const Offer& offer = OfferOf(pool);
    Option option = Estimate(snapshot_, offer.groups, PointersTo(offer.zones), census_[pool].by_zone,
                             std::min({room, CountWithin(0, flags.max_nodes_per_scaleup, 1),
                                       CountWithin(census_.working_nodes(), flags.max_nodes_total, 1)}));
    option.pool = pool;
    if (!option.zones.empty()) options.push_back(std::move(option));
  }
  options = BestOptions(std::move(options), snapshot_, pools_, census_);
  if (options.empty()) return {};

  Option& best = options[random.Below(options.size())];
  Growth growth{.pods = std::move(best.pods), .needs_right_zone = OfferOf(best.pool).needs_right_zone};
  std::vector<size_t> targets = SimilarTo(best.pool);
  targets.insert(targets.begin(), best.pool);
  const auto is_target = [&](const Option& one) { return api::Contains(targets, one.pool); };
  if (!std::ranges::all_of(options, is_target)) {
    for (const Option& one : options) growth.tied.push_back(one.pool);
  }
  std::vector<Share> shares;
  shares.reserve(targets.size());
  for (const size_t pool : targets)
    shares.push_back({pool, census_[pool].target(), pools_[pool].bounds->max});
  Balance(std::min<int64_t>(std::ssize(best.zones), RoomInCluster(best.pool)), shares);
  std::vector<std::string> changes;
  for (const Share& share : shares) {
    if (share.more == 0) continue;
    const Pool& pool = pools_[share.pool];
    changes.push_back(fmt::format("{{{} {}->{} (max: {})}}", api::Mention(pool.name, api::IsLabelValue),
                                  share.size, share.size + share.more, share.max));
    // The estimate may have put a pod on a node that is there, in a zone that the pool lacks.
    const std::vector<std::string> zones = pool.Zones();
    int64_t placed = 0;
    for (int32_t i = 0; i < share.more && share.pool == best.pool; ++i) {
      if (!api::Contains(zones, best.zones[i])) continue;
      growth.nodes.push_back({pool.name, best.zones[i]});
      ++placed;
    }
    Deal(share.pool, share.more - placed, growth.nodes);
  }
  growth.event = fmt::format("pod triggered scale-up: [{}]", api::Join(changes, " "));
  return growth;
}

std::vector<std::string> ScaleUp::WhyNotTriggered(std::span<const PodId> pods) {
  std::vector<std::map<std::string, int>> counts(pods.size());
  for (size_t pool = 0; pool < pools_.all().size(); ++pool) {
    if (!pools_[pool].is_autoscaled()) continue;
    const std::vector<PoolAnswer> answers = Ask(pool, pods);
    for (size_t i = 0; i < pods.size(); ++i) {
      for (const std::string& reason : answers[i].reasons) ++counts[i][reason];
    }
  }
  std::vector<std::string> messages(pods.size());
  for (size_t i = 0; i < pods.size(); ++i) {
    for (const auto& [reason, count] : counts[i])
      messages[i] +=
          fmt::format("{}{} {}", messages[i].empty() ? "pod didn't trigger scale-up: " : ", ", count, reason);
  }
  return messages;
}

std::vector<NewNode> ScaleUp::UpToMinimum() {
  std::vector<NewNode> nodes;
  for (size_t pool = 0; pool < pools_.all().size(); ++pool) {
    if (!pools_[pool].is_autoscaled()) continue;
    const int64_t lacking = pools_[pool].bounds->min - census_[pool].target();
    if (lacking <= 0 || WhySkipped(pool)) continue;
    Deal(pool, std::min(lacking, RoomInCluster(pool)), nodes);
    break;  // The next loop counts these against the limits.
  }
  return nodes;
}

}  // namespace schedlab::autoscaler
