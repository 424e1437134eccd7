#include "answers/capacity.h"

#include <fmt/format.h>

#include <algorithm>
#include <span>
#include <utility>

#include "answers/capacity/room_sums.h"
#include "answers/capacity/search.h"
#include "answers/share_out.h"
#include "api/names.h"
#include "result/summarize.h"

namespace schedlab {
namespace {

using answers::Owner;
using answers::Target;
using cluster::Cluster;
using cluster::PodId;

constexpr size_t kSurveyMax = 1000;
// A stride that fails leaves up to this many pods to be tried in vain.
constexpr size_t kLongestStride = 1024;
// Up to so many are placed one by one in any case, which tells where they go and whom they evict.
constexpr size_t kFewReplicas = 100;
constexpr size_t kFewPreemptors = 1000;

using Members = std::map<Owner, std::vector<PodId>>;

// A settled run, and what every workload's growth asks of it.
struct Footing {
  explicit Footing(const Run& settled) : run(settled), premises(settled) {
    const Cluster& cluster = run.simulation()->cluster();
    for (PodId pod = 0; pod < cluster.end_of_pods(); ++pod) {
      if (cluster.IsActive(pod)) members[answers::OwnerOf(cluster, pod)].push_back(pod);
    }
  }

  const Run& run;
  answers::Premises premises;
  Members members;
};

// Adds replicas to some workloads, the same number to each, in strides that double while they fit and then
// halve. Each stride is tried in a fork. Where sums tell the count, it is the first stride, or needs no run.
class Growth {
 public:
  Growth(const Footing& base, std::span<const Target> targets, size_t max, const std::function<bool()>& go_on)
      : base_(base.run.simulation()->cluster()),
        members_(base.members),
        premises_(base.premises),
        targets_(targets),
        max_(max),
        go_on_(go_on),
        run_(&base.run) {}

  std::optional<Room> Measure() {
    std::optional<answers::RoomSums> sums = Sum(/*preempting=*/false, kFewReplicas);
    if (sums && sums->more == max_) return Room{max_, std::move(sums->nodes)};
    if (sums && sums->fills_every_node && !Fill(sums->more)) return std::nullopt;
    if (!Grow(/*preempting=*/false, sums && more_ == 0 ? sums->more : 1)) return std::nullopt;
    Room room{.more = more_, .pools = result::ChangedPools(*run_->simulation(), base_)};
    for (const PodId pod : answers::CreatedSince(cluster(), base_)) {
      if (cluster().HasStarted(pod)) ++room.nodes[cluster().nodes().NameOf(cluster().StateOf(pod).node)];
    }
    if (!failed_) return room;
    room.next = WhatStops(*failed_);
    if (Victims(*failed_) == 0) return room;
    sums = Sum(/*preempting=*/true, kFewPreemptors);
    if (sums) {
      room.by_preemption = {more_ + sums->more, sums->victims};
      summed_victims_ = true;
      return room;
    }
    if (!Grow(/*preempting=*/true, 1)) return std::nullopt;
    if (more_ > room.more) room.by_preemption = {more_, Victims(*run_)};
    return room;
  }

  bool summed_victims() const { return summed_victims_; }

 private:
  const Cluster& cluster() const { return run_->simulation()->cluster(); }
  size_t Victims(const Run& run) const {
    return answers::VictimsSince(*run.simulation(), base_.moment()).size();
  }

  Run ForkWith(size_t more) const {
    std::vector<std::string> steps;
    steps.reserve(targets_.size());
    for (const Target& target : targets_) steps.push_back(target.StepTo(target.replicas + more));
    Run fork = *run_;
    fork.Then("[" + api::Join(steps, ", ") + "]");
    return fork;
  }

  // For the replicas after `more_`. Nothing if they are no more than `few`, or only a run can tell.
  std::optional<answers::RoomSums> Sum(bool preempting, size_t few) const {
    if (targets_.size() > 1 || max_ - more_ <= few || !premises_.MayHold()) return std::nullopt;
    Run probe = ForkWith(more_ + 2);
    if (!answers::Settle(probe, go_on_) || FirstShort(probe, more_ + 2) != nullptr) return std::nullopt;
    const simulation::Simulation& probed = *probe.simulation();
    std::vector<PodId> pods = PodsOf(targets_[0], probed.cluster());
    const auto old = members_.find(targets_[0].owner);
    if (old != members_.end() &&
        std::ranges::any_of(old->second, [&](PodId pod) { return probed.IsOutdated(pod); }))
      return std::nullopt;
    std::erase_if(pods, [&](PodId pod) { return pod < cluster().end_of_pods(); });
    if (pods.size() != 2 || !premises_.HoldFor(probed, pods[0], pods[1])) return std::nullopt;
    auto sums = answers::SumRoom({*run_->simulation(), probed, pods[0], preempting, max_ - more_}, premises_);
    return sums && sums->more > few ? std::move(sums) : std::nullopt;
  }

