#include "api/webhook.h"

namespace schedlab::api {

void Decode(document::Field field, MutatingWebhookConfiguration& out) {
  field.ReadSome({{"metadata", out.metadata}});
}

// clang-format off
const KindDescription MutatingWebhookConfiguration::kKind = {
    .name = "MutatingWebhookConfiguration", .api_version = "admissionregistration.k8s.io/v1", .topic = Topic::kPolicy,
    .summary = "Says which new pods a webhook changes."};
// clang-format on

}  // namespace schedlab::api
