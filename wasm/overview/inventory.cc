#include <map>
#include <set>
#include <string>
#include <variant>

#include "answers/diff/pods.h"
#include "api/karpenter.h"
#include "api/load.h"
#include "api/manifest.h"
#include "api/node_pool.h"
#include "document/encoder.h"
#include "simulation/input.h"
#include "wasm/overview/devices.h"
#include "wasm/overview/overview.h"

namespace schedlab::overview {
namespace {

struct Listed {
  std::string_view kind;
  std::string_view namespace_name;
  std::string_view name;
  document::Value origin;
  std::string_view api_version;  // Of a custom resource.
};

void Encode(document::Encoder& out, const Listed& object) {
  const api::Kind* known = api::FindKind(object.kind);
  out.PutUnlessEmpty("apiVersion", known != nullptr ? known->api_version : object.api_version);
  out.Put("kind", object.kind);
  out.PutUnlessEmpty("namespace", object.namespace_name);
  out.Put("name", object.name);
  Encode(out, object.origin.position());
  out.PutUnlessEmpty("stored", !object.origin["metadata"]["uid"].text().empty());
}

void ListObjects(const api::Manifest& manifest, std::vector<Listed>& out) {
  for (const api::Manifest::Pool& pool : manifest.pools)
    out.push_back({"NodePool", "", pool.name, pool.object->metadata.origin});
  for (const auto& pool : manifest.pool_amendments)
    out.push_back({"NodePool", "", pool->metadata.name, pool->metadata.origin});
  for (const auto& pool : manifest.karpenter_pools)
    out.push_back({"NodePool", "", pool->metadata.name, pool->metadata.origin, "karpenter.sh/v1"});
  for (const auto& load : manifest.loads)
    out.push_back({"Load", "", load->metadata.name, load->metadata.origin});
  for (const auto* list : {&manifest.scenarios, &manifest.scheduler_configurations, &manifest.stand_ins,
                           &manifest.autoscalers, &manifest.experiments, &manifest.config_maps}) {
    for (const document::Value one : *list)
      out.push_back(
          {one["kind"].text(), one["metadata"]["namespace"].text(), one["metadata"]["name"].text(), one});
  }
  for (const api::DecodedObject& decoded : manifest.objects) {
    const api::ObjectMeta& metadata = api::MetadataOf(decoded.object);
    out.push_back({metadata.kind, metadata.namespace_name, metadata.name, metadata.origin});
  }
}

class VocabularyWriter {
 public:
  VocabularyWriter(const simulation::Input& input, document::Encoder& out) {
    for (const autoscaler::Pool& pool : input.pools.all()) Learn(names_, "NodePool", pool.name);
    for (const auto& manifest : input.manifests) {
      for (const api::DecodedObject& decoded : manifest->objects) Learn(decoded.object);
      for (const document::Value one : manifest->stand_ins) {
        if (one["kind"].text() == "StandInPlugin")
          Learn(names_, "StandInPlugin", one["metadata"]["name"].text());
      }
      for (const auto& load : manifest->loads) {
        Learn(names_, "Load", load->metadata.name);
        Learn(pod_labels_, api::kLabelLoad, load->metadata.name);
        Learn(pod_labels_, load->pod_template->metadata);
      }
    }
    Put(out, "nodeLabels", node_labels_);
    Put(out, "podLabels", pod_labels_);
    Put(out, "taints", taints_);
    Put(out, "names", names_);
    Put(out, "drivers", drivers_);
    Put(out, "deviceAttributes", attributes_);
    Put(out, "deviceCapacities", capacities_);
    Put(out, "deviceTaints", device_taints_);
  }

 private:
  using Words = std::map<std::string_view, std::set<std::string_view>>;

  static constexpr size_t kMaxValues = 500;

  static void Put(document::Encoder& out, std::string_view key, const Words& words) {
    out.PutList(key, [&] {
      for (const auto& word : words) {
        out.Write([&] {
          out.Put("key", word.first);
          out.Put("values", word.second);
        });
      }
    });
  }

