#pragma once

#include <algorithm>
#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "schedlab.h"

namespace schedlab::check {

// Something unknown that a case hangs on.
struct Doubt {
  Sway sway;
  std::string code;
  std::string message;
};

// How one case came out in one run.
struct Outcome {
  std::string name;
  Position position;
  std::string message;
  int64_t missing = 0;  // Pods that have no node.
  bool stalled = false;
  bool unmet = false;          // Of a step.
  std::set<std::string> kept;  // The workloads, and the pods without one, that a drain could not remove.
  std::vector<Doubt> doubts;
  uint64_t version =
      0;  // Of a workload: it differs with its template, its replicas, and the pods that the run made.
  bool left_alone = false;  // It is as the cluster had it.

  bool Fails() const { return missing > 0 || stalled || unmet; }
  bool IsWorseThan(const Outcome& before) const {
    if (!kept.empty()) return !std::ranges::includes(before.kept, kept);
    return missing > before.missing || (stalled && !before.stalled) || (unmet && message != before.message);
  }
};

enum class Side : uint8_t {
  kAlone,
  kChange,    // Of a check with a baseline, where to lose a pod is a failure too.
  kBaseline,  // Its expectations take nothing over, as the change may have others.
};

// Of a finished run: its expectations, the steps that could not finish, and the workloads and pods that no
// expectation has taken over.
std::vector<Outcome> Judge(const Run& run, Side side);

}  // namespace schedlab::check
