#include "plugins/explaining.h"
#include "plugins/volumes/claims.h"
#include "plugins/volumes/provisioning.h"

namespace schedlab::plugins {
namespace {

// Why no node could use the claim, or an empty string.
std::string ProblemOf(const Cycle& cycle, const api::PersistentVolumeClaim* claim) {
  const cluster::Storage storage = cycle.cluster().storage();
  if (claim == nullptr) return "does not exist";
  if (claim->metadata.deletion_timestamp) return "is being deleted";
  if (!claim->spec.volume_name.empty()) {
    return storage.FindVolume(claim->spec.volume_name)
               ? ""
               : fmt::format("is bound to volume {}, which does not exist", claim->spec.volume_name);
  }
  if (storage.DelaysBinding(*claim)) return "";
  if (!cycle.handle().scheduler_only && AwaitsProvisioner(storage, *claim)) {
    if (std::string why = WhyNotProvisioned(cycle.cluster(), *claim); !why.empty()) return why;
  }
  const std::string name = claim->ClassName();
  if (name.empty()) return "matches no volume, and has no StorageClass to make one";
  return storage.FindClass(name)
             ? fmt::format("has no volume yet, and StorageClass {} does not wait for the pod", name)
             : fmt::format("names StorageClass {}, which does not exist", name);
}

void MendClaim(Complaint& complaint, const std::string& volume) {
  const std::string& key = complaint.finding.key;
  const api::Objects& objects = complaint.objects();
  const cluster::Storage& storage = complaint.cycle.cluster().storage();
  const std::string& home = complaint.cycle.pod().metadata.namespace_name;
  const auto& claim = storage.FindClaim(home, key);
  std::vector<std::string_view> names;
  if (!claim) {
    for (const auto& one : objects.All<api::PersistentVolumeClaim>()) {
      if (one->metadata.namespace_name == home) names.emplace_back(one->metadata.name);
    }
    const std::string_view meant = document::Closest(key, names);
    if (meant.empty()) return;
    const std::string field = fmt::format("volumes[name={}].persistentVolumeClaim.claimName", volume);
    complaint.Offer("claim", key, cost::kSlip, complaint.document,
                    {fmt::format("Change the claim of {} from {} to {}", complaint.document.name, key, meant),
                     {complaint.document.Set(field, Quoted(meant))}});
    return;
  }

  if (const auto& storage_class = storage.FindClass(claim->ClassName());
      storage_class && !LacksProvisioner(complaint.cycle.cluster(), *storage_class)) {
    const auto document = complaint.DocumentOf(storage_class->metadata);
    if (!document) return;
    complaint.Offer("binding", document->name, cost::kSetting, *document,
                    {fmt::format("Let {} wait for the pod before it makes a volume", document->name),
                     {{Operation::Kind::kSet, document->value, "volumeBindingMode",
                       std::string(api::kWaitForFirstConsumer)}}});
    complaint.remedies.back().warning =
        "A cluster does not let that be changed in a StorageClass: delete it and make it again.";
    return;
  }
  std::optional<Document> document = complaint.DocumentOf(claim->metadata);
  std::string field = "spec.storageClassName";
  if (!document) {
    size_t index = 0;
    for (const document::Value one : complaint.document.value["spec"]["volumeClaimTemplates"]) {
      if (key == fmt::format("{}-{}", one["metadata"]["name"].text(), complaint.cycle.pod().metadata.name)) {
        document = complaint.document;
        field = fmt::format("spec.volumeClaimTemplates[{}].spec.storageClassName", index);
      }
      ++index;
    }
    if (!document) return;
  }
  for (const auto& one : objects.All<api::StorageClass>()) names.emplace_back(one->metadata.name);
  const std::string_view meant = document::Closest(claim->ClassName(), names);
  for (const std::string_view name : names) {
    complaint.Offer("class", fmt::format("{} {} {}", document->name, field, name),
                    name == meant ? cost::kSlip : cost::kAdjust, *document,
                    {fmt::format("Use the StorageClass {} for {}", name, document->name),
                     {{Operation::Kind::kSet, document->value, field, Quoted(name)}}});
    complaint.remedies.back().warning =
        "A cluster does not let a claim change its class: delete it and make it again.";
  }
}

void ExplainClaims(Inquiry& inquiry) {
  const Cycle& cycle = inquiry.cycle;
  const cluster::Storage& storage = cycle.cluster().storage();
  for (size_t i = 0; i < cycle.spec().volumes.size(); ++i) {
    const std::string name = cycle.pod().ClaimName(cycle.spec().volumes[i]);
    if (name.empty()) continue;
    const auto& claim = storage.FindClaim(cycle.pod().metadata.namespace_name, name);
    const std::string problem = ProblemOf(cycle, claim.get());
    if (problem.empty()) continue;
    if (Finding* finding = inquiry.Add(Ground::kClaim, name, i, fmt::format("{} {}", name, problem))) {
      finding->title = "Volume claim";
      finding->predicate.one = fmt::format("its claim {} {}", name, problem);
      finding->fixes = [volume = cycle.spec().volumes[i].name](Complaint& complaint) {
        MendClaim(complaint, volume);
      };
      if (claim && claim->metadata.origin.exists()) {
        finding->Locate(claim->metadata, "spec.storageClassName");
      } else {
        finding->Locate(cycle.pod().metadata, fmt::format("spec.volumes[{}]", i));
      }
    }
  }
}

// That of the first of the pod's volumes that is labelled with one.
api::NodeSelector ZoneOfVolumes(const Cycle& cycle) {
  const cluster::Storage storage = cycle.cluster().storage();
  for (const api::Volume& one : cycle.spec().volumes) {
    const auto claim = storage.FindClaim(cycle.pod().metadata.namespace_name, cycle.pod().ClaimName(one));
    const auto volume = claim ? storage.FindVolume(claim->spec.volume_name) : nullptr;
    for (const std::string_view key : {api::kLabelZone, api::kLabelBetaZone}) {
      if (const std::string* zones = volume ? volume->metadata.labels.Find(key) : nullptr)
        return {{{{{std::string(api::kLabelZone), "In", api::Split(*zones, "__")}}}}};
    }
  }
  return {};
}

}  // namespace

void ExplainingVolumePlugin::ExplainRejection(Inquiry& inquiry) {
  const Ground ground = inquiry.ground;
  if (ground == Ground::kOther) ExplainClaims(inquiry);
  Finding* finding = inquiry.answered() ? nullptr : inquiry.AddAsGiven();
  if (finding == nullptr) return;
  finding->Locate(inquiry.cycle.pod().metadata, "spec.volumes");
  if (ground == Ground::kVolumeAffinity || ground == Ground::kVolumeZone)
    finding->predicate = Predicate::Of("is", "are", "out of reach of its volume");
  if (ground == Ground::kVolumeZone) finding->wants = ZoneOfVolumes(inquiry.cycle);
  if (ground == Ground::kNoVolume)
    finding->predicate = Predicate::Of("has", "have", "no volume for its claim");
  if (ground == Ground::kVolumeLimit)
    finding->predicate = Predicate::Of("can", "can", "attach no more volumes");
}

void ExplainVolumeAffinity(Inquiry& inquiry, const api::PersistentVolumeClaim& claim) {
  const api::PersistentVolume& volume = *inquiry.cycle.cluster().storage().FindVolume(claim.spec.volume_name);
  // Then it is only the translation for a CSI driver that rules the node out.
  if (!volume.node_affinity || inquiry.cycle.nodes().Matching(*volume.node_affinity).Has(inquiry.node))
    return;
  const std::string& name = claim.metadata.name;
  std::string figures = fmt::format("claim {} is bound to volume {}, which needs {}", name,
                                    volume.metadata.name, DescribeTerms(*volume.node_affinity));
  for (const api::NodeSelectorTerm& term :
       std::span(volume.node_affinity->terms)
           .first(std::min<size_t>(1, volume.node_affinity->terms.size()))) {
    const auto is_absent = [&](const api::Requirement& one) {
      return one.op == "In" && !inquiry.object().metadata.labels.Has(one.key);
    };
    if (const auto absent = std::ranges::find_if(term.match_expressions, is_absent);
        absent != term.match_expressions.end())
      figures += ", and the node has " + LabelOf(inquiry.object(), absent->key);
  }
  if (Finding* finding = inquiry.Add(Ground::kOther, name, 0, figures)) {
    finding->title = "Volume affinity";
    finding->predicate = Predicate::Of("is", "are", "out of reach of the volume of its claim " + name);
    finding->lack = "out of reach of its volume";
    finding->wants = *volume.node_affinity;
    finding->Locate(volume.metadata, "spec.nodeAffinity");
  }
}

}  // namespace schedlab::plugins
