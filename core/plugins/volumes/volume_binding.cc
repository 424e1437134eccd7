#include "cluster/volume_matching.h"
#include "config/behaviours.h"
#include "plugins/node_resources/args.h"
#include "plugins/volumes/claims.h"
#include "plugins/volumes/pod_volumes.h"
#include "plugins/volumes/provisioning.h"

namespace schedlab::plugins {
namespace {

using Obstacle = BindingPlan::Obstacle;

constexpr Code kCode = Code::kUnschedulableAndUnresolvable;
constexpr Reason kOutOfReach{kCode, "node(s) didn't match PersistentVolume's node affinity",
                             Ground::kVolumeAffinity};
constexpr Reason kAffinityConflict{kCode, "node(s) had volume node affinity conflict",
                                   Ground::kVolumeAffinity};
constexpr Reason kNoVolume{kCode, "node(s) didn't find available persistent volumes to bind",
                           Ground::kNoVolume};
constexpr Reason kNoSpace{kCode, "node(s) did not have enough free storage", Ground::kVolumeUnusable};
constexpr Reason kMissingVolume{kCode,
                                "node(s) unavailable due to one or more pvc(s) bound to non-existent pv(s)",
                                Ground::kVolumeUnusable};

using CapacityShape = std::vector<UtilizationShapePoint>;

// Empty if the release gives no score.
CapacityShape DefaultCapacityShape(const config::Release& release) {
  if (release.Has(config::Behaviour::kStorageCapacityScoring)) return {{0, 10}, {100, 0}};
  if (release.Has(config::Behaviour::kVolumeCapacityPriority)) return {{0, 0}, {100, 10}};
  return {};
}

struct VolumeBindingArgs : config::Args {
  int64_t bind_timeout_seconds = 600;
  CapacityShape default_shape;
  std::optional<CapacityShape> shape;

  explicit VolumeBindingArgs(const config::Release& release) : default_shape(DefaultCapacityShape(release)) {
    VolumeBindingArgs::SetDefaults();
  }

  void SetDefaults() override {
    if (!default_shape.empty() && (!shape || shape->empty())) shape = default_shape;
  }

  std::vector<config::Argument> Members() override {
    return {{"bindTimeoutSeconds", bind_timeout_seconds}, {"shape", shape}};
  }

