// The Tracer's rules that concern the pod and one node.
#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "api/names.h"
#include "api/well_known.h"
#include "explain/tracer.h"

namespace schedlab::explain {
namespace {

std::string Describe(const api::NodeSelector& selector) {
  std::vector<std::string> terms;
  for (const api::NodeSelectorTerm& term : selector.terms) {
    std::vector<std::string> parts;
    for (const auto* list : {&term.match_expressions, &term.match_fields}) {
      for (const api::Requirement& one : *list) parts.push_back(one.ToString());
    }
    terms.push_back(parts.empty() ? "an empty term" : api::Join(parts, " and "));
  }
  return api::Join(terms, ", or ");
}

// Finds the container that asks for the most, and says how the pod's request comes about if that is not
// plain.
std::string FieldOfRequest(const api::Pod& pod, const std::string& resource, std::string& note) {
  std::string owner = "spec";
  api::Quantity most = pod.spec->resources.requests.Get(resource);
  std::vector<std::string> shares;
  const auto add = [&](const std::vector<api::Container>& containers, std::string_view list, bool init) {
    for (size_t i = 0; i < containers.size(); ++i) {
      const api::Quantity request = containers[i].resources.requests.Get(resource);
      if (request.IsZero()) continue;
      const std::string_view role = !init ? "" : containers[i].IsSidecar() ? "sidecar " : "init container ";
      shares.push_back(fmt::format("{} for {}{}", request.ToString(), role, containers[i].name));
      if (request <= most) continue;
      most = request;
      owner = fmt::format("spec.{}[{}]", list, i);
    }
  };
  if (most.IsZero()) {
    add(pod.spec->containers, "containers", false);
    add(pod.spec->init_containers, "initContainers", true);
  }
  if (const api::Quantity* overhead = pod.spec->overhead.Find(resource))
    shares.push_back(overhead->ToString() + " of overhead");
  const document::Value written = document::Nearest(pod.metadata.origin, owner)["resources"];
  const bool from_limit = !written["requests"][resource].exists() && written["limits"][resource].exists();
  if (from_limit) {
    note = fmt::format("No {} request is written, so the limit counts as the request.", resource);
  } else if (!written["requests"][resource].exists() && !most.IsZero()) {
    note = fmt::format("No {} request is written: it comes from a LimitRange.", resource);
  } else if (shares.size() > 1) {
    note = fmt::format("Its {} request comes from {}.", resource, Listed(shares, 5));
  }
  return fmt::format("{}.resources.{}[{}]", owner, from_limit ? "limits" : "requests", resource);
}

// Why no node could use the claim, or an empty string.
std::string ProblemOf(const cluster::Storage& storage, const api::PersistentVolumeClaim* claim) {
  if (claim == nullptr) return "does not exist";
  if (claim->metadata.deletion_timestamp) return "is being deleted";
  if (!claim->spec.volume_name.empty()) {
    return storage.FindVolume(claim->spec.volume_name)
               ? ""
               : fmt::format("is bound to volume {}, which does not exist", claim->spec.volume_name);
  }
  if (storage.DelaysBinding(*claim)) return "";
  const std::string name = claim->ClassName();
  if (name.empty()) return "matches no volume, and has no StorageClass to make one";
  return storage.FindClass(name)
             ? fmt::format("has no volume yet, and StorageClass {} does not wait for the pod", name)
             : fmt::format("names StorageClass {}, which does not exist", name);
}

}  // namespace

void Tracer::TraceTaints() {
  for (size_t i = 0; i < node().taints.size(); ++i) {
    const api::Taint& taint = node().taints[i];
    if (!taint.ForbidsScheduling() || api::Tolerates(cycle_.spec().tolerations, taint)) continue;
    if (taint.key == api::kTaintUnschedulable && node().unschedulable) {
      TraceCordon();
      continue;
    }
    const std::string field = fmt::format("spec.taints[{}]", i);
    LocateOnNode(field);
    if (Rule* rule = Hit(Kind::kTaint, taint.ToString(), 0, taint.ToString() + " is not tolerated")) {
      rule->shown.title = "Taint";
      rule->predicate =
          Predicate::Of("has", "have", fmt::format("a taint that it does not tolerate ({})", rule->key));
      if (taint.key == api::kTaintUnreachable) rule->predicate = Predicate::Of("is", "are", "unreachable");
      if (taint.key == api::kTaintNotReady) rule->predicate = Predicate::Of("is", "are", "not ready");
      Locate(*rule, node().metadata, field);
    }
  }
}

void Tracer::TraceCordon() {
  std::string field = "spec.unschedulable";
  if (document::Nearest(node().metadata.origin, field).position().line == 0) {
    // Of what a step sets, only the taint has the step's line.
    const auto taint = std::ranges::find(node().taints, api::kTaintUnschedulable, &api::Taint::key);
    field = fmt::format("spec.taints[{}]", taint - node().taints.begin());
  }
  LocateOnNode(field);
  if (Rule* rule = Hit(Kind::kCordon, "", 0, "the node takes no new pods")) {
    rule->shown.title = "Cordon";
    rule->predicate = Predicate::Of("is", "are", "cordoned");
    Locate(*rule, node().metadata, field);
  }
}

void Tracer::TraceNodeSelector() {
  for (const auto& [key, wanted] : cycle_.spec().node_selector) {
    const std::string* value = node().metadata.labels.Find(key);
    if (value != nullptr && *value == wanted) continue;
    const std::string detail = fmt::format("needs {}={}, and the node has {}", key, wanted, LabelOf(key));
    if (Rule* rule = Hit(Kind::kNodeSelector, key, 0, detail)) {
      rule->shown.title = "nodeSelector";
      rule->predicate =
          Predicate::Of("lacks", "lack", fmt::format("the label {}={} of its nodeSelector", key, wanted));
      Locate(*rule, pod(), fmt::format("spec.nodeSelector[{}]", key));
    }
  }
}

void Tracer::TraceNodeAffinity() {
  const auto& required = cycle_.spec().node_affinity.required;
  if (!required || cycle_.nodes().Matching(*required).Has(node_)) return;
  std::set<std::string> labels;
  for (const api::NodeSelectorTerm& term : required->terms) {
    for (const api::Requirement& one : term.match_expressions) {
      if (!one.Matches(node().metadata.labels.Find(one.key))) labels.insert(LabelOf(one.key));
    }
  }
  const bool by_name =
      cycle_.nodes().Matching(*required).Count() == 1 &&
      std::ranges::all_of(required->terms, [](const auto& term) { return !term.match_fields.empty(); });
  std::string detail = "needs " + Describe(*required);
  if (by_name) {
    cycle_.nodes().Matching(*required).ForEach([&](cluster::NodeId own) {
      detail = fmt::format("the pod is for {} alone", cycle_.nodes().NameOf(own));
    });
  } else if (!labels.empty())
    detail += ", and the node has " + Listed({labels.begin(), labels.end()});
  if (Rule* rule = Hit(by_name ? Kind::kOtherNode : Kind::kNodeAffinity, "", 0, std::move(detail))) {
    rule->shown.title = "Node affinity";
    rule->predicate =
        Predicate::Of("fails", "fail", fmt::format("its node affinity ({})", Describe(*required)));
    Locate(*rule, pod(), "spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution");
  }
}

void Tracer::TraceResources() {
  constexpr std::string_view kInsufficient = "Insufficient ";
  if (reason_->message == "Too many pods") {
    LocateOnNode("status.allocatable.pods");
    if (Rule* rule = Hit(Kind::kPodCount, std::string(api::kPods), 0, reason_->detail)) {
      rule->shown.title = reason_->message;
      Locate(*rule, node().metadata, "status.allocatable.pods");
    }
  } else if (reason_->message.starts_with(kInsufficient)) {
    const std::string name = reason_->message.substr(kInsufficient.size());
    const auto resource = cycle_.cluster().pods().resources().Find(name);
    if (!resource) return;
    if (Rule* rule = Hit(Kind::kResource, name, 0, reason_->detail, -FreeOn(cycle_, node_, *resource))) {
      rule->shown.title = reason_->message;
      Locate(*rule, pod(), FieldOfRequest(cycle_.pod(), name, rule->shown.note));
    }
  }
}

void Tracer::TraceHostPort() {
  const auto taken = [&](const cluster::HostPort& wanted) {
    for (const cluster::PodId other : cycle_.cluster().PodsOn(node_)) {
      const cluster::PodInfo& info = cycle_.cluster().pods()[other];
      if (std::ranges::any_of(info.host_ports, [&](const auto& held) { return wanted.Conflicts(held); }))
        return info.pod->metadata.Key();
    }
    return std::string();
  };
  for (const cluster::HostPort& wanted : cycle_.info().host_ports) {
    const std::string holder = taken(wanted);
    if (holder.empty()) continue;
    const std::string port = fmt::format("{}/{}", wanted.port, wanted.protocol);
    Rule* rule = Hit(Kind::kHostPort, port, static_cast<size_t>(wanted.port), port + " is held by " + holder);
    if (rule == nullptr) continue;
    rule->shown.title = "Host port";
    rule->predicate = Predicate::Of("has", "have", fmt::format("host port {} in use", wanted.port));
    Locate(*rule, pod(), "spec.initContainers");
    const std::vector<api::Container>& containers = cycle_.spec().containers;
    for (size_t i = 0; i < containers.size(); ++i) {
      const auto found = std::ranges::find(containers[i].ports, wanted.port, &api::ContainerPort::host_port);
      if (found == containers[i].ports.end()) continue;
      Locate(*rule, pod(),
             fmt::format("spec.containers[{}].ports[{}].hostPort", i, found - containers[i].ports.begin()));
    }
  }
}

// Up to four plugins object to one such claim.
void Tracer::TraceClaims() {
  const cluster::Storage& storage = cycle_.cluster().storage();
  for (size_t i = 0; i < cycle_.spec().volumes.size(); ++i) {
    const std::string name = cycle_.pod().ClaimName(cycle_.spec().volumes[i]);
    if (name.empty()) continue;
    const auto& claim = storage.FindClaim(pod().namespace_name, name);
    const std::string problem = ProblemOf(storage, claim.get());
    if (problem.empty()) continue;
    if (Rule* rule = Hit(Kind::kClaim, name, i, fmt::format("{} {}", name, problem))) {
      rule->shown.title = "Volume claim";
      rule->predicate.one = fmt::format("its claim {} {}", name, problem);
      if (claim && claim->metadata.origin.exists()) {
        Locate(*rule, claim->metadata, "spec.storageClassName");
      } else {
        Locate(*rule, pod(), fmt::format("spec.volumes[{}]", i));
      }
    }
  }
}

void Tracer::TraceVolumeAffinity() {
  const cluster::Storage& storage = cycle_.cluster().storage();
  for (const api::Volume& one : cycle_.spec().volumes) {
    const auto& claim = storage.FindClaim(pod().namespace_name, cycle_.pod().ClaimName(one));
    const auto volume = claim ? storage.FindVolume(claim->spec.volume_name) : nullptr;
    if (!volume || !volume->node_affinity || cycle_.nodes().Matching(*volume->node_affinity).Has(node_))
      continue;
    const std::string& name = claim->metadata.name;
    const std::string detail = fmt::format("claim {} is bound to volume {}, which needs {}", name,
                                           volume->metadata.name, Describe(*volume->node_affinity));
    if (Rule* rule = Hit(Kind::kOther, name, 0, detail)) {
      rule->shown.title = "Volume affinity";
      rule->predicate = Predicate::Of("is", "are", "out of reach of the volume of its claim " + name);
      Locate(*rule, volume->metadata, "spec.nodeAffinity");
    }
  }
}

void Tracer::TraceOther() {
  const auto& [plugin, message, detail] = *reason_;
  // An extender's detail says only that the verdict is an extender's.
  const bool has_figures = !detail.empty() && plugin.find("://") == std::string::npos;
  if (Rule* rule = Hit(Kind::kOther, plugin + ": " + message, 0, has_figures ? detail : message)) {
    rule->shown.title = plugin;
    rule->predicate = Predicate::Of("is", "are", fmt::format("turned down by {} ({})", plugin, message));
    if (plugin.find("Volume") == std::string::npos) return;
    Locate(*rule, pod(), "spec.volumes");
    if (message.find("node affinity") != std::string::npos ||
        message.find("volume zone") != std::string::npos) {
      rule->predicate = Predicate::Of("is", "are", "out of reach of its volume");
    } else if (message.find("volumes to bind") != std::string::npos) {
      rule->predicate = Predicate::Of("has", "have", "no volume for its claim");
    } else if (message.find("max volume count") != std::string::npos) {
      rule->predicate = Predicate::Of("can", "can", "attach no more volumes");
    }
  }
}

}  // namespace schedlab::explain
