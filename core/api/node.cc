#include "api/node.h"

#include "api/well_known.h"

namespace schedlab::api {

using document::Field;

Zone ZoneOf(const Node& node) {
  // The old label wins.
  const auto either = [&labels = node.metadata.labels](std::string_view beta, std::string_view current) {
    const std::string* value = labels.Find(labels.Has(beta) ? beta : current);
    return value != nullptr ? std::string_view(*value) : std::string_view();
  };
  return {either(kLabelBetaRegion, kLabelRegion), either(kLabelBetaZone, kLabelZone)};
}

static void Decode(Field field, ContainerImage& out) {
  field.Read({{"names", out.names}, {"sizeBytes", out.size_bytes}});
}

void Decode(Field field, Node& out) {
  field["spec"].Read("NodeSpec", {{"unschedulable", out.unschedulable}, {"taints", out.taints}});
  field["status"].Read("NodeStatus", {{"capacity", out.capacity},
                                      {"allocatable", out.allocatable},
                                      {"images", out.images},
                                      {"conditions", out.conditions},
                                      {"declaredFeatures", out.declared_features}});
  out.kubelet_version = field.value()["status"]["nodeInfo"]["kubeletVersion"].text();
  DecodeEnvelope(field, out.metadata);
}

// clang-format off
const KindDescription Node::kKind = {
    .name = "Node", .api_version = "v1", .short_name = "no", .topic = Topic::kCluster, .summary = "One node.",
    .fields = R"(!spec:NodeSpec !status:NodeStatus
NodeSpec !taints:[]Taint !unschedulable:bool
NodeStatus !capacity:{}quantity !allocatable:Amounts|{}quantity images:[]ContainerImage conditions:[]Condition
  declaredFeatures:[]word nodeInfo:NodeInfo
ContainerImage names:[]image sizeBytes:int
NodeInfo kubeletVersion:version)"};
// clang-format on

}  // namespace schedlab::api
