#include "plugins/plugins.h"
#include "plugins/stand_in/rule.h"
#include "plugins/stand_in/stand_ins.h"

namespace schedlab::plugins {
namespace {

constexpr std::string_view kRejectOrFail = "Success Error Unschedulable UnschedulableAndUnresolvable";
constexpr std::string_view kFail = "Success Error";

class StandInExtender : public ExtenderEndpoint {
 public:
  StandInExtender(document::Field field, const std::string& owner)
      : filter_(Rules::Read(field["filter"], {"node nodes status require", "require", kRejectOrFail}, owner)),
        prioritize_(Rules::Read(field["prioritize"], {"node nodes status score", "score", kFail}, owner)),
        preempt_(Rules::Read(field["preempt"], {"node nodes status evict spare", {}, kRejectOrFail}, owner)),
        bind_(Rules::Read(field["bind"], {"node nodes status", {}, kFail}, owner)) {
    field.Read({"apiVersion", "kind", "metadata", "urlPrefix", "filter", "prioritize", "preempt", "bind"});
  }

  ExtenderReply Filter(const config::Extender& extender, const Cycle& cycle,
                       std::span<const NodeId> nodes) const override {
    ExtenderReply reply{.whole_nodes = !extender.node_cache_capable};
    for (const NodeId node : nodes) {
      const Status status = filter_.StatusFor(Scene::Of(cycle, node));
      if (status.code == Code::kError) return {status.Message()};
      if (status.ok()) {
        reply.passed.push_back(cycle.nodes().NameOf(node));
      } else {
        reply.failed.push_back({cycle.nodes().NameOf(node), status.Message(),
                                status.code == Code::kUnschedulableAndUnresolvable});
      }
    }
    return reply;
  }

  ExtenderReply Prioritize(const config::Extender&, const Cycle& cycle,
                           std::span<const NodeId> nodes) const override {
    ExtenderReply reply;
    for (const NodeId node : nodes) {
      const Scene scene = Scene::Of(cycle, node);
      const RuleMatch match = prioritize_.Find(scene);
      int64_t score = 0;
      if (const Status status = match.Score(scene, score); !status.ok()) return {status.Message()};
      if (match.rule != nullptr) reply.scores.emplace_back(cycle.nodes().NameOf(node), score);
    }
    return reply;
  }

  Status Preempt(const config::Extender&, const Cycle& cycle,
                 std::vector<PreemptionCandidate>& candidates) const override {
    std::vector<PreemptionCandidate> kept;
    for (const PreemptionCandidate& candidate : candidates) {
      const RuleMatch match = preempt_.Find(Scene::Of(cycle, candidate.node));
      Status status = match.status();
      if (status.code == Code::kError) return status;
      if (status.rejected()) continue;
      kept.push_back(candidate);
      if (match.rule != nullptr) ChangeVictims(cycle, *match.rule, kept.back());
    }
    candidates = std::move(kept);
    return {};
  }

  Status Bind(const config::Extender&, const Cycle& cycle, std::string_view name) const override {
    const NodeId node = cycle.nodes().Find(name);
    return node != cluster::kNoNode ? bind_.StatusFor(Scene::Of(cycle, node)) : Status();
  }

  document::Value RuleFor(const Cycle& cycle, NodeId node) const override {
    const Rule* rule = filter_.Find(Scene::Of(cycle, node)).rule;
    return rule != nullptr && rule->status.rejected() ? rule->origin : document::Value();
  }

  void ShowExpressions(const Cycle& cycle, std::string_view verb, NodeId node,
                       std::vector<ExpressionValue>& out) const override {
    (verb == "filter" ? filter_ : prioritize_).Show(Scene::Of(cycle, node), verb, out);
  }

 private:
  static void ChangeVictims(const Cycle& cycle, const Rule& rule, PreemptionCandidate& candidate) {
    const std::span<const PodId> here = cycle.cluster().PodsOn(candidate.node);
    for (const PodId pod : std::set<PodId>(here.begin(), here.end())) {
      if (Selects(rule.evict, cycle, pod) && !api::Contains(candidate.victims, pod))
        candidate.victims.push_back(pod);
    }
    std::erase_if(candidate.victims, [&](PodId pod) { return Selects(rule.spare, cycle, pod); });
  }

  Rules filter_;
  Rules prioritize_;
  Rules preempt_;
  Rules bind_;
};

}  // namespace

std::shared_ptr<const ExtenderEndpoint> ReadStandInExtender(document::Field field, const std::string& owner) {
  return std::make_shared<StandInExtender>(field, owner);
}

}  // namespace schedlab::plugins
