#include "suite/executors/call_log.h"

#include <span>
#include <string_view>
#include <utility>

#include "framework/plugin.h"

namespace schedlab::conformance {
namespace {

using namespace framework;  // NOLINT(google-build-using-namespace): a plugin is written in these terms.

// The registry offers it only at the points of the plugin inside.
class LoggedPlugin : public Plugin,
                     public PreEnqueuePlugin,
                     public QueueSortPlugin,
                     public PreFilterPlugin,
                     public FilterPlugin,
                     public PostFilterPlugin,
                     public PreScorePlugin,
                     public ScorePlugin,
                     public ReservePlugin,
                     public PermitPlugin,
                     public PreBindPlugin,
                     public BindPlugin,
                     public PostBindPlugin {
 public:
  LoggedPlugin(std::string name, const Registry::Entry& entry, const PluginContext& context,
               std::shared_ptr<CallLog> log)
      : name_(std::move(name)), inner_(entry.make(context)), copy_(entry.copy), log_(std::move(log)) {}
  LoggedPlugin(const LoggedPlugin& other)
      : LoggedPlugin(other.name_, other.copy_(*other.inner_), other.copy_, other.log_) {}
  LoggedPlugin& operator=(const LoggedPlugin&) = delete;

  Status PreEnqueue(const Cycle& cycle) override {
    return At<PreEnqueuePlugin>("PreEnqueue").PreEnqueue(cycle);
  }
  bool Less(const QueuedPod& a, const QueuedPod& b) const override {
    return dynamic_cast<const QueueSortPlugin&>(*inner_).Less(a, b);
  }
  Status PreFilter(const Cycle& cycle, NodeNames& only) override {
    return At<PreFilterPlugin>("PreFilter").PreFilter(cycle, only);
  }
  Status AddPod(const Cycle& cycle, const cluster::PodInfo& other, NodeId node) override {
    return At<PreFilterPlugin>("AddPod").AddPod(cycle, other, node);
  }
  Status RemovePod(const Cycle& cycle, const cluster::PodInfo& other, NodeId node) override {
    return At<PreFilterPlugin>("RemovePod").RemovePod(cycle, other, node);
  }
  void Filter(const Cycle& cycle, NodeFilter& nodes) override {
    nodes.JudgeEach([&](NodeId) {
      (*log_)["Filter"].push_back(name_);
      return Status();
    });
    dynamic_cast<FilterPlugin&>(*inner_).Filter(cycle, nodes);
  }
  Status PostFilter(Cycle& cycle, const Diagnosis& diagnosis, PostFilterResult& result) override {
    return At<PostFilterPlugin>("PostFilter").PostFilter(cycle, diagnosis, result);
  }
  Status PreScore(const Cycle& cycle, std::span<const NodeId> feasible) override {
    return At<PreScorePlugin>("PreScore").PreScore(cycle, feasible);
  }
  Status Score(const Cycle& cycle, std::span<const NodeId> nodes, std::span<int64_t> scores) override {
    return At<ScorePlugin>("Score").Score(cycle, nodes, scores);
  }
  Status NormalizeScore(const Cycle& cycle, std::span<const NodeId> nodes,
                        std::span<int64_t> scores) override {
    return At<ScorePlugin>("NormalizeScore").NormalizeScore(cycle, nodes, scores);
  }
  Status Reserve(Cycle& cycle, NodeId node) override {
    return At<ReservePlugin>("Reserve").Reserve(cycle, node);
  }
  void Unreserve(Cycle& cycle, NodeId node) override {
    At<ReservePlugin>("Unreserve").Unreserve(cycle, node);
  }
  Status Permit(Cycle& cycle, NodeId node, api::Duration& timeout) override {
    return At<PermitPlugin>("Permit").Permit(cycle, node, timeout);
  }
  Status PreBind(Cycle& cycle, NodeId node) override {
    return At<PreBindPlugin>("PreBind").PreBind(cycle, node);
  }
  Status Bind(Cycle& cycle, NodeId node) override { return At<BindPlugin>("Bind").Bind(cycle, node); }
  void PostBind(Cycle& cycle, NodeId node) override { At<PostBindPlugin>("PostBind").PostBind(cycle, node); }

 private:
  using Copy = decltype(Registry::Entry::copy);

  LoggedPlugin(std::string name, std::unique_ptr<Plugin> inner, Copy copy, std::shared_ptr<CallLog> log)
      : name_(std::move(name)), inner_(std::move(inner)), copy_(copy), log_(std::move(log)) {}

  template <typename Point>
  Point& At(const char* call) {
    (*log_)[call].push_back(name_);
    return dynamic_cast<Point&>(*inner_);
  }

  std::string name_;
  std::unique_ptr<Plugin> inner_;
  Copy copy_;
  std::shared_ptr<CallLog> log_;
};

class LoggedEndpoint : public ExtenderEndpoint {
 public:
  LoggedEndpoint(std::shared_ptr<const ExtenderEndpoint> inner, std::shared_ptr<CallLog> log)
      : inner_(std::move(inner)), log_(std::move(log)) {}

  ExtenderReply Filter(const config::Extender& extender, const Cycle& cycle,
                       std::span<const NodeId> nodes) const override {
    return At("filter", extender).Filter(extender, cycle, nodes);
  }
  ExtenderReply Prioritize(const config::Extender& extender, const Cycle& cycle,
                           std::span<const NodeId> nodes) const override {
    return At("prioritize", extender).Prioritize(extender, cycle, nodes);
  }
  Status Preempt(const config::Extender& extender, const Cycle& cycle,
                 std::vector<PreemptionCandidate>& candidates) const override {
    return At("preempt", extender).Preempt(extender, cycle, candidates);
  }
  Status Bind(const config::Extender& extender, const Cycle& cycle, std::string_view node) const override {
    return At("bind", extender).Bind(extender, cycle, node);
  }

 private:
  const ExtenderEndpoint& At(const char* verb, const config::Extender& extender) const {
    (*log_)[verb].push_back(extender.url_prefix);
    return *inner_;
  }

  std::shared_ptr<const ExtenderEndpoint> inner_;
  std::shared_ptr<CallLog> log_;
};

}  // namespace

Registry Logged(const Registry& registry, const std::shared_ptr<CallLog>& log) {
  Registry logged;
  for (const auto& named : registry.entries()) {
    Registry::Entry entry = Registry::EntryFor<LoggedPlugin>([named, log](const PluginContext& context) {
      return LoggedPlugin(named.first, named.second, context, log);
    });
    entry.points = named.second.points;
    logged.Add(named.first, std::move(entry));
  }
  return logged;
}

std::shared_ptr<const ExtenderEndpoint> Logged(std::shared_ptr<const ExtenderEndpoint> endpoint,
                                               std::shared_ptr<CallLog> log) {
  return std::make_shared<LoggedEndpoint>(std::move(endpoint), std::move(log));
}

}  // namespace schedlab::conformance
