#pragma once

#include <memory>
#include <span>
#include <typeinfo>
#include <vector>

#include "controllers/controller.h"

namespace schedlab::controllers {

// Runs every controller, in the order of the table in manager.cc. A copy is a fork.
class Manager {
 public:
  Manager();
  Manager(const Manager& other);
  Manager(Manager&&) = default;
  Manager& operator=(const Manager&) = delete;

  void Start(Context context);
  void BeginStep(Context context, const StepNotice& step);
  // Tells each controller of the changes and the timers that it has not heard of.
  void Deliver(Context context);
  // The same, with the creation of just these pods, in this order: they are the first list that it gets.
  void DeliverFirst(Context context, std::span<const PodId> arrivals);
  // Does what follows from a change at once, before the scheduler's next cycle.
  void React(Context context);
  // Does what waits until the scheduler has nothing to try. Returns whether anything changed.
  bool Reconcile(Context context);
  // For a cluster that has settled. Returns whether a controller has done something after all.
  bool Conclude(Context context);

  template <typename T>
  T& Get() {
    static const size_t kRow = RowOf(typeid(T));
    return static_cast<T&>(*controllers_[kRow]);
  }
  template <typename T>
  const T& Get() const {
    return const_cast<Manager&>(*this).Get<T>();
  }

 private:
  size_t RowOf(const std::type_info& type) const;
  void Announce(Context& context, const store::Change& change);

  std::vector<std::unique_ptr<Controller>> controllers_;
  size_t heard_ = 0;    // Of the journal.
  bool noted_ = false;  // Whether any has been told something since React.
};

}  // namespace schedlab::controllers
