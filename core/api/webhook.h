#pragma once

#include <string>
#include <vector>

#include "api/meta.h"
#include "api/selector.h"

namespace schedlab::api {

struct MutatingWebhook {
  bool sees_new_pods = false;  // By its rules.
  // Empty, and so matching all, where they are left out.
  LabelSelector namespace_selector;
  LabelSelector object_selector;
};

struct MutatingWebhookConfiguration {
  static const KindDescription kKind;
  ObjectMeta metadata;
  std::vector<MutatingWebhook> webhooks;

  // Whether one of its webhooks is called for a new pod, but for matchConditions, which are not read.
  bool Selects(const StringMap& namespace_labels, const StringMap& pod_labels) const;
};

// What a new pod was given in place of calls to webhooks.
struct Injection {
  std::string account;                  // What, and where it was seen. Empty if it got nothing.
  std::vector<std::string> containers;  // The names of those that were added.
  std::vector<std::string> resources;   // Those whose amounts were set in the pod's own containers.
  Diagnostics unknowns;                 // Notes on what could not be told.
};

void Decode(document::Field field, MutatingWebhookConfiguration& out);

}  // namespace schedlab::api
