#pragma once

#include <string_view>
#include <vector>

#include "apiserver/refusal.h"
#include "apiserver/settings.h"
#include "apiserver/store/store.h"

// The admission plugins that Kubernetes leaves off, and providers switch on. One that takes the settings does
// nothing unless their provider has it. The first two check as they add, so their second run, after the
// webhooks, stands for their validation.
namespace schedlab::apiserver {

// PodNodeSelector gives a new pod the node selector of its namespace.
Verdict AdmitNamespaceSelector(const store::Store& store, const Settings& settings,
                               const api::ObjectMeta& pod, api::PodSpec& spec);

// OpenShift's OriginPodNodeEnvironment gives it that of its project, or else the cluster's default.
Verdict AdmitProjectSelector(const store::Store& store, const Settings& settings, const api::Pod& pod,
                             api::PodSpec& spec);

// PodTolerationRestriction gives a new pod the default tolerations of its namespace, lets a pod that is not
// BestEffort tolerate memory pressure, and holds tolerations to the namespace's list.
Verdict RestrictTolerations(const store::Store& store, const Settings& settings, const api::ObjectMeta& pod,
                            api::PodSpec& spec, bool is_new);
// Once more, for what later plugins have added.
Verdict ValidateTolerations(const store::Store& store, const Settings& settings, const api::Pod& pod);

// ExtendedResourceToleration lets a pod tolerate the taints that are named after the devices that it
// requests.
void TolerateExtendedResources(api::PodSpec& spec);
std::vector<api::Toleration> ExtendedResourceTolerations(const api::PodSpec& spec);

// OpenShift's DaemonSet controller makes pods only for the nodes that have these labels. Elsewhere it is
// empty.
api::StringMap DaemonSelector(const store::Store& store, const Settings& settings,
                              std::string_view namespace_name);

}  // namespace schedlab::apiserver
