#include <fmt/format.h>

#include "api/forms.h"
#include "document/text.h"
#include "simulation/input_parts.h"

namespace schedlab::simulation {
namespace {

using config::Provider;
using config::ProviderDescription;
using document::Value;

// kNone if no node shows one.
Provider ProviderOfNodes(std::span<const api::DecodedObject* const> objects) {
  for (const api::DecodedObject* decoded : objects) {
    const auto* node = std::get_if<api::Ref<api::Node>>(&decoded->object);
    const Provider provider = node != nullptr ? config::ProviderOf(**node) : Provider::kNone;
    if (provider != Provider::kNone) return provider;
  }
  return Provider::kNone;
}

const ProviderDescription& ProviderThatReads(Value object) {
  return *std::ranges::find(config::Providers(), object["kind"].text(), &ProviderDescription::scheduler_kind);
}

void PassOver(Value at, std::string why, Diagnostics& diagnostics) {
  diagnostics.push_back({.severity = Severity::kWarning,
                         .code = "provider",
                         .message = std::move(why),
                         .position = at.position()});
}

// The last that the provider would read. A manifest applies to the cluster's, whichever comes first.
ProviderObject FindProviderObject(Provider provider, Input& input) {
  const auto is_stored = [](Value object) { return !object["metadata"]["uid"].text().empty(); };
  ProviderObject found;
  for (const auto& manifest : input.manifests) {
    for (const Value object : manifest->provider_objects) {
      const ProviderDescription& reader = ProviderThatReads(object);
      if (reader.provider != provider) {
        PassOver(object,
                 fmt::format("only {} reads a {}, and the provider is {}", reader.title,
                             reader.scheduler_kind, config::NameOf(provider)),
                 input.diagnostics);
      } else if (object["metadata"]["name"].text() != reader.scheduler_object) {
        PassOver(document::Nearest(object, "metadata.name"),
                 fmt::format("{} reads only the {} that is named {}", reader.title, reader.scheduler_kind,
                             reader.scheduler_object),
                 input.diagnostics);
      } else if (!is_stored(object) || !found.value.exists() || is_stored(found.value)) {
        found = {.value = object, .manifest = manifest.get()};
      }
    }
  }
  return found;
}

void ReadOpenShiftScheduler(document::Field spec, ProviderObject& out, apiserver::Settings& settings) {
  std::string selector;
  spec.Read({{"profile", out.profile},
             {"defaultNodeSelector", selector},
             "mastersSchedulable",
             "policy",
             "profileCustomizations"});
  if (!out.profile.empty() &&
      !document::IsOneOf(out.profile, "LowNodeUtilization HighNodeUtilization NoScoring"))
    spec["profile"].Fail("invalid", "must be LowNodeUtilization, HighNodeUtilization or NoScoring");
  if (const auto labels = api::ParseLabels(selector)) {
    settings.default_node_selector = *labels;
  } else {
    spec["defaultNodeSelector"].Fail("invalid", "must be labels such as pool=web,disk=ssd");
  }
}

}  // namespace

ProviderObject ChooseProvider(std::optional<Provider> asked, Input& input) {
  Provider& provider = input.settings.provider;
  provider = asked ? *asked : ProviderOfNodes(input.objects);
  for (const auto& manifest : input.manifests) {
    if (!asked && provider == Provider::kNone && !manifest->provider_objects.empty())
      provider = ProviderThatReads(manifest->provider_objects[0]).provider;
  }
  ProviderObject found = FindProviderObject(provider, input);
  if (!found.value.exists()) return found;
  document::Decoding decoding{.root = found.value,
                              .subject = std::string(found.value["kind"].text()),
                              .diagnostics = input.diagnostics};
  const document::Field object(found.value, decoding);
  object.Read({"apiVersion", "kind", "metadata", "spec", "status"});
  if (provider == Provider::kOpenShift) {
    ReadOpenShiftScheduler(object["spec"], found, input.settings);
  } else {
    std::string text;
    object["spec"].Read({{"rawConfig", text}});
    if (!text.empty()) found.raw_config = found.value["spec"]["rawConfig"];
  }
  return found;
}

}  // namespace schedlab::simulation
