#pragma once

#include <gmock/gmock.h>

#include <string>
#include <string_view>
#include <vector>

#include "api/manifest.h"
#include "apiserver/admit.h"

// For the tests of this folder. Their expected messages are those of kube-apiserver 1.34.3.
namespace schedlab::apiserver {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::SizeIs;

// One document on one line. `members` are in YAML's flow style.
inline std::string Doc(const std::string& kind, const std::string& members,
                       const std::string& metadata = "name: x") {
  return "--- {apiVersion: " + std::string(api::FindKind(kind)->api_version) + ", kind: " + kind +
         ", metadata: {" + metadata + "}, " + members + "}\n";
}

// A pod whose one container has `container` besides its name and image.
inline std::string PodDoc(const std::string& spec = "", const std::string& container = "",
                          const std::string& metadata = "name: x") {
  return Doc("Pod", "spec: {containers: [{name: c, image: i, " + container + "}], " + spec + "}", metadata);
}

inline std::string ClaimDoc(const std::string& size, const std::string& spec = "",
                            const std::string& metadata = "name: x") {
  return Doc(
      "PersistentVolumeClaim",
      "spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: " + size + "}}, " + spec + "}",
      metadata);
}

// cpu=1 memory=1Gi
inline std::string Text(const api::ResourceList& list) {
  std::string text;
  for (const auto& [name, amount] : list) text += (text.empty() ? "" : " ") + name + "=" + amount.ToString();
  return text;
}

// A file, read and admitted.
struct Applied {
  explicit Applied(const std::string& yaml, std::string_view default_namespace = "default")
      : Applied(yaml, config::DefaultRelease(), default_namespace) {}
  Applied(const std::string& yaml, const config::Release& release,
          std::string_view default_namespace = "default")
      : manifest(api::ReadManifest("in.yaml", yaml)), diagnostics(manifest.diagnostics) {
    std::vector<const api::DecodedObject*> input;
    input.reserve(manifest.objects.size());
    for (const api::DecodedObject& object : manifest.objects) input.push_back(&object);
    admitted = Admit(input, default_namespace, diagnostics, release);
  }

  template <typename T>
  const std::vector<api::Ref<T>>& All() const {
    return admitted.objects.All<T>();
  }
  template <typename T>
  const T& First() const {
    return *All<T>().at(0);
  }
  store::Store Stored() const {
    store::Store store;
    admitted.objects.ForEach([&](const api::Object& object) { store.Put(object); });
    return store;
  }
  const api::PodSpec& Spec() const { return *First<api::Pod>().spec; }
  // Every diagnostic's message, one a line.
  std::string Messages() const {
    std::string text;
    for (const Diagnostic& one : diagnostics) text += (text.empty() ? "" : "\n") + one.message;
    return text;
  }

  api::Manifest manifest;
  Diagnostics diagnostics;
  Admitted admitted;
};

}  // namespace schedlab::apiserver
