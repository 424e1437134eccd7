#include "plugins/dynamic_resources/picks.h"

#include <algorithm>

#include "config/behaviours.h"
#include "plugins/dynamic_resources/capacity.h"

namespace schedlab::plugins::dra {
namespace {

using config::Behaviour;

Refusal CheckSelectors(std::span<const api::CompiledSelector* const> selectors, const DeviceInfo& device,
                       Refusal::Kind kind) {
  for (uint32_t at = 0; at < selectors.size(); ++at) {
    const cluster::Selected verdict = device.slice->Select(*selectors[at], device);
    if (verdict != cluster::Selected::kYes) return {kind, at, verdict == cluster::Selected::kError};
  }
  return {};
}

Refusal CheckTaints(const config::Release& release, const Slot& slot, const DeviceInfo& device) {
  if (!release.Has(Behaviour::kDeviceTaints)) return {};
  for (uint32_t at = 0; at < device.taint_count(); ++at) {
    const api::DeviceTaint& taint = device.TaintAt(at);
    const bool counts = taint.ForbidsScheduling() || !release.Has(Behaviour::kDeviceTaintEffectNone);
    if (counts && !api::Tolerates(slot.spec->tolerations, taint)) return {Refusal::Kind::kTaint, at};
  }
  return {};
}

bool LacksCounters(const config::Release& release, const DeviceInfo& device) {
  return !device.device->consumes_counters.empty() && !release.Has(Behaviour::kPartitionableDevices);
}

}  // namespace

Refusal CheckSelectable(const cluster::Cluster& cluster, const Slot& slot, const DeviceInfo& device,
                        cluster::NodeId node) {
  using enum Refusal::Kind;
  if (device.slice->has_binding_conditions && !device.device->binding_conditions.empty() &&
      !cluster.release().Has(Behaviour::kDeviceBindingConditions))
    return {kBindingConditions};
  if (Refusal refusal = CheckSelectors(slot.class_selectors, device, kClassSelector)) return refusal;
  if (Refusal refusal = CheckSelectors(slot.selectors, device, kSelector)) return refusal;
  if (device.slice->object->per_device_node_selection && !Reaches(*device.device, cluster.nodes(), node))
    return {kOutOfReach};
  return {};
}

Refusal Vet(const cluster::Cluster& cluster, const Slot& slot, const DeviceInfo& device,
            cluster::NodeId node) {
  if (Refusal refusal = CheckSelectable(cluster, slot, device, node)) return refusal;
  if (cluster.release().Has(Behaviour::kConsumableCapacity)) {
    if (Refusal refusal = CheckCapacity(*slot.spec, *device.device, {})) return refusal;
  }
  if (LacksCounters(cluster.release(), device)) return {Refusal::Kind::kNeedsPartitionable};
  return CheckTaints(cluster.release(), slot, device);
}

void Picks::Reset(const cluster::Cluster& cluster, const Demand& demand) {
  cluster_ = &cluster;
  meters_ = cluster.release().Has(Behaviour::kConsumableCapacity);
  undoes_all_ = cluster.release().Has(Behaviour::kCountersGivenBack);
  picks_.clear();
  by_claim_.assign(demand.specs.size(), 0);
  for (const Mark& mark : marks_) mark_counts_[mark.device] = 0;
  marks_.clear();
  mark_counts_.resize(cluster.devices().id_limit());
  lingering_.clear();
  counters_.Reset(cluster.devices(), cluster.release());
  constraints_.Reset(demand, cluster.release());
}

Refusal Picks::CheckRoom(const Slot& slot, const DeviceInfo& device) const {
  if (!meters_) return {};
  const api::ResourceList& allocated = cluster_->devices().UseOf(device.id).consumed;
  const auto is_share = [&](const Pick& pick) { return pick.shared && pick.device->id == device.id; };
  if (std::ranges::none_of(picks_, is_share)) return CheckCapacity(*slot.spec, *device.device, allocated);
  api::ResourceList consumed = allocated;
  for (const Pick& pick : picks_) {
    if (is_share(pick)) api::AddTo(consumed, ShareOf(*pick.slot->spec, *pick.device->device));
  }
  return CheckCapacity(*slot.spec, *device.device, consumed);
}

Refusal Picks::Take(const Slot& slot, const cluster::PoolView& pool, const DeviceInfo& device,
                    const DeviceInfo& measured) {
  if (LacksCounters(cluster_->release(), device)) return {Refusal::Kind::kNeedsPartitionable};
  Pick pick{&slot, &pool, &device, meters_ && device.device->allow_multiple_allocations, false};
  if (!device.device->consumes_counters.empty() && !(pick.shared && HasDrawnAsShared(device))) {
    if (Refusal refusal = counters_.Draw(pool, device)) return refusal;
    pick.drew_counters = true;
  }
  Refusal refusal = CheckTaints(cluster_->release(), slot, device);
  if (!refusal) refusal = constraints_.Add(slot, device);
  if (refusal) {
    LetCountersGo(pick, undoes_all_);
    return refusal;
  }

  refusal = CheckRoom(slot, measured);
  if (!pick.shared && !(refusal && undoes_all_)) {
    marks_.push_back({device.id, slot.claim});
    ++mark_counts_[device.id];
  }
  if (refusal) {
    if (undoes_all_) constraints_.Remove(slot);
    LetCountersGo(pick, undoes_all_);
    refusal.by_fault = &measured != &device;
    return refusal;
  }
  picks_.push_back(pick);
  ++by_claim_[slot.claim];
  return {};
}

void Picks::GiveBackLast() {
  const Pick pick = picks_.back();
  picks_.pop_back();
  --by_claim_[pick.slot->claim];
  constraints_.Remove(*pick.slot);
  LetCountersGo(pick, undoes_all_ || !pick.shared);
  if (!pick.shared) {
    const auto last = std::find(marks_.rbegin(), marks_.rend(), Mark{pick.device->id, pick.slot->claim});
    marks_.erase(std::next(last).base());
    --mark_counts_[pick.device->id];
  } else if (!undoes_all_ && pick.drew_counters && pick.device->device->capacity.empty()) {
    cluster::InsertSorted(lingering_, pick.device->id);
  }
}

// Only the first share of a device draws its counters.
bool Picks::HasDrawnAsShared(const DeviceInfo& device) const {
  if (!cluster_->release().Has(Behaviour::kCountersInOwnSlices)) return false;
  return cluster_->devices().UseOf(device.id).metered_shares > 0 || api::Contains(lingering_, device.id) ||
         std::ranges::any_of(picks_, [&](const Pick& pick) { return pick.device->id == device.id; });
}

void Picks::LetCountersGo(const Pick& pick, bool given_back) {
  if (!pick.drew_counters) return;
  given_back ? counters_.GiveBack(*pick.pool, *pick.device) : counters_.Forfeit(*pick.pool, *pick.device);
}

}  // namespace schedlab::plugins::dra
