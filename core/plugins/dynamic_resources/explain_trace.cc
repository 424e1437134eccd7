#include "plugins/dynamic_resources/explain_trace.h"

#include <algorithm>
#include <map>
#include <set>

namespace schedlab::plugins::dra {
namespace {

// Keeps, for each slot, what the search thought of each device when the slot came closest to being filled.
class Recorder final : public Tracer {
 public:
  using Refusals = std::map<const DeviceInfo*, Refusal>;  // For look-up alone.
  struct Record {
    Refusals latest;
    Refusals at_best;
    std::optional<Impasse> best;
    size_t approaches = 0;
    size_t most = 0;  // Devices that it had at once.
  };

  explicit Recorder(const Demand& demand) : records_(demand.slots.size()) {}

  void Took(const Slot& slot, const DeviceInfo& device) override {
    Record& record = records_[slot.index];
    record.latest[&device] = {};
    taken_.push_back({&slot, &device});
    record.most = std::max<size_t>(record.most, std::ranges::count(taken_, &slot, &Taken::slot));
  }
  void GaveBack() override { taken_.pop_back(); }

  void TurnedDown(const Slot& slot, const DeviceInfo& device, const Refusal& refusal) override {
    using enum Refusal::Kind;
    Refusals& latest = records_[slot.index].latest;
    // A fault can leave a device marked as taken after it was refused.
    if (refusal.kind == kTakenHere && std::ranges::count(taken_, &device, &Taken::device) == 0) return;
    latest[&device] = refusal;
    if (slot.takes_all && refusal.kind == kConstraint) at_clash_ = taken_;
    // The search may not try the two in the other order, where they would clash alike, but for the figures.
    if ((refusal.kind == kConstraint || refusal.kind == kCounter) && !taken_.empty() &&
        taken_.back().slot == &slot && !taken_.back().device->device->allow_multiple_allocations)
      latest[taken_.back().device] = {refusal.kind,     refusal.index,       false,
                                      refusal.by_fault, refusal.counter_set, refusal.name};
  }

  void Exhausted(const Slot& slot, size_t found, size_t wanted) override {
    Record& record = records_[slot.index];
    if (found == 0) ++record.approaches;
    const auto own = static_cast<size_t>(std::ranges::count(taken_, &slot, &Taken::slot));
    if (record.best && record.best->overflow == 0 && record.best->found >= own) return;
    record.best = {&slot, taken_, own, wanted};
    record.at_best = record.latest;
  }

  void Overflowed(const Slot& slot, size_t total) override {
    if (auto& best = records_[slot.index].best; !best) best = {.slot = &slot, .overflow = total};
  }

  std::vector<Record>& records() { return records_; }
  const std::vector<Taken>& at_clash() const { return at_clash_; }

 private:
  std::vector<Record> records_;
  std::vector<Taken> taken_;
  std::vector<Taken> at_clash_;
};

// Sorts a node's devices into the objections of one impasse.
class Sorter {
 public:
  using Kind = Objection::Kind;

  Sorter(const cluster::Cluster& cluster, cluster::NodeId node, const Recorder::Refusals& refusals,
         Impasse& out)
      : cluster_(cluster), node_(node), refusals_(refusals), slot_(*out.slot), out_(out) {}

  void Sort() {
    std::set<cluster::DeviceId> seen;
    for (const auto& pool : cluster_.device_reach().PoolsOf(node_)) {
      for (const auto& slice : pool->slices) {
        for (const DeviceInfo& device : slice->devices) {
          seen.insert(device.id);
          SortOne(*pool, device);
        }
      }
    }
    for (const auto& slice : cluster_.device_reach().SlicesOf(node_)) {
      for (const DeviceInfo& device : slice->devices) {
        if (seen.insert(device.id).second && !Vet(cluster_, slot_, device, node_))
          Add(Kind::kOldGeneration, {}, device);
      }
    }
    std::ranges::stable_sort(out_.objections, {}, [](const Objection& one) {
      return std::pair(one.kind, SIZE_MAX - one.devices.size());
    });
  }

