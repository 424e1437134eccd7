// Which files and objects a Hider keeps. hide_fields.cc has what becomes of their contents.
#include <algorithm>
#include <vector>

#include "api/config_map.h"
#include "api/custom_workload.h"
#include "api/forms.h"
#include "api/karpenter.h"
#include "api/manifest.h"
#include "apiserver/form.h"
#include "document/parse.h"
#include "document/text.h"
#include "share/hider.h"

namespace schedlab::share {
namespace {

using document::Has;
using document::Tree;
using document::Type;
using document::Value;

size_t CountHashSigns(Value value) {
  size_t count = std::ranges::count(value.key(), '#') + std::ranges::count(value.text(), '#');
  for (const Value child : value) count += CountHashSigns(child);
  return count;
}

// Whether the text may say something that its tree does not: in a comment, an anchor's name, a tag, a
// directive, a member that a merge overrode, or what the JSON reader passes over.
bool MayHoldMore(std::string_view text) {
  return text.find_first_of("#&!") != std::string_view::npos || text.starts_with('%') || Has(text, "\n%") ||
         Has(text, "<<") || Has(text, "managedFields") || Has(text, "CustomResourceDefinition") ||
         Has(text, "\\u");
}

bool HasDiagnostic(Value object, std::string_view release) {
  const api::Manifest alone = api::ReadManifest(object);
  return !alone.diagnostics.empty() || std::ranges::any_of(alone.unread, [&](const auto& unread) {
    return !apiserver::CheckForm(unread.first, unread.second, {}, release).empty();
  });
}

}  // namespace

Hidden Hider::hidden() const {
  Hidden hidden = hidden_;
  hidden.values = numbers_.size() + figures_.size();
  hidden.names = names_.size();
  return hidden;
}

std::string Hider::HideManifest(const api::Manifest& manifest) {
  must_rewrite_ = manifest.has_added_kinds;
  return manifest.is_table ? HideTable(manifest) : HideFile(*manifest.trees.front(), manifest.diagnostics);
}

std::string Hider::HideFile(const Tree& file, const Diagnostics& problems, int embedded) {
  const std::string_view text = file.source().text();
  const size_t first = text.find_first_not_of(" \t\r\n{[");
  const bool json = first < text.size() && text[first] == '"' && Has(text.substr(0, first), "{");
  return Rewrite(
      file, problems, json ? document::YamlStyle{.json = true, .step = 1} : kYaml,
      [&](Value document, Tree& out) { HideObject(document, {}, {.out = out, .embedded = embedded}); });
}

std::string Hider::Rewrite(const Tree& file, const Diagnostics& problems, const document::YamlStyle& style,
                           const std::function<void(Value, Tree&)>& hide_document) {
  const std::string_view text = file.source().text();
  const size_t changes_before = changes_;
  Tree out;
  for (const Value document : file.documents()) hide_document(document, out);
  const size_t unreadable = std::ranges::count_if(
      problems, [](const Diagnostic& one) { return one.code == "syntax" || one.code == "input-limit"; });
  if (changes_ == changes_before && unreadable == 0 && !must_rewrite_ && !MayHoldMore(text))
    return std::string(text);
  ++changes_;
  hidden_.unreadable += std::ranges::count(problems, "syntax", &Diagnostic::code);
  hidden_.comments |= static_cast<size_t>(std::ranges::count(text, '#')) > CountHashSigns(file.documents());
  return style.Documents(out.documents());
}

void Hider::HideObjects(Value objects, const Place& place) {
  Tree kept;
  const Place aside{.out = kept, .embedded = place.embedded};
  HideObject(objects, {}, aside);
  place.out.Copy(place.key, kept.documents().size() == 1 ? *kept.documents().begin() : kept.documents());
}

void Hider::HideObject(Value object, api::TypeMeta implied, const Place& place) {
  const api::TypeMeta type = api::TypeMeta::Of(object, implied);
  const std::string_view kind = api::HasTwoKinds(object) ? "" : type.kind;
  const auto other = std::ranges::find(api::OtherKinds(), kind, &api::KindDescription::name);
  bool is_read = !type.IsCustom() && (api::FindKind(kind) != nullptr || other != api::OtherKinds().end());
  if (other != api::OtherKinds().end() && other->api_version != api::kOwnApiVersion)
    is_read = api::IsProviderObject(type) || !api::ReadManifest(object).scheduler_configurations.empty();

  if (object.type() == Type::kList) {
    HideItems(object, implied, place);
  } else if (kind.ends_with("List") && object["items"].type() == Type::kList) {
    HideAround(object, "TypeMeta", object["items"], place,
               [&] { HideItems(object["items"], type.OfItems(), place); });
  } else if (is_read) {
    const Place own{.out = place.out, .kind = kind, .any_case = kind == "Policy", .embedded = place.embedded};
    if (!HideWithManagers(object, own)) Hide(object, kind, own);
  } else if (kind == "NodePool" && api::IsKarpenterNodePool(type)) {
    Hide(object, "KarpenterNodePool",
         {.out = place.out, .kind = "KarpenterNodePool", .embedded = kMaxEmbedded});
  } else if (!type.IsCustom() && kind == "ConfigMap" && HidePriorities(object, place)) {
    ++changes_;
  } else if (!type.IsCustom() && kind == "ConfigMap" && place.embedded == 0 &&
             !api::SchedulerEntries(object).empty()) {
    HideAround(object, kind, object["data"], place, [&] { HideEntries(object, place); });
  } else if (const auto templates = api::FindPodTemplates(object, type); !templates.empty()) {
    HideCustomWorkload(object, templates, place);
  } else if (kind == "Secret") {
    ++changes_;
    ++hidden_.secrets;
  } else if (implied.kind.empty() && HasDiagnostic(object, release_)) {
    Hide(object, "TypeMeta", place);  // So that its diagnostic is not lost.
  } else {
    ++changes_;
    ++hidden_.objects;
  }
}

// Of its spec only the templates stay, each under a key of ours.
void Hider::HideCustomWorkload(Value object, const std::vector<Value>& templates, const Place& place) {
  ++changes_;
  Tree& out = place.out;
  const auto hide = [&](Value value, std::string_view key, std::string_view type) {
    Hide(value, type, {.out = out, .key = key, .kind = "Pod", .embedded = kMaxEmbedded});
  };
  out.OpenLike({}, object);
  hide(object["apiVersion"], "apiVersion", "apiVersion");
  hide(object["kind"], "kind", "word");
  hide(object["metadata"], "metadata", "ObjectMeta");
  out.OpenLike("spec", object["spec"]);
  for (size_t i = 0; i < templates.size(); ++i)
    hide(templates[i], i == 0 ? "template" : "template" + std::to_string(i + 1), "Pod");
  out.Close();
  out.Close();
}

void Hider::HideAround(Value map, std::string_view type, Value special, const Place& place,
                       const std::function<void()>& hide_special) {
  const std::optional<document::Shape> shape = fields_.ShapeOf(map, type);
  place.out.OpenLike({}, map);
  for (const Value member : map) {
    if (member == special) {
      hide_special();
    } else {
      HideMember(map, shape, member, place);
    }
  }
  place.out.Close();
}

void Hider::HideItems(Value items, api::TypeMeta implied, const Place& place) {
  place.out.OpenLike(items.key(), items);
  for (const Value item : items) {
    if (!item.is_null()) HideObject(item, implied, place);
  }
  place.out.Close();
}

// Of a ConfigMap's data, only the scheduler's configuration stays.
void Hider::HideEntries(Value config_map, const Place& place) {
  const std::vector<Value> entries = api::SchedulerEntries(config_map);
  changes_ += config_map["data"].size() - entries.size();
  place.out.OpenLike("data", config_map["data"]);
  for (const Value entry : entries) {
    Diagnostics problems;
    const auto inner = document::Parse({}, std::string(entry.text()), problems);
    const std::string_view key = entry.key();
    const std::string shown = key == "policy.cfg"      ? std::string(key)
                              : api::IsLabelValue(key) ? names_.ReplaceKnown(key)
                                                       : Token(key);
    place.out.AddLike(Noting(key, shown), HideFile(*inner, problems, place.embedded + 1), entry);
  }
  place.out.Close();
}

}  // namespace schedlab::share
