#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "plugins/dynamic_resources/explain_trace.h"

// The phrases that the explanations and the fixes of devices are made of.
namespace schedlab::plugins::dra {

// The pod's entry for a claim. Null for the claim of its extended resources.
const api::PodResourceClaim* EntryFor(const api::Pod& pod, const api::ResourceClaim* claim);
// "claim gpu". One that was made from a template goes by the pod's name for it.
std::string ClaimPhrase(const api::Pod& pod, const api::ResourceClaim* claim);
// "pod default/a and pod default/b". Empty if it is reserved for none.
std::string UsersOf(const api::ResourceClaim& claim);
// Those of every claim that has the device.
std::string HoldersOf(const cluster::Cluster& cluster, const DeviceInfo& device);

// On one line, between backticks, and cut short if it is long.
std::string Code(std::string_view expression);
// "A100" in quotes, or 4.
std::string ValuePhrase(const api::DeviceAttribute& value);
// What a constraint compares, and the same without its domain.
const std::string& AttributeOf(const api::DeviceConstraint& constraint);
std::string_view ShortName(std::string_view attribute);

// Gathers what devices have under some names: `model is "L4" (2) or "T4" (1), and memory is not set`.
class Readings {
 public:
  void Add(std::string_view name, const std::optional<std::string>& value);
  std::vector<std::string> names() const;
  std::string ToString() const;

 private:
  struct Reading {
    std::string name;
    std::vector<std::pair<std::string, size_t>> values;  // With how many devices have each.
  };
  std::vector<Reading> readings_;
};

}  // namespace schedlab::plugins::dra
