#include "answers/fixes/causes/providers.h"

#include <fmt/format.h>

#include "answers/census.h"
#include "api/names.h"
#include "controllers/workloads/managed.h"
#include "document/text.h"
#include "plugins/explaining.h"
#include "plugins/taint_toleration.h"

namespace schedlab::fixes {
namespace {

// Too many names have them.
constexpr std::string_view kIdleWords =
    "com org net dev k8s kubernetes topology zone region node nodes agent not ready location present count "
    "example";

bool IsPodOf(const Patient& patient, PodId pod, const api::Workload& set) {
  const api::Workload* owner = patient.simulation.WorkloadOf(pod);
  return owner != nullptr && owner->metadata.kind == set.metadata.kind &&
         owner->metadata.Key() == set.metadata.Key();
}

// The one that is on the node, or else the one that waits for it.
std::optional<PodId> DaemonOn(const Obstacle& obstacle, const api::Workload& set, NodeId node) {
  const cluster::Cluster& cluster = obstacle.patient.cluster();
  for (const PodId pod : cluster.PodsOn(node)) {
    if (cluster.IsActive(pod) && IsPodOf(obstacle.patient, pod, set)) return pod;
  }
  return std::nullopt;
}

std::optional<PodId> DaemonWaitingFor(const Obstacle& obstacle, const api::Workload& set, NodeId node) {
  const cluster::Cluster& cluster = obstacle.patient.cluster();
  for (const PodId pod : answers::WaitingPods(cluster)) {
    if (IsPodOf(obstacle.patient, pod, set) && controllers::NodeOfDaemonPod(cluster, pod) == node) return pod;
  }
  return std::nullopt;
}

bool Serves(const Obstacle& obstacle, const api::Workload& set, NodeId node) {
  const std::optional<PodId> pod = DaemonOn(obstacle, set, node);
  return pod && obstacle.patient.cluster().IsAvailable(*pod);
}

// Finds what keeps one DaemonSet from one node, and the edits that let it in.
class Absence {
 public:
  Absence(const Obstacle& obstacle, const Lack& lack, const api::Workload& set, Lead& lead)
      : obstacle_(obstacle),
        lack_(lack),
        set_(set),
        node_(obstacle.nodes()[lack.nodes[0]]),
        document_(obstacle.patient.documents.Nearest(set.metadata)),
        name_(fmt::format("{} in {}", set.Name(), set.metadata.namespace_name)),
        lead_(lead) {}

  // Nothing if no edit of the input is called for.
  std::optional<Remedy> Explain() {
    const NodeId node = lack_.nodes[0];
    const Patient& patient = obstacle_.patient;
    if (const std::optional<PodId> pod = DaemonOn(obstacle_, set_, node)) {
      const api::Pod& there = patient.PodOf(*pod);
      const bool is_ready = patient.cluster().IsAvailable(*pod);
      lead_.Add(
          there.metadata, "status",
          fmt::format(is_ready ? fmt::runtime("{} runs there, so the log of its pod {} should say why.")
                               : fmt::runtime("{} should provide that, but its pod {} there is not ready."),
                      name_, there.metadata.name),
          is_ready ? "" : QuoteTrouble(there));
      log_ = fmt::format("kubectl logs {} -n {} --all-containers", ShellQuoted(there.metadata.name),
                         ShellQuoted(there.metadata.namespace_name));
      return std::nullopt;
    }
    if (const std::optional<PodId> pod = DaemonWaitingFor(obstacle_, set_, node)) {
      lead_.Add(patient.PodOf(*pod).metadata, "spec",
                fmt::format("{} should provide that, but its pod {} is Pending too. Explain that one.", name_,
                            patient.PodOf(*pod).metadata.name),
                answers::MessageOn(patient.simulation, *pod));
      return std::nullopt;
    }
    return ExplainRules();
  }

  // The command that shows why its pod fails, if it has one there.
  const std::string& log() const { return log_; }

 private:
  std::optional<Remedy> ExplainRules() {
    const api::PodSpec spec = controllers::WithDaemonTolerations(*set_.pod_template->spec);
    const std::string start = fmt::format("{} should provide that, but has no pod there", name_);
    const auto add = [&](const std::string& field, const std::string& why) {
      lead_.Add(set_.metadata, "spec.template.spec." + field, fmt::format("{}: {}.", start, why));
    };
    for (const auto& [key, value] : spec.node_selector) {
      if (node_.metadata.labels.Get(key) == value) continue;
      add("nodeSelector",
          fmt::format("it selects {}={}, and the node has {}", key, value, plugins::LabelOf(node_, key)));
      const auto of_node = obstacle_.patient.documents.Of(node_.metadata);
      if (!of_node || node_.metadata.labels.Has(key)) return std::nullopt;
      return plugins::Labelling(*of_node, node_, key, value, cost::kMend);
    }
    if (!obstacle_.nodes().RequiredBy(spec).Has(lack_.nodes[0])) {
      add("affinity", "its node affinity needs " + plugins::DescribeTerms(*spec.node_affinity.required));
      return std::nullopt;
    }
    Change change;
    std::vector<std::string> taints;
    for (const api::Taint& taint : node_.taints) {
      if (!taint.ForbidsScheduling() || api::Tolerates(spec.tolerations, taint)) continue;
      taints.push_back(taint.ToString());
      change.operations.push_back(plugins::Tolerating(document_, taint).operations[0]);
    }
    if (taints.empty()) {
      ExplainRefusal(start);
      return std::nullopt;
    }
    add("tolerations", "it does not tolerate " + Listed(taints));
    change.title = fmt::format("Let {} tolerate the taint {}", document_.name, Listed(taints));
    return Remedy::Of("", "", cost::kMend, document_, std::move(change));
  }

