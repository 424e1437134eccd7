#pragma once

#include <string_view>
#include <vector>

#include "plugins/dynamic_resources/trace.h"

namespace schedlab::plugins::dra {

// What is left of the shared counters during one search.
class CounterLedger {
 public:
  void Reset(const cluster::Devices& devices, const config::Release& release);

  // Takes what the device consumes, unless that leaves any counter of its slice or pool below zero.
  Refusal Draw(const cluster::PoolView& pool, const DeviceInfo& device);
  void GiveBack(const cluster::PoolView& pool, const DeviceInfo& device);
  // The device is let go, and its counters stay drawn.
  void Forfeit(const cluster::PoolView& pool, const DeviceInfo& device);

 private:
  struct Counter {
    std::string_view name;
    api::Quantity left;
    api::Quantity forfeited;
  };
  struct Set {
    std::string_view name;
    size_t first;  // In counters_.
    size_t end;
  };
  // Of a slice or a pool. Kubernetes tells pools apart by name alone here, without their drivers.
  struct Account {
    std::string_view name;
    size_t first;  // In sets_.
    size_t end;
  };
  enum class Entry : uint8_t { kDraw, kGiveBack, kForfeit };

  Account AccountOf(const cluster::PoolView& pool, const cluster::SliceInfo& slice);
  void AddSets(const cluster::SliceInfo& slice);
  void DrawAllocated(Account account, const cluster::SliceInfo& slice);
  void Book(Account account, const api::Device& device, Entry entry);

  const cluster::Devices* devices_ = nullptr;
  bool by_pool_ = false;
  bool shares_count_ = false;
  std::vector<Account> accounts_;
  std::vector<Set> sets_;
  std::vector<Counter> counters_;
};

}  // namespace schedlab::plugins::dra
