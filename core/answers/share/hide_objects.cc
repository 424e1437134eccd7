// Which files and objects a Hider keeps. hide_fields.cc has what becomes of their contents.
#include <algorithm>
#include <vector>

#include "answers/share/hider.h"
#include "answers/share/words.h"
#include "api/config_map.h"
#include "api/manifest.h"
#include "document/parse.h"

namespace schedlab::share {
namespace {

using document::Tree;
using document::Type;
using document::Value;

bool Has(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

size_t CountHashSigns(Value value) {
  size_t count = std::ranges::count(value.key(), '#') + std::ranges::count(value.text(), '#');
  for (const Value child : value) count += CountHashSigns(child);
  return count;
}

// Whether the text may say something that its tree does not: in a comment, an anchor's name, a tag, a
// directive, a member that a merge overrode, or the managedFields that the JSON reader passes over.
bool MayHoldMore(std::string_view text) {
  return text.find_first_of("#&!") != std::string_view::npos || text.starts_with('%') || Has(text, "\n%") ||
         Has(text, "<<") || Has(text, "managedFields");
}

bool IsBuiltIn(std::string_view api_version) {
  const std::string_view group = api_version.substr(0, api_version.find('/'));
  return !Has(group, ".") || group.ends_with(".k8s.io");
}

}  // namespace

Hidden Hider::hidden() const {
  Hidden hidden = hidden_;
  hidden.values = numbers_.size();
  hidden.names = names_.size();
  return hidden;
}

std::string Hider::HideFile(const Tree& file, const Diagnostics& problems) {
  return HideManifest(file, problems, 0);
}

std::string Hider::HideManifest(const Tree& file, const Diagnostics& problems, int embedded) {
  const std::string_view text = file.source().text();
  const size_t first = text.find_first_not_of(" \t\r\n{[");
  const bool json = first < text.size() && text[first] == '"' && Has(text.substr(0, first), "{");
  return Rewrite(file, problems, json ? Syntax::kJson : Syntax::kYaml, [&](Value document, Tree& out) {
    HideObject(document, {}, {.out = out, .embedded = embedded});
  });
}

std::string Hider::Rewrite(const Tree& file, const Diagnostics& problems, Syntax syntax,
                           const std::function<void(Value, Tree&)>& hide_document) {
  const std::string_view text = file.source().text();
  const size_t changes_before = changes_;
  Tree out;
  for (const Value document : file.documents()) hide_document(document, out);
  const size_t unreadable = std::ranges::count_if(
      problems, [](const Diagnostic& one) { return one.code == "syntax" || one.code == "input-limit"; });
  if (changes_ == changes_before && unreadable == 0 && !MayHoldMore(text)) return std::string(text);
  ++changes_;
  hidden_.unreadable += std::ranges::count(problems, "syntax", &Diagnostic::code);
  hidden_.comments |= static_cast<size_t>(std::ranges::count(text, '#')) > CountHashSigns(file.documents());
  return WriteText(out.documents(), syntax);
}

void Hider::HideObjects(Value objects, const Place& place) {
  Tree kept;
  const Place aside{.out = kept, .embedded = place.embedded};
  if (objects.type() == Type::kList) {
    for (const Value object : objects) HideObject(object, {}, aside);
  } else {
    HideObject(objects, {}, aside);
  }
  const bool one = objects.type() != Type::kList && kept.documents().size() == 1;
  place.out.Copy(place.key, one ? *kept.documents().begin() : kept.documents());
}

void Hider::HideObject(Value object, Kind implied, const Place& place) {
  const auto text_or = [&](std::string_view key, std::string_view otherwise) {
    return object[key].is_null() ? otherwise : object[key].text();
  };
  const Kind kind{text_or("apiVersion", implied.api_version), text_or("kind", implied.name)};
  // Two objects that lack a `---` between them are one of no kind.
  const bool single =
      std::count_if(object.begin(), object.end(), [](Value one) { return one.key() == "kind"; }) < 2;
  const bool built_in = single && IsBuiltIn(kind.api_version);

  if (single && kind.name.ends_with("List") && object["items"].type() == Type::kList) {
    HideList(object, kind, place);
  } else if (built_in && api::FindKind(kind.name) != nullptr) {
    Hide(object, Role::kUnknown, place);
  } else if ((built_in && IsOneOf(kind.name, "NodePool Scenario StandInPlugin StandInExtender")) ||
             (single && IsOneOf(kind.name, "KubeSchedulerConfiguration Policy") &&
              !api::ReadManifest(object).scheduler_configurations.empty())) {
    Hide(object, Role::kUnknown, {.out = place.out, .kind = kind.name, .embedded = place.embedded});
  } else if (built_in && kind.name == "ConfigMap" && place.embedded == 0 &&
             !api::SchedulerEntries(object).empty()) {
    HideConfigMap(object, place);
  } else if (single && kind.name == "Secret") {
    ++changes_;
    ++hidden_.secrets;
  } else if (implied.name.empty() && !api::ReadManifest(object).diagnostics.empty()) {
    HideUnread(object, place);
  } else {
    ++changes_;
    ++hidden_.objects;
  }
}

void Hider::HideList(Value list, Kind kind, const Place& place) {
  const Kind implied{kind.name == "List" ? "" : kind.api_version, kind.name.substr(0, kind.name.size() - 4)};
  place.out.OpenLike({}, list);
  for (const Value member : list) {
    if (member == list["items"]) {
      place.out.OpenLike(member.key(), member);
      for (const Value item : member) {
        if (!item.is_null()) HideObject(item, implied, place);
      }
      place.out.Close();
    } else if (IsOneOf(member.key(), "apiVersion kind")) {
      HideMember(list, Role::kUnknown, member, place);
    } else {
      ++changes_;
    }
  }
  place.out.Close();
}

// Of its data, only the scheduler's configuration stays.
void Hider::HideConfigMap(Value config_map, const Place& place) {
  const std::vector<Value> entries = api::SchedulerEntries(config_map);
  place.out.OpenLike({}, config_map);
  for (const Value member : config_map) {
    if (member != config_map["data"]) {
      HideMember(config_map, Role::kUnknown, member, place);
      continue;
    }
    changes_ += member.size() - entries.size();
    place.out.OpenLike(member.key(), member);
    for (const Value entry : entries) {
      Diagnostics problems;
      const auto inner = document::Parse({}, std::string(entry.text()), problems);
      const std::string_view key = entry.key();
      place.out.AddLike(key == "policy.cfg" ? std::string(key) : Noting(key, names_.ReplaceKnown(key)),
                        HideManifest(*inner, problems, place.embedded + 1), entry);
    }
    place.out.Close();
  }
  place.out.Close();
}

// It is not read, but it has a diagnostic, which should not be lost. So its outline stays.
void Hider::HideUnread(Value object, const Place& place) {
  if (object.type() != Type::kMap) {
    Hide(object, Role::kSecret, place);
    return;
  }
  place.out.OpenLike({}, object);
  for (const Value member : object) {
    const Place inside{.out = place.out, .key = member.key(), .embedded = place.embedded};
    if (member.key() == "metadata" && member.type() == Type::kMap) {
      place.out.OpenLike(member.key(), member);
      for (const Value part : member) {
        if (IsOneOf(part.key(), "name namespace")) {
          HideMember(member, Role::kUnknown, part, inside);
        } else {
          ++changes_;
        }
      }
      place.out.Close();
    } else {
      Hide(member, IsOneOf(member.key(), "apiVersion kind") ? Role::kPlain : Role::kSecret, inside);
    }
  }
  place.out.Close();
}

}  // namespace schedlab::share
