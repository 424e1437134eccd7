#include "plugins/in_tree.h"
#include "plugins/plugins.h"

namespace schedlab::plugins {
namespace {

// A filter plugin inside another.
class Part {
 public:
  Part(const Registry::Entry& entry, const PluginContext& context)
      : plugin_(entry.make(context)), copy_(entry.copy) {}
  Part(const Part& other) : plugin_(other.copy_(*other.plugin_)), copy_(other.copy_) {}
  Part& operator=(const Part&) = delete;

  void Filter(const Cycle& cycle, NodeFilter& nodes) {
    const bool skipped = skipped_.Ensure(cycle, [&](bool& out) {
      // Whatever else these PreFilters find, their Filters find too.
      auto* pre_filter = dynamic_cast<PreFilterPlugin*>(plugin_.get());
      NodeNames only;
      out = pre_filter != nullptr && pre_filter->PreFilter(cycle, only).code == Code::kSkip;
    });
    if (!skipped) dynamic_cast<FilterPlugin&>(*plugin_).Filter(cycle, nodes);
  }

 private:
  std::unique_ptr<Plugin> plugin_;
  std::unique_ptr<Plugin> (*copy_)(const Plugin&);
  CycleState<bool> skipped_;
};

class GeneralPredicates : public Plugin, public FilterPlugin {
 public:
  explicit GeneralPredicates(const PluginContext& context) {
    const Registry registry = InTreeRegistry();
    for (const char* name : {"NodeResourcesFit", "NodeName", "NodePorts", "NodeAffinity"}) {
      parts_.emplace_back(registry.entries().at(name), context);
    }
  }

  void Filter(const Cycle& cycle, NodeFilter& nodes) override {
    for (Part& part : parts_) part.Filter(cycle, nodes);
  }

 private:
  std::vector<Part> parts_;
};

}  // namespace

extern const PluginDescriptor kGeneralPredicates = {
    "GeneralPredicates",
    "Checks resources, the node's name, host ports and the node selector, as one filter.",
    Class<GeneralPredicates>};

}  // namespace schedlab::plugins
