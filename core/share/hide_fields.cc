// What a Hider makes of the fields of an object.
#include <algorithm>

#include "api/forms.h"
#include "api/names.h"
#include "api/pod_security.h"
#include "api/revision.h"
#include "apiserver/validation/values.h"
#include "document/parse.h"
#include "document/text.h"
#include "share/hider.h"

namespace schedlab::share {
namespace {

using document::Schema;
using document::Shape;
using document::Tree;
using document::Type;
using document::Value;

// In base64: "-----BEGIN HIDDEN-----", as a configuration is refused unless its keys look like PEM.
constexpr std::string_view kHiddenPem = "LS0tLS1CRUdJTiBISURERU4tLS0tLQ==";
constexpr std::string_view kJson = "json.";

const Schema::Field* FindField(const Schema& schema, std::string_view key, bool any_case) {
  if (!any_case) return schema.Find(key);
  const auto found = std::ranges::find(schema.fields, api::ToLower(key),
                                       [](const Schema::Field& one) { return api::ToLower(one.name); });
  return found != schema.fields.end() ? &*found : nullptr;
}

// The container to which an annotation of this key gives a security profile. Empty for any other key.
std::string_view ProfiledContainer(std::string_view key) {
  for (const std::string_view prefix : {api::kAppArmorAnnotationPrefix, api::kSeccompAnnotationPrefix}) {
    if (key.starts_with(prefix) && api::IsName(key.substr(prefix.size()))) return key.substr(prefix.size());
  }
  return {};
}

// The type of a field that only the early versions of resource.k8s.io have there. Empty for any other.
std::string_view EarlyDeviceType(const document::Schemas& fields, const Schema& schema,
                                 std::string_view key) {
  if (key == "basic") return &schema == fields.Find("Device") ? "Device" : "";
  const Schema::Field* field =
      &schema == fields.Find("DeviceRequest") ? fields.Find("ExactDeviceRequest")->Find(key) : nullptr;
  return field != nullptr ? field->type : "";
}

bool IsOfDevices(std::string_view kind) {
  return kind.starts_with("Device") || kind == "ResourceSlice" || kind.starts_with("ResourceClaim");
}

}  // namespace

void Hider::Hide(Value value, std::string_view type, const Place& place) {
  if (type == "spread" && value.type() >= Type::kList) type = "[]spread|Spread";
  if (type == "dropped") {
    ++changes_;
  } else if (type == "objects") {
    HideObjects(value, place);
  } else if (type == "flags") {
    HideFlags(value, place);
  } else if (type == "pem" && (value.size() > 0 || !value.text().empty())) {
    place.out.AddLike(place.key, Noting(value.text(), std::string(kHiddenPem)), value);
  } else if (const std::optional<Shape> shape = fields_.ShapeOf(value, type); value.type() < Type::kList) {
    HideScalar(value, shape ? shape->type : "", place);
  } else {
    Place inside = place;
    inside.key = {};
    if (!value.key().empty()) inside.parent = value.key();
    place.out.OpenLike(place.key, value);
    for (const Value child : value) {
      if (value.type() == Type::kMap) {
        HideMember(value, shape, child, inside);
      } else if (shape && shape->type == "Device") {
        HideDevice(child, inside);
      } else {
        Hide(child, shape ? shape->type : "", inside);
      }
    }
    place.out.Close();
  }
}

void Hider::HideMember(Value map, const std::optional<Shape>& shape, Value member, Place place) {
  const std::string_view key = member.key();
  const bool is_entry = shape && shape->schema == nullptr;
  const Schema::Field* field = shape && !is_entry ? FindField(*shape->schema, key, place.any_case) : nullptr;
  const std::string_view container = shape && map.key() == "annotations" ? ProfiledContainer(key) : "";
  std::string_view type = is_entry ? shape->type : field != nullptr ? field->type : "";
  if (shape && type.empty() && !is_entry && IsOfDevices(place.kind))
    type = EarlyDeviceType(fields_, *shape->schema, key);
  if (type == "DeviceCapacity" && member.type() < Type::kList) type = "quantity";  // As v1alpha3 has it.
  std::string shown(key);
  const bool is_of_time = type == "unit" && document::IsOneOf(key, "arrival duration");
  if (is_entry && !is_of_time) {
    shown = IsOfDevices(place.kind) ? HideDeviceKey(key)
                                    : HideText(key, map.key() == "featureGates" ? "word" : "labelKey");
  } else if (!container.empty()) {
    shown.replace(key.size() - container.size(), container.size(), HideText(container, "name"));
    type = "securityTerm";
  } else if (type.empty() && shape && map.key() == "annotations" && IsReadByRule(key)) {
    shown = HideText(key, "labelKey");
    type = "labelValue";
  } else if (type.empty()) {
    const auto [known, is_new] = is_like_field_.try_emplace(shown);
    if (is_new) known->second = document::IsLikeField(key);
    if (!known->second) shown = Token(key, api::IsLabelKey(api::ToLower(key)));
  }
  if (shown != key) ++changes_;
  place.key = shown;

  if (type == "args") {
    const std::string arguments = std::string(map["name"].text()) + "Args";
    Hide(member, fields_.Find(arguments) != nullptr ? arguments : "", place);
  } else {
    Hide(member, type == "bool" ? "" : type, place);  // A boolean stays wherever it is.
  }
}

void Hider::HideScalar(Value scalar, std::string_view form, const Place& place) {
  const bool is_number = scalar.type() == Type::kNumber;
  if (scalar.type() < Type::kNumber ||
      (is_number && document::IsOneOf(form, "int quantity version spread setting column"))) {
    place.out.Copy(place.key, scalar);
    return;
  }
  const std::string_view text = scalar.text();
  if (form == "keyword" && !api::IsLikeKeyword(text)) form = {};  // So that its token is refused where it is.
  // Where templates are compared, the spelling of a number does not count, nor does a default.
  const std::string canonical = form.empty() ? api::CanonicalText(scalar, place.parent) : std::string(text);
  api::FieldErrors refused;
  if (form.empty()) apiserver::ValidateValue(place.parent, scalar, {}, refused);
  if (form.empty() && (api::IsDefault(place.parent, scalar.key(), canonical) ||
                       apiserver::IsKeywordOf(place.parent, scalar))) {
    place.out.Copy(place.key, scalar);
  } else if (is_number) {
    ++changes_;
    const int64_t token =
        figures_.emplace(canonical, apiserver::kFirstNumberToken + std::ssize(figures_)).first->second;
    place.out.Add(place.key, Type::kNumber, std::to_string(refused.empty() ? token : -token));
  } else if (!refused.empty()) {
    place.out.AddLike(place.key, Noting(text, Token(canonical, /*well_formed=*/false)), scalar);
  } else if (form == "lastApplied" || form == "file" || form.starts_with(kJson)) {
    place.out.AddLike(place.key, Noting(text, HideEmbedded(text, form, place)), scalar);
  } else if (form == "attribute") {
    place.out.AddLike(place.key, Noting(text, HideAttribute(place.parent, text)), scalar);
  } else {
    place.out.AddLike(place.key, Noting(text, HideText(canonical, form)), scalar);
  }
}

std::string Hider::HideEmbedded(std::string_view text, std::string_view type, const Place& place) {
  Diagnostics problems;
  const auto inner = document::Parse({}, std::string(text), problems);
  if (!problems.empty() || place.embedded >= kMaxEmbedded) return Token(text);
  if (type == "file") return HideFile(*inner, problems, place.embedded + 1);
  const bool is_alpha = type.starts_with(kJson);
  return Rewrite(*inner, problems, {.json = true, .compact = true}, [&](Value document, Tree& out) {
    Hide(document, is_alpha ? type.substr(kJson.size()) : place.kind,
         {.out = out, .kind = place.kind, .any_case = is_alpha, .embedded = place.embedded + 1});
  });
}

std::string Hider::Noting(std::string_view before, std::string after) {
  if (before != after) ++changes_;
  return after;
}

}  // namespace schedlab::share
