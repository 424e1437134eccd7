#include <map>
#include <set>
#include <variant>
#include <vector>

#include "api/manifest.h"
#include "document/json_writer.h"
#include "simulation/input.h"
#include "wasm/overview/overview.h"

namespace schedlab::overview {
namespace {

class ObjectsWriter : public document::StructWriter<ObjectsWriter> {
 public:
  ObjectsWriter(const simulation::Input& input, std::string_view file) {
    out_.StartArray();
    for (const auto& manifest : input.manifests) {
      if (manifest->source().name() == file) WriteObjects(*manifest);
    }
    out_.EndArray();
  }

 private:
  void WriteObjects(const api::Manifest& manifest) {
    for (const api::Manifest::Pool& pool : manifest.pools)
      WriteObject("NodePool", "", pool.name, pool.definition);
    for (const auto* list : {&manifest.scenarios, &manifest.scheduler_configurations, &manifest.stand_ins,
                             &manifest.config_maps}) {
      for (const document::Value one : *list)
        WriteObject(one["kind"].text(), one["metadata"]["namespace"].text(), one["metadata"]["name"].text(),
                    one);
    }
    for (const api::DecodedObject& decoded : manifest.objects) {
      const api::ObjectMeta& metadata = api::MetadataOf(decoded.object);
      WriteObject(metadata.kind, metadata.namespace_name, metadata.name, metadata.origin);
    }
  }

  void WriteObject(std::string_view kind, std::string_view namespace_name, std::string_view name,
                   document::Value origin) {
    out_.StartObject();
    if (const api::Kind* known = api::FindKind(kind)) Put("apiVersion", known->api_version);
    Put("kind", kind);
    PutUnlessEmpty("namespace", namespace_name);
    Put("name", name);
    PutPosition(origin.position());
    if (!origin["metadata"]["uid"].text().empty()) Put("stored", true);
    out_.EndObject();
  }
};

class DumpsWriter : public document::StructWriter<DumpsWriter> {
 public:
  explicit DumpsWriter(const simulation::Input& input) {
    out_.StartArray();
    for (const auto& manifest : input.manifests) {
      if (manifest->is_dump) Write(manifest->source().name());
    }
    out_.EndArray();
  }
};

class VocabularyWriter : public document::StructWriter<VocabularyWriter> {
 public:
  explicit VocabularyWriter(const simulation::Input& input) {
    for (const auto& manifest : input.manifests) {
      for (const api::Manifest::Pool& pool : manifest->pools) Learn(names_, "NodePool", pool.name);
      for (const api::DecodedObject& decoded : manifest->objects) Learn(decoded.object);
    }
    out_.StartObject();
    Put("nodeLabels", node_labels_);
    Put("podLabels", pod_labels_);
    Put("taints", taints_);
    Put("names", names_);
    out_.EndObject();
  }

  using StructWriter::Write;
  using Words = std::map<std::string_view, std::set<std::string_view>>;

  void Write(const Words& words) {
    out_.StartArray();
    for (const auto& [key, values] : words) {
      out_.StartObject();
      Put("key", key);
      Put("values", std::vector<std::string_view>(values.begin(), values.end()));
      out_.EndObject();
    }
    out_.EndArray();
  }

 private:
  static constexpr size_t kMaxValues = 500;

  static void Learn(Words& words, std::string_view key, std::string_view value) {
    std::set<std::string_view>& values = words[key];
    if (values.size() < kMaxValues) values.insert(value);
  }

  static void Learn(Words& words, const api::ObjectMeta& metadata) {
    for (const auto& [key, value] : metadata.labels) Learn(words, key, value);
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
    }
  }

  Words node_labels_;
  Words pod_labels_;
  Words taints_;
  Words names_;  // By kind.
  const api::ObjectMeta* last_pod_ = nullptr;
};

}  // namespace

std::string Objects(const Run& run, std::string_view file) { return ObjectsWriter(run.input(), file).Take(); }

std::string Dumps(const Run& run) { return DumpsWriter(run.input()).Take(); }

std::string Vocabulary(const Run& run) { return VocabularyWriter(run.input()).Take(); }

}  // namespace schedlab::overview
