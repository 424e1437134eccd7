#include "config/behaviours.h"
#include "plugins/volumes/claims.h"

namespace schedlab::plugins {
namespace {

using Type = api::VolumeSource::Type;

constexpr Reason kDiskTaken{Code::kUnschedulable, "node(s) had no available disk", Ground::kVolumeUnusable};
constexpr Reason kClaimTaken{Code::kUnschedulable,
                             "node(s) unavailable due to PersistentVolumeClaim with ReadWriteOncePod access "
                             "mode already in-use by another pod",
                             Ground::kVolumeUnusable};
constexpr Reason kClaimInUse{
    Code::kUnschedulable,
    "node has pod using PersistentVolumeClaim with the same name and ReadWriteOncePod access mode",
    Ground::kVolumeUnusable};

bool IsExclusiveDisk(const api::Volume& volume) {
  const Type type = volume.source.type;
  return type == Type::kGcePersistentDisk || type == Type::kAwsElasticBlockStore || type == Type::kIscsi ||
         type == Type::kRbd;
}

bool Conflict(const api::VolumeSource& a, const api::VolumeSource& b) {
  if (a.type != b.type || a.id != b.id) return false;
  if (a.type == Type::kRbd &&
      (a.pool != b.pool || std::ranges::find_first_of(a.monitors, b.monitors) == a.monitors.end())) {
    return false;
  }
  return a.type == Type::kAwsElasticBlockStore || !a.read_only || !b.read_only;
}

struct DiskClash {
  const api::Volume* volume = nullptr;
  const api::Pod* holder = nullptr;
};

DiskClash FindDiskClash(const Cycle& cycle, NodeId node) {
  for (const api::Volume& wanted : cycle.spec().volumes) {
    if (!IsExclusiveDisk(wanted)) continue;
    for (const PodId id : cycle.cluster().PodsOn(node)) {
      const api::Pod& other = *cycle.cluster().pods()[id].pod;
      for (const api::Volume& taken : other.spec->volumes) {
        if (Conflict(wanted.source, taken.source)) return {&wanted, &other};
      }
    }
  }
  return {};
}

class VolumeRestrictions : public Plugin,
                           public PreFilterPlugin,
                           public FilterPlugin,
                           public ExplainingVolumePlugin {
 public:
  Status PreFilter(const Cycle& cycle, NodeNames&) override {
    const cluster::Cluster& cluster = cycle.cluster();
    State& state = state_.Write(cycle) = {};
    for (const api::Volume& volume : cycle.spec().volumes) {
      if (volume.source.type != Type::kPersistentVolumeClaim || api::Contains(state.claims, volume.source.id))
        continue;
      const auto& claim = cluster.storage().FindClaim(cycle.pod().metadata.namespace_name, volume.source.id);
      if (!claim) return NotFound("persistentvolumeclaim", volume.source.id);
      if (!api::Contains(claim->spec.access_modes, "ReadWriteOncePod")) continue;
      state.claims.emplace_back(volume.source.id);
      const auto users = cluster.pods().UsersOf(*claim);
      const auto user = std::ranges::find_if(users, [&](PodId pod) { return cluster.IsPlaced(pod); });
      if (user == users.end()) continue;
      ++state.uses;
      state.detail = fmt::format("claim {} is in use by {}", volume.source.id,
                                 cluster.pods()[*user].pod->metadata.Key());
    }
    return state.uses > 0 || std::ranges::any_of(cycle.spec().volumes, IsExclusiveDisk) ? Status()
                                                                                        : Status::Skip();
  }

  Status AddPod(const Cycle& cycle, const cluster::PodInfo& other, NodeId) override {
    return OnTrial(cycle, other, 1);
  }
  Status RemovePod(const Cycle& cycle, const cluster::PodInfo& other, NodeId) override {
    return OnTrial(cycle, other, -1);
  }

  void Filter(const Cycle& cycle, NodeFilter& nodes) override {
    nodes.RejectIf([&](NodeId node) { return FindDiskClash(cycle, node).volume != nullptr; }, kDiskTaken,
                   [&](NodeId node) {
                     const auto [volume, holder] = FindDiskClash(cycle, node);
                     return fmt::format("disk {} is held by {}", volume->source.id, holder->metadata.Key());
                   });
    const State* state = state_.Read(cycle);
    if (state == nullptr) {
      nodes.JudgeAll(Status::Error("cannot read \"PreFilterVolumeRestrictions\" from cycleState"));
    } else if (state->uses > 0) {
      const bool reworded = cycle.cluster().release().Has(config::Behaviour::kReadWriteOncePodMessage);
      nodes.RejectIn(cycle.nodes().all(), reworded ? kClaimTaken : kClaimInUse,
                     [&](NodeId) { return state->detail; });
    }
  }

 private:
  struct State {
    std::vector<std::string_view> claims;  // The pod's ReadWriteOncePod ones.
    int uses = 0;
    std::string detail;
  };

  // As in kube-scheduler, a claim of the same name in another namespace counts too.
  Status OnTrial(const Cycle& cycle, const cluster::PodInfo& other, int change) {
    State& state = *state_.Read(cycle);
    for (const api::Volume& volume : other.pod->spec->volumes) {
      if (volume.source.type == Type::kPersistentVolumeClaim && api::Contains(state.claims, volume.source.id))
        state.uses += change;
    }
    return {};
  }

  CycleState<State> state_;
};

}  // namespace

extern const PluginDescriptor kVolumeRestrictions = {
    "VolumeRestrictions",
    "Rejects nodes where another pod has one of the pod's inline disks, and every node while another pod "
    "uses one of its ReadWriteOncePod claims.",
    Class<VolumeRestrictions>};

}  // namespace schedlab::plugins
