#include <algorithm>
#include <set>
#include <utility>

#include "api/well_known.h"
#include "controllers/controller.h"

namespace schedlab::controllers {
namespace {

bool Evicts(const api::Taint& taint) { return taint.effect == api::kNoExecute; }

// Nothing if for ever. Only the first toleration that matches counts.
std::optional<int64_t> SecondsTolerated(const api::Pod& pod, const api::Taint& taint) {
  const auto& tolerations = pod.spec->tolerations;
  const auto used = std::ranges::find_if(tolerations, [&](const auto& one) { return one.Tolerates(taint); });
  return used != tolerations.end() ? used->toleration_seconds : 0;
}

// Evicts the pods that do not tolerate a NoExecute taint of their node, or no longer. The input's taints
// evict nothing until a step waits, and only then do tolerationSeconds run.
class TaintEviction : public Controller {
 public:
  void Start(const Context& context) override {
    const cluster::NodeTable& nodes = context.cluster.nodes();
    for (const auto& [taint, tainted] : nodes.taints()) {
      if (Evicts(taint)) tainted.ForEach([&](NodeId node) { dormant_[node] = nodes.RefTo(node); });
    }
  }

  void OnChange(const Context& context, const store::Change& change) override {
    if (const auto* started = std::get_if<store::Start>(&change)) {
      if (!context.cluster.nodes().taints().empty()) unjudged_.push_back(started->pod);
    } else if (const auto* pod = store::Match<store::Update, api::Pod>(change)) {
      unjudged_.push_back(pod->id);
    } else if (const auto* node = store::Match<store::Update, api::Node>(change)) {
      for (const PodId one : context.cluster.PodsOn(node->id)) unjudged_.push_back(one);
    }
  }

  void OnTimer(uint32_t pod) override { due_.insert(pod); }

  void OnStep(const Context& context, const StepNotice& step) override {
    if (!step.waits) return;
    for (const auto& [node, given] : std::exchange(dormant_, {})) {
      for (const PodId pod : context.cluster.PodsOn(node)) unjudged_.push_back(pod);
    }
  }

  void Sync(const Context& context) override {
    if (unjudged_.empty() && due_.empty()) return;
    for (const PodId pod : unjudged_) Judge(context, pod);
    unjudged_.clear();
    for (const PodId pod : std::exchange(due_, {})) {
      context.Stop(
          pod, PodOutcome::kEvicted, "TaintManagerEviction",
          "Taint manager: deleting due to NoExecute taint " + evictions_.extract(pod).mapped().taint);
    }
  }

 private:
  struct Eviction {
    Timer timer;
    std::string taint;
  };

  void Judge(const Context& context, PodId pod) {
    if (!context.cluster.IsActive(pod) || !context.cluster.IsBound(pod)) return;
    const api::Pod& object = context.PodOf(pod);
    const NodeId node = context.cluster.StateOf(pod).node;
    const auto given = dormant_.find(node);
    const api::Taint* first = nullptr;
    int64_t soonest = 0;
    for (const api::Taint& taint : context.cluster.nodes()[node].taints) {
      if (!Evicts(taint) || object.metadata.annotations.Has(api::kAnnotationMirror) ||
          (given != dormant_.end() && api::Contains(given->second->taints, taint)))
        continue;
      const std::optional<int64_t> seconds = SecondsTolerated(object, taint);
      if (!seconds || (first != nullptr && std::max<int64_t>(0, *seconds) >= soonest)) continue;
      first = &taint;
      soonest = std::max<int64_t>(0, *seconds);
    }
    if (const auto running = evictions_.find(pod); running != evictions_.end()) {
      // A timer that runs is not set anew, unless the pod must go at once.
      if (first != nullptr && soonest > 0) return;
      context.timers.Cancel(running->second.timer);
      evictions_.erase(running);
      due_.erase(pod);
    }
    if (first == nullptr) return;
    evictions_[pod].taint = first->ToString();
    if (soonest == 0) {
      due_.insert(pod);
    } else {
      evictions_[pod].timer = context.SetTimer(api::Duration::Seconds(soonest), Runs::kInWaits, pod);
    }
  }

  std::map<NodeId, api::Ref<api::Node>> dormant_;  // As the input had them.
  std::vector<PodId> unjudged_;
  std::map<PodId, Eviction> evictions_;
  std::set<PodId> due_;
};

}  // namespace

extern const Factory kTaintEviction = Make<TaintEviction>;

}  // namespace schedlab::controllers
