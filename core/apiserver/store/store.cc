#include "apiserver/store/store.h"

namespace schedlab::store {
namespace {

PodState FirstStateOf(const api::Pod& pod) {
  const api::Condition* ready = api::FindCondition(pod.status.conditions, "Ready");
  const api::Condition* disruption = api::FindCondition(pod.status.conditions, "DisruptionTarget");
  PodState state{.start_time = pod.status.start_time,
                 .exists = true,
                 .pinned = !pod.node_name.empty(),
                 .terminating = pod.metadata.deletion_timestamp.has_value()};
  state.ready = state.pinned && (ready != nullptr ? ready->status == "True" : pod.status.phase != "Pending");
  state.preempted = state.terminating && disruption != nullptr && disruption->status == "True" &&
                    disruption->reason == "PreemptionByScheduler";
  return state;
}

void Edit(PodState& pod, const Place& place) {
  pod.node = place.node;
  pod.nominated_node = kNoNode;
}

void Edit(PodState& pod, const Start& start) {
  pod.start_time = start.time;
  pod.ready = true;
}

void Edit(PodState& pod, const Terminate& terminate) {
  pod.terminating = true;
  pod.preempted |= terminate.preempted;
}

void Edit(PodState& pod, const AwaitVolumes& await) {
  pod.awaits_volumes = await.waits;
  pod.ready = !await.waits;
}

void Edit(PodState& pod, const Remove&) { pod.node = kNoNode; }
void Edit(PodState& pod, const Unready&) { pod.ready = false; }
void Edit(PodState& pod, const Nominate& nominate) { pod.nominated_node = nominate.node; }

}  // namespace

bool Table::IsCalled(ObjectId id, std::string_view kind, std::string_view namespace_name,
                     std::string_view name) const {
  if (!Exists(id)) return false;
  const api::ObjectMeta& metadata = api::MetadataOf(objects_[id]);
  using document::IsSameText;
  return IsSameText(metadata.name, name) && IsSameText(metadata.namespace_name, namespace_name) &&
         (kind.empty() || IsSameText(metadata.kind, kind));
}

void Table::IndexNames() const {
  if (named_ >= id_limit()) return;
  api::HashIndex& index = Own(by_name_);
  for (index.Reserve(kept_); named_ < id_limit(); named_ = objects_.SkipFreed(named_ + 1)) {
    if (!Exists(named_)) continue;
    const api::ObjectMeta& metadata = api::MetadataOf(objects_[named_]);
    index.Add(HashOfName(metadata.namespace_name, metadata.name), named_);
  }
}

std::optional<ObjectId> Table::Find(std::string_view kind, std::string_view namespace_name,
                                    std::string_view name) const {
  const auto is_wanted = [&](ObjectId id) { return IsCalled(id, kind, namespace_name, name); };
  if (id_limit() == 0) return std::nullopt;
  if (is_wanted(last_found_)) return last_found_;
  IndexNames();
  const std::optional<ObjectId> found = by_name_->Find(HashOfName(namespace_name, name), is_wanted);
  last_found_ = found.value_or(last_found_);
  return found;
}

bool Table::Claim(const api::ObjectMeta& metadata) {
  IndexNames();
  const size_t hash = HashOfName(metadata.namespace_name, metadata.name);
  if (by_name_->Find(hash, [&](ObjectId id) {
        return IsCalled(id, metadata.kind, metadata.namespace_name, metadata.name);
      }))
    return false;
  Own(by_name_).Add(hash, named_++);
  return true;
}

std::span<const ObjectId> Table::InNamespace(std::string_view namespace_name) const {
  if (!by_namespace_->has_value()) {
    ByNamespace& index = by_namespace_->emplace();
    for (ObjectId id = 0; id < id_limit(); ++id) {
      if (Exists(id)) index[api::MetadataOf(objects_[id]).namespace_name].push_back(id);
    }
  }
  const ByNamespace& index = **by_namespace_;
  const auto found = index.find(namespace_name);
  return found != index.end() ? found->second : std::span<const ObjectId>();
}

void Table::ForgetNamespaces() {
  if (by_namespace_.use_count() > 1 || by_namespace_->has_value())
    by_namespace_ = std::make_shared<std::optional<ByNamespace>>();
}

void Table::Set(const Write& write) {
  if (write.id == id_limit()) {
    objects_.Add(write.object);
    exists_.push_back(true);
    ++kept_;
  } else {
    objects_.Edit(write.id) = write.object;
  }
  ForgetNamespaces();
}

void Table::Forget(ObjectId id) {
  constexpr size_t kSlack = 1024;
  objects_.Forget(id);
  if (by_name_->size() < (2 * --kept_) + kSlack) return;
  by_name_ = std::make_shared<api::HashIndex>();
  named_ = 0;
}

const api::Object* Store::Find(std::string_view kind, std::string_view namespace_name,
                               std::string_view name) const {
  const api::Kind* known = api::FindKind(kind);
  const Table& table = known != nullptr ? tables_[known->index] : TableOf<api::Workload>();  // A custom one.
  const std::optional<ObjectId> id = table.Find(kind, namespace_name, name);
  return id ? &table[*id] : nullptr;
}

std::optional<ObjectId> Store::IdOf(const api::Object& object) const {
  const api::ObjectMeta& metadata = api::MetadataOf(object);
  return tables_[object.index()].Find(metadata.kind, metadata.namespace_name, metadata.name);
}

void Store::IndexNames() const {
  for (const Table& table : tables_) {
    if (&table != &TableOf<api::Pod>()) table.IndexNames();
  }
}

Store Store::Apart() const {
  Store apart = *this;
  for (Table& table : apart.tables_) table.ForgetNamespaces();
  return apart;
}

api::Objects Store::List() && {
  for (ObjectId id = 0; id < TableOf<api::ResourceQuota>().id_limit(); ++id) {
    auto quota = std::make_shared<api::ResourceQuota>(*Get<api::ResourceQuota>(id));
    quota->used = quotas_.UsedBefore(id);
    const api::Object counted = api::Ref<api::ResourceQuota>(std::move(quota));
    tables_[counted.index()].Set({id, counted});
  }
  api::Objects objects;
  for (Table& table : tables_) {
    if (table.id_limit() > 0) objects.Reserve(table[0], table.id_limit());
    for (ObjectId id = 0; id < table.id_limit(); ++id) {
      if (table.Exists(id)) objects.Add(std::move(table.objects_.Edit(id)));
    }
  }
  return objects;
}

Change Store::ToPut(api::Object object) const {
  const std::optional<ObjectId> id = IdOf(object);
  if (!id) return ToCreate(std::move(object));
  auto before = std::make_shared<const api::Object>(tables_[object.index()][*id]);
  return Update{{*id, std::move(object)}, std::move(before)};
}

Create Store::ToCreate(api::Object object) const {
  const ObjectId id = tables_[object.index()].id_limit();
  return {{id, std::move(object)}};
}

bool Store::CreateIfNew(api::Object object) {
  if (!tables_[object.index()].Claim(api::MetadataOf(object))) return false;
  Apply(ToCreate(std::move(object)));
  return true;
}

void Store::TakePods(const Store& other) {
  Table& pods = tables_[api::Object(api::Ref<api::Pod>()).index()];
  pods = other.TableOf<api::Pod>();
  pod_states_ = other.pod_states_;
  active_pods_ = other.active_pods_;
  if (TableOf<api::ResourceQuota>().id_limit() == 0) return;
  for (PodId id = 0; id < pods.id_limit(); ++id) quotas_.Record(*this, Create{{id, pods[id]}});
}

template <typename OfPod>
void Store::Do(const OfPod& change) {
  PodState& pod = pod_states_.Edit(change.pod);
  CountActive(pod, -1);
  Edit(pod, change);
  CountActive(pod, 1);
}

void Store::Apply(Change change) {
  std::visit([this](const auto& one) { Do(one); }, change);
  if (journalled_) journal_.Add(std::move(change));
}

void Store::Do(const Create& create) {
  tables_[create.object.index()].Set(create);
  if (const auto* pod = create.As<api::Pod>()) {
    CountActive(pod_states_.Add(FirstStateOf(*pod)), 1);
  } else if (const auto* budget = create.As<api::PodDisruptionBudget>()) {
    disruptions_allowed_.push_back(budget->disruptions_allowed.value_or(0));
  }
  quotas_.Record(*this, create);
}

void Store::Do(const Update& update) {
  tables_[update.object.index()].Set(update);
  quotas_.Record(*this, update);
}

void Store::Do(const Overstay& overstay) {
  pod_states_.Edit(overstay.pod).overdue = true;
  quotas_.Record(*this, overstay);
}

void Store::Do(const Delete& deletion) {
  Table& table = tables_[deletion.object.index()];
  table.exists_[deletion.id] = false;
  table.ForgetNamespaces();
  quotas_.Record(*this, deletion);
  if (deletion.As<api::Pod>() == nullptr) return;
  PodState& pod = pod_states_.Edit(deletion.id);
  CountActive(pod, -1);
  pod.exists = false;
  pod.node = pod.nominated_node = kNoNode;
}

void Store::Forget(const Delete& deletion) {
  tables_[deletion.object.index()].Forget(deletion.id);
  if (deletion.As<api::Pod>() != nullptr) pod_states_.Forget(deletion.id);
}

void Store::CountActive(const PodState& pod, int change) {
  if (pod.exists && !pod.terminating) active_pods_[pod.bound() ? 1 : 0] += change;
}

}  // namespace schedlab::store
