#include "api/service_account.h"

namespace schedlab::api {

void Decode(document::Field field, ServiceAccount& out) {
  field.Read("ServiceAccount", {{"metadata", out.metadata}});
}

// clang-format off
const KindDescription ServiceAccount::kKind = {
    .name = "ServiceAccount", .api_version = "v1", .short_name = "sa", .namespaced = true, .topic = Topic::kPolicy,
    .summary = "A pod that names one that is missing is refused."};
// clang-format on

}  // namespace schedlab::api
