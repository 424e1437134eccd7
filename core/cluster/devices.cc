#include "cluster/devices.h"

#include <algorithm>

#include "config/behaviours.h"

namespace schedlab::cluster {

struct Devices::Catalog {
  template <typename T>
  using ByName = std::map<std::string, T, std::less<>>;

  bool Selects(const api::DeviceTaintSelector& selector, const DeviceInfo& device) const;

  config::Release release;
  api::SelectorCache selectors;
  // Forks count together, so that no two states of theirs have one stamp.
  std::shared_ptr<uint64_t> last_stamp = std::make_shared<uint64_t>();
  ByName<ByName<std::shared_ptr<DevicePool>>> pools;  // By driver. Each is copied on write.
  uint32_t pool_count = 0;
  ByName<api::Ref<api::DeviceClass>> classes;
  ByName<api::Ref<api::DeviceTaintRule>> rules;
  std::vector<store::ObjectId> extended_resource_claims;
};

namespace {

template <typename T>
api::Ref<T> RefOrNull(const api::Object* object) {
  return object != nullptr ? std::get<api::Ref<T>>(*object) : nullptr;
}

bool MayTaint(const api::DeviceTaintRule& rule, std::string_view driver, std::string_view pool) {
  const auto& selector = rule.device_selector;
  return !selector ||
         ((!selector->driver || *selector->driver == driver) && (!selector->pool || *selector->pool == pool));
}

const api::AllocationResult* AllocationOf(const api::ResourceClaim* claim) {
  return claim != nullptr && claim->status.allocation ? &*claim->status.allocation : nullptr;
}

bool IsLeftForExtendedResources(const api::ResourceClaim* claim) {
  return claim != nullptr && claim->metadata.origin.exists() &&
         claim->metadata.annotations.Get(api::kAnnotationExtendedResourceClaim) == "true";
}

}  // namespace

// A selector that fails on a device does not select it.
bool Devices::Catalog::Selects(const api::DeviceTaintSelector& selector, const DeviceInfo& device) const {
  const auto passes = [&](const api::DeviceSelector& one) {
    return device.slice->Select(selectors.Compile(one), device) == Selected::kYes;
  };
  if (selector.device && *selector.device != device.device->name) return false;
  if (selector.device_class_name) {
    const auto named = classes.find(*selector.device_class_name);
    if (named == classes.end() || !std::ranges::all_of(named->second->selectors, passes)) return false;
  }
  return std::ranges::all_of(selector.selectors, passes);
}

void Devices::Follow(store::ObjectId id, const api::Object* before, const api::Object* after,
                     const config::Release& release) {
  const api::Object& either = after != nullptr ? *after : *before;
  const bool is_claim = std::holds_alternative<api::Ref<api::ResourceClaim>>(either);
  const bool is_slice = std::holds_alternative<api::Ref<api::ResourceSlice>>(either);
  const bool is_class = std::holds_alternative<api::Ref<api::DeviceClass>>(either);
  const bool is_rule = std::holds_alternative<api::Ref<api::DeviceTaintRule>>(either);
  if (!is_claim && !is_slice && !is_class && !is_rule) return;
  if (empty()) {
    catalog_ = std::make_shared<Catalog>(Catalog{release});
    Compile({"true"});  // From its first use on, copies share the cache.
  }
  if (is_claim) {
    Follow(id, RefOrNull<api::ResourceClaim>(before).get(), RefOrNull<api::ResourceClaim>(after).get());
    return;
  }
  ForgetReach();
  if (is_slice) {
    Follow(RefOrNull<api::ResourceSlice>(before).get(), RefOrNull<api::ResourceSlice>(after));
  } else if (is_class) {
    Follow(RefOrNull<api::DeviceClass>(before).get(), RefOrNull<api::DeviceClass>(after));
  } else if (release.Has(config::Behaviour::kDeviceTaintRules)) {
    Follow(RefOrNull<api::DeviceTaintRule>(before).get(), RefOrNull<api::DeviceTaintRule>(after));
  }
}

void Devices::Follow(const api::ResourceSlice* before, api::Ref<api::ResourceSlice> after) {
  const auto place_of = [](DevicePool& pool, const api::ResourceSlice& slice) {
    return std::ranges::partition_point(
        pool.slices, [&](const auto& one) { return one->object->metadata.name < slice.metadata.name; });
  };
  if (before != nullptr) {
    DevicePool& pool = EditPool(before->driver, before->pool.name);
    pool.slices.erase(place_of(pool, *before));
  }
  if (after) {
    DevicePool& pool = EditPool(after->driver, after->pool.name);
    const auto place = place_of(pool, *after);
    pool.slices.insert(place, Describe(std::move(after), pool));
  }
}

void Devices::Follow(const api::DeviceClass* before, api::Ref<api::DeviceClass> after) {
  Catalog& catalog = store::Own(catalog_);
  const std::string name = after ? after->metadata.name : before->metadata.name;
  catalog.classes.erase(name);
  if (after) catalog.classes[name] = std::move(after);
  for (const auto& [rule_name, rule] : catalog.rules) {
    if (rule->device_selector && rule->device_selector->device_class_name == name) Retaint(*rule);
  }
}

void Devices::Follow(const api::DeviceTaintRule* before, api::Ref<api::DeviceTaintRule> after) {
  if (before != nullptr) {
    store::Own(catalog_).rules.erase(before->metadata.name);
    Retaint(*before);
  }
  if (after) {
    const api::DeviceTaintRule& rule = *after;
    store::Own(catalog_).rules[rule.metadata.name] = std::move(after);
    Retaint(rule);
  }
}

void Devices::Follow(store::ObjectId id, const api::ResourceClaim* before, const api::ResourceClaim* after) {
  if (IsLeftForExtendedResources(before)) std::erase(store::Own(catalog_).extended_resource_claims, id);
  if (IsLeftForExtendedResources(after)) InsertSorted(store::Own(catalog_).extended_resource_claims, id);
  const api::AllocationResult* had = AllocationOf(before);
  const api::AllocationResult* has = AllocationOf(after);
  if (had != nullptr && has != nullptr && had->results == has->results) return;
  if (had != nullptr) Hold(id, *had, -1);
  if (has != nullptr) Hold(id, *has, 1);
}

DevicePool& Devices::EditPool(const std::string& driver, const std::string& name) {
  Catalog& catalog = store::Own(catalog_);
  std::shared_ptr<DevicePool>& pool = catalog.pools[driver][name];
  if (!pool) pool = std::make_shared<DevicePool>(DevicePool{catalog.pool_count++});
  return store::Own(pool);
}

DeviceId Devices::Intern(DevicePool& pool, const std::string& device) {
  const auto [entry, is_new] = pool.ids.try_emplace(device, id_limit());
  if (is_new) uses_.Add({});
  return entry->second;
}

api::Ref<SliceInfo> Devices::Describe(api::Ref<api::ResourceSlice> slice, DevicePool& pool) {
  auto info = std::make_shared<SliceInfo>(std::move(slice));
  for (DeviceInfo& device : info->devices) device.id = Intern(pool, device.device->name);
  for (const auto& [name, rule] : catalog_->rules) {
    if (!MayTaint(*rule, info->object->driver, info->object->pool.name)) continue;
    for (DeviceInfo& device : info->devices) {
      if (!rule->device_selector || catalog_->Selects(*rule->device_selector, device))
        device.rules.push_back(rule);
    }
  }
  return info;
}

void Devices::Retaint(const api::DeviceTaintRule& rule) {
  for (auto& [driver, pools] : store::Own(catalog_).pools) {
    for (auto& [name, shared] : pools) {
      if (!MayTaint(rule, driver, name)) continue;
      DevicePool& pool = store::Own(shared);
      for (api::Ref<SliceInfo>& slice : pool.slices) slice = Describe(slice->object, pool);
    }
  }
}

void Devices::Hold(store::ObjectId claim, const api::AllocationResult& allocation, int32_t change) {
  for (uint32_t at = 0; at < allocation.results.size(); ++at) {
    const api::DeviceRequestAllocationResult& result = allocation.results[at];
    const DevicePool* pool = FindPool(result.driver, result.pool);
    if (pool == nullptr || !pool->ids.contains(result.device)) {
      DevicePool& edited = EditPool(result.driver, result.pool);
      Intern(edited, result.device);
      pool = &edited;
    }
    DeviceUse& use = uses_.Edit(pool->ids.find(result.device)->second);
    const auto place = std::ranges::lower_bound(use.holders, DeviceUse::Holder{claim, at});
    change > 0 ? use.holders.insert(place, {claim, at}) : use.holders.erase(place);
    if (result.admin_access) continue;

    if (result.share_id && catalog_->release.Has(config::Behaviour::kConsumableCapacity)) {
      use.shares += change;
      if (!result.consumed_capacity.empty()) use.metered_shares += change;
      for (const auto& [name, amount] : result.consumed_capacity)
        change > 0 ? use.consumed[name] += amount : use.consumed[name] -= amount;
    } else {
      use.owners += change;
    }
    if (!reach_) continue;
    const uint64_t stamp = ++*catalog_->last_stamp;
    for (const NodeId node : reach_->NodesOf(*pool)) stamps_[node] = stamp;
  }
}

const api::DeviceClass* Devices::FindClass(std::string_view name) const {
  if (empty()) return nullptr;
  const auto found = catalog_->classes.find(name);
  return found != catalog_->classes.end() ? found->second.get() : nullptr;
}

// Of several that name it, the newest does, and then the first by name.
const api::DeviceClass* Devices::ClassSupplying(std::string_view resource) const {
  using enum config::Behaviour;
  if (empty() || !catalog_->release.Has(kExtendedResourcesByDevices)) return nullptr;
  if (resource.starts_with(api::kDeviceClassResourcePrefix)) {
    const api::DeviceClass* named = FindClass(resource.substr(api::kDeviceClassResourcePrefix.size()));
    const bool has_other_name = named != nullptr && named->extended_resource_name;
    return has_other_name && !catalog_->release.Has(kExtendedResourceOnce) ? nullptr : named;
  }
  const auto made = [](const api::DeviceClass& one) {
    return one.metadata.creation_timestamp.value_or(api::Time{INT64_MAX});
  };
  const api::DeviceClass* newest = nullptr;
  for (const auto& [name, one] : catalog_->classes) {
    if (one->extended_resource_name != resource) continue;
    if (newest == nullptr || made(*one) > made(*newest)) newest = one.get();
  }
  return newest;
}

const api::CompiledSelector& Devices::Compile(const api::DeviceSelector& selector) const {
  return catalog_->selectors.Compile(selector);
}

const api::Ref<DeviceReach>& Devices::Reach(const NodeTable& nodes) const {
  if (reach_) return reach_;
  std::vector<const DevicePool*> all;
  if (!empty()) {
    for (const auto& [driver, pools] : catalog_->pools) {
      for (const auto& [name, pool] : pools) all.push_back(pool.get());
    }
  }
  stamps_.assign(nodes.id_limit(), 0);
  return reach_ = std::make_shared<DeviceReach>(all, nodes, empty() ? config::Release() : catalog_->release);
}

const DevicePool* Devices::FindPool(std::string_view driver, std::string_view name) const {
  if (empty()) return nullptr;
  const auto of_driver = catalog_->pools.find(driver);
  if (of_driver == catalog_->pools.end()) return nullptr;
  const auto found = of_driver->second.find(name);
  return found != of_driver->second.end() ? found->second.get() : nullptr;
}

const DeviceInfo* Devices::FindDevice(std::string_view driver, std::string_view pool,
                                      std::string_view name) const {
  const DevicePool* home = FindPool(driver, pool);
  if (home == nullptr) return nullptr;
  const auto id = home->ids.find(name);
  if (id == home->ids.end()) return nullptr;
  const DeviceInfo* newest = nullptr;
  for (const api::Ref<SliceInfo>& slice : home->slices) {
    if (newest != nullptr && slice->object->pool.generation <= newest->slice->object->pool.generation)
      continue;
    const auto found = std::ranges::find(slice->devices, id->second, &DeviceInfo::id);
    if (found != slice->devices.end()) newest = &*found;
  }
  return newest;
}

std::span<const store::ObjectId> Devices::extended_resource_claims() const {
  return empty() ? std::span<const store::ObjectId>() : catalog_->extended_resource_claims;
}

}  // namespace schedlab::cluster
