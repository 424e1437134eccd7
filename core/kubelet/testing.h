#pragma once

#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "api/manifest.h"

// For the tests of this folder.
namespace schedlab::kubelet {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

// A container. `requests` and `limits` are members of a map in YAML's flow style, as are the parts of a pod.
inline std::string Asking(const std::string& requests, const std::string& limits = "") {
  return "{name: c, resources: {requests: {" + requests + "}, limits: {" + limits + "}}}";
}

struct Parts {
  std::string container = Asking("");
  std::string spec;
  std::string metadata;
  std::string status;
};

inline std::string PodDoc(const std::string& name, const Parts& parts = {}) {
  return "--- {apiVersion: v1, kind: Pod, metadata: {name: " + name + ", " + parts.metadata +
         "}, spec: {containers: [" + parts.container + "], " + parts.spec + "}, status: {" + parts.status +
         "}}\n";
}

inline constexpr const char* kClusterCritical = "priority: 2000000000";
inline constexpr const char* kNodeCritical = "priority: 2000001000";
inline constexpr const char* kFromFile = "annotations: {kubernetes.io/config.source: file}";
inline constexpr const char* kMirror = "annotations: {kubernetes.io/config.mirror: abc}";

// Objects as written, without the API server's defaults.
struct Decoded {
  explicit Decoded(const std::string& yaml) : manifest(api::ReadManifest("in.yaml", yaml)) {
    for (const Diagnostic& diagnostic : manifest.diagnostics) ADD_FAILURE() << diagnostic.message;
    for (const api::DecodedObject& decoded : manifest.objects) objects.Add(decoded.object);
  }

  const std::vector<api::Ref<api::Pod>>& pods() const { return objects.All<api::Pod>(); }
  const api::Pod& pod(size_t index = 0) const { return *pods().at(index); }

  api::Manifest manifest;
  api::Objects objects;
};

}  // namespace schedlab::kubelet