  static void Learn(Words& words, std::string_view key, std::string_view value) {
    std::set<std::string_view>& values = words[key];
    if (values.size() < kMaxValues) values.insert(value);
  }

  static void Learn(Words& words, const api::ObjectMeta& metadata) {
    for (const auto& [key, value] : metadata.labels) Learn(words, key, value);
  }

  std::string_view Keep(std::string text) { return *made_.insert(std::move(text)).first; }

  void Learn(const api::ResourceSlice& slice) {
    Learn(drivers_, slice.driver, slice.pool.name);
    const auto full_name = [&](const std::string& name) {
      return name.find('/') == std::string::npos ? Keep(slice.driver + "/" + name) : std::string_view(name);
    };
    for (const api::Device& device : slice.devices) {
      for (const auto& [name, attribute] : device.attributes) {
        for (std::string& one : LiteralsOf(attribute))
          Learn(attributes_, full_name(name), Keep(std::move(one)));
      }
      for (const auto& [name, capacity] : device.capacity)
        Learn(capacities_, full_name(name), Keep(capacity.value.ToString()));
      for (const api::Taint& taint : device.taints) Learn(device_taints_, taint.key, taint.value);
    }
  }

  void Learn(const api::Object& object) {
    const api::ObjectMeta& metadata = api::MetadataOf(object);
    Learn(names_, metadata.kind, metadata.name);
    if (const auto* node = std::get_if<api::Ref<api::Node>>(&object)) {
      Learn(node_labels_, metadata);
      for (const api::Taint& taint : (*node)->taints) Learn(taints_, taint.key, taint.value);
    } else if (const auto* workload = std::get_if<api::Ref<api::Workload>>(&object)) {
      if ((*workload)->pod_template) Learn(pod_labels_, (*workload)->pod_template->metadata);
    } else if (std::holds_alternative<api::Ref<api::Pod>>(object)) {
      // A dump has replicas side by side.
      if (last_pod_ == nullptr || last_pod_->labels != metadata.labels) Learn(pod_labels_, metadata);
      last_pod_ = &metadata;
    } else if (const auto* slice = std::get_if<api::Ref<api::ResourceSlice>>(&object)) {
      Learn(**slice);
    } else if (const auto* rule = std::get_if<api::Ref<api::DeviceTaintRule>>(&object)) {
      Learn(device_taints_, (*rule)->taint.key, (*rule)->taint.value);
    }
  }

  Words node_labels_;
  Words pod_labels_;
  Words taints_;
  Words names_;    // By kind.
  Words drivers_;  // With their pools.
  Words attributes_;
  Words capacities_;
  Words device_taints_;
  std::set<std::string> made_;  // The words that no object holds.
  const api::ObjectMeta* last_pod_ = nullptr;
};

}  // namespace

std::string Objects(const Run& run, std::string_view file) {
  std::vector<Listed> objects;
  for (const auto& manifest : run.input().manifests) {
    if (manifest->source().name() == file) ListObjects(*manifest, objects);
  }
  return document::Serialize(objects);
}

std::string Dumps(const Run& run) {
  std::vector<std::string_view> files;
  for (const auto& manifest : run.input().manifests) {
    if (manifest->is_dump) files.emplace_back(manifest->source().name());
  }
  return document::Serialize(files);
}

std::string Vocabulary(const Run& run) {
  return document::JsonObject(
      [&](document::Encoder& out) { const VocabularyWriter writer(run.input(), out); });
}

std::string Changes(const Run& before, const Run& after) {
  Diff diff;
  if (before.simulation() == nullptr || after.simulation() == nullptr) return ToJson(diff);
  const std::map<answers::Owner, answers::Owner> former_names = answers::FindFormerNames(before, after);
  diff.renamed = former_names.size();
  answers::CompareRosters(answers::TakeRoster(before, before.GetResult(), {}),
                          answers::TakeRoster(after, after.GetResult(), former_names), diff);
  return ToJson(diff);
}

}  // namespace schedlab::overview
