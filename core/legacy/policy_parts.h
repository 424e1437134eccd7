#pragma once

#include <span>
#include <string>
#include <string_view>

#include "config/sections.h"
#include "legacy/plugins/args.h"

// The parts of ReadPolicy(). A Policy is translated as kube-scheduler 1.22, the last to read one, did.
namespace schedlab::legacy {

using namespace config;  // NOLINT(google-build-using-namespace): it is translated into these terms.

// Each takes its list, which may be absent, and adds to the profile's plugins and their arguments.
void TranslatePredicates(document::Field list, Profile& profile, Diagnostics& diagnostics);
void TranslatePriorities(document::Field list, Profile& profile, Diagnostics& diagnostics);

// Appends the plugin to the point, unless it is there already.
void Enable(Profile& profile, ExtensionPoint point, Plugin plugin);
// A warning or a note about a part of the Policy that is the profile's origin.
Diagnostic Remark(const Profile& profile, document::Value at, Severity severity, std::string code,
                  std::string_view text);
// For an entry that has an argument although its name is built in.
Diagnostic IgnoredArgument(const Profile& profile, document::Value entry);
// Refuses a name that is a slip for one of `known`, or that belongs to a plugin. Any other is left for a
// stand-in to take.
void CheckUnknownName(document::Field entry, std::string_view what,
                      const std::vector<std::string_view>& known);

// Go's JSON decoder takes the name of a field in any case. Gives `key` as `known` spells it, if it has it.
std::string_view InUsualSpelling(std::string_view key, std::span<const std::string_view> known);

}  // namespace schedlab::legacy