  // For replicas that end up on the same nodes whichever each takes. Returns false if it was cancelled.
  bool Fill(size_t more) {
    Run trial = ForkWith(more);
    trial.mutable_simulation()->TakeFirstFit(true);
    if (!answers::Settle(trial, go_on_)) return false;
    trial.mutable_simulation()->TakeFirstFit(false);
    if (FirstShort(trial, more) != nullptr || Victims(trial) > 0) return true;
    run_ = &grown_.emplace(std::move(trial));
    more_ = more;
    return true;
  }

  // Goes on until one more fails. Returns false if it was cancelled.
  bool Grow(bool preempting, size_t first_stride) {
    failed_.reset();
    bool doubling = true;
    for (size_t stride = first_stride; more_ < max_ && !failed_;) {
      stride = std::min(stride, max_ - more_);
      Run trial = ForkWith(more_ + stride);
      if (!answers::Settle(trial, go_on_)) return false;
      if (FirstShort(trial, more_ + stride) == nullptr && (preempting || Victims(trial) == 0)) {
        run_ = &grown_.emplace(std::move(trial));
        more_ += stride;
        if (doubling) stride = std::exchange(first_stride, 1) > 1 ? 1 : std::min(2 * stride, kLongestStride);
      } else if (stride == 1) {
        failed_ = std::move(trial);
      } else {
        doubling = false;
        stride /= 2;
      }
    }
    return true;
  }

  std::vector<PodId> PodsOf(const Target& target, const Cluster& now) const {
    const auto old = members_.find(target.owner);
    std::vector<PodId> pods = old != members_.end() ? old->second : std::vector<PodId>();
    const Owner grower = target.Grower();
    const api::ObjectMeta* last = nullptr;  // Replicas follow one another.
    for (const PodId pod : answers::CreatedSince(now, base_)) {
      const api::ObjectMeta& metadata = now.pods()[pod].pod->metadata;
      const bool is_alike = last != nullptr && last->owner_references == metadata.owner_references &&
                            last->namespace_name == metadata.namespace_name;
      if (!is_alike && answers::OwnerOf(now, pod) != grower) continue;
      last = &metadata;
      pods.push_back(pod);
    }
    std::erase_if(pods, [&](PodId pod) { return !now.IsActive(pod); });
    return pods;
  }

  // Null if each has all its pods placed.
  const Target* FirstShort(const Run& run, size_t more) const {
    const Cluster& now = run.simulation()->cluster();
    for (const Target& target : targets_) {
      const std::vector<PodId> pods = PodsOf(target, now);
      if (pods.size() < target.replicas + more ||
          !std::ranges::all_of(pods, [&](PodId pod) { return now.HasStarted(pod); }))
        return &target;
    }
    return nullptr;
  }

  Shortfall WhatStops(const Run& failed) const {
    const simulation::Simulation& simulation = *failed.simulation();
    const Target* target = FirstShort(failed, more_ + 1);
    const auto named = [](Shortfall shortfall, const Target& as) {
      shortfall.namespace_name = as.owner.namespace_name;
      shortfall.workload = as.owner.name;
      return shortfall;
    };
    if (target != nullptr) {
      for (const PodId pod : PodsOf(*target, simulation.cluster())) {
        if (!simulation.cluster().HasStarted(pod))
          return named(answers::ShortfallOf(simulation, pod, std::nullopt, &cluster()), *target);
      }
      return named({.pods = 1, .message = WhyNoPod(failed, *target)}, *target);
    }
    // All were placed, so one of them had to preempt.
    const store::Pages<scheduler::Attempt>& attempts = simulation.scheduler().attempts();
    for (size_t i = run_->simulation()->scheduler().attempts().size(); i < attempts.size(); ++i) {
      if (attempts[i].failure.empty()) continue;
      const auto whose = std::ranges::find(targets_, answers::OwnerOf(simulation.cluster(), attempts[i].pod),
                                           &Target::Grower);
      if (whose != targets_.end())
        return named(answers::ShortfallOf(simulation, attempts[i].pod, i, &cluster()), *whose);
    }
    return named({.pods = 1, .message = "it takes the place of another pod"}, targets_[0]);
  }

  std::string WhyNoPod(const Run& failed, const Target& target) const {
    std::string why = answers::StepFailure(*run_, failed);
    if (!why.empty()) return why;
    for (const WorkloadResult& workload : failed.GetResultWithout(Run::Part::kPods).workloads) {
      if (answers::OwnerOf(workload) == target.Grower()) why = workload.message;
    }
    return why.empty() ? "its controller makes no more pods" : why;
  }

  const Cluster& base_;
  const Members& members_;
  const answers::Premises& premises_;
  std::span<const Target> targets_;
  size_t max_;
  const std::function<bool()>& go_on_;

