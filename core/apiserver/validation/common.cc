#include "apiserver/validation/common.h"

#include <fmt/format.h>

#include "api/forms.h"
#include "apiserver/validation/json.h"
#include "document/scalar.h"

namespace schedlab::apiserver {
namespace {

constexpr size_t kMaxAnnotationBytes = size_t{256} * 1024;

// Unlike the server, this asks for no uid: an owner that is only a manifest has none to name.
void ValidateOwners(const std::vector<api::OwnerReference>& owners, const Path& path, FieldErrors& errors) {
  const api::OwnerReference* controller = nullptr;
  for (const api::OwnerReference& owner : owners) {
    if (owner.api_version.empty() || owner.api_version.ends_with('/')) {
      errors.Invalid(path.Child("apiVersion"), owner.api_version, "version must not be empty");
    }
    if (owner.kind.empty()) errors.Invalid(path.Child("kind"), owner.kind, "must not be empty");
    if (owner.name.empty()) errors.Invalid(path.Child("name"), owner.name, "must not be empty");
    if (!owner.controller) continue;
    if (controller == nullptr) {
      controller = &owner;
      continue;
    }
    errors.Invalid(path, AsJson(owners),
                   fmt::format("Only one reference can have Controller set to true. Found \"true\" in "
                               "references for {}/{} and {}/{}",
                               controller->kind, controller->name, owner.kind, owner.name));
  }
}

}  // namespace

int64_t IntegerOr(document::Value number, int64_t otherwise) {
  return number.type() == document::Type::kNumber ? document::ToInteger(number.text()).value_or(otherwise)
                                                  : otherwise;
}

void ValidateText(TextRule rule, std::string_view text, const Path& path, FieldErrors& errors) {
  for (const std::string& complaint : rule(text)) errors.Invalid(path, text, complaint);
}

void ValidateRequiredText(TextRule rule, std::string_view text, const Path& path, FieldErrors& errors) {
  if (text.empty()) {
    errors.Required(path);
  } else {
    ValidateText(rule, text, path, errors);
  }
}

void ValidateOptionalText(TextRule rule, std::string_view text, const Path& path, FieldErrors& errors) {
  if (!text.empty()) ValidateText(rule, text, path, errors);
}

void ValidateOneOf(std::string_view value, std::initializer_list<std::string_view> supported,
                   const Path& path, FieldErrors& errors) {
  if (!api::Contains(supported, value)) errors.NotSupported(path, value, supported);
}

void ValidateNotNegative(int64_t value, const Path& path, FieldErrors& errors) {
  if (value < 0) errors.Invalid(path, value, kNotNegative);
}

void ValidateCountOrPercentage(const std::optional<api::IntOrString>& value, const Path& path,
                               FieldErrors& errors) {
  if (!value) return;
  if (!value->text) {
    ValidateNotNegative(value->number, path, errors);
    return;
  }
  const std::string& text = *value->text;
  if (text.size() < 2 || text.find_first_not_of("0123456789") != text.size() - 1 || text.back() != '%') {
    errors.Invalid(
        path, text,
        "a valid percent string must be a numeric string followed by an ending '%' (e.g. '1%',  or "
        "'93%', regex used for validation is '[0-9]+%')");
  } else if (value->Percentage().value_or(INT32_MAX) > 100) {
    errors.Invalid(path, text, "must not be greater than 100%");
  }
}

void ValidateLabels(const api::StringMap& labels, const Path& path, FieldErrors& errors) {
  for (const auto& [key, value] : labels) {
    ValidateText(api::CheckQualifiedName, key, path, errors);
    ValidateText(api::CheckLabelValue, value, path, errors);
  }
}

void ValidateAnnotations(const api::StringMap& annotations, const Path& path, FieldErrors& errors) {
  size_t bytes = 0;
  for (const auto& [key, value] : annotations) {
    for (const auto& complaint : api::CheckQualifiedName(ToLower(key)))
      errors.Invalid(path, api::Mention(key, document::IsLikeField), complaint);
    bytes += key.size() + value.size();
  }
  if (bytes > kMaxAnnotationBytes) {
    errors.Add(path, "Too long", fmt::format("may not be more than {} bytes", kMaxAnnotationBytes));
  }
}

void ValidateMetadata(const api::ObjectMeta& metadata, TextRule name_rule, FieldErrors& errors) {
  const Path path("metadata");
  if (std::string prefix = metadata.generate_name; !prefix.empty()) {
    // The server hides a final dash, and with it the character before.
    if (prefix.size() > 1 && prefix.ends_with('-')) prefix.replace(prefix.size() - 2, 2, 1, 'a');
    for (const std::string& complaint : name_rule(prefix)) {
      errors.Invalid(path.Child("generateName"), metadata.generate_name, complaint);
    }
  }
  if (metadata.name.empty()) {
    errors.Required(path.Child("name"), "name or generateName is required");
  } else {
    ValidateText(name_rule, metadata.name, path.Child("name"), errors);
  }
  ValidateOptionalText(api::CheckDnsLabel, metadata.namespace_name, path.Child("namespace"), errors);
  ValidateLabels(metadata.labels, path.Child("labels"), errors);
  ValidateAnnotations(metadata.annotations, path.Child("annotations"), errors);
  ValidateOwners(metadata.owner_references, path.Child("ownerReferences"), errors);
}

}  // namespace schedlab::apiserver
