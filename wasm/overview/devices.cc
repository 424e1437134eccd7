#include "wasm/overview/devices.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <string>

namespace schedlab::overview {
namespace {

using cluster::DeviceInfo;

// What the devices in use have drawn from a pool's counters.
class Counters {
 public:
  Counters(const cluster::PoolView& pool, const cluster::Devices& devices) : pool_(pool), devices_(devices) {
    for (const auto* slices : {&pool.slices, &pool.elsewhere}) {
      for (const auto& slice : *slices) {
        if (slice->consumes_counters) Draw(*slice);
      }
    }
  }

  api::Quantity Drawn(const api::CounterSet& set, std::string_view counter) const {
    const auto drawn = drawn_.find(&set);
    const api::Quantity* amount = drawn == drawn_.end() ? nullptr : drawn->second.Find(counter);
    return amount != nullptr ? *amount : api::Quantity();
  }

  // Whether nobody has it, and yet too little is left for it.
  bool CrowdsOut(const DeviceInfo& device) const {
    if (devices_.UseOf(device.id).in_use()) return false;
    for (const api::DeviceCounterConsumption& need : device.device->consumes_counters) {
      const api::CounterSet* set = FindSet(device, need.counter_set);
      if (set == nullptr) continue;
      for (const auto& [counter, amount] : need.counters) {
        api::Quantity sum = Drawn(*set, counter);
        sum += amount;
        const api::Quantity* total = set->counters.Find(counter);
        if (total != nullptr && sum > *total) return true;
      }
    }
    return false;
  }

 private:
  void Draw(const cluster::SliceInfo& slice) {
    for (const DeviceInfo& device : slice.devices) {
      if (!devices_.UseOf(device.id).in_use()) continue;
      for (const api::DeviceCounterConsumption& need : device.device->consumes_counters)
        api::AddTo(drawn_[FindSet(device, need.counter_set)], need.counters);
    }
  }

  // In 1.34 it is in the device's own slice, and later in another of its pool.
  const api::CounterSet* FindSet(const DeviceInfo& device, std::string_view name) const {
    const auto find = [&](const cluster::SliceInfo& slice) {
      const std::vector<api::CounterSet>& sets = slice.object->shared_counters;
      const auto set = std::ranges::find(sets, name, &api::CounterSet::name);
      return set == sets.end() ? nullptr : &*set;
    };
    const api::CounterSet* set = find(*device.slice);
    for (size_t i = 0; set == nullptr && i < pool_.counter_slices.size(); ++i)
      set = find(*pool_.counter_slices[i]);
    return set;
  }

