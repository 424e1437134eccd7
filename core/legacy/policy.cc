#include "legacy/policy_parts.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "api/forms.h"
#include "api/names.h"
#include "api/well_known.h"
#include "legacy/legacy.h"
#include "plugins/inter_pod_affinity/inter_pod_affinity.h"

namespace schedlab::legacy {
namespace {

using api::Path;
using document::Field;
using document::Type;
using document::Value;
using enum ExtensionPoint;

constexpr auto kExtenderKeys = std::to_array<std::string_view>({"urlPrefix",
                                                                "filterVerb",
                                                                "preemptVerb",
                                                                "prioritizeVerb",
                                                                "bindVerb",
                                                                "weight",
                                                                "enableHTTPS",
                                                                "tlsConfig",
                                                                "httpTimeout",
                                                                "nodeCacheCapable",
                                                                "managedResources",
                                                                "ignorable",
                                                                "name",
                                                                "ignoredByScheduler",
                                                                "insecure",
                                                                "serverName",
                                                                "certFile",
                                                                "keyFile",
                                                                "caFile",
                                                                "certData",
                                                                "keyData",
                                                                "caData"});

// A Policy's extender may write its keys in any case, and gives its time-out in nanoseconds.
void CopyAsV1(Field field, document::Tree& out) {
  const Value value = field.value();
  const std::string_view key = InUsualSpelling(value.key(), kExtenderKeys);
  if (key == "httpTimeout") {
    int64_t nanoseconds = 0;
    if (value.type() == Type::kString) {
      field.Fail("wrong-type", "a Policy gives this as a number of nanoseconds, such as 5000000000 for 5s");
    } else {
      Decode(field, nanoseconds);
    }
    out.AddLike(key, fmt::format("{}ns", nanoseconds), value);
  } else if (value.type() < Type::kList) {
    out.Copy(key, value);
  } else {
    out.OpenLike(key, value);
    for (const Value child : value) CopyAsV1(field.At(child), out);
    out.Close();
  }
}

// Here alone, an unknown key is not an error.
void DecodeExtenders(Field list, std::vector<Extender>& out, Diagnostics& diagnostics) {
  if (!list.Expect(Type::kList)) return;
  document::Tree tree;
  const Value root = tree.Open({}, Type::kMap);
  CopyAsV1(list, tree);
  tree.Close();
  document::Decoding decoding{.root = root, .subject = "Policy", .diagnostics = diagnostics};
  Decode(Field(root["extenders"], decoding), out);
  size_t index = 0;
  for (const Value written : list.value()) out[index++].origin = written;
}

// A Policy chose only filters and scorers.
Profile BaseProfile(Value policy) {
  Profile profile{.scheduler_name = std::string(api::kDefaultSchedulerName),
                  .args = DialectOf(DefaultRelease(), true).DefaultArgs(),
                  .origin = policy};
  // Gates came later than Policies, but the API server lets no scheduler bind a gated pod.
  Enable(profile, kPreEnqueue, {"SchedulingGates"});
  Enable(profile, kQueueSort, {"PrioritySort"});
  Enable(profile, kPostFilter, {"DefaultPreemption"});
  Enable(profile, kBind, {"DefaultBinder"});
  return profile;
}

void ValidatePolicy(Configuration& configuration, int32_t symmetric_weight, api::FieldErrors& errors) {
  if (symmetric_weight < 0 || symmetric_weight > 100) {
    errors.Invalid(Path("hardPodAffinitySymmetricWeight"), symmetric_weight, "not in valid range [0-100]");
  }
  Validate(configuration.extenders, errors);
  api::FieldErrors without_fit;
  ApplyExtenders(configuration, without_fit);
  if (!without_fit.empty()) {
    errors.Add(Path("predicates"), "can't find NodeResourcesFitArgs in plugin config",
               "an extender's ignoredByScheduler needs PodFitsResources or GeneralPredicates");
  }
}

}  // namespace

std::string_view InUsualSpelling(std::string_view key, std::span<const std::string_view> known) {
  const auto found = std::ranges::find(known, api::ToLower(key), api::ToLower);
  return found != known.end() ? *found : key;
}

void Enable(Profile& profile, ExtensionPoint point, Plugin plugin) {
  PluginSet& set = profile.points[static_cast<size_t>(point)];
  if (set.FindEnabled(plugin.name) == nullptr) set.enabled.push_back(std::move(plugin));
}

Diagnostic Remark(const Profile& profile, Value at, Severity severity, std::string code,
                  std::string_view text) {
  std::string path = document::PathTo(profile.origin, at);
  std::string message = fmt::format("Policy: {}: {}", path, text);
  return {severity, std::move(code), std::move(message), std::move(path), at.position()};
}

Diagnostic IgnoredArgument(const Profile& profile, Value entry) {
  return Remark(profile, entry["argument"], Severity::kWarning, "ignored-field",
                fmt::format("kube-scheduler ignores an argument under the built-in name {}; give the entry a "
                            "name of your own",
                            api::Quote(entry["name"].text())));
}

void CheckUnknownName(Field entry, std::string_view what, const std::vector<std::string_view>& known) {
  const std::string_view name = entry["name"].value().text();
  const std::string problem =
      fmt::format("{} type not found for {}", what, api::Quote(api::Mention(name, api::IsPluginName)));
  const auto is_named = [&](const PluginRow& row) { return row.exists() && row.plugin.name == name; };
  if (name.empty()) {
    entry.Fail(kInvalidConfiguration, fmt::format("a {} needs a name", what));
  } else if (const std::string_view meant = document::Closest(name, known); !meant.empty()) {
    entry["name"].Fail(kInvalidConfiguration,
                       fmt::format("{}; did you mean {}?", problem, api::Quote(meant)));
  } else if (std::ranges::any_of(DialectOf(DefaultRelease(), true).plugins, is_named)) {
    entry["name"].Fail(
        kInvalidConfiguration,
        problem + "; that is a plugin, and docs/legacy.md gives its name and argument in a Policy");
  }
}

std::optional<Configuration> ReadPolicy(Value value, Diagnostics& reported) {
  Diagnostics diagnostics;
  Configuration configuration{.profiles = {BaseProfile(value)}};
  Profile& profile = configuration.profiles[0];
  document::Decoding decoding{.root = value, .subject = "Policy", .diagnostics = diagnostics, .strict = true};
  const Field policy(value, decoding);
  std::string version;
  int32_t symmetric_weight = 0;
  bool check_all = false;
  auto extenders = [&](Field list) { DecodeExtenders(list, configuration.extenders, diagnostics); };
  policy.Read({{"apiVersion", version},
               "kind",
               "predicates",
               "priorities",
               {"extenders", extenders},
               {"hardPodAffinitySymmetricWeight", symmetric_weight},
               {"alwaysCheckAllPredicates", check_all}});
  if (version != "v1" && version != kApiVersion) {
    policy["apiVersion"].Fail(kInvalidConfiguration, "a Policy needs apiVersion: v1");
  }
  TranslatePredicates(policy["predicates"], profile, diagnostics);
  TranslatePriorities(policy["priorities"], profile, diagnostics);
  if (symmetric_weight != 0)
    profile.args.Of<plugins::InterPodAffinityArgs>().hard_pod_affinity_weight = symmetric_weight;
  if (check_all) {
    diagnostics.push_back(
        Remark(profile, value["alwaysCheckAllPredicates"], Severity::kWarning, "not-modelled",
               "pods go to the same nodes, but a Pending pod's message counts only the first "
               "predicate that each node fails; an explanation lists them all"));
  }

  api::FieldErrors errors;
  if (!HasErrors(diagnostics)) ValidatePolicy(configuration, symmetric_weight, errors);
  for (const api::FieldError& error : errors.list()) {
    diagnostics.push_back({.code = std::string(kInvalidConfiguration),
                           .message = "Policy: " + error.ToString(),
                           .field = error.field,
                           .position = document::Nearest(value, error.field).position()});
  }
  reported.insert(reported.end(), diagnostics.begin(), diagnostics.end());
  if (HasErrors(diagnostics)) return std::nullopt;
  return configuration;
}

}  // namespace schedlab::legacy
