#include <array>

#include "plugins/volumes/claims.h"

namespace schedlab::plugins {
namespace {

constexpr Reason kOtherZone{Code::kUnschedulableAndUnresolvable, "node(s) had no available volume zone",
                            Ground::kVolumeZone};

// A volume's label, and the one that a node may have in its place.
constexpr auto kLabels = std::to_array<std::pair<std::string_view, std::string_view>>({
    {api::kLabelBetaZone, api::kLabelZone},
    {api::kLabelBetaRegion, api::kLabelRegion},
    {api::kLabelZone, api::kLabelZone},
    {api::kLabelRegion, api::kLabelRegion},
});

class VolumeZone : public Plugin, public PreFilterPlugin, public FilterPlugin, public ExplainingVolumePlugin {
 public:
  Status PreFilter(const Cycle& cycle, NodeNames&) override {
    const State& state = StateOf(cycle);
    return state.status.ok() && state.confinements.empty() ? Status::Skip() : state.status;
  }

  bool AddInterest(const Cycle& cycle, framework::Interest&) override { return StateOf(cycle).status.ok(); }

  void Filter(const Cycle& cycle, NodeFilter& nodes) override {
    const State& state = StateOf(cycle);
    nodes.JudgeAll(state.status);
    for (const Confinement& one : state.confinements) {
      nodes.RejectOutside(one.nodes, kOtherZone, [&](NodeId) {
        return fmt::format("volume {} is in {}={}", one.volume->metadata.name, one.label,
                           one.volume->metadata.labels.Get(one.label));
      });
    }
  }

 private:
  struct Confinement {
    const api::PersistentVolume* volume;
    std::string_view label;
    NodeSet nodes;
  };
  struct State {
    Status status;
    std::vector<Confinement> confinements;
  };

  const State& StateOf(const Cycle& cycle) {
    return state_.Ensure(cycle, [&](State& state) {
      state = {};
      for (const api::Volume& volume : cycle.spec().volumes) {
        if (volume.source.type != api::VolumeSource::Type::kPersistentVolumeClaim || !state.status.ok())
          continue;
        state.status = AddClaim(cycle, volume.source.id, state.confinements);
      }
    });
  }

  static Status AddClaim(const Cycle& cycle, const std::string& name, std::vector<Confinement>& out) {
    const cluster::Storage& storage = cycle.cluster().storage();
    if (name.empty()) return Status::Unresolvable("PersistentVolumeClaim had no name");
    const auto& claim = storage.FindClaim(cycle.pod().metadata.namespace_name, name);
    if (!claim) return NotFound("persistentvolumeclaim", name);
    if (claim->spec.volume_name.empty()) {
      const std::string class_name = claim->ClassName();
      if (class_name.empty())
        return Status::Unresolvable("PersistentVolumeClaim had no pv name and storageClass name");
      if (!storage.FindClass(class_name)) return NotFound("storageclass.storage.k8s.io", class_name);
      return storage.DelaysBinding(*claim) ? Status() : Status::Unresolvable("PersistentVolume had no name");
    }
    const auto& volume = storage.FindVolume(claim->spec.volume_name);
    if (!volume) return NotFound("persistentvolume", claim->spec.volume_name);
    for (const auto& [label, successor] : kLabels) {
      const std::vector<std::string> places = api::Split(volume->metadata.labels.Get(label), "__");
      if (!api::Contains(places, ""))
        out.push_back({volume.get(), label, NodesIn(cycle.nodes(), label, successor, places)});
    }
    return {};
  }

  static NodeSet NodesIn(const cluster::NodeTable& table, std::string_view label, std::string_view successor,
                         const std::vector<std::string>& places) {
    NodeSet nodes = table.Matching(api::Requirement{std::string(successor), "In", places});
    nodes -= table.TopologyOf(label).labelled();
    nodes |= table.Matching(api::Requirement{std::string(label), "In", places});
    // A node with none of the labels is taken to be in a cluster of one zone.
    NodeSet unlabelled = table.all();
    for (const auto& labels : kLabels) unlabelled -= table.TopologyOf(labels.first).labelled();
    return nodes |= unlabelled;
  }

  CycleState<State> state_;
};

}  // namespace

extern const PluginDescriptor kVolumeZone = {
    "VolumeZone", "Rejects nodes outside the zone and region that the pod's bound volumes are labelled with.",
    Class<VolumeZone>};

}  // namespace schedlab::plugins
