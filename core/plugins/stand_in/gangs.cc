#include "plugins/stand_in/gangs.h"

namespace schedlab::plugins {

const std::vector<cluster::PodId>& Gangs::MembersOf(const Rule& rule, const Scene& scene,
                                                    const std::string& key) {
  const cluster::Cluster& cluster = scene.handle.cluster;
  if (relabellings_ != cluster.pods().relabellings()) *this = {};
  relabellings_ = cluster.pods().relabellings();
  if (size_ > (2 * size_when_tidy_) + 1024) DropTheGone(cluster);
  for (; next_ < cluster.end_of_pods(); ++next_) {
    const cluster::PodInfo& other = cluster.pods()[next_];
    if (!cluster.Exists(next_) || !rule.MatchesPod(*other.pod)) continue;
    std::string its_key = rule.gang->Evaluate({scene.handle, other}).text;
    if (its_key.empty()) continue;
    members_[{other.pod->metadata.namespace_name, std::move(its_key)}].push_back(next_);
    ++size_;
  }
  return members_[{scene.pod.pod->metadata.namespace_name, key}];
}

void Gangs::DropTheGone(const cluster::Cluster& cluster) {
  for (auto& [key, pods] : members_)
    size_ -= std::erase_if(pods, [&](cluster::PodId pod) { return !cluster.Exists(pod); });
  std::erase_if(members_, [](const auto& gang) { return gang.second.empty(); });
  size_when_tidy_ = size_;
}

}  // namespace schedlab::plugins
