#include "config/behaviours.h"
#include "plugins/plugins.h"

namespace schedlab::plugins {
namespace {

constexpr int64_t kMinThreshold = int64_t{23} << 20;
constexpr int64_t kMaxContainerThreshold = int64_t{1000} << 20;

std::string WithTag(const std::string& image) {
  const size_t last = image.find_last_of(":/");
  return last != std::string::npos && image[last] == ':' ? image : image + ":latest";
}

class ImageLocality : public Plugin, public ScorePlugin, public ExplainingPlugin {
 public:
  std::optional<int64_t> FlatScore(const Cycle& cycle) override {
    return cycle.nodes().images().empty() ? std::optional<int64_t>(0) : std::nullopt;
  }

  Status Score(const Cycle& cycle, std::span<const NodeId> nodes, std::span<int64_t> scores) override {
    if (cycle.scores_bare_nodes()) return {};
    const api::PodSpec& spec = cycle.spec();
    bool any_held = false;
    const auto add = [&](const std::string& name) {
      const auto* image = cycle.nodes().images().Find(WithTag(name));
      if (image == nullptr) return;
      const double share =
          static_cast<double>(image->node_count) / static_cast<double>(cycle.nodes().count());
      AddWhere(image->nodes, static_cast<int64_t>(static_cast<double>(image->size_bytes) * share), nodes,
               scores);
      any_held = true;
    };
    for (const api::Container& container : spec.init_containers) add(container.image);
    for (const api::Container& container : spec.containers) add(container.image);
    int64_t images = std::ssize(spec.init_containers) + std::ssize(spec.containers);
    if (const config::Release& release = cycle.cluster().release();
        release.Has(config::Behaviour::kImageVolumeLocality) &&
        release.Has(config::Behaviour::kImageVolumes)) {
      for (const api::Volume& volume : spec.volumes) {
        if (!api::Contains(volume.source.members, "image")) continue;
        add(volume.source.id);
        if (release.Has(config::Behaviour::kImageVolumesAsContainers)) ++images;
      }
    }
    if (!any_held) return {};
    const int64_t most = kMaxContainerThreshold * images;
    for (int64_t& score : scores) {
      score =
          kMaxNodeScore * (std::clamp(score, kMinThreshold, most) - kMinThreshold) / (most - kMinThreshold);
    }
    return {};
  }

  Merit ExplainScore(const Contest&) const override { return {"it already has more of the pod's images"}; }
};

}  // namespace

extern const PluginDescriptor kImageLocality = {
    "ImageLocality",
    "Prefers nodes that already hold the pod's images. An image counts by its size and by the share of nodes "
    "that hold it, so that pods do not pile onto the one node that has a large image.",
    Class<ImageLocality>};

}  // namespace schedlab::plugins
