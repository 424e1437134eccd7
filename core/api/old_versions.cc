#include "api/manifest.h"

namespace schedlab::api {
namespace {

using document::Tree;
using document::Type;
using document::Value;

constexpr std::string_view kExtensions = "extensions/v1beta1";
constexpr std::string_view kAppsBeta1 = "apps/v1beta1";

bool IsMapOrNull(Value value) { return value.type() == Type::kMap || value.is_null(); }

void CopyMembers(Value map, const std::vector<std::string_view>& except, Tree& out) {
  for (const Value member : map) {
    if (!member.is_null() && !Contains(except, member.key())) out.Copy(member.key(), member);
  }
}

// Leaves it open. If `parent` lacks it, it stands where `place` does.
void Reopen(Value parent, std::string_view key, Value place, const std::vector<std::string_view>& except,
            Tree& out) {
  out.OpenLike(key, parent[key].is_null() ? place : parent[key]);
  CopyMembers(parent[key], except, out);
}

void ConvertSpec(Value spec, std::string_view api_version, std::string_view kind, Tree& out) {
  const bool first_beta = api_version == kExtensions || api_version == kAppsBeta1;
  const Value rolling = spec["strategy"]["rollingUpdate"];
  const bool rolls_by_one = api_version == kExtensions && kind == "Deployment" && IsMapOrNull(rolling) &&
                            IsMapOrNull(spec["strategy"]) && spec["strategy"]["type"].text() != "Recreate";
  const bool on_delete = first_beta && (kind == "DaemonSet" || kind == "StatefulSet") &&
                         IsMapOrNull(spec["updateStrategy"]) && spec["updateStrategy"]["type"].is_null();
  const Value selector = spec["selector"];
  // In policy/v1, an empty selector matches every pod, and a missing one none.
  const bool selects_none = kind == "PodDisruptionBudget" && selector.type() == Type::kMap &&
                            selector["matchLabels"].size() + selector["matchExpressions"].size() == 0;

  std::vector<std::string_view> except = {"rollbackTo", "templateGeneration"};
  if (rolls_by_one) except.emplace_back("strategy");
  if (on_delete) except.emplace_back("updateStrategy");
  if (selects_none) except.emplace_back("selector");
  out.OpenLike("spec", spec);
  CopyMembers(spec, except, out);
  if (first_beta && selector.is_null()) {
    out.OpenLike("selector", spec);
    out.Copy("matchLabels", spec["template"]["metadata"]["labels"]);
    out.Close();
  }
  if (rolls_by_one) {
    Reopen(spec, "strategy", spec, {"rollingUpdate"}, out);
    Reopen(spec["strategy"], "rollingUpdate", spec, {}, out);
    for (const std::string_view key : {"maxSurge", "maxUnavailable"}) {
      if (rolling[key].is_null()) out.Add(key, Type::kNumber, "1");
    }
    out.Close();
    out.Close();
  }
  if (on_delete) {
    Reopen(spec, "updateStrategy", spec, {}, out);
    out.AddLike("type", "OnDelete", spec);
    out.Close();
  }
  out.Close();
}

}  // namespace

Value ConvertOldVersion(Value object, std::string_view api_version, const Kind& kind, Tree& out) {
  const Value converted = out.OpenLike({}, object);
  out.AddLike("apiVersion", kind.api_version, document::Nearest(object, "apiVersion"));
  for (const Value member : object) {
    if (member.key() == "spec" && member.type() == Type::kMap) {
      ConvertSpec(member, api_version, kind.name, out);
    } else if (member.key() != "apiVersion") {
      out.Copy(member.key(), member);
    }
  }
  out.Close();
  return converted;
}

}  // namespace schedlab::api
