#include "autoscaler/scale_up.h"

#include <fmt/format.h>

#include "api/forms.h"
#include "autoscaler/karpenter/provisioner.h"
#include "controllers/controller.h"
#include "controllers/nodes.h"
#include "framework/wording.h"
#include "scheduler/scheduler.h"

namespace schedlab::controllers {
namespace {

// Asks for nodes while pods are Unschedulable, as cluster-autoscaler and Karpenter do, and lets booted nodes
// join. After a loop that asks for none it sleeps until something changes.
class ScaleUp : public Controller {
 public:
  void Start(const Context& context) override { random_ = framework::Random(context.seed); }
  void OnStep(const Context&, const StepNotice&) override { seen_.reset(); }
  void OnTimer(uint32_t key) override { due_ |= key == kScan; }

  void Sync(const Context& context) override {
    RegisterBootedNodes(context);
    if (context.scheduler_only || !context.pools.may_grow || !context.pools.any_managed()) return;
    if (std::exchange(due_, false)) {
      scanning_ = false;
      seen_ = context.cluster.moment();
      if (Loop(context)) seen_.reset();
    }
    if (scanning_ || seen_ == context.cluster.moment()) return;
    if (Unschedulable(context).empty() && !IsBelowMinimum(context)) return;
    scanning_ = true;
    context.SetTimer(std::max(context.pools.flags().scan_interval, std::exchange(too_young_for_, {})),
                     Runs::kAlways, kScan);
  }

 private:
  static constexpr uint32_t kScan = 1;  // Booting nodes have 0.
  // Karpenter has no maximum, so an estimate that is wrong must not be repeated for ever.
  static constexpr int kMostLaunchesForOnePod = 3;

  std::vector<PodId> Unschedulable(const Context& context) {
    const cluster::Cluster& cluster = context.cluster;
    for (; next_pod_ < cluster.end_of_pods(); ++next_pod_) unbound_.push_back(next_pod_);
    const auto is_settled = [&](PodId pod) { return !cluster.IsActive(pod) || cluster.IsBound(pod); };
    std::erase_if(unbound_, is_settled);
    std::erase_if(launches_, [&](const auto& one) { return is_settled(one.first); });
    std::vector<PodId> pods;
    std::ranges::copy_if(unbound_, std::back_inserter(pods), [&](PodId pod) {
      const scheduler::Decision* decision = context.scheduler.DecisionOn(pod);
      return decision != nullptr && decision->outcome == PodOutcome::kUnschedulable && !decision->believed;
    });
    return pods;
  }

  static bool IsBelowMinimum(const Context& context) {
    const autoscaler::Pools& pools = context.pools;
    if (!pools.flags().enforce_node_group_min_size) return false;
    const autoscaler::Census census(pools, context.cluster.nodes());
    for (size_t pool = 0; pool < pools.all().size(); ++pool) {
      if (pools[pool].is_autoscaled() && census[pool].target() < pools[pool].bounds->min) return true;
    }
    return false;
  }

  // Returns whether another loop must follow, whatever changes.
  bool Loop(const Context& context) {
    const autoscaler::Flags& flags = context.pools.flags();
    autoscaler::Snapshot snapshot(context.cluster, context.now, flags,
                                  DaemonPods(context.store(), context.server));
    autoscaler::ScaleUp loop(snapshot, context.pools);
    std::vector<PodId> pods = loop.SetAsideThoseThatFit(Unschedulable(context));
    const bool any_too_young = TakeOutYoung(context, pods);
    autoscaler::Growth growth = loop.Decide(pods, random_);
    if (growth.nodes.empty()) growth = Provision(context, snapshot, loop.census(), pods);
    if (growth.nodes.empty() && flags.enforce_node_group_min_size) growth.nodes = loop.UpToMinimum();
    if (!growth.nodes.empty()) {
      Grow(context, growth);
      too_young_for_ = {};
      return true;
    }
    const std::vector<std::string> messages = loop.WhyNotTriggered(pods);
    for (size_t i = 0; i < pods.size(); ++i) {
      if (!messages[i].empty()) Tell(context, pods[i], "NotTriggerScaleUp", {messages[i]});
    }
    return any_too_young;
  }

