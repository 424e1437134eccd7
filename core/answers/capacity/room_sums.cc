#include "answers/capacity/room_sums.h"

#include <algorithm>
#include <numeric>
#include <queue>
#include <vector>

#include "kubelet/pods.h"
#include "plugins/default_preemption/tenants.h"
#include "simulation/replay.h"

namespace schedlab::answers {
namespace {

using cluster::DomainId;
using cluster::NodeId;
using cluster::NodeSet;
using framework::Crowding;
using framework::Cycle;
using framework::Interest;

using Slots = std::vector<int64_t>;  // How many replicas, by node or by domain.

int64_t Total(const Slots& slots) { return std::reduce(slots.begin(), slots.end()); }

// The nodes that nothing but room and skew keeps the pod from. Nothing if a filter fails.
std::optional<NodeSet> OpenNodes(Cycle& cycle) {
  using enum framework::Ground;
  NodeSet open = cycle.nodes().all();
  NodeSet passing = open;
  framework::Diagnosis diagnosis;
  cycle.framework().RunFilter(cycle, 0, passing.words(), diagnosis, framework::FilterMode::kAllGrounds);
  for (const framework::Rejection& one : diagnosis.rejections()) {
    if (one.code == framework::Code::kError) return std::nullopt;
    if (!framework::Grounds{kResource, kPodCount, kSpread}.Has(one.ground)) open.word(one.word) &= ~one.nodes;
  }
  return open;
}

// Whether the filters ask of a node just what each replica then takes from it.
bool NeedsWhatItHolds(const cluster::Requests& requests, const cluster::Amounts& needs) {
  const auto is_held = [&](cluster::Amount need) {
    return need.value > 0 && need.value == requests.Held(need.resource);
  };
  return needs.size() == requests.needed.size() + 1 && std::ranges::all_of(needs, is_held);
}

// Whether every pod of a lower priority would go, and matters only for its room.
bool LowerPodsAreBystanders(const Cycle& cycle, const Interest& interest) {
  const cluster::Cluster& cluster = cycle.cluster();
  for (const NodeId node : cycle.nodes().in_arrival_order()) {
    for (const cluster::PodId pod : cluster.PodsOn(node)) {
      if (cluster.pods()[pod].priority >= cycle.info().priority) continue;
      if (!cluster.IsActive(pod) || kubelet::IsStatic(*cluster.pods()[pod].pod) ||
          !interest.IsBystander(cluster.groups().ClassOf(pod)))
        return false;
    }
  }
  return true;
}

// The room of each node by itself, and of each domain under the one rule that spans nodes.
class Headroom {
 public:
  Headroom(const Cycle& cycle, const Interest& interest, const NodeSet& open, bool preempting)
      : cycle_(cycle), interest_(interest), open_(open), on_node_(cycle.nodes().id_limit()) {
    const cluster::Cluster& cluster = cycle.cluster();
    if (preempting) tenants_.resize(on_node_.size());
    open.ForEach([&](NodeId node) {
      if (preempting) tenants_[node].Look(cycle, node);
      on_node_[node] = api::kMaxReplicas;
      for (const auto [resource, need] : interest.needs()) {
        const int64_t free =
            cluster.Free(resource)[node] + (preempting ? tenants_[node].Held(cluster, resource) : 0);
        on_node_[node] = std::clamp<int64_t>(free / need, 0, on_node_[node]);
      }
    });
  }

  // Returns false if the rules together leave the count to the order in which nodes are filled.
  bool Obey(const std::vector<Crowding>& rules) {
    for (const Crowding& rule : rules) {
      if (rule.kind == Crowding::Kind::kOther) return false;
      const cluster::Topology& topology = rule.counts->topology();
      if (rule.kind == Crowding::Kind::kApart &&
          topology.whole().domain_count == topology.labelled().Count()) {
        topology.labelled().ForEach(
            [&](NodeId node) { on_node_[node] = std::min<int64_t>(on_node_[node], 1); });
      } else if (rule_ == nullptr) {
        rule_ = &rule;
      } else if (rule.kind != Crowding::Kind::kApart || rule_->kind != rule.kind ||
                 &topology != &rule_->counts->topology()) {
        return false;
      }
    }
    in_domain_.resize(rule_ != nullptr ? rule_->counts->topology().domain_limit() : 1);
    open_.ForEach([&](NodeId node) { in_domain_[DomainOf(node)] += on_node_[node]; });
    if (rule_ == nullptr) return true;
    if (rule_->kind == Crowding::Kind::kSpread) return LimitSkew();
    for (DomainId domain = 0; domain < in_domain_.size(); ++domain) {
      if (domain != cluster::kNoDomain) in_domain_[domain] = std::min<int64_t>(in_domain_[domain], 1);
    }
    return true;
  }

  int64_t total() const { return Total(in_domain_); }
  bool fills_every_node() const { return total() == Total(on_node_); }

  // So many of total(), by node. Within a domain, one node is filled before the next.
  Slots Deal(int64_t count) const {
    Slots left = count < total() ? DealToDomains(count) : in_domain_;
    Slots dealt(on_node_.size());
    for (const NodeId node : cycle_.nodes().in_arrival_order()) {
      dealt[node] = std::min(on_node_[node], left[DomainOf(node)]);
      left[DomainOf(node)] -= dealt[node];
    }
    return dealt;
  }

