#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "api/forms.h"
#include "api/names.h"
#include "simulation/simulation.h"

namespace schedlab::simulation {
namespace {

using cluster::NodeId;
using cluster::PodId;

class Check {
 public:
  Check(const Step& step, const api::Workload* workload, const Simulation& simulation)
      : step_(step), workload_(workload), simulation_(simulation), cluster_(simulation.cluster()) {
    for (PodId pod = 0; pod < cluster_.end_of_pods(); ++pod) {
      if (Selects(pod)) Sort(pod);
    }
  }

  std::vector<std::string> Run() && {
    const Expectation& expected = step_.expectation;
    const bool may_be_empty =
        expected.scheduled || workload_ != nullptr || (step_.pod.empty() && !step_.pods);
    if (!any_ && !may_be_empty) return {"it selects no pod"};
    const auto ready =
        std::ranges::count_if(scheduled_, [&](PodId pod) { return cluster_.IsAvailable(pod); });
    Compare(expected.scheduled, std::ssize(scheduled_), "scheduled");
    Compare(expected.ready, ready, "ready");
    Compare(expected.unschedulable, unschedulable_, "unschedulable");
    if (!unmet_.empty() && !waiting_.empty()) unmet_.push_back(simulation_.WhyNotReady(waiting_.front()));
    Compare(expected.gated, gated_, "gated");
    Compare(expected.preempted, preempted_, "preempted");
    Compare(expected.evicted, evicted_, "evicted");
    if (expected.on_nodes.given()) CheckNodes(expected.on_nodes, true);
    if (expected.not_on_nodes.given()) CheckNodes(expected.not_on_nodes, false);
    for (const auto& [key, most] : expected.max_skew) CheckSkew(key, most);
    if (!expected.message.empty()) CheckMessage(expected.message);
    if (expected.rolled_out) CheckRollout(*expected.rolled_out);
    return std::move(unmet_);
  }

 private:
  const api::Pod& PodOf(PodId pod) const { return *cluster_.pods()[pod].pod; }
  const api::Node& NodeOf(PodId pod) const { return cluster_.nodes()[cluster_.StateOf(pod).node]; }

  bool Selects(PodId pod) const {
    return step_.SelectsPod(PodOf(pod).metadata) &&
           (workload_ == nullptr || simulation_.WorkloadOf(pod) == workload_);
  }

  void Sort(PodId pod) {
    const std::optional<PodOutcome> outcome = simulation_.OutcomeOf(pod);
    any_ |= outcome || cluster_.Exists(pod);
    if (outcome == PodOutcome::kPreempted) ++preempted_;
    if (outcome == PodOutcome::kEvicted) ++evicted_;
    if (outcome == PodOutcome::kGated) ++gated_;
    if (outcome == PodOutcome::kUnschedulable || outcome == PodOutcome::kError) ++unschedulable_;
    if (const kubelet::Verdict* verdict = simulation_.kubelets().VerdictOn(pod);
        verdict != nullptr && !verdict->admitted)
      messages_.push_back(verdict->message);
    if (!cluster_.IsActive(pod)) return;
    (cluster_.IsBound(pod) ? scheduled_ : waiting_).push_back(pod);
    if (cluster_.StateOf(pod).awaits_volumes) {
      messages_.push_back(simulation_.HindranceOf(pod)->message);
      waiting_.push_back(pod);
    }
    const scheduler::Decision* decision = simulation_.scheduler().DecisionOn(pod);
    if (decision != nullptr && !decision->message.empty()) messages_.push_back(decision->message);
  }

  void Compare(const std::optional<Count>& wanted, int64_t found, std::string_view what) {
    if (wanted && (found < wanted->at_least || found > wanted->at_most))
      unmet_.push_back(fmt::format("{} {}, not {}", found, what, wanted->ToString()));
  }

  void CheckNodes(const NodeChoice& nodes, bool wanted) {
    const auto misplaced = [&](PodId pod) { return nodes.Matches(NodeOf(pod)) != wanted; };
    const auto first = std::ranges::find_if(scheduled_, misplaced);
    if (wanted && scheduled_.empty()) unmet_.emplace_back("no pod is on any node");
    if (first == scheduled_.end()) return;
    const auto others = std::ranges::count_if(scheduled_, misplaced) - 1;
    unmet_.push_back(
        fmt::format("{} is on {}{}", PodOf(*first).metadata.Key(), NodeOf(*first).metadata.name,
                    others > 0 ? fmt::format(", and {} more are where they should not be", others) : ""));
  }

