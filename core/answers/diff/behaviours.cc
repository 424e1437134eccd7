#include "answers/diff/pods.h"

#include "api/names.h"
#include "config/behaviours.h"

namespace schedlab::answers {
namespace {

using config::Behaviour;
using Behaviours = std::span<const Behaviour>;

// Which pod changed, and from where. The replicas that stood in one place stand for one another.
using Subject = std::tuple<std::string, std::string, std::string, std::string>;
// For each, where they went.
using Tally = std::map<Subject, std::vector<std::string>>;

std::string PlaceOf(const std::optional<Standing>& pod) {
  return pod ? pod->status + " " + pod->node + " " + api::Join(pod->devices, " ") : "";
}

Subject SubjectOf(const PodChange& change) {
  const std::optional<Standing>& named = change.before ? change.before : change.after;
  return {change.namespace_name, change.workload, change.workload.empty() && named ? named->name : "",
          PlaceOf(change.before)};
}

Tally TallyOf(const std::vector<PodChange>& changes) {
  Tally tally;
  for (const PodChange& change : changes) tally[SubjectOf(change)].push_back(PlaceOf(change.after));
  return tally;
}

size_t CountOf(const Tally& tally, const Subject& subject) {
  const auto found = tally.find(subject);
  return found != tally.end() ? found->second.size() : 0;
}

class Search {
 public:
  Search(const SecondSide& side, const OnProgress& on_progress) : side_(side), on_progress_(on_progress) {}

  bool cancelled() const { return cancelled_; }

  // The changes with these behaviours as the first side has them. Nothing if the configuration is refused so.
  std::optional<Tally> Play(Behaviours undone) {
    Echo echo = side_.echo;
    RunOptions options = side_.options;
    options.guide = &echo;
    options.switched.insert(options.switched.end(), undone.begin(), undone.end());
    Run run(side_.workspace, options);
    if (run.simulation() == nullptr) return std::nullopt;
    const size_t before = attempted_;
    cancelled_ = !Finish(run, [&](const Progress& progress) {
      attempted_ = before + progress.attempted;
      return !on_progress_ || on_progress_(attempted_, 0);
    });
    if (cancelled_) return std::nullopt;
    Diff diff;
    CompareRosters(side_.first_roster, TakeRoster(run, run.GetResult(), side_.former_names), diff);
    return TallyOf(diff.changes);
  }

  // Calls `found` for each behaviour for which `play` gives something else than `usual`. Most have no effect
  // on one input, so they are tried by halves.
  template <typename PlayWith, typename Found>
  void Bisect(Behaviours behaviours, const Tally& usual, const PlayWith& play, const Found& found) {
    if (behaviours.empty() || cancelled_) return;
    const std::optional<Tally> tally = play(behaviours);
    if (tally == usual) return;
    if (behaviours.size() > 1) {
      Bisect(behaviours.first(behaviours.size() / 2), usual, play, found);
      Bisect(behaviours.subspan(behaviours.size() / 2), usual, play, found);
    } else if (tally) {
      found(behaviours[0], *tally);
    }
  }

 private:
  const SecondSide& side_;
  const OnProgress& on_progress_;
  size_t attempted_ = 0;
  bool cancelled_ = false;
};

// Names the behaviour in as many of each subject's open changes as `with` has more than `without`.
void Blame(Behaviour behaviour, const Tally& with, const Tally& without,
           const std::vector<PodChange*>& open) {
  const config::BehaviourInfo& info = config::InfoOf(behaviour);
  std::map<Subject, size_t> blamed;
  for (PodChange* change : open) {
    const Subject subject = SubjectOf(*change);
    if (CountOf(without, subject) + blamed[subject]++ < CountOf(with, subject))
      change->behaviours.push_back({std::string(info.name), std::string(info.description)});
  }
}

std::vector<PodChange*> Unexplained(std::vector<PodChange>& changes) {
  std::vector<PodChange*> open;
  for (PodChange& change : changes) {
    if (change.behaviours.empty()) open.push_back(&change);
  }
  return open;
}

}  // namespace

void NameGates(const simulation::Input& before, const simulation::Input& after,
               std::vector<PodChange>& changes) {
  std::map<std::string_view, std::set<std::string>> by_behaviour;
  for (const simulation::Input* side : {&before, &after}) {
    if (side->feature_gates.empty()) continue;
    const std::vector<config::FeatureGate> gates = config::SwitchableGatesOf(*side->release);
    const config::Release& by_default = *config::FindRelease(side->release->name);
    for (const config::BehaviourInfo& info : config::Behaviours()) {
      if (side->release->Has(info.behaviour) == by_default.Has(info.behaviour)) continue;
      for (const std::string_view name : config::GatesBehind(info.behaviour, by_default)) {
        const config::FeatureGate& gate = *std::ranges::find(gates, name, &config::FeatureGate::name);
        if (gate.IsOn(side->feature_gates) != gate.is_on) by_behaviour[info.name].emplace(name);
      }
    }
  }
  for (PodChange& change : changes) {
    for (NamedBehaviour& one : change.behaviours)
      one.feature_gates.assign(by_behaviour[one.name].begin(), by_behaviour[one.name].end());
  }
}

bool NameBehaviours(const config::Release& before, const config::Release& after, const SecondSide& side,
                    const OnProgress& on_progress, std::vector<PodChange>& changes) {
  std::vector<Behaviour> differing;
  for (const config::BehaviourInfo& info : config::Behaviours()) {
    if (before.Has(info.behaviour) != after.Has(info.behaviour)) differing.push_back(info.behaviour);
  }
  Search search(side, on_progress);
  const Tally all = TallyOf(changes);

  // A behaviour causes a change that does not happen when it alone is undone.
  std::vector<PodChange*> open = Unexplained(changes);
  search.Bisect(
      differing, all, [&](Behaviours some) { return search.Play(some); },
      [&](Behaviour one, const Tally& without) { Blame(one, all, without, open); });
  open = Unexplained(changes);
  if (open.empty() || search.cancelled()) return !search.cancelled();

  // Where either of two would be enough, undoing one shows nothing. So each is also tried as the only one.
  if (const std::optional<Tally> none = search.Play(differing); none && *none != all) {
    const auto play_only = [&](Behaviours some) {
      std::vector<Behaviour> others;
      std::ranges::set_difference(differing, some, std::back_inserter(others));
      return search.Play(others);
    };
    search.Bisect(differing, *none, play_only,
                  [&](Behaviour one, const Tally& with) { Blame(one, with, *none, open); });
  }
  return !search.cancelled();
}

}  // namespace schedlab::answers
