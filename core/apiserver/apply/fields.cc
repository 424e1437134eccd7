#include "apiserver/apply/fields.h"

#include <fmt/format.h>

#include "api/field_error.h"
#include "api/forms.h"
#include "api/names.h"
#include "document/parse.h"
#include "document/scalar.h"
#include "document/text.h"

namespace schedlab::apiserver {
namespace {

using document::IsOneOf;
using document::KubernetesSchemas;
using document::Schema;
using document::Type;
using document::Value;

std::string_view KeysOf(const Schema::Field& list) {
  return list.division.empty() ? list.merge_key : list.division;
}

std::string ScalarAsJson(Value scalar) {
  if (scalar.type() == Type::kBool) return document::IsTrue(scalar.text()) ? "true" : "false";
  return scalar.type() == Type::kNumber ? document::ToDecimal(scalar.text()) : api::Quote(scalar.text());
}

std::string StepTo(Value element, std::string_view keys) {
  if (keys == "set") return "v:" + ScalarAsJson(element);
  std::vector<std::string> members;
  while (!keys.empty()) {
    const std::string_view key = document::Take(keys, ',');
    if (key == "protocol" && (element[key].is_null() || element[key].text().empty())) {
      members.emplace_back(R"("protocol":"TCP")");
    } else if (!element[key].is_null()) {
      members.push_back(fmt::format(R"("{}":{})", key, ScalarAsJson(element[key])));
    }
  }
  return fmt::format("k:{{{}}}", api::Join(members, ","));
}

bool HasNoOwner(const Part& part) {
  constexpr std::string_view kMetadata = "\nf:metadata\nf:";
  if (part.path.rfind(kStep) == 0) return IsOneOf(part.value.key(), "apiVersion kind status");
  return part.path.starts_with(kMetadata) &&
         IsOneOf(std::string_view(part.path).substr(kMetadata.size()),
                 "name namespace uid resourceVersion generation creationTimestamp selfLink managedFields");
}

void AddFields(const Part& parent, Fields& fields) {
  for (const Part& part : parent.Parts()) {
    if (HasNoOwner(part)) continue;
    const bool is_empty_map = part.value.type() == Type::kMap && part.value.size() == 0;
    if (part.IsWhole() || is_empty_map || parent.value.type() == Type::kList) fields[part.path] = part.value;
    AddFields(part, fields);
  }
}

// `list` is the name of the list that has the element.
std::string DescribeElement(std::string_view step, std::string_view list) {
  const bool is_read = IsOneOf(list, "containers initContainers volumes ports topologySpreadConstraints");
  const auto show = [&](Value scalar) {
    return is_read && api::IsLabelKey(scalar.text()) ? ScalarAsJson(scalar) : std::string(api::kHidden);
  };
  if (step.starts_with("v:")) return fmt::format("[={}]", api::kHidden);
  Diagnostics unreadable;
  const auto keys = document::Parse({}, std::string(step.substr(2)), unreadable);
  std::vector<std::string> members;
  for (const Value map : keys->documents()) {
    for (const Value key : map) members.push_back(fmt::format("{}={}", key.key(), show(key)));
  }
  return fmt::format("[{}]", api::Join(members, ","));
}

}  // namespace

Part Part::Of(std::string_view kind, Value object) {
  const Schema* version = KubernetesSchemas().Find(object["apiVersion"].text());
  const Schema::Field* served = version != nullptr ? version->Find(kind) : nullptr;
  const bool is_known = served != nullptr && served->type != "any";
  return {object, {}, {.type = is_known ? served->type : document::KubernetesTypeOf(kind)}};
}

bool Part::IsWhole() const {
  if (value.type() < Type::kList || field.division == "atomic") return true;
  if (value.type() == Type::kList) return !field.type.starts_with("[]") || KeysOf(field).empty();
  return !field.type.starts_with("{}") && KubernetesSchemas().Find(field.type) == nullptr;
}

std::vector<Part> Part::Parts() const {
  std::vector<Part> parts;
  if (IsWhole()) return parts;
  const Schema* schema = KubernetesSchemas().Find(field.type);
  const Schema::Field content{.type = schema == nullptr ? field.type.substr(2) : ""};
  for (const Value child : value) {
    if (child.is_null()) continue;
    if (value.type() == Type::kList) {
      parts.push_back({child, path + kStep + StepTo(child, KeysOf(field)), content});
    } else if (value[child.key()] == child) {
      const Schema::Field* known = schema != nullptr ? schema->Find(child.key()) : nullptr;
      parts.push_back({child, fmt::format("{}{}f:{}", path, kStep, child.key()), known ? *known : content});
    }
  }
  return parts;
}

Fields FieldsOf(std::string_view kind, Value object) {
  Fields fields;
  AddFields(Part::Of(kind, object), fields);
  return fields;
}

FieldSet PathsOf(const Fields& fields) {
  FieldSet paths;
  for (const auto& [path, value] : fields) paths.insert(paths.end(), path);
  return paths;
}

bool HasAtOrBelow(const FieldSet& set, std::string_view path) {
  const auto next = set.lower_bound(path);
  return next != set.end() && next->starts_with(path) &&
         (next->size() == path.size() || (*next)[path.size()] == kStep);
}

bool AreEqual(Value a, Value b) {
  if (a.type() != b.type()) return false;
  if (a.type() < Type::kList) return a.is_null() || ScalarAsJson(a) == ScalarAsJson(b);
  if (a.type() == Type::kList) return std::equal(a.begin(), a.end(), b.begin(), b.end(), AreEqual);
  return std::all_of(a.begin(), a.end(), [&](Value one) { return AreEqual(a[one.key()], b[one.key()]); }) &&
         std::all_of(b.begin(), b.end(), [&](Value one) { return one.is_null() || a[one.key()].exists(); });
}

std::string Describe(std::string_view path) {
  std::string text;
  std::string_view parent;
  for (document::Take(path, kStep); !path.empty();) {
    const std::string_view step = document::Take(path, kStep);
    if (step.size() < 2) continue;
    if (!step.starts_with("f:")) {
      text += DescribeElement(step, parent);
      continue;
    }
    const bool is_name = IsOneOf(parent, "labels requests limits hard");
    parent = step.substr(2);
    text += "." + api::Mention(parent, is_name ? api::IsLabelKey : document::IsLikeField);
  }
  return text;
}

}  // namespace schedlab::apiserver
