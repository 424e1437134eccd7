#include "answers/waiting.h"

#include <fmt/format.h>

#include "answers/fixes/goal.h"
#include "document/encoder.h"

namespace schedlab {
namespace {

// Each takes a replay of one attempt.
constexpr size_t kMostExplainedOwners = 200;

// The pods of one owner of which the same is said.
struct WaitingSample {
  std::string owner;
  answers::FoundPod pod;
  size_t count = 0;
};

std::vector<WaitingSample> SamplesOf(const simulation::Simulation& simulation, const Result& result) {
  std::vector<WaitingSample> samples;
  std::map<std::pair<std::string, std::string>, size_t> places;
  const auto add = [&](const std::string& owner, const std::string& message, size_t count,
                       answers::FoundPod pod) {
    const auto [at, is_new] = places.try_emplace({owner, message}, samples.size());
    if (is_new) samples.push_back({owner, std::move(pod)});
    samples[at->second].count += count;
  };
  for (const PodResult& pod : result.pods) {
    if (IsWaiting(pod)) add(fixes::OwnerKeyOf(pod), pod.message, 1, {.result = &pod});
  }
  for (const WorkloadResult& one : result.workloads) {
    if (one.refused)
      add(fixes::OwnerKeyOf(one), one.message,
          static_cast<size_t>(std::max<int64_t>(one.desired - one.updated, 1)), {.refused = &one});
  }
  for (const auto& pods : {fixes::KeptPods(simulation), fixes::StallingPods(simulation)}) {
    for (const cluster::PodId pod : pods) add(fixes::OwnerKeyOf(simulation, pod), "", 1, {.id = pod});
  }
  return samples;
}

// Equal for pods that one thing holds up: the object at the end of their chain, or else the rules that keep
// them off the nodes which they come closest to.
std::string CauseKeyOf(const PodExplanation& one) {
  if (!one.root_causes.empty()) {
    const RootCause& last = one.root_causes.back();
    return fmt::format("{} {}:{}", last.object, last.position.file, last.position.line);
  }
  if (one.groups.empty()) return one.summary.substr(std::min(one.summary.size(), one.pod->name.size()));
  std::string key;
  for (const Blocker& blocker : one.groups[0].blockers)
    key += one.shortages.empty() ? blocker.detail : one.rules[blocker.rule].title;
  return key + (one.cause == Cause::kTooBig ? " too big" : "");
}

std::string QueryOf(const WaitingGroup& group) {
  const PodResult& pod = *group.example.pod;
  return pod.status == PodOutcome::kRejected ? group.owners[0]
                                             : fmt::format("{}/pod/{}", pod.namespace_name, pod.name);
}

}  // namespace

std::optional<Waiting> ExplainWaiting(const Run& run, const WaitingQuestion& question,
                                      const OnProgress& on_progress) {
  const Result result = run.GetResult();
  Waiting out{result.kubernetes, result.seed, result.diagnostics};
  if (run.simulation() == nullptr) return out;
  std::vector<WaitingSample> samples = SamplesOf(*run.simulation(), result);
  std::ranges::stable_sort(samples, std::greater(), &WaitingSample::count);
  std::map<std::string, size_t> places;
  for (size_t i = 0; i < samples.size(); ++i) {
    auto& [owner, pod, count] = samples[i];
    if (i >= kMostExplainedOwners) {
      out.unexplained += count;
      continue;
    }
    if (on_progress && !on_progress(i, std::min(samples.size(), kMostExplainedOwners))) return std::nullopt;
    if (pod.result != nullptr && pod.result->status != PodOutcome::kRejected)
      pod.id = answers::FindPodId(*run.simulation(), pod.result->namespace_name, pod.result->name);
    if (pod.result == nullptr && pod.id) {
      const std::string& name = run.simulation()->cluster().pods()[*pod.id].pod->metadata.name;
      const auto own = std::ranges::find_if(result.pods, [&](const PodResult& one) {
        return one.name == name && fixes::OwnerKeyOf(one) == samples[i].owner;
      });
      if (own != result.pods.end()) pod.result = &*own;
    }
    PodExplanation explanation = answers::ExplainFound(run, result, pod);
    explanation.pod->nodes.reset();
    const auto [at, is_new] = places.try_emplace(CauseKeyOf(explanation), out.groups.size());
    if (is_new) out.groups.push_back({.example = std::move(explanation)});
    WaitingGroup& group = out.groups[at->second];
    if (!api::Contains(group.owners, owner)) group.owners.push_back(owner);
    group.pods += count;
  }
  std::ranges::stable_sort(out.groups, std::greater(), &WaitingGroup::pods);
  for (WaitingGroup& group :
       std::span(out.groups).first(std::min(out.groups.size(), question.groups_with_fixes))) {
    group.example.fixes = FindFixes(run, QueryOf(group), on_progress);
    if (!group.example.fixes) return std::nullopt;
  }
  return out;
}

static void Encode(document::Encoder& out, const WaitingGroup& group) {
  out.Put("owners", group.owners);
  out.Put("pods", group.pods);
  out.Put("example", group.example);
}

void Encode(document::Encoder& out, const Waiting& waiting) {
  out.PutKind("Waiting");
  out.Put("kubernetes", waiting.kubernetes);
  out.Put("seed", waiting.seed);
  out.Put("diagnostics", waiting.diagnostics);
  out.Put("groups", waiting.groups);
  out.Put("unexplained", waiting.unexplained);
}

std::string ToJson(const Waiting& waiting) { return document::Serialize(waiting); }

}  // namespace schedlab
