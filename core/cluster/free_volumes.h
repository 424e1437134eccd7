#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "api/storage.h"
#include "api/volume.h"

namespace schedlab::cluster {

// The volumes that are Available, and neither reserved nor being deleted, sorted for claims to choose from.
class FreeVolumes {
 public:
  using Volume = api::Ref<api::PersistentVolume>;

  // Volumes of one class, mode, attributes class and list of access modes.
  struct Shelf {
    Volume model;  // It may have gone.
    size_t kind;   // Of a shelf of by_reach(), the one of by_kind() that has its volumes too.
    std::map<std::pair<api::Quantity, std::string_view>, Volume> volumes;  // By size and name.

    // By what its volumes have in common.
    bool Suits(const api::PersistentVolumeClaim& claim) const;
    // The first that is large enough, has the claim's labels and is not `taken`, or null.
    const Volume* FirstFor(const api::PersistentVolumeClaim& claim, api::Quantity size,
                           const std::vector<const api::PersistentVolume*>& taken = {}) const;
  };

  void Add(const Volume& volume);
  void Remove(const api::PersistentVolume& volume);

  // A shelf keeps its place, even when it is empty.
  const std::vector<Shelf>& by_kind() const { return by_kind_; }
  // These have one node affinity too.
  const std::vector<Shelf>& by_reach() const { return by_reach_; }

 private:
  using Kind = std::tuple<std::string, std::string, std::string, std::vector<std::string>>;

  static Kind KindOf(const api::PersistentVolume& volume);

  std::vector<Shelf> by_kind_;
  std::vector<Shelf> by_reach_;
  std::map<Kind, size_t> kinds_;
  std::map<std::pair<size_t, std::optional<api::NodeSelector>>, size_t> reaches_;
};

}  // namespace schedlab::cluster
