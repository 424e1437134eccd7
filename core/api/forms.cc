#include "api/forms.h"

#include <algorithm>
#include <array>
#include <utility>

#include "api/load.h"
#include "api/names.h"
#include "api/pod_security.h"
#include "api/quantity.h"
#include "api/selector.h"
#include "api/time.h"
#include "api/trace_cells.h"
#include "document/field.h"
#include "document/text.h"

namespace schedlab::api {
namespace {

using document::IsDigit;
using document::IsLetter;
using document::IsLower;
using document::kNone;

// The values of all the fields that take one of a few.
constexpr auto kKeywords = std::to_array<std::string_view>({
    // clang-format off
    "In", "NotIn", "Exists", "DoesNotExist", "Gt", "Lt", "Equal", "NoSchedule", "PreferNoSchedule", "NoExecute",
    "DoNotSchedule", "ScheduleAnyway", "Honor", "Ignore", "PreemptLowerPriority", "Always", "Never", "OnFailure",
    "IfNotPresent", "Restart", "RestartAllContainers", "TCP", "UDP", "SCTP", "linux", "windows", "api", "file", "http",
    "True", "False", "Unknown", "Pending", "Running", "Succeeded", "Failed", "Ready", "MemoryPressure", "DiskPressure",
    "PIDPressure", "NetworkUnavailable", "PodScheduled", "DisruptionTarget", "PreemptionByScheduler",
    "PodResizePending", "PodResizeInProgress", "Infeasible", "Deferred", "Complete", "Suspended",
    "ReadWriteOnce", "ReadWriteOncePod", "ReadWriteMany", "ReadOnlyMany", "Block", "Filesystem", "Available", "Bound",
    "Released", "Lost", "Immediate", "WaitForFirstConsumer", "Delete", "Retain", "Managed", "Shared", "Dedicated",
    "RollingUpdate", "Recreate", "OnDelete", "OrderedReady", "Parallel", "Indexed", "NonIndexed", "IfHealthyBudget",
    "AlwaysAllow", "Container", "Pod", "PersistentVolumeClaim",
    "Terminating", "NotTerminating", "BestEffort", "NotBestEffort", "PriorityClass", "CrossNamespacePodAffinity",
    "VolumeAttributesClass", "NodePort", "LoadBalancer", "ReplicaFailure", "FailedDelete",
    "LeastAllocated", "MostAllocated", "RequestedToCapacityRatio", "System", "List", "leases", "endpointsleases",
    "configmapsleases", "filter", "prioritize", "preempt", "bind",
    "SchedulerError", "Success", "Error", "Unschedulable", "UnschedulableAndUnresolvable", "Wait", "Skip", "Proportional", "Reverse",
    "LowNodeUtilization", "HighNodeUtilization", "NoScoring",
    "eks", "gke", "aks", "openshift", "none", "client-side", "server-side", "helm3", "helm4",
    "FailJob", "FailIndex", "Count", "TerminatingOrFailed", "FailureTarget", "SuccessCriteriaMet", "DisruptionAllowed",
    "SyncFailed", "ExactCount", "All", "None", "FromClass", "FromClaim",
    "Memory", "Gte", "Lte", "WhenEmpty", "WhenEmptyOrUnderutilized", "WhenUnderutilized", "Empty", "Underutilized",
    "Drifted", "dayFirst", "monthFirst",
    // clang-format on
});

bool IsMadeOf(std::string_view text, bool (*is_letter)(char), std::string_view others) {
  return std::ranges::all_of(text, [&](char c) {
    return (is_letter != nullptr && is_letter(c)) || IsDigit(c) || others.find(c) != kNone;
  });
}

// What stands before and after the first separator.
std::pair<std::string_view, std::string_view> Cut(std::string_view text, char separator) {
  const size_t at = text.find(separator);
  return {text.substr(0, at), at == kNone ? "" : text.substr(at + 1)};
}

bool IsNamePrefix(std::string_view text) { return IsName(std::string(text) + "a"); }

bool AreLabelKeys(std::string_view text) { return std::ranges::all_of(Split(text, ","), IsLabelKey); }

bool AreLabels(std::string_view text) { return ParseLabels(text).has_value(); }

// What a webhook's rule needs in order to match new pods, or to miss them.
bool IsRuleWord(std::string_view text) {
  return text.empty() || document::IsOneOf(text, "* */* pods pods/* v1 CREATE Namespaced Cluster");
}

bool AreDigits(std::string_view text) { return IsMadeOf(text, nullptr, "+-,"); }

bool IsPercentage(std::string_view text) { return text.size() <= 8 && IsMadeOf(text, nullptr, "-.%"); }

bool IsUuid(std::string_view text) {
  return text.size() == 36 && std::ranges::count(text, '-') == 4 && IsMadeOf(text, nullptr, "abcdef-");
}

// The other capabilities of Linux, and the other values that a refusal by Pod Security is likely to name.
constexpr std::string_view kOtherSecurityTerms =
    "ALL AUDIT_CONTROL AUDIT_READ BLOCK_SUSPEND BPF CHECKPOINT_RESTORE DAC_READ_SEARCH IPC_LOCK IPC_OWNER "
    "LEASE "
    "LINUX_IMMUTABLE MAC_ADMIN MAC_OVERRIDE NET_ADMIN NET_BROADCAST NET_RAW PERFMON SYS_ADMIN SYS_BOOT "
    "SYS_MODULE "
    "SYS_NICE SYS_PACCT SYS_PTRACE SYS_RAWIO SYS_RESOURCE SYS_TIME SYS_TTY_CONFIG SYSLOG WAKE_ALARM "
    "Default Unmasked RuntimeDefault Localhost Unconfined spc_t runtime/default docker/default unconfined";

bool IsSecurityTerm(std::string_view text) {
  return text.empty() || document::IsOneOf(text, kDefaultCapabilities) ||
         document::IsOneOf(text, kContainerSeLinuxTypes) || document::IsOneOf(text, kOtherSecurityTerms) ||
         std::ranges::count(kSafeSysctls, text, &SafeSysctl::name) > 0;
}

bool IsLikeSemver(std::string_view text) {
  if (text.starts_with('v')) text.remove_prefix(1);
  return text.size() <= 64 && IsMadeOf(text.substr(0, text.find_first_of("-+")), nullptr, ".") &&
         IsMadeOf(text, IsLetter, ".-+");
}

bool IsTime(std::string_view text) { return Time::Parse(text).has_value(); }

bool IsDuration(std::string_view text) { return ParseLongDuration(text) || IsLikeQuantity(text); }

bool IsRate(std::string_view text) { return text.empty() || ParseRate(text); }

bool IsUnit(std::string_view text) {
  return text.empty() || SecondsIn(text) || AmountIn(text, kCpu) || AmountIn(text, kMemory);
}

// The value of an annotation that turns something on or off, perhaps for a time.
bool IsSwitch(std::string_view text) {
  return text.empty() || document::IsOneOf(ToLower(text), "true false never on-completion") ||
         Duration::Parse(text);
}

bool AreNames(std::string_view text) { return std::ranges::all_of(Split(text, ","), IsName); }

// [HOST[:PORT]/]PATH[:TAG][@sha256:DIGEST], as registries take it.
bool IsImage(std::string_view text) {
  const auto [reference, digest] = Cut(text, '@');
  if (text.find('@') != kNone &&
      !(digest.starts_with("sha256:") && IsMadeOf(digest.substr(7), nullptr, "abcdef")))
    return false;
  const size_t slash = reference.find('/');
  const auto [host, port] = Cut(reference.substr(0, slash == kNone ? 0 : slash), ':');
  const auto [path, tag] = Cut(reference.substr(slash + 1), ':');
  return IsName(host) && port.size() <= 5 && IsMadeOf(port, nullptr, "") && !path.starts_with('/') &&
         IsMadeOf(path, IsLower, "._-/") && tag.size() <= 128 && IsMadeOf(tag, IsLetter, "._-");
}

constexpr auto kForms = std::to_array<std::pair<std::string_view, Form>>({
    {"apiVersion", IsApiVersion},
    {"attributeName", IsAttributeName},
    {"digits", AreDigits},
    {"duration", IsDuration},
    {"image", IsImage},
    {"keyword", IsLikeKeyword},
    {"labelKey", IsLabelKey},
    {"labelKeys", AreLabelKeys},
    {"labels", AreLabels},
    {"labelValue", IsLabelValue},
    {"name", IsName},
    {"namePrefix", IsNamePrefix},
    {"names", AreNames},
    {"namespacedName", IsNamespacedName},
    {"percent", IsPercentage},
    {"plugin", IsPluginName},
    {"pool", IsPoolName},
    {"quantity", IsLikeQuantity},
    {"rate", IsRate},
    {"reference", IsReference},
    {"rule", IsRuleWord},
    {"securityTerm", IsSecurityTerm},
    {"semver", IsLikeSemver},
    {"switch", IsSwitch},
    {"taint", IsTaint},
    {"time", IsTime},
    {"uid", IsUuid},
    {"unit", IsUnit},
    {"version", IsVersion},
    {"word", IsWord},
});

bool IsAddress(std::string_view word) {
  const size_t scheme = word.find("://");
  const size_t at = word.find('@');
  return (scheme != kNone && scheme + 3 < word.size()) ||
         (at != kNone && word.find(':') < at && !IsImage(word)) || word.find('=', word.find('?')) != kNone;
}

}  // namespace

bool IsName(std::string_view text) { return text.empty() || CheckDnsSubdomain(text).empty(); }

bool IsNamespacedName(std::string_view text) {
  const auto [first, second] = Cut(text, '/');
  return IsName(first) && IsName(second);
}

bool IsLabelKey(std::string_view text) { return CheckQualifiedName(text).empty() || IsName(text); }

bool IsLabelValue(std::string_view text) { return CheckLabelValue(text).empty() || IsName(text); }

bool IsWord(std::string_view text) {
  return text.empty() || (text.size() <= 63 && IsLetter(text[0]) && IsMadeOf(text, IsLetter, ""));
}

bool IsApiVersion(std::string_view text) {
  const size_t slash = text.find('/');
  const std::string version = ToLower(text.substr(slash + 1));
  const bool numbered = version.size() > 1 && version[0] == 'v' && IsDigit(version[1]);
  return text.empty() || (IsName(text.substr(0, slash == kNone ? 0 : slash)) && numbered &&
                          version.size() <= 12 && IsWord(version));
}

bool IsPluginName(std::string_view text) { return text == "*" || IsLabelKey(text); }

// v1.34.1-eks-113cf36
bool IsVersion(std::string_view text) {
  if (text.starts_with('v')) text.remove_prefix(1);
  const size_t build = text.find_first_of("-+");
  return text.size() <= 40 && IsMadeOf(text.substr(0, build), nullptr, ".") && IsMadeOf(text, IsLower, ".-+");
}

bool IsReference(std::string_view text) {
  const auto [kind, name] = Cut(text, '/');
  return IsName(ToLower(kind)) && IsName(name);
}

bool IsTaint(std::string_view text) {
  const auto [label, effect] = Cut(text, ':');
  const auto [key, value] = Cut(label, '=');
  return IsLabelKey(key) && IsLabelValue(value) && IsLikeKeyword(effect);
}

bool IsAttributeName(std::string_view text) {
  const size_t slash = text.find('/');
  const std::string_view id = text.substr(slash + 1);
  return IsName(ToLower(text.substr(0, slash == kNone ? 0 : slash))) && id.size() <= 63 &&
         IsMadeOf(id, IsLetter, "_");
}

bool IsPoolName(std::string_view text) { return std::ranges::all_of(Split(text, "/"), IsName); }

bool IsColumnName(std::string_view text) {
  return text.size() <= 63 && std::ranges::all_of(text, [](char c) {
           return (c & 0x80) != 0 || document::IsAlphanumericOr({&c, 1}, " _-./()[]#%,+");
         });
}

bool IsLikeQuantity(std::string_view text) {
  if (text.empty() || Quantity::Parse(text)) return true;
  const size_t unit = std::min(text.size(), text.find_first_not_of("0123456789.,+- "));
  return unit > 0 && text.size() <= 16 && text.size() - unit <= 3 &&
         std::ranges::all_of(text.substr(unit), [](char c) { return IsLetter(c) || c == ' '; });
}

bool IsLikeKeyword(std::string_view text) {
  static const std::vector<std::string_view> kAll(kKeywords.begin(), kKeywords.end());
  return text.empty() || std::ranges::find(kAll, text) != kAll.end() ||
         !document::Closest(text, kAll).empty();
}

Form FindForm(std::string_view name) {
  const auto found = std::ranges::find_if(kForms, [&](const auto& one) { return one.first == name; });
  return found != kForms.end() ? found->second : nullptr;
}

std::string Mention(std::string_view text, Form form) { return std::string(form(text) ? text : kHidden); }

std::string MentionName(document::Value object) {
  const document::Value name = object["metadata"]["name"];
  return name.type() == document::Type::kNumber ? std::string(kHidden) : Mention(name.text());
}

std::string WithoutAddresses(std::string_view message) {
  return document::MapPieces(message, " \n\"",
                             [](std::string_view word) { return IsAddress(word) ? kHidden : word; });
}

std::string WithoutCredentials(std::string_view url) {
  const size_t scheme = url.find("://");
  const size_t host = scheme == kNone ? 0 : scheme + 3;
  std::string shown(url);
  if (const size_t query = shown.find_first_of("?#"); query != kNone) {
    // With an `@` after it, it may be a part of the password.
    shown.replace(shown.find('@', query) != kNone ? host : query + 1, kNone, "***");
  }
  if (const size_t user = shown.rfind('@'); user != kNone && user >= host)
    shown.replace(host, user - host, "***");
  return shown;
}

}  // namespace schedlab::api
