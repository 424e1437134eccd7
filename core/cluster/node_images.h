#pragma once

#include <cstdint>
#include <string_view>
#include <unordered_map>

#include "api/node.h"
#include "cluster/node_set.h"

namespace schedlab::cluster {

// Which nodes have each image, as kube-scheduler's cache knows it.
class NodeImages {
 public:
  struct Image {
    api::Ref<api::Node> first;  // The node that brought it.
    int64_t size_bytes = 0;     // As that node reported it, for as long as any node has it.
    size_t node_count = 0;
    NodeSet nodes;
  };

  void Add(NodeId id, const api::Ref<api::Node>& node, size_t id_limit);
  void Remove(NodeId id, const api::Node& node);
  void MakeRoomFor(NodeId id);
  bool empty() const { return images_.empty(); }
  // Null if no node has it.
  const Image* Find(std::string_view name) const;

 private:
  std::unordered_map<std::string_view, Image> images_;
};

}  // namespace schedlab::cluster
