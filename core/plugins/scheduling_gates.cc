#include "plugins/plugins.h"

namespace schedlab::plugins {
namespace {

class SchedulingGates : public Plugin, public PreEnqueuePlugin {
 public:
  Status PreEnqueue(const Cycle& cycle) override {
    const auto gates = TextsOf(cycle.spec().scheduling_gates, &api::Named::name);
    if (gates.empty()) return {};
    return Status::Unresolvable(fmt::format("waiting for scheduling gates: [{}]", api::Join(gates, " ")));
  }
};

}  // namespace

extern const PluginDescriptor kSchedulingGates = {
    "SchedulingGates", "Keeps a pod out of the queue while it has scheduling gates.", Class<SchedulingGates>};

}  // namespace schedlab::plugins
