#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "api/time.h"

namespace schedlab::api {

struct Condition {
  std::string type;
  std::string status;
  std::string reason;
  std::optional<Time> last_transition_time;
};

inline const Condition* FindCondition(const std::vector<Condition>& conditions, std::string_view type) {
  const auto found = std::ranges::find(conditions, type, &Condition::type);
  return found != conditions.end() ? &*found : nullptr;
}

inline void Decode(document::Field field, Condition& out) {
  field.ReadSome({{"type", out.type},
                  {"status", out.status},
                  {"reason", out.reason},
                  {"lastTransitionTime", out.last_transition_time}});
}

}  // namespace schedlab::api
