// What a Hider makes of the fields of an object.
#include <fmt/format.h>

#include "answers/share/hider.h"
#include "answers/share/words.h"
#include "document/parse.h"

namespace schedlab::share {
namespace {

using document::Tree;
using document::Type;
using document::Value;

// In base64: "-----BEGIN HIDDEN-----", as a configuration is refused unless its keys look like PEM.
constexpr std::string_view kHiddenPem = "LS0tLS1CRUdJTiBISURERU4tLS0tLQ==";
// An alpha annotation inside a last-applied annotation is two deep.
constexpr int kMaxEmbedded = 2;

}  // namespace

void Hider::Hide(Value value, Role role, const Place& place) {
  Tree& out = place.out;
  const std::string_view own_key = place.key.empty() ? place.parent : place.key;
  if (role == Role::kDropped) {
    ++changes_;
  } else if (role == Role::kObjects) {
    HideObjects(value, place);
  } else if (role == Role::kPem && (value.size() > 0 || !value.text().empty())) {
    out.AddLike(place.key, Noting(value.text(), std::string(kHiddenPem)), value);
  } else if (value.type() == Type::kString) {
    out.AddLike(place.key, Noting(value.text(), HideString(value.text(), role, place)), value);
  } else if (value.type() == Type::kNumber && role == Role::kSecret) {
    ++changes_;
    out.Add(place.key, Type::kNumber, std::to_string(NumberOf(value.text())));
  } else if (value.type() < Type::kList) {
    out.Copy(place.key, value);
  } else {
    const Place inside{out, {}, own_key, place.kind, place.embedded};
    out.OpenLike(place.key, value);
    for (const Value child : value) {
      if (value.type() == Type::kMap) {
        HideMember(value, role, child, inside);
      } else {
        const bool inherits = child.type() < Type::kList || role == Role::kSecret;
        Hide(child, inherits ? role : Role::kUnknown, inside);
      }
    }
    out.Close();
  }
}

void Hider::HideMember(Value map, Role role, Value member, const Place& place) {
  const std::string_view key = member.key();
  const bool is_entry = member.type() < Type::kList && !IsOneOf(key, "matchLabels matchExpressions");
  const auto hide = [&](std::string_view new_key, Role as) {
    Hide(member, as, {place.out, new_key, place.parent, place.kind, place.embedded});
  };
  const auto hide_entry = [&](Role as) { hide(Noting(key, names_.Replace(key)), as); };

  if (role == Role::kSecret) {
    hide_entry(Role::kSecret);
  } else if (role == Role::kAnnotations) {
    const Role as = member.type() < Type::kList ? RoleOfAnnotation(key) : Role::kSecret;
    as == Role::kSecret ? hide_entry(as) : hide(key, as);
  } else if (role == Role::kLabels && is_entry) {
    hide_entry(Role::kName);
  } else if (role == Role::kAmounts && is_entry) {
    hide_entry(Role::kPlain);
  } else if (key == "env" && member.type() == Type::kMap) {
    hide(key, Role::kSecret);  // As other tools take it. Its keys are not fields.
  } else if (key == "args" && place.parent == "pluginConfig" && HasKnownArguments(map["name"].text())) {
    hide(key, Role::kUnknown);
  } else if (key == "name" && place.kind == "StandInPlugin") {
    hide(key, Role::kPlain);  // As in the profile that enables it.
  } else {
    hide(key, RoleOfField(place.parent, key, !place.kind.empty()));
  }
}

std::string Hider::HideString(std::string_view text, Role role, const Place& place) {
  // These two are what a server stores for a value and for a path that are not given.
  if (text.empty() || text == "/") return std::string(text);
  switch (role) {
    case Role::kPlain:
    case Role::kAmounts:
      return std::string(text);
    case Role::kName:
    case Role::kLabels:
      return names_.Replace(text);
    case Role::kReference: {
      const size_t name = text.find('/') + 1;
      return std::string(text.substr(0, name)) + names_.Replace(text.substr(name));
    }
    case Role::kProse:
      return names_.ReplaceKnown(text);
    case Role::kUrl: {
      if (!names_.enabled() && text.find_first_of("@?") == std::string_view::npos) return std::string(text);
      // An extender and its stand-in may differ in a final slash.
      const std::string_view address = text.substr(0, text.find_last_not_of('/') + 1);
      return fmt::format("{}://hidden-{}.invalid", text.starts_with("https:") ? "https" : "http",
                         NumberOf(address));
    }
    case Role::kEmbedded:
      if (place.embedded < kMaxEmbedded) return HideEmbedded(text, place);
      [[fallthrough]];
    default:
      return fmt::format("hidden-{}", NumberOf(text));
  }
}

std::string Hider::HideEmbedded(std::string_view text, const Place& place) {
  Diagnostics problems;
  const auto inner = document::Parse({}, std::string(text), problems);
  if (!problems.empty()) return HideString(text, Role::kSecret, place);
  const std::string_view parent = place.key.substr(place.key.find('/') + 1);  // Such as tolerations.
  return Rewrite(*inner, problems, Syntax::kJsonLine, [&](Value document, Tree& out) {
    Hide(document, Role::kUnknown, {.out = out, .parent = parent, .embedded = place.embedded + 1});
  });
}

size_t Hider::NumberOf(std::string_view secret) {
  return numbers_.emplace(secret, numbers_.size() + 1).first->second;
}

std::string Hider::Noting(std::string_view before, std::string after) {
  if (before != after) ++changes_;
  return after;
}

}  // namespace schedlab::share
