#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "api/pod.h"
#include "cluster/ids.h"
#include "config/release.h"

namespace schedlab::cluster {

// The resources that some pod asks for, and the four that every node has.
class ResourceNames {
 public:
  ResourceNames();

  size_t size() const { return names_.size(); }
  const std::string& operator[](ResourceId resource) const { return names_[resource]; }
  std::optional<ResourceId> Find(std::string_view name) const;
  // Nothing for a name that the scheduler does not count.
  std::optional<ResourceId> Intern(std::string_view name);

  static int64_t AmountOf(ResourceId resource, const api::Quantity& quantity);
  // An amount as a person would write it: 1500m, 2Gi.
  std::string Format(ResourceId resource, int64_t amount) const;

 private:
  std::deque<std::string> names_;
};

struct Amount {
  ResourceId resource;
  int64_t value;
};

// Amounts above zero, in the order of their resources' ids up to the scalar ones, and of names from there.
using Amounts = std::vector<Amount>;

int64_t AmountOf(const Amounts& amounts, ResourceId resource);

// The scheduler adds up a pod's requests in four ways.
struct Requests {
  // What it takes from its node, with what a resize still holds.
  Amounts held;
  // The same for scoring the node, with stand-ins for a missing request.
  int64_t non_zero_cpu = 0;
  int64_t non_zero_memory = 0;
  // What must be free for it to fit.
  Amounts needed;
  // What NodeResourcesFit scores it by: with stand-ins, and blind to pod-level requests.
  Amounts scored;

  // Of `held`, where a pod is also one of a node's pods.
  int64_t Held(ResourceId resource) const { return resource == kPods ? 1 : AmountOf(held, resource); }

  static Requests Of(const api::Pod& pod, const config::Release& release, ResourceNames& names);
  // Much cheaper than working out both.
  static bool AreSurelyEqual(const api::Pod& a, const api::Pod& b);
};

}  // namespace schedlab::cluster
