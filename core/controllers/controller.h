#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "controllers/context.h"

namespace schedlab::controllers {

// Nodes that are to be replaced, in order.
struct Replacement {
  std::span<const NodeId> nodes;
  int64_t surge = 0;        // How many at once get their new node first,
  int64_t unavailable = 0;  // and how many go first.
};

// What a controller needs to know of a step.
struct StepNotice {
  bool waits = false;
  std::span<const NodeId> drains;
  Replacement replaces;
  bool plays_loads = false;
};

// As in kube-controller-manager: it notes the keys of what has changed, and later works on those. It must be
// copyable, for a fork. Its file offers a Factory to the table in manager.cc.
class Controller {
 public:
  virtual ~Controller() = default;

  // Takes in the input's objects, of which it will not hear.
  virtual void Start(const Context&) {}
  // These three only take notes and set timers. The cluster may have changed further since. What the
  // scheduler only assumes or nominates is not told.
  virtual void OnChange(const Context&, const store::Change&) {}
  virtual void OnTimer(uint32_t /*key*/) {}
  virtual void OnStep(const Context&, const StepNotice&) {}
  // Does the work that is due. With nothing noted, it must cost next to nothing.
  virtual void Sync(const Context& context) = 0;
  // Nothing else is left to happen in this step. Returns whether it has done something after all.
  virtual bool OnSettled(const Context&) { return false; }
};

// Makes a new controller or, given one of its class, a copy.
using Factory = std::unique_ptr<Controller> (*)(const Controller* original);

template <typename T>
std::unique_ptr<Controller> Make(const Controller* original) {
  return original != nullptr ? std::make_unique<T>(static_cast<const T&>(*original)) : std::make_unique<T>();
}

}  // namespace schedlab::controllers
