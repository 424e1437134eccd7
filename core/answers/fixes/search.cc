// Tries plans from the cheapest on. One that gets part of the way is extended by what is then in the way.

#include <algorithm>
#include <deque>
#include <list>
#include <map>
#include <set>
#include <tuple>
#include <utility>

#include "answers/explain/narrate.h"
#include "answers/fixes.h"
#include "answers/fixes/proof.h"
#include "answers/share_out.h"

namespace schedlab {
namespace fixes {
namespace {

using Outcome = Trial::Outcome;

constexpr size_t kMostFixes = 4;
constexpr size_t kMostChanges = 5;
constexpr int kMostExtensions = 3;
constexpr size_t kMostAtOnce = 8;
// How much dearer than the best fix another may be.
constexpr int kMostExtraCost = 100;

// By the size of the input and not by a clock, so that the answer is the same everywhere.
size_t RunLimit(const Run& run) {
  constexpr uint64_t kBudget = 300'000'000;
  constexpr uint64_t kBytesPerObject = 500;
  const simulation::Simulation& simulation = *run.simulation();
  uint64_t bytes = 1 + (kBytesPerObject *
                        (simulation.scheduler().attempts().size() + simulation.cluster().nodes().count()));
  for (const auto& manifest : run.input().manifests) bytes += manifest->source().text().size();
  return static_cast<size_t>(std::clamp<uint64_t>(kBudget / bytes, 12, 200));
}

int CostOf(const Plan& plan) {
  int cost = 0;
  for (const SizedRemedy& one : plan) cost += one.remedy->cost;
  return cost;
}

using Rank = std::pair<FixKind, int>;

Rank RankOf(const Plan& plan) { return {KindOf(plan), CostOf(plan)}; }

std::multiset<std::string> FamiliesOf(const Plan& plan) {
  std::multiset<std::string> families;
  for (const SizedRemedy& one : plan) families.insert(one.remedy->family);
  return families;
}

std::set<std::string> IdentityOf(const Plan& plan) {
  std::set<std::string> keys;
  for (const SizedRemedy& one : plan) keys.insert(one.remedy->family + " " + one.remedy->key);
  return keys;
}

class Search {
 public:
  Search(const Run& run, const Result& result, const Documents& documents, const Goal& goal,
         const OnProgress& on_progress)
      : documents_(documents),
        goal_(goal),
        prover_(run, documents, result, goal),
        on_progress_(on_progress),
        limit_(RunLimit(run)),
        threads_(answers::ThreadsOf(run.options()).count) {
    Extend({}, Propose(goal, documents, *run.simulation(), result, prover_.lacking(), /*edited=*/false), 0);
  }

  std::optional<Fixes> Find() && {
    while (!queue_.empty() && !exhausted() && !satisfied()) {
      const auto [plan, extensions] = queue_.extract(queue_.begin()).mapped();
      if (IsNeedless(plan)) continue;
      Trial trial = Size(plan);
      if (trial.outcome != Outcome::kUseless) Keep(plan, trial);
      if (!trial.run || extensions == kMostExtensions) continue;
      Extend(plan,
             Propose(goal_, documents_, *trial.run->simulation(),
                     trial.run->GetResultWithout(Run::Part::kLints), trial.waiting,
                     /*edited=*/true),
             extensions + 1);
    }
    if (cancelled_) return std::nullopt;
    return Fixes{Best(), runs_, exhausted() && !satisfied()};
  }

 private:
  struct Found {
    std::multiset<std::string> families;
    Rank rank;
    bool complete;
    bool harmless;
    Fix fix;

    bool sound() const { return complete && harmless; }
  };

  bool exhausted() const { return cancelled_ || runs_ >= limit_; }

  bool satisfied() const {
    const auto sound = static_cast<size_t>(std::ranges::count_if(found_, &Found::sound));
    const auto is_needless = [&](const auto& queued) { return IsNeedless(queued.second.first); };
    return sound >= kMostFixes || (sound > 0 && std::ranges::all_of(queue_, is_needless));
  }

  // Whether a part of it is known to do, or it is of the same kind as a fix that does no harm, or far dearer.
  bool IsNeedless(const Plan& plan) const {
    const std::multiset<std::string> families = FamiliesOf(plan);
    return std::ranges::any_of(found_, [&](const Found& one) {
      return (one.complete && std::ranges::includes(families, one.families) &&
              (one.harmless || families != one.families)) ||
             (one.sound() && CostOf(plan) > one.rank.second + kMostExtraCost);
    });
  }

  Trial Try(const Plan& plan) {
    if (exhausted()) return {};
    cancelled_ = on_progress_ && !on_progress_(runs_, 0);
    ++runs_;
    if (cancelled_) return {};
    auto known = FindAhead(plan);
    if (known == ahead_.end()) {
      TryWithNext(plan);
      known = FindAhead(plan);
    }
    Trial trial = std::move(known->second);
    ahead_.erase(known);
    return trial;
  }

  using Trials = std::list<std::pair<Plan, Trial>>;

  Trials::iterator FindAhead(const Plan& plan) {
    return std::ranges::find(ahead_, plan, &Trials::value_type::first);
  }

  // The other threads try the plans that will probably come next. Those count as runs only once they do.
  void TryWithNext(const Plan& plan) {
    ahead_.remove_if([&](const auto& one) { return IsNeedless(one.first); });
    std::vector<Plan> plans = {plan};
    for (auto next = queue_.begin();
         next != queue_.end() && plans.size() + ahead_.size() < std::min(threads_, kMostAtOnce); ++next) {
      const Plan& queued = next->second.first;
      if (!IsNeedless(queued) && FindAhead(queued) == ahead_.end()) plans.push_back(queued);
    }
    std::vector<Trial> trials = prover_.Try(plans);
    for (size_t i = 0; i < plans.size(); ++i) ahead_.emplace_back(std::move(plans[i]), std::move(trials[i]));
  }

