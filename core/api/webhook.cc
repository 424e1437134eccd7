#include "api/webhook.h"

#include <algorithm>

namespace schedlab::api {
namespace {

using document::Field;

bool MatchesNewPods(Field rule) {
  std::vector<std::string> operations;
  std::vector<std::string> groups;
  std::vector<std::string> versions;
  std::vector<std::string> resources;
  std::string scope;
  rule.Read({{"operations", operations},
             {"apiGroups", groups},
             {"apiVersions", versions},
             {"resources", resources},
             {"scope", scope}});
  const auto has = [](const std::vector<std::string>& list, std::string_view wanted) {
    return Contains(list, wanted) || Contains(list, "*");
  };
  // A wildcard for the subresource matches the lack of one too.
  return has(operations, "CREATE") && has(groups, "") && has(versions, "v1") && scope != "Cluster" &&
         (has(resources, "pods") || Contains(resources, "pods/*") || Contains(resources, "*/*"));
}

}  // namespace

bool MutatingWebhookConfiguration::Selects(const StringMap& namespace_labels,
                                           const StringMap& pod_labels) const {
  return std::ranges::any_of(webhooks, [&](const MutatingWebhook& one) {
    return one.sees_new_pods && one.namespace_selector.Matches(namespace_labels) &&
           one.object_selector.Matches(pod_labels);
  });
}

static void Decode(Field field, MutatingWebhook& out) {
  auto rules = [&](Field list) {
    if (!list.Expect(document::Type::kList)) return;
    for (const document::Value rule : list.value()) out.sees_new_pods |= MatchesNewPods(list.At(rule));
  };
  field.Read("admissionregistration.MutatingWebhook", {{"rules", rules},
                                                       {"namespaceSelector", out.namespace_selector},
                                                       {"objectSelector", out.object_selector}});
}

void Decode(Field field, MutatingWebhookConfiguration& out) {
  field.Read({"apiVersion", "kind", {"metadata", out.metadata}, {"webhooks", out.webhooks}});
}

// clang-format off
const KindDescription MutatingWebhookConfiguration::kKind = {
    .name = "MutatingWebhookConfiguration", .api_version = "admissionregistration.k8s.io/v1", .topic = Topic::kPolicy,
    .summary = "Which pods get what a webhook has given to others.", .fields = R"(webhooks:[]MutatingWebhook
MutatingWebhook rules:[]WebhookRule namespaceSelector:LabelSelector objectSelector:LabelSelector
WebhookRule operations:[]rule apiGroups:[]rule apiVersions:[]rule resources:[]rule scope:rule)"};
// clang-format on

}  // namespace schedlab::api
