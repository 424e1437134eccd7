#include "apiserver/admission/provider_plugins.h"

#include <fmt/format.h>

#include <set>

#include "api/forms.h"
#include "api/names.h"
#include "api/well_known.h"
#include "apiserver/admission/plugins.h"
#include "document/readers.h"

namespace schedlab::apiserver {
namespace {

constexpr std::string_view kNamespaceSelector = "scheduler.alpha.kubernetes.io/node-selector";
constexpr std::string_view kProjectSelector = "openshift.io/node-selector";
constexpr std::string_view kDefaultTolerations = "scheduler.alpha.kubernetes.io/defaultTolerations";
constexpr std::string_view kAllowedTolerations = "scheduler.alpha.kubernetes.io/tolerationsWhitelist";

const std::string* AnnotationOf(const store::Store& store, std::string_view namespace_name,
                                std::string_view key) {
  const auto home = store.Find<api::Namespace>({}, namespace_name);
  return home ? home->metadata.annotations.Find(key) : nullptr;
}

// The server's own message would quote the annotation, which may be anything.
Verdict RefuseForAnnotation(const store::Store& store, const api::ObjectMeta& pod, std::string_view key,
                            std::string_view form) {
  Verdict refusal = Forbidden(pod, "metadata.namespace",
                              fmt::format("the annotation {} of namespace {} must be {}", key,
                                          api::Mention(pod.namespace_name), form));
  refusal->diagnostics[0].position = store.Find<api::Namespace>({}, pod.namespace_name)
                                         ->metadata.origin["metadata"]["annotations"][key]
                                         .position();
  return refusal;
}

// Leaves `wanted` empty if the namespace lacks the annotation.
Verdict ReadSelector(const store::Store& store, const api::ObjectMeta& pod, std::string_view key,
                     api::StringMap& wanted) {
  const std::string* text = AnnotationOf(store, pod.namespace_name, key);
  const std::optional<api::StringMap> labels = api::ParseLabels(text != nullptr ? *text : "");
  if (!labels) return RefuseForAnnotation(store, pod, key, "labels such as pool=web,disk=ssd");
  wanted = *labels;
  return std::nullopt;
}

Verdict ReadProjectSelector(const store::Store& store, const Settings& settings, const api::ObjectMeta& pod,
                            api::StringMap& wanted) {
  if (AnnotationOf(store, pod.namespace_name, kNamespaceSelector) != nullptr) return std::nullopt;
  if (AnnotationOf(store, pod.namespace_name, kProjectSelector) != nullptr)
    return ReadSelector(store, pod, kProjectSelector, wanted);
  wanted = settings.default_node_selector;
  return std::nullopt;
}

Verdict MergeSelector(const api::StringMap& wanted, std::string_view whose, const api::ObjectMeta& pod,
                      api::PodSpec& spec) {
  for (const auto& [key, value] : wanted) {
    if (const std::string* own = spec.node_selector.Find(key); own != nullptr && *own != value) {
      return Forbidden(
          pod, fmt::format("spec.nodeSelector[{}]", key),
          fmt::format("pod node label selector conflicts with its {} node label selector", whose));
    }
    spec.node_selector[key] = value;
  }
  return std::nullopt;
}

// As Go reads JSON: the case of a key does not count, and one that is unknown is passed over.
std::optional<std::vector<api::Toleration>> ParseTolerations(const std::string& text) {
  Diagnostics problems;
  document::Tree written(std::make_shared<const document::Source>("", text));
  if (document::ReadJson(written.source().text(), written) || written.documents().size() != 1)
    return std::nullopt;
  const document::Value list = *written.documents().begin();
  document::Decoding decoding{.root = list, .diagnostics = problems};
  const document::Field field(list, decoding);
  std::vector<api::Toleration> tolerations;
  field.Expect(document::Type::kList);
  for (const document::Value entry : list) {
    api::Toleration& out = tolerations.emplace_back();
    field.At(entry).Expect(document::Type::kMap);
    for (const document::Value member : entry) {
      const std::string key = api::ToLower(member.key());
      if (key == "key") Decode(field.At(member), out.key);
      if (key == "operator") Decode(field.At(member), out.op);
      if (key == "value") Decode(field.At(member), out.value);
      if (key == "effect") Decode(field.At(member), out.effect);
      if (key == "tolerationseconds") Decode(field.At(member), out.toleration_seconds);
    }
  }
  return decoding.failed ? std::nullopt : std::optional(std::move(tolerations));
}

Verdict ReadTolerations(const store::Store& store, const api::ObjectMeta& pod, std::string_view key,
                        std::vector<api::Toleration>& out) {
  const std::string* text = AnnotationOf(store, pod.namespace_name, key);
  if (text == nullptr || text->empty()) return std::nullopt;
  std::optional<std::vector<api::Toleration>> tolerations = ParseTolerations(*text);
  if (!tolerations) return RefuseForAnnotation(store, pod, key, "a list of tolerations in JSON");
  out = *std::move(tolerations);
  return std::nullopt;
}

Verdict CheckAllowed(const store::Store& store, const api::ObjectMeta& pod, const api::PodSpec& spec) {
  std::vector<api::Toleration> allowed;
  if (Verdict refusal = ReadTolerations(store, pod, kAllowedTolerations, allowed)) return refusal;
  for (size_t i = 0; i < spec.tolerations.size() && !allowed.empty(); ++i) {
    const api::Toleration& own = spec.tolerations[i];
    if (std::ranges::any_of(allowed, [&](const api::Toleration& one) { return Covers(one, own); })) continue;
    // The server gives this one without the pod's name.
    const std::string message =
        "pod tolerations (possibly merged with namespace default tolerations) conflict with its namespace "
        "whitelist";
    return Refusal{pod.name,
                   message,
                   {pod.Diagnose(Severity::kError, "forbidden",
                                 fmt::format("{}, which lacks {}", message,
                                             own.key.empty() ? "a toleration of every taint"
                                                             : api::Mention(own.key, api::IsLabelKey)),
                                 "spec.tolerations")}};
  }
  return std::nullopt;
}

bool HasCpuOrMemory(const api::ResourceRequirements& resources) {
  return std::ranges::any_of(std::array{api::kCpu, api::kMemory}, [&](std::string_view name) {
    return resources.requests.Get(name) > api::Quantity() || resources.limits.Get(name) > api::Quantity();
  });
}

bool RequestsNothing(const api::PodSpec& spec) {
  if (spec.resources != api::ResourceRequirements()) return !HasCpuOrMemory(spec.resources);
  return std::ranges::none_of(spec.containers, HasCpuOrMemory, &api::Container::resources) &&
         std::ranges::none_of(spec.init_containers, HasCpuOrMemory, &api::Container::resources);
}

}  // namespace

Verdict AdmitNamespaceSelector(const store::Store& store, const Settings& settings,
                               const api::ObjectMeta& pod, api::PodSpec& spec) {
  if (!Describe(settings.provider).pod_node_selector) return std::nullopt;
  api::StringMap wanted;
  const Verdict refusal = ReadSelector(store, pod, kNamespaceSelector, wanted);
  return refusal ? refusal : MergeSelector(wanted, "namespace", pod, spec);
}

Verdict AdmitProjectSelector(const store::Store& store, const Settings& settings, const api::Pod& pod,
                             api::PodSpec& spec) {
  if (!Describe(settings.provider).project_node_selector) return std::nullopt;
  api::StringMap wanted;
  if (Verdict refusal = ReadProjectSelector(store, settings, pod.metadata, wanted)) return refusal;
  if (Verdict refusal = MergeSelector(wanted, "project", pod.metadata, spec)) return refusal;
  if (pod.node_name.empty() || wanted.empty()) return std::nullopt;
  const auto node = store.Find<api::Node>({}, pod.node_name);
  if (node && std::ranges::includes(node->metadata.labels, wanted)) return std::nullopt;
  return Forbidden(pod.metadata, "spec.nodeName",
                   node ? "pod node name conflicts with project node label selector"
                        : fmt::format("cannot validate project node label selector: node {} not found",
                                      api::Quote(api::Mention(pod.node_name))));
}

Verdict RestrictTolerations(const store::Store& store, const Settings& settings, const api::ObjectMeta& pod,
                            api::PodSpec& spec, bool is_new) {
  if (!Describe(settings.provider).pod_toleration_restriction) return std::nullopt;
  std::vector<api::Toleration> more;
  if (Verdict refusal = is_new ? ReadTolerations(store, pod, kDefaultTolerations, more) : std::nullopt)
    return refusal;
  if (!RequestsNothing(spec))
    more.push_back({std::string(api::kTaintMemoryPressure), "Exists", "", std::string(api::kNoSchedule)});
  if (!more.empty()) MergeTolerations(spec.tolerations, more);
  return CheckAllowed(store, pod, spec);
}

Verdict ValidateTolerations(const store::Store& store, const Settings& settings, const api::Pod& pod) {
  if (!Describe(settings.provider).pod_toleration_restriction) return std::nullopt;
  return CheckAllowed(store, pod.metadata, *pod.spec);
}

std::vector<api::Toleration> ExtendedResourceTolerations(const api::PodSpec& spec) {
  std::set<std::string_view> names;
  for (const auto* list : {&spec.containers, &spec.init_containers}) {
    for (const api::Container& container : *list) {
      for (const auto& [name, amount] : container.resources.requests) {
        if (api::IsExtendedResource(name)) names.insert(name);
      }
    }
  }
  std::vector<api::Toleration> tolerations;
  tolerations.reserve(names.size());
  for (const std::string_view name : names)
    tolerations.push_back({std::string(name), "Exists", "", std::string(api::kNoSchedule)});
  return tolerations;
}

void TolerateExtendedResources(api::PodSpec& spec) {
  for (api::Toleration& wanted : ExtendedResourceTolerations(spec)) {
    if (!api::Contains(spec.tolerations, wanted)) spec.tolerations.push_back(std::move(wanted));
  }
}

api::StringMap DaemonSelector(const store::Store& store, const Settings& settings,
                              std::string_view namespace_name) {
  api::StringMap wanted;
  if (!Describe(settings.provider).project_node_selector) return wanted;
  // One that cannot be read selects all, and admission then refuses the pods.
  const api::ObjectMeta pod{.kind = "Pod", .namespace_name = std::string(namespace_name)};
  ReadSelector(store, pod, kNamespaceSelector, wanted);
  ReadProjectSelector(store, settings, pod, wanted);
  return wanted;
}

}  // namespace schedlab::apiserver
