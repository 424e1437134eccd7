#pragma once

#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "apiserver/store/change.h"
#include "apiserver/store/pages.h"

namespace schedlab::store {

class Store;

// Whether the object stands for one that a cluster has already: it came from one, or is a pod whose status
// says that it has run.
bool IsPreexisting(const api::Pod& pod);
template <typename T>
bool IsPreexisting(const T& object) {
  return object.metadata.IsFromCluster();
}

// What is used of each ResourceQuota, kept current by the store's writes. A quota's `status.used` is taken to
// cover the preexisting objects, in whatever order they arrive. What they leave unexplained is used by
// objects that the store lacks, and stays used.
class QuotaLedger {
 public:
  // The quotas of a namespace, oldest first. Valid until the next write.
  std::span<const ObjectId> In(std::string_view namespace_name) const;
  api::ResourceList Used(ObjectId quota) const;
  // The `status.used` with which another store counts alike, even if it leaves out preexisting objects.
  api::ResourceList UsedBefore(ObjectId quota) const;

  // The store calls these once it has made the change.
  void Record(const Store& store, const Create& create);
  void Record(const Store& store, const Update& update);
  void Record(const Store& store, const Delete& deletion);
  void Record(const Store& store, const Overstay& overstay);

 private:
  struct Account {
    api::ResourceList preexisting;
    api::ResourceList added;
    api::ResourceList unseen;
  };
  using ByNamespace = std::map<std::string, std::vector<ObjectId>, std::less<>>;

  // Adds the object to the accounts of its namespace, or takes it off. One that `arrives` may explain usage.
  void Book(const Store& store, const api::Object& object, bool overdue, int sign, bool arrives = false);
  Account Recount(const Store& store, const api::ResourceQuota& quota) const;

  std::shared_ptr<ByNamespace> quotas_;  // Null until there is one.
  Pages<Account> accounts_;              // By quota.
};

}  // namespace schedlab::store
