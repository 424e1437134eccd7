#include "config/behaviours.h"
#include "plugins/dynamic_resources/explain.h"
#include "plugins/dynamic_resources/filter.h"
#include "plugins/dynamic_resources/reservation.h"
#include "plugins/dynamic_resources/score.h"
#include "plugins/plugins.h"

namespace schedlab::plugins {
namespace {

struct DynamicResourcesArgs : config::Args {
  bool may_time_out = false;
  std::optional<api::Duration> filter_timeout;
  std::optional<api::Duration> binding_timeout;  // Only in a release that has it.

  std::vector<config::Argument> Members() override {
    if (!binding_timeout) return {{"filterTimeout", filter_timeout}};
    return {{"filterTimeout", filter_timeout}, {"bindingTimeout", binding_timeout}};
  }

  void Validate(const api::Path& path, api::FieldErrors& errors) const override {
    if (filter_timeout && !may_time_out) {  // The gate's name is in kube-scheduler's spelling.
      errors.Forbidden(path.Child("filterTimeout"), "DRASchedulingFilterTimeout feature gate is disabled");
    } else if (filter_timeout && *filter_timeout < api::Duration{}) {
      errors.Invalid(path.Child("filterTimeout"), filter_timeout->ToString(), "must be zero or positive");
    }
    if (binding_timeout && *binding_timeout < api::Duration::Seconds(1))
      errors.Invalid(path.Child("bindingTimeout"), binding_timeout->ToString(), "must be at least 1 second");
  }
};

constexpr int64_t kBindingSeconds = 600;

std::shared_ptr<config::Args> DynamicResourcesArgsOf(const config::Release& release) {
  if (!release.Has(config::Behaviour::kDynamicResources)) return nullptr;
  auto args = std::make_shared<DynamicResourcesArgs>();
  args->may_time_out = release.Has(config::Behaviour::kFilterTimeout);
  if (args->may_time_out) args->filter_timeout = api::Duration::Seconds(10);
  if (release.Has(config::Behaviour::kBindingTimeout))
    args->binding_timeout = api::Duration::Seconds(kBindingSeconds);
  return args;
}

uint64_t SearchLimitOf(const DynamicResourcesArgs& args) {
  constexpr uint64_t kUnlimited = uint64_t{1} << 56;
  if (!args.filter_timeout || *args.filter_timeout <= api::Duration{}) return kUnlimited;
  return args.filter_timeout->nanoseconds / (1'000'000'000 / dra::Search::kStepsPerSecond);
}

class DynamicResources : public Plugin,
                         public PreEnqueuePlugin,
                         public PreFilterPlugin,
                         public FilterPlugin,
                         public PostFilterPlugin,
                         public ReservePlugin,
                         public PreBindPlugin,
                         public ExplainingPlugin {
 public:
  explicit DynamicResources(const PluginContext& context)
      : enabled_(context.release.Has(config::Behaviour::kDynamicResources)),
        args_(enabled_ ? context.args.Of<DynamicResourcesArgs>() : DynamicResourcesArgs()),
        state_(SearchLimitOf(args_)) {}

  Status PreEnqueue(const Cycle& cycle) override {
    if (!enabled_ || cycle.spec().resource_claims.empty()) return {};
    return Refuse(dra::FindClaims(cycle.cluster(), cycle.pod(), enqueued_));
  }

  Status PreFilter(const Cycle& cycle, NodeNames&) override {
    runs_pre_filter_ = true;
    bool& has_claims = has_claims_.Write(cycle);
    has_claims = false;
    if (!enabled_ || (cycle.spec().resource_claims.empty() && cycle.cluster().devices().empty()))
      return Status::Skip();
    state_.Read(cycle);
    has_claims = !state_.empty();
    return has_claims || state_.obstacle ? Refuse(state_.obstacle) : Status::Skip();
  }

  void Filter(const Cycle& cycle, NodeFilter& nodes) override {
    if (HasClaims(cycle)) {
      dra::FilterNodes(cycle, state_, nodes,
                       args_.binding_timeout.value_or(api::Duration::Seconds(kBindingSeconds)));
    } else {
      nodes.JudgeAll(RequirePrepared(cycle));
    }
  }

  // After an earlier PreFilter has rejected the pod for good, the error here keeps preemption from running.
  Status PostFilter(Cycle& cycle, const Diagnosis&, PostFilterResult&) override {
    const auto did_nothing = [&](const char* why) {
      const bool quiet = cycle.cluster().release().Has(config::Behaviour::kQuietDevicePostFilter);
      return quiet ? Status{Code::kUnschedulable} : Status::Unschedulable(why);
    };
    if (!enabled_) return did_nothing("plugin disabled");
    if (Status status = RequirePrepared(cycle); !status.ok()) return status;
    if (!HasClaims(cycle)) return did_nothing("no new claims to deallocate");
    WarnOfLimit(cycle);
    for (size_t at = 0; at < state_.claims.size(); ++at) {
      const api::ResourceClaim& claim = *state_.claims[at].object;
      const auto is_pod = [&](const auto& user) { return user.Names(cycle.pod().metadata); };
      if (state_.unavailable[at] == 0 || !std::ranges::all_of(claim.status.reserved_for, is_pod)) continue;
      dra::Deallocate(cycle.handle().cluster, claim);
      return Status::Unschedulable("deallocation of ResourceClaim completed");
    }
    if (!state_.extended.leftover) return did_nothing("still not schedulable");
    cycle.handle().cluster.Delete(state_.extended.leftover);
    return Status::Unschedulable("deletion of ResourceClaim completed");
  }

  Status Reserve(Cycle& cycle, NodeId node) override {
    if (!HasClaims(cycle)) return RequirePrepared(cycle);
    WarnOfLimit(cycle);
    // An extender may choose a node that Filter has turned down.
    if (!state_.filtered || state_.VerdictOn(cycle, node).outcome != dra::Search::Outcome::kFound) {
      return std::ranges::all_of(state_.claims, &dra::PodClaim::allocated)
                 ? Status()
                 : Status::Error("claim allocation not found for node");
    }
    reserved_[cycle.info().id] = dra::Assume(cycle, state_, node);
    return {};
  }

  void Unreserve(Cycle& cycle, NodeId) override {
    if (enabled_) dra::Withdraw(cycle, ReservationOf(cycle));
  }

  Status PreBind(Cycle& cycle, NodeId) override {
    if (!enabled_) return {};
    if (!runs_pre_filter_) return Status::Error("not found");
    if (cycle.spec().resource_claims.empty() && reserved_.empty()) return {};
    return dra::Confirm(cycle, ReservationOf(cycle));
  }

  void ExplainRejection(Inquiry& inquiry) override {
    if (inquiry.ground == Ground::kDeviceClaim || HasClaims(inquiry.cycle))
      dra::ExplainRejection(inquiry, state_);
  }

  std::vector<std::string> ExplainPlacement(const Cycle& cycle, NodeId node) override {
    return HasClaims(cycle) ? dra::ExplainChoices(cycle, state_, node) : std::vector<std::string>();
  }

 protected:
  // Otherwise the state is another cycle's.
  bool HasClaims(const Cycle& cycle) {
    const bool* has_claims = has_claims_.Read(cycle);
    return has_claims != nullptr && *has_claims;
  }
  Status RequirePrepared(const Cycle& cycle) {
    return !enabled_ || has_claims_.Read(cycle) != nullptr ? Status() : Status::Error("not found");
  }
  dra::State& state() { return state_; }

 private:
  static Status Refuse(const std::optional<dra::Obstacle>& obstacle) {
    if (!obstacle) return {};
    return {.code = Code::kUnschedulableAndUnresolvable,
            .reasons = {obstacle->message},
            .ground = Ground::kDeviceClaim};
  }

  dra::Reservation& ReservationOf(const Cycle& cycle) {
    return binding_.Ensure(cycle, [&](dra::Reservation& out) {
      const auto reserved = reserved_.extract(cycle.info().id);
      out = reserved.empty() ? dra::Reservation() : std::move(reserved.mapped());
    });
  }

  void WarnOfLimit(Cycle& cycle) const {
    if (!state_.met_limit) return;
    cycle.handle().Warn("device-search-limit",
                        "on some node " + dra::DescribeLimit(state_.search) +
                            "; that stands for kube-scheduler's filterTimeout, which goes by the clock, so a "
                            "real search may end sooner or later",
                        cycle.pod().metadata.origin);
  }

  bool enabled_;  // An older release lets a profile name the plugin, which then does nothing.
  DynamicResourcesArgs args_;
  dra::State state_;
  CycleState<bool> has_claims_;
  std::vector<dra::PodClaim> enqueued_;  // A buffer.
  bool runs_pre_filter_ = false;         // For PreBind, which comes too late to read a CycleState.
  std::map<PodId, dra::Reservation> reserved_;
  CycleState<dra::Reservation> binding_;  // From PreBind on.
};

// It prefers the nodes on which requests get an early entry of their firstAvailable.
class ScoringDynamicResources : public DynamicResources, public ScorePlugin {
 public:
  using DynamicResources::DynamicResources;

  std::optional<int64_t> FlatScore(const Cycle& cycle) override {
    const bool flat = HasClaims(cycle) ? !dra::HasChoices(state()) : RequirePrepared(cycle).ok();
    return flat ? std::optional(0) : std::nullopt;
  }

  Status Score(const Cycle& cycle, std::span<const NodeId> nodes, std::span<int64_t> scores) override {
    if (HasClaims(cycle)) dra::ScoreChoices(cycle, state(), nodes, scores);
    return RequirePrepared(cycle);
  }

  Status NormalizeScore(const Cycle&, std::span<const NodeId>, std::span<int64_t> scores) override {
    DefaultNormalizeScore(scores, /*reverse=*/false);
    return {};
  }

  Merit ExplainScore(const Contest& contest) const override {
    return {"it has the devices of an earlier choice in a firstAvailable",
            contest.Figures("points for its choices of devices")};
  }
};

}  // namespace

extern const PluginDescriptor kDynamicResources = {
    "DynamicResources",
    "Rejects nodes on which the pod's resource claims cannot get their devices, or cannot reach those that "
    "they have. Once a node is chosen, it allocates the claims. From 1.35 it prefers nodes that have an "
    "earlier entry of a firstAvailable.",
    Class<DynamicResources>, DynamicResourcesArgsOf};

extern const PluginDescriptor kScoringDynamicResources = {
    kDynamicResources.name, kDynamicResources.manual, Class<ScoringDynamicResources>, DynamicResourcesArgsOf};

}  // namespace schedlab::plugins
