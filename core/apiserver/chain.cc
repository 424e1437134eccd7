#include "apiserver/chain.h"

#include "apiserver/admission/provider_plugins.h"
#include "apiserver/admission/service_account.h"
#include "apiserver/admission/webhooks.h"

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

Verdict Chain::RunMutatingPlugins(api::Pod& pod, api::PodSpec& spec) const {
  AdmitLimits(store_, pod.metadata, spec);
  if (Verdict refusal = ValidateServiceAccount(store_, pod)) return refusal;
  if (Verdict refusal = AdmitNamespaceSelector(store_, settings_, pod.metadata, spec)) return refusal;
  if (Verdict refusal = AdmitPriority(store_, pod.metadata, spec)) return refusal;
  AddDefaultTolerations(spec);
  if (Verdict refusal = RestrictTolerations(store_, settings_, pod.metadata, spec, /*is_new=*/true))
    return refusal;
  if (Describe(settings_.provider).extended_resource_toleration) TolerateExtendedResources(spec);
  if (Verdict refusal = AdmitRuntimeClass(store_, pod.metadata, spec)) return refusal;
  return AdmitProjectSelector(store_, settings_, pod, spec);
}

Verdict Chain::Mutate(api::Pod& pod, api::PodSpec& spec) const {
  if (Verdict refusal = RunMutatingPlugins(pod, spec)) return refusal;
  if (!settings_.webhooks || !settings_.webhooks->Admit(store_, settings_, pod, spec)) return std::nullopt;
  // What a webhook has changed is defaulted, and meets the plugins again.
  SetDefaults(spec);
  return RunMutatingPlugins(pod, spec);
}

Verdict Chain::Create(api::Pod& pod) const {
  api::PodSpec& spec = OwnDefaultedSpec(pod, release_);
  if (Verdict refusal = Mutate(pod, spec)) return refusal;
  MergeLabelKeys(pod.metadata.labels, release_, spec);

  api::FieldErrors errors;
  Validate(pod, errors, release_);
  if (Verdict refusal = Invalid(pod.metadata, errors)) return refusal;
  if (Verdict refusal = ValidateLimits(store_, pod)) return refusal;
  if (Verdict refusal = ValidatePodSecurity(store_, release_, pod)) return refusal;
  if (Verdict refusal = ValidateTolerations(store_, settings_, pod)) return refusal;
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
  // The document of a pod that was created here lacks what it was given then.
  if (old.injection && !old.injection->account.empty()) {
    if (Verdict refusal = Mutate(pod, spec)) return refusal;
    SetDefaults(spec);
  }
  KeepPriority(spec, *old.spec);
  AddDefaultTolerations(spec);
  if (Verdict refusal =
          RestrictTolerations(store_, settings_, pod.metadata, spec, !old.metadata.IsFromCluster()))
    return refusal;
  if (Describe(settings_.provider).extended_resource_toleration) TolerateExtendedResources(spec);
  api::FieldErrors errors;
  Validate(pod, errors, release_);
  ValidateChange(pod, stored, errors);
  if (Verdict refusal = Invalid(pod.metadata, errors)) return refusal;
  if (Verdict refusal = ValidatePodSecurity(store_, release_, pod, &old)) return refusal;
  return ValidateQuota(store_, pod, &old);
}

}  // namespace schedlab::apiserver