  bool TakeOutYoung(const Context& context, std::vector<PodId>& pods) {
    const api::Duration delay = context.pools.flags().new_pod_scale_up_delay;
    std::optional<api::Time> soonest;
    std::erase_if(pods, [&](PodId pod) {
      const std::optional<api::Time>& created = context.PodOf(pod).metadata.creation_timestamp;
      if (!created || *created + delay <= context.now) return false;
      soonest = api::Earliest(soonest, *created + delay);
      return true;
    });
    if (soonest) too_young_for_ = *soonest - context.now;
    return soonest.has_value();
  }

  autoscaler::Growth Provision(const Context& context, autoscaler::Snapshot& snapshot,
                               const autoscaler::Census& census, std::vector<PodId> pods) {
    autoscaler::karpenter::Provisioner provisioner(snapshot, context.pools, census);
    if (provisioner.pools().empty()) return {};
    std::erase_if(pods, [&](PodId pod) { return launches_[pod] >= kMostLaunchesForOnePod; });
    autoscaler::Growth growth = provisioner.Provision(pods);
    for (const PodId pod : growth.pods) ++launches_[pod];
    return growth;
  }

  static void Grow(const Context& context, const autoscaler::Growth& growth) {
    autoscaler::Pools& pools = context.pools;
    for (const autoscaler::NewNode& node : growth.nodes) OrderNode(context, node);
    const autoscaler::Pool& first = pools[pools.IndexOf(growth.nodes[0].pool)];
    if (!first.karpenter) pools.last_scale_up = context.now;
    for (size_t i = 0; i < growth.pods.size(); ++i) {
      const std::string& pool = first.karpenter ? growth.nodes[growth.node_of_pod[i]].pool : first.name;
      Tell(context, growth.pods[i], first.karpenter ? "Nominated" : "TriggeredScaleUp",
           {first.karpenter ? "Pod should schedule on: a new node of nodepool/" + api::Mention(pool)
                            : growth.event,
            pool});
    }
    ReportGuesses(context, growth, first);
  }

  static void ReportGuesses(const Context& context, const autoscaler::Growth& growth,
                            const autoscaler::Pool& pool) {
    const auto note = [&](const char* code, std::string message) {
      context.Report({Severity::kNote, code, std::move(message), {}, pool.origin().position()});
    };
    const auto name_of = [&](size_t index) {
      return api::Mention(context.pools[index].name, api::IsLabelValue);
    };
    if (pool.karpenter) {
      note("estimate",
           "the size and the number of the nodes that Karpenter adds are an estimate, as schedlab knows "
           "no cloud's instance types");
    }
    if (!growth.tied.empty()) {
      note("expander-tie",
           fmt::format("the autoscaler finds {} equally good, and draws one; here the seed chose",
                       framework::Listed(framework::TextsOf(growth.tied, name_of))));
    }
    if (growth.needs_right_zone) {
      note("pool-spans-zones",
           fmt::format(
               "the pool {} spans zones, and gets its new nodes in those that its pods need; a real one does "
               "so only if each zone is a node group of its own",
               api::Mention(pool.name, api::IsLabelValue)));
    }
  }

  static void Tell(const Context& context, PodId pod, std::string_view reason, ScaleUpNote note) {
    ScaleUpNote& last = context.history.scale_ups[pod];
    if (last.message == note.message) return;
    context.Notify(context.PodOf(pod).metadata, reason, note.message);
    last = std::move(note);
  }

  framework::Random random_{0};
  std::optional<size_t> seen_;  // The moment of the last loop, if that has found nothing to do.
  bool scanning_ = false;       // Its timer is set,
  bool due_ = false;            // or has run down.
  api::Duration too_young_for_;
  PodId next_pod_ = 0;
  std::vector<PodId> unbound_;
  std::map<PodId, int> launches_;
};

}  // namespace

extern const Factory kScaleUp = Make<ScaleUp>;

}  // namespace schedlab::controllers
