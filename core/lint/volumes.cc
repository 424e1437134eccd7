#include "api/names.h"
#include "lint/linter.h"
#include "plugins/volumes/pod_volumes.h"

namespace schedlab::lint {
namespace {

using cluster::NodeSet;

// Null for a volume that has no claim, or whose claim does not exist.
const api::PersistentVolumeClaim* ClaimOf(const Linter& linter, const Subject& subject, size_t volume) {
  const std::string name = subject.pod->ClaimName(subject.spec().volumes[volume]);
  if (name.empty()) return nullptr;
  return linter.cluster().storage().FindClaim(std::string(subject.namespace_name), name).get();
}

// By its node affinity, and by the zone label of an older volume.
NodeSet NodesThatReach(const cluster::NodeTable& nodes, const api::PersistentVolume& volume) {
  NodeSet reach = plugins::Reach(nodes, volume.node_affinity);
  if (const std::string* zones = volume.metadata.labels.Find(api::kLabelZone))
    reach &= nodes.Matching(api::Requirement{std::string(api::kLabelZone), "In", api::Split(*zones, "__")});
  return reach;
}

void CheckVolumesMeet(Linter& linter, const Subject& subject) {
  NodeSet common = linter.nodes().all();
  std::vector<std::string> claims;
  for (size_t i = 0; i < subject.spec().volumes.size(); ++i) {
    const api::PersistentVolumeClaim* claim = ClaimOf(linter, subject, i);
    if (claim == nullptr) continue;
    const auto& volume = linter.cluster().storage().FindVolume(claim->spec.volume_name);
    if (!volume) continue;
    const NodeSet reach = NodesThatReach(linter.nodes(), *volume);
    if (reach.Count() == 0 || reach == linter.nodes().all()) continue;
    claims.push_back(claim->metadata.name);
    common &= reach;
    if (common.Count() > 0) continue;
    linter.Report(subject, {Severity::kWarning, "volumes-share-no-node", fmt::format("spec.volumes[{}]", i),
                            fmt::format("its claims {} are bound to volumes that no one node reaches",
                                        api::Join(claims, " and ")),
                            "make them anew with a class whose volumeBindingMode is WaitForFirstConsumer"});
    return;
  }
}

void CheckPinnedClaims(Linter& linter, const Subject& subject) {
  const cluster::Storage& storage = linter.cluster().storage();
  for (size_t i = 0; i < subject.spec().volumes.size(); ++i) {
    const api::PersistentVolumeClaim* claim = ClaimOf(linter, subject, i);
    if (claim == nullptr || !claim->spec.volume_name.empty() || !storage.DelaysBinding(*claim) ||
        claim->metadata.annotations.Has(api::kAnnotationSelectedNode) ||
        !storage.Select<api::PersistentVolume>([&](const auto& volume) { return volume.IsBoundTo(*claim); })
             .empty()) {
      continue;
    }
    linter.Report(subject,
                  {Severity::kWarning, "claim-never-binds", "spec.nodeName",
                   fmt::format("the pod will not start: its claim {} waits for the scheduler, which never "
                               "sees a pod that names its node",
                               claim->metadata.name),
                   fmt::format("use nodeSelector: {{{}: {}}}", api::kLabelHostname, subject.pod->node_name)});
    return;
  }
}

void CheckAttachLimit(Linter& linter, const Subject& subject) {
  if (!subject.FailedOn(Ground::kVolumeLimit)) return;
  linter.Report(subject,
                {Severity::kNote, "attach-limit-reached", "spec.volumes",
                 "nodes that have room for it can attach no more volumes, by the limit in their CSINode",
                 "add nodes rather than enlarge them, or use fewer volumes"});
}

}  // namespace

void LintVolumes(Linter& linter) {
  for (const Subject& subject : linter.subjects()) {
    if (!subject.id || subject.spec().volumes.empty()) continue;
    if (subject.failure != nullptr) {
      CheckVolumesMeet(linter, subject);
      CheckAttachLimit(linter, subject);
    } else if (!subject.pod->node_name.empty()) {
      CheckPinnedClaims(linter, subject);
    }
  }
}

}  // namespace schedlab::lint
