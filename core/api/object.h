#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "api/autoscaling.h"
#include "api/device.h"
#include "api/node.h"
#include "api/pod.h"
#include "api/policy.h"
#include "api/resource_claim.h"
#include "api/resource_quota.h"
#include "api/service_account.h"
#include "api/storage.h"
#include "api/volume.h"
#include "api/webhook.h"
#include "api/workload.h"

namespace schedlab::api {

// The table of the kinds that bear on scheduling: all else that lists them comes from it. Admission of each
// depends only on those before it.
using Object =
    std::variant<Ref<Namespace>, Ref<PriorityClass>, Ref<RuntimeClass>, Ref<LimitRange>, Ref<ResourceQuota>,
                 Ref<ServiceAccount>, Ref<MutatingWebhookConfiguration>, Ref<StorageClass>, Ref<CsiDriver>,
                 Ref<CsiStorageCapacity>, Ref<Node>, Ref<CsiNode>, Ref<PersistentVolume>,
                 Ref<PersistentVolumeClaim>, Ref<VolumeAttachment>, Ref<DeviceClass>, Ref<ResourceSlice>,
                 Ref<DeviceTaintRule>, Ref<ResourceClaimTemplate>, Ref<ResourceClaim>, Ref<Service>,
                 Ref<Workload>, Ref<HorizontalPodAutoscaler>, Ref<PodDisruptionBudget>, Ref<Pod>>;

const ObjectMeta& MetadataOf(const Object& object);

// Objects by kind, each kind in the order of arrival.
class Objects {
 public:
  void Add(Object object);
  // Makes room for so many of that one's type.
  void Reserve(const Object& alike, size_t count);

  template <typename T>
  const std::vector<Ref<T>>& All() const {
    return lists_;
  }

  // Kind by kind.
  void ForEach(const std::function<void(const Object&)>& visit, bool with_pods = true) const;

 private:
  // A std::tuple would cost every folder's compilation far more.
  template <typename... Refs>
  struct Lists : std::vector<Refs>... {};
  template <typename... Refs>
  static Lists<Refs...> ListsOf(const std::variant<Refs...>*);

  decltype(ListsOf(static_cast<const Object*>(nullptr))) lists_;
};

// An object as decoded, before admission.
struct DecodedObject {
  Object object;
  std::string error;  // Why it could not be decoded whole, which has been reported. Empty on success.
  bool in_dump = false;
  bool is_from_cluster = false;  // As its metadata says, but quicker to ask of many.
  std::string_view old_version;  // The one that it was converted from, if any.
};

struct Kind : KindDescription {
  Object (*decode)(const Kind&, document::Field, const Pod* before);
  size_t index;  // Of its type in Object.

  // As in a URL: storageclasses.
  std::string Plural() const;
  // `before` is for a pod: see its Decode.
  DecodedObject Decode(document::Value value, Diagnostics& diagnostics, const Pod* before = nullptr) const;
};

// Object's, by topic.
const std::vector<Kind>& Kinds();
// Null for a kind that is not one of those.
const Kind* FindKind(std::string_view name);
// The kind that kubectl takes the word for: Deployment, deploy, deployments.apps. Null if there is none.
const Kind* KindCalled(std::string_view word);
// The scheduler's kinds and schedlab's own, which no API server stores.
std::span<const KindDescription> OtherKinds();

// The kubectl command that prints all of a cluster that schedlab reads.
std::string DumpCommand();

// The fields that schedlab reads, of every kind. Their scalars are the forms of api/forms.h.
const std::string& ReadFields();
const document::Schemas& ReadSchemas();

}  // namespace schedlab::api
