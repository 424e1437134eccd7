#include "controllers/unstored.h"

namespace schedlab::controllers {
namespace {

std::string KeyOfOwner(const api::ObjectMeta& pod) {
  return pod.namespace_name + "/" + pod.Controller()->kind + "/" + pod.Controller()->name;
}

}  // namespace

void Unstored::CountOrphans(const cluster::Cluster& cluster) {
  uint32_t last_brood = 0;
  int64_t* size = nullptr;  // Null if the input has that brood's controller.
  for (cluster::PodId id = 0; id < cluster.end_of_pods(); ++id) {
    const uint32_t brood = cluster.pods().TraitsOf(id).brood;
    if (brood == 0 || !cluster.IsActive(id)) continue;
    if (std::exchange(last_brood, brood) != brood) {
      const api::ObjectMeta& pod = cluster.pods()[id].pod->metadata;
      size =
          cluster.workloads().ControllerOf(pod) == nullptr ? &store::Own(sizes_)[KeyOfOwner(pod)] : nullptr;
    }
    if (size != nullptr) ++*size;
  }
}

int64_t Unstored::SizeOfOwner(const api::ObjectMeta& pod) const {
  const auto found = sizes_->find(KeyOfOwner(pod));
  return found != sizes_->end() ? found->second : 0;
}

void Unstored::AddFinished(api::Ref<api::Pod> pod) {
  if (pod->metadata.Controller() == nullptr) return;
  auto& neighbours = store::Own(finished_)[pod->metadata.namespace_name];
  neighbours.push_back(std::move(pod));
}

bool Unstored::DeleteFinished(const std::function<bool(const api::Pod&)>& is_chosen) {
  const auto chooses = [&](const api::Ref<api::Pod>& pod) { return is_chosen(*pod); };
  if (std::ranges::none_of(*finished_,
                           [&](const auto& home) { return std::ranges::any_of(home.second, chooses); }))
    return false;
  for (auto& [name, pods] : store::Own(finished_)) std::erase_if(pods, chooses);
  ++version_;
  return true;
}

std::span<const api::Ref<api::Pod>> Unstored::FinishedIn(std::string_view namespace_name) const {
  const auto found = finished_->find(namespace_name);
  return found != finished_->end() ? found->second : std::span<const api::Ref<api::Pod>>();
}

}  // namespace schedlab::controllers
