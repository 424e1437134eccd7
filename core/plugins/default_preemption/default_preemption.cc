#include "config/behaviours.h"
#include "framework/framework.h"
#include "plugins/default_preemption/dry_run.h"
#include "plugins/plugins.h"

namespace schedlab::plugins {
namespace {

constexpr auto kSearch = framework::Guide::Search::kPreemption;

// Empty if no node failed with an error.
std::string ErrorsIn(const Diagnosis& failures) {
  std::vector<std::string> errors;
  for (const Rejection& one : failures.rejections()) {
    if (one.code == Code::kError && !api::Contains(errors, one.message)) errors.emplace_back(one.message);
  }
  return errors.size() > 1 ? "[" + api::Join(errors, ", ") + "]" : api::Join(errors, "");
}

class DefaultPreemption : public Plugin, public PreEnqueuePlugin, public PostFilterPlugin {
 public:
  explicit DefaultPreemption(const PluginContext& context)
      : args_(context.args.Of<DefaultPreemptionArgs>()) {}

  // kube-scheduler holds a preemptor back while its calls to evict are under way. Here they take no time.
  Status PreEnqueue(const Cycle&) override { return {}; }

  Status PostFilter(Cycle& cycle, const Diagnosis& diagnosis, PostFilterResult& result) override {
    if (cycle.metrics() != nullptr) cycle.metrics()->CountPreemptionAttempt();
    Status status = Preempt(cycle, diagnosis, result);
    if (!status.reasons.empty()) status.reasons = {"preemption: " + status.Message()};
    return status;
  }

 private:
  Status Preempt(Cycle& cycle, const Diagnosis& diagnosis, PostFilterResult& result) {
    if (const std::string_view why = Ineligibility(cycle, diagnosis); !why.empty()) {
      return Status::Unschedulable(std::string(why));
    }
    Options options = FindOptions(cycle, diagnosis);
    if (options.empty()) {
      if (std::string errors = ErrorsIn(failures_); !errors.empty()) return Status::Error(std::move(errors));
      failures_.SetAbsentStatus(Status::Unresolvable("Preemption is not helpful for scheduling"));
      result.nominated_node = cluster::kNoNode;
      result.grounds = failures_.grounds();
      return Status::Unschedulable(failures_.Summary(cycle.nodes().count()));
    }
    if (Status status = AskExtenders(cycle, options); !status.ok()) return status;
    if (options.empty()) return Status::Unschedulable("no candidate node for preemption");
    KeepBest(options);
    result.tied.reserve(options.size());
    for (const Option* option : options) result.tied.push_back(option->node);
    NodeId chosen = result.tied[cycle.handle().random.Below(options.size())];
    if (framework::Guide* guide = cycle.handle().guide)
      chosen = guide->Choose(cycle.cluster(), cycle.info().id, kSearch, result.tied, chosen);
    result.nominated_node = chosen;
    result.victims =
        options[std::ranges::find(result.tied, chosen) - result.tied.begin()]->candidate->victims;
    Status found;
    if (cycle.cluster().release().Has(config::Behaviour::kPreemptionMessage)) {
      found.reasons = {fmt::format("found a potential placement for pod on node {}, preempting {} victims",
                                   cycle.nodes().NameOf(chosen), result.victims.size())};
    }
    return found;
  }

  Status AskExtenders(Cycle& cycle, Options& options) {
    if (cycle.handle().extenders.empty()) return {};
    std::vector<Candidate> candidates = CandidatesOf(options);
    if (Status status = ProcessPreemption(cycle, candidates); !status.ok()) return status;
    revised_.clear();
    for (const Candidate& candidate : candidates)
      revised_.push_back({HarmOf(cycle, candidate), candidate.node, candidate});
    options.clear();
    for (const Option& option : revised_) options.push_back(&option);
    return {};
  }

  Options FindOptions(Cycle& cycle, const Diagnosis& diagnosis) {
    failures_.Clear();
    potential_.clear();
    const cluster::NodeOrder& order = cycle.nodes().order();
    const NodeSet resolvable = diagnosis.Resolvable(cycle.nodes().all());
    order.Append(resolvable, potential_);
    if (potential_.empty()) return {};
    size_t offset = cycle.handle().random.Below(potential_.size());
    if (framework::Guide* guide = cycle.handle().guide) {
      const NodeId start = guide->Start(cycle.cluster(), cycle.info().id, kSearch, potential_[offset]);
      offset = std::ranges::lower_bound(potential_, order.PositionOf(start), {},
                                        [&](NodeId node) { return order.PositionOf(node); }) -
               potential_.begin();
    }
    return DryRunPreemption(cycle, args_, potential_, resolvable, offset, failures_, memo_);
  }

  DefaultPreemptionArgs args_;
  std::vector<NodeId> potential_;
  Diagnosis failures_;
  DryRunMemo memo_;
  std::vector<Option> revised_;
};

}  // namespace

bool Preempts(const Cycle& cycle) {
  return std::ranges::any_of(cycle.framework().plugins().At<PostFilterPlugin>(), [](const auto& one) {
    return dynamic_cast<DefaultPreemption*>(one.plugin) != nullptr;
  });
}

void DefaultPreemptionArgs::Validate(const api::Path& path, api::FieldErrors& errors) const {
  const api::Path percentage = path.Child("minCandidateNodesPercentage");
  const api::Path absolute = path.Child("minCandidateNodesAbsolute");
  config::ValidateRange(min_candidate_nodes_percentage, 100, percentage, errors);
  if (min_candidate_nodes_absolute < 0) {
    errors.Invalid(absolute, min_candidate_nodes_absolute, "not in valid range [0, inf)");
  }
  if (min_candidate_nodes_percentage == 0 && min_candidate_nodes_absolute == 0) {
    errors.Invalid(percentage, int64_t{0}, "cannot be zero at the same time as minCandidateNodesAbsolute");
    errors.Invalid(absolute, int64_t{0}, "cannot be zero at the same time as minCandidateNodesPercentage");
  }
}

extern const PluginDescriptor kDefaultPreemption = {
    "DefaultPreemption",
    "Makes room for a pod that fits nowhere by evicting pods of lower priority from one node.",
    Class<DefaultPreemption>, Arguments<DefaultPreemptionArgs>};

}  // namespace schedlab::plugins
