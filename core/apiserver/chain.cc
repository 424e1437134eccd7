#include "apiserver/chain.h"

#include "apiserver/admission/default_toleration_seconds.h"
#include "apiserver/label_keys.h"

namespace schedlab::apiserver {
namespace {

// Gives the pod a defaulted spec that it shares with no other.
api::PodSpec& OwnDefaultedSpec(api::Pod& pod, const config::Release& release) {
  DropDisabledFields(pod, release);
  auto spec = std::make_shared<api::PodSpec>(*pod.spec);
  SetDefaults(*spec);
  pod.spec = spec;
  return *spec;
}

// Calls `tell` with each plugin that accepts the object.
template <typename Tell, typename... Plugins>
void Broadcast(const api::Object& object, Tell tell, Plugins&... plugins) {
  std::visit([&](const auto& ref) { (tell(plugins, ref), ...); }, object);
}

}  // namespace

void Chain::Watch(const api::Object& stored) {
  const auto watch = [](auto& plugin, const auto& ref) {
    if constexpr (requires { plugin.Watch(ref); }) plugin.Watch(ref);
  };
  Broadcast(stored, watch, limit_ranger_, priority_, default_storage_class_, runtime_class_);
}

void Chain::Forget(const api::Object& deleted) {
  const auto forget = [](auto& plugin, const auto& ref) {
    if constexpr (requires { plugin.Forget(*ref); }) plugin.Forget(*ref);
  };
  Broadcast(deleted, forget, limit_ranger_, priority_, default_storage_class_, runtime_class_);
}

Verdict Chain::Create(api::Pod& pod) const {
  api::PodSpec& spec = OwnDefaultedSpec(pod, release_);
  limit_ranger_.Mutate(pod.metadata, spec);
  if (Verdict refusal = priority_.Mutate(pod.metadata, spec)) return refusal;
  AddDefaultTolerations(spec);
  if (Verdict refusal = runtime_class_.Mutate(pod.metadata, spec)) return refusal;
  MergeLabelKeys(pod.metadata.labels, release_, spec);

  api::FieldErrors errors;
  Validate(pod, errors, release_);
  if (Verdict refusal = Invalid(pod.metadata, errors)) return refusal;
  if (Verdict refusal = limit_ranger_.Validate(pod)) return refusal;
  if (Verdict refusal = runtime_class_.Validate(pod)) return refusal;
  // Reading a pod from storage defaults it again, now with what the plugins added.
  SetDefaults(spec);
  return std::nullopt;
}

Verdict Chain::Update(api::Pod& pod, const api::Pod& old) const {
  api::Pod stored = old;
  OwnDefaultedSpec(stored, release_);
  api::PodSpec& spec = OwnDefaultedSpec(pod, release_);
  PriorityPlugin::MutateUpdate(spec, *old.spec);
  AddDefaultTolerations(spec);
  api::FieldErrors errors;
  Validate(pod, errors, release_);
  ValidateChange(pod, stored, errors);
  return Invalid(pod.metadata, errors);
}

}  // namespace schedlab::apiserver
