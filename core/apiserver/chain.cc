#include "apiserver/chain.h"

#include "apiserver/admission/service_account.h"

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
  AdmitLimits(store_, pod.metadata, spec);
  if (Verdict refusal = ValidateServiceAccount(store_, pod)) return refusal;
  if (Verdict refusal = AdmitPriority(store_, pod.metadata, spec)) return refusal;
  AddDefaultTolerations(spec);
  if (Verdict refusal = AdmitRuntimeClass(store_, pod.metadata, spec)) return refusal;
  MergeLabelKeys(pod.metadata.labels, release_, spec);

  api::FieldErrors errors;
  Validate(pod, errors, release_);
  if (Verdict refusal = Invalid(pod.metadata, errors)) return refusal;
  if (Verdict refusal = ValidateLimits(store_, pod)) return refusal;
  if (Verdict refusal = ValidatePodSecurity(store_, release_, pod)) return refusal;
  if (Verdict refusal = ValidateRuntimeClass(store_, pod)) return refusal;
  if (Verdict refusal = ValidateQuota(store_, pod)) return refusal;
  // Reading a pod from storage defaults it again, now with what the plugins added.
  SetDefaults(spec);
  return std::nullopt;
}

Verdict Chain::Update(api::Pod& pod, const api::Pod& old) const {
  api::Pod stored = old;
  OwnDefaultedSpec(stored, release_);
  api::PodSpec& spec = OwnDefaultedSpec(pod, release_);
  KeepPriority(spec, *old.spec);
  AddDefaultTolerations(spec);
  api::FieldErrors errors;
  Validate(pod, errors, release_);
  ValidateChange(pod, stored, errors);
  if (Verdict refusal = Invalid(pod.metadata, errors)) return refusal;
  if (Verdict refusal = ValidatePodSecurity(store_, release_, pod, &old)) return refusal;
  return ValidateQuota(store_, pod, &old);
}

}  // namespace schedlab::apiserver
