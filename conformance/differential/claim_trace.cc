#include "differential/claim_trace.h"

#include <algorithm>
#include <cstddef>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "differential/line.h"
#include "differential/stored_form.h"
#include "simulation/replay.h"

namespace schedlab::conformance {
namespace {

class ClaimTracer {
 public:
  explicit ClaimTracer(const simulation::Simulation& simulation)
      : simulation_(simulation), cluster_(simulation.initial_cluster()) {}

  void PrintAll() {
    PrintInput();
    simulation::Replay replay(simulation_);
    for (PrintMoment(); cluster_.moment() < simulation_.cluster().moment(); PrintMoment()) {
      const store::Change change = replay.ChangeAt(cluster_.moment());
      cluster_.Apply(change);
      std::visit([this](const auto& one) { this->See(one); }, change);
    }
  }

 private:
  void PrintInput() {
    const api::Objects& objects = simulation_.input().admitted.objects;
    objects.ForEach([&](const api::Object& object) {
      if (!std::holds_alternative<api::Ref<api::ResourceClaim>>(object)) PrintObject("store", {0, object});
    });
    // Pods come before the claims that name them by uid.
    for (cluster::PodId pod = 0; pod < cluster_.end_of_pods(); ++pod) {
      PrintPod(pod);
      if (cluster_.IsBound(pod)) PrintBound(pod);
      if (cluster_.StateOf(pod).terminating) PrintEnd("stopping", pod);
    }
    for (const auto& claim : objects.All<api::ResourceClaim>()) PrintClaim("store", claim, false);
    Print("start", Json::Map());
  }

  // What has happened since the last change, in the order of time.
  void PrintMoment() {
    const size_t moment = cluster_.moment();
    const auto& checkpoints = simulation_.checkpoints();
    for (; checkpoint_ < checkpoints.size() && checkpoints[checkpoint_].moment == moment; ++checkpoint_) {
      PrintTicks(checkpoints[checkpoint_].time);
      Print("settled", Json::Map({{"step", checkpoint_}}));
    }
    PrintTicks(simulation_.scheduler().handle().now);
    const auto& attempts = simulation_.scheduler().attempts();
    follows_attempt_ = false;
    for (; attempt_ < attempts.size() && attempts[attempt_].moment == moment; ++attempt_) {
      if (std::exchange(follows_attempt_, true)) continue;
      Print("attempt", Json::Map({{"pod", cluster_.pods()[attempts[attempt_].pod].pod->metadata.Key()}}));
    }
  }

  void PrintTicks(api::Time until) {
    const std::vector<simulation::Tick>& ticks = simulation_.ticks();
    for (; tick_ < ticks.size() && ticks[tick_].moment <= cluster_.moment() && ticks[tick_].time <= until;
         ++tick_) {
      const int64_t nanoseconds = ticks[tick_].time.nanoseconds - ticks.front().time.nanoseconds;
      Print("time", Json::Map({{"seconds", nanoseconds / api::Duration::Seconds(1).nanoseconds}}));
    }
  }

  void See(const auto& /*change*/) {}
  void See(const store::Place& place) {
    if (cluster_.IsBound(place.pod)) PrintBound(place.pod);
  }
  void See(const store::Start& start) {
    if (!cluster_.StateOf(start.pod).pinned) PrintBound(start.pod);
  }
  void See(const store::Terminate& terminate) { PrintEnd("stopping", terminate.pod); }

  void See(const store::Create& create) {
    if (create.As<api::Pod>() != nullptr) return PrintPod(create.id);
    const auto* claim = create.As<api::ResourceClaim>();
    if (claim == nullptr) return PrintObject("store", create);
    PrintClaim("store", create.object, claim->metadata.annotations.Has(api::kAnnotationPodClaimName));
  }

  void See(const store::Update& update) {
    if (update.As<api::Pod>() != nullptr) return PrintPod(update.id);
    const auto* claim = update.As<api::ResourceClaim>();
    if (claim == nullptr) return PrintObject("store", update);
    const api::ResourceClaim& before = *std::get<api::Ref<api::ResourceClaim>>(*update.before);
    PrintClaim("store", update.object, !IsSchedulers(before, *claim));
  }

  void See(const store::Delete& deletion) {
    if (deletion.As<api::Pod>() != nullptr) return PrintEnd("gone", deletion.id);
    const auto* claim = deletion.As<api::ResourceClaim>();
    if (claim == nullptr) return PrintObject("drop", deletion);
    PrintClaim("drop", deletion.object, !claim->metadata.owner_references.empty() && !follows_attempt_);
  }

  // The scheduler allocates, reserves for a pod that it has assumed and takes that back, and deallocates in
  // PostFilter.
  bool IsSchedulers(const api::ResourceClaim& before, const api::ResourceClaim& after) const {
    const auto differs_in_assumed_pod = [&](const api::ResourceClaim& one, const api::ResourceClaim& other) {
      return std::ranges::any_of(one.status.reserved_for, [&](const auto& consumer) {
        const auto pod =
            cluster_.store().TableOf<api::Pod>().Find({}, one.metadata.namespace_name, consumer.name);
        return pod && cluster_.IsPlaced(*pod) && !cluster_.IsBound(*pod) &&
               !api::Contains(other.status.reserved_for, consumer);
      });
    };
    return follows_attempt_ || (after.status.allocation && !before.status.allocation) ||
           differs_in_assumed_pod(before, after) || differs_in_assumed_pod(after, before);
  }

  void PrintObject(std::string_view key, const store::Write& write) const {
    const std::string_view kind = api::MetadataOf(write.object).kind;
    if (kind == "Namespace" || api::FindKind(kind)->api_version.starts_with("resource.k8s.io/"))
      Print(key, StoredForm(cluster_.store(), write.object));
  }

  void PrintClaim(std::string_view key, const api::Object& claim, bool by_controller) const {
    Json out = StoredForm(cluster_.store(), claim);
    out["writer"] = by_controller ? "controller" : "other";
    Print(key, std::move(out));
  }

  void PrintPod(cluster::PodId pod) const {
    Print("pod", Json::Map({{"id", pod}, {"stored", StoredForm(cluster_, pod)}}));
  }

  void PrintBound(cluster::PodId pod) const {
    Print("bound", Json::Map({{"id", pod}, {"node", cluster_.nodes().NameOf(cluster_.StateOf(pod).node)}}));
  }

  void PrintEnd(std::string_view key, cluster::PodId pod) const {
    Json out = Json::Map({{"id", pod}, {"evicted", false}, {"finished", false}});
    const auto& departures = simulation_.history().departures;
    if (const auto found = departures.find(pod); found != departures.end()) {
      const controllers::Departure& why = found->second;
      out["evicted"] = why.reason == "DeviceTaintManagerEviction";
      out["finished"] = why.outcome == PodOutcome::kSucceeded || why.outcome == PodOutcome::kFailed;
    }
    Print(key, std::move(out));
  }

  const simulation::Simulation& simulation_;
  cluster::Cluster cluster_;
  size_t checkpoint_ = 0;  // These three count those that have been printed.
  size_t tick_ = 0;
  size_t attempt_ = 0;
  bool follows_attempt_ = false;  // The change is the first after an attempt.
};

}  // namespace

void PrintClaimTrace(const simulation::Simulation& simulation) { ClaimTracer(simulation).PrintAll(); }

}  // namespace schedlab::conformance
