#include "plugins/volumes/csi_migration.h"

#include <fmt/format.h>

#include <set>

#include "api/names.h"
#include "api/well_known.h"

namespace schedlab::plugins {
namespace {

using Type = api::VolumeSource::Type;

constexpr auto kMigrations = std::to_array<CsiMigration>({
    {Type::kAwsElasticBlockStore, "kubernetes.io/aws-ebs", "ebs.csi.aws.com", "topology.ebs.csi.aws.com/zone",
     false},
    {Type::kGcePersistentDisk, "kubernetes.io/gce-pd", "pd.csi.storage.gke.io", "topology.gke.io/zone",
     false},
    {Type::kAzureDisk, "kubernetes.io/azure-disk", "disk.csi.azure.com", "", false},
    {Type::kCinder, "kubernetes.io/cinder", "cinder.csi.openstack.org",
     "topology.cinder.csi.openstack.org/zone", false},
    {Type::kPortworx, "kubernetes.io/portworx-volume", "pxd.portworx.com", "", true},
});

template <typename Value, typename Member>
const CsiMigration* Find(const Value& value, Member member) {
  const auto found = std::ranges::find(kMigrations, value, member);
  return found != kMigrations.end() ? &*found : nullptr;
}

// Returns whether any expression had the old key.
bool Rename(api::NodeSelector& selector, std::string_view from, std::string_view to) {
  bool found = false;
  for (api::NodeSelectorTerm& term : selector.terms) {
    for (api::Requirement& expression : term.match_expressions) {
      if (expression.key != from) continue;
      expression.key = to;
      found = true;
    }
  }
  return found;
}

// The id is bare, or aws://zone/vol-id.
Translation TranslateEbs(const std::string& id) {
  constexpr std::string_view kScheme = "aws://";
  if (!id.starts_with(kScheme)) return {id};
  std::vector<std::string> path = api::Split(std::string_view(id).substr(kScheme.size()), "/");
  path.erase(path.begin());
  std::erase(path, "");
  if (path.size() == 1 && path[0].starts_with("vol-")) return {path[0]};
  return {.error = fmt::format(
              "failed to translate Kubernetes ID to EBS Volume ID Invalid format for AWS volume ({})", id)};
}

// A disk in several zones is known by their one region.
Translation TranslateGce(const std::string& name, const api::StringMap& labels) {
  std::string label = labels.Get(api::kLabelBetaZone);
  if (label.empty()) label = labels.Get(api::kLabelZone);
  const std::vector<std::string> zones = api::Split(label, "__");
  if (zones.size() == 1)
    return {
        fmt::format("projects/UNSPECIFIED/zones/{}/disks/{}", label.empty() ? "UNSPECIFIED" : label, name)};

  const std::string failed = "failed to get region from zones: ";
  std::set<std::string> regions;
  for (const std::string& zone : zones) {
    if (std::ranges::count(zone, '-') != 2)
      return {.error =
                  failed + "zone in unexpected format, expected: {locale}-{region}-{zone}, got: " + zone};
    regions.insert(zone.substr(0, zone.rfind('-')));
  }
  if (regions.size() == 1)
    return {fmt::format("projects/UNSPECIFIED/regions/{}/disks/{}", *regions.begin(), name)};
  return {.error = failed + "multiple or no regions gotten from zones, got: map[" +
                   api::Join({regions.begin(), regions.end()}, ":{} ") + ":{}]"};
}

}  // namespace

const CsiMigration* CsiMigration::Of(Type type) { return Find(type, &CsiMigration::type); }

const CsiMigration* CsiMigration::Of(std::string_view provisioner) {
  return Find(provisioner, &CsiMigration::in_tree_name);
}

bool CsiMigration::IsListedBy(const api::CsiNode* node) const {
  return node != nullptr &&
         api::Contains(
             api::Split(node->metadata.annotations.Get("storage.alpha.kubernetes.io/migrated-plugins"), ","),
             in_tree_name);
}

Translation CsiMigration::Translate(const api::VolumeSource& source, const api::StringMap& labels) const {
  if (type == Type::kAwsElasticBlockStore) return TranslateEbs(source.id);
  if (type == Type::kGcePersistentDisk) return TranslateGce(source.id, labels);
  if (type == Type::kAzureDisk && source.kind != "Managed")
    return {.error = fmt::format("kind({}) is not supported in csi migration", source.kind)};
  return {source.id};
}

// The zone moves to the driver's label: from the volume's affinity or, failing that, from its own labels.
std::optional<api::NodeSelector> CsiMigration::NodeAffinity(const api::PersistentVolume& volume) const {
  if (zone_key.empty()) return volume.node_affinity;
  api::NodeSelector selector = volume.node_affinity.value_or(api::NodeSelector());
  if (Rename(selector, api::kLabelZone, zone_key)) return selector;
  if (!Rename(selector, api::kLabelBetaZone, zone_key)) {
    const api::StringMap& labels = volume.metadata.labels;
    const std::string zones = labels.Get(labels.Has(api::kLabelZone) ? api::kLabelZone : api::kLabelBetaZone);
    if (zones.empty()) return volume.node_affinity;
    if (selector.terms.empty()) selector.terms.emplace_back();
    for (auto& term : selector.terms)
      term.match_expressions.push_back({std::string(zone_key), "In", api::Split(zones, "__")});
    if (labels.Has(api::kLabelZone)) return selector;
  }
  Rename(selector, api::kLabelBetaRegion, api::kLabelRegion);
  return selector;
}

}  // namespace schedlab::plugins
