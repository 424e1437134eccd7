#include "scheduler/extenders/object_json.h"

#include <fmt/format.h>

#include <algorithm>

#include "api/stable_hash.h"

namespace schedlab::scheduler {
namespace {

using document::Value;

// Writes the members of a map: first the ones that it is given, then the rest of what was written.
class Overlay {
 public:
  Overlay(Value written, JsonWriter& out) : written_(written), out_(out) { out_.StartObject(); }
  Overlay(const Overlay&) = delete;
  Overlay& operator=(const Overlay&) = delete;
  ~Overlay() {
    for (const Value member : written_) {
      if (api::Contains(replaced_, member.key()) || member.is_null()) continue;
      WriteString(member.key(), out_);
      WriteValue(member, out_);
    }
    out_.EndObject();
  }

  void Omit(std::string_view key) { replaced_.push_back(key); }

  // Like Go, these leave out what is empty.
  void Put(std::string_view key, std::string_view text) {
    if (Begin(key, !text.empty())) WriteString(text, out_);
  }
  void Put(std::string_view key, std::optional<int64_t> number) {
    if (Begin(key, number.has_value())) out_.Int64(*number);
  }
  void Put(std::string_view key, const std::vector<std::string>& list) {
    if (!Begin(key, !list.empty())) return;
    out_.StartArray();
    for (const std::string& text : list) WriteString(text, out_);
    out_.EndArray();
  }
  template <typename V>
  void Put(std::string_view key, const api::FlatMap<V>& map) {
    if (!Begin(key, !map.empty())) return;
    out_.StartObject();
    for (const auto& [name, value] : map) {
      WriteString(name, out_);
      WriteString(Text(value), out_);
    }
    out_.EndObject();
  }

  Overlay Child(std::string_view key) {
    Begin(key, true);
    return {written_[key], out_};
  }
  bool Has(std::string_view key) const { return !written_[key].is_null(); }

  // Admission only appends to lists, so each element lies over the written one at its index.
  template <typename T, typename Fill>
  void PutEach(std::string_view key, const std::vector<T>& list, Fill fill) {
    if (!Begin(key, !list.empty())) return;
    out_.StartArray();
    auto written = written_[key].begin();
    for (const T& element : list) {
      const bool was_written = written != written_[key].end();
      Overlay one(was_written ? *written : Value(), out_);
      fill(element, one);
      if (was_written) ++written;
    }
    out_.EndArray();
  }

 private:
  static std::string_view Text(const std::string& text) { return text; }
  static std::string Text(const api::Quantity& quantity) { return quantity.ToString(); }

  bool Begin(std::string_view key, bool present) {
    Omit(key);
    if (present) WriteString(key, out_);
    return present;
  }