  // A domain without a pod counts if it has a node that one of them could use.
  void CheckSkew(const std::string& key, int32_t most) {
    const cluster::NodeTable& nodes = cluster_.nodes();
    std::map<std::string, int64_t> counts;
    std::set<const api::PodSpec*> specs;
    for (const PodId pod : scheduled_) {
      if (const std::string* value = NodeOf(pod).metadata.labels.Find(key)) ++counts[*value];
      if (!specs.insert(PodOf(pod).spec.get()).second) continue;
      cluster::NodeSet usable = nodes.RequiredBy(*PodOf(pod).spec);
      usable -= nodes.Untolerated(PodOf(pod).spec->tolerations);
      usable -= nodes.cordoned();
      usable.ForEach([&](NodeId node) {
        if (const std::string* value = nodes[node].metadata.labels.Find(key)) counts.try_emplace(*value);
      });
    }
    if (counts.empty()) {
      unmet_.push_back("no pod is on a node with the label " + api::Mention(key, api::IsLabelKey));
      return;
    }
    const auto [low, high] =
        std::ranges::minmax_element(counts, {}, [](const auto& domain) { return domain.second; });
    if (high->second - low->second > most) {
      unmet_.push_back(fmt::format("the skew over {} is {}: {} has {} and {} has {}", key,
                                   high->second - low->second, high->first, high->second, low->first,
                                   low->second));
    }
  }

  std::vector<controllers::WorkloadStatus> Workloads() const {
    std::set<const api::Workload*> owners = {workload_};
    for (const auto* pods : {&scheduled_, &waiting_}) {
      for (const PodId pod : *pods) owners.insert(simulation_.WorkloadOf(pod));
    }
    std::vector<controllers::WorkloadStatus> statuses = simulation_.Workloads();
    const bool all = workload_ == nullptr && step_.pod.empty() && !step_.pods;
    std::erase_if(statuses, [&](const controllers::WorkloadStatus& one) {
      const api::ObjectMeta& metadata = one.object->metadata;
      return all ? !step_.SelectsPod(metadata) : !owners.contains(one.object.get());
    });
    return statuses;
  }

  void CheckMessage(const std::string& part) {
    for (const controllers::WorkloadStatus& status : Workloads()) {
      if (!status.message.empty()) messages_.push_back(status.message);
    }
    for (const Checkpoint& drain : simulation_.checkpoints()) {
      if (std::ranges::any_of(drain.kept, [&](PodId pod) { return Selects(pod) && cluster_.Exists(pod); }))
        messages_.push_back(drain.failure);
    }
    if (std::ranges::any_of(messages_,
                            [&](const std::string& one) { return one.find(part) != std::string::npos; }))
      return;
    unmet_.push_back(messages_.empty() ? "no pod has a message"
                                       : "the message is " + api::Quote(messages_.front()));
  }

  void CheckRollout(bool wanted) {
    const std::vector<controllers::WorkloadStatus> statuses = Workloads();
    const auto behind =
        std::ranges::find_if(statuses, [](const auto& one) { return one.state != WorkloadState::kComplete; });
    if (statuses.empty()) {
      unmet_.emplace_back("it selects no workload");
    } else if (wanted && behind != statuses.end()) {
      unmet_.push_back(fmt::format("{} is {}: {}", behind->object->Name(),
                                   api::ToLower(ToString(behind->state)), behind->message));
    } else if (!wanted && behind == statuses.end()) {
      unmet_.push_back(statuses.front().object->Name() + " has rolled out");
    }
  }

  const Step& step_;
  const api::Workload* workload_;
  const Simulation& simulation_;
  const cluster::Cluster& cluster_;

  bool any_ = false;
  std::vector<PodId> scheduled_;
  std::vector<PodId> waiting_;
  int64_t unschedulable_ = 0;
  int64_t gated_ = 0;
  int64_t preempted_ = 0;
  int64_t evicted_ = 0;
  std::vector<std::string> messages_;
  std::vector<std::string> unmet_;
};

}  // namespace

std::vector<std::string> Simulation::Unmet(const Step& step, const api::Workload* workload) const {
  return Check(step, workload, *this).Run();
}

}  // namespace schedlab::simulation
