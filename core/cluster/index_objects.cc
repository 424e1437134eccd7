// How a Cluster's indexes follow whole objects. cluster.cc has the pods' statuses.
#include <utility>

#include "cluster/cluster.h"

namespace schedlab::cluster {
namespace {

using store::Own;

size_t KeyOf(const api::Service& service) {
  return Workloads::KeyOf(service.metadata.namespace_name, *service.selector.begin());
}

}  // namespace

Cluster::Cluster(const api::Objects& objects, const config::Release& release)
    : Cluster(objects, std::make_shared<NodeTable>(objects.All<api::Node>()), PodIndex(release)) {}

Cluster::Cluster(const api::Objects& objects, std::shared_ptr<NodeTable> nodes, PodIndex pods)
    : pods_(std::move(pods.table)), groups_(std::move(pods.groups)), nodes_(std::move(nodes)) {
  nodes_->all().ForEach([&](NodeId node) { store_.Apply(store_.ToCreate(nodes_->RefTo(node))); });
  const auto create = [&](const api::Object& object) {
    if (!std::holds_alternative<api::Ref<api::Node>>(object)) store_.Apply(store_.ToCreate(object));
  };
  objects.ForEach(create, /*with_pods=*/false);
  IndexStore();
  store_.TakePods(pods.store);
}

Cluster::Cluster(store::Store store, const NodeTable& nodes, const config::Release& release)
    : store_(std::move(store)), pods_(release), nodes_(std::make_shared<NodeTable>(nodes)) {
  IndexStore();
}

void Cluster::IndexStore() {
  AddColumns();
  for (const store::Table* table :
       {&store_.TableOf<api::Service>(), &store_.TableOf<api::VolumeAttachment>(),
        &store_.TableOf<api::PersistentVolume>(), &store_.TableOf<api::PodDisruptionBudget>(),
        &store_.TableOf<api::Pod>()}) {
    for (store::ObjectId id = 0; id < table->id_limit(); ++id) {
      IndexObject({id, (*table)[id]});
      if (!table->Exists(id)) Unindex(id, (*table)[id]);
    }
  }
  for (const store::Table* table :
       {&store_.TableOf<api::DeviceClass>(), &store_.TableOf<api::DeviceTaintRule>(),
        &store_.TableOf<api::ResourceSlice>(), &store_.TableOf<api::ResourceClaim>()}) {
    for (store::ObjectId id = 0; id < table->id_limit(); ++id) {
      if (table->Exists(id)) devices_.Follow(id, nullptr, &(*table)[id], release());
    }
  }
  for (PodId pod = 0; pod < end_of_pods(); ++pod) {
    const PodState& state = StateOf(pod);
    if (state.node != kNoNode) AddToNode(state.node, pod);
    if (state.nominated_node == kNoNode) continue;
    nominated_.Edit(state.nominated_node).push_back(pod);
    nominated_nodes_.Add(state.nominated_node);
  }
}

// Gives each new resource its columns, and each new node its cells.
void Cluster::AddColumns() {
  const ResourceNames& names = pods_.resources();
  const size_t limit = nodes().id_limit();
  if (allocatable_.size() == names.size() && pods_on_.size() == limit) return;
  const auto known_resources = static_cast<ResourceId>(allocatable_.size());
  const auto known_nodes = static_cast<NodeId>(pods_on_.size());
  for (auto* columns : {&allocatable_, &requested_, &free_}) {
    columns->resize(names.size());
    for (std::vector<int64_t>& column : *columns) column.resize(limit);
  }
  allocatable_floors_.resize(names.size(), INT64_MAX);
  free_bounds_.assign(names.size(), std::vector<Bounds>((limit + 63) / 64));
  for (NodeId node = known_resources < names.size() ? 0 : known_nodes; node < limit; ++node) {
    if (node + store::kLookAhead < limit)
      __builtin_prefetch(std::to_address(nodes()[node + store::kLookAhead].allocatable.begin()));
    for (ResourceId resource = node < known_nodes ? known_resources : 0; resource < names.size(); ++resource)
      SetAllocatable(resource, node, nodes()[node]);
  }
  pods_on_.Extend(limit);
  non_zero_cpu_.resize(limit);
  non_zero_memory_.resize(limit);
  priority_floors_.resize(limit, INT32_MAX);
  versions_.resize(limit);
  nominated_.Extend(limit);
  if (limit > 0) nominated_nodes_.MakeRoomFor(limit - 1);
}

void Cluster::SetAllocatable(ResourceId resource, NodeId id, const api::Node& node) {
  const int64_t amount = ResourceNames::AmountOf(resource, node.allocatable.Get(pods_.resources()[resource]));
  allocatable_[resource][id] = amount;
  allocatable_floors_[resource] = std::min(allocatable_floors_[resource], amount);
  SetFree(resource, id, amount - requested_[resource][id]);
}

void Cluster::Index(const store::Create& create) {
  IndexObject(create);
  if (create.As<api::Pod>() == nullptr) IndexOther(create.id, nullptr, &create.object);
}

void Cluster::IndexOther(store::ObjectId id, const api::Object* before, const api::Object* after) {
  const api::Object& either = after != nullptr ? *after : *before;
  if (std::holds_alternative<api::Ref<api::Service>>(either) ||
      std::holds_alternative<api::Ref<api::Workload>>(either))
    ++workloads_version_;
  devices_.Follow(id, before, after, release());
  // A class may take over an extended resource, or give it back.
  if (std::holds_alternative<api::Ref<api::DeviceClass>>(either))
    nodes().all().ForEach([&](NodeId node) { Touch(node); });
}

void Cluster::IndexObject(const store::Write& write) {
  const api::Object& object = write.object;
  if (const auto* pod = std::get_if<api::Ref<api::Pod>>(&object)) {
    IndexPod(write.id, *pod, store_.Find<api::Namespace>({}, (*pod)->metadata.namespace_name));
  } else if (const auto* node = std::get_if<api::Ref<api::Node>>(&object)) {
    PutNode(write.id, *node);
  } else if (const auto* service = std::get_if<api::Ref<api::Service>>(&object)) {
    if (!(*service)->selector.empty()) Own(services_)[KeyOf(**service)].push_back(*service);
  } else if (const auto* attachment = std::get_if<api::Ref<api::VolumeAttachment>>(&object)) {
    Own(attachments_)[(*attachment)->node_name].push_back(*attachment);
  } else if (const auto* volume = std::get_if<api::Ref<api::PersistentVolume>>(&object)) {
    Own(volumes_).Add(*volume);
  } else if (const auto* budget = write.As<api::PodDisruptionBudget>()) {
    Budgets& budgets = Own(budgets_);
    if (write.id == budgets.groups.size()) budgets.groups.emplace_back();
    budgets.groups[write.id] = groups_.GroupOf({{budget->selector, {budget->metadata.namespace_name}}});
    const GroupId group = budgets.groups[write.id];
    if (group >= budgets.by_group.size()) budgets.by_group.resize(group + 1);
    budgets.by_group[group].push_back(write.id);
    ++budgets.version;
    budgets_written_at_ = ++budgets_version_;
  }
}

void Cluster::Index(const store::Update& update) {
  if (const auto* pod = std::get_if<api::Ref<api::Pod>>(&update.object)) {
    UpdatePod(update.id, *pod, store_.Find<api::Namespace>({}, (*pod)->metadata.namespace_name));
  } else if (const auto* home = std::get_if<api::Ref<api::Namespace>>(&update.object)) {
    if ((*home)->metadata.labels == api::MetadataOf(*update.before).labels) return;
    for (const PodId id : store_.TableOf<api::Pod>().InNamespace((*home)->metadata.name))
      UpdatePod(id, pods_[id].pod, *home);
  } else {
    Unindex(update.id, *update.before);
    IndexObject(update);
    IndexOther(update.id, update.before.get(), &update.object);
  }
}

void Cluster::Index(const store::Delete& deletion) {
  if (deletion.As<api::Pod>() != nullptr) {
    if (IsPlaced(deletion.id)) Index(store::Remove{deletion.id});
    Index(store::Nominate{deletion.id, kNoNode});
  } else if (deletion.As<api::Node>() != nullptr) {
    EditNodes().Remove(deletion.id);
    Touch(deletion.id);
  } else {
    Unindex(deletion.id, deletion.object);
    IndexOther(deletion.id, &deletion.object, nullptr);
  }
}

void Cluster::Unindex(store::ObjectId id, const api::Object& object) {
  if (const auto* service = std::get_if<api::Ref<api::Service>>(&object)) {
    if (!(*service)->selector.empty()) std::erase(Own(services_)[KeyOf(**service)], *service);
  } else if (const auto* attachment = std::get_if<api::Ref<api::VolumeAttachment>>(&object)) {
    std::erase(Own(attachments_)[(*attachment)->node_name], *attachment);
  } else if (const auto* volume = std::get_if<api::Ref<api::PersistentVolume>>(&object)) {
    Own(volumes_).Remove(**volume);
  } else if (std::holds_alternative<api::Ref<api::PodDisruptionBudget>>(object)) {
    Budgets& budgets = Own(budgets_);
    std::erase(budgets.by_group[budgets.groups[id]], id);
    ++budgets.version;
    budgets_written_at_ = ++budgets_version_;
  }
}

void Cluster::IndexPod(PodId id, const api::Ref<api::Pod>& pod, const api::Ref<api::Namespace>& home) {
  groups_.Put(id, pod, home);
  pods_.Put(id, pod, groups_.EldestLike(id));
  AddColumns();
}

void Cluster::UpdatePod(PodId id, const api::Ref<api::Pod>& pod, const api::Ref<api::Namespace>& home) {
  const PodState& state = StateOf(id);
  if (state.node != kNoNode) Index(store::Remove{id});
  IndexPod(id, pod, home);
  if (state.node != kNoNode) Index(store::Place{id, state.node});
  Touch(state.nominated_node);
}

void Cluster::PutNode(NodeId id, const api::Ref<api::Node>& node) {
  NodeTable& nodes = EditNodes();
  const bool relabelled = id < nodes.id_limit() && nodes[id].metadata.labels != node->metadata.labels;
  const auto count_pods = [&](int32_t change) {
    for (const PodId pod : pods_on_[id]) UpdateTallies(pod, id, StateOf(pod).terminating, change);
  };
  if (relabelled || id == nodes.id_limit()) devices_.ForgetReach();
  if (relabelled) count_pods(-1);
  nodes.Put(id, node);
  if (relabelled) count_pods(1);
  AddColumns();
  for (ResourceId resource = 0; resource < pods_.resources().size(); ++resource)
    SetAllocatable(resource, id, *node);
  Touch(id);
}

NodeTable& Cluster::EditNodes() {
  ++nodes_version_;
  if (nodes_.use_count() > 1) {
    for (auto& list : tallies_.lists) list.clear();  // They point into the table that stays behind.
    nodes_ = NodeTable::Fork(nodes_);
  }
  return *nodes_;
}

}  // namespace schedlab::cluster
