// The reference page of the kinds, and what the playground completes.
#include <fmt/format.h>

#include <map>
#include <set>
#include <stdexcept>
#include <vector>

#include "api/field_error.h"
#include "api/names.h"
#include "api/object.h"
#include "generate/generate.h"
#include "plugins/stand_in/variables.h"

namespace schedlab::generate {
namespace {

using document::KubernetesSchemas;
using document::Schema;

struct ReadField {
  std::string_view holds;  // A struct, or else a scalar's form.
  std::string_view merge_key;
};

// The fields that are read, by struct. Kubernetes' structs have its names.
class Structs {
 public:
  Structs() {
    for (const api::Kind& kind : api::Kinds()) Add(kind.name, document::KubernetesTypeOf(kind.name));
    for (const auto& [field, exists] : exists_) {
      if (!exists) throw std::logic_error(fmt::format("Kubernetes has no field {}", field));
    }
  }

  // `kubernetes` is the same type as Kubernetes has it, if it does. Gives the name that it is listed under.
  std::string_view Add(std::string_view type, std::string_view kubernetes = {}) {
    for (std::string_view* one : {&type, &kubernetes}) one->remove_prefix(one->starts_with("[]") ? 2 : 0);
    const Schema* read = api::ReadSchemas().StructIn(type);
    if (read == nullptr) return type;
    type = type.substr(0, type.find('|'));
    const Schema* real = KubernetesSchemas().Find(kubernetes);
    const std::string_view name = real != nullptr ? kubernetes : type;
    for (const Schema::Field& field : read->fields) {
      const Schema::Field* theirs = real != nullptr ? real->Find(field.name) : nullptr;
      // A struct may serve several of Kubernetes', each of which has some of its fields.
      if (real != nullptr) exists_[fmt::format("{}.{}", type, field.name)] |= theirs != nullptr;
      if (field.type == "dropped" || (real != nullptr && theirs == nullptr)) continue;
      const std::string_view holds = Add(field.type, theirs != nullptr ? theirs->type : "");
      fields_[name].try_emplace(field.name, ReadField{holds, theirs != nullptr ? theirs->merge_key : ""});
    }
    return name;
  }

  const auto& all() const { return fields_; }

 private:
  std::map<std::string_view, std::map<std::string_view, ReadField>> fields_;
  std::map<std::string, bool> exists_;
};

// A row for the struct and for each below it that has had none.
std::string RowsOf(const Structs& structs, std::string_view name, std::set<std::string_view>& listed) {
  if (!listed.insert(name).second) return {};
  std::vector<std::string> cells;
  std::string below;
  for (const auto& [key, field] : structs.all().at(name)) {
    if (key == "apiVersion" || (key == "kind" && structs.all().at(name).contains("metadata"))) continue;
    cells.push_back(fmt::format("`{}`", key));
    // A kind that has no stable version has only our structs.
    const bool is_ours = KubernetesSchemas().Find(name) == nullptr && structs.all().contains(field.holds);
    if (KubernetesSchemas().Find(field.holds) == nullptr && !is_ours) continue;
    const std::string merged = field.merge_key.empty() ? "" : fmt::format(", by `{}`", field.merge_key);
    cells.back() += fmt::format(" ({}{})", field.holds, merged);
    below += RowsOf(structs, field.holds, listed);
  }
  return fmt::format("| {} | {} |\n{}", name, api::Join(cells, ", "), below);
}

constexpr std::string_view kPage = R"(# Kinds

These are the kinds that schedlab reads. It skips the others, and counts them. [Input](input.md) describes the files.

| Kind | `apiVersion` | kubectl's names | In a namespace | What it is |
| --- | --- | --- | --- | --- |
{}
These kinds configure a run. No cluster stores them.

| Kind | `apiVersion` | What it is |
| --- | --- | --- |
{}
## A dump

[`schedlab dump`](live.md) saves all that schedlab needs of a cluster. So does this command, where there is no schedlab:

```sh
{} > dump.json
```

## Old versions

An object of an old version is read as if it had been converted, with a warning.

| Kind | Old versions | Removed in Kubernetes |
| --- | --- | --- |
{}
## Fields

These are the fields that bear on an answer. A [link](sharing.md) keeps their values, and hides most others.
Some hidden values are still compared, such as a disk's name.

A name in brackets is the struct that the field holds. "By `name`" says that an update merges the list by that key.
[One table](../core/document/schema/read.inc) has the annotations that are read, and the fields of the kinds that
configure a run.

| Struct | Fields |
| --- | --- |
{})";

}  // namespace

std::string KindsPage() {
  const Structs structs;
  std::string kinds;
  std::string old;
  std::string fields;
  std::set<std::string_view> listed;
  for (const api::Kind& kind : api::Kinds()) {
    kinds += fmt::format("| {} | `{}` | `{}`{} | {} | {} |\n", kind.name, kind.api_version, kind.Plural(),
                         kind.short_name.empty() ? "" : fmt::format(", `{}`", kind.short_name),
                         kind.namespaced ? "yes" : "no", kind.summary);
    if (!kind.old_versions.empty()) {
      old += fmt::format("| {} | `{}` | {} |\n", kind.name,
                         api::Join(api::Split(kind.old_versions, " "), "`, `"), kind.removed_in);
    }
    const std::string_view type = document::KubernetesTypeOf(kind.name);
    fields += RowsOf(structs, type.empty() ? kind.name : type, listed);
  }
  std::string others;
  for (const api::KindDescription& kind : api::OtherKinds())
    others += fmt::format("| {} | `{}` | {} |\n", kind.name, kind.api_version, kind.summary);
  return fmt::format(kPage, kinds, others, api::DumpCommand(), old, fields);
}

std::string KindsInTypeScript() {
  using api::Quote;
  Structs structs;
  std::string text =
      fmt::format("\nexport const DUMP_COMMAND = {};\n\nexport const KINDS = [\n", Quote(api::DumpCommand()));
  const auto add = [&](const api::KindDescription& kind, std::string_view type) {
    text += fmt::format("  {{ kind: {}, apiVersion: {}, struct: {}, summary: {} }},\n", Quote(kind.name),
                        Quote(kind.api_version), Quote(structs.Add(kind.name, type)), Quote(kind.summary));
  };
  for (const api::Kind& kind : api::Kinds()) add(kind, document::KubernetesTypeOf(kind.name));
  for (const api::KindDescription& kind : api::OtherKinds()) add(kind, "");
  structs.Add("Spread");
  text +=
      "];\n\n/** Each field holds one of these, or a list of one, or else has that form. */\n"
      "export const STRUCTS: Record<string, Record<string, string>> = {\n";
  for (const auto& [name, fields] : structs.all()) {
    std::vector<std::string> members;
    for (const auto& [key, field] : fields) members.push_back(Quote(key) + ": " + Quote(field.holds));
    text += fmt::format("  {}: {{ {} }},\n", Quote(name), api::Join(members, ", "));
  }
  text +=
      "};\n\n/** What the expressions of a stand-in's rules may read. */\nexport const RULE_VARIABLES = {\n";
  for (const auto& [variable, fields] :
       {std::pair("pod", plugins::PodFields()), {"node", plugins::NodeFields()}}) {
    text += fmt::format("  {}: [\n", variable);
    for (const auto& [name, type, doc] : fields)
      text += fmt::format("    {{ name: {}, type: {}, doc: {} }},\n", Quote(name),
                          Quote(ToShortString(*type)), Quote(doc));
    text += "  ],\n";
  }
  return text + "};\n";
}

}  // namespace schedlab::generate
