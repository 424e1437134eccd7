#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "controllers/controller.h"

namespace schedlab::controllers {

// Makes a pod's claims from their templates, and frees its devices when it has gone.
class ResourceClaims : public Controller {
 public:
  // Why a pod cannot run.
  struct Fault {
    std::string cause;    // In plain words.
    std::string message;  // Kubernetes'.
    size_t entry;         // Of the pod's resourceClaims.
  };

  void Start(const Context& context) override;
  void OnChange(const Context& context, const store::Change& change) override;
  void Sync(const Context& context) override;

  // Of a pod for which the API server refuses a claim, or that was given its node and has no devices there.
  const Fault* FaultOf(PodId pod) const;

 private:
  using Name = std::pair<std::string, std::string>;  // With its namespace first.
  // The last claim that was admitted in this Sync, which spares its replicas that.
  struct Precedent {
    const api::ResourceClaimTemplate* from = nullptr;
    api::Ref<api::ResourceClaimSpec> spec;
  };

  void HearOfClaim(const Context& context, const store::Write& write, bool deleted);
  void SyncPod(const Context& context, PodId id);
  // Returns the name of the template that the pod must wait for, or an empty one.
  std::string_view CreateClaims(const Context& context, PodId id);
  // Returns its name, or nothing if the pod must wait.
  std::optional<std::string> CreateClaim(const Context& context, PodId id, size_t entry);
  void Wait(const Context& context, PodId id, size_t entry, const std::string& message, size_t subject_size);
  void Retry(const Context& context, const std::string& namespace_name);
  void ReserveClaims(const Context& context, PodId id);
  void HoldBack(const Context& context, PodId id, size_t entry);
  void Forget(const Context& context, PodId id);

  std::vector<PodId> pods_;                     // That have come or gone, or whose claims have changed.
  std::set<std::string> hopeful_;               // The namespaces in which a claim might now be made.
  std::map<Name, std::set<PodId>> unmade_;      // By the template that they wait for.
  std::map<Name, std::set<PodId>> unreserved_;  // Pods with a node, by the claim that they wait for.
  std::map<PodId, Fault> faults_;
  Precedent precedent_;
};

// Frees the claims of a pod that has gone or finished.
void ReleaseClaims(const Context& context, const api::Pod& pod);

// `kubectl delete`. A claim that a pod uses stays until the last one has gone.
void DeleteResourceClaim(const Context& context, const api::Ref<api::ResourceClaim>& claim);

}  // namespace schedlab::controllers
