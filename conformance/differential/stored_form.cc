#include "differential/stored_form.h"

#include <algorithm>
#include <functional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "scheduler/extenders/object_json.h"
#include "suite/executors/allocation_json.h"

namespace schedlab::conformance {
namespace {

using scheduler::UidOf;

// Not so an object that a controller or a provisioner made.
bool WasWritten(const api::ObjectMeta& metadata) { return metadata.origin["kind"].text() == metadata.kind; }

// A provisioned volume is named after its claim, with a slash that no key in etcd may have.
std::string SafeName(std::string name) {
  std::ranges::replace(name, '/', ':');
  return name;
}

Json MapOf(const api::StringMap& map) {
  Json out = Json::Map();
  for (const auto& [key, value] : map) out[key] = value;
  return out;
}

Json ListOf(const std::vector<api::Requirement>& requirements) {
  Json out = Json::List();
  for (const api::Requirement& one : requirements)
    out.Append(Json::Map({{"key", one.key}, {"operator", one.op}, {"values", one.values}}));
  return out;
}

Json SelectorOf(const api::LabelSelector& selector) {
  return Json::Map({{"matchLabels", MapOf(selector.match_labels)},
                    {"matchExpressions", ListOf(selector.match_expressions)}});
}

void Identify(const api::ObjectMeta& metadata, Json& out) {
  out["apiVersion"] = api::FindKind(metadata.kind)->api_version;
  out["kind"] = metadata.kind;
  Json& meta = out["metadata"];
  meta["name"] = SafeName(metadata.name);
  meta["namespace"] = metadata.namespace_name;
  meta["uid"] = UidOf(metadata);
  meta["labels"] = MapOf(metadata.labels);
  meta["annotations"] = MapOf(metadata.annotations);
  meta["ownerReferences"] = Json::List();
  for (const api::OwnerReference& owner : metadata.owner_references) {
    meta["ownerReferences"].Append(Json::Map({{"apiVersion", owner.api_version},
                                              {"kind", owner.kind},
                                              {"name", owner.name},
                                              {"uid", UidOf(owner, metadata)},
                                              {"controller", owner.controller}}));
  }
}

Json Capture(const std::function<void(document::JsonWriter&)>& write) {
  document::JsonWriter writer;
  write(writer);
  return Json::Parse(writer.Take());
}

// The document may have a class that the release has dropped.
void DropIfUnset(const std::string& attributes_class, Json& spec) {
  if (attributes_class.empty()) spec["volumeAttributesClassName"] = Json();
}

// Runs do not change the other kinds.
void Amend(const auto&, Json&) {}

void Amend(const api::Node& node, Json& out) {
  out = Capture([&](document::JsonWriter& writer) { scheduler::WriteNode(node, writer); });
}

// The scheduler reads nothing else of it.
void Amend(const api::Workload& workload, Json& out) {
  if (!workload.selector) return;
  out["spec"]["selector"] = workload.metadata.kind == "ReplicationController"
                                ? MapOf(workload.selector->match_labels)
                                : SelectorOf(*workload.selector);
}

void Amend(const api::PersistentVolumeClaim& claim, Json& out) {
  out["status"]["phase"] = claim.phase.empty() ? "Pending" : claim.phase;
  Json& spec = out["spec"];
  spec["volumeName"] = SafeName(claim.spec.volume_name);
  if (claim.spec.storage_class_name) spec["storageClassName"] = *claim.spec.storage_class_name;
  DropIfUnset(claim.spec.volume_attributes_class_name, spec);
  if (WasWritten(claim.metadata)) return;
  spec["accessModes"] = claim.spec.access_modes;
  spec["resources"]["requests"]["storage"] = claim.Size().ToString();
  spec["volumeMode"] = claim.spec.volume_mode;
  spec["volumeAttributesClassName"] = claim.spec.volume_attributes_class_name;
  if (claim.spec.selector) spec["selector"] = SelectorOf(*claim.spec.selector);
}

void Amend(const api::PersistentVolume& volume, Json& out) {
  out["status"]["phase"] = volume.phase;
  Json& spec = out["spec"];
  spec["claimRef"] = Json();
  if (const auto& claim = volume.claim_ref)
    spec["claimRef"] =
        Json::Map({{"namespace", claim->namespace_name}, {"name", claim->name}, {"uid", claim->uid}});
  DropIfUnset(volume.volume_attributes_class_name, spec);
  if (WasWritten(volume.metadata)) return;
  spec["csi"] = Json::Map({{"driver", volume.source.driver}, {"volumeHandle", volume.source.id}});
  spec["capacity"]["storage"] = volume.Size().ToString();
  spec["accessModes"] = volume.access_modes;
  spec["storageClassName"] = volume.storage_class_name;
  spec["volumeMode"] = volume.volume_mode;
  if (!volume.node_affinity) return;
  for (const api::NodeSelectorTerm& term : volume.node_affinity->terms) {
    spec["nodeAffinity"]["required"]["nodeSelectorTerms"].Append(
        Json::Map({{"matchExpressions", ListOf(term.match_expressions)}}));
  }
}

void Amend(const api::CsiStorageCapacity& pool, Json& out) {
  if (pool.capacity) out["capacity"] = pool.capacity->ToString();
  if (pool.maximum_volume_size) out["maximumVolumeSize"] = pool.maximum_volume_size->ToString();
}

// A copy of a node has copies of its slices.
void Amend(const api::ResourceSlice& slice, Json& out) {
  if (!slice.node_name.empty()) out["spec"]["nodeName"] = slice.node_name;
  out["spec"]["pool"]["name"] = slice.pool.name;
}

// It is its template's, or else the scheduler made it for extended resources.
void PutSpecOfMadeClaim(const store::Store& store, const api::ResourceClaim& claim, Json& out) {
  for (store::ObjectId id = 0; id < store.TableOf<api::ResourceClaimTemplate>().id_limit(); ++id) {
    const api::ResourceClaimTemplate& source = *store.Get<api::ResourceClaimTemplate>(id);
    if (source.spec != claim.spec) continue;
    out["apiVersion"] = source.metadata.origin["apiVersion"].text();
    out["spec"] = Json::Of(source.metadata.origin["spec"]["spec"]);
    return;
  }
  for (const api::DeviceRequest& request : claim.spec->requests) {
    const api::ExactDeviceRequest exactly = request.exactly.value_or(api::ExactDeviceRequest());
    out["spec"]["devices"]["requests"].Append(
        Json::Map({{"name", request.name},
                   {"exactly",
                    Json::Map({{"deviceClassName", exactly.device_class_name}, {"count", exactly.count}})}}));
  }
}

void AmendClaim(const store::Store& store, const api::ResourceClaim& claim, Json& out) {
  if (!WasWritten(claim.metadata)) PutSpecOfMadeClaim(store, claim, out);
  Json& status = out["status"];
  status["allocation"] = claim.status.allocation ? StoredAllocation(*claim.status.allocation) : Json();
  status["reservedFor"] = Json::List();
  for (const api::ResourceClaimConsumerReference& one : claim.status.reserved_for) {
    const auto pod = store.Find<api::Pod>(claim.metadata.namespace_name, one.name);
    const std::string uid = pod && one.Names(pod->metadata)
                                ? UidOf(pod->metadata)
                                : UidOf({.kind = "Pod",
                                         .name = one.name,
                                         .namespace_name = claim.metadata.namespace_name,
                                         .uid = one.uid});
    status["reservedFor"].Append(Json::Map(
        {{"apiGroup", one.api_group}, {"resource", one.resource}, {"name", one.name}, {"uid", uid}}));
  }
}

}  // namespace

Json StoredForm(const store::Store& store, const api::Object& object) {
  const api::ObjectMeta& metadata = api::MetadataOf(object);
  Json out = WasWritten(metadata) ? Json::Of(metadata.origin) : Json::Map();
  std::visit([&](const auto& one) { Amend(*one, out); }, object);
  Identify(metadata, out);
  // The versions of this group differ in their fields.
  if (const std::string_view version = metadata.origin["apiVersion"].text();
      WasWritten(metadata) && version.starts_with("resource.k8s.io/"))
    out["apiVersion"] = version;
  if (const auto* claim = std::get_if<api::Ref<api::ResourceClaim>>(&object)) AmendClaim(store, **claim, out);
  return out;
}

Json StoredBudget(const store::Store& store, store::ObjectId budget) {
  Json out = StoredForm(store, store.Get<api::PodDisruptionBudget>(budget));
  out["status"]["disruptionsAllowed"] = store.DisruptionsAllowed(budget);
  return out;
}

Json StoredForm(const cluster::Cluster& cluster, cluster::PodId pod) {
  Json out = Capture([&](document::JsonWriter& writer) { scheduler::WritePod(cluster, pod, writer); });
  const api::Pod& object = *cluster.pods()[pod].pod;
  Identify(object.metadata, out);
  Json& made = out["status"]["resourceClaimStatuses"] = Json::List();
  for (const api::PodResourceClaim& entry : object.spec->resource_claims) {
    const std::string* claim = object.ClaimName(entry);
    if (claim == nullptr || !entry.resource_claim_template_name) continue;
    made.Append(
        Json::Map({{"name", entry.name}, {"resourceClaimName", claim->empty() ? Json() : Json(*claim)}}));
  }
  return out;
}

}  // namespace schedlab::conformance
