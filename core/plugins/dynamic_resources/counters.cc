#include "plugins/dynamic_resources/counters.h"

#include <algorithm>

#include "config/behaviours.h"

namespace schedlab::plugins::dra {

void CounterLedger::Reset(const cluster::Devices& devices, const config::Release& release) {
  devices_ = &devices;
  by_pool_ = release.Has(config::Behaviour::kCountersInOwnSlices);
  shares_count_ = release.Has(config::Behaviour::kCountersGivenBack);
  accounts_.clear();
  sets_.clear();
  counters_.clear();
}

Refusal CounterLedger::Draw(const cluster::PoolView& pool, const DeviceInfo& device) {
  const Account account = AccountOf(pool, *device.slice);
  Book(account, *device.device, Entry::kDraw);
  for (size_t set = account.first; set < account.end; ++set) {
    for (size_t at = sets_[set].first; at < sets_[set].end; ++at) {
      const Counter after = counters_[at];
      if (after.left >= api::Quantity()) continue;
      Book(account, *device.device, Entry::kGiveBack);
      api::Quantity wanted = counters_[at].left;
      wanted -= after.left;
      api::Quantity by_rights = after.left;
      by_rights += after.forfeited;
      return {.kind = Refusal::Kind::kCounter,
              .by_fault = by_rights >= api::Quantity(),
              .counter_set = sets_[set].name,
              .name = after.name,
              .wanted = wanted,
              .left = counters_[at].left};
    }
  }
  return {};
}

void CounterLedger::GiveBack(const cluster::PoolView& pool, const DeviceInfo& device) {
  Book(AccountOf(pool, *device.slice), *device.device, Entry::kGiveBack);
}

void CounterLedger::Forfeit(const cluster::PoolView& pool, const DeviceInfo& device) {
  Book(AccountOf(pool, *device.slice), *device.device, Entry::kForfeit);
}

CounterLedger::Account CounterLedger::AccountOf(const cluster::PoolView& pool,
                                                const cluster::SliceInfo& slice) {
  const std::string_view name = by_pool_ ? pool.name : slice.object->metadata.name;
  if (const auto known = std::ranges::find(accounts_, name, &Account::name); known != accounts_.end())
    return *known;
  Account account{name, sets_.size(), 0};
  if (by_pool_) {
    for (const auto& one : pool.counter_slices) AddSets(*one);
    account.end = sets_.size();
    for (const auto& one : pool.slices) DrawAllocated(account, *one);
    for (const auto& one : pool.elsewhere) DrawAllocated(account, *one);
  } else {
    AddSets(slice);
    account.end = sets_.size();
    DrawAllocated(account, slice);
  }
  return accounts_.emplace_back(account);
}

void CounterLedger::AddSets(const cluster::SliceInfo& slice) {
  for (const api::CounterSet& set : slice.object->shared_counters) {
    sets_.push_back({set.name, counters_.size(), counters_.size() + set.counters.size()});
    for (const auto& [name, total] : set.counters) counters_.push_back({name, total});
  }
}

void CounterLedger::DrawAllocated(Account account, const cluster::SliceInfo& slice) {
  for (const DeviceInfo& device : slice.devices) {
    const cluster::DeviceUse& use = devices_->UseOf(device.id);
    if (shares_count_ ? use.in_use() : use.taken()) Book(account, *device.device, Entry::kDraw);
  }
}

// A counter that the account lacks has no limit.
void CounterLedger::Book(Account account, const api::Device& device, Entry entry) {
  const auto sets = std::span(sets_).subspan(account.first, account.end - account.first);
  for (const api::DeviceCounterConsumption& use : device.consumes_counters) {
    const auto set = std::ranges::find(sets, use.counter_set, &Set::name);
    if (set == sets.end()) continue;
    const auto counters = std::span(counters_).subspan(set->first, set->end - set->first);
    for (const auto& [name, amount] : use.counters) {
      const auto counter = std::ranges::find(counters, name, &Counter::name);
      if (counter == counters.end()) continue;
      switch (entry) {
        case Entry::kDraw:
          counter->left -= amount;
          break;
        case Entry::kGiveBack:
          counter->left += amount;
          break;
        case Entry::kForfeit:
          counter->forfeited += amount;
          break;
      }
    }
  }
}

}  // namespace schedlab::plugins::dra
