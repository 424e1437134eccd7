#include "cluster/pod_index.h"

namespace schedlab::cluster {

void PodIndex::Add(std::span<const api::Ref<api::Pod>* const> pods, const store::Store& homes,
                   const ForEach& for_each) {
  constexpr size_t kWorthThreads = 1000;
  const PodId first = store.TableOf<api::Pod>().id_limit();
  const auto each_pod = [&](auto index) {
    for (size_t i = 0; i < pods.size(); ++i) {
      if (i + (2 * store::kLookAhead) < pods.size()) {
        store::Prefetch(pods[i + (2 * store::kLookAhead)]->get());
        const api::Pod& soon = **pods[i + store::kLookAhead];
        store::Prefetch(soon.spec.get());
        __builtin_prefetch(std::to_address(soon.metadata.labels.begin()));
        __builtin_prefetch(soon.metadata.owner_references.data());
      }
      index(static_cast<PodId>(first + i), *pods[i]);
    }
  };
  (pods.size() > kWorthThreads ? for_each : OneByOne)(2, [&](size_t part) {
    if (part == 0) return each_pod([&](PodId id, const auto& pod) { table.Put(id, pod); });
    each_pod([&](PodId id, const auto& pod) {
      groups.Put(id, pod, homes.Find<api::Namespace>({}, pod->metadata.namespace_name));
      store.Apply(store::Create{{id, pod}});
    });
  });
}

}  // namespace schedlab::cluster
