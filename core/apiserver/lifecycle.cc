#include "apiserver/lifecycle.h"

#include <fmt/format.h>

#include "api/forms.h"
#include "apiserver/defaults.h"
#include "document/scalar.h"

namespace schedlab::apiserver {

Verdict RefuseIfTerminating(const store::Store& store, const api::ObjectMeta& metadata) {
  const auto home = store.Find<api::Namespace>({}, metadata.namespace_name);
  if (!home || !home->metadata.deletion_timestamp) return std::nullopt;
  return Forbidden(metadata, "metadata.namespace",
                   fmt::format("unable to create new content in namespace {} because it is being terminated",
                               metadata.namespace_name));
}

api::Ref<api::Namespace> MissingHome(const store::Store& store, std::string_view name) {
  if (name.empty() || store.TableOf<api::Namespace>().Find({}, {}, name)) return nullptr;
  auto home = std::make_shared<api::Namespace>();
  home->metadata.kind = "Namespace";
  home->metadata.name = name;
  SetDefaults(*home);
  return home;
}

// Every cluster has these two, and nobody exports both but with all the others.
bool ListsNamespaces(const store::Store& store) {
  return std::ranges::all_of(std::array{"default", "kube-system"}, [&](const char* name) {
    const auto home = store.Find<api::Namespace>({}, name);
    return home && home->metadata.IsFromCluster();
  });
}

Refusal NamespaceNotFound(const api::ObjectMeta& object, std::string_view name, std::string_view hint) {
  const std::string message = fmt::format("namespaces {} not found", api::Quote(api::Mention(name)));
  const std::string subject = fmt::format("{} {}: ", object.kind, api::Quote(api::Mention(object.name)));
  Diagnostic cause = object.Diagnose(
      Severity::kError, "not-found",
      fmt::format("{}{}{}{}", subject, message, hint.empty() ? "" : "; ", hint), "metadata.namespace");
  cause.subject_size = subject.size();
  return {object.name, message, {std::move(cause)}};
}

Refusal NamespaceNotFound(const store::Store& store, const api::ObjectMeta& object, std::string_view name) {
  std::vector<std::string_view> known;
  store.ForEach<api::Namespace>([&](const auto& home) { known.push_back(home->metadata.name); });
  const std::string_view meant = document::Closest(name, known);
  return NamespaceNotFound(object, name,
                           meant.empty() ? "" : "did you mean " + api::Quote(api::Mention(meant)) + "?");
}

Verdict RefuseResize(const store::Store& store, const api::PersistentVolumeClaim& now,
                     const api::PersistentVolumeClaim& old) {
  if (now.Size() <= old.Size()) return std::nullopt;
  if (const std::string name(old.ClassName()); !name.empty()) {
    const auto storage_class = store.Find<api::StorageClass>({}, name);
    if (!storage_class || document::IsTrue(storage_class->metadata.origin["allowVolumeExpansion"].text()))
      return std::nullopt;
  }
  return Forbidden(now.metadata, "spec.resources.requests.storage",
                   "only dynamically provisioned pvc can be resized and the storageclass that provisions the "
                   "pvc must support resize");
}

}  // namespace schedlab::apiserver
