#include "answers/scale_down/search.h"

#include <set>

#include "answers/scale_down/levers.h"

namespace schedlab::scale_down {
namespace {

// In the units of Plan::work. A cluster of 100 nodes gets through some fifty trials, and one of 1,000 a few.
constexpr size_t kMostWorkOnFixes = 40'000;

// Levers that are pulled together.
struct Guess {
  std::map<std::string, Lever> levers;  // By family.
  size_t hopes = 0;                     // How many nodes it is meant for.

  std::string Families() const {
    std::string text;
    for (const auto& [family, lever] : levers) text += family + "\n";
    return text;
  }
  int Steps() const {
    int sum = 0;
    for (const auto& [family, lever] : levers) sum += lever.step;
    return sum;
  }
};

struct Proved {
  const Guess* guess;
  ScaleDownFix fix;
  std::vector<NodeId> nodes;
};

// Those that are meant for the most nodes come first.
std::vector<Guess> MakeGuesses(const World& world,
                               const std::vector<std::pair<NodeId, std::vector<autoscaler::Hold>>>& holds) {
  const autoscaler::Census census(world.pools, world.snapshot.nodes());
  std::vector<Guess> guesses;
  std::map<std::pair<std::string, int>, size_t> known;
  for (const auto& [node, own] : holds) {
    Guess guess;
    const bool lifts_all = std::ranges::all_of(own, [&, id = node](const autoscaler::Hold& hold) {
      std::optional<Lever> lever = LeverFor(world, census, id, hold);
      if (lever) guess.levers.emplace(lever->family, *lever);
      return lever.has_value();
    });
    if (!lifts_all || own.empty()) continue;
    const auto [at, is_new] = known.try_emplace({guess.Families(), guess.Steps()}, guesses.size());
    if (is_new) guesses.push_back(std::move(guess));
    ++guesses[at->second].hopes;
  }
  std::ranges::stable_sort(guesses, std::greater(), [](const Guess& one) {
    return static_cast<double>(one.hopes) / static_cast<double>(one.levers.size());
  });
  return guesses;
}

// By money where every fix has a price, and otherwise by nodes.
void Rank(std::vector<Proved>& proved) {
  const bool priced =
      std::ranges::all_of(proved, [](const Proved& one) { return one.fix.saving.has_value(); });
  const auto worth = [&](const Proved& one) {
    return (priced ? *one.fix.saving : static_cast<double>(one.fix.freed)) /
           static_cast<double>(one.fix.changes.size());
  };
  std::ranges::stable_sort(proved, {},
                           [&](const Proved& one) { return std::pair(-worth(one), one.guess->Steps()); });
  std::set<std::string> families;
  for (Proved& one : proved) one.fix.leading = families.insert(one.guess->Families()).second;
  std::ranges::stable_partition(proved, [](const Proved& one) { return one.fix.leading; });
}

}  // namespace

bool FindFixes(const Run& run, const World& world, const Plan& plan,
               const std::vector<std::pair<NodeId, std::vector<autoscaler::Hold>>>& holds,
               const OnProgress& on_progress, ScaleDown& out) {
  const std::vector<Guess> guesses = MakeGuesses(world, holds);
  if (guesses.empty()) return true;
  const fixes::Documents documents(run.input());
  const cluster::NodeTable& nodes = world.snapshot.nodes();
  std::vector<Proved> proved;
  size_t work = 0;
  for (const Guess& guess : guesses) {
    if (on_progress && !on_progress(&guess - guesses.data(), guesses.size())) return false;
    out.cut_short = work > 0 && work + plan.work > kMostWorkOnFixes;
    if (out.cut_short) break;
    World changed = world;
    for (const auto& [family, lever] : guess.levers) lever.pull(changed);
    const Plan after(changed);
    work += after.work;
    if (after.removable <= plan.removable) continue;
    Proved& one = proved.emplace_back(Proved{&guess, {.freed = after.removable - plan.removable}});
    if (after.priced && plan.priced) one.fix.saving = after.saving - plan.saving;
    for (const NodeId node : nodes.in_arrival_order()) {
      if (!after.IsRemovable(node) || plan.IsRemovable(node)) continue;
      one.nodes.push_back(node);
      one.fix.nodes.push_back(nodes.NameOf(node));
    }
    Recipe recipe(*run.simulation(), documents, one.fix);
    for (const auto& [family, lever] : guess.levers) lever.write(after, recipe);
    recipe.Finish();
  }
  Rank(proved);

  std::map<NodeId, size_t> smallest;
  const auto size_of = [&](size_t index) {
    return std::pair(proved[index].fix.changes.size(), proved[index].guess->Steps());
  };
  for (size_t i = 0; i < proved.size(); ++i) {
    for (const NodeId node : proved[i].nodes) {
      if (size_t& known = smallest.try_emplace(node, i).first->second; size_of(i) < size_of(known)) known = i;
    }
  }
  for (size_t i = 0; i < holds.size(); ++i) {
    if (const auto found = smallest.find(holds[i].first); found != smallest.end())
      out.nodes[i].fix = found->second;
  }
  for (Proved& one : proved) out.fixes.push_back(std::move(one.fix));
  return true;
}

}  // namespace schedlab::scale_down
