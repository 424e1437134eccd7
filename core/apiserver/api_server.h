#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "api/object.h"
#include "apiserver/apply/apply.h"
#include "apiserver/refusal.h"
#include "apiserver/settings.h"
#include "apiserver/store/store.h"
#include "config/release.h"

namespace schedlab::apiserver {

// What the caller is to put into the store, unless there is a refusal.
struct Response {
  Verdict refusal;
  api::Object object;
  api::Ref<api::Namespace> home;      // To go first, where the object's namespace does not exist yet.
  std::optional<ApplyMethod> method;  // Of a manifest that has updated an object.
  Diagnostics warnings;
};

// The way into a store: defaults, admission and validation. It reads the store, and holds no object itself.
// A copy is a fork.
class ApiServer {
 public:
  // Turns an update into the form in which its object was stored, before the two are compared.
  using Rewrite = std::function<api::Object(const api::Object&)>;

  explicit ApiServer(std::string default_namespace, const config::Release& release = config::DefaultRelease(),
                     Settings settings = {});

  // A store with the objects that every cluster has.
  store::Store NewStore();

  // Whether the input has a dump. A real cluster refuses what does not match its schema, where other input
  // gets a warning, and runs as far as it can be read.
  bool on_cluster() const { return on_cluster_; }
  void set_on_cluster(bool on_cluster) { on_cluster_ = on_cluster; }

  // `kubectl apply`, or Helm. An object with a uid is taken as stored, and replaces any other of its name,
  // unless it is an edited export of that one. The object's origin must outlive the store.
  Response Apply(const store::Store& store, const api::DecodedObject& given, const Rewrite& rewrite = {});
  // `kubectl patch` of an object that is stored.
  Response Patch(const store::Store& store, const api::Object& stored, document::Value patch);
  // Why it must stay, if it must.
  Verdict Delete(const api::ObjectMeta& stored);
  // Admits a pod, a PersistentVolumeClaim or a ResourceClaim that a controller wants, which has its name and
  // namespace. Replicas that have the same labels can share the spec that results.
  template <typename T>
  Verdict Admit(const store::Store& store, T& object) const;

  const Settings& settings() const { return settings_; }
  // The namespace in which an object would be stored.
  std::string_view NamespaceOf(const api::ObjectMeta& metadata) const;
  // Keeps a document that stored objects have as their origin.
  void Keep(std::shared_ptr<const document::Tree> tree) { trees_.Add(std::move(tree)); }

 private:
  // The last pod that was created, as long as there have been no requests but for pods since.
  struct Precedent {
    api::Ref<api::Pod> given;
    api::Ref<api::Pod> stored;
  };

  Response Serve(const store::Store& store, const api::DecodedObject& given, const Rewrite& rewrite);
  bool FollowPrecedent(const api::Pod& given, api::Pod& pod) const;
  template <typename T>
  Response Create(const store::Store& store, const api::Ref<T>& given);
  Response Update(const store::Store& store, const api::Object& stored, const api::Object& given,
                  const Rewrite& rewrite);
  // `applied` is what the next update takes as the last applied.
  Response Replace(const store::Store& store, const api::Object& stored, const Merged& update,
                   document::Value applied, const Rewrite& rewrite);
  // Refuses the manifest, or adds warnings. `stored` is the document of the object that it updates.
  void VetForm(const api::ObjectMeta& manifest, document::Value stored, Response& response) const;
  std::string GenerateName(const store::Store& store, const api::ObjectMeta& metadata);

  std::string default_namespace_;
  config::Release release_;
  Settings settings_;
  bool on_cluster_ = false;
  Precedent precedent_;
  api::SelectorCache selectors_;
  std::set<std::string> warned_;               // Of what the release lacks, which is said once.
  std::map<std::string, uint64_t> generated_;  // How many names were drawn for each prefix.
  store::Pages<std::shared_ptr<const document::Tree>> trees_;
};

}  // namespace schedlab::apiserver
