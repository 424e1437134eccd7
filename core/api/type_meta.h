#pragma once

#include <algorithm>
#include <string_view>

#include "document/tree.h"

namespace schedlab::api {

inline constexpr std::string_view kOwnApiVersion = "schedlab/v1";
inline constexpr std::string_view kSchedulerGroup = "kubescheduler.config.k8s.io/";

struct TypeMeta {
  std::string_view api_version;
  std::string_view kind;

  // `implied` is what a typed list says of its items.
  static TypeMeta Of(document::Value object, TypeMeta implied) {
    const auto text_or = [&](std::string_view key, std::string_view otherwise) {
      const document::Value given = object[key];
      return given.is_null() ? otherwise : given.text();
    };
    return {text_or("apiVersion", implied.api_version), text_or("kind", implied.kind)};
  }

  // Of a list.
  TypeMeta OfItems() const { return {kind == "List" ? "" : api_version, kind.substr(0, kind.size() - 4)}; }

  // A custom resource may share its kind with a built-in one, as Knative's Service does.
  bool IsCustom() const {
    const std::string_view group = api_version.substr(0, api_version.find('/'));
    return group.find('.') != std::string_view::npos && !group.ends_with(".k8s.io");
  }
};

// Other API groups have a Policy too. The scheduler's is no object of the API.
inline bool IsSchedulerPolicy(document::Value object, TypeMeta type) {
  return type.kind == "Policy" &&
         (type.api_version == "v1" || type.api_version.starts_with(kSchedulerGroup) ||
          object["predicates"].exists() || object["priorities"].exists() || object["extenders"].exists());
}

// Whether it is the object in which OpenShift or AKS keeps its scheduler's settings.
inline bool IsProviderObject(TypeMeta type) {
  return (type.kind == "Scheduler" && type.api_version == "config.openshift.io/v1") ||
         (type.kind == "SchedulerConfiguration" && type.api_version.starts_with("aks.azure.com/"));
}

// As when two objects lack a `---` between them.
inline bool HasTwoKinds(document::Value object) {
  return std::count_if(object.begin(), object.end(),
                       [](document::Value one) { return one.key() == "kind"; }) > 1;
}

}  // namespace schedlab::api
