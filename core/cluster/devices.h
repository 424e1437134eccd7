#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "api/resource_claim.h"
#include "apiserver/store/pages.h"
#include "cluster/device_reach.h"

namespace schedlab::cluster {

// What the allocated claims have of one device.
struct DeviceUse {
  struct Holder {
    store::ObjectId claim;
    uint32_t result;  // Its position in the claim's allocation.
    auto operator<=>(const Holder&) const = default;
  };

  std::vector<Holder> holders;  // In order. Those with admin access are here, and in nothing below.
  int32_t owners = 0;           // How many have it to themselves,
  int32_t shares = 0;           // how many share it,
  int32_t metered_shares = 0;   // and how many of those consume capacity.
  api::ResourceList consumed;   // By the shares.

  bool taken() const { return owners > 0; }
  bool in_use() const { return owners > 0 || shares > 0; }
};

// The index over slices, classes, taint rules and allocations. It is empty until the first of them comes. A
// copy is a fork.
class Devices {
 public:
  // An object comes, changes or goes. Either may be null, and other kinds are passed over.
  void Follow(store::ObjectId id, const api::Object* before, const api::Object* after,
              const config::Release& release);
  // A node is new, or has other labels.
  void ForgetReach() { reach_.reset(); }

  // Whether it has ever had an object.
  bool empty() const { return catalog_ == nullptr; }
  // Null if there is none.
  const api::DeviceClass* FindClass(std::string_view name) const;
  // The class whose devices stand in for an extended resource, on nodes that do not list it. Null if there is
  // none.
  const api::DeviceClass* ClassSupplying(std::string_view resource) const;
  // Equal texts give one object, which lasts as long as this does. It must not be empty().
  const api::CompiledSelector& Compile(const api::DeviceSelector& selector) const;

  // Made when first asked for, and again after a slice, a class, a rule or a node's labels have changed.
  const api::Ref<DeviceReach>& Reach(const NodeTable& nodes) const;
  // While Reach is the same object, an equal stamp means an equal use of the pools that the node sees.
  uint64_t StampOf(NodeId node) const { return stamps_[node]; }

  // Null if no slice and no claim has named it.
  const DevicePool* FindPool(std::string_view driver, std::string_view name) const;
  // The entry in the newest slice that lists it. Null if none does.
  const DeviceInfo* FindDevice(std::string_view driver, std::string_view pool, std::string_view name) const;
  DeviceId id_limit() const { return static_cast<DeviceId>(uses_.size()); }
  const DeviceUse& UseOf(DeviceId device) const { return uses_[device]; }
  // The claims of the input that a scheduler made for some pod's extended resources.
  std::span<const store::ObjectId> extended_resource_claims() const;

 private:
  struct Catalog;

  DevicePool& EditPool(const std::string& driver, const std::string& name);
  DeviceId Intern(DevicePool& pool, const std::string& device);
  api::Ref<SliceInfo> Describe(api::Ref<api::ResourceSlice> slice, DevicePool& pool);
  void Follow(const api::ResourceSlice* before, api::Ref<api::ResourceSlice> after);
  void Follow(const api::DeviceClass* before, api::Ref<api::DeviceClass> after);
  void Follow(const api::DeviceTaintRule* before, api::Ref<api::DeviceTaintRule> after);
  void Follow(store::ObjectId id, const api::ResourceClaim* before, const api::ResourceClaim* after);
  void Retaint(const api::DeviceTaintRule& rule);
  void Hold(store::ObjectId claim, const api::AllocationResult& allocation, int32_t change);

  std::shared_ptr<Catalog> catalog_;  // Copied on write.
  store::Pages<DeviceUse> uses_;
  mutable api::Ref<DeviceReach> reach_;
  mutable std::vector<uint64_t> stamps_;
};

}  // namespace schedlab::cluster
