#pragma once

#include <type_traits>

#include "api/object.h"
#include "apiserver/admission/plugins.h"
#include "apiserver/admission/pod_security.h"
#include "apiserver/admission/resource_quota.h"
#include "apiserver/defaults.h"
#include "apiserver/device_fields.h"
#include "apiserver/refusal.h"
#include "apiserver/settings.h"
#include "apiserver/validation/common.h"
#include "apiserver/validation/devices.h"
#include "apiserver/validation/validation.h"
#include "config/release.h"

namespace schedlab::apiserver {

// The way of one object through the API server: defaulting, mutating plugins, validation, validating
// plugins.
// Create and Update take an object that has its name and namespace, and leave it as it would be stored.
class Chain {
 public:
  Chain(const store::Store& store, const config::Release& release, const Settings& settings,
        const api::SelectorCache& selectors)
      : store_(store), release_(release), settings_(settings), selectors_(selectors) {}

  Verdict Create(api::Pod& pod) const;
  Verdict Update(api::Pod& pod, const api::Pod& old) const;

  template <typename T>
  Verdict Create(T& object) const {
    DropDisabledFields(object, release_);
    SetDefaults(object);
    if constexpr (std::is_same_v<T, api::PersistentVolumeClaim>) AdmitStorageClass(store_, object);
    api::FieldErrors errors;
    RunValidation(object, errors);
    return errors.empty() ? RunValidatingPlugins(object) : Invalid(object.metadata, errors);
  }

  template <typename T>
  Verdict Update(T& object, const T& old) const {
    DropDisabledFields(object, release_);
    SetDefaults(object);
    api::FieldErrors errors;
    // A class's value is fixed, so the server does not ask again whether it is in range.
    if constexpr (std::is_same_v<T, api::PriorityClass>) {
      ValidateMetadata(object.metadata, api::CheckDnsSubdomain, errors);
    } else {
      RunValidation(object, errors);
    }
    if constexpr (requires { ValidateChange(object, old, errors, release_); }) {
      ValidateChange(object, old, errors, release_);
    } else {
      ValidateChange(object, old, errors);
    }
    return errors.empty() ? RunValidatingPlugins(object, &old) : Invalid(object.metadata, errors);
  }

  template <OfDevices T>
  Verdict Create(T& object) const {
    return Write<T>(object, nullptr);
  }

  template <OfDevices T>
  Verdict Update(T& object, const T& old) const {
    return Write(object, &old);
  }

 private:
  template <OfDevices T>
  Verdict Write(T& object, const T* old) const {
    DropDisabledFields(object, release_);
    api::FieldErrors errors;
    Validate(object, old, {store_, release_, selectors_, errors});
    if (!errors.empty()) return Invalid(object.metadata, errors);
    if constexpr (std::is_same_v<T, api::ResourceClaim>)
      object.extended_usage = ExtendedUsage(store_, release_, object);
    return ValidateQuota(store_, object, old);
  }

  // `spec` is the pod's own. The first has the webhooks too.
  Verdict Mutate(api::Pod& pod, api::PodSpec& spec) const;
  Verdict RunMutatingPlugins(api::Pod& pod, api::PodSpec& spec) const;

  template <typename T>
  void RunValidation(const T& object, api::FieldErrors& errors) const {
    if constexpr (requires { Validate(object, errors, release_); }) {
      Validate(object, errors, release_);
    } else {
      Validate(object, errors);
    }
  }

  template <typename T>
  Verdict RunValidatingPlugins(const T& object, const T* old = nullptr) const {
    Verdict refusal;
    if constexpr (std::is_same_v<T, api::PersistentVolumeClaim>) refusal = ValidateLimits(store_, object);
    if constexpr (std::is_same_v<T, api::PriorityClass>) refusal = ValidateOneDefault(store_, object);
    if constexpr (std::is_same_v<T, api::Namespace>) refusal = ValidatePodSecurityLabels(object);
    return refusal ? refusal : ValidateQuota(store_, object, old);
  }

  const store::Store& store_;
  const config::Release& release_;
  const Settings& settings_;
  const api::SelectorCache& selectors_;
};

}  // namespace schedlab::apiserver