  // The trial of the smallest sizes that place every pod or, if none do, of those that place the most.
  Trial Size(Plan plan) {
    Trial smallest = Try(plan);
    const auto has_sizes = [](const SizedRemedy& one) { return one.remedy->sizes > 1; };
    if (smallest.outcome == Outcome::kComplete || std::ranges::none_of(plan, has_sizes)) return smallest;
    for (SizedRemedy& one : plan) one.size = one.remedy->sizes - 1;
    Trial best = Try(plan);
    if (best.outcome == Outcome::kUseless ||
        (smallest.outcome == Outcome::kPartial && smallest.waiting <= best.waiting))
      return smallest;
    const bool several = std::ranges::count_if(plan, has_sizes) > 1;
    for (SizedRemedy& one : plan) {
      size_t enough = one.size;
      for (size_t low = several ? 0 : 1; low < enough && !exhausted();) {
        one.size = (low + enough) / 2;
        Trial trial = Try(plan);
        if (trial.outcome != Outcome::kUseless && trial.waiting <= best.waiting) {
          best = std::move(trial);
          enough = one.size;
        } else {
          low = one.size + 1;
        }
      }
      one.size = enough;
    }
    return best;
  }

  void Keep(const Plan& plan, const Trial& trial) {
    // A change that was made on the way may turn out not to be needed.
    for (size_t i = 0; plan.size() > 1 && i < plan.size() && trial.outcome == Outcome::kComplete; ++i) {
      Plan shorter = plan;
      shorter.erase(shorter.begin() + static_cast<ptrdiff_t>(i));
      if (!tried_.insert(IdentityOf(shorter)).second) continue;
      if (const Trial without = Size(shorter);
          without.outcome == Outcome::kComplete && without.harmless >= trial.harmless) {
        if (!IsNeedless(shorter)) Keep(shorter, without);
        return;
      }
    }
    found_.push_back(
        {FamiliesOf(plan), RankOf(plan), trial.outcome == Outcome::kComplete, trial.harmless, trial.fix});
  }

  void Extend(const Plan& plan, std::vector<Remedies> proposals, int extensions) {
    for (Remedies& remedies : proposals) {
      Plan longer = plan;
      const auto clashes = [&](const Remedy& remedy) {
        // Several taints may each be tolerated, but a thing that has sizes is changed once.
        return std::ranges::any_of(plan, [&](const SizedRemedy& one) {
          return one.remedy->family == remedy.family && (one.remedy->key == remedy.key || remedy.exclusive);
        });
      };
      if (std::ranges::any_of(remedies, clashes)) continue;
      for (Remedy& remedy : remedies) longer.push_back({&remedies_.emplace_back(std::move(remedy))});
      if (longer.size() <= kMostChanges && tried_.insert(IdentityOf(longer)).second)
        queue_.emplace(RankOf(longer), std::pair(longer, extensions));
    }
  }

  // A fix with a flaw is offered only for want of better.
  std::vector<Fix> Best() {
    std::ranges::stable_sort(found_, {}, [](const Found& one) {
      return std::tuple(!one.harmless, one.fix.still_waiting, one.rank);
    });
    const auto sound = static_cast<size_t>(std::ranges::count_if(found_, &Found::sound));
    const size_t wanted = std::clamp<size_t>(sound, 2, kMostFixes);
    std::vector<Fix> fixes;
    std::vector<const Found*> taken;
    for (Found& one : found_) {
      const auto covers = [&](const Found* other) {
        return std::ranges::includes(one.families, other->families);
      };
      if (fixes.size() == wanted || std::ranges::any_of(taken, covers)) continue;
      taken.push_back(&one);
      fixes.push_back(std::move(one.fix));
    }
    return fixes;
  }

  const Documents& documents_;
  const Goal& goal_;
  Prover prover_;
  const OnProgress& on_progress_;
  size_t limit_;
  size_t threads_;
  size_t runs_ = 0;
  bool cancelled_ = false;
  std::deque<Remedy> remedies_;
  std::multimap<Rank, std::pair<Plan, int>> queue_;  // With how often each has been extended.
  std::set<std::set<std::string>> tried_;            // Or queued.
  std::vector<Found> found_;
  Trials ahead_;  // Made, and not yet asked for.
};

}  // namespace
}  // namespace fixes

bool IsWaiting(const PodResult& pod) {
  const PodOutcome status = pod.status;
  return status == PodOutcome::kUnschedulable || status == PodOutcome::kGated ||
         status == PodOutcome::kIgnored || status == PodOutcome::kError || status == PodOutcome::kRejected ||
         (pod.kubelet && !pod.kubelet->admitted) || !pod.attach_error.empty();
}

std::optional<Fixes> FindFixes(const Run& run, std::string_view pod, const OnProgress& on_progress) {
  const Result result = run.GetResultWithout(Run::Part::kLints);
  const answers::FoundPod found = answers::FindPod(run, result, pod);
  if (run.simulation() == nullptr) return Fixes();
  const fixes::Documents documents(run.input());
  const std::optional<fixes::Goal> goal = fixes::GoalOf(*run.simulation(), documents, found);
  return goal ? fixes::Search(run, result, documents, *goal, on_progress).Find() : Fixes();
}

}  // namespace schedlab
