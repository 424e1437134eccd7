#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "document/field.h"

namespace schedlab::api {

struct Taint {
  std::string key;
  std::string value;
  std::string effect;

  // NoSchedule or NoExecute.
  bool ForbidsScheduling() const;
  // In kubectl's notation: key=value:Effect.
  std::string ToString() const;
  auto operator<=>(const Taint&) const = default;
};

struct Toleration {
  std::string key;
  std::string op;
  std::string value;
  std::string effect;
  std::optional<int64_t> toleration_seconds;

  bool Tolerates(const Taint& taint) const;
  auto operator<=>(const Toleration&) const = default;
};

bool Tolerates(const std::vector<Toleration>& tolerations, const Taint& taint);

void Decode(document::Field field, Taint& out);
void Decode(document::Field field, Toleration& out);

}  // namespace schedlab::api
