#pragma once

#include <span>

#include "apiserver/store/store.h"
#include "cluster/pod_groups.h"
#include "cluster/pod_table.h"
#include "document/for_each.h"

namespace schedlab::cluster {

// Pods that are on no node yet, for a Cluster to begin with. A copy is a fork.
struct PodIndex {
  explicit PodIndex(const config::Release& release) : table(release) {}

  // `homes` has their namespaces.
  void Add(std::span<const api::Ref<api::Pod>* const> pods, const store::Store& homes,
           const ForEach& for_each);

  store::Store store;
  PodTable table;
  PodGroups groups;
};

}  // namespace schedlab::cluster
