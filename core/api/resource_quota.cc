#include "api/resource_quota.h"

namespace schedlab::api {

void Decode(document::Field field, ResourceQuota& out) {
  auto expressions = [&](document::Field list) {
    if (!list.Expect(document::Type::kList)) return;
    for (const document::Value written : list.value()) {
      Requirement& scope = out.scope_selector.emplace_back();
      list.At(written).Read({{"scopeName", scope.key}, {"operator", scope.op}, {"values", scope.values}});
    }
  };
  auto selector = [&](document::Field from) { from.Read({{"matchExpressions", expressions}}); };
  DecodeEnvelope(field, out.metadata);
  field["spec"].Read({{"hard", out.hard}, {"scopes", out.scopes}, {"scopeSelector", selector}});
  field["status"].ReadSome({{"used", out.used}});
}

// clang-format off
const KindDescription ResourceQuota::kKind = {
    .name = "ResourceQuota", .api_version = "v1", .short_name = "quota", .namespaced = true, .topic = Topic::kPolicy,
    .summary = "Bounds what a namespace may ask for in all.", .fields = R"(!spec:QuotaSpec status:QuotaStatus
QuotaSpec !hard:{}quantity !scopes:[]keyword !scopeSelector:ScopeSelector
ScopeSelector matchExpressions:[]ScopeRequirement
ScopeRequirement scopeName:keyword operator:keyword values:[]name
QuotaStatus used:{}quantity)"};
// clang-format on

}  // namespace schedlab::api
