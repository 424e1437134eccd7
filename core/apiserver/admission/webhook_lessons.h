#pragma once

#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "apiserver/admission/webhook_additions.h"

// What a dump teaches of its webhooks: which of them has added what, and to which pods. docs/webhooks.md has
// the rules in words.
namespace schedlab::apiserver {

// An addition that was seen in one pod.
struct Lesson {
  Addition addition;
  const api::Pod* seen_in = nullptr;
  // The configurations that explain it equally well. A new pod gets it only if they all select that pod.
  std::vector<std::string> webhooks;
  std::optional<size_t> custom;  // The index of the one that it is a case of.
};

// What is done to the pods of any workload.
struct Custom {
  Lesson usual;
  // A webhook may pass over pods that it is called for. These annotations, of the pod or its namespace, mark
  // all those that got the addition and none that went without.
  api::StringMap switches;
  bool is_default = false;       // Whether a pod gets it unless its workload is exempt.
  std::set<std::string> exempt;  // Workloads that went without.
};

struct Lessons {
  std::map<std::string, std::vector<Lesson>> by_workload;  // Has each workload with a sample.
  std::vector<Custom> customs;
  std::set<std::string> seen_at_work;  // Configurations.
  // By workload, a container that it has from a webhook that no longer selects it.
  std::map<std::string, Lesson> lapsed;
  bool is_blank = true;  // No pod shows any addition.
};

// Reads only the objects that came from a cluster, which must outlive the result.
Lessons Learn(std::span<const api::DecodedObject* const> input, const Settings& settings);

// The pod's over its namespace's, without those that kubectl writes.
api::StringMap AnnotationsInForce(const store::Store& store, std::string_view namespace_name,
                                  const api::StringMap& own);
// The names of the configurations that select a new pod, in the order of the store.
std::vector<std::string> WebhooksFor(const store::Store& store, std::string_view namespace_name,
                                     const api::StringMap& labels);

}  // namespace schedlab::apiserver
