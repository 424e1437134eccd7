#include "answers/overview.h"

#include <algorithm>
#include <cctype>
#include <cstdint>
#include <map>
#include <set>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "api/manifest.h"
#include "document/json_writer.h"
#include "simulation/simulation.h"

namespace schedlab {
namespace {

using cluster::NodeId;
using cluster::PodId;
using simulation::Simulation;

class ClusterWriter : public document::StructWriter<ClusterWriter> {
 public:
  ClusterWriter(const Simulation& simulation, size_t journal_size)
      : simulation_(simulation), cluster_(simulation.initial_cluster()) {
    for (size_t i = cluster_.journal().size(); i < journal_size; ++i)
      cluster_.Apply(simulation.cluster().journal()[i]);

    out_.StartObject();
    Write("resources");
    out_.StartArray();
    const cluster::ResourceNames& names = cluster_.pods().resources();
    for (cluster::ResourceId id = 0; id < names.size(); ++id) Write(names[id]);
    out_.EndArray();
    Write("nodes");
    out_.StartArray();
    for (const NodeId node : cluster_.nodes().in_arrival_order()) WriteNode(node);
    out_.EndArray();
    Write("pending");
    out_.StartArray();
    for (PodId pod = 0; pod < cluster_.end_of_pods(); ++pod) {
      if (cluster_.IsActive(pod) && !cluster_.IsPlaced(pod)) WritePod(pod);
    }
    out_.EndArray();
    Put("owners", owners_);
    out_.EndObject();
  }

  using StructWriter::Write;

  struct Owner {
    std::string_view namespace_name;
    std::string name;
    Position position;
  };

  void Write(const Owner& owner) {
    out_.StartObject();
    Put("namespace", owner.namespace_name);
    Put("name", owner.name);
    PutPosition(owner.position);
    out_.EndObject();
  }

 private:
  void WriteNode(NodeId id) {
    const api::Node& node = cluster_.nodes()[id];
    out_.StartObject();
    Put("name", node.metadata.name);
    Write("labels");
    out_.StartObject();
    for (const auto& [key, value] : node.metadata.labels) Put(key, value);
    out_.EndObject();
    Write("taints");
    out_.StartArray();
    for (const api::Taint& taint : node.taints) Write(taint.ToString());
    out_.EndArray();
    if (node.unschedulable) Put("cordoned", true);
    if (node.IsUnreachable()) Put("unreachable", true);
    WriteAmounts(id);
    std::vector<PodId> pods(cluster_.PodsOn(id).begin(), cluster_.PodsOn(id).end());
    std::ranges::sort(pods);
    Write("pods");
    out_.StartArray();
    for (const PodId pod : pods) WritePod(pod);
    out_.EndArray();
    PutPosition(node.metadata.origin.position());
    out_.EndObject();
  }

  // From the node and its pods, since a resource that only a later pod asks for has no column yet.
  void WriteAmounts(NodeId node) {
    const cluster::ResourceNames& names = cluster_.pods().resources();
    std::vector<int64_t> allocatable(names.size());
    std::vector<int64_t> requested(names.size());
    for (const auto& [name, quantity] : cluster_.nodes()[node].allocatable) {
      if (const auto id = names.Find(name))
        allocatable[*id] = cluster::ResourceNames::AmountOf(*id, quantity);
    }
    for (cluster::ResourceId id = 0; id < names.size(); ++id) {
      uint64_t sum = 0;  // It wraps, as the scheduler's does.
      for (const PodId pod : cluster_.PodsOn(node))
        sum += static_cast<uint64_t>(cluster::AmountOf(cluster_.pods()[pod].requests.held, id));
      requested[id] = static_cast<int64_t>(sum);
    }
    requested[cluster::kPods] = static_cast<int64_t>(cluster_.PodsOn(node).size());
    Put("allocatable", allocatable);
    Put("requested", requested);
  }

  void WritePod(PodId pod) {
    const cluster::PodInfo& info = cluster_.pods()[pod];
    out_.StartObject();
    Put("name", info.pod->metadata.name);
    Put("owner", OwnerOf(pod));
    Put("cpu", cluster::AmountOf(info.requests.held, cluster::kCpu));
    Put("memory", cluster::AmountOf(info.requests.held, cluster::kMemory));
    if (!cluster_.IsActive(pod)) Put("terminating", true);
    out_.EndObject();
  }

