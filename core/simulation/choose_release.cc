#include <fmt/format.h>

#include <variant>

#include "api/field_error.h"
#include "api/forms.h"
#include "simulation/input_parts.h"

namespace schedlab::simulation {
namespace {

using config::Release;

constexpr std::string_view kVersionField = "status.nodeInfo.kubeletVersion";

// Null if no node gives its version.
const api::Node* NewestNode(std::span<const api::DecodedObject* const> objects) {
  const api::Node* newest = nullptr;
  std::string_view highest;
  for (const api::DecodedObject* decoded : objects) {
    const auto* node = std::get_if<api::Ref<api::Node>>(&decoded->object);
    if (node == nullptr || (*node)->kubelet_version == highest ||
        !config::IsOlder(highest, (*node)->kubelet_version))
      continue;
    newest = node->get();
    highest = newest->kubelet_version;
  }
  return newest;
}

std::string KnownRange() {
  return fmt::format("{} to {}", config::Releases().front().name, config::Releases().back().name);
}

const Release* Guess(const api::Node& newest, Diagnostics& diagnostics) {
  const std::string_view version = newest.kubelet_version;
  const Release* nearest = config::NearestRelease(version);
  if (config::FindRelease(version) == nullptr) {
    diagnostics.push_back(newest.metadata.Diagnose(
        Severity::kWarning, "unknown-release",
        fmt::format("node {} runs {}, and schedlab models Kubernetes {}; this answer is for {}, whose scores "
                    "and messages may differ",
                    api::Mention(newest.metadata.name), api::Mention(version, api::IsVersion), KnownRange(),
                    nearest->name),
        std::string(kVersionField)));
  }
  return nearest;
}

}  // namespace

const Release* ChooseRelease(std::string_view option, document::Value in_scenario,
                             std::span<const api::DecodedObject* const> objects, Diagnostics& diagnostics) {
  const api::Node* newest = NewestNode(objects);
  if (option.empty() && in_scenario.is_null())
    return newest != nullptr ? Guess(*newest, diagnostics) : &config::DefaultRelease();

  const std::string_view asked = option.empty() ? in_scenario.text() : option;
  const Release* nearest = config::NearestRelease(asked);
  if (config::FindRelease(asked) == nullptr) {
    // An option is not a file's text, so a word such as "latest" is shown too.
    const api::Form form = option.empty() || api::IsVersion(option) ? api::IsVersion : api::IsLabelValue;
    diagnostics.push_back(
        {.code = "unknown-release",
         .message = fmt::format("schedlab does not model Kubernetes {}; it knows {}{}",
                                api::Quote(api::Mention(asked, form)), KnownRange(),
                                nearest != nullptr ? fmt::format(", and answers for {}", nearest->name) : ""),
         .position = option.empty() ? in_scenario.position() : Position()});
  } else if (newest != nullptr && config::IsOlder(asked, newest->kubelet_version)) {
    // Kubelets may lag behind the control plane, but are never ahead of it.
    diagnostics.push_back(newest->metadata.Diagnose(
        Severity::kNote, "older-release",
        fmt::format("node {} runs {}, but this answer is for Kubernetes {}, as asked",
                    api::Mention(newest->metadata.name),
                    api::Mention(newest->kubelet_version, api::IsVersion), nearest->name),
        std::string(kVersionField)));
  }
  return nearest;
}

}  // namespace schedlab::simulation
