#include "config/behaviours.h"
#include "plugins/volumes/claims.h"
#include "plugins/volumes/csi_migration.h"

namespace schedlab::plugins {
namespace {

using Type = api::VolumeSource::Type;

// A volume that a CSI driver attaches to a node.
struct Attachable {
  std::string driver;
  std::string handle;
  const CsiMigration* migration = nullptr;

  bool CountsOn(const api::CsiNode& node) const {
    return migration == nullptr || !migration->needs_annotation || migration->IsListedBy(&node);
  }
};

void AddClaim(const cluster::Storage& storage, const api::PersistentVolumeClaim& claim,
              std::vector<Attachable>& out) {
  if (const auto& volume = storage.FindVolume(claim.spec.volume_name)) {
    if (volume->source.type == Type::kCsi) out.push_back({volume->source.driver, volume->source.id});
    if (const CsiMigration* migration = CsiMigration::Of(volume->source.type)) {
      const Translation csi = migration->Translate(volume->source, volume->metadata.labels);
      if (csi.error.empty()) out.push_back({std::string(migration->driver), csi.handle, migration});
    }
  } else if (const auto& storage_class = storage.FindClass(claim.ClassName())) {
    // The claim stands for the volume that it will get.
    const CsiMigration* migration = CsiMigration::Of(storage_class->provisioner);
    out.push_back({migration != nullptr ? std::string(migration->driver) : storage_class->provisioner,
                   "claim " + claim.metadata.Key(), migration});
  }
}

// A missing claim rejects the incoming pod, and is passed over in one that is placed. An inline volume is
// translated, and so can fail, only on a node that has a CSINode.
Status AddVolumes(const cluster::Storage& storage, const api::Pod& pod, bool incoming, bool has_csi_node,
                  std::vector<Attachable>& out) {
  for (const api::Volume& volume : pod.spec->volumes) {
    if (const CsiMigration* migration = CsiMigration::Of(volume.source.type)) {
      const Translation csi = migration->Translate(volume.source, {});
      if (!csi.error.empty()) {
        if (!has_csi_node) continue;
        return Status::Error(
            fmt::format("converting volume({}) from inline to csi: {}", volume.name, csi.error));
      }
      out.push_back({std::string(migration->driver), csi.handle, migration});
    }
    const std::string name = pod.ClaimName(volume);
    if (name.empty()) continue;
    if (const auto& claim = storage.FindClaim(pod.metadata.namespace_name, name)) {
      if (std::string error = CheckOwner(pod, volume, *claim); !error.empty())
        return Status::Error(std::move(error));
      AddClaim(storage, *claim, out);
    } else if (incoming) {
      return Status::Unresolvable(fmt::format("looking up PVC {}/{}: {}", pod.metadata.namespace_name, name,
                                              NotFound("persistentvolumeclaim", name).Message()));
    }
  }
  return {};
}

std::set<std::string_view> HandlesOf(const std::vector<Attachable>& volumes, const api::CsiNode& node,
                                     std::string_view driver) {
  std::set<std::string_view> handles;
  for (const Attachable& volume : volumes) {
    if (volume.driver == driver && volume.CountsOn(node)) handles.insert(volume.handle);
  }
  return handles;
}

// The limit that a node's allocatable gives for a driver. A long name is cut, and ends in a hash.
const api::Quantity* AllocatableLimit(const api::Node& node, const std::string& driver) {
  const std::string prefix = "attachable-volumes-csi-";
  if (prefix.size() + driver.size() < 63) return node.allocatable.Find(prefix + driver);
  const std::string cut = prefix + driver.substr(0, 23);
  for (const auto& [name, limit] : node.allocatable) {
    if (name.size() == cut.size() + 16 && name.starts_with(cut)) return &limit;
  }
  return nullptr;
}

class NodeVolumeLimits : public Plugin,
                         public PreFilterPlugin,
                         public FilterPlugin,
                         public ExplainingVolumePlugin {
 public:
  Status PreFilter(const Cycle& cycle, NodeNames&) override {
    const bool attaches = std::ranges::any_of(cycle.spec().volumes, [&](const api::Volume& volume) {
      return CsiMigration::Of(volume.source.type) != nullptr || !cycle.pod().ClaimName(volume).empty();
    });
    return attaches ? Status() : Status::Skip();
  }

  bool AddInterest(const Cycle& cycle, framework::Interest&) override { return PassesEverywhere(cycle); }

  void Filter(const Cycle& cycle, NodeFilter& nodes) override {
    if (!PassesEverywhere(cycle)) nodes.JudgeEach([&](NodeId node) { return FilterNode(cycle, node); });
  }

 private:
  struct Wanted {
    Status status;
    std::vector<Attachable> volumes;
  };

  const Wanted& WantedBy(const Cycle& cycle, bool has_csi_node) {
    return (has_csi_node ? with_csi_node_ : without_csi_node_).Ensure(cycle, [&](Wanted& out) {
      out.volumes.clear();
      out.status =
          AddVolumes(cycle.cluster().storage(), cycle.pod(), /*incoming=*/true, has_csi_node, out.volumes);
    });
  }

  // Without CSINodes there are no limits.
  bool PassesEverywhere(const Cycle& cycle) {
    const config::Release& release = cycle.cluster().release();
    return cycle.cluster().store().TableOf<api::CsiNode>().id_limit() == 0 &&
           release.Has(config::Behaviour::kVolumeLimitsFromCsiNode) &&
           !release.Has(config::Behaviour::kVolumeLimitScaling) &&
           WantedBy(cycle, /*has_csi_node=*/false).status.ok();
  }

  Status FilterNode(const Cycle& cycle, NodeId node) {
    const auto& csi_node = cycle.cluster().storage().FindCsiNode(cycle.nodes().NameOf(node));
    const Wanted& wanted = WantedBy(cycle, csi_node != nullptr);
    if (!wanted.status.ok()) return wanted.status;
    if (cycle.cluster().release().Has(config::Behaviour::kVolumeLimitScaling)) {
      if (Status status = CheckInstalled(cycle, node, csi_node.get(), wanted.volumes); !status.ok())
        return status;
    }
    if (!cycle.cluster().release().Has(config::Behaviour::kVolumeLimitsFromCsiNode)) {
      Status status =
          CheckAllocatableLimits(cycle, node, csi_node ? *csi_node : no_csi_node_, wanted.volumes);
      if (!status.ok()) return status;
    }
    if (!csi_node) return {};
    for (const api::CsiNodeDriver& driver : csi_node->drivers) {
      if (Status status = CheckLimit(cycle, node, *csi_node, driver, wanted.volumes); !status.ok())
        return status;
    }
    return {};
  }

  Status CheckInstalled(const Cycle& cycle, NodeId node, const api::CsiNode* csi_node,
                        const std::vector<Attachable>& wanted) const {
    // The nodes of a NodePool have no CSINode, and stand for nodes whose drivers are running.
    if (csi_node == nullptr && cycle.nodes()[node].metadata.labels.Has(api::kLabelNodePool)) return {};
    const api::CsiNode& installed = csi_node != nullptr ? *csi_node : no_csi_node_;
    for (const Attachable& volume : wanted) {
      // An in-tree volume counts as its driver's only on a node that has a CSINode.
      if ((volume.migration != nullptr && csi_node == nullptr) || !volume.CountsOn(installed)) continue;
      const auto& driver = cycle.cluster().storage().FindDriver(volume.driver);
      if (!driver || installed.FindDriver(volume.driver) != nullptr) continue;
      if (!driver->prevent_pod_scheduling_if_missing &&
          cycle.cluster().release().Has(config::Behaviour::kMissingDriverOptIn))
        continue;
      return {Code::kUnschedulable,
              {volume.driver + " CSI driver is not installed on the node"},
              "no CSINode lists the driver for this node",
              {},
              Ground::kVolumeUnusable};
    }
    return {};
  }

  // For the drivers to which the CSINode gives no limit.
  static Status CheckAllocatableLimits(const Cycle& cycle, NodeId node, const api::CsiNode& csi_node,
                                       const std::vector<Attachable>& wanted) {
    for (const Attachable& volume : wanted) {
      const api::Quantity* limit = AllocatableLimit(cycle.nodes()[node], volume.driver);
      const auto listed = std::ranges::find(csi_node.drivers, volume.driver, &api::CsiNodeDriver::name);
      if (limit == nullptr || (listed != csi_node.drivers.end() && listed->allocatable_count)) continue;
      const auto count = static_cast<int32_t>(std::min<int64_t>(limit->Value(), INT32_MAX));
      const api::CsiNodeDriver driver{.name = volume.driver, .allocatable_count = count};
      if (Status status = CheckLimit(cycle, node, csi_node, driver, wanted); !status.ok()) return status;
    }
    return {};
  }

  static Status CheckLimit(const Cycle& cycle, NodeId node, const api::CsiNode& csi_node,
                           const api::CsiNodeDriver& driver, const std::vector<Attachable>& wanted) {
    const cluster::Storage& storage = cycle.cluster().storage();
    std::set<std::string_view> added = HandlesOf(wanted, csi_node, driver.name);
    if (!driver.allocatable_count || added.empty()) return {};

    std::vector<Attachable> in_use;
    for (const PodId pod : cycle.cluster().PodsOn(node)) {
      Status status = AddVolumes(storage, *cycle.cluster().pods()[pod].pod, /*incoming=*/false,
                                 /*has_csi_node=*/true, in_use);
      if (!status.ok()) return status;
    }
    std::set<std::string_view> attached = HandlesOf(in_use, csi_node, driver.name);
    std::erase_if(added, [&](std::string_view handle) { return attached.contains(handle); });
    // A volume stays attached for a while after its pod has gone.
    const bool counts_attachments = cycle.cluster().release().Has(config::Behaviour::kVolumeAttachmentsCount);
    for (const auto& attachment : storage.AttachmentsTo(csi_node.metadata.name)) {
      const auto& volume = storage.FindVolume(attachment->persistent_volume_name);
      if (counts_attachments && attachment->attacher == driver.name && volume &&
          volume->source.type == Type::kCsi)
        attached.insert(volume->source.id);
    }
    if (added.empty() || std::ssize(attached) + std::ssize(added) <= *driver.allocatable_count) return {};
    return {Code::kUnschedulable,
            {"node(s) exceed max volume count"},
            fmt::format("needs {} more of {}, which has {} of {} attached", added.size(), driver.name,
                        attached.size(), *driver.allocatable_count),
            {},
            Ground::kVolumeLimit};
  }

  api::CsiNode no_csi_node_;
  CycleState<Wanted> with_csi_node_;
  CycleState<Wanted> without_csi_node_;
};

}  // namespace

extern const PluginDescriptor kNodeVolumeLimits = {
    "NodeVolumeLimits",
    "Rejects nodes where the pod's volumes would pass a CSI driver's limit. With the feature gate "
    "VolumeLimitScaling, it also rejects nodes that lack a driver with preventPodSchedulingIfMissing.",
    Class<NodeVolumeLimits>};

}  // namespace schedlab::plugins