  const cluster::PoolView& pool_;
  const cluster::Devices& devices_;
  std::map<const api::CounterSet*, api::ResourceList> drawn_;
};

std::vector<const DeviceInfo*> DevicesOf(const cluster::PoolView& pool, const cluster::NodeTable& nodes,
                                         cluster::NodeId node) {
  std::vector<const DeviceInfo*> reached;
  for (const auto& slice : pool.slices) {
    for (const DeviceInfo& device : slice->devices) {
      if (!slice->object->per_device_node_selection || cluster::Reaches(device.selection(), nodes, node))
        reached.push_back(&device);
    }
  }
  return reached;
}

void PutAmounts(document::Encoder& out, std::string_view key, const api::ResourceList& amounts) {
  out.Put(key, [&] {
    for (const auto& [name, amount] : amounts) out.Put(name, amount.ToString());
  });
}

void PutGauge(document::Encoder& out, std::string_view name, const api::Quantity& used,
              const api::Quantity& total) {
  out.Put("name", name);
  out.Put("used", used.ToString());
  out.Put("total", total.ToString());
}

void PutHolder(document::Encoder& out, const api::ResourceClaim& claim, size_t position) {
  const api::DeviceRequestAllocationResult& result = claim.status.allocation->results[position];
  out.Put("claim", claim.metadata.Key());
  out.PutList("pods", [&] {
    for (const api::ResourceClaimConsumerReference& consumer : claim.status.reserved_for) {
      if (consumer.IsPod()) out.Write(claim.metadata.namespace_name + "/" + consumer.name);
    }
  });
  out.PutUnlessEmpty("adminAccess", result.admin_access);
  PutAmounts(out, "share", result.consumed_capacity);
}

void PutDevice(document::Encoder& out, const cluster::Cluster& cluster, const DeviceInfo& info) {
  const api::Device& device = *info.device;
  const cluster::DeviceUse& use = cluster.devices().UseOf(info.id);
  out.Put("name", device.name);
  out.PutUnlessEmpty("networkAttached", info.selection().node_name.empty());
  out.PutUnlessEmpty("shareable", device.allow_multiple_allocations);
  out.Put("attributes", [&] {
    for (const auto& [name, attribute] : device.attributes)
      out.Put(name, fmt::to_string(fmt::join(LiteralsOf(attribute), ", ")));
  });
  out.PutList("capacity", [&] {
    for (const auto& entry : device.capacity) {
      const api::Quantity* used = use.consumed.Find(entry.first);
      out.Write(
          [&] { PutGauge(out, entry.first, used != nullptr ? *used : api::Quantity(), entry.second.value); });
    }
  });
  out.PutList("partitionOf", [&] {
    for (const api::DeviceCounterConsumption& need : device.consumes_counters) {
      out.Write([&] {
        out.Put("counterSet", need.counter_set);
        PutAmounts(out, "counters", need.counters);
      });
    }
  });
  out.PutList("taints", [&] {
    for (size_t i = 0; i < info.taint_count(); ++i) out.Write(info.TaintAt(i).ToString());
  });
  out.PutList("holders", [&] {
    for (const cluster::DeviceUse::Holder& holder : use.holders)
      out.Write(
          [&] { PutHolder(out, *cluster.store().Get<api::ResourceClaim>(holder.claim), holder.result); });
  });
  Encode(out, device.origin.value.position());
}

void WriteCounterSets(document::Encoder& out, const cluster::PoolView& pool, const Counters& counters) {
  for (const auto& slice : pool.counter_slices.empty() ? pool.slices : pool.counter_slices) {
    for (const api::CounterSet& set : slice->object->shared_counters) {
      out.Write([&] {
        out.Put("name", set.name);
        out.PutList("counters", [&] {
          for (const auto& entry : set.counters)
            out.Write([&] { PutGauge(out, entry.first, counters.Drawn(set, entry.first), entry.second); });
        });
      });
    }
  }
}

std::string Wanted(const api::ExactDeviceRequest& request) {
  return fmt::format("{} of class {}", request.TakesAll() ? "all" : std::to_string(request.count),
                     request.device_class_name);
}

void WriteRequests(document::Encoder& out, const api::ResourceClaimSpec& spec) {
  for (const api::DeviceRequest& request : spec.requests) {
    std::vector<std::string> choices;
    if (request.exactly) choices.push_back(Wanted(*request.exactly));
    for (const api::DeviceSubRequest& choice : request.first_available) choices.push_back(Wanted(choice));
    out.Write([&] {
      out.Put("name", request.name);
      out.Put("wants", fmt::to_string(fmt::join(choices, ", or else ")));
    });
  }
}

void PutClaim(document::Encoder& out, const store::Store& store, const api::Pod& pod,
              const api::PodResourceClaim& entry) {
  const std::string& namespace_name = pod.metadata.namespace_name;
  const std::string* name = pod.ClaimName(entry);
  const auto claim = name != nullptr ? store.Find<api::ResourceClaim>(namespace_name, *name) : nullptr;
  const auto pattern =
      store.Find<api::ResourceClaimTemplate>(namespace_name, entry.resource_claim_template_name.value_or(""));
  out.Put("name", entry.name);
  if (name != nullptr) out.PutUnlessEmpty("resourceClaim", *name);
  out.Put("template", entry.resource_claim_template_name);
  if (!claim && !pattern) return;
  out.PutList("requests", [&] { WriteRequests(out, claim ? *claim->spec : *pattern->spec); });
  Encode(out, (pattern ? pattern->metadata : claim->metadata).origin.position());
}

}  // namespace

std::map<std::string_view, DeviceColumns> CountDevices(const cluster::Cluster& cluster) {
  std::map<std::string_view, DeviceColumns> drivers;
  if (cluster.devices().empty()) return drivers;
  struct Count {
    int64_t reached = 0;
    int64_t in_use = 0;
  };
  // A network-attached pool may be large, and reach every node.
  std::map<const cluster::PoolView*, Count> known;
  for (const cluster::NodeId node : cluster.nodes().in_arrival_order()) {
    for (const api::Ref<cluster::PoolView>& pool : cluster.device_reach().PoolsOf(node)) {
      const auto [at, is_new] = known.try_emplace(pool.get());
      Count& count = at->second;
      if (is_new || std::ranges::any_of(pool->slices, [](const auto& one) {
            return one->object->per_device_node_selection;
          })) {
        const Counters counters(*pool, cluster.devices());
        count = {};
        for (const DeviceInfo* device : DevicesOf(*pool, cluster.nodes(), node)) {
          ++count.reached;
          if (cluster.devices().UseOf(device->id).in_use() || counters.CrowdsOut(*device)) ++count.in_use;
        }
      }
      DeviceColumns& columns = drivers[pool->driver];
      columns.reached.resize(cluster.nodes().id_limit());
      columns.in_use.resize(cluster.nodes().id_limit());
      columns.reached[node] += count.reached;
      columns.in_use[node] += count.in_use;
    }
  }
  return drivers;
}

void WritePools(document::Encoder& out, const cluster::Cluster& cluster, cluster::NodeId node) {
  if (cluster.devices().empty()) return;
  for (const api::Ref<cluster::PoolView>& pool : cluster.device_reach().PoolsOf(node)) {
    const std::vector<const DeviceInfo*> devices = DevicesOf(*pool, cluster.nodes(), node);
    if (devices.empty() && !pool->invalid() && !pool->incomplete()) continue;
    const Counters counters(*pool, cluster.devices());
    out.Write([&] {
      out.Put("driver", pool->driver);
      out.Put("name", pool->name);
      out.Put("slices", pool->slices_found);
      out.Put("expectedSlices", pool->slices_expected);
      out.PutUnlessEmpty("invalid", pool->invalid_reason);
      out.PutList("counterSets", [&] { WriteCounterSets(out, *pool, counters); });
      out.PutList("devices", [&] {
        for (const DeviceInfo* device : devices) {
          out.Write([&] {
            PutDevice(out, cluster, *device);
            out.PutUnlessEmpty("crowdedOut", counters.CrowdsOut(*device));
          });
        }
      });
    });
  }
}

void WriteClaims(document::Encoder& out, const cluster::Cluster& cluster, const api::Pod& pod) {
  for (const api::PodResourceClaim& entry : pod.spec->resource_claims)
    out.Write([&] { PutClaim(out, cluster.store(), pod, entry); });
}

std::vector<std::string> LiteralsOf(const api::DeviceAttribute& attribute) {
  std::vector<std::string> literals;
  const auto add = [&](const auto& one, const auto& list, const auto& write) {
    if (one) literals.push_back(write(*one));
    for (const auto& element : list) literals.push_back(write(element));
  };
  const auto quote = [](const std::string& text) { return document::Serialize(text); };
  add(attribute.int_value, attribute.int_values, [](int64_t number) { return std::to_string(number); });
  add(attribute.bool_value, attribute.bool_values, [](bool is) { return is ? "true" : "false"; });
  add(attribute.string_value, attribute.string_values, quote);
  add(attribute.version_value, attribute.version_values,
      [&](const std::string& version) { return "semver(" + quote(version) + ")"; });
  return literals;
}

}  // namespace schedlab::overview
