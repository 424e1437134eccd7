#include "api/custom_workload.h"

#include <fmt/format.h>

#include "api/forms.h"
#include "api/names.h"
#include "api/revision.h"

namespace schedlab::api {
namespace {

constexpr int kDeepestTemplate = 8;

bool IsPodTemplate(document::Value member) {
  const document::Value containers = member["spec"]["containers"];
  return containers.type() == document::Type::kList && containers.size() > 0 &&
         ToLower(member.key()).find("template") != std::string::npos &&
         std::all_of(containers.begin(), containers.end(),
                     [](document::Value one) { return !one["image"].text().empty(); });
}

void CollectTemplates(document::Value value, int depth, std::vector<document::Value>& found) {
  for (const document::Value part : value) {
    if (IsPodTemplate(part)) {
      found.push_back(part);
    } else if (depth > 0 && !part["apiVersion"].exists()) {  // A whole object inside is for another cluster.
      CollectTemplates(part, depth - 1, found);
    }
  }
}

// Some operators name the containers themselves.
Ref<Pod> DecodeCustomTemplate(document::Field field) {
  auto pod = std::make_shared<Pod>();
  pod->metadata.kind = "Pod";
  pod->metadata.origin = field.value();
  Decode(field, *pod);
  auto spec = std::make_shared<PodSpec>(*pod->spec);
  for (size_t i = 0; i < spec->containers.size(); ++i) {
    if (spec->containers[i].name.empty()) spec->containers[i].name = fmt::format("container-{}", i);
  }
  pod->spec = std::move(spec);
  return pod;
}

}  // namespace

std::vector<document::Value> FindPodTemplates(document::Value object, TypeMeta type) {
  std::vector<document::Value> found;
  // A policy's patterns look like templates.
  if (type.IsCustom() && IsWord(type.kind) && IsApiVersion(type.api_version) &&
      !type.kind.ends_with("Policy"))
    CollectTemplates(object["spec"], kDeepestTemplate, found);
  return found;
}

Ref<Workload> ReadCustomWorkload(document::Value object, TypeMeta type, document::Tree& names) {
  auto workload = std::make_shared<Workload>();
  Diagnostics unheard;  // The operator has the last word on its own fields.
  document::Decoding decoding{.root = object, .diagnostics = unheard};
  for (const document::Value written : FindPodTemplates(object, type)) {
    workload->custom_templates.push_back(DecodeCustomTemplate({written, decoding}));
    workload->revision = (workload->revision * 31) + RevisionOf(written);
  }
  if (!workload->IsCustom()) return nullptr;
  Decode({object["metadata"], decoding}, workload->metadata);
  if (HasErrors(unheard) || !CheckDnsSubdomain(workload->metadata.name).empty()) return nullptr;
  const std::string_view group = type.api_version.substr(0, type.api_version.find('/'));
  workload->metadata.kind =
      names.Add({}, document::Type::kString, fmt::format("{}.{}", type.kind, group)).text();
  workload->metadata.origin = object;
  workload->pod_template = workload->custom_templates.front();
  return workload;
}

Ref<Workload> InNamespace(const Ref<Workload>& workload, std::string_view default_namespace) {
  if (!workload->metadata.namespace_name.empty()) return workload;
  auto copy = std::make_shared<Workload>(*workload);
  copy->metadata.namespace_name = default_namespace;
  return copy;
}

}  // namespace schedlab::api
