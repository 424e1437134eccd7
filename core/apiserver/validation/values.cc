#include "apiserver/validation/values.h"

#include <fmt/format.h>

#include <bitset>

#include "api/forms.h"
#include "apiserver/validation/schedule.h"
#include "document/scalar.h"
#include "document/schema.h"
#include "document/text.h"

namespace schedlab::apiserver {
namespace {

using document::Has;
using document::IsOneOf;
using document::Type;
using document::Value;
using Complaints = std::vector<std::string>;

constexpr std::string_view kPortRange = "must be between 1 and 65535, inclusive";
constexpr std::string_view kProbes = "livenessProbe readinessProbe startupProbe";

Complaints Unless(bool holds, std::string_view complaint) {
  return holds ? Complaints() : Complaints{std::string(complaint)};
}

Complaints CheckVariableName(std::string_view text) {
  return Unless(std::ranges::all_of(text, [](char c) { return c >= ' ' && c <= '~' && c != '='; }),
                "a valid environment variable name must consist only of printable ASCII characters other "
                "than '='");
}

Complaints CheckConfigKey(std::string_view text) {
  return Unless(
      document::IsAlphanumericOr(text, "-_."),
      "a valid config key must consist of alphanumeric characters, '-', '_' or '.' (e.g. "
      "'key.name',  or 'KEY_NAME',  or 'key-name', regex used for validation is '[-._a-zA-Z0-9]+')");
}

Complaints CheckNoBacksteps(std::string_view text) {
  return Unless(!api::Contains(api::Split(text, "/"), ".."), "must not contain '..'");
}

Complaints CheckRelativePath(std::string_view text) {
  return text.starts_with('/') ? Complaints{"must be a relative path"} : CheckNoBacksteps(text);
}

Complaints CheckAbsolutePath(std::string_view text) {
  return Unless(text.starts_with('/'), "must be an absolute path");
}

Complaints CheckHostName(std::string_view text) {
  return api::CheckDnsSubdomain(text.substr(0, text.size() - (text.ends_with('.') ? 1 : 0)));
}

Complaints CheckSubscript(std::string_view text) {
  const bool is_entry = text.starts_with("metadata.labels['") || text.starts_with("metadata.annotations['");
  return Unless(is_entry && text.ends_with("']"), "error converting fieldPath: field label not supported");
}

Complaints CheckHugePages(std::string_view text) {
  return Unless(text.starts_with("limits.hugepages-") || text.starts_with("requests.hugepages-"),
                "must be the limit or the request of cpu, memory, ephemeral-storage or huge pages");
}

Complaints CheckClusterIp(std::string_view text) {
  return Unless(text.find_first_not_of("0123456789abcdefABCDEF.:") == document::kNone,
                "must be a valid IP address, (e.g. 10.9.8.7 or 2001:db8::ffff)");
}

// A value passes if it is one of the `words`, or else meets `text`. An empty one passes too.
struct TextField {
  std::string_view parents;
  std::string_view key;
  std::string_view words;  // In the order in which the server lists them.
  TextRule text = nullptr;
};

constexpr auto kTextFields = std::to_array<TextField>({
    {"spec", "restartPolicy", "Always OnFailure Never"},
    {"spec", "dnsPolicy", "ClusterFirstWithHostNet ClusterFirst Default None"},
    {"spec", "hostname", {}, api::CheckDnsLabel},
    {"spec", "subdomain", {}, api::CheckDnsLabel},
    {"spec", "serviceAccountName", {}, api::CheckDnsSubdomain},
    {"containers initContainers", "imagePullPolicy", "Always IfNotPresent Never"},
    {"containers initContainers", "terminationMessagePolicy", "File FallbackToLogsOnError"},
    {"env", "name", {}, CheckVariableName},
    {"configMapKeyRef secretKeyRef configMapRef secretRef", "name", {}, api::CheckDnsSubdomain},
    {"configMapKeyRef secretKeyRef", "key", {}, CheckConfigKey},
    {"fieldRef", "fieldPath",
     "metadata.annotations metadata.labels metadata.name metadata.namespace metadata.uid spec.nodeName "
     "spec.serviceAccountName status.hostIP status.hostIPs status.podIP status.podIPs status.phase",
     CheckSubscript},
    {"resourceFieldRef", "resource",
     "limits.cpu limits.ephemeral-storage limits.memory requests.cpu requests.ephemeral-storage "
     "requests.memory",
     CheckHugePages},
    {"volumeMounts", "subPath", {}, CheckRelativePath},
    {"volumeMounts", "subPathExpr", {}, CheckRelativePath},
    {"volumeMounts", "mountPropagation", "Bidirectional HostToContainer None"},
    {"httpGet tcpSocket", "port", {}, CheckPortName},
    {"httpGet", "scheme", "HTTP HTTPS"},
    {"securityContext", "fsGroupChangePolicy", "Always OnRootMismatch"},
    {"securityContext", "procMount", "Default Unmasked"},
    {"seccompProfile appArmorProfile", "type", "Localhost RuntimeDefault Unconfined"},
    {"items", "path", {}, CheckRelativePath},
    {"hostPath local", "path", {}, CheckNoBacksteps},
    {"hostPath", "type", "BlockDevice CharDevice Directory DirectoryOrCreate File FileOrCreate Socket"},
    {"nfs", "path", {}, CheckAbsolutePath},
    {"spec", "serviceName", {}, api::CheckDnsLabel},
    {"persistentVolumeClaimRetentionPolicy", "whenDeleted", "Retain Delete"},
    {"persistentVolumeClaimRetentionPolicy", "whenScaled", "Retain Delete"},
    {"spec", "schedule", {}, CheckSchedule},
    {"spec", "concurrencyPolicy", "Allow Forbid Replace"},
    {"spec", "type", "ClusterIP ExternalName LoadBalancer NodePort"},
    {"spec", "clusterIP", "None", CheckClusterIp},
    {"spec", "externalName", {}, CheckHostName},
    {"spec", "sessionAffinity", "ClientIP None"},
    {"spec", "externalTrafficPolicy", "Cluster Local"},
    {"spec", "internalTrafficPolicy", "Cluster Local"},
    {"spec", "persistentVolumeReclaimPolicy", "Delete Recycle Retain"},
    {"spec", "unhealthyPodEvictionPolicy", "AlwaysAllow IfHealthyBudget"},
    {"spec", "fsGroupPolicy", "File None ReadWriteOnceWithFSType"},
    {{}, "reclaimPolicy", "Delete Retain"},
});

struct NumberField {
  std::string_view parents;
  std::string_view keys;
  int64_t least;
  int64_t most;
  std::string_view complaint;
};

// A zero in a probe stands for the default.
constexpr auto kNumberFields = std::to_array<NumberField>({
    {"httpGet tcpSocket grpc", "port", 1, 65535, kPortRange},
    {"livenessProbe startupProbe", "successThreshold", 0, 1, "must be 1"},
    {kProbes, "initialDelaySeconds timeoutSeconds periodSeconds successThreshold failureThreshold", 0,
     INT32_MAX, kNotNegative},
    {kProbes, "terminationGracePeriodSeconds", 1, INT64_MAX, "must be greater than 0"},
    {"securityContext", "runAsUser runAsGroup fsGroup", 0, INT32_MAX,
     "must be between 0 and 2147483647, inclusive"},
    {"secret configMap downwardAPI projected items", "defaultMode mode", 0, 0777,
     "must be a number between 0 and 0777 (octal), both inclusive"},
    {"serviceAccountToken", "expirationSeconds", 600, INT64_MAX,
     "may not specify a duration less than 10 minutes"},
    {"spec",
     "minReadySeconds revisionHistoryLimit progressDeadlineSeconds ttlSecondsAfterFinished "
     "startingDeadlineSeconds successfulJobsHistoryLimit failedJobsHistoryLimit",
     0, INT64_MAX, kNotNegative},
});

const TextField* FindTextField(std::string_view parent, Value scalar) {
  if (scalar.type() != Type::kString) return nullptr;
  const std::string_view key = scalar.key();
  const auto found = std::ranges::find_if(kTextFields, [&](const TextField& one) {
    return document::IsSameText(one.key, key) && (one.parents == parent || IsOneOf(parent, one.parents));
  });
  return found != kTextFields.end() ? &*found : nullptr;
}

std::vector<std::string_view> WordsOf(const TextField& field) {
  std::vector<std::string_view> words;
  for (std::string_view rest = field.words; !rest.empty();) words.push_back(document::Take(rest, ' '));
  return words;
}

void ValidateNumber(std::string_view parent, Value scalar, const Path& path, FieldErrors& errors) {
  const std::optional<int64_t> number = document::ToInteger(scalar.text());
  if (!number) return;
  const auto field = std::ranges::find_if(kNumberFields, [&](const NumberField& one) {
    return (*number < one.least || *number > one.most) && IsOneOf(scalar.key(), one.keys) &&
           IsOneOf(parent, one.parents);
  });
  if (field != kNumberFields.end() && !IsToken(scalar))
    errors.Invalid(path, api::Shown::Verbatim(std::string(api::kHidden)), field->complaint);
}

}  // namespace

bool IsToken(Value scalar) {
  if (scalar.type() != Type::kNumber) return scalar.text().starts_with(kTokenPrefix);
  const int64_t number = document::ToInteger(scalar.text()).value_or(0);
  return number >= kFirstNumberToken && number <= UINT16_MAX;
}

bool MayHaveRule(std::string_view key) {
  static const auto kMarks = [] {
    std::bitset<1024> marks;
    for (const TextField& field : kTextFields) marks.set(document::MarkOf(field.key) % marks.size());
    for (const NumberField& field : kNumberFields) {
      for (std::string_view keys = field.keys; !keys.empty();)
        marks.set(document::MarkOf(document::Take(keys, ' ')) % marks.size());
    }
    return marks;
  }();
  return kMarks[document::MarkOf(key) % kMarks.size()];
}

void ValidateValue(std::string_view parent, Value scalar, const Path& path, FieldErrors& errors) {
  const std::string_view text = scalar.text();
  if (scalar.type() == Type::kNumber) ValidateNumber(parent, scalar, path, errors);
  const TextField* field = text.empty() ? nullptr : FindTextField(parent, scalar);
  if (field == nullptr || IsToken(scalar) || IsOneOf(text, field->words)) return;
  const std::string_view shown = IsKeywordOf(parent, scalar) ? text : api::kHidden;
  if (field->text == nullptr) {
    errors.NotSupported(path, shown, WordsOf(*field));
    return;
  }
  Complaints complaints = field->text(text);
  // A link has this where the value was refused, though a path may have a space.
  if (complaints.empty() && text.starts_with("hidden "))
    complaints.emplace_back("was invalid before it was hidden");
  for (const std::string& complaint : complaints) errors.Invalid(path, shown, complaint);
}

bool IsKeywordOf(std::string_view parent, Value scalar) {
  const TextField* field = FindTextField(parent, scalar);
  return field != nullptr && !document::Closest(scalar.text(), WordsOf(*field)).empty();
}

std::vector<std::string> CheckPortName(std::string_view text) {
  Complaints complaints;
  if (text.size() > 15) complaints.emplace_back("must be no more than 15 characters");
  if (!document::IsAlphanumericOr(text, "-") || std::ranges::any_of(text, document::IsUpper))
    complaints.emplace_back("must contain only alpha-numeric characters (a-z, 0-9), and hyphens (-)");
  if (std::ranges::none_of(text, document::IsLower))
    complaints.emplace_back("must contain at least one letter (a-z)");
  if (Has(text, "--")) complaints.emplace_back("must not contain consecutive hyphens");
  if (text.starts_with('-') || text.ends_with('-'))
    complaints.emplace_back("must not begin or end with a hyphen");
  return complaints;
}

void ValidatePortOrName(Value port, const Path& path, FieldErrors& errors) {
  if (port.type() == Type::kString) {
    if (!IsToken(port)) ValidateText(CheckPortName, port.text(), path, errors);
  } else if (const int64_t number = IntegerOr(port, 0); number < 1 || number > 65535) {
    errors.Invalid(path, number, kPortRange);
  }
}

}  // namespace schedlab::apiserver
