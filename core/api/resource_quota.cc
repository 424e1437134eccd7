#include "api/resource_quota.h"

namespace schedlab::api {

void Decode(document::Field field, ResourceQuota& out) {
  DecodeEnvelope(field, out.metadata);
  field["spec"].Read("ResourceQuotaSpec", {{"hard", out.hard}});
}

// clang-format off
const KindDescription ResourceQuota::kKind = {
    .name = "ResourceQuota", .api_version = "v1", .short_name = "quota", .namespaced = true, .topic = Topic::kPolicy,
    .summary = "Bounds what a namespace may ask for in all.", .fields = "spec:QuotaSpec QuotaSpec hard:{}quantity"};
// clang-format on

}  // namespace schedlab::api
