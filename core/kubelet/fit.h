#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "api/node.h"
#include "api/pod.h"

namespace schedlab::kubelet {

// Thousandths for cpu, and whole units for any other resource.
int64_t AmountOf(const api::ResourceList& list, std::string_view resource);

struct InsufficientResource {
  std::string resource;
  int64_t requested = 0;
  int64_t used = 0;
  int64_t capacity = 0;

  int64_t Shortfall() const { return requested - (capacity - used); }
  std::string Reason() const { return "OutOf" + resource; }
  std::string Message() const;
  bool operator==(const InsufficientResource&) const = default;
};

// What a node that runs `others` lacks for a pod: pods, cpu, memory, ephemeral storage, then the rest by
// name. Containers may ask for any amount of an extended resource that the node does not list.
std::vector<InsufficientResource> InsufficientResources(const api::PodSpec& spec,
                                                        std::span<const api::Ref<api::Pod>> others,
                                                        const api::Node& node);

}  // namespace schedlab::kubelet
