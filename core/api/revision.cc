#include "api/revision.h"

#include <algorithm>
#include <array>
#include <map>

#include "api/names.h"
#include "api/quantity.h"
#include "api/workload.h"
#include "document/scalar.h"

namespace schedlab::api {
namespace {

using document::Type;
using document::Value;

struct Default {
  std::string_view parent;  // The key of the nearest map or list above, or empty for any.
  std::string_view key;
  std::string_view text;
};

// What the server fills in, and the zero values that it leaves out.
constexpr auto kDefaults = std::to_array<Default>({
    {"spec", "restartPolicy", "Always"},
    {"spec", "dnsPolicy", "ClusterFirst"},
    {"spec", "schedulerName", "default-scheduler"},
    {"spec", "terminationGracePeriodSeconds", "30"},
    {"spec", "hostNetwork", "false"},
    {"spec", "hostPID", "false"},
    {"spec", "hostIPC", "false"},
    {"spec", "volumeMode", "Filesystem"},
    {"", "terminationMessagePath", "/dev/termination-log"},
    {"", "terminationMessagePolicy", "File"},
    {"", "stdin", "false"},
    {"", "stdinOnce", "false"},
    {"", "tty", "false"},
    {"", "readOnly", "false"},
    {"", "defaultMode", "420"},
    {"", "initialDelaySeconds", "0"},
    {"", "timeoutSeconds", "1"},
    {"", "periodSeconds", "10"},
    {"", "successThreshold", "1"},
    {"", "failureThreshold", "3"},
    {"", "timeoutSeconds", "0"},
    {"", "periodSeconds", "0"},
    {"", "successThreshold", "0"},
    {"", "failureThreshold", "0"},
    {"awsElasticBlockStore", "partition", "0"},
    {"gcePersistentDisk", "partition", "0"},
    {"iscsi", "lun", "0"},
    {"iscsi", "chapAuthDiscovery", "false"},
    {"iscsi", "chapAuthSession", "false"},
    {"scaleIO", "storageMode", "ThinProvisioned"},
    {"scaleIO", "fsType", "xfs"},
    {"scaleIO", "sslEnabled", "false"},
    {"ports", "protocol", "TCP"},
    {"ports", "hostPort", "0"},
    {"httpGet", "scheme", "HTTP"},
    {"httpGet", "path", "/"},
    {"fieldRef", "apiVersion", "v1"},
    {"resourceFieldRef", "divisor", "0"},
    {"serviceAccountToken", "expirationSeconds", "3600"},
    {"iscsi", "iscsiInterface", "default"},
    {"rbd", "pool", "rbd"},
    {"rbd", "user", "admin"},
    {"rbd", "keyring", "/etc/ceph/keyring"},
    {"azureDisk", "cachingMode", "ReadWrite"},
    {"azureDisk", "fsType", "ext4"},
    {"azureDisk", "kind", "Shared"},
});

// In these the keys are the user's, and an empty value counts.
bool IsFreeMap(std::string_view key) {
  return key == "labels" || key == "annotations" || key == "nodeSelector" || key == "matchLabels";
}

bool SaysNothing(Value map, std::string_view parent, std::string_view key, std::string_view text) {
  if (IsFreeMap(parent)) return parent == "labels" && key == kLabelPodTemplateHash;
  // An empty selector matches everything, and an absent one nothing.
  if (text == "{}") return key != "labelSelector" && key != "namespaceSelector";
  if (text.empty() || text == "[]") return true;
  if (key == "imagePullPolicy") return text == DefaultPullPolicy(map["image"].text());
  if (key == "pullPolicy") return text == DefaultPullPolicy(map["reference"].text());
  return IsDefault(parent, key, text);
}

std::string Sized(std::string_view text) { return std::to_string(text.size()).append(":").append(text); }

// `parent` is the key of the map or list that holds the value.
std::string Canonical(Value value, std::string_view parent) {
  if (value.type() < Type::kList) return CanonicalText(value, parent);
  const std::string_view own = value.key().empty() ? parent : value.key();
  std::string text;
  if (value.type() == Type::kList) {
    for (const Value element : value) text += Sized(Canonical(element, own));
    return "[" + text + "]";
  }
  std::map<std::string_view, std::string> members;
  for (const Value member : value) {
    if (member.is_null()) continue;
    // The server keeps this old name equal to the new one.
    const bool alias = own == "spec" && member.key() == "serviceAccount";
    if (alias && !value["serviceAccountName"].text().empty()) continue;
    members[alias ? "serviceAccountName" : member.key()] = Canonical(member, own);
  }
  for (const auto& [key, member] : members) {
    if (!SaysNothing(value, own, key, member)) text += Sized(key) + Sized(member);
  }
  return "{" + text + "}";
}

}  // namespace

uint64_t RevisionOf(Value pod_template) { return StableHash(Canonical(pod_template, {})); }

std::string CanonicalText(Value scalar, std::string_view parent) {
  if (scalar.type() == Type::kBool) return document::IsTrue(scalar.text()) ? "true" : "false";
  std::string text =
      scalar.type() == Type::kNumber ? document::ToDecimal(scalar.text()) : std::string(scalar.text());
  const bool is_quantity = parent == "requests" || parent == "limits" || parent == "overhead" ||
                           scalar.key() == "sizeLimit" || scalar.key() == "divisor";
  const auto quantity = is_quantity ? Quantity::Parse(text) : std::nullopt;
  return quantity ? std::to_string(quantity->MilliValue()) : text;
}

bool IsDefault(std::string_view parent, std::string_view key, std::string_view text) {
  return std::ranges::any_of(kDefaults, [&](const Default& one) {
    return one.key == key && one.text == text && (one.parent.empty() || one.parent == parent);
  });
}

std::string_view DefaultPullPolicy(std::string_view image) {
  const size_t digest = image.find('@');
  std::string_view name = image.substr(0, digest);
  name.remove_prefix(name.rfind('/') + 1);
  const bool untagged = name.find(':') == std::string_view::npos && digest == std::string_view::npos;
  return untagged || name.ends_with(":latest") ? "Always" : "IfNotPresent";
}

}  // namespace schedlab::api
