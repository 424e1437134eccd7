#include "answers/fixes/documents.h"

#include "api/names.h"
#include "api/node_pool.h"
#include "api/well_known.h"

namespace schedlab::fixes {

Documents::Documents(const simulation::Input& input) : input_(input), objects_(input.objects) {
  for (const document::Value step : scenario()["steps"]) {
    if (step["apply"].exists()) applied_.push_back(api::ReadManifest(step["apply"]));
  }
  for (const auto& manifest : input.manifests) latest_first_.push_back(manifest.get());
  for (const api::Manifest& manifest : applied_) {
    latest_first_.push_back(&manifest);
    for (const api::DecodedObject& object : manifest.objects) objects_.push_back(&object);
  }
  std::ranges::reverse(latest_first_);
}

std::optional<Document> Documents::Of(const api::ObjectMeta& object) const {
  if (const std::string* pool = object.kind == "Node" ? object.labels.Find(api::kLabelNodePool) : nullptr) {
    for (Document& one : pools()) {
      if (one.name == "nodepool/" + *pool) return std::move(one);
    }
  }
  // A custom workload is not merged, so it is as one document has it.
  if (api::FindKind(object.kind) == nullptr) {
    for (const auto& one : input_.admitted.objects.All<api::Workload>()) {
      if (one->IsCustom() && one->metadata.Title() == object.Title())
        return Document{one->metadata.origin, one->Name(), object.namespace_name};
    }
  }
  for (size_t i = objects_.size(); i-- > 0;) {
    const api::ObjectMeta& written = api::MetadataOf(objects_[i]->object);
    const std::string& home =
        written.namespace_name.empty() ? input_.default_namespace : written.namespace_name;
    if (written.name == object.name && written.kind == object.kind &&
        (object.namespace_name.empty() || home == object.namespace_name)) {
      return Document{written.origin, api::ToLower(object.kind) + "/" + object.name, object.namespace_name};
    }
  }
  return std::nullopt;
}

Document Documents::Nearest(const api::ObjectMeta& object) const {
  if (std::optional<Document> named = Of(object)) return *std::move(named);
  const auto is_it = [&](const api::DecodedObject* one) {
    return api::MetadataOf(one->object).origin == object.origin;
  };
  return {std::ranges::any_of(objects_, is_it) ? object.origin : document::Value(),
          api::ToLower(object.kind) + "/" + object.name, object.namespace_name};
}

std::vector<Document> Documents::pools() const {
  std::vector<Document> pools;
  for (const api::Manifest* manifest : latest_first_) {
    for (size_t i = manifest->pools.size(); i-- > 0;) {
      Document pool{manifest->pools[i].object->metadata.origin, "nodepool/" + manifest->pools[i].name};
      if (std::ranges::find(pools, pool.name, &Document::name) == pools.end())
        pools.push_back(std::move(pool));
    }
  }
  return pools;
}

document::Value Documents::scenario() const {
  document::Value last;
  for (const auto& manifest : input_.manifests) {
    if (!manifest->scenarios.empty()) last = manifest->scenarios.back();
  }
  return last;
}

std::optional<Document> Documents::configuration() const {
  const document::Value written = input_.configuration->origin;
  const auto holds = [&](const auto& manifest) {
    return api::Contains(manifest->scheduler_configurations, written);
  };
  if (std::ranges::none_of(input_.manifests, holds)) return std::nullopt;
  return Document{written, "the scheduler's configuration"};
}

const document::Source* Documents::SourceOf(document::Value value) const {
  const std::string file = value.position().file;
  for (const auto& manifest : input_.manifests) {
    if (const document::Source& source = manifest->source(); source.name() == file) return &source;
  }
  return nullptr;
}

}  // namespace schedlab::fixes
