#pragma once

#include <map>
#include <string_view>
#include <tuple>
#include <vector>

#include "apiserver/store/store.h"

namespace schedlab::cluster {

// A view of the workloads and Services that pods belong to.
class Workloads {
 public:
  // By namespace and the selector's first label. A key points into its Service.
  using Services =
      std::multimap<std::tuple<std::string_view, std::string_view, std::string_view>, api::Ref<api::Service>>;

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
