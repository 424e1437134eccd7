// What must hold between the fields of a pod's spec that scheduling does not read.
#include <fmt/format.h>

#include "api/forms.h"
#include "apiserver/validation/values.h"
#include "apiserver/validation/written.h"
#include "document/scalar.h"
#include "document/text.h"

namespace schedlab::apiserver {
namespace {

using document::Type;
using document::Value;

constexpr std::string_view kOnlyOneField = "may not have more than one field specified at a time";

bool IsOn(Value flag) { return flag.type() == Type::kBool && document::IsTrue(flag.text()); }

// Of a union.
ptrdiff_t CountMembers(Value map) {
  return std::count_if(map.begin(), map.end(), [](Value one) { return one.type() == Type::kMap; });
}

// Calls `visit` with each element of `map[key]`, and its path.
template <typename Visit>
void ForEachIn(Value map, std::string_view key, const Path& path, Visit visit) {
  const Value elements = map[key];
  if (elements.type() != Type::kList) return;
  const Path list = path.Child(key);
  size_t index = 0;
  for (const Value element : elements) visit(element, list.Index(index++));
}

void ValidatePortNames(Value container, const Path& path, FieldErrors& errors) {
  SeenTexts names;
  ForEachIn(container, "ports", path, [&](Value port, const Path& at) {
    const Value name = port["name"];
    if (name.text().empty() || name.type() != Type::kString) return;
    ValidatePortOrName(name, at.Child("name"), errors);
    if (names.Repeats(name.text())) errors.Duplicate(at.Child("name"), name.text());
  });
}

void ValidateEnvironment(Value container, const Path& path, FieldErrors& errors) {
  const std::string nothing;
  ForEachIn(container, "env", path, [&](Value variable, const Path& at) {
    const Value from = variable["valueFrom"];
    if (from.is_null()) return;
    const Path source = at.Child("valueFrom");
    if (const std::string_view field = TextOf(from["fieldRef"]["fieldPath"]);
        document::IsOneOf(field, "metadata.annotations metadata.labels status.phase")) {
      errors.NotSupported(
          source.Child("fieldRef.fieldPath"), field,
          {"metadata.name", "metadata.namespace", "metadata.uid", "spec.nodeName", "spec.serviceAccountName",
           "status.hostIP", "status.hostIPs", "status.podIP", "status.podIPs"});
    }
    if (CountMembers(from) == 0) {
      errors.Invalid(
          source, nothing,
          "must specify one of: `fieldRef`, `resourceFieldRef`, `configMapKeyRef` or `secretKeyRef`");
    } else if (!TextOf(variable["value"]).empty()) {
      errors.Invalid(source, nothing, "may not be specified when `value` is not empty");
    } else if (CountMembers(from) > 1) {
      errors.Invalid(source, nothing, kOnlyOneField);
    }
  });
  for (const Value source : container["envFrom"]) {
    if (CountMembers(source) == 1) continue;
    errors.Invalid(
        path.Child("envFrom"), nothing,
        CountMembers(source) == 0 ? "must specify one of: `configMapRef` or `secretRef`" : kOnlyOneField);
  }
}

void ValidateMounts(Value container, const std::set<std::string_view>& volumes, const Path& path,
                    FieldErrors& errors) {
  const auto find_volume = [&](Value use, const Path& at) {
    if (!IsToken(use["name"]) && !volumes.contains(TextOf(use["name"])))
      errors.Add(at.Child("name"), "Not found", api::Quote(api::Mention(TextOf(use["name"]))));
  };
  SeenTexts places;
  ForEachIn(container, "volumeMounts", path, [&](Value mount, const Path& at) {
    find_volume(mount, at);
    if (places.Repeats(TextOf(mount["mountPath"])))
      errors.Invalid(at.Child("mountPath"), api::kHidden, "must be unique");
    if (!TextOf(mount["subPath"]).empty() && !TextOf(mount["subPathExpr"]).empty())
      errors.Invalid(at.Child("subPathExpr"), api::kHidden, "subPathExpr and subPath are mutually exclusive");
    if (TextOf(mount["mountPropagation"]) == "Bidirectional" &&
        !IsOn(container["securityContext"]["privileged"])) {
      errors.Forbidden(path.Child("volumeMounts.mountPropagation"),
                       "Bidirectional mount propagation is available only to privileged containers");
    }
  });
  ForEachIn(container, "volumeDevices", path, find_volume);
}

// Of a probe or a hook.
void ValidateHandler(Value handler, int64_t grace_period, const Path& path, FieldErrors& errors) {
  if (handler.is_null()) return;
  int found = 0;
  for (const std::string_view key : {"exec", "httpGet", "tcpSocket", "grpc", "sleep"}) {
    const Value action = handler[key];
    if (action.is_null()) continue;
    const Path at = path.Child(key);
    if (++found > 1) {
      errors.Forbidden(at, "may not specify more than 1 handler type");
    } else if (key == "sleep") {
      const int64_t seconds = IntegerOr(action["seconds"], 0);
      if (IsToken(action["seconds"]) || (seconds >= 0 && seconds <= grace_period)) continue;
      errors.Invalid(
          at, seconds,
          fmt::format("must be non-negative and less than terminationGracePeriodSeconds ({})", grace_period));
    } else if (key != "exec" && action["port"].is_null()) {
      ValidatePortOrName({}, at.Child("port"), errors);
    }
  }
  if (found == 0) errors.Required(path, "must specify a handler type");
}

void ValidateHandlers(Value container, bool ends_first, int64_t grace_period, const Path& path,
                      FieldErrors& errors) {
  for (const std::string_view key : {"lifecycle", "livenessProbe", "readinessProbe", "startupProbe"}) {
    const Value handler = container[key];
    if (handler.is_null()) continue;
    const Path at = path.Child(key);
    if (ends_first) {
      errors.Forbidden(at, "may not be set for init containers without restartPolicy=Always");
    } else if (key == "lifecycle") {
      for (const std::string_view hook : {"postStart", "preStop"})
        ValidateHandler(handler[hook], grace_period, at.Child(hook), errors);
    } else {
      ValidateHandler(handler, grace_period, at, errors);
    }
  }
  if (!container["readinessProbe"]["terminationGracePeriodSeconds"].is_null()) {
    errors.Invalid(path.Child("readinessProbe.terminationGracePeriodSeconds"), api::kHidden,
                   "must not be set for readinessProbes");
  }
}

// Of a pod or a container.
void ValidateSecurityContext(Value context, const Path& path, FieldErrors& errors) {
  if (context.is_null()) return;
  const Value escalates = context["allowPrivilegeEscalation"];
  if (IsOn(context["privileged"]) && !escalates.is_null() && !IsOn(escalates)) {
    errors.Invalid(path, api::kHidden,
                   "cannot set `allowPrivilegeEscalation` to false and `privileged` to true");
  }
  const Value profile = context["seccompProfile"];
  if (TextOf(profile["type"]) == "Localhost" && profile["localhostProfile"].is_null())
    errors.Required(path.Child("seccompProfile.localhostProfile"),
                    "must be set when seccomp type is Localhost");
}

// A pod may not tune a kernel namespace that it shares with its node.
void ValidateSysctls(Value spec, const Path& path, FieldErrors& errors) {
  ForEachIn(spec["securityContext"], "sysctls", path, [&](Value sysctl, const Path& at) {
    std::string name(TextOf(sysctl["name"]));
    std::ranges::replace(name, '/', '.');
    const bool is_ipc =
        name.starts_with("fs.mqueue.") ||
        document::IsOneOf(name,
                          "kernel.sem kernel.shm kernel.shmall kernel.shmmax kernel.shmmni "
                          "kernel.shm_rmid_forced kernel.msg kernel.msgmax kernel.msgmnb kernel.msgmni");
    const std::string_view shared = name.starts_with("net.") ? "hostNetwork" : is_ipc ? "hostIPC" : "";
    if (!shared.empty() && IsOn(spec[shared]))
      errors.Invalid(at.Child("name"), api::kHidden,
                     fmt::format("may not be specified when '{}' is true", shared));
  });
}

void ValidateDnsConfig(Value spec, const Path& path, FieldErrors& errors) {
  if (TextOf(spec["dnsPolicy"]) != "None") return;
  if (spec["dnsConfig"].is_null()) {
    errors.Required(path, "must provide `dnsConfig` when `dnsPolicy` is None");
  } else if (spec["dnsConfig"]["nameservers"].size() == 0) {
    errors.Required(path.Child("nameservers"),
                    "must provide at least one DNS nameserver when `dnsPolicy` is None");
  }
}

}  // namespace

void ValidateWrittenPodSpec(Value spec, Value claims, const Path& path, FieldErrors& errors) {
  constexpr int64_t kDefaultGracePeriod = 30;
  std::set<std::string_view> volumes;
  for (const Value volume : spec["volumes"]) volumes.insert(TextOf(volume["name"]));
  for (const Value claim : claims) volumes.insert(TextOf(claim["metadata"]["name"]));
  const int64_t grace_period = IntegerOr(spec["terminationGracePeriodSeconds"], kDefaultGracePeriod);
  for (const std::string_view list : {"containers", "initContainers"}) {
    ForEachIn(spec, list, path, [&](Value container, const Path& at) {
      ValidatePortNames(container, at, errors);
      ValidateEnvironment(container, at, errors);
      ValidateMounts(container, volumes, at, errors);
      ValidateSecurityContext(container["securityContext"], at.Child("securityContext"), errors);
      const bool ends_first = list != "containers" && TextOf(container["restartPolicy"]) != "Always";
      ValidateHandlers(container, ends_first, grace_period, at, errors);
    });
  }
  ValidateSecurityContext(spec["securityContext"], path.Child("securityContext"), errors);
  ValidateSysctls(spec, path.Child("securityContext"), errors);
  ValidateDnsConfig(spec, path.Child("dnsConfig"), errors);
}

}  // namespace schedlab::apiserver
