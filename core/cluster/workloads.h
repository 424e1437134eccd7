#pragma once

#include <string_view>
#include <unordered_map>
#include <vector>

#include "apiserver/store/store.h"

namespace schedlab::cluster {

// A view of the workloads and Services that pods belong to.
class Workloads {
 public:
  // By KeyOf their namespace and their selector's first label.
  using Services = std::unordered_map<size_t, std::vector<api::Ref<api::Service>>>;
  static size_t KeyOf(std::string_view namespace_name, const api::StringMap::Entry& label) {
    return api::Hash(label.second, store::HashOfName(namespace_name, label.first));
  }

  Workloads(const store::Store& store, const Services& services) : store_(store), services_(services) {}

  // The workload that the object's controller reference names, or null.
  const api::Workload* ControllerOf(const api::ObjectMeta& owned) const;
  // Its topmost controller that is there, or else itself.
  const api::ObjectMeta& TopOf(const api::ObjectMeta& owned) const;
  std::vector<const api::Service*> ServicesOf(const api::Pod& pod) const;
  // The pods that it is spread against by default: those of all its Services and of its controller.
  api::LabelSelector DefaultSelector(const api::Pod& pod) const;

 private:
  const store::Store& store_;
  const Services& services_;
};

}  // namespace schedlab::cluster
