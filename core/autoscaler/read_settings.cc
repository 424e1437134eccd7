#include "autoscaler/read_settings.h"

#include <fmt/format.h>

#include "api/forms.h"
#include "api/names.h"
#include "autoscaler/status.h"
#include "document/text.h"

namespace schedlab::autoscaler {
namespace {

using document::Value;

void WarnIfUnmodelled(const Setting& setting, Diagnostics& diagnostics) {
  if (KindOfFlag(setting.name) != FlagKind::kUnmodelled || setting.value.empty() || setting.value == "false")
    return;
  diagnostics.push_back(
      {.severity = Severity::kWarning,
       .code = "not-modelled",
       .message = fmt::format("the autoscaler's flag {} is not modelled, and is ignored", setting.name),
       .position = setting.origin.position()});
}

void ReadContainer(const api::Container& container, Settings& settings, Diagnostics& diagnostics) {
  for (const std::string_view key : {"command", "args"}) {
    for (const Setting& setting : ListSettings(container.origin[key])) {
      WarnIfUnmodelled(setting, diagnostics);
      if (const std::string problem = Set(setting, settings.flags); !problem.empty()) {
        diagnostics.push_back(
            {.severity = Severity::kWarning,
             .code = "autoscaler",
             .message = fmt::format("the flag {} {}, so its default is taken; give it in an Autoscaler",
                                    setting.name, problem),
             .position = setting.origin.position()});
      } else if (const FlagKind kind = KindOfFlag(setting.name);
                 kind == FlagKind::kValue || kind == FlagKind::kLabelKey) {
        settings.deployment_flags.push_back(setting);
      }
    }
  }
}

// Without its Deployment, one of its pods tells.
void ReadDeployment(const api::Objects& objects, Settings& settings, Diagnostics& diagnostics) {
  const auto read = [&](const api::ObjectMeta& owner, const api::Pod& pod) {
    const auto found = std::ranges::find_if(pod.spec->containers, IsAutoscalerContainer);
    if (found == pod.spec->containers.end()) return false;
    settings.deployment = owner.origin;
    ReadContainer(*found, settings, diagnostics);
    return true;
  };
  for (const auto& workload : objects.All<api::Workload>()) {
    if (workload->metadata.kind == "Deployment" && read(workload->metadata, *workload->pod_template)) return;
  }
  for (const auto& pod : objects.All<api::Pod>()) {
    if (pod->metadata.IsFromCluster() && !pod->IsFinished() && read(pod->metadata, *pod)) return;
  }
}

void ReadAutoscaler(Value autoscaler, Settings& settings, Diagnostics& diagnostics) {
  document::Decoding decoding{autoscaler, "Autoscaler", diagnostics, true};
  const document::Field field(autoscaler, decoding);
  field.Read({"apiVersion", "kind", "flags"});
  const Value flags = autoscaler["flags"];
  if (flags.type() != document::Type::kList && !field["flags"].Expect(document::Type::kMap)) return;
  for (const Value element : flags) {
    if (flags.type() == document::Type::kList && !element.text().starts_with('-'))
      field.At(element).Fail("invalid", "write each flag as --NAME=VALUE, or give a map of them");
  }
  for (const Setting& setting : ListSettings(flags)) {
    const auto refuse = [&](const char* code, const std::string& why) {
      diagnostics.push_back(
          {.code = code, .message = "Autoscaler: " + why, .position = setting.origin.position()});
    };
    if (KindOfFlag(setting.name) == FlagKind::kUnknown) {
      const std::string_view meant = ClosestFlag(setting.name);
      refuse("unknown-field", "cluster-autoscaler has no such flag" +
                                  (meant.empty() ? "" : "; did you mean " + api::Quote(meant) + "?"));
    } else if (const std::string problem = Set(setting, settings.flags); !problem.empty()) {
      refuse("invalid", fmt::format("{} {}", setting.name, problem));
    } else if (KindOfFlag(setting.name) == FlagKind::kValue) {
      std::erase_if(settings.deployment_flags, [&](const Setting& one) { return one.name == setting.name; });
    }
    WarnIfUnmodelled(setting, diagnostics);
  }
}

void NoteDeployment(const Settings& settings, Diagnostics& diagnostics) {
  std::vector<std::string> taken;
  taken.reserve(settings.deployment_flags.size());
  for (const Setting& one : settings.deployment_flags) {
    const bool is_key = KindOfFlag(one.name) == FlagKind::kLabelKey;
    taken.push_back(one.name + "=" + (is_key ? api::Mention(one.value, api::IsLabelKey) : one.value));
  }
  if (taken.empty()) return;
  diagnostics.push_back(
      {.severity = Severity::kNote,
       .code = "autoscaler",
       .message = "these flags of cluster-autoscaler are taken from here: " + api::Join(taken, ", "),
       .position = settings.deployment.position()});
}

void ReadPriorities(Manifests manifests, Settings& settings, Diagnostics& diagnostics) {
  if (!api::Contains(settings.flags.expander, Expander::kPriority)) return;
  const Value config_map = FindConfigMap(manifests, Priorities::kName);
  const std::string problem = config_map.exists()
                                  ? settings.priorities.Read(config_map)
                                  : fmt::format("the input lacks the ConfigMap {}", Priorities::kName);
  if (problem.empty()) return;
  diagnostics.push_back({.severity = Severity::kWarning,
                         .code = "autoscaler",
                         .message = problem + ", so the priority expander prefers no pool",
                         .position = document::Nearest(config_map, "data.priorities").position()});
}

}  // namespace

Value FindConfigMap(Manifests manifests, std::string_view name) {
  Value found;
  for (const auto& manifest : manifests) {
    for (const Value one : manifest->config_maps) {
      if (one["metadata"]["name"].text() == name) found = one;
    }
  }
  return found;
}

// By the last part of its image, or by its program.
bool IsAutoscalerContainer(const api::Container& container) {
  constexpr std::string_view kProgram = "cluster-autoscaler";
  if (!document::Has(container.image, "autoscaler") && !document::Has(container.name, "autoscaler"))
    return false;
  std::string_view image = ShortName(container.image);
  image = image.substr(0, image.find_first_of(":@"));
  const Value command = container.origin["command"];
  return document::IsOneOf(image, "cluster-autoscaler cluster-autoscaler-amd64 cluster-autoscaler-arm64") ||
         (command.size() > 0 && ShortName((*command.begin()).text()) == kProgram);
}

Settings ReadSettings(Manifests manifests, const api::Objects& objects, const config::Release& release,
                      config::Provider provider, Diagnostics& diagnostics) {
  Settings settings{.flags = Flags::Of(release, provider), .provider = provider};
  ReadDeployment(objects, settings, diagnostics);
  for (const auto& manifest : manifests) {
    for (const Value autoscaler : manifest->autoscalers) ReadAutoscaler(autoscaler, settings, diagnostics);
  }
  NoteDeployment(settings, diagnostics);
  ReadPriorities(manifests, settings, diagnostics);
  return settings;
}

}  // namespace schedlab::autoscaler
