#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "api/hash_index.h"
#include "apiserver/store/change.h"
#include "apiserver/store/pages.h"
#include "apiserver/store/quota_ledger.h"

namespace schedlab::store {

inline size_t HashOfName(std::string_view namespace_name, std::string_view name) {
  return api::Hash(name, api::Hash(namespace_name));
}

// What has become of a pod since it was created.
struct PodState {
  NodeId node = kNoNode;
  NodeId nominated_node = kNoNode;
  std::optional<api::Time> start_time;
  bool exists = false;
  bool pinned = false;          // Its spec names a node.
  bool ready = false;           // It may be terminating all the same.
  bool awaits_volumes = false;  // It is bound, and still Pending.
  bool terminating = false;
  bool preempted = false;  // Terminating because the scheduler chose it as a victim.
  bool overdue = false;    // See Overstay.

  // Not so a pod that the scheduler has only assumed on a node.
  bool bound() const { return node != kNoNode && (start_time || pinned); }
};

// The objects of one of api::Object's types, by id. A deleted one keeps its last version until it is
// forgotten.
class Table {
 public:
  ObjectId id_limit() const { return static_cast<ObjectId>(exists_.size()); }
  bool Exists(ObjectId id) const { return exists_[id]; }
  const api::Object& operator[](ObjectId id) const { return objects_[id]; }
  // An empty `kind` stands for any.
  std::optional<ObjectId> Find(std::string_view kind, std::string_view namespace_name,
                               std::string_view name) const;
  // Valid until the next write.
  std::span<const ObjectId> InNamespace(std::string_view namespace_name) const;

 private:
  friend class Store;
  using ByNamespace = std::map<std::string, std::vector<ObjectId>, std::less<>>;

  void IndexNames() const;
  bool IsCalled(ObjectId id, std::string_view kind, std::string_view namespace_name,
                std::string_view name) const;
  // Keeps the name for the next id. Returns false if it is taken.
  bool Claim(const api::ObjectMeta& metadata);
  void Set(const Write& write);
  void Forget(ObjectId id);
  void ForgetNamespaces();

  Pages<api::Object> objects_;
  std::vector<bool> exists_;
  size_t kept_ = 0;  // How many are not forgotten.
  // These are made when they are asked for, which for pods is seldom.
  mutable std::shared_ptr<api::HashIndex> by_name_ = std::make_shared<api::HashIndex>();
  mutable ObjectId named_ = 0;
  mutable ObjectId last_found_ = 0;  // Neighbours share their namespace, and their owner.
  // One fork makes it for all that have the same objects.
  std::shared_ptr<std::optional<ByNamespace>> by_namespace_ = std::make_shared<std::optional<ByNamespace>>();
};

// Every object of a cluster, and the journal of what was written. It checks nothing: see ApiServer for the
// way in. A copy is a fork.
class Store {
 public:
  template <typename T>
  const Table& TableOf() const {
    static const size_t kIndex = api::Object(api::Ref<T>()).index();
    return tables_[kIndex];
  }
  const Table& TableOf(const api::Object& alike) const { return tables_[alike.index()]; }
  std::span<const Table> tables() const { return tables_; }
  template <typename T>
  const api::Ref<T>& Get(ObjectId id) const {
    return *std::get_if<api::Ref<T>>(&TableOf<T>()[id]);
  }
  // Null if there is none. Only workloads need their kind.
  template <typename T>
  api::Ref<T> Find(std::string_view namespace_name, std::string_view name, std::string_view kind = {}) const {
    const std::optional<ObjectId> id = TableOf<T>().Find(kind, namespace_name, name);
    return id ? Get<T>(*id) : nullptr;
  }
  // Valid until the next write.
  const api::Object* Find(std::string_view kind, std::string_view namespace_name,
                          std::string_view name) const;
  // The id of the object of that kind and name.
  std::optional<ObjectId> IdOf(const api::Object& object) const;

  // Visits those that exist, by id. `visit` must not write.
  template <typename T, typename Visit>
  void ForEach(Visit visit) const {
    const Table& table = TableOf<T>();
    for (ObjectId id = 0; id < table.id_limit(); ++id) {
      if (table.Exists(id)) visit(*std::get_if<api::Ref<T>>(&table[id]));
    }
  }
  // Before many forks are made, so that each need not find objects by name on its own. Pods seldom are.
  void IndexNames() const;
  // A fork that another thread may read, while this one is left alone.
  Store Apart() const;
  // Each quota has the status with which another store counts alike.
  api::Objects List() &&;
  // Makes room for so many objects of that one's type.
  void Reserve(const api::Object& alike, size_t count) {
    Own(tables_[alike.index()].by_name_).Reserve(count);
  }

  const Pages<PodState>& pod_states() const { return pod_states_; }
  // Of the pods that exist and are not terminating.
  size_t bound_pods() const { return active_pods_[1]; }
  size_t pending_pods() const { return active_pods_[0]; }
  int32_t DisruptionsAllowed(ObjectId budget) const { return disruptions_allowed_[budget]; }
  const QuotaLedger& quotas() const { return quotas_; }

  // These two only draw up a change. The first is an Update if there is an object of that name.
  Change ToPut(api::Object object) const;
  Create ToCreate(api::Object object) const;
  void Apply(Change change);
  void Put(api::Object object) { Apply(ToPut(std::move(object))); }
  // Returns false instead if there is an object of that name.
  bool CreateIfNew(api::Object object);
  // Shares the pods of another store, as if each were created here. This one has none, and no journal yet.
  void TakePods(const Store& other);

  // The changes since StartJournal. Its size names a moment.
  const Pages<Change>& journal() const { return journal_; }
  void StartJournal() { journalled_ = true; }
  void CutJournal(size_t before) { journal_.CutBefore(before); }
  // Frees the last version of what was deleted.
  void Forget(const Delete& deletion);

 private:
  void Do(const Create& create);
  void Do(const Update& update);
  void Do(const Delete& deletion);
  void Do(const Overstay& overstay);
  void Do(const AllowDisruptions& allow) { disruptions_allowed_[allow.budget] = allow.allowed; }
  template <typename OfPod>
  void Do(const OfPod& change);
  void CountActive(const PodState& pod, int change);

  std::array<Table, std::variant_size_v<api::Object>> tables_;
  Pages<PodState> pod_states_;
  std::array<size_t, 2> active_pods_{};  // Without and with a binding.
  std::vector<int32_t> disruptions_allowed_;
  QuotaLedger quotas_;
  Pages<Change> journal_;
  bool journalled_ = false;
};

}  // namespace schedlab::store