  void Validate(const api::Path& path, api::FieldErrors& errors) const override {
    if (bind_timeout_seconds < 0) {
      errors.Invalid(path.Child("bindTimeoutSeconds"), bind_timeout_seconds,
                     "invalid BindTimeoutSeconds, should not be a negative value");
    }
    if (!shape) return;
    if (!default_shape.empty()) {
      ValidateShape(*shape, path.Child("shape"), errors);
      return;
    }
    const auto points = TextsOf(*shape, [](const UtilizationShapePoint& point) {
      return fmt::format(R"({{"Utilization":{},"Score":{}}})", point.utilization, point.score);
    });
    errors.Invalid(path.Child("shape"), api::Shown::Verbatim("[" + api::Join(points, ",") + "]"),
                   "unexpected field `shape`, remove it or turn on the feature gate StorageCapacityScoring");
  }
};

bool FindsVolume(const BindingPlan& plan) {
  return std::ranges::any_of(plan.steps, [](const auto& step) { return step.volume != nullptr; });
}

// The mean, over the classes, of what the shape gives for the share of their storage that the claims take.
// Claims that find a volume hide those that would be provisioned.
int64_t ScoreCapacity(const BindingPlan& plan, const CapacityShape& shape, bool counts_provisioning) {
  struct Share {
    int64_t requested = 0;
    int64_t capacity = 0;
  };
  // Sums and products wrap round, as they do in kube-scheduler.
  const auto add = [](int64_t& sum, const api::Quantity& size) {
    sum = static_cast<int64_t>(static_cast<uint64_t>(sum) + static_cast<uint64_t>(size.Value()));
  };
  api::FlatMap<Share> classes;
  const bool finds_volumes = FindsVolume(plan);
  for (const BindingPlan::Step& step : plan.steps) {
    if (step.volume) {
      Share& share = classes[step.volume->storage_class_name];
      add(share.requested, step.claim->Size());
      add(share.capacity, step.volume->Size());
    } else if (step.capacity && counts_provisioning && !finds_volumes) {
      Share& share = classes[step.claim->ClassName()];
      add(share.requested, step.claim->Size());
      share.capacity = step.capacity->capacity.value_or(api::Quantity()).Value();
    }
  }
  if (classes.empty()) return 0;
  int64_t sum = 0;
  for (const auto& [name, share] : classes) {
    const bool is_full = share.capacity <= 0 || share.requested > share.capacity;
    const auto hundredfold = static_cast<int64_t>(static_cast<uint64_t>(share.requested) * 100);
    sum += Interpolate(shape, is_full ? 100 : hundredfold / share.capacity);
  }
  const auto count = static_cast<int64_t>(classes.size());
  return ((2 * sum) + count) / (2 * count);
}

api::Ref<api::CsiStorageCapacity> Without(api::CsiStorageCapacity pool, const api::Quantity& taken) {
  if (pool.capacity) {
    *pool.capacity -= std::min(taken, *pool.capacity);
    if (pool.maximum_volume_size)
      pool.maximum_volume_size = std::min(pool.maximum_volume_size, pool.capacity);
  }
  return std::make_shared<const api::CsiStorageCapacity>(std::move(pool));
}

// Does what the volume controller and the provisioner do once the scheduler has chosen `node`. Returns false
// if the scheduler would wait in vain.
bool CompleteBinding(framework::Handle& handle, const BindingPlan::Step& step, NodeId node) {
  cluster::Cluster& cluster = handle.cluster;
  const ClaimRef claim =
      cluster.storage().FindClaim(step.claim->metadata.namespace_name, step.claim->metadata.name);
  // Another pod may share the claim, and have been first.
  if (claim->IsFullyBound()) return true;
  if (step.volume) {
    cluster.Put(cluster::BoundTo(*step.volume, *claim));
    cluster.Put(cluster::BoundTo(*claim, *step.volume));
    return true;
  }
  if (handle.scheduler_only) return true;
  const auto storage_class = cluster.storage().FindClass(claim->ClassName());
  if (!storage_class || LacksProvisioner(cluster, *storage_class)) return false;
  Provision(cluster, *claim, SegmentOf(cluster.storage(), *storage_class, cluster.nodes()[node]));
  if (!step.capacity) return true;
  const api::ObjectMeta& pool = step.capacity->metadata;
  if (const auto now = cluster.store().Find<api::CsiStorageCapacity>(pool.namespace_name, pool.name))
    cluster.Put(Without(*now, claim->Size()));
  return true;
}

class VolumeBinding : public Plugin,
                      public PreFilterPlugin,
                      public FilterPlugin,
                      public PreScorePlugin,
                      public ScorePlugin,
                      public ReservePlugin,
                      public PreBindPlugin,
                      public ExplainingVolumePlugin {
 public:
  explicit VolumeBinding(const PluginContext& context)
      : scores_provisioning_(context.release.Has(config::Behaviour::kStorageCapacityScoring)) {
    if (!DefaultCapacityShape(context.release).empty()) shape_ = context.args.Of<VolumeBindingArgs>().shape;
  }

  Status PreFilter(const Cycle& cycle, NodeNames&) override {
    runs_pre_filter_ = true;
    return volumes_.Write(cycle).Collect(cycle);
  }

  bool AddInterest(const Cycle& cycle, framework::Interest&) override {
    const PodVolumes* volumes = volumes_.Read(cycle);
    return volumes != nullptr && !volumes->MayFail();
  }

  void Filter(const Cycle& cycle, NodeFilter& nodes) override {
    const PodVolumes* volumes = volumes_.Read(cycle);
    if (volumes == nullptr) {
      nodes.JudgeAll(Status::Error("not found"));
      return;
    }
    runs_filter_ = true;
    if (volumes->MayFail()) {
      nodes.JudgeEach([&](NodeId node) {
        const std::string_view error = volumes->CheckBound(node).error;
        return error.empty() ? Status() : Status::Error(fmt::format("could not translate pv: {}", error));
      });
    }
    const auto unless_clear = [&](auto test) {
      return [volumes, test](size_t word, uint64_t among) {
        return cluster::SelectInWord(word, among & ~volumes->clear().word(word), test);
      };
    };
    const auto reject_bound = [&](bool missing, Reason reason, std::string_view problem) {
      const auto unusable = [&](NodeId node) {
        const PodVolumes::Unusable found = volumes->CheckBound(node);
        return found.claim != nullptr && found.error.empty() && found.missing == missing;
      };
      nodes.AlsoRejectSelected(unless_clear(unusable), reason, [&](NodeId node) {
        const api::PersistentVolumeClaim& claim = *volumes->CheckBound(node).claim;
        return fmt::format("claim {} is bound to volume {}, which {}", claim.metadata.name,
                           claim.spec.volume_name, problem);
      });
    };
    const auto reject_delayed = [&](Obstacle obstacle, Reason reason, std::string_view problem) {
      if (!volumes->HasDelayed()) return;
      const auto meets_it = [&](NodeId node) { return volumes->Plan(cycle, node).obstacle == obstacle; };
      nodes.AlsoRejectSelected(unless_clear(meets_it), reason, [&](NodeId node) {
        const api::PersistentVolumeClaim& claim = *volumes->Plan(cycle, node).blocked;
        return fmt::format("claim {} needs {} of class {}, and {}", claim.metadata.name,
                           claim.Size().ToString(), claim.ClassName(), problem);
      });
    };
    const bool reworded = cycle.cluster().release().Has(config::Behaviour::kVolumeAffinityMessage);
    reject_bound(/*missing=*/false, reworded ? kOutOfReach : kAffinityConflict, "this node cannot reach");
    reject_delayed(Obstacle::kNoVolume, kNoVolume, "no such volume is free or can be provisioned here");
    if (volumes->MayUseCapacity())
      reject_delayed(Obstacle::kNoSpace, kNoSpace, "no CSIStorageCapacity here is that large");
    reject_bound(/*missing=*/true, kMissingVolume, "does not exist");
  }

  Status PreScore(const Cycle& cycle, std::span<const NodeId> nodes) override {
    if (!shape_) return Status::Skip();
    const PodVolumes* volumes = volumes_.Read(cycle);
    if (volumes == nullptr) return Status::Error("not found");
    if (scores_provisioning_) return {};
    const auto finds_volume = [&](NodeId node) { return FindsVolume(volumes->Plan(cycle, node)); };
    return runs_filter_ && volumes->MayFindVolume() && std::ranges::any_of(nodes, finds_volume)
               ? Status()
               : Status::Skip();
  }

  std::optional<int64_t> FlatScore(const Cycle& cycle) override {
    const PodVolumes* volumes = volumes_.Read(cycle);
    const bool counts_nothing = volumes != nullptr && !volumes->MayFindVolume() && !volumes->MayUseCapacity();
    return !shape_ || counts_nothing ? std::optional<int64_t>(0) : std::nullopt;
  }

  Status Score(const Cycle& cycle, std::span<const NodeId> nodes, std::span<int64_t> scores) override {
    if (!shape_) return {};
    const PodVolumes* volumes = volumes_.Read(cycle);
    if (volumes == nullptr) return Status::Error("not found");
    if (!runs_filter_) return {};
    for (size_t i = 0; i < nodes.size(); ++i)
      scores[i] = ScoreCapacity(volumes->Plan(cycle, nodes[i]), *shape_, scores_provisioning_);
    return {};
  }

  Merit ExplainScore(const Contest&) const override {
    const bool spares = shape_ && shape_->front().score > shape_->back().score;
    return {spares ? "the pod's claims take a smaller share of its storage"
                   : "its storage fits the pod's claims more closely"};
  }

  Status Reserve(Cycle& cycle, NodeId node) override {
    const PodVolumes* volumes = volumes_.Read(cycle);
    if (volumes == nullptr) return Status::Error("not found");
    std::vector<BindingPlan::Step>& steps = reserved_[cycle.info().id];
    if (runs_filter_) steps = volumes->Plan(cycle, node).steps;
    for (const BindingPlan::Step& step : steps) {
      if (step.volume) {
        cycle.handle().cluster.Put(cluster::BoundTo(*step.volume, *step.claim));
      } else {
        auto claim = std::make_shared<api::PersistentVolumeClaim>(*step.claim);
        claim->metadata.annotations[api::kAnnotationSelectedNode] = cycle.nodes().NameOf(node);
        cycle.handle().cluster.Put(ClaimRef(std::move(claim)));
      }
    }
    return {};
  }

  void Unreserve(Cycle& cycle, NodeId) override {
    const auto reserved = reserved_.extract(cycle.info().id);
    if (reserved.empty()) return;
    for (const BindingPlan::Step& step : reserved.mapped()) {
      cycle.handle().cluster.Put(step.volume ? api::Object(step.volume) : api::Object(step.claim));
    }
  }

  Status PreBind(Cycle& cycle, NodeId node) override {
    const auto reserved = reserved_.extract(cycle.info().id);
    if (reserved.empty()) return NotReserved(cycle, node);
    bool complete = true;
    for (const BindingPlan::Step& step : reserved.mapped())
      complete &= CompleteBinding(cycle.handle(), step, node);
    if (!complete) return Status::Error("binding volumes: context deadline exceeded");
    // The bindings stand even if this fails, so the next attempt follows the volumes.
    for (const BindingPlan::Step& step : reserved.mapped()) {
      if (!step.volume) continue;
      if (Status status = PodVolumes::CheckNewBinding(cycle, step.claim->metadata, node); !status.ok())
        return status;
    }
    return {};
  }

  void ExplainRejection(Inquiry& inquiry) override {
    if (inquiry.ground == Ground::kVolumeAffinity) {
      for (const ClaimRef& claim : volumes_.Read(inquiry.cycle)->OutOfReach(inquiry.node))
        ExplainVolumeAffinity(inquiry, *claim);
    }
    ExplainingVolumePlugin::ExplainRejection(inquiry);
  }

 private:
  // For a profile that enables PreBind without Reserve.
  Status NotReserved(const Cycle& cycle, NodeId node) const {
    if (!runs_pre_filter_) return Status::Error("not found");
    const auto is_claim = [&](const api::Volume& volume) { return !cycle.pod().ClaimName(volume).empty(); };
    if (runs_filter_ && std::ranges::any_of(cycle.spec().volumes, is_claim))
      return Status::Error("failed to get cached bindings for pod " + api::Quote(cycle.pod().metadata.Key()));
    return Status::Error("no pod volume found for node " + api::Quote(cycle.nodes().NameOf(node)));
  }

  bool scores_provisioning_;
  std::optional<CapacityShape> shape_;  // Nothing if the release gives no score.
  bool runs_pre_filter_ = false;        // Whether the profile enables these points, as seen from their calls.
  bool runs_filter_ = false;
  CycleState<PodVolumes> volumes_;
  std::map<PodId, std::vector<BindingPlan::Step>> reserved_;  // With the objects as they were before.
};

}  // namespace

extern const PluginDescriptor kVolumeBinding = {
    "VolumeBinding",
    "Rejects nodes that the pod's bound volumes cannot reach, or where its delayed claims cannot get a "
    "volume. Once a node is chosen, it binds those claims. With the feature gate StorageCapacityScoring, it "
    "prefers the node where those claims take the smallest share of the storage.",
    Class<VolumeBinding>, Arguments<VolumeBindingArgs>};

}  // namespace schedlab::plugins
