#include "api/taint.h"

#include <algorithm>

#include "api/forms.h"
#include "api/well_known.h"

namespace schedlab::api {

bool Taint::ForbidsScheduling() const { return effect == kNoSchedule || effect == kNoExecute; }

std::string Taint::ToString() const {
  return Mention(key + (value.empty() ? "" : "=") + value + ":" + effect, IsTaint);
}

bool Toleration::Tolerates(const Taint& taint) const {
  if (!effect.empty() && effect != taint.effect) return false;
  if (!key.empty() && key != taint.key) return false;
  return op.empty() || op == "Equal" ? value == taint.value : op == "Exists";
}

bool Tolerates(const std::vector<Toleration>& tolerations, const Taint& taint) {
  return std::ranges::any_of(tolerations, [&](const Toleration& one) { return one.Tolerates(taint); });
}

void Decode(document::Field field, Taint& out) {
  field.Read("Taint", {{"key", out.key}, {"value", out.value}, {"effect", out.effect}});
}

void Decode(document::Field field, Toleration& out) {
  field.Read({{"key", out.key},
              {"operator", out.op},
              {"value", out.value},
              {"effect", out.effect},
              {"tolerationSeconds", out.toleration_seconds}});
}

}  // namespace schedlab::api
