#pragma once

#include <cstdint>
#include <string>
#include <string_view>

// The one place that reads what a cluster's scheduler wrote into a pod's PodScheduled condition. Its reason
// tells only a rejection from an error, so the rest has to come from the words.
namespace schedlab::api {

enum class SchedulerMessage : uint8_t {
  kOther,           // Among them, a rejection by Kubernetes' own filters alone.
  kForeignRule,     // A rejection for some reason that none of the modelled filters gives.
  kFilterError,     // An error of a modelled filter.
  kBindingVolumes,  // The scheduler gave up its wait for the pod's volumes.
};

SchedulerMessage ReadSchedulerMessage(std::string_view text);

// For a link: a text that is read alike, and holds nothing of the user's. Empty for kOther.
std::string PlainSchedulerMessage(std::string_view text);

}  // namespace schedlab::api
