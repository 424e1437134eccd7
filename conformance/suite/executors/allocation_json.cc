#include "suite/executors/allocation_json.h"

#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace schedlab::conformance {
namespace {

void PutRequirements(std::string_view key, const std::vector<api::Requirement>& requirements, Json& term) {
  for (const api::Requirement& one : requirements) {
    Json out = Json::Map({{"key", one.key}, {"operator", one.op}});
    if (!one.values.empty()) out["values"] = one.values;
    term[key].Append(std::move(out));
  }
}

Json NodeSelectorTerms(const api::AllocationResult& allocation) {
  Json terms = Json::List();
  for (const api::NodeSelectorTerm& term : allocation.node_selector.value_or(api::NodeSelector()).terms) {
    Json out = Json::Map();
    PutRequirements("matchExpressions", term.match_expressions, out);
    PutRequirements("matchFields", term.match_fields, out);
    terms.Append(std::move(out));
  }
  return terms;
}

Json DeviceToleration(const api::Toleration& toleration) {
  Json out = Json::Map();
  if (!toleration.key.empty()) out["key"] = toleration.key;
  if (!toleration.op.empty()) out["operator"] = toleration.op;
  if (!toleration.value.empty()) out["value"] = toleration.value;
  if (!toleration.effect.empty()) out["effect"] = toleration.effect;
  if (toleration.toleration_seconds) out["tolerationSeconds"] = *toleration.toleration_seconds;
  return out;
}

// All that the two forms have in common.
Json AllocatedDevice(const api::DeviceRequestAllocationResult& result) {
  Json out = Json::Map({{"request", result.request},
                        {"driver", result.driver},
                        {"pool", result.pool},
                        {"device", result.device}});
  if (result.admin_access) out["adminAccess"] = true;
  for (const api::Toleration& one : result.tolerations) out["tolerations"].Append(DeviceToleration(one));
  if (!result.binding_conditions.empty()) out["bindingConditions"] = result.binding_conditions;
  return out;
}

}  // namespace

Json StoredAllocation(const api::AllocationResult& allocation) {
  Json out = Json::Map({{"devices", Json::Map({{"results", Json::List()}})}});
  for (const api::DeviceRequestAllocationResult& result : allocation.results) {
    Json device = AllocatedDevice(result);
    for (const std::string& type : result.binding_failure_conditions)
      device["bindingFailureConditions"].Append(type);
    if (result.share_id) device["shareID"] = *result.share_id;
    for (const auto& [name, amount] : result.consumed_capacity)
      device["consumedCapacity"][name] = amount.ToString();
    out["devices"]["results"].Append(std::move(device));
  }
  if (allocation.node_selector) out["nodeSelector"]["nodeSelectorTerms"] = NodeSelectorTerms(allocation);
  return out;
}

Json ComparedAllocation(const api::AllocationResult& allocation) {
  Json out = Json::Map({{"devices", Json::List()}, {"nodeSelector", NodeSelectorTerms(allocation)}});
  for (const api::DeviceRequestAllocationResult& result : allocation.results) {
    Json device = AllocatedDevice(result);
    if (result.share_id) device["shared"] = true;
    for (const auto& [name, amount] : result.consumed_capacity)
      device["consumedCapacity"][name] = amount.Value();
    out["devices"].Append(std::move(device));
  }
  return out;
}

}  // namespace schedlab::conformance
