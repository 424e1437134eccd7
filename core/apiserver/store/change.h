#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <variant>

#include "api/object.h"

// All that can be written to a store. A list of these leads from its first state to any later one.
namespace schedlab::store {

// Each of api::Object's types counts its objects from 0. An object keeps its id for life, and no other gets
// it.
using ObjectId = uint32_t;
using NodeId = ObjectId;
using PodId = ObjectId;
inline constexpr NodeId kNoNode = UINT32_MAX;

struct Write {
  ObjectId id;
  api::Object object;

  // Null if it is of another type.
  template <typename T>
  const T* As() const {
    const auto* ref = std::get_if<api::Ref<T>>(&object);
    return ref != nullptr ? ref->get() : nullptr;
  }
};

// A pod is on no node yet, even if it names one.
struct Create : Write {};

// A pod keeps its status.
struct Update : Write {
  std::shared_ptr<const api::Object> before;
};

// A pod leaves its node too. A node holds no pod and no nomination by then.
struct Delete : Write {
  bool refused = false;  // Of a pod, by its kubelet.
};

// The rest are updates of a status, which are too frequent to copy an object for.

// The pod takes room on the node: it is bound, or the scheduler assumes that it will be.
struct Place {
  PodId pod;
  NodeId node;
};

// The scheduler takes back what it had assumed.
struct Remove {
  PodId pod;
};

// A placed pod starts to run.
struct Start {
  PodId pod;
  api::Time time;
};

// A placed pod is told to stop, and holds its room until it is deleted.
struct Terminate {
  PodId pod;
  bool preempted = false;  // By the scheduler.
};

// A running pod is no longer Ready.
struct Unready {
  PodId pod;
};

// A bound pod cannot start for want of a disk or a device; or it has all that it needs at last, and is Ready.
struct AwaitVolumes {
  PodId pod;
  bool waits;
};

// A terminating pod is long past its grace period, so that quotas stop counting it.
struct Overstay {
  PodId pod;
};

// With kNoNode, the nomination is withdrawn.
struct Nominate {
  PodId pod;
  NodeId node;
};

struct AllowDisruptions {
  ObjectId budget;
  int32_t allowed;
};

using Change = std::variant<Place, Remove, Start, Terminate, Unready, AwaitVolumes, Overstay, Nominate,
                            AllowDisruptions, Create, Update, Delete>;

// Null unless it is of a whole object, and not of a status.
inline const Write* WriteOf(const Change& change) {
  if (const Write* created = std::get_if<Create>(&change)) return created;
  if (const Write* updated = std::get_if<Update>(&change)) return updated;
  return std::get_if<Delete>(&change);
}

inline bool IsWrite(const Change& change) { return WriteOf(change) != nullptr; }

// The change, if it is a `Verb` of a T: Match<Create, api::Pod>(change). Otherwise null.
template <typename Verb, typename T>
const Verb* Match(const Change& change) {
  const Verb* write = std::get_if<Verb>(&change);
  return write != nullptr && write->template As<T>() != nullptr ? write : nullptr;
}

// The same for a Create or an Update.
template <typename T>
const Write* MatchPut(const Change& change) {
  if (const Write* created = Match<Create, T>(change)) return created;
  return Match<Update, T>(change);
}

// Of any change to a pod.
inline std::optional<PodId> PodOf(const Change& change) {
  if (const Write* write = WriteOf(change))
    return write->As<api::Pod>() != nullptr ? std::optional(write->id) : std::nullopt;
  return std::visit(
      [](const auto& one) -> std::optional<PodId> {
        if constexpr (requires { one.pod; }) return one.pod;
        return std::nullopt;
      },
      change);
}

// Of a Start, a Terminate, an Unready, an AwaitVolumes, or a pod's Delete.
inline std::optional<PodId> PodWhoseHealthChanges(const Change& change) {
  if (const auto* start = std::get_if<Start>(&change)) return start->pod;
  if (const auto* terminate = std::get_if<Terminate>(&change)) return terminate->pod;
  if (const auto* unready = std::get_if<Unready>(&change)) return unready->pod;
  if (const auto* await = std::get_if<AwaitVolumes>(&change)) return await->pod;
  if (const auto* deletion = Match<Delete, api::Pod>(change)) return deletion->id;
  return std::nullopt;
}

}  // namespace schedlab::store
