#include "suite/executors/allocations.h"

#include <fmt/format.h>

#include <set>
#include <string>
#include <utility>
#include <vector>

#include "plugins/dynamic_resources/extended_resources.h"

namespace schedlab::conformance {
namespace {

void SetIfAny(Json& map, std::string_view key, Json value) {
  if (!value.children().empty() || !value.text().empty()) map[key] = std::move(value);
}

std::string ShortestName(const api::DeviceRequestAllocationResult& result, const api::Objects& objects) {
  const std::string full = fmt::format("{}/{}/{}", result.driver, result.pool, result.device);
  std::set<std::string> namesakes;
  for (const auto& slice : objects.All<api::ResourceSlice>()) {
    for (const api::Device& device : slice->devices) {
      if (device.name == result.device)
        namesakes.insert(fmt::format("{}/{}/{}", slice->driver, slice->pool.name, device.name));
    }
  }
  return namesakes == std::set{full} ? result.device : full;
}

Json DescribeDevice(const api::DeviceRequestAllocationResult& result, const api::Objects& objects) {
  const std::string name = result.request + " " + ShortestName(result, objects);
  Json out = Json::Map({{"device", name}});
  if (result.admin_access) out["adminAccess"] = true;
  if (result.share_id) out["shared"] = true;
  for (const auto& [capacity, amount] : result.consumed_capacity)
    out["consumedCapacity"][capacity] = amount.ToString();
  SetIfAny(out, "bindingConditions", result.binding_conditions);
  SetIfAny(out, "bindingFailureConditions", result.binding_failure_conditions);
  for (const api::Toleration& toleration : result.tolerations) {
    Json one = Json::Map({{"operator", toleration.op}});
    SetIfAny(one, "key", toleration.key);
    SetIfAny(one, "value", toleration.value);
    SetIfAny(one, "effect", toleration.effect);
    out["tolerations"].Append(std::move(one));
  }
  return out.keys().size() == 1 ? name : out;
}

Json DescribeRequirements(const std::vector<api::Requirement>& requirements) {
  Json list = Json::List();
  for (const api::Requirement& one : requirements)
    list.Append(Json::Map({{"key", one.key}, {"operator", one.op}, {"values", one.values}}));
  return list;
}

void AddReach(const api::NodeSelectorTerm& term, Json& out) {
  if (term.match_expressions.empty() && term.match_fields.size() == 1) {
    const api::Requirement& only = term.match_fields.front();
    if (only.key == "metadata.name" && only.op == "In" && only.values.size() == 1) {
      out["nodeName"] = only.values.front();
      return;
    }
  }
  Json& selector = out["nodeSelector"] = Json::Map();
  SetIfAny(selector, "matchExpressions", DescribeRequirements(term.match_expressions));
  SetIfAny(selector, "matchFields", DescribeRequirements(term.match_fields));
}

}  // namespace

Json ToJson(const api::AllocationResult& allocation, const api::Objects& objects) {
  Json out = Json::Map({{"devices", Json::List()}});
  for (const auto& result : allocation.results) out["devices"].Append(DescribeDevice(result, objects));
  if (const auto& selector = allocation.node_selector) {
    if (selector->terms.size() == 1) {
      AddReach(selector->terms.front(), out);
    } else {
      out["nodeSelector"] = fmt::format("{} terms", selector->terms.size());
    }
  }
  for (const api::DeviceConfiguration& config : allocation.config) {
    Json one = Json::Map({{"source", config.source}, {"opaque", Json::Of(config.opaque.value)}});
    SetIfAny(one, "requests", config.requests);
    out["config"].Append(std::move(one));
  }
  return out;
}

void AddResourceClaims(World& world, Json& result) {
  Json claims = Json::Map();
  Json timestamped = Json::List();
  Json requests = Json::List();
  const store::Store& store = world.cluster().store();
  store.ForEach<api::ResourceClaim>([&](const api::Ref<api::ResourceClaim>& claim) {
    const bool extended = claim->metadata.annotations.Find(api::kAnnotationExtendedResourceClaim) != nullptr;
    const std::string name = extended ? "extended" : claim->metadata.name;
    if (const auto& allocation = claim->status.allocation) {
      claims[name]["allocation"] = ToJson(*allocation, world.objects());
      if (allocation->allocation_timestamp) timestamped.Append(name);
    }
    for (const auto& consumer : claim->status.reserved_for) claims[name]["reservedFor"].Append(consumer.name);
    if (!extended) return;
    // Present even if it has no status, since a case may expect that it is gone.
    if (claims.Find(name) == nullptr) claims[name] = Json::Map();
    for (const api::DeviceRequest& request : claim->spec->requests) {
      if (const auto& exactly = request.exactly)
        requests.Append(fmt::format("{} {} {}", request.name, exactly->count, exactly->device_class_name));
    }
  });
  Json mappings = Json::List();
  if (const auto* status = store.Get<api::Pod>(world.pod())->ExtendedResourceClaim()) {
    for (const api::ContainerExtendedResourceRequest& one : status->request_mappings)
      mappings.Append(fmt::format("{} {} {}", one.container_name, one.resource_name, one.request_name));
  }
  result["resourceClaims"] = std::move(claims);
  result["timestamped"] = std::move(timestamped);
  result["extendedRequests"] = std::move(requests);
  result["extendedMappings"] = std::move(mappings);
}

void AddDeviceCounts(World& world, Json& result) {
  const cluster::NodeTable& nodes = world.cluster().nodes();
  for (const auto& device_class : world.objects().All<api::DeviceClass>()) {
    for (const cluster::NodeId node : nodes.in_arrival_order()) {
      const plugins::dra::DeviceCount count =
          plugins::dra::CountDevices(world.cluster(), *device_class, node);
      result["deviceCounts"][nodes.NameOf(node)][device_class->metadata.name] =
          Json::Map({{"total", count.total}, {"inUse", count.in_use}});
    }
  }
}

}  // namespace schedlab::conformance
