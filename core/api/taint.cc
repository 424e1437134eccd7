#include "api/taint.h"

#include <algorithm>

#include "api/forms.h"
#include "api/names.h"
#include "api/well_known.h"

namespace schedlab::api {
namespace {

// Lt and Gt take a number only in its shortest spelling.
std::optional<int64_t> CanonicalNumber(const std::string& text) {
  const std::optional<int64_t> number = ParseWholeNumber(text);
  return number && std::to_string(*number) == text ? number : std::nullopt;
}

}  // namespace

bool Taint::ForbidsScheduling() const { return effect == kNoSchedule || effect == kNoExecute; }

std::string Taint::ToString() const {
  return Mention(key + (value.empty() ? "" : "=") + value + ":" + effect, IsTaint);
}

bool Toleration::Tolerates(const Taint& taint) const {
  if (!effect.empty() && effect != taint.effect) return false;
  if (!key.empty() && key != taint.key) return false;
  if (op.empty() || op == "Equal") return value == taint.value;
  if (op != "Lt" && op != "Gt") return op == "Exists";
  // The API server lets these two through only under their gate.
  const std::optional<int64_t> bound = CanonicalNumber(value);
  const std::optional<int64_t> actual = CanonicalNumber(taint.value);
  return bound && actual && (op == "Lt" ? *actual < *bound : *actual > *bound);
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
