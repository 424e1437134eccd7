#include "autoscaler/slice_copies.h"

#include <fmt/format.h>

#include <algorithm>

#include "api/node_pool.h"

namespace schedlab::autoscaler {

Slices SlicesOf(const store::Store& store, std::string_view node) {
  Slices slices;
  store.ForEach<api::ResourceSlice>([&](const api::Ref<api::ResourceSlice>& slice) {
    if (slice->node_name == node) slices.push_back(slice);
  });
  return slices;
}

Slices SlicesOfPool(const cluster::Cluster& cluster, std::string_view pool) {
  std::string_view model;
  cluster.store().ForEach<api::ResourceSlice>([&](const api::Ref<api::ResourceSlice>& slice) {
    const cluster::NodeId node = model.empty() ? cluster.nodes().Find(slice->node_name) : cluster::kNoNode;
    if (node != cluster::kNoNode && api::MembershipOf(cluster.nodes()[node]).pool == pool)
      model = slice->node_name;
  });
  return model.empty() ? Slices() : SlicesOf(cluster.store(), model);
}

void CopySlices(const Slices& slices, const std::string& node, document::Tree& out) {
  using document::Type;
  size_t number = 0;
  for (const auto& slice : slices) {
    const document::Value origin = slice->metadata.origin;
    const auto is_sibling = [&](const auto& other) {
      return other->driver == slice->driver && other->pool.name == slice->pool.name &&
             other->pool.generation == slice->pool.generation;
    };
    const std::string_view version = origin["apiVersion"].text();
    out.OpenLike({}, origin);
    out.AddLike("apiVersion", version.empty() ? api::kResourceApiVersion : version, origin);
    out.AddLike("kind", "ResourceSlice", origin);
    out.OpenLike("metadata", origin);
    out.AddLike("name", fmt::format("{}-slice-{}", node, number++), origin);
    out.Close();
    out.OpenLike("spec", origin["spec"]);
    out.AddLike("nodeName", node, origin);
    out.OpenLike("pool", origin["spec"]["pool"]);
    out.AddLike("name", slice->pool.name == slice->node_name ? node : node + "/" + slice->pool.name, origin);
    out.Add("generation", Type::kNumber, std::to_string(slice->pool.generation));
    out.Add("resourceSliceCount", Type::kNumber, std::to_string(std::ranges::count_if(slices, is_sibling)));
    out.Close();
    for (const document::Value member : origin["spec"]) {
      if (member.key() != "nodeName" && member.key() != "pool") out.Copy(member.key(), member);
    }
    out.Close();
    out.Close();
  }
}

}  // namespace schedlab::autoscaler
