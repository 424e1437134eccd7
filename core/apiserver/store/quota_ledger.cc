#include "apiserver/store/quota_ledger.h"

#include "api/quota_usage.h"
#include "apiserver/store/store.h"

namespace schedlab::store {
namespace {

using api::ResourceList;
using api::ResourceQuota;

ResourceList UsageOf(const api::Object& object, bool overdue, const ResourceQuota& quota) {
  if (const auto* pod = std::get_if<api::Ref<api::Pod>>(&object))
    return api::QuotaUsage(**pod, quota, overdue);
  if (const auto* claim = std::get_if<api::Ref<api::PersistentVolumeClaim>>(&object))
    return api::QuotaUsage(**claim, quota);
  if (const auto* claim = std::get_if<api::Ref<api::ResourceClaim>>(&object))
    return api::QuotaUsage(**claim, quota);
  if (const auto* service = std::get_if<api::Ref<api::Service>>(&object))
    return api::QuotaUsage(**service, quota);
  return api::CountedUsage(api::MetadataOf(object), quota);
}

bool Preexists(const api::Object& object) {
  const auto* pod = std::get_if<api::Ref<api::Pod>>(&object);
  return pod != nullptr ? IsPreexisting(**pod) : api::MetadataOf(object).IsFromCluster();
}

bool IsOverdue(const Store& store, const api::Object& object, ObjectId id) {
  return std::holds_alternative<api::Ref<api::Pod>>(object) && store.pod_states()[id].overdue;
}

// No amount goes below zero.
void Deduct(ResourceList& total, const ResourceList& part) {
  for (const auto& [name, amount] : part) {
    if (total.Get(name) > amount) {
      total[name] -= amount;
    } else {
      total.Erase(name);
    }
  }
}

}  // namespace

bool IsPreexisting(const api::Pod& pod) {
  return pod.metadata.IsFromCluster() || pod.IsFinished() ||
         (!pod.node_name.empty() && !pod.status.phase.empty());
}

std::span<const ObjectId> QuotaLedger::In(std::string_view namespace_name) const {
  if (!quotas_) return {};
  const auto found = quotas_->find(namespace_name);
  return found != quotas_->end() ? found->second : std::span<const ObjectId>();
}

ResourceList QuotaLedger::Used(ObjectId quota) const {
  ResourceList used = UsedBefore(quota);
  api::AddTo(used, accounts_[quota].added);
  return used;
}

ResourceList QuotaLedger::UsedBefore(ObjectId quota) const {
  ResourceList used = accounts_[quota].preexisting;
  api::AddTo(used, accounts_[quota].unseen);
  return used;
}

void QuotaLedger::Record(const Store& store, const Create& create) {
  Book(store, create.object, false, 1, /*arrives=*/true);
  const auto* quota = create.As<ResourceQuota>();
  if (quota == nullptr) return;
  if (!quotas_) quotas_ = std::make_shared<ByNamespace>();
  Own(quotas_)[quota->metadata.namespace_name].push_back(create.id);
  Account account = Recount(store, *quota);
  account.unseen = quota->used;
  Deduct(account.unseen, account.preexisting);
  accounts_.Add(std::move(account));
}

void QuotaLedger::Record(const Store& store, const Update& update) {
  const bool overdue = IsOverdue(store, update.object, update.id);
  Book(store, *update.before, overdue, -1);
  Book(store, update.object, overdue, 1);
  const auto* quota = update.As<ResourceQuota>();
  if (quota == nullptr) return;
  Account account = Recount(store, *quota);
  // A status that was computed for other scopes no longer holds.
  if (quota->scope_selector == std::get<api::Ref<ResourceQuota>>(*update.before)->scope_selector) {
    for (const auto& [name, amount] : accounts_[update.id].unseen) {
      if (quota->hard.Has(name)) account.unseen[name] = amount;
    }
  }
  accounts_.Edit(update.id) = std::move(account);
}

void QuotaLedger::Record(const Store& store, const Delete& deletion) {
  if (const auto* quota = deletion.As<ResourceQuota>())
    std::erase(Own(quotas_)[quota->metadata.namespace_name], deletion.id);
  Book(store, deletion.object, IsOverdue(store, deletion.object, deletion.id), -1);
}

void QuotaLedger::Record(const Store& store, const Overstay& overstay) {
  const api::Object& pod = store.TableOf<api::Pod>()[overstay.pod];
  Book(store, pod, false, -1);
  Book(store, pod, true, 1);
}

void QuotaLedger::Book(const Store& store, const api::Object& object, bool overdue, int sign, bool arrives) {
  if (!quotas_) return;
  for (const ObjectId id : In(api::MetadataOf(object).namespace_name)) {
    const ResourceList usage = UsageOf(object, overdue, *store.Get<ResourceQuota>(id));
    if (usage.empty()) continue;
    Account& account = accounts_.Edit(id);
    const bool preexisting = Preexists(object);
    (sign > 0 ? api::AddTo : Deduct)(preexisting ? account.preexisting : account.added, usage);
    if (preexisting && arrives) Deduct(account.unseen, usage);
  }
}

QuotaLedger::Account QuotaLedger::Recount(const Store& store, const ResourceQuota& quota) const {
  Account account;
  const std::string& home = quota.metadata.namespace_name;
  for (const Table& table : store.tables()) {
    // The quotas' own table would make its index anew for each that arrives.
    for (const ObjectId id : &table == &store.TableOf<ResourceQuota>() ? In(home) : table.InNamespace(home)) {
      api::AddTo(Preexists(table[id]) ? account.preexisting : account.added,
                 UsageOf(table[id], IsOverdue(store, table[id], id), quota));
    }
  }
  return account;
}

}  // namespace schedlab::store
