#include "apiserver/apply/managers.h"

#include <algorithm>

#include "api/field_error.h"
#include "document/parse.h"
#include "document/text.h"

namespace schedlab::apiserver {
namespace {

using document::Tree;
using document::Type;
using document::Value;

// Go escapes more characters in JSON than it must.
std::string WithPlainEscapes(std::string_view step) {
  if (step.starts_with("f:") || !document::Has(step, "\\u")) return std::string(step);
  Diagnostics unreadable;
  const auto keys = document::Parse({}, std::string(step.substr(2)), unreadable);
  std::string plain;
  for (const Value map : keys->documents()) {
    for (const Value key : map) {
      plain += (plain.empty() ? "k:{" : ",") + api::Quote(key.key()) + ":";
      plain += key.type() == Type::kString ? api::Quote(key.text()) : std::string(key.text());
    }
  }
  return plain.empty() ? std::string(step) : plain + "}";
}

void ReadFieldSet(Value map, const FieldPath& path, FieldSet& set) {
  if (map.size() == 0 && !path.empty()) set.insert(path);
  for (const Value member : map) {
    if (member.key() == ".") {
      set.insert(path);
    } else {
      ReadFieldSet(member, path + kStep + WithPlainEscapes(member.key()), set);
    }
  }
}

// Writes the paths that lie below `path`, which start at `next`.
void WriteFieldSet(const FieldSet& set, std::string_view path, FieldSet::const_iterator& next, Tree& out) {
  const auto is_below = [&] {
    return next != set.end() && next->size() > path.size() && next->starts_with(path) &&
           (*next)[path.size()] == kStep;
  };
  if (next != set.end() && *next == path) {
    ++next;
    if (!is_below()) return;
    out.Open(".", Type::kMap);
    out.Close();
  }
  while (is_below()) {
    const std::string_view child = std::string_view(*next).substr(0, next->find(kStep, path.size() + 1));
    out.Open(child.substr(path.size() + 1), Type::kMap);
    WriteFieldSet(set, child, next, out);
    out.Close();
  }
}

void WriteManager(const Manager& manager, Tree& out) {
  const auto add = [&](std::string_view key, std::string_view text) {
    if (!text.empty()) out.Add(key, Type::kString, text);
  };
  out.Open({}, Type::kMap);
  add("manager", manager.name);
  add("operation", manager.applies ? "Apply" : "Update");
  add("subresource", manager.subresource);
  add("apiVersion", manager.api_version);
  add("time", manager.time);
  add("fieldsType", "FieldsV1");
  out.Open("fieldsV1", Type::kMap);
  auto next = manager.fields.begin();
  WriteFieldSet(manager.fields, {}, next, out);
  out.Close();
  out.Close();
}

}  // namespace

Managers ManagersOf(Value object) {
  Value entries = object["metadata"]["managedFields"];
  std::shared_ptr<const Tree> parsed;
  if (const std::string_view json = entries.exists() ? "" : document::UnreadManagedFields(object["metadata"]);
      !json.empty()) {
    Diagnostics none;  // Its syntax was checked with its file.
    parsed = document::Parse({}, std::string(json), none);
    if (parsed->documents().size() > 0) entries = *parsed->documents().begin();
  }
  Managers managers;
  for (const Value entry : entries) {
    if (entry["subresource"].text() == "status") continue;
    Manager manager{.name = std::string(entry["manager"].text()),
                    .applies = entry["operation"].text() == "Apply",
                    .subresource = std::string(entry["subresource"].text()),
                    .api_version = std::string(entry["apiVersion"].text()),
                    .time = std::string(entry["time"].text())};
    ReadFieldSet(entry["fieldsV1"], {}, manager.fields);
    if (!manager.fields.empty()) managers.push_back(std::move(manager));
  }
  return managers;
}

Value CopyWithManagers(Value object, const Managers& managers, Tree& out) {
  const Value copy = out.OpenLike({}, object);
  for (const Value member : object) {
    if (member.key() != "metadata" || member.type() != Type::kMap) {
      out.Copy(member.key(), member);
      continue;
    }
    out.OpenLike(member.key(), member);
    for (const Value one : member) {
      if (one.key() != "managedFields") out.Copy(one.key(), one);
    }
    out.Open("managedFields", Type::kList);
    for (const Manager& manager : managers) {
      if (!manager.fields.empty()) WriteManager(manager, out);
    }
    out.Close();
    out.Close();
  }
  out.Close();
  return copy;
}

Manager& EntryOf(const Manager& manager, Managers& managers) {
  const auto found = std::ranges::find_if(managers, [&](const Manager& one) {
    return one.name == manager.name && one.applies == manager.applies &&
           one.subresource == manager.subresource;
  });
  return found != managers.end() ? *found : managers.emplace_back(manager);
}

FieldSet ChangedFields(const Fields& before, const Fields& after) {
  FieldSet changed;
  for (const auto& [path, value] : after) {
    const auto old = before.find(path);
    // An element or an empty map stands only for its being there.
    const bool is_element = value.key().empty();
    const bool is_empty_map = !is_element && value.type() == Type::kMap && value.size() == 0;
    if (old == before.end() ? !is_empty_map : !is_element && !AreEqual(old->second, value))
      changed.insert(changed.end(), path);
  }
  return changed;
}

void RecordChange(const Manager& manager, const Fields& before, const Fields& after, Managers& managers) {
  const FieldSet changed = ChangedFields(before, after);
  const FieldSet left = PathsOf(after);
  for (Manager& one : managers) {
    std::erase_if(one.fields,
                  [&](const FieldPath& path) { return changed.contains(path) || !HasAtOrBelow(left, path); });
  }
  EntryOf(manager, managers).fields.insert(changed.begin(), changed.end());
}

}  // namespace schedlab::apiserver
