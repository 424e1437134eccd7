#include "cluster/node_images.h"

namespace schedlab::cluster {

void NodeImages::Add(NodeId id, const api::Ref<api::Node>& node, size_t id_limit) {
  for (const api::ContainerImage& reported : node->images) {
    for (const std::string& name : reported.names) {
      Image& image = images_[name];
      if (image.node_count == 0) image = {node, reported.size_bytes, 0, NodeSet::None(id_limit)};
      if (!image.nodes.Has(id)) ++image.node_count;
      image.nodes.Add(id);
    }
  }
}

void NodeImages::Remove(NodeId id, const api::Node& node) {
  for (const api::ContainerImage& reported : node.images) {
    for (const std::string& name : reported.names) {
      const auto known = images_.find(name);
      if (known == images_.end() || !known->second.nodes.Has(id)) continue;
      known->second.nodes.Remove(id);
      if (--known->second.node_count == 0) images_.erase(known);
    }
  }
}

void NodeImages::MakeRoomFor(NodeId id) {
  for (auto& [name, image] : images_) image.nodes.MakeRoomFor(id);
}

const NodeImages::Image* NodeImages::Find(std::string_view name) const {
  const auto found = images_.find(name);
  return found != images_.end() ? &found->second : nullptr;
}

}  // namespace schedlab::cluster
