#include <fmt/format.h>

#include <span>

#include "api/well_known.h"
#include "apiserver/admission/plugins.h"

namespace schedlab::apiserver {
namespace {

using api::Toleration;

const api::RuntimeClass* RuntimeClassOf(const store::Store& store, const api::PodSpec& spec) {
  return spec.runtime_class_name ? store.Find<api::RuntimeClass>({}, *spec.runtime_class_name).get()
                                 : nullptr;
}

}  // namespace

bool Covers(const Toleration& wide, const Toleration& narrow) {
  if (wide == narrow) return true;
  const bool any_value = wide.op == "Exists";
  const bool key = wide.key == narrow.key || (wide.key.empty() && any_value);
  const bool effect = wide.effect.empty() || wide.effect == narrow.effect;
  const bool time = wide.effect != api::kNoExecute || !wide.toleration_seconds ||
                    (narrow.toleration_seconds && narrow.toleration_seconds <= wide.toleration_seconds);
  const bool value = any_value || ((wide.op.empty() || wide.op == "Equal") && narrow.op == "Equal" &&
                                   narrow.value == wide.value);
  return key && effect && time && value;
}

void MergeTolerations(std::vector<Toleration>& tolerations, const std::vector<Toleration>& more) {
  tolerations.insert(tolerations.end(), more.begin(), more.end());
  const std::span<const Toleration> all(tolerations);
  std::vector<Toleration> kept;
  for (size_t i = 0; i < all.size(); ++i) {
    const auto covers = [&](const Toleration& other) { return Covers(other, all[i]); };
    const auto exceeds = [&](const Toleration& other) { return other != all[i] && covers(other); };
    if (std::ranges::none_of(kept, covers) && std::ranges::none_of(all.subspan(i + 1), exceeds)) {
      kept.push_back(all[i]);
    }
  }
  tolerations = std::move(kept);
}

Verdict AdmitRuntimeClass(const store::Store& store, const api::ObjectMeta& pod, api::PodSpec& spec) {
  if (!spec.runtime_class_name) return std::nullopt;
  const api::RuntimeClass* runtime = RuntimeClassOf(store, spec);
  if (runtime == nullptr) {
    return ForbiddenUnnamed(
        pod, "spec.runtimeClassName",
        fmt::format("pod rejected: RuntimeClass {} not found", api::Quote(*spec.runtime_class_name)));
  }
  if (runtime->overhead) {
    if (!spec.overhead.empty() && spec.overhead != *runtime->overhead) {
      return ForbiddenUnnamed(pod, "spec.overhead",
                              "pod rejected: Pod's Overhead doesn't match RuntimeClass's defined Overhead");
    }
    spec.overhead = *runtime->overhead;
  }
  // Even an empty `scheduling` weeds out the pod's tolerations.
  if (runtime->metadata.origin["scheduling"].is_null()) return std::nullopt;
  for (const auto& [key, value] : runtime->node_selector) {
    if (const std::string* own = spec.node_selector.Find(key); own != nullptr && *own != value) {
      return ForbiddenUnnamed(
          pod, fmt::format("spec.nodeSelector[{}]", key),
          fmt::format(
              "conflict: runtimeClass.scheduling.nodeSelector[{0}] = {1}; pod.spec.nodeSelector[{0}] = {2}",
              key, value, *own));
    }
    spec.node_selector[key] = value;
  }
  MergeTolerations(spec.tolerations, runtime->tolerations);
  return std::nullopt;
}

Verdict ValidateRuntimeClass(const store::Store& store, const api::Pod& pod) {
  const api::RuntimeClass* runtime = RuntimeClassOf(store, *pod.spec);
  const bool has_overhead = !pod.spec->overhead.empty() || !pod.metadata.origin["spec"]["overhead"].is_null();
  if (!has_overhead || (runtime != nullptr && runtime->overhead)) return std::nullopt;
  return Forbidden(pod.metadata, "spec.overhead",
                   "pod rejected: Pod Overhead set without corresponding RuntimeClass defined Overhead");
}

}  // namespace schedlab::apiserver
