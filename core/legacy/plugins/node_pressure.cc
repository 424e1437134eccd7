#include "plugins/plugins.h"

namespace schedlab::plugins {
namespace {

struct Pressure {
  std::string_view condition;
  std::string_view message;
  bool only_best_effort = false;
};

constexpr Pressure kMemoryPressure{"MemoryPressure", "node(s) had memory pressure", true};
constexpr Pressure kDiskPressure{"DiskPressure", "node(s) had disk pressure"};
constexpr Pressure kPidPressure{"PIDPressure", "node(s) had pid pressure"};

bool NamesCpuOrMemory(const api::ResourceRequirements& resources) {
  const auto names = [](const api::ResourceList& list) {
    return list.Get(api::kCpu) > api::Quantity() || list.Get(api::kMemory) > api::Quantity();
  };
  return names(resources.requests) || names(resources.limits);
}

bool IsBestEffort(const api::PodSpec& spec) {
  return !NamesCpuOrMemory(spec.resources) &&
         std::ranges::none_of(spec.containers, NamesCpuOrMemory, &api::Container::resources) &&
         std::ranges::none_of(spec.init_containers, NamesCpuOrMemory, &api::Container::resources);
}

// Rejects nodes by one of their conditions, which today's scheduler learns of only through a taint.
class NodePressure : public Plugin, public FilterPlugin {
 public:
  explicit NodePressure(const Pressure& pressure) : pressure_(pressure) {}

  void Filter(const Cycle& cycle, NodeFilter& nodes) override {
    if (pressure_.only_best_effort && !IsBestEffort(cycle.spec())) return;
    const auto under_pressure = [&](NodeId node) {
      const api::Condition* found = api::FindCondition(cycle.nodes()[node].conditions, pressure_.condition);
      return found != nullptr && found->status == "True";
    };
    nodes.RejectIf(under_pressure, {Code::kUnschedulableAndUnresolvable, pressure_.message}, [&](NodeId) {
      return "the node has " + std::string(pressure_.condition) + "=True" +
             (pressure_.only_best_effort ? ", and the pod is BestEffort" : "");
    });
  }

 private:
  Pressure pressure_;
};

}  // namespace

extern const PluginDescriptor kCheckNodeMemoryPressure = {
    "CheckNodeMemoryPressure", "Keeps BestEffort pods off nodes with that condition.",
    Class<NodePressure, kMemoryPressure>};
constexpr std::string_view kKeepsAllOff = "Keeps all pods off nodes with that condition.";
extern const PluginDescriptor kCheckNodeDiskPressure = {"CheckNodeDiskPressure", kKeepsAllOff,
                                                        Class<NodePressure, kDiskPressure>};
extern const PluginDescriptor kCheckNodePidPressure = {"CheckNodePIDPressure", kKeepsAllOff,
                                                       Class<NodePressure, kPidPressure>};

}  // namespace schedlab::plugins
