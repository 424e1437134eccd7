#pragma once

#include <cstdint>
#include <initializer_list>

namespace schedlab::framework {

// The stable code of a rejection: the kind of rule behind it, whatever a release's words for it. Code asks
// for this, and never reads a message. A plugin needs one of its own only if other code must know its rule.
enum class Ground : uint8_t {
  // From what a node or a claim is to what a node now holds. A node is blamed on the first that it fails.
  kClaim,      // One that no node could use.
  kOtherNode,  // The pod is tied to a node by name, as a DaemonSet's is.
  kNodeSelector,
  kNodeAffinity,
  kNoDevices,         // The node has none of a request's class.
  kDevicesElsewhere,  // A claim is allocated already, and its devices are out of the node's reach.
  kCordon,
  kTaint,
  kSpreadLabel,
  kOther,
  kUnfitDevices,  // The node's devices would not do even if all were free.
  kPodAffinity,
  kAntiAffinity,
  kOthersAntiAffinity,
  kSpread,
  kHostPort,
  kDevices,  // Of a rejection: the search for devices failed. Of a Finding: others hold those that would do.
  kPodCount,
  kResource,
  // These are for rejections alone. A Finding has kOther for them.
  kAddedAffinity,
  kVolumeAffinity,
  kVolumeZone,
  kVolumeUnusable,
  kNoVolume,
  kVolumeLimit,
  kDeviceClaim,     // A ResourceClaim, or what it names, is missing or cannot be used.
  kNoVictims,       // No pod on the node has a lower priority.
  kNoVictimNeeded,  // The plugins' filters pass the node as it is.
  kRule,            // A stand-in's, which reads only the node, its pods, and what replicas have in common.
};

class Grounds {
 public:
  constexpr Grounds() = default;
  constexpr Grounds(std::initializer_list<Ground> grounds) {
    for (const Ground ground : grounds) Add(ground);
  }

  constexpr Grounds operator|(Grounds other) const {
    other.bits_ |= bits_;
    return other;
  }
  bool AreAmong(Grounds others) const { return (bits_ & ~others.bits_) == 0; }
  bool Meet(Grounds others) const { return (bits_ & others.bits_) != 0; }
  constexpr void Add(Ground ground) { bits_ |= uint64_t{1} << static_cast<int>(ground); }
  bool Has(Ground ground) const { return ((bits_ >> static_cast<int>(ground)) & 1) != 0; }

 private:
  uint64_t bits_ = 0;
};

}  // namespace schedlab::framework