  // An index into owners_.
  size_t OwnerOf(PodId pod) {
    const api::ObjectMeta& metadata = cluster_.pods()[pod].pod->metadata;
    const api::Workload* workload = simulation_.WorkloadOf(pod);
    std::string name = "pod/" + metadata.name;
    if (workload != nullptr) {
      name = workload->Name();
    } else if (const api::OwnerReference* controller = metadata.Controller()) {
      name = controller->kind;
      for (char& c : name) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
      name += "/" + controller->name;
    }
    const auto [known, is_new] = owner_index_.try_emplace({metadata.namespace_name, name}, owners_.size());
    if (is_new) {
      const document::Value origin = workload != nullptr ? workload->metadata.origin : metadata.origin;
      owners_.push_back({metadata.namespace_name, std::move(name), origin.position()});
    }
    return known->second;
  }

  const Simulation& simulation_;
  cluster::Cluster cluster_;
  std::vector<Owner> owners_;
  std::map<std::pair<std::string_view, std::string>, size_t> owner_index_;
};

class InventoryWriter : public document::StructWriter<InventoryWriter> {
 public:
  explicit InventoryWriter(const simulation::Input& input) {
    out_.StartObject();
    Write("objects");
    out_.StartArray();
    for (const auto& manifest : input.manifests) WriteObjects(*manifest);
    out_.EndArray();
    Put("nodeLabels", node_labels_);
    Put("podLabels", pod_labels_);
    Put("taints", taints_);
    if (input.configuration && !input.configuration->origin.is_null()) {
      Write("configuration");
      out_.StartObject();
      PutPosition(input.configuration->origin.position());
      out_.EndObject();
    }
    out_.EndObject();
  }

  using StructWriter::Write;
  using Vocabulary = std::map<std::string_view, std::set<std::string_view>>;

  void Write(const Vocabulary& vocabulary) {
    out_.StartArray();
    for (const auto& [key, values] : vocabulary) {
      out_.StartObject();
      Put("key", key);
      Put("values", std::vector<std::string_view>(values.begin(), values.end()));
      out_.EndObject();
    }
    out_.EndArray();
  }

 private:
  static constexpr size_t kMaxValues = 200;

  static void Learn(Vocabulary& vocabulary, std::string_view key, std::string_view value) {
    std::set<std::string_view>& values = vocabulary[key];
    if (values.size() < kMaxValues) values.insert(value);
  }

  static void Learn(Vocabulary& vocabulary, const api::ObjectMeta& metadata) {
    for (const auto& [key, value] : metadata.labels) Learn(vocabulary, key, value);
  }

  void WriteObjects(const api::Manifest& manifest) {
    for (const api::Manifest::Pool& pool : manifest.pools)
      WriteObject("NodePool", "", pool.name, pool.definition);
    for (const document::Value scenario : manifest.scenarios) WriteObject("Scenario", "", "", scenario);
    for (const document::Value configuration : manifest.scheduler_configurations)
      WriteObject("KubeSchedulerConfiguration", "", "", configuration);
    for (const api::DecodedObject& decoded : manifest.objects) {
      const api::ObjectMeta& metadata = api::MetadataOf(decoded.object);
      WriteObject(metadata.kind, metadata.namespace_name, metadata.name, metadata.origin);
      if (const auto* node = std::get_if<api::Ref<api::Node>>(&decoded.object)) {
        Learn(node_labels_, metadata);
        for (const api::Taint& taint : (*node)->taints) Learn(taints_, taint.key, taint.value);
      } else if (const auto* workload = std::get_if<api::Ref<api::Workload>>(&decoded.object)) {
        if ((*workload)->pod_template) Learn(pod_labels_, (*workload)->pod_template->metadata);
      } else if (std::holds_alternative<api::Ref<api::Pod>>(decoded.object)) {
        Learn(pod_labels_, metadata);
      }
    }
  }

  void WriteObject(std::string_view kind, std::string_view namespace_name, std::string_view name,
                   document::Value origin) {
    out_.StartObject();
    Put("kind", kind);
    PutUnlessEmpty("namespace", namespace_name);
    Put("name", name);
    PutPosition(origin.position());
    out_.EndObject();
  }

  Vocabulary node_labels_;
  Vocabulary pod_labels_;
  Vocabulary taints_;
};

}  // namespace

std::optional<std::string> ClusterAfterStep(const Run& run, size_t step) {
  const Simulation* simulation = run.simulation();
  if (simulation == nullptr || step >= simulation->checkpoints().size()) return std::nullopt;
  return ClusterWriter(*simulation, simulation->checkpoints()[step].journal_size).text();
}

std::optional<std::string> ClusterAtAttempt(const Run& run, size_t attempt) {
  const Simulation* simulation = run.simulation();
  if (simulation == nullptr || attempt >= simulation->scheduler().attempts().size()) return std::nullopt;
  return ClusterWriter(*simulation, simulation->scheduler().attempts()[attempt].journal_size).text();
}

std::string Inventory(const Run& run) { return InventoryWriter(run.input()).text(); }

}  // namespace schedlab
