#pragma once

#include <type_traits>

#include "api/object.h"
#include "apiserver/admission/default_storage_class.h"
#include "apiserver/admission/limit_ranger.h"
#include "apiserver/admission/priority.h"
#include "apiserver/admission/runtime_class.h"
#include "apiserver/defaults.h"
#include "apiserver/disabled_fields.h"
#include "apiserver/refusal.h"
#include "apiserver/validation/common.h"
#include "apiserver/validation/validation.h"
#include "config/release.h"

namespace schedlab::apiserver {

// The way of one object through the API server: defaulting, mutating plugins, validation, validating
// plugins. The plugins read their classes and ranges from the store.
// Create and Update take an object that has its name and namespace, and leave it as it would be stored.
class Chain {
 public:
  Chain(const store::Store& store, const config::Release& release)
      : release_(release),
        limit_ranger_(store),
        priority_(store),
        default_storage_class_(store),
        runtime_class_(store) {}

  Verdict Create(api::Pod& pod) const;
  Verdict Update(api::Pod& pod, const api::Pod& old) const;

  template <typename T>
  Verdict Create(T& object) const {
    DropDisabledFields(object, release_);
    SetDefaults(object);
    if constexpr (std::is_same_v<T, api::PersistentVolumeClaim>) default_storage_class_.Mutate(object);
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
    ValidateChange(object, old, errors);
    return errors.empty() ? RunValidatingPlugins(object) : Invalid(object.metadata, errors);
  }

 private:
  template <typename T>
  void RunValidation(const T& object, api::FieldErrors& errors) const {
    if constexpr (requires { Validate(object, errors, release_); }) {
      Validate(object, errors, release_);
    } else {
      Validate(object, errors);
    }
  }

  template <typename T>
  Verdict RunValidatingPlugins(const T& object) const {
    if constexpr (std::is_same_v<T, api::PersistentVolumeClaim>) return limit_ranger_.Validate(object);
    if constexpr (std::is_same_v<T, api::PriorityClass>) return priority_.Validate(object);
    return std::nullopt;
  }

  const config::Release& release_;
  LimitRangerPlugin limit_ranger_;
  PriorityPlugin priority_;
  DefaultStorageClassPlugin default_storage_class_;
  RuntimeClassPlugin runtime_class_;
};

}  // namespace schedlab::apiserver
