#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "answers/fixes/causes/lead.h"

// Who gives a node what its peers have, and why not here.
namespace schedlab::fixes {

// What some nodes lack.
struct Lack {
  std::vector<NodeId> nodes;
  std::vector<NodeId> peers;  // They have it.
  std::string name;           // Of the label, resource, driver or taint. Its words tell who provides it.
  std::string_view kin;       // Words that such providers have in their names or images, with spaces between.
  std::string role;           // For want of a DaemonSet to name: "the device plugin for nvidia.com/gpu".
  std::vector<Operation> then;  // What the provider does to the nodes once it runs.
  std::string assumption;       // The same in words, to follow "The proof assumes that".
};

inline constexpr std::string_view kDevicePlugins =
    "device-plugin deviceplugin device-plugins dra-driver kubelet-plugin";
inline constexpr std::string_view kCsiDrivers = "csi";
inline constexpr std::string_view kNetworkPlugins =
    "cni calico cilium flannel weave aws-node kindnet antrea ovnkube canal kube-router kube-ovn netd anetd";

// How much the workload's name and images point to it as the provider. 0 if they do not.
int KinshipOf(const api::Workload& workload, std::string_view name, std::string_view kin);

// Null if no DaemonSet is likely.
const api::Workload* FindProvider(const Obstacle& obstacle, const Lack& lack);

// Adds why the provider does not serve the nodes, and the remedy.
void FollowToProvider(const Obstacle& obstacle, const Lack& lack, Lead& lead);

}  // namespace schedlab::fixes