  const Run* run_;            // With `more_` more of each.
  std::optional<Run> grown_;  // That, unless it is the first.
  size_t more_ = 0;
  std::optional<Run> failed_;  // With one more than that.
  bool summed_victims_ = false;
};

// The question is what fits, so the targets' autoscalers must not scale them back. Returns each one's
// maximum.
std::map<Owner, size_t> RemoveAutoscalers(Run& run, std::span<const Target> targets) {
  std::set<Owner> owners;
  for (const Target& target : targets) owners.insert(target.owner);
  std::map<Owner, size_t> maxima;
  std::vector<std::string> steps;
  const store::Store& store = run.simulation()->cluster().store();
  store.ForEach<api::HorizontalPodAutoscaler>([&](const auto& scaler) {
    const std::string& home = scaler->metadata.namespace_name;
    const auto scaled = store.Find<api::Workload>(home, scaler->target_name, scaler->target_kind);
    if (!scaled || !scaler->Scales(*scaled) || !owners.contains({home, scaled->Name()})) return;
    maxima[{home, scaled->Name()}] = static_cast<size_t>(scaler->max_replicas);
    steps.push_back(fmt::format(R"({{"delete": {{"object": {}, "namespace": {}}}}})",
                                answers::Quoted("hpa/" + scaler->metadata.name), answers::Quoted(home)));
  });
  if (!steps.empty()) run.Then("[" + api::Join(steps, ", ") + "]");
  return maxima;
}

}  // namespace

std::optional<Capacity> MeasureCapacity(const Run& run, const CapacityQuestion& question,
                                        const OnProgress& on_progress) {
  size_t done = 0;
  size_t total = 0;
  bool cancelled = false;
  const std::function<bool()> go_on = [&] {
    cancelled = cancelled || (on_progress && !on_progress(done, total));
    return !cancelled;
  };
  const OnProgress report = [&](size_t tasks_done, size_t) {
    return !on_progress || on_progress(tasks_done, total);
  };
  Run base = run;
  if (!answers::Settle(base, go_on)) return std::nullopt;
  const Result result = base.GetResultWithout(Run::Part::kPods);
  Capacity capacity{result.kubernetes, result.seed, result.diagnostics};
  if (base.simulation() == nullptr) return capacity;

  Diagnostics problems;
  const std::vector<Target> targets = answers::FindTargets(base, result, question, problems);
  if (!question.pool.empty() && !question.like.empty())
    problems.push_back({.code = "bad-question", .message = "name a pool or a node to copy, not both"});
  capacity.diagnostics.insert(capacity.diagnostics.end(), problems.begin(), problems.end());
  if (!problems.empty()) return capacity;

  const bool adds_nodes = !question.pool.empty() || !question.like.empty();
  const bool together = question.workloads.size() > 1;
  total = targets.size() + (together ? 1 : 0) + (adds_nodes ? 1 : 0);
  const bool is_endless = std::ranges::any_of(
      base.simulation()->pools().all(),
      [](const autoscaler::Pool& pool) { return pool.karpenter && pool.karpenter->limits.empty(); });
  const size_t max =
      question.max.value_or(question.workloads.empty() || is_endless ? kSurveyMax : api::kMaxReplicas);
  const std::map<Owner, size_t> maxima = RemoveAutoscalers(base, targets);
  if (!answers::Settle(base, go_on)) return std::nullopt;
  // Each alone, and then all together.
  answers::Tasks tasks(targets.size() + (together ? 1 : 0), report);
  std::vector<std::pair<std::optional<Room>, bool>> rooms(
      tasks.count());  // With whether victims were summed.
  answers::ShareOut(base, tasks, [&](const Run& own) {
    const Footing footing(own);
    const std::function<bool()> goes_on = [&] { return tasks.GoOn(); };
    tasks.Do([&](size_t i) {
      Growth growth(footing, i < targets.size() ? std::span(&targets[i], 1) : targets, max, goes_on);
      rooms[i].first = growth.Measure();
      rooms[i].second = growth.summed_victims();
    });
  });
  if (tasks.cancelled()) return std::nullopt;
  for (const Target& target : targets) {
    auto& [room, summed_victims] = rooms[done];
    if (summed_victims) {
      capacity.diagnostics.push_back(
          {Severity::kNote, "summed-victims",
           fmt::format(
               "the victims of {} are the running pods that must make way for all its replicas; the "
               "scheduler, which preempts for one at a time, may evict others, and their replacements too",
               target.owner.name)});
    }
    if (const auto most = maxima.find(target.owner);
        most != maxima.end() && target.replicas + room->more > most->second) {
      capacity.diagnostics.push_back(
          {Severity::kNote, "autoscaler-bound",
           fmt::format("{} has room for {} replicas, but its HorizontalPodAutoscaler allows {}",
                       target.owner.name, target.replicas + room->more, most->second)});
    }
    capacity.workloads.push_back(
        {target.owner.namespace_name, target.owner.name, target.replicas, std::move(*room)});
    ++done;
  }
  if (together) {
    capacity.together = std::move(rooms[done++].first);
  }
  if (adds_nodes) {
    base.HoldNodes(/*or_adds=*/true);  // The question is how many to add by hand.
    capacity.nodes_needed = answers::CountNodes(base, question, targets, go_on, capacity.diagnostics);
  }
  return cancelled ? std::nullopt : std::optional(std::move(capacity));
}

}  // namespace schedlab
