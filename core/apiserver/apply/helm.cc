#include "apiserver/apply/helm.h"

#include <fmt/format.h>

#include "api/forms.h"
#include "api/revision.h"

namespace schedlab::apiserver {
namespace {

using document::Tree;
using document::Type;
using document::Value;

bool IsFilledIn(const Part& part, std::string_view parent) {
  const Value value = part.value;
  if (value.type() >= Type::kList) return value.size() == 0;
  return value.key() == "serviceAccount" || value.key() == "imagePullPolicy" ||
         api::IsDefault(parent, value.key(), api::CanonicalText(value, parent));
}

// Adds nothing unless the chart has named some of it.
bool Recall(const Part& part, std::string_view parent, const FieldSet& owned, Tree& out) {
  const std::string_view key = part.value.key();
  if (!HasAtOrBelow(owned, part.path)) return false;
  if (part.IsWhole()) {
    if (IsFilledIn(part, parent)) return false;
    out.Copy(key, part.value);
    return true;
  }
  const Value copy = out.OpenLike(key, part.value);
  bool is_named = part.path.empty();
  for (const Part& inner : part.Parts()) is_named |= Recall(inner, key.empty() ? parent : key, owned, out);
  if (is_named) {
    out.Close();
  } else {
    out.Drop(copy);
  }
  return is_named;
}

}  // namespace

bool IsHelm(const Manager& manager) {
  return manager.name == "helm" ||
         (!manager.name.starts_with("kubectl") &&
          manager.fields.contains(fmt::format("\nf:metadata\nf:annotations\nf:{}", kHelmReleaseName)));
}

Value RecallManifest(std::string_view kind, Value live, const FieldSet& owned, Tree& out) {
  return Recall(Part::Of(kind, live), {}, owned, out) ? *out.documents().begin() : Value();
}

Verdict RefuseUnlessReleased(const api::ObjectMeta& stored, Value manifest) {
  std::string faults;
  if (const std::string* manager = stored.labels.Find(kHelmLabel); manager == nullptr) {
    faults = fmt::format(R"(; label validation error: missing key "{}": must be set to "Helm")", kHelmLabel);
  } else if (*manager != "Helm") {
    faults = fmt::format(R"(; label validation error: key "{}" must equal "Helm": current value is {})",
                         kHelmLabel, api::Quote(api::Mention(*manager, api::IsLabelValue)));
  }
  for (const std::string_view key : {kHelmReleaseName, kHelmReleaseNamespace}) {
    if (!stored.annotations.Has(key))
      faults += fmt::format(R"(; annotation validation error: missing key "{}")", key);
  }
  if (faults.empty()) return std::nullopt;
  const std::string message = fmt::format(
      "{} {} in namespace {} exists and cannot be imported into the current release: invalid ownership "
      "metadata{}",
      stored.kind, api::Quote(api::Mention(stored.name)), api::Quote(api::Mention(stored.namespace_name)),
      faults);
  return Refusal{
      stored.name, message, {{.code = "conflict", .message = message, .position = manifest.position()}}};
}

}  // namespace schedlab::apiserver
