#pragma once

#include <set>
#include <vector>

#include "controllers/controller.h"

namespace schedlab::controllers {

// Makes new volumes available, and binds the claims that do not wait for a consumer.
class PersistentVolumes : public Controller {
 public:
  void Start(const Context& context) override;
  void OnChange(const Context& context, const store::Change& change) override;
  void Sync(const Context& context) override;

 private:
  void NoteAllClaims(const Context& context);
  void AdmitVolumes(const Context& context);

  // New or changed.
  std::vector<store::ObjectId> volumes_;
  std::vector<store::ObjectId> claims_;
  std::set<store::ObjectId> unbound_;  // The claims that it could not bind.
};

// Admits, stores and binds a claim that a controller wants, unless there is one of that name.
void EnsureClaim(const Context& context, api::PersistentVolumeClaim claim);

}  // namespace schedlab::controllers