  void ExplainRefusal(const std::string& start) {
    for (const controllers::WorkloadStatus& status : obstacle_.patient.simulation.Workloads()) {
      if (status.refused && status.object->metadata.Title() == set_.metadata.Title())
        return lead_.Add(set_.metadata, "spec.template", start + ": the API server refuses it.",
                         status.message);
    }
    lead_.Add(set_.metadata, "spec.template", start + ".");
  }

  const Obstacle& obstacle_;
  const Lack& lack_;
  const api::Workload& set_;
  const api::Node& node_;
  Document document_;
  std::string name_;
  Lead& lead_;
  std::string log_;
};

}  // namespace

int KinshipOf(const api::Workload& workload, std::string_view name, std::string_view kin) {
  std::string images;
  for (const api::Container& one : workload.pod_template->spec->containers) images += one.image + " ";
  const auto weight = [&](std::string_view word) {
    return document::Has(workload.metadata.name, word) ? 2 : document::Has(images, word) ? 1 : 0;
  };
  int of_kin = 0;
  for (const std::string& word : api::Split(kin, " "))
    of_kin = std::max(of_kin, word.empty() ? 0 : weight(word));
  int of_name = 0;
  document::MapPieces(api::ToLower(name), "./-_", [&](std::string_view word) {
    if (word.size() > 2 && !document::IsOneOf(word, kIdleWords) && !document::IsOneOf(word, kin))
      of_name += weight(word);
    return word;
  });
  return (2 * of_kin) + of_name;
}

// By its name first. Failing that, it is the only one that runs on the peers and not here.
const api::Workload* FindProvider(const Obstacle& obstacle, const Lack& lack) {
  const api::Workload* best = nullptr;
  std::pair<int, bool> most{0, false};
  std::vector<const api::Workload*> missing;
  obstacle.patient.cluster().store().ForEach<api::Workload>([&](const api::Ref<api::Workload>& set) {
    if (set->metadata.kind != "DaemonSet") return;
    const bool is_on_peer = !lack.peers.empty() && DaemonOn(obstacle, *set, lack.peers[0]);
    if (!lack.peers.empty() && !is_on_peer && DaemonOn(obstacle, *set, lack.nodes[0]) == std::nullopt) return;
    const bool is_missing = !Serves(obstacle, *set, lack.nodes[0]);
    if (is_on_peer && is_missing) missing.push_back(set.get());
    const std::pair rank(KinshipOf(*set, lack.name, lack.kin), is_missing);
    // A vendor's name alone could as well be that of its exporter of metrics.
    if (rank.first >= (lack.kin.empty() ? 2 : 3) && rank > most)
      std::tie(best, most) = std::pair(set.get(), rank);
  });
  return best == nullptr && missing.size() == 1 ? missing[0] : best;
}

void FollowToProvider(const Obstacle& obstacle, const Lack& lack, Lead& lead) {
  const api::Workload* set = FindProvider(obstacle, lack);
  std::optional<Remedy> remedy;
  std::string log;
  if (set != nullptr) {
    Absence absence(obstacle, lack, *set, lead);
    remedy = absence.Explain();
    log = absence.log();
  }
  const auto of_nodes = DocumentsOf(obstacle, lack.nodes);
  if (lack.then.empty() || of_nodes.empty()) return;
  if (!remedy) {
    Change change{fmt::format("Get {} working on {}", set != nullptr ? set->Name() : lack.role,
                              NamesOf(obstacle.nodes(), lack.nodes))};
    if (!log.empty()) change.commands = {log};
    remedy = Remedy::Of("", "", cost::kMend, of_nodes[0].first, std::move(change));
    remedy->is_outside = true;
  }
  Change change = remedy->sized(0);
  change.operations.insert(change.operations.end(), lack.then.begin(), lack.then.end());
  remedy->sized = [change](size_t) { return change; };
  remedy->family = "provider";
  remedy->key = lack.name + " " + obstacle.nodes().NameOf(lack.nodes[0]);
  remedy->risk = fmt::format("The proof assumes that {}.", lack.assumption);
  lead.remedies.push_back(*std::move(remedy));
}

}  // namespace schedlab::fixes
