#include "plugins/plugins.h"
#include "plugins/volumes/csi_migration.h"

namespace schedlab::plugins {
namespace {

using Type = api::VolumeSource::Type;

constexpr Reason kTooMany{Code::kUnschedulable, "node(s) exceed max volume count", Ground::kVolumeLimit};
constexpr int64_t kNitroLimit = 25;

struct DiskKind {
  Type type;
  std::string_view resource;  // Of a node's allocatable.
  int64_t default_limit;
};

constexpr DiskKind kEbs{Type::kAwsElasticBlockStore, "attachable-volumes-aws-ebs", 39};
constexpr DiskKind kGcePd{Type::kGcePersistentDisk, "attachable-volumes-gce-pd", 16};
constexpr DiskKind kAzureDisk{Type::kAzureDisk, "attachable-volumes-azure-disk", 16};
constexpr DiskKind kCinder{Type::kCinder, "attachable-volumes-cinder", 256};

// By kube-scheduler's pattern, ^[cmr]5.*|t3|z1d.
bool IsNitro(const api::StringMap& labels) {
  constexpr std::string_view kLabel = "node.kubernetes.io/instance-type";
  const std::string type = labels.Get(labels.Has(kLabel) ? kLabel : "beta.kubernetes.io/instance-type");
  return type.starts_with("c5") || type.starts_with("m5") || type.starts_with("r5") ||
         type.find("t3") != std::string::npos || type.find("z1d") != std::string::npos;
}

// Rejects nodes that would have too many in-tree disks of one kind attached.
class VolumeCount : public Plugin, public FilterPlugin {
 public:
  explicit VolumeCount(const DiskKind& kind) : kind_(kind), migration_(CsiMigration::Of(kind.type)) {}

  void Filter(const Cycle& cycle, NodeFilter& nodes) override {
    const Disks& wanted = wanted_.Ensure(cycle, [&](Disks& out) {
      out.clear();
      Collect(cycle.cluster().storage(), cycle.pod(), out);
    });
    if (wanted.empty()) return;
    const auto count = [&](NodeId node) {
      Disks disks = wanted;
      for (const PodId pod : cycle.cluster().PodsOn(node))
        Collect(cycle.cluster().storage(), *cycle.cluster().pods()[pod].pod, disks);
      return std::ssize(disks);
    };
    const auto too_many = [&](NodeId node) {
      // NodeVolumeLimits counts for a node that has moved to the CSI driver.
      const auto& csi_node = cycle.cluster().storage().FindCsiNode(cycle.nodes().NameOf(node));
      return !migration_->IsListedBy(csi_node.get()) && count(node) > LimitOf(cycle.nodes()[node]);
    };
    nodes.RejectIf(too_many, kTooMany, [&](NodeId node) {
      return fmt::format("would have {} {} volumes, and allows {}", count(node), migration_->in_tree_name,
                         LimitOf(cycle.nodes()[node]));
    });
  }

 private:
  using Disks = std::set<std::string>;

  int64_t LimitOf(const api::Node& node) const {
    if (const api::Quantity* limit = node.allocatable.Find(kind_.resource))
      return cluster::ResourceNames::AmountOf(cluster::kFirstScalarResource, *limit);
    const bool nitro = kind_.type == Type::kAwsElasticBlockStore && IsNitro(node.metadata.labels);
    return nitro ? kNitroLimit : kind_.default_limit;
  }

  void Collect(const cluster::Storage& storage, const api::Pod& pod, Disks& out) const {
    for (const api::Volume& volume : pod.spec->volumes) {
      if (volume.source.type == kind_.type) out.insert(volume.source.id);
      const std::string name = pod.ClaimName(volume);
      if (name.empty()) continue;
      const api::PersistentVolumeClaim* claim = storage.FindClaim(pod.metadata.namespace_name, name).get();
      const auto* bound = claim != nullptr ? storage.FindVolume(claim->spec.volume_name).get() : nullptr;
      if (bound != nullptr) {
        if (bound->source.type == kind_.type) out.insert(bound->source.id);
      } else if (claim == nullptr || MayBeOfThisKind(storage, *claim)) {
        out.insert(fmt::format("claim {}/{}", pod.metadata.namespace_name, name));
      }
    }
  }

  // For a claim without a volume. A lost volume of which nothing is known counts, to be safe.
  bool MayBeOfThisKind(const cluster::Storage& storage, const api::PersistentVolumeClaim& claim) const {
    const auto& storage_class = storage.FindClass(claim.spec.storage_class_name.value_or(""));
    return storage_class ? storage_class->provisioner == migration_->in_tree_name
                         : !claim.spec.volume_name.empty();
  }

  DiskKind kind_;
  const CsiMigration* migration_;
  CycleState<Disks> wanted_;
};

}  // namespace

extern const PluginDescriptor kEbsLimits = {"EBSLimits", "Limits a node's in-tree EBS volumes.",
                                            Class<VolumeCount, kEbs>};
extern const PluginDescriptor kGcePdLimits = {"GCEPDLimits", "Limits a node's in-tree GCE persistent disks.",
                                              Class<VolumeCount, kGcePd>};
extern const PluginDescriptor kAzureDiskLimits = {"AzureDiskLimits", "Limits a node's in-tree Azure disks.",
                                                  Class<VolumeCount, kAzureDisk>};
extern const PluginDescriptor kCinderLimits = {"CinderLimits", "Limits a node's in-tree Cinder volumes.",
                                               Class<VolumeCount, kCinder>};

}  // namespace schedlab::plugins
