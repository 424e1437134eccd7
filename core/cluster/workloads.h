#pragma once

#include <map>
#include <string_view>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "api/hash_index.h"
#include "api/object.h"

namespace schedlab::cluster {

// The workloads and Services that pods belong to.
class Workloads {
 public:
  explicit Workloads(const api::Objects& objects);

  // Each adds the object, replaces the one of that name, or removes it.
  void Update(const api::Ref<api::Workload>& workload, bool exists);
  void Update(const api::Ref<api::Service>& service, bool exists);

  // The workload that the object's controller reference names, or null.
  const api::Workload* ControllerOf(const api::ObjectMeta& owned) const;
  std::vector<const api::Service*> ServicesOf(const api::Pod& pod) const;
  // The pods that it is spread against by default: those of all its Services and of its controller.
  api::LabelSelector DefaultSelector(const api::Pod& pod) const;

 private:
  using Key = std::tuple<std::string_view, std::string_view, std::string_view>;

  struct KeyHash {
    size_t operator()(const Key& key) const {
      return api::Hash(std::get<2>(key), api::Hash(std::get<0>(key)));
    }
  };

  void Add(const api::Ref<api::Service>& service);

  std::unordered_map<Key, api::Ref<api::Workload>, KeyHash> workloads_;  // By namespace, kind and name.
  std::multimap<Key, api::Ref<api::Service>> services_;  // By namespace and the selector's first label.
};

}  // namespace schedlab::cluster
