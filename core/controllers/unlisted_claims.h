#pragma once

#include <memory>
#include <set>
#include <string>
#include <vector>

#include "controllers/controller.h"

namespace schedlab::controllers {

// A claim that a running pod mounts exists, so an input without it is incomplete. This doubts each pod that
// needs a node and such a claim.
class UnlistedClaims : public Controller {
 public:
  void Start(const Context& context) override;
  void OnChange(const Context& context, const store::Change& change) override;
  void Sync(const Context& context) override;

  // The name of a claim of the pod about which the input says too little, or an empty string.
  std::string ClaimOf(const api::Pod& pod) const;

 private:
  struct Listing {
    std::set<std::string> unlisted;  // By namespace/name.
    // Where the input has no claim from a cluster, any may be unlisted but for these, which it adds.
    std::optional<std::set<std::string>> only;
    bool has_classes;
  };

  std::shared_ptr<const Listing> listing_;  // Null if nothing is missing.
  std::vector<PodId> arrived_;
  std::set<std::string> doubted_;
};

}  // namespace schedlab::controllers