  size_t VictimsOf(NodeId node, int64_t replicas) {
    Interest all;
    for (const auto [resource, need] : interest_.needs()) all.AddNeed({resource, need * replicas});
    framework::PreemptionCandidate candidate{node};
    tenants_[node].SelectVictims(cycle_, all, candidate);
    return candidate.victims.size();
  }

 private:
  DomainId DomainOf(NodeId node) const {
    return rule_ != nullptr ? rule_->counts->topology().DomainOf(node) : cluster::kNoDomain;
  }

  // The emptiest domain can always take another until it is full. The others end up to maxSkew above that.
  bool LimitSkew() {
    const cluster::DomainCounts& counts = *rule_->counts;
    NodeSet uncounted = open_;
    uncounted -= *counts.partition().nodes;
    if (uncounted.Count() > 0) return false;
    int64_t least = rule_->too_few_domains ? 0 : INT32_MAX;
    counts.partition().nodes->ForEach(
        [&](NodeId node) { least = std::min(least, counts.InDomainOf(node) + in_domain_[DomainOf(node)]); });
    for (DomainId domain = 0; domain < in_domain_.size(); ++domain)
      in_domain_[domain] =
          std::clamp<int64_t>(least + rule_->max_skew - counts.InDomain(domain), 0, in_domain_[domain]);
    return true;
  }

  // Each goes to the emptiest that has room.
  Slots DealToDomains(int64_t count) const {
    if (rule_ == nullptr) return {count};
    using Level = std::pair<int64_t, DomainId>;
    std::priority_queue<Level, std::vector<Level>, std::greater<>> emptiest;
    for (DomainId domain = 0; domain < in_domain_.size(); ++domain) {
      if (in_domain_[domain] > 0) emptiest.emplace(rule_->counts->InDomain(domain), domain);
    }
    Slots dealt(in_domain_.size());
    for (; count > 0; --count) {
      const auto [level, domain] = emptiest.top();
      emptiest.pop();
      if (++dealt[domain] < in_domain_[domain]) emptiest.emplace(level + 1, domain);
    }
    return dealt;
  }

  const Cycle& cycle_;
  const Interest& interest_;
  const NodeSet& open_;
  const Crowding* rule_ = nullptr;
  Slots on_node_;
  Slots in_domain_;
  std::vector<plugins::Tenants> tenants_;  // By node, if it preempts.
};

std::optional<RoomSums> SumInCycle(Cycle& cycle, const SumsQuestion& question, const Premises& premises) {
  const framework::PreFilterResult pre_filter = cycle.framework().RunPreFilter(cycle);
  if (!pre_filter.status.ok() || pre_filter.only) return std::nullopt;
  const Interest* interest = cycle.framework().InterestOf(cycle);
  if (interest == nullptr || !NeedsWhatItHolds(cycle.info().requests, interest->needs())) return std::nullopt;
  const std::optional<NodeSet> open = OpenNodes(cycle);
  if (!open || !premises.HoldOn(cycle, *open)) return std::nullopt;
  if (question.preempting && !(premises.HoldForPreemption(cycle) && LowerPodsAreBystanders(cycle, *interest)))
    return std::nullopt;
  Headroom headroom(cycle, *interest, *open, question.preempting);
  if (!headroom.Obey(interest->crowdings())) return std::nullopt;

  RoomSums sums{std::min<size_t>(headroom.total(), question.max)};
  // A run would stop at its limit on pods.
  if (cycle.cluster().end_of_pods() + sums.more > api::kMaxReplicas) return std::nullopt;
  sums.fills_every_node = headroom.fills_every_node();
  if (!question.preempting && sums.more < question.max) return sums;
  // With room to spare, the victims depend on which nodes the scheduler chooses.
  if (question.preempting && sums.more == question.max) return std::nullopt;
  const Slots dealt = headroom.Deal(static_cast<int64_t>(sums.more));
  open->ForEach([&](NodeId node) {
    if (dealt[node] == 0) return;
    if (question.preempting) {
      sums.victims += headroom.VictimsOf(node, dealt[node]);
    } else {
      sums.nodes.emplace(cycle.nodes().NameOf(node), dealt[node]);
    }
  });
  return sums;
}

}  // namespace

std::optional<RoomSums> SumRoom(const SumsQuestion& question, const Premises& premises) {
  const scheduler::Scheduler& scheduler = question.probe.scheduler();
  size_t index = question.before.scheduler().attempts().size();
  while (index < scheduler.attempts().size() && scheduler.attempts()[index].pod != question.replica) ++index;
  if (index == scheduler.attempts().size()) return std::nullopt;
  const scheduler::Attempt& first = scheduler.attempts()[index];

  framework::Handle handle{question.before.cluster(), first.time, framework::Random(0)};
  simulation::Replay(question.probe).Advance(handle.cluster, first.moment);
  // Nothing may have come or gone before its turn.
  if (handle.cluster.nominated_nodes().Count() > 0 ||
      !std::ranges::equal(handle.cluster.Free(cluster::kPods),
                          question.before.cluster().Free(cluster::kPods)))
    return std::nullopt;
  framework::Framework framework = scheduler.profiles()[first.profile].framework;
  Cycle cycle = framework.Begin(handle, question.replica);
  return SumInCycle(cycle, question, premises);
}

}  // namespace schedlab::answers
