#include "api/node.h"

namespace schedlab::api {

using document::Field;

void Decode(Field field, ContainerImage& out) {
  field.Read({{"names", out.names}, {"sizeBytes", out.size_bytes}});
}

void Decode(Field field, Node& out) {
  field["spec"].Read({{"unschedulable", out.unschedulable},
                      {"taints", out.taints},
                      "podCIDR",
                      "podCIDRs",
                      "providerID",
                      "configSource",
                      "externalID"});
  field["status"].Read({{"capacity", out.capacity},
                        {"allocatable", out.allocatable},
                        {"images", out.images},
                        {"conditions", out.conditions},
                        "phase",
                        "addresses",
                        "daemonEndpoints",
                        "nodeInfo",
                        "volumesInUse",
                        "volumesAttached",
                        "config",
                        "runtimeHandlers",
                        "features",
                        "declaredFeatures"});
  DecodeEnvelope(field, out.metadata);
}

}  // namespace schedlab::api
