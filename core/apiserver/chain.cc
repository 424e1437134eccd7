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

}  // namespace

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
