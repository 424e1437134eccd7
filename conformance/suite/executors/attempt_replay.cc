#include "suite/executors/attempt_replay.h"

#include <algorithm>
#include <numeric>
#include <span>
#include <string>
#include <utility>
#include <variant>

#include "plugins/default_preemption/candidates.h"
#include "suite/executors/allocation_json.h"

namespace schedlab::conformance {
namespace {

using cluster::kNoNode;
using cluster::NodeId;
using cluster::PodId;
using plugins::Candidate;

Json Sorted(std::vector<std::string> names) {
  std::ranges::sort(names);
  return names;
}

Json Names(const cluster::Cluster& cluster, const std::vector<PodId>& pods) {
  std::vector<std::string> names;
  names.reserve(pods.size());
  for (const PodId pod : pods) names.push_back(cluster.pods()[pod].pod->metadata.Key());
  return Sorted(std::move(names));
}

// By claim, the size of the volume that Reserve took for it. Kubernetes draws among volumes of one size.
Json MatchedVolumes(const store::Pages<store::Change>& journal, size_t after_placing) {
  Json sizes = Json::Map();
  for (size_t moment = after_placing; moment < journal.size(); ++moment) {
    if (store::MatchPut<api::PersistentVolumeClaim>(journal[moment]) != nullptr) continue;
    const store::Write* put = store::MatchPut<api::PersistentVolume>(journal[moment]);
    if (put == nullptr) break;
    const auto* volume = put->As<api::PersistentVolume>();
    const document::Value size = volume->metadata.origin["spec"]["capacity"]["storage"];
    const auto& claim = volume->claim_ref;
    if (size.exists() && claim) sizes[claim->namespace_name + "/" + claim->name] = Json::Of(size);
  }
  return sizes;
}

bool HadAllocation(const store::Change& change) {
  const auto* update = store::Match<store::Update, api::ResourceClaim>(change);
  return update != nullptr && std::get<api::Ref<api::ResourceClaim>>(*update->before)->status.allocation;
}

// By claim, the devices that it was given for the pod that has just been placed.
void PutAllocations(const store::Pages<store::Change>& journal, size_t after_placing, Json& out) {
  for (size_t moment = after_placing; moment < journal.size() && store::IsWrite(journal[moment]); ++moment) {
    const store::Write* put = store::MatchPut<api::ResourceClaim>(journal[moment]);
    if (put == nullptr || HadAllocation(journal[moment])) continue;
    const auto* claim = put->As<api::ResourceClaim>();
    if (!claim->status.allocation) continue;
    const bool is_extended = claim->metadata.annotations.Has(api::kAnnotationExtendedResourceClaim);
    out["claims"][is_extended ? "<extended-resources>" : claim->metadata.name] =
        ComparedAllocation(*claim->status.allocation);
  }
}

// Preemption takes the best of a random sample, so any candidate may win that enough others are no better
// than.
std::vector<Candidate> PossibleChoices(framework::Cycle& cycle, const framework::Diagnosis& diagnosis,
                                       const plugins::DefaultPreemptionArgs& args) {
  const cluster::NodeSet potential = diagnosis.Resolvable(cycle.nodes().all());
  std::vector<Candidate> rest;
  framework::Diagnosis failures;
  potential.ForEach([&](NodeId node) {
    if (auto candidate = plugins::SelectVictimsOnNode(cycle, node, failures))
      rest.push_back(std::move(*candidate));
  });
  const size_t sample = std::max({size_t{1}, potential.Count() * args.min_candidate_nodes_percentage / 100,
                                  static_cast<size_t>(args.min_candidate_nodes_absolute)});
  std::vector<Candidate> possible;
  do {
    std::vector<plugins::Option> all;
    all.reserve(rest.size());
    plugins::Options options;
    options.reserve(rest.size());
    for (const Candidate& one : rest)
      options.push_back(&all.emplace_back(plugins::Option{plugins::HarmOf(cycle, one), one.node, one}));
    plugins::KeepBest(options);
    const std::vector<Candidate> best = plugins::CandidatesOf(options);
    std::erase_if(rest, [&](const Candidate& one) {
      return std::ranges::find(best, one.node, &Candidate::node) != best.end();
    });
    possible.insert(possible.end(), best.begin(), best.end());
  } while (rest.size() >= sample);
  return possible;
}

}  // namespace

AttemptReplay::AttemptReplay(Run& run)
    : run_(&run),
      handle_{simulation().initial_cluster(),
              {},
              framework::Random(0),
              {},
              simulation().scheduler().handle().extenders},
      profiles_(simulation().scheduler().profiles()) {}

std::optional<Json> AttemptReplay::Next(const OnChange& on_change) {
  while (simulation().scheduler().attempts().size() == next_) {
    if (run_->Advance(1).done && simulation().scheduler().attempts().size() == next_) return std::nullopt;
  }
  const scheduler::Attempt& attempt = simulation().scheduler().attempts()[next_++];
  const auto& journal = simulation().cluster().store().journal();
  for (; followed_ < attempt.moment; ++followed_) {
    // To run PostFilter again has made its changes to claims already.
    if (followed_ == cluster().moment()) handle_.cluster.Apply(journal[followed_]);
    if (on_change) on_change(journal[followed_]);
  }
  handle_.now = attempt.time;
  scheduler::Profile& profile = profiles_[attempt.profile];
  framework::Cycle cycle = profile.framework.Begin(handle_, attempt.pod);
  scheduler::ExtenderCalls extenders(attempt.extender_replies);
  std::vector<framework::PluginScores> scores;
  const framework::Status status =
      search_.Run(cycle, profile.percentage_of_nodes_to_score, attempt.start, extenders, &scores);

  Json out = Json::Map({{"pod", cycle.pod().metadata.Key()}});
  const auto* placed =
      attempt.moment < journal.size() ? std::get_if<store::Place>(&journal[attempt.moment]) : nullptr;
  if (placed != nullptr && placed->pod == attempt.pod) {
    out["outcome"] = "Scheduled";
    out["node"] = cycle.nodes().NameOf(placed->node);
    DescribeChoice(scores, out);
    out["volumes"] = MatchedVolumes(journal, attempt.moment + 1);
    PutAllocations(journal, attempt.moment + 1, out);
  } else {
    DescribeFailure(cycle, attempt, !status.ok(), out);
  }
  return out;
}

void AttemptReplay::DescribeChoice(const std::vector<framework::PluginScores>& scores, Json& out) const {
  const cluster::NodeTable& nodes = cluster().nodes();
  const std::vector<NodeId>& feasible = search_.feasible();
  std::vector<size_t> by_name(feasible.size());
  std::iota(by_name.begin(), by_name.end(), 0);
  std::ranges::sort(by_name, {}, [&](size_t i) -> const std::string& { return nodes.NameOf(feasible[i]); });
  const auto column = [&](const auto& value_at) {
    Json list = Json::List();
    for (const size_t i : by_name) list.Append(value_at(i));
    return list;
  };

  out["evaluated"] = feasible.size() + search_.diagnosis().Rejected(nodes.all()).Count();
  out["feasible"] = column([&](size_t i) { return nodes.NameOf(feasible[i]); });
  out["scores"] = Json::Map();
  for (const framework::PluginScores& one : scores)
    out["scores"][one.plugin] = column([&](size_t i) { return one.normalized[i] * one.weight; });
  out["totals"] =
      search_.totals().empty() ? Json::List() : column([&](size_t i) { return search_.totals()[i]; });
  std::vector<std::string> best;
  for (const NodeId node : search_.best()) best.push_back(nodes.NameOf(node));
  out["best"] = Sorted(std::move(best));
}

void AttemptReplay::DescribeFailure(framework::Cycle& cycle, const scheduler::Attempt& attempt, bool is_error,
                                    Json& out) {
  NodeId nominated = cluster().StateOf(attempt.pod).nominated_node;
  std::vector<PodId> displaced;
  const auto& journal = simulation().cluster().store().journal();
  for (size_t moment = attempt.moment; moment < journal.size(); ++moment) {
    const store::Change& change = journal[moment];
    if (moment == attempt.moment && HadAllocation(change)) {
      out["deallocated"].Append(api::MetadataOf(std::get<store::Update>(change).object).name);
    } else if (const auto* nomination = std::get_if<store::Nominate>(&change)) {
      if (nomination->pod == attempt.pod) {
        nominated = nomination->node;
      } else {
        displaced.push_back(nomination->pod);
      }
    } else if (const auto* told = std::get_if<store::Terminate>(&change);
               told == nullptr || !told->preempted) {
      break;
    }
  }
  framework::PostFilterResult result;
  const bool preempts = !is_error &&
                        cycle.framework().RunPostFilter(cycle, search_.diagnosis(), result).ok() &&
                        !result.victims.empty();
  const char* no_fit = preempts ? "Preempting" : "Unschedulable";
  out["outcome"] = is_error ? "Error" : no_fit;
  out["message"] = attempt.failure;
  out["nominated"] = nominated != kNoNode ? cycle.nodes().NameOf(nominated) : "";
  if (!preempts) return;
  out["victims"] = Victims(cycle, attempt, nominated);
  out["displaced"] = Names(cluster(), displaced);
}

Json AttemptReplay::Victims(framework::Cycle& cycle, const scheduler::Attempt& attempt, NodeId chosen) {
  const std::vector<PodId>& evicted = simulation().scheduler().DecisionOn(attempt.pod)->victims;
  const size_t earlier = std::exchange(earlier_victims_[attempt.pod], evicted.size());
  const config::PluginArgs& args = simulation().input().configuration->profiles[attempt.profile].args;
  Json victims = Json::Map();
  for (Candidate& candidate :
       PossibleChoices(cycle, search_.diagnosis(), args.Of<plugins::DefaultPreemptionArgs>())) {
    if (candidate.node == chosen) {
      // The run's own victims. It lists a pod only once, however often it picks it.
      const auto before = std::span(evicted).first(earlier);
      std::erase_if(candidate.victims, [&](PodId pod) { return !api::Contains(before, pod); });
      candidate.victims.insert(candidate.victims.end(), evicted.begin() + static_cast<ptrdiff_t>(earlier),
                               evicted.end());
    }
    victims[cycle.nodes().NameOf(candidate.node)] = Names(cluster(), candidate.victims);
  }
  return victims;
}

}  // namespace schedlab::conformance
