#include "answers/check/doubts.h"

#include <fmt/format.h>

#include "answers/pool_answers.h"
#include "api/forms.h"
#include "api/well_known.h"
#include "simulation/simulation.h"

namespace schedlab::check {
namespace {

using cluster::PodId;

// Gathers doubts by the titles of their cases.
class Doubter {
 public:
  explicit Doubter(const simulation::Simulation& simulation) : simulation_(simulation) {
    const auto& in_use = simulation.scheduler().handle().extenders;
    for (const config::Extender& extender : simulation.input().configuration->extenders) {
      const auto is_it = [&](const framework::Extender& one) {
        return one.config.url_prefix == extender.url_prefix;
      };
      if (!extender.filter_verb.empty() && std::ranges::none_of(in_use, is_it))
        left_out_.push_back({extender});
    }
    for (PodId pod = 0; pod < simulation.cluster().end_of_pods(); ++pod) Examine(pod);
    ExaminePools();
  }

  void Add(const std::string& title, Doubt doubt) {
    std::vector<Doubt>& known = doubts_[title];
    if (std::ranges::count(known, doubt.message, &Doubt::message) == 0) known.push_back(std::move(doubt));
  }

  std::map<std::string, std::vector<Doubt>> Take() && { return std::move(doubts_); }

 private:
  std::string TitleOf(PodId pod) const {
    const api::Workload* owner = simulation_.WorkloadOf(pod);
    return (owner != nullptr ? owner->metadata : simulation_.cluster().pods()[pod].pod->metadata).Title();
  }

  // An autoscaler is at work, and the input does not say how far it may go.
  void ExaminePools() {
    const autoscaler::Pools& pools = simulation_.pools();
    const auto is_in_doubt = [&](const autoscaler::Pool& pool) {
      if (pool.label == api::kLabelKarpenterPool) return pool.lacks_bounds();
      return pool.lacks_bounds() && pools.settings->deployment.exists() && !pools.has_cloud_bounds;
    };
    if (simulation_.input().scheduler_only || std::ranges::none_of(pools.all(), is_in_doubt)) return;
    std::vector<PodId> pods;
    for (PodId pod = 0; pod < simulation_.cluster().end_of_pods(); ++pod) {
      if (simulation_.cluster().IsActive(pod) && simulation_.scheduler().RejectionOf(pod) != nullptr)
        pods.push_back(pod);
    }
    const auto answers = answers::AskPools(simulation_, pods);
    for (size_t pool = 0; pool < answers.size(); ++pool) {
      for (size_t i = 0; i < pods.size() && is_in_doubt(pools[pool]); ++i) {
        if (answers[pool][i].verdict != PoolVerdict::kBoundsUnknown) continue;
        Add(TitleOf(pods[i]),
            {Sway::kBetter, "unknown-bounds",
             fmt::format("a new node of the pool {} would take its pod, but {}",
                         api::Mention(pools[pool].name, api::IsLabelValue), answers[pool][i].detail)});
      }
    }
  }

  void Examine(PodId id) {
    const scheduler::Decision* decision = simulation_.scheduler().DecisionOn(id);
    if (decision == nullptr || (left_out_.empty() && decision->outcome != PodOutcome::kIgnored)) return;
    const api::Pod& pod = *simulation_.cluster().pods()[id].pod;
    const std::string title = TitleOf(id);
    if (decision->outcome == PodOutcome::kIgnored && IsAtWork(pod.SchedulerName())) {
      Add(title,
          {Sway::kBetter, "other-scheduler",
           fmt::format("its pods are for the scheduler {}, which has placed pods in this cluster but is not "
                       "modelled; give its KubeSchedulerConfiguration, if it has one",
                       api::Mention(pod.SchedulerName()))});
    }
    const auto is_asked = [&](const framework::Extender& one) { return one.IsInterestedIn(*pod.spec); };
    if (decision->outcome == PodOutcome::kScheduled && std::ranges::any_of(left_out_, is_asked)) {
      Add(title,
          {Sway::kWorse, "extender-left-out",
           "an extender that was left out could reject its nodes; describe it with a StandInExtender, or let "
           "the command call it with --call-extenders"});
    }
  }

  bool IsAtWork(std::string_view scheduler) {
    const auto [known, is_new] = at_work_.try_emplace(scheduler);
    if (is_new) {
      known->second =
          std::ranges::any_of(simulation_.input().admitted.objects.All<api::Pod>(), [&](const auto& pod) {
            return pod->metadata.IsFromCluster() && !pod->node_name.empty() &&
                   pod->SchedulerName() == scheduler;
          });
    }
    return known->second;
  }

  const simulation::Simulation& simulation_;
  std::vector<framework::Extender> left_out_;
  std::map<std::string_view, bool> at_work_;
  std::map<std::string, std::vector<Doubt>> doubts_;
};

}  // namespace

void AddDoubts(const Run& run, const Diagnostics& diagnostics, std::vector<Outcome>& outcomes) {
  if (run.simulation() == nullptr) return;
  Doubter doubter(*run.simulation());
  for (const Diagnostic& one : diagnostics) {
    if (one.sway != Sway::kNone) doubter.Add(one.doubted, {one.sway, one.code, one.message});
  }
  auto by_title = std::move(doubter).Take();
  for (Outcome& outcome : outcomes) {
    if (const auto found = by_title.find(outcome.name); found != by_title.end() && !outcome.left_alone)
      outcome.doubts = std::move(found->second);
  }
}

const Doubt* DoubtThatSways(const Outcome& outcome, const Outcome* before, bool fails) {
  for (const Doubt& doubt : outcome.doubts) {
    const bool is_old = before != nullptr && before->version == outcome.version &&
                        std::ranges::count(before->doubts, doubt.code, &Doubt::code) > 0;
    if (!is_old && doubt.sway != (fails ? Sway::kWorse : Sway::kBetter)) return &doubt;
  }
  return nullptr;
}

}  // namespace schedlab::check
