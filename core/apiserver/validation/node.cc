#include "apiserver/validation/json.h"
#include "apiserver/validation/parts.h"
#include "apiserver/validation/validation.h"

namespace schedlab::apiserver {

void Validate(const api::Node& node, FieldErrors& errors) {
  ValidateMetadata(node.metadata, api::CheckDnsSubdomain, errors);
  const Path taints("metadata.taints");  // As the server names spec.taints.
  std::set<std::pair<std::string_view, std::string_view>> seen;
  for (size_t i = 0; i < node.taints.size(); ++i) {
    const api::Taint& taint = node.taints[i];
    const Path at = taints.Index(i);
    ValidateText(api::CheckQualifiedName, taint.key, at.Child("key"), errors);
    ValidateTaintValue(taint.value, at.Child("value"), errors);
    ValidateTaintEffect(taint.effect, at.Child("effect"), errors);
    if (!seen.emplace(taint.key, taint.effect).second) {
      errors.Add(at, "Duplicate value: " + ToJson(taint), "taints must be unique by key and effect pair");
    }
  }
  for (const auto& [name, amount] : node.capacity) {
    ValidateAmount(name, amount, Path("status.capacity").Child(name), errors);
  }
  for (const auto& [name, amount] : node.allocatable) {
    ValidateAmount(name, amount, Path("status.allocatable").Child(name), errors);
  }
}

}  // namespace schedlab::apiserver
