// A pod that waits because of the template that it was made from.
#include <fmt/format.h>

#include "answers/fixes/causes/lead.h"
#include "api/names.h"
#include "api/pod_requests.h"
#include "api/well_known.h"
#include "controllers/workloads/managed.h"
#include "document/yaml_writer.h"

namespace schedlab::fixes {
namespace {

constexpr std::string_view kAnnotationRevision = "deployment.kubernetes.io/revision";
constexpr document::YamlStyle kStyle{.plain = document::YamlStyle::Plain::kNames};

// How two versions of a pod differ, in what bears on its place.
struct Revision {
  std::vector<std::string> phrases;  // Each follows "changes".
  std::vector<Operation> undo;
  framework::Grounds grounds;  // Of the rejections that the differences could bring.
};

class RevisionComparer {
 public:
  RevisionComparer(const Document& document, const api::PodSpec& was, const api::PodSpec& is)
      : document_(document), was_(was), is_(is) {}

  // Admission and controllers add to a pod's volumes, and to the affinity of a DaemonSet's.
  Revision Compare(bool of_templates) && {
    using enum framework::Ground;
    const api::ResourceList before = api::PodRequests(was_);
    for (const auto& [name, amount] : api::PodRequests(is_)) {
      if (amount <= before.Get(name)) continue;
      found_.phrases.push_back(
          fmt::format("the {} request from {} to {}", name, before.Get(name).ToString(), amount.ToString()));
      found_.grounds.Add(kResource);
    }
    CompareContainers("containers", was_.containers, is_.containers);
    CompareContainers("initContainers", was_.init_containers, is_.init_containers);
    Note(was_.node_selector != is_.node_selector, "nodeSelector", {kNodeAffinity, kNodeSelector});
    Note((was_.node_affinity != is_.node_affinity && (of_templates || !document_.Is("daemonset"))) ||
             was_.pod_affinity != is_.pod_affinity || was_.pod_anti_affinity != is_.pod_anti_affinity,
         "affinity", {kNodeAffinity, kPodAffinity, kAntiAffinity});
    Note(was_.tolerations != is_.tolerations, "tolerations", {kTaint, kCordon});
    Note(was_.topology_spread_constraints != is_.topology_spread_constraints, "topologySpreadConstraints",
         {kSpread, kSpreadLabel});
    Note(was_.priority_class_name != is_.priority_class_name, "priorityClassName", {kResource, kPodCount});
    Note(was_.resource_claims != is_.resource_claims, "resourceClaims", {kDevices, kDeviceClaim});
    Note(of_templates && was_.volumes != is_.volumes, "volumes",
         {kOther, kVolumeAffinity, kVolumeZone, kNoVolume});
    return std::move(found_);
  }

 private:
  void Restore(const std::string& field, document::Value old) {
    found_.undo.push_back(old.is_null() ? document_.Remove(field) : document_.Set(field, kStyle.Flow(old)));
  }

  // One amount at a time, so that the text keeps its style.
  void RestoreResources(const std::string& field, document::Value old, document::Value written) {
    if (!old["claims"].is_null() || !written["claims"].is_null()) return Restore(field, old);
    for (const char* list : {"requests", "limits"}) {
      const auto restore = [&](std::string_view name) {
        Restore(fmt::format("{}.{}[{}]", field, list, name), old[list][name]);
      };
      for (const document::Value amount : old[list]) {
        if (amount.text() != written[list][amount.key()].text()) restore(amount.key());
      }
      for (const document::Value amount : written[list]) {
        if (!old[list][amount.key()].exists()) restore(amount.key());
      }
    }
  }

  void Note(bool differs, const std::string& field, framework::Grounds grounds) {
    if (!differs) return;
    found_.phrases.push_back("its " + field);
    found_.grounds = found_.grounds | grounds;
    Restore(field, was_.origin[field]);
  }

