#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

#include "cel/environment.h"
#include "framework/cycle.h"

// `pod` and `node`, as the expressions of rules see them.
namespace schedlab::plugins {

enum class PodField : uint8_t {
  kName,
  kNamespace,
  kLabels,
  kAnnotations,
  kPriority,
  kPriorityClassName,
  kNodeSelector,
  kRequests,
  kNonZeroRequests,
  kDuration,
  kCreated,
};

// From kRequested on, they change with the pods on the node.
enum class NodeField : uint8_t {
  kName,
  kLabels,
  kPool,
  kPrice,
  kAllocatable,
  kRequested,
  kNonZeroRequested,
  kFree,
  kPods,
};

inline constexpr uint32_t kPodSlot = 0;
inline constexpr uint32_t kNodeSlot = 1;

// What something reads of the two variables: a bit for each field.
struct FieldsRead {
  uint32_t of_pod = 0;
  uint32_t of_node = 0;

  void Add(PodField field) { of_pod |= 1U << static_cast<int>(field); }
  void Add(FieldsRead other) {
    of_pod |= other.of_pod;
    of_node |= other.of_node;
  }
  bool Has(PodField field) const { return ((of_pod >> static_cast<int>(field)) & 1) != 0; }
  bool has_pods_on_node() const { return (of_node >> static_cast<int>(NodeField::kRequested)) != 0; }
  // Whether it reads what tells one replica from another.
  bool has_identity() const;
  bool AreEqualIn(const cluster::PodInfo& a, const cluster::PodInfo& b) const;
};

// What an expression is about. The node is seen without the pod, even if that has reserved it.
struct Scene {
  const framework::Handle& handle;
  const cluster::PodInfo& pod;
  cluster::NodeId node = cluster::kNoNode;
  bool is_bare = false;  // See Cycle::scores_bare_nodes.

  static Scene Of(const framework::Cycle& cycle, cluster::NodeId node = cluster::kNoNode) {
    return {cycle.handle(), cycle.info(), node};
  }
  Scene On(cluster::NodeId other) const { return {handle, pod, other, is_bare}; }
  // By slot. They point to the scene.
  std::array<cel::Value, 2> Variables(cel::Context& context) const;
};

const cel::Environment& RuleEnvironment(bool with_node);

// For the manual and the editor.
struct RuleVariable {
  std::string_view name;
  const cel::Type* type;
  std::string_view doc;
};
std::span<const RuleVariable> PodFields();
std::span<const RuleVariable> NodeFields();

}  // namespace schedlab::plugins
