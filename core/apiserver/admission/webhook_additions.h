#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "apiserver/admission/webhook_samples.h"
#include "apiserver/settings.h"

// What a pod has beyond its template, and how another pod is given the same.
namespace schedlab::apiserver {

struct Addition {
  enum class Kind : uint8_t { kContainer, kAmount, kLabel, kSecurityContext, kOther };
  // Which other pods may get it.
  enum class Reach : uint8_t {
    kWorkload,
    kWebhook,  // Those too that the same webhook selects.
    kCluster,  // It is the mark of a plugin that sees every pod.
  };

  Kind kind = Kind::kOther;
  Reach reach = Reach::kWebhook;
  std::string name;                // The same for like additions of other pods: "the container proxy".
  std::string detail;              // What may differ among those: " (cpu 100m)".
  std::vector<std::string> about;  // The name of the container or the label, or those of the resources.
  // Whether a pod has no such thing of its own, and needs one.
  std::function<bool(const api::StringMap& labels, const api::PodSpec&)> suits;
  std::function<void(api::StringMap& labels, api::PodSpec&)> add;
};

// Leaves out what Kubernetes and the provider have added. `dump` has the namespaces, classes and ranges that
// the pod met.
std::vector<Addition> FindAdditions(const Sample& sample, const store::Store& dump, const Settings& settings);

// The pod's labels as webhooks saw them: its template's, and its controller's.
api::StringMap LabelsAtCreation(const Sample& sample);

}  // namespace schedlab::apiserver
