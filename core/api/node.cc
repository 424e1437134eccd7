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

void Decode(Field field, ContainerImage& out) {
  field.Read({{"names", out.names}, {"sizeBytes", out.size_bytes}});
}

const KindDescription Node::kKind = {"Node", "v1", "One node.", "no", kClusterWide, Topic::kCluster, R"(
  !spec:NodeSpec !status:NodeStatus
NodeSpec !taints:[]Taint !unschedulable:bool
NodeStatus !capacity:{}quantity !allocatable:Amounts|{}quantity images:[]ContainerImage conditions:[]Condition
  declaredFeatures:[]word nodeInfo:NodeInfo
ContainerImage names:[]image sizeBytes:int
NodeInfo kubeletVersion:version)"};

void Decode(Field field, Node& out) {
  field["spec"].Read("NodeSpec", {{"unschedulable", out.unschedulable}, {"taints", out.taints}});
  field["status"].Read("NodeStatus", {{"capacity", out.capacity},
                                      {"allocatable", out.allocatable},
                                      {"images", out.images},
                                      {"conditions", out.conditions},
                                      {"declaredFeatures", out.declared_features}});
  DecodeEnvelope(field, out.metadata);
}

}  // namespace schedlab::api
