#include <variant>

#include "config/behaviours.h"
#include "plugins/plugins.h"

namespace schedlab::plugins {
namespace {

struct DynamicResourcesArgs : config::Args {
  api::Duration filter_timeout = api::Duration::Seconds(10);
  std::optional<api::Duration> binding_timeout;  // Only in a release that has it.

  std::vector<config::Argument> Members() override {
    if (!binding_timeout) return {{"filterTimeout", filter_timeout}};
    return {{"filterTimeout", filter_timeout}, {"bindingTimeout", binding_timeout}};
  }

  void Validate(const api::Path& path, api::FieldErrors& errors) const override {
    if (filter_timeout < api::Duration{})
      errors.Invalid(path.Child("filterTimeout"), filter_timeout.ToString(), "must be zero or positive");
    if (binding_timeout && *binding_timeout < api::Duration::Seconds(1))
      errors.Invalid(path.Child("bindingTimeout"), binding_timeout->ToString(), "must be at least 1 second");
  }
};

std::shared_ptr<config::Args> DynamicResourcesArgsOf(const config::Release& release) {
  if (!release.Has(config::Behaviour::kDynamicResources)) return nullptr;
  auto args = std::make_shared<DynamicResourcesArgs>();
  if (release.Has(config::Behaviour::kBindingTimeout)) args->binding_timeout = api::Duration::Seconds(600);
  return args;
}

class DynamicResources : public Plugin,
                         public PreEnqueuePlugin,
                         public PreFilterPlugin,
                         public FilterPlugin,
                         public PostFilterPlugin,
                         public ReservePlugin,
                         public PreBindPlugin {
 public:
  explicit DynamicResources(const PluginContext& context)
      : enabled_(context.release.Has(config::Behaviour::kDynamicResources)) {}

  Status PreEnqueue(const Cycle&) override { return {}; }

  Status PreFilter(const Cycle& cycle, NodeNames&) override {
    prepared_.Write(cycle);
    runs_pre_filter_ = true;
    return Status::Skip();
  }

  void Filter(const Cycle& cycle, NodeFilter& nodes) override { nodes.JudgeAll(RequirePrepared(cycle)); }

  // After an earlier PreFilter has rejected the pod for good, the error here keeps preemption from running.
  Status PostFilter(Cycle& cycle, const Diagnosis&, PostFilterResult&) override {
    if (!enabled_) return Status::Unschedulable("plugin disabled");
    const Status status = RequirePrepared(cycle);
    return status.ok() ? Status::Unschedulable("no new claims to deallocate") : status;
  }

  Status Reserve(Cycle& cycle, NodeId) override { return RequirePrepared(cycle); }
  void Unreserve(Cycle&, NodeId) override {}
  Status PreBind(Cycle&, NodeId) override {
    return !enabled_ || runs_pre_filter_ ? Status() : Status::Error("not found");
  }

 protected:
  Status RequirePrepared(const Cycle& cycle) {
    return !enabled_ || prepared_.Read(cycle) != nullptr ? Status() : Status::Error("not found");
  }

 private:
  bool enabled_;  // An older release lets a profile name the plugin, which then does nothing.

  CycleState<std::monostate> prepared_;
  bool runs_pre_filter_ = false;  // For PreBind, which comes too late to read a CycleState.
};

// It scores by the devices that claims would get, so here every node has 0.
class ScoringDynamicResources : public DynamicResources, public ScorePlugin {
 public:
  using DynamicResources::DynamicResources;

  Status Score(const Cycle& cycle, std::span<const NodeId>, std::span<int64_t>) override {
    return RequirePrepared(cycle);
  }
};

}  // namespace

extern const PluginDescriptor kDynamicResources = {
    "DynamicResources",
    "The plugin as it acts for a pod without resource claims: it lets every pod pass, and adds to the "
    "message of one that fits nowhere. Claims are not modelled, and a pod that has some gets a warning when "
    "it is read.",
    Class<DynamicResources>, DynamicResourcesArgsOf};

extern const PluginDescriptor kScoringDynamicResources = {
    kDynamicResources.name, kDynamicResources.manual, Class<ScoringDynamicResources>, DynamicResourcesArgsOf};

}  // namespace schedlab::plugins