  void CompareContainers(std::string_view list, const std::vector<api::Container>& was,
                         const std::vector<api::Container>& is) {
    for (const api::Container& one : is) {
      const std::string field = fmt::format("{}[name={}]", list, one.name);
      const auto old = std::ranges::find(was, one.name, &api::Container::name);
      // A webhook may have added it.
      const document::Value all = document::Nearest(document_.value, document_.InSpec(list));
      const auto written = std::find_if(all.begin(), all.end(),
                                        [&](document::Value it) { return it["name"].text() == one.name; });
      if (written == all.end()) continue;
      if (old == was.end()) {
        found_.undo.push_back(document_.Remove(field));
        continue;
      }
      if (old->resources != one.resources)
        RestoreResources(field + ".resources", old->origin["resources"], (*written)["resources"]);
      if (old->image != one.image) Restore(field + ".image", old->origin["image"]);
      if (!std::ranges::equal(old->ports, one.ports, {}, &api::ContainerPort::host_port,
                              &api::ContainerPort::host_port)) {
        found_.phrases.emplace_back("its ports");
        found_.grounds.Add(framework::Ground::kHostPort);
        Restore(field + ".ports", old->origin["ports"]);
      }
    }
  }

  const Document& document_;
  const api::PodSpec& was_;
  const api::PodSpec& is_;
  Revision found_;
};

// The one that still has replicas, or else the latest.
const api::Workload* EarlierReplicaSet(const Patient& patient, const api::Workload& deployment) {
  const auto rank = [](const api::Workload& set) {
    return std::tuple(set.replicas > 0,
                      api::ParseWholeNumber(set.metadata.annotations.Get(kAnnotationRevision)),
                      set.metadata.creation_timestamp);
  };
  const api::Workload* best = nullptr;
  for (const auto& set : patient.simulation.input().admitted.objects.All<api::Workload>()) {
    if (set->metadata.namespace_name == deployment.metadata.namespace_name &&
        set->metadata.IsControlledBy(deployment.metadata) && set->revision != deployment.revision &&
        (best == nullptr || rank(*set) > rank(*best)))
      best = set.get();
  }
  return best;
}

// What a workload was, and how to go back to that.
struct Rollback {
  Revision revision;
  Change change;
};

Rollback ToReplicaSet(const Patient& patient, const api::Workload& workload, const api::Workload& set) {
  const Document& owner = patient.document;
  const auto number = api::ParseWholeNumber(set.metadata.annotations.Get(kAnnotationRevision));
  return {RevisionComparer(owner, *set.pod_template->spec, *workload.pod_template->spec).Compare(true),
          {fmt::format("Roll {} back to {}", owner.name,
                       number ? fmt::format("revision {}", *number) : "its last revision"),
           {{Operation::Kind::kSet, owner.value, "spec.template",
             document::YamlStyle().Flow(set.metadata.origin["spec"]["template"])}},
           {fmt::format("kubectl rollout undo {}{}", owner.InCommand(),
                        number ? fmt::format(" --to-revision={}", *number) : "")}}};
}

// A dump has no ControllerRevisions, so an older pod shows what the template was.
Rollback ToOlderPod(const Patient& patient, const api::Pod& old) {
  const Document& owner = patient.document;
  Rollback back{RevisionComparer(owner, *old.spec, *patient.pod().spec).Compare(false)};
  back.change = {fmt::format("Roll {} back to the revision of {}", owner.name, old.metadata.name),
                 back.revision.undo,
                 {"kubectl rollout undo " + owner.InCommand()}};
  const bool is_stateful = owner.Is("statefulset");
  back.change.operations.push_back(
      {Operation::Kind::kSet, owner.value,
       is_stateful ? "status.updateRevision"
                   : fmt::format("metadata.annotations[{}]", api::kAnnotationTemplateGeneration),
       Quoted(old.metadata.labels.Get(is_stateful ? controllers::kLabelRevision
                                                  : controllers::kLabelTemplateGeneration))});
  return back;
}

std::optional<Rollback> FindRollback(const Patient& patient, const api::Workload& workload) {
  std::optional<PodId> older;
  bool any_runs = false;
  for (PodId other = 0; other < patient.cluster().end_of_pods(); ++other) {
    if (patient.simulation.WorkloadOf(other) != &workload || !patient.cluster().IsAvailable(other)) continue;
    any_runs = true;
    if (!older && patient.simulation.IsOutdated(other)) older = other;
  }
  // The new template has rolled out, so it was not what changed.
  if (any_runs && !older) return std::nullopt;
  const Document& owner = patient.document;
  if (!owner.stored()) {
    if (!workload.first_version) return std::nullopt;
    Rollback back{
        RevisionComparer(owner, *workload.first_version->pod_template->spec, *workload.pod_template->spec)
            .Compare(true)};
    back.change = {"Take back the change to " + owner.name, back.revision.undo};
    return back;
  }
  if (!owner.Is("deployment"))
    return older ? std::optional(ToOlderPod(patient, patient.PodOf(*older))) : std::nullopt;
  const api::Workload* set = EarlierReplicaSet(patient, workload);
  return set != nullptr ? std::optional(ToReplicaSet(patient, workload, *set)) : std::nullopt;
}

}  // namespace

Remedy DeletingPod(const Patient& patient) {
  const api::ObjectMeta& pod = patient.pod().metadata;
  const std::string step =
      fmt::format("{{delete: {{pod: {}, namespace: {}}}}}", Quoted(pod.name), Quoted(pod.namespace_name));
  return Remedy::Of(
      "delete", pod.name, cost::kUndo, patient.document,
      {fmt::format("Delete the pod {}, which is not replaced by itself", pod.name),
       {AddStep(patient.documents.scenario(), patient.document.value, step)},
       {fmt::format("kubectl delete pod {} -n {}", ShellQuoted(pod.name), ShellQuoted(pod.namespace_name))}});
}

Lead InvestigateOldRevision(const Patient& patient) {
  const api::Workload* workload = patient.simulation.WorkloadOf(patient.id);
  if (workload == nullptr || workload->job || patient.document.Is("deployment") ||
      !patient.simulation.IsOutdated(patient.id) || workload->strategy.partition > 0)
    return {};
  Lead lead;
  lead.Add(
      workload->metadata, "spec.template",
      fmt::format(
          "{} is of an old revision. The template of {} has changed since, but that does not replace a pod "
          "which is not ready.",
          patient.pod().metadata.name, workload->Name()));
  lead.remedies.push_back(DeletingPod(patient));
  lead.remedies.back().cost = cost::kMend;
  lead.remedies.back().risk = "None, as it does not serve.";
  return lead;
}

Lead InvestigateNewRevision(const Patient& patient) {
  const api::Workload* workload = patient.simulation.WorkloadOf(patient.id);
  if (patient.edited || workload == nullptr || !controllers::Rolls(*workload) ||
      patient.simulation.IsOutdated(patient.id))
    return {};
  std::optional<Rollback> back = FindRollback(patient, *workload);
  if (!back) return {};
  Lead lead;
  if (patient.cluster().IsBound(patient.id)) {
    // It has its node, so nothing but its own status tells what is wrong.
    if (!patient.pod().metadata.IsFromCluster() || patient.cluster().IsAvailable(patient.id)) return {};
    lead.Add(patient.pod().metadata, "status",
             fmt::format("{} is of a new revision, and does not become ready.", patient.pod().metadata.name),
             QuoteTrouble(patient.pod()));
  } else {
    const scheduler::Decision* decision = patient.simulation.scheduler().DecisionOn(patient.id);
    if (decision == nullptr || !decision->grounds.Meet(back->revision.grounds)) return {};
    lead.Add(workload->metadata, "spec.template",
             fmt::format("It is of a new revision of {}, which changes {}.", workload->Name(),
                         Listed(back->revision.phrases)));
  }
  lead.remedies.push_back(Remedy::Of("rollback", "", cost::kUndo, patient.document, std::move(back->change)));
  lead.remedies.back().risk = "What the change was for is then not in place.";
  return lead;
}

}  // namespace schedlab::fixes