  Value written_;
  JsonWriter& out_;
  std::vector<std::string_view> replaced_;
};

// Objects from an informer have no apiVersion or kind.
void PutMetadata(const api::ObjectMeta& metadata, Overlay& object) {
  object.Omit("apiVersion");
  object.Omit("kind");
  Overlay out = object.Child("metadata");
  out.Put("name", metadata.name);
  out.Put("namespace", metadata.namespace_name);
  out.Put("uid", UidOf(metadata));
  out.Put("labels", metadata.labels);
}

void PutResources(const api::ResourceRequirements& resources, Overlay& holder) {
  Overlay out = holder.Child("resources");
  out.Put("limits", resources.limits);
  out.Put("requests", resources.requests);
}

void FillContainer(const api::Container& container, Overlay& out) {
  PutResources(container.resources, out);
  out.PutEach("ports", container.ports, [](const api::ContainerPort& port, Overlay& one) {
    one.Put("hostPort", port.host_port != 0 ? std::optional<int64_t>(port.host_port) : std::nullopt);
    one.Put("protocol", port.protocol);
  });
}

// For an affinity term or a spread constraint, whose matchLabelKeys have been merged into its selector.
constexpr auto kFillSelector = [](const auto& rule, Overlay& out) {
  if (!rule.label_selector) return;
  out.Child("labelSelector")
      .PutEach("matchExpressions", rule.label_selector->match_expressions,
               [](const api::Requirement& expression, Overlay& one) {
                 one.Put("key", expression.key);
                 one.Put("operator", expression.op);
                 one.Put("values", expression.values);
               });
};

void PutAffinity(std::string_view key, const api::PodAffinity& affinity, Overlay& holder) {
  if (!holder.Has(key)) return;
  Overlay out = holder.Child(key);
  out.PutEach("requiredDuringSchedulingIgnoredDuringExecution", affinity.required, kFillSelector);
  out.PutEach("preferredDuringSchedulingIgnoredDuringExecution", affinity.preferred,
              [](const api::WeightedPodAffinityTerm& weighted, Overlay& one) {
                Overlay term = one.Child("podAffinityTerm");
                kFillSelector(weighted.term, term);
              });
}

void PutSpec(const api::Pod& pod, std::string_view node_name, Overlay& object) {
  const api::PodSpec& spec = *pod.spec;
  Overlay out = object.Child("spec");
  out.PutEach("initContainers", spec.init_containers, FillContainer);
  out.PutEach("containers", spec.containers, FillContainer);
  if (spec.resources != api::ResourceRequirements()) PutResources(spec.resources, out);
  out.Put("overhead", spec.overhead);
  out.Put("nodeName", node_name);
  out.Put("nodeSelector", spec.node_selector);
  out.Put("schedulerName", pod.SchedulerName());
  out.Put("priorityClassName", spec.priority_class_name);
  out.Put("priority", spec.priority);
  out.Put("preemptionPolicy", spec.preemption_policy.value_or(""));
  out.PutEach("topologySpreadConstraints", spec.topology_spread_constraints, kFillSelector);
  out.PutEach("tolerations", spec.tolerations, [](const api::Toleration& toleration, Overlay& one) {
    one.Put("key", toleration.key);
    one.Put("operator", toleration.op);
    one.Put("value", toleration.value);
    one.Put("effect", toleration.effect);
    one.Put("tolerationSeconds", toleration.toleration_seconds);
  });
  if (!out.Has("affinity")) return;
  Overlay affinity = out.Child("affinity");
  PutAffinity("podAffinity", spec.pod_affinity, affinity);
  PutAffinity("podAntiAffinity", spec.pod_anti_affinity, affinity);
}

}  // namespace

void WritePod(const cluster::Cluster& cluster, cluster::PodId id, JsonWriter& out) {
  const api::Pod& pod = *cluster.pods()[id].pod;
  const cluster::PodState& state = cluster.StateOf(id);
  const auto name_of = [&](cluster::NodeId node) {
    return node != cluster::kNoNode ? cluster.nodes().NameOf(node) : "";
  };
  Overlay object(pod.metadata.origin, out);
  PutMetadata(pod.metadata, object);
  PutSpec(pod, name_of(state.node), object);
  Overlay status = object.Child("status");
  if (state.start_time && !pod.status.start_time) {
    status.Put("phase", "Running");
  } else if (pod.status.phase.empty()) {
    status.Put("phase", "Pending");
  }
  status.Put("nominatedNodeName", name_of(state.nominated_node));
}

void WriteNode(const api::Node& node, JsonWriter& out) {
  Overlay object(node.metadata.origin, out);
  PutMetadata(node.metadata, object);
  object.Child("spec");
  Overlay status = object.Child("status");
  status.Put("capacity", node.capacity);
  status.Put("allocatable", node.allocatable);
}

std::string UidOf(const api::ObjectMeta& metadata) {
  if (!metadata.uid.empty()) return metadata.uid;
  const std::string key = metadata.Key();
  const std::string hex =
      fmt::format("{:016x}{:016x}", api::StableHash(key), api::StableHash(key + std::string(metadata.kind)));
  return fmt::format("{}-{}-{}-{}-{}", hex.substr(0, 8), hex.substr(8, 4), hex.substr(12, 4),
                     hex.substr(16, 4), hex.substr(20));
}

}  // namespace schedlab::scheduler
