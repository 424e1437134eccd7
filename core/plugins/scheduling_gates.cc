#include <fmt/format.h>

#include "api/names.h"
#include "plugins/plugins.h"

namespace schedlab::plugins {
namespace {

class SchedulingGates : public Plugin, public PreEnqueuePlugin {
 public:
  Status PreEnqueue(const Cycle& cycle) override {
    std::vector<std::string> gates;
    for (const api::Named& gate : cycle.spec().scheduling_gates) gates.push_back(gate.name);
    if (gates.empty()) return {};
    return Status::Unresolvable(fmt::format("waiting for scheduling gates: [{}]", api::Join(gates, " ")));
  }
};

}  // namespace

extern const PluginDescriptor kSchedulingGates = {
    "SchedulingGates", "Keeps a pod out of the queue while it has scheduling gates.", Class<SchedulingGates>};

}  // namespace schedlab::plugins
