#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "api/hash_index.h"
#include "api/object.h"
#include "apiserver/chain.h"
#include "apiserver/refusal.h"

namespace schedlab::apiserver {

// The objects that an API server holds, changed one request at a time. A refused request changes nothing.
// A copy shares its objects with the original, and goes its own way.
class ApiServer {
 public:
  explicit ApiServer(std::string default_namespace,
                     const config::Release& release = config::DefaultRelease());
  const config::Release& release() const { return chain_.release(); }
  // Makes room for this many more objects.
  void Reserve(size_t objects);

  // `kubectl apply`. An object with a uid is taken as stored, and replaces any other of its name.
  // The object's origin must outlive the server.
  Verdict Apply(const api::Object& object);
  // `kubectl patch` of an object that is stored. The patch must outlive the server.
  Verdict Patch(const api::ObjectMeta& stored, document::Value patch);
  // Removes that one object, at once. Pods keep the priority that a deleted class gave them.
  Verdict Delete(const api::Kind& kind, std::string_view namespace_name, std::string_view name);
  // Admits a new pod, which has its name and namespace, without storing it. Replicas that have the same
  // labels can share the spec that results.
  Verdict DryRun(api::Pod& pod) const;
  Verdict DryRun(api::PersistentVolumeClaim& claim) const;

  // Null if there is none. Valid until the next change.
  const api::Object* Find(std::string_view kind, std::string_view namespace_name,
                          std::string_view name) const;
  // What the last request that passed has stored.
  const api::Object& last_stored() const { return *entries_[last_stored_].object; }
  // The object from a cluster that the last Apply replaced by another copy of it. Absent if there was none.
  document::Value last_replaced() const { return last_replaced_; }
  // The namespace in which an object would be stored.
  std::string_view NamespaceOf(const api::ObjectMeta& metadata) const;
  // Each in the order of its first arrival.
  api::Objects Objects() const;

 private:
  struct Entry {
    std::optional<api::Object> object;  // Empty once deleted.
    document::Value last_applied;       // Absent for an object taken as stored.
  };

  // The last pod that was created, as long as nothing but pods has been stored since.
  struct Precedent {
    api::Ref<api::Pod> given;
    api::Ref<api::Pod> stored;
  };

  std::optional<uint32_t> EntryOf(std::string_view kind, std::string_view namespace_name,
                                  std::string_view name) const;
  bool FollowPrecedent(const api::Pod& given, api::Pod& pod) const;
  template <typename T>
  Verdict ApplyAs(const api::Ref<T>& given);
  template <typename T>
  Verdict Create(T& object) const;
  template <typename T>
  Verdict Update(size_t entry, document::Value applied);
  template <typename T>
  Verdict Merge(size_t entry, document::Value last_applied, document::Value change, document::Value applied);
  // Returns the object that was there.
  std::optional<api::Object> Store(api::Object object, document::Value last_applied);
  std::string GenerateName(const api::ObjectMeta& metadata);

  std::string default_namespace_;
  Chain chain_;
  std::vector<Entry> entries_;
  size_t last_stored_ = 0;
  document::Value last_replaced_;
  Precedent precedent_;
  api::HashIndex index_;                                      // Into entries_, by kind, namespace and name.
  std::map<std::string, bool, std::less<>> terminating_;      // For every namespace.
  std::map<std::string, uint64_t> generated_;                 // How many names were drawn for each prefix.
  std::vector<std::shared_ptr<const document::Tree>> trees_;  // The origins of what it made or updated.
};

}  // namespace schedlab::apiserver