 private:
  void SortOne(const cluster::PoolView& pool, const DeviceInfo& device) {
    const auto holder = std::ranges::find(out_.taken, &device, &Taken::device);
    const auto traced = refusals_.find(&device);
    const Refusal refusal = traced != refusals_.end() ? traced->second : Refusal();
    const bool is_own = std::ranges::any_of(
        out_.taken, [&](const Taken& one) { return one.slot == &slot_ && one.device == &device; });
    // The search looks no further at a device that is held.
    if (const Refusal lasting = Vet(cluster_, slot_, device, node_)) return SortUnfit(lasting, device);
    ++out_.total;
    out_.has_shared |= device.device->allow_multiple_allocations;
    // One share of a device is no reason to have no other.
    if (is_own && !(device.device->allow_multiple_allocations && refusal)) return;

    using enum Refusal::Kind;
    if (refusal.by_fault) return Add(Kind::kFault, refusal, device);
    if (refusal.kind == kLacksAttribute) return Add(Kind::kLacksAttribute, refusal, device);
    if (refusal.kind == kConstraint)
      return Add(HasRival(refusal.index) ? Kind::kConstraint : Kind::kFault, refusal, device);
    if (refusal.kind == kCounter) return Add(Kind::kCounter, refusal, device);
    if (refusal.kind == kCapacity) return Add(Kind::kSpentCapacity, refusal, device);
    // An All stops at the first device that it cannot have, and a count passes over some pools.
    if (!slot_.spec->admin_access && cluster_.devices().UseOf(device.id).taken())
      return Add(Kind::kHeld, {}, device);
    if (holder != out_.taken.end()) return Add(Kind::kTakenHere, {}, device);
    if (slot_.takes_all) return;
    Add(pool.incomplete() || pool.invalid() ? Kind::kIgnoredPool : Kind::kFault, {}, device);
  }

  bool HasRival(uint32_t constraint) const {
    return std::ranges::any_of(
        out_.taken, [&](const Taken& one) { return api::Contains(one.slot->constraints, constraint); });
  }

  void SortUnfit(const Refusal& refusal, const DeviceInfo& device) {
    using enum Refusal::Kind;
    const bool by_selector = refusal.kind == kClassSelector || refusal.kind == kSelector;
    size_t clause = 0;
    if (by_selector) {
      const Culprit culprit = Culprit::Of(slot_, refusal.kind == kClassSelector, refusal.index);
      clause = culprit.ClauseAgainst(device);
      const auto reads = culprit.Evaluate(clause, device).reads;
      if (culprit.of_class && reads.size() == 1 && reads[0].path == "device.driver") {
        const std::string& driver = device.slice->object->driver;
        if (!api::Contains(out_.other_drivers, driver)) out_.other_drivers.push_back(driver);
        return;
      }
    }
    if (!Reaches(device.selection(), cluster_.nodes(), node_)) return Add(Kind::kOutOfReach, {}, device);
    ++out_.total;
    out_.has_shared |= device.device->allow_multiple_allocations;
    if (by_selector)
      return Add(refusal.kind == kSelector ? Kind::kSelector : Kind::kClassSelector, refusal, device, clause);
    if (refusal.kind == kTaint) return Add(Kind::kTaint, refusal, device);
    Add(refusal.kind == kBindingConditions || refusal.kind == kNeedsPartitionable ? Kind::kFeatureOff
                                                                                  : Kind::kCapacity,
        refusal, device);
  }

  void Add(Kind kind, const Refusal& refusal, const DeviceInfo& device, size_t clause = 0) {
    auto same = std::ranges::find_if(out_.objections, [&](const Objection& one) {
      if (one.kind != kind) return false;
      if (kind == Kind::kTaint)
        return one.devices[0]->TaintAt(one.refusal.index).ToString() ==
               device.TaintAt(refusal.index).ToString();
      return one.refusal.kind == refusal.kind && one.refusal.index == refusal.index && one.clause == clause &&
             one.refusal.name == refusal.name;
    });
    if (same == out_.objections.end()) same = out_.objections.insert(same, {kind, refusal, clause});
    same->devices.push_back(&device);
    // The figures are those of the device that misses by the least.
    const auto miss = [](const Refusal& one) {
      api::Quantity by = one.wanted;
      by -= one.left;
      return std::pair(one.wanted.IsZero(), by);
    };
    if (miss(refusal) < miss(same->refusal)) {
      same->refusal = refusal;
      std::swap(same->devices.front(), same->devices.back());
    }
  }

