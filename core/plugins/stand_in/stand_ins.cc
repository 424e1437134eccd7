#include "plugins/stand_in/stand_ins.h"

#include <fmt/format.h>

#include "api/forms.h"
#include "config/sections.h"

namespace schedlab::plugins {
namespace {

using document::Value;

// kube-scheduler ignores slashes at the end.
std::string_view Trimmed(std::string_view url_prefix) {
  return url_prefix.substr(0, url_prefix.find_last_not_of('/') + 1);
}

// Its scheme, host and port. A path may hold a key.
std::string OriginOf(std::string_view url) {
  const std::string shown = api::WithoutCredentials(url);
  const size_t scheme = shown.find("://");
  return shown.substr(0, shown.find('/', scheme == std::string::npos ? 0 : scheme + 3));
}

void Warn(Value place, std::string message, Diagnostics& diagnostics) {
  diagnostics.push_back({Severity::kWarning, "unused-stand-in", std::move(message), {}, place.position()});
}

}  // namespace

StandIns::StandIns(const std::vector<Value>& documents, framework::Registry& registry,
                   Diagnostics& diagnostics) {
  for (const Value value : documents) {
    const bool is_plugin = value["kind"].text() == "StandInPlugin";
    document::Decoding decoding{value, std::string(value["kind"].text()), diagnostics, true};
    const document::Field field(value, decoding);
    const document::Field identity = is_plugin ? field["metadata"]["name"] : field["urlPrefix"];
    std::string id;
    Decode(identity, id);
    if (id.empty()) {
      field.Fail("invalid", is_plugin ? "metadata.name is required" : "urlPrefix is required");
      continue;
    }
    if (!is_plugin) {
      auto endpoint = ReadStandInExtender(field, OriginOf(id));
      if (!decoding.failed) extenders_[std::string(Trimmed(id))] = {value, std::move(endpoint)};
      continue;
    }
    decoding.subject += " " + api::Quote(api::Mention(id, api::IsPluginName));
    framework::Registry::Entry entry = ReadStandInPlugin(field, id);
    if (registry.entries().contains(id) && !plugins_.contains(id)) {
      identity.Fail("invalid",
                    "a built-in plugin has this name; choose another, and disable that one in the profile");
    }
    if (decoding.failed) {
      if (!registry.entries().contains(id)) unreadable_.push_back(id);
      continue;
    }
    registry.Add(id, std::move(entry));
    plugins_[id] = value;
  }
}

std::shared_ptr<const framework::ExtenderEndpoint> StandIns::ExtenderFor(std::string_view url_prefix) const {
  const auto found = extenders_.find(Trimmed(url_prefix));
  return found != extenders_.end() ? found->second.endpoint : nullptr;
}

bool StandIns::CanServe(const config::Configuration& configuration) const {
  return std::ranges::none_of(unreadable_, [&](const std::string& name) {
    const auto enables = [&](const config::Profile& profile) { return Enables(profile, name); };
    return !plugins_.contains(name) && std::ranges::any_of(configuration.profiles, enables);
  });
}

void StandIns::ReportUnused(const config::Configuration& configuration, Diagnostics& diagnostics) const {
  for (const auto& [name, origin] : plugins_) {
    const auto enables = [&](const config::Profile& profile) { return Enables(profile, name); };
    if (std::ranges::any_of(configuration.profiles, enables)) continue;
    Warn(origin,
         fmt::format("no profile enables the stand-in {0}; add `plugins: {{multiPoint: {{enabled: [{{name: "
                     "{0}}}]}}}}` to one",
                     api::Mention(name, api::IsPluginName)),
         diagnostics);
  }
  for (const auto& [url_prefix, stand_in] : extenders_) {
    const auto extender =
        std::ranges::find(configuration.extenders, url_prefix,
                          [](const config::Extender& one) { return Trimmed(one.url_prefix); });
    if (extender == configuration.extenders.end()) {
      Warn(stand_in.origin, "the configuration has no extender with this stand-in's urlPrefix", diagnostics);
      continue;
    }
    for (const auto& [key, verb] : {std::pair("filter", &extender->filter_verb),
                                    {"prioritize", &extender->prioritize_verb},
                                    {"preempt", &extender->preempt_verb},
                                    {"bind", &extender->bind_verb}}) {
      if (stand_in.origin[key].size() == 0 || !verb->empty()) continue;
      Warn(stand_in.origin[key], fmt::format("these rules are never asked: the extender has no {}Verb", key),
           diagnostics);
    }
  }
}

}  // namespace schedlab::plugins
