#include "autoscaler/new_nodes.h"

#include <fmt/format.h>

#include "api/manifest.h"
#include "api/names.h"
#include "api/well_known.h"
#include "autoscaler/node_faults.h"

namespace schedlab::autoscaler {
namespace {

using document::Tree;
using document::Type;
using document::Value;

// A label's value may equal the node's name or zone by chance, as a pool's often does. Its key tells, or the
// node's drivers do.
bool IsTopologyLabel(std::string_view key, std::initializer_list<std::string_view> endings,
                     const api::CsiNode* drivers) {
  std::string word = api::ToLower(key);
  std::erase_if(word, [](char c) { return c == '-' || c == '_'; });
  const auto has_key = [&](const api::CsiNodeDriver& driver) {
    return api::Contains(driver.topology_keys, key);
  };
  for (const std::string_view ending : endings) {
    for (const char* more : {"", "name", "id"}) {
      if (word.ends_with(std::string(ending) + more)) return true;
    }
  }
  return drivers != nullptr && std::ranges::any_of(drivers->drivers, has_key);
}

bool IsPassingTaint(std::string_view key) {
  constexpr auto kStarts = std::to_array<std::string_view>(
      {"node.kubernetes.io/", "node.cloudprovider.kubernetes.io/", api::kTaintToBeDeleted,
       api::kTaintDeletionCandidate, api::kTaintDisrupted, "karpenter.sh/unregistered",
       "ignore-taint.cluster-autoscaler.kubernetes.io/", "startup-taint.cluster-autoscaler.kubernetes.io/",
       "status-taint.cluster-autoscaler.kubernetes.io/", "cloud.google.com/impending-node-termination",
       "NodeWithImpairedVolumes"});
  return std::ranges::any_of(kStarts, [&](std::string_view start) { return key.starts_with(start); });
}

// A map, at the place of `model` if that is one.
Value OpenMap(Tree& out, std::string_view key, Value model, Value place) {
  if (model.type() != Type::kMap) model = place;
  return model.type() == Type::kMap ? out.OpenLike(key, model) : out.Open(key, Type::kMap);
}

void WriteTaint(const api::Taint& taint, Value written, Value place, Tree& out) {
  const auto is_it = [&](Value one) {
    return one["key"].text() == taint.key && one["effect"].text() == taint.effect;
  };
  if (const auto found = std::find_if(written.begin(), written.end(), is_it); found != written.end())
    place = *found;
  OpenMap(out, {}, place, {});
  out.AddLike("key", taint.key, place);
  if (!taint.value.empty()) out.AddLike("value", taint.value, place);
  out.AddLike("effect", taint.effect, place);
  out.Close();
}

// The model itself, or else a node of its pool that is still there.
cluster::NodeId FindLiving(const cluster::NodeTable& nodes, const api::Node& model, std::string_view pool) {
  const cluster::NodeId same = nodes.Find(model.metadata.name);
  if (same != cluster::kNoNode || pool.empty()) return same;
  for (const cluster::NodeId node : nodes.in_arrival_order()) {
    if (api::MembershipOf(nodes[node]).pool == pool) return node;
  }
  return cluster::kNoNode;
}

}  // namespace

Blueprint::Blueprint(const cluster::Cluster& cluster, const Pools& pools, const NewNode& node, size_t turn)
    : pool_(node.pool), zone_(node.zone), model_(node.model), startup_taints_(pools.flags().startup_taints) {
  if (!pool_.empty()) {
    const Pool& pool = pools[pools.IndexOf(pool_)];
    if (!pool.karpenter || !model_) shape_ = pool.shape;
    if (!model_ && !pool.models.empty()) {
      const std::vector<std::string> zones = pool.Zones();
      if (zone_.empty()) zone_ = zones[turn % zones.size()];
      const auto zone_of = [](const auto& one) { return one->metadata.labels.Get(api::kLabelZone); };
      const auto in_zone = std::ranges::find(pool.models, zone_, zone_of);
      model_ = in_zone != pool.models.end() ? *in_zone : pool.models[0];
    }
  }
  slices_ = model_ ? SlicesOf(cluster.store(), model_->metadata.name) : SlicesOfPool(cluster, pool_);
  if (!model_) return;
  const cluster::NodeId living = FindLiving(cluster.nodes(), *model_, pool_);
  drivers_ = cluster.storage().FindCsiNode(model_->metadata.name);
  if (living == cluster::kNoNode) return;
  if (node.keeps_faults) faults_ = LastingFaults(cluster.nodes(), cluster.nodes()[living]);
  if (!drivers_) drivers_ = cluster.storage().FindCsiNode(cluster.nodes().NameOf(living));
  for (const cluster::PodId id : cluster.SortedPodsOn(living)) {
    const api::Pod& pod = *cluster.pods()[id].pod;
    if (!cluster.IsActive(id) || !pod.BelongsToNode() ||
        cluster.workloads().ControllerOf(pod.metadata) != nullptr)
      continue;
    // A kubelet ends the name of each static pod with its own.
    auto copy = std::make_shared<api::Pod>(api::Pod{pod.metadata, pod.spec});
    const std::string suffix = "-" + cluster.nodes().NameOf(living);
    if (std::string& name = copy->metadata.name; name.ends_with(suffix))
      name.resize(name.size() - suffix.size());
    own_pods_.push_back(std::move(copy));
  }
}

void Blueprint::WriteNode(const std::string& name, int32_t number, Value place, Tree& out) const {
  if (model_) return WriteCopy(name, place, out);
  out.Copy({}, *api::GrowNodePool(*shape_, number, 1, zone_)->documents().begin());
}

void Blueprint::WriteLabels(const std::string& name, Value place, Tree& out) const {
  const api::ObjectMeta& own = model_->metadata;
  const std::string zone = own.labels.Get(api::kLabelZone);
  const std::string* hostname = own.labels.Find(api::kLabelHostname);
  api::Node copy;
  api::StringMap& labels = copy.metadata.labels;
  for (const auto& [key, value] : own.labels) {
    const bool is_name =
        (value == own.name || (hostname != nullptr && value == *hostname)) &&
        IsTopologyLabel(key, {"host", "node", "instance", "machine", "server"}, drivers_.get());
    const bool moves =
        !zone_.empty() && !zone.empty() && value == zone && IsTopologyLabel(key, {"zone"}, drivers_.get());
    labels[key] = is_name ? name : moves ? zone_ : value;
  }
  if (zone.empty() && !zone_.empty()) labels[api::kLabelZone] = zone_;
  if (shape_) {
    for (const auto& [key, value] : shape_->labels) labels[key] = value;
  }
  if (!pool_.empty() && api::MembershipOf(copy).pool != pool_) labels[api::kLabelNodePool] = pool_;
  OpenMap(out, "labels", place, {});
  for (const auto& [key, value] : labels) out.AddLike(key, value, place);
  out.Close();
}

void Blueprint::WriteCopy(const std::string& name, Value place, Tree& out) const {
  const Value origin = model_->metadata.origin;
  const Value given = shape_ ? shape_->metadata.origin : Value();
  const auto open = [&](std::string_view api_version, std::string_view kind) {
    OpenMap(out, {}, place, {});
    out.AddLike("apiVersion", api_version, place);
    out.AddLike("kind", kind, place);
    OpenMap(out, "metadata", place, {});
    out.AddLike("name", name, place);
  };
  open("v1", "Node");
  WriteLabels(name, place, out);
  out.Close();

  OpenMap(out, "spec", place, {});
  out.Open("taints", Type::kList);
  const std::vector<api::Taint> added = shape_ ? shape_->taints : std::vector<api::Taint>();
  for (const api::Taint& taint : model_->taints) {
    const auto replaces = [&](const api::Taint& one) {
      return one.key == taint.key && one.effect == taint.effect;
    };
    if (!IsPassingTaint(taint.key) && !api::Contains(startup_taints_, taint.key) &&
        std::ranges::none_of(added, replaces))
      WriteTaint(taint, origin["spec"]["taints"], place, out);
  }
  for (const api::Taint& taint : faults_) WriteTaint(taint, origin["spec"]["taints"], place, out);
  for (const api::Taint& taint : added) WriteTaint(taint, given["taints"], place, out);
  out.Close();
  out.Close();

  OpenMap(out, "status", place, {});
  for (const std::string_view key : {"capacity", "allocatable"}) {
    api::ResourceList amounts = key == "capacity" ? model_->capacity : model_->allocatable;
    if (amounts.empty()) continue;
    if (shape_) {
      for (const auto& [resource, amount] : shape_->allocatable) amounts[resource] = amount;
    }
    const Value list = OpenMap(out, key, origin["status"][key], place);
    for (const auto& [resource, amount] : amounts) {
      const Value written = origin["status"][key][resource];
      out.AddLike(resource, amount.ToString(), written.exists() ? written : list);
    }
    out.Close();
  }
  for (const std::string_view key : {"nodeInfo", "declaredFeatures"}) {
    if (origin["status"][key].exists()) out.Copy(key, origin["status"][key]);
  }
  if (const Value conditions = origin["status"]["conditions"]; !faults_.empty() && conditions.exists())
    out.Copy("conditions", conditions);
  out.Close();
  out.Close();

  if (!drivers_ || !drivers_->metadata.origin["spec"].exists()) return;
  open("storage.k8s.io/v1", "CSINode");
  out.Close();
  out.Copy("spec", drivers_->metadata.origin["spec"]);
  out.Close();
}

Pods Blueprint::OwnPods(const std::string& name) const {
  Pods pods;
  for (const auto& model : own_pods_) {
    auto pod = std::make_shared<api::Pod>(api::Pod{model->metadata, model->spec, name});
    pod->metadata.uid.clear();
    if (pod->metadata.annotations.Has(api::kAnnotationMirror)) {
      pod->metadata.name += "-" + name;
      pod->metadata.owner_references = {{"v1", "Node", name, "", true}};
    } else {
      pod->metadata.name = model->metadata.Controller()->name + "-" + name;
      auto spec = std::make_shared<api::PodSpec>(*pod->spec);
      spec->node_affinity.required.reset();  // It names the model's node.
      pod->spec = std::move(spec);
    }
    pods.push_back(std::move(pod));
  }
  return pods;
}

NodeTemplate TemplateOf(const cluster::Cluster& cluster, const Pools& pools, const NewNode& node) {
  const Blueprint blueprint(cluster, pools, node);
  const std::string name = blueprint.model() != nullptr ? "template-node" : node.pool + "-0";
  auto documents = std::make_shared<Tree>();
  blueprint.WriteNode(name, 0, {}, *documents);
  if (pools.flags().enable_dynamic_resource_allocation) blueprint.WriteSlices(name, *documents);
  NodeTemplate made{.order = node, .own_pods = blueprint.OwnPods(name), .documents = documents};
  for (const api::DecodedObject& decoded : api::ReadManifest(documents->documents()).objects) {
    if (!decoded.error.empty()) continue;
    if (const auto* one = std::get_if<api::Ref<api::Node>>(&decoded.object)) made.node = *one;
    if (const auto* one = std::get_if<api::Ref<api::ResourceSlice>>(&decoded.object))
      made.slices.push_back(*one);
  }
  return made;
}

}  // namespace schedlab::autoscaler
