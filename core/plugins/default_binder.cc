#include "plugins/plugins.h"

namespace schedlab::plugins {
namespace {

class DefaultBinder : public Plugin, public BindPlugin {
 public:
  Status Bind(Cycle& cycle, NodeId) override {
    if (cycle.spec().scheduling_gates.empty()) return {};
    return Status::Error(fmt::format(
        "Operation cannot be fulfilled on pods/binding \"{0}\": pod {0} has non-empty .spec.schedulingGates",
        cycle.pod().metadata.name));
  }
};

}  // namespace

extern const PluginDescriptor kDefaultBinder = {
    "DefaultBinder", "Binds through the API server, which refuses only a pod that still has gates.",
    Class<DefaultBinder>};

}  // namespace schedlab::plugins