  const cluster::Cluster& cluster_;
  cluster::NodeId node_;
  const Recorder::Refusals& refusals_;
  const Slot& slot_;
  Impasse& out_;
};

int DistanceOf(const Impasse& impasse) {
  const Objection* chief = impasse.Chief();
  if (chief != nullptr) return static_cast<int>(chief->kind);
  return static_cast<int>(Objection::Kind::kOutOfReach) + (impasse.found > 0 ? -1 : 1);
}

}  // namespace

const Objection* Impasse::Chief() const {
  using Kind = Objection::Kind;
  // One device that an All cannot have is enough. It passes over those that it does not want.
  if (slot->takes_all && wanted > 0) {
    const auto stops = [](const Objection& one) {
      return (one.kind <= Kind::kTakenHere && one.kind != Kind::kSpentCapacity) || one.kind == Kind::kTaint;
    };
    const auto last = std::find_if(objections.rbegin(), objections.rend(), stops);
    return last != objections.rend() ? &*last : nullptr;
  }
  size_t count = found;
  for (const Objection& one : objections) {
    count += one.devices.size();
    const bool gives_many = one.kind <= Kind::kSelector && one.devices[0]->device->allow_multiple_allocations;
    if (count >= wanted || gives_many) return &one;
  }
  return nullptr;
}

size_t Impasse::CountUpTo(Objection::Kind last) const {
  size_t count = found;
  for (const Objection& one : objections) count += one.kind <= last ? one.devices.size() : 0;
  return count;
}

Errand::Errand(const framework::Cycle& cycle, State& state, cluster::NodeId node, uint32_t from)
    : verdicts(state.QuestOn(cycle, node).verdicts),
      limit(state.search.limit()),
      first_request(from),
      mappings(state.QuestOn(cycle, node).extended.mappings) {
  constexpr uint64_t kStart = 5'000;
  if (state.VerdictOn(cycle, node).outcome == Search::Outcome::kTimedOut)
    limit = std::min(limit, kMostTracedSteps);
  if (state.traced_steps > kMostTracedSteps) limit = std::min(limit, kStart);
  for (const PodClaim& claim : state.claims) {
    if (!claim.allocated()) claims.push_back(claim.object.get());
  }
  claims.resize(demand().specs.size());
}

Inquest HoldInquest(const cluster::Cluster& cluster, const Errand& errand, cluster::NodeId node) {
  const Demand& demand = errand.demand();
  Recorder recorder(demand);
  Search search(errand.limit);
  Inquest inquest{search.Run(cluster, demand, node, &recorder, errand.first_request), search.failure(),
                  search.steps(), recorder.at_clash()};
  if (inquest.outcome == Search::Outcome::kFailed) return inquest;
  std::vector<Recorder::Record>& records = recorder.records();
  const auto add = [&](size_t first_slot, size_t end_slot) {
    for (Recorder::Record& record : std::span(records).subspan(first_slot, end_slot - first_slot)) {
      if (!record.best) continue;
      Impasse& impasse = inquest.impasses.emplace_back(std::move(*record.best));
      impasse.approaches = record.approaches;
      impasse.was_filled = impasse.wanted > 0 && record.most >= impasse.wanted;
      if (impasse.overflow == 0) Sorter(cluster, node, record.at_best, impasse).Sort();
    }
  };
  if (inquest.outcome == Search::Outcome::kFound) {
    for (const Slot* chosen : search.chosen().subspan(errand.first_request))
      add(demand.requests[chosen->request].first_slot, chosen->index);
    return inquest;
  }
  const auto last =
      std::find_if(records.rbegin(), records.rend(), [](const auto& one) { return one.best.has_value(); });
  if (last == records.rend()) return inquest;
  const Demand::Request& request = demand.requests[last->best->slot->request];
  add(request.first_slot, request.end_slot);
  inquest.closest = std::ranges::min_element(inquest.impasses, {}, DistanceOf) - inquest.impasses.begin();
  return inquest;
}

Culprit Culprit::Of(const Slot& slot, bool of_class, size_t index) {
  if (of_class) return {slot.device_class->selectors[index], *slot.class_selectors[index], true, index};
  return {slot.spec->selectors[index], *slot.selectors[index], false, index};
}

Culprit Culprit::Of(const Slot& slot, const Objection& objection) {
  return Of(slot, objection.kind == Objection::Kind::kClassSelector, objection.refusal.index);
}

size_t Culprit::ClauseAgainst(const DeviceInfo& device) const {
  const std::vector<api::ClauseOutcome> outcomes =
      compiled.Explain(device.slice->object->driver, *device.device);
  const auto worst = std::ranges::min_element(outcomes, {}, [](const api::ClauseOutcome& one) {
    return one.matches ? 2 : one.error ? 1 : 0;
  });
  return worst - outcomes.begin();
}

api::ClauseOutcome Culprit::Evaluate(size_t clause, const DeviceInfo& device) const {
  std::vector<api::ClauseOutcome> outcomes = compiled.Explain(device.slice->object->driver, *device.device);
  return clause < outcomes.size() ? std::move(outcomes[clause]) : api::ClauseOutcome();
}

cel::Span Culprit::SpanOf(size_t clause) const {
  if (clause < compiled.clauses().size()) return compiled.clauses()[clause];
  return {0, static_cast<uint32_t>(compiled.expression().size())};
}

std::string_view Culprit::TextOf(size_t clause) const { return SpanOf(clause).Of(compiled.expression()); }

}  // namespace schedlab::plugins::dra
