#include "config/plugin_args.h"

#include <fmt/format.h>

#include <set>

#include "api/forms.h"
#include "api/names.h"
#include "config/sections.h"

namespace schedlab::config {
namespace {

using document::Field;
using document::Member;
using document::Tree;
using document::Type;
using document::Value;

// Reads the members beside apiVersion and kind, which arguments may have or leave out.
void ReadArgs(Field field, std::string_view plugin, bool beta, Args& args) {
  std::string api_version;
  std::string kind;
  std::vector<Member> members;
  for (const Argument& argument : args.Members()) members.push_back(argument.member);
  members.insert(members.end(), {{"apiVersion", api_version}, {"kind", kind}});
  field.Read(members);
  if (!kind.empty() && kind != fmt::format("{}Args", plugin)) {
    field["kind"].Fail(kInvalidConfiguration,
                       fmt::format("args for plugin {0} were not of type {0}Args.{1}, got {2}.{1}", plugin,
                                   kGroup, api::Mention(kind, api::IsWord)));
  }
  if (!api_version.empty() && api_version != kApiVersion && !(beta && IsBeta(api_version))) {
    field["apiVersion"].Fail(
        kInvalidConfiguration,
        fmt::format("no kind \"{}Args\" is registered for version {}; use {}", plugin,
                    api::Quote(api::Mention(api_version, api::IsApiVersion)), kApiVersion));
  }
}

// The YAML reader of kube-scheduler refuses these even in arguments that nothing decodes.
void RefuseRepeatedKeys(Field field) {
  std::set<std::string_view> keys;
  for (const Value child : field.value()) {
    if (field.value().type() == Type::kMap && !keys.insert(child.key()).second) {
      field.At(child).ReportRepeatedKey();
    }
    RefuseRepeatedKeys(field.At(child));
  }
}

}  // namespace

void Print(Tree& out, std::string_view key, const std::string& text) { out.Add(key, Type::kString, text); }

void Print(Tree& out, std::string_view key, bool flag) { out.Add(key, Type::kBool, flag ? "true" : "false"); }

void Print(Tree& out, std::string_view key, int32_t number) { Print(out, key, int64_t{number}); }

void Print(Tree& out, std::string_view key, int64_t number) {
  out.Add(key, Type::kNumber, std::to_string(number));
}

void Print(Tree& out, std::string_view key, api::Duration duration) { Print(out, key, duration.ToString()); }

Value PrintMap(Tree& out, std::string_view key, const std::vector<Argument>& members) {
  const Value map = out.Open(key, Type::kMap);
  for (const Argument& member : members) member.print(out, member);
  out.Close();
  return map;
}

void ValidateRange(int64_t value, int64_t most, const api::Path& path, api::FieldErrors& errors) {
  if (value < 0 || value > most) errors.Invalid(path, value, fmt::format("not in valid range [0, {}]", most));
}

void ValidateLabelName(std::string_view name, const api::Path& path, api::FieldErrors& errors) {
  for (const std::string& complaint : api::CheckQualifiedName(name)) errors.Invalid(path, name, complaint);
}

void PluginArgs::Read(Field field, std::string_view plugin, bool beta) {
  written[plugin] = field.value();
  if (const std::shared_ptr<Args> args = decoded.Get(plugin)) {
    ReadArgs(field, plugin, beta, *args);
    args->SetDefaults();
  } else {
    RefuseRepeatedKeys(field);
  }
}

Value PluginArgs::Effective(std::string_view plugin, Tree& out) const {
  const std::shared_ptr<Args> args = decoded.Get(plugin);
  return args ? PrintMap(out, {}, args->Members()) : written.Get(plugin);
}

}  // namespace schedlab::config
