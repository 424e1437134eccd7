#include "plugins/plugins.h"

namespace schedlab::plugins {
namespace {

constexpr Reason kOtherNode{Code::kUnschedulableAndUnresolvable,
                            "node(s) didn't match the requested node name", Ground::kOtherNode};

class NodeName : public Plugin, public FilterPlugin {
 public:
  Reads FilterReads() const override { return Reads::kNode; }

  void Filter(const Cycle& cycle, NodeFilter& nodes) override {
    const std::string& name = cycle.pod().node_name;
    if (name.empty()) return;
    const NodeId named = cycle.nodes().Find(name);
    nodes.RejectIf([&](NodeId node) { return node != named; }, kOtherNode,
                   [&](NodeId) { return "the pod names " + name; });
  }
};

}  // namespace

extern const PluginDescriptor kNodeName = {
    "NodeName", "Rejects every node but the one that the pod names, if it names one.", Class<NodeName>};

}  // namespace schedlab::plugins
