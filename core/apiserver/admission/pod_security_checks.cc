// The controls of the Pod Security Standards. Few runs need security contexts, so they are read from the
// document.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

#include "api/forms.h"
#include "api/names.h"
#include "api/pod_security.h"
#include "apiserver/admission/pod_security.h"
#include "config/behaviours.h"
#include "document/scalar.h"
#include "document/text.h"

namespace schedlab::apiserver {
namespace {

// One pod under one standard.
class SecurityExam {
 public:
  SecurityExam(const api::Pod& pod, SecurityStandard standard, const config::Release& release)
      : annotations_(pod.metadata.annotations), spec_(*pod.spec), standard_(standard), release_(release) {
    scopes_.push_back({nullptr, api::SecurityContextOf(spec_), "spec"});
    AddContainers(spec_.init_containers, "initContainers");
    AddContainers(spec_.containers, "containers");
  }

  std::vector<Objection> Violations() && {
    CheckBaseline();
    if (standard_.restricted) CheckRestricted();
    return std::move(violations_);
  }

 private:
  using Value = document::Value;
  using Texts = std::set<std::string>;

  // The pod, or one of its containers.
  struct Scope {
    const api::Container* container;
    Value context;
    std::string path;
  };

  // The scopes that fail one control.
  struct Offenders {
    bool pod = false;
    std::vector<std::string> containers;
    Texts values;
    std::string path;  // Of the first.

    bool any() const { return pod || !containers.empty(); }
    std::string Field(std::string_view name) const {
      return fmt::format("{}.securityContext.{}", path, name);
    }
    // pod and containers "a", "b"
    std::string Who() const {
      if (containers.empty()) return "pod";
      return (pod ? "pod and " : "") + Counted("container", containers);
    }
  };

  enum class Among : uint8_t { kContainers, kAll };

  static std::string Quoted(const auto& texts) { return fmt::format("\"{}\"", fmt::join(texts, "\", \"")); }
  static std::string Plural(std::string_view noun, size_t count) {
    return std::string(noun) + (count == 1 ? "" : "s");
  }
  static std::string Counted(std::string_view noun, const auto& texts) {
    return Plural(noun, texts.size()) + " " + Quoted(texts);
  }
  static std::string_view Use(size_t users) { return users == 1 ? "uses" : "use"; }
  static bool IsOn(Value flag) { return !flag.is_null() && document::IsTrue(flag.text()); }
  static bool IsOff(Value flag) { return !flag.is_null() && !document::IsTrue(flag.text()); }
  static std::string Shown(std::string_view text) { return api::Mention(text, api::IsLabelKey); }
  static bool Confines(std::string_view type) { return type == "RuntimeDefault" || type == "Localhost"; }

  void AddContainers(const std::vector<api::Container>& containers, std::string_view list) {
    for (size_t i = 0; i < containers.size(); ++i)
      scopes_.push_back(
          {&containers[i], api::SecurityContextOf(containers[i]), fmt::format("spec.{}[{}]", list, i)});
  }

  bool Since(int minor) const { return standard_.minor >= minor; }
  bool Since(int minor, config::Behaviour behaviour) const { return Since(minor) && release_.Has(behaviour); }
  bool KnowsUserNamespaces() const { return Since(35, config::Behaviour::kPodSecurityUserNamespaces); }
  bool HasOwnUsers() const { return KnowsUserNamespaces() && IsOff(spec_.origin["hostUsers"]); }

  // `offends` takes a scope, and the set to which it adds the values that the message lists.
  Offenders Find(Among among, const auto& offends) const {
    Offenders found;
    for (const Scope& scope : std::span(scopes_).subspan(among == Among::kAll ? 0 : 1)) {
      if (!offends(scope, found.values)) continue;
      if (!found.any()) found.path = scope.path;
      if (scope.container == nullptr) {
        found.pod = true;
      } else {
        found.containers.push_back(scope.container->name);
      }
    }
    return found;
  }

  void Add(std::string field, std::string_view control, std::string_view detail) {
    violations_.push_back({std::move(field), fmt::format("{} ({})", control, detail)});
  }

  // Some restricted controls take the place of their baseline ones.
  void CheckBaseline() {
    const bool restricted = standard_.restricted;
    CheckAppArmor();
    if (!restricted || !Since(22)) CheckDefaultCapabilities();
    CheckHostNamespaces();
    if (!restricted) CheckHostPaths();
    CheckHostPorts();
    if (Since(34, config::Behaviour::kPodSecurityProbeHosts)) CheckProbeHosts();
    CheckPrivileged();
    if (restricted ? !KnowsUserNamespaces() : !HasOwnUsers()) CheckProcMount();
    CheckSeLinux();
    if (!Since(19)) CheckSeccompAnnotations();
    if (Since(19) && !restricted) CheckSeccompTypes();
    CheckSysctls();
    CheckHostProcess();
  }

  void CheckRestricted() {
    const bool is_linux = spec_.os != "windows" || !Since(25);
    if (is_linux && Since(8)) CheckEscalation();
    if (is_linux && Since(22)) CheckDroppedCapabilities();
    if (KnowsUserNamespaces()) CheckProcMount();
    CheckVolumeTypes();
    if (!HasOwnUsers()) CheckNonRoot();
    if (!HasOwnUsers() && Since(23)) CheckUser();
    if (is_linux && Since(19) && CheckSeccompTypes()) CheckSeccompIsSet();
  }

  // The server copies a container's annotation to its field, unless that would repeat the pod's.
  std::string_view AppArmorTypeOf(const Scope& scope) const {
    const Value profile = scope.context["appArmorProfile"];
    if (!profile.is_null()) return profile["type"].text();
    const bool copied = scope.container != nullptr && spec_.os != "windows" &&
                        annotations_.Get(std::string(api::kAppArmorAnnotationPrefix) +
                                         scope.container->name) == "unconfined" &&
                        scopes_[0].context["appArmorProfile"]["type"].text() != "Unconfined";
    return copied ? "Unconfined" : "RuntimeDefault";
  }

  void CheckAppArmor() {
    const Offenders found = Find(Among::kAll, [&](const Scope& scope, Texts& types) {
      const std::string_view type = AppArmorTypeOf(scope);
      if (!Confines(type)) types.insert(Shown(type));
      return !Confines(type);
    });
    std::vector<std::string> values(found.values.begin(), found.values.end());
    for (const auto& [key, profile] : annotations_) {
      if (key.starts_with(api::kAppArmorAnnotationPrefix) && !profile.empty() &&
          profile != "runtime/default" && !profile.starts_with(api::kLocalProfilePrefix))
        values.push_back(key + "=" + api::Quote(Shown(profile)));
    }
    if (values.empty()) return;
    std::string who = found.any() ? found.Who() : "";
    if (const size_t annotations = values.size() - found.values.size(); annotations > 0)
      who += (who.empty() ? "" : " and ") + Plural("annotation", annotations);
    Add(found.any() ? found.Field("appArmorProfile") : "metadata.annotations",
        Plural("forbidden AppArmor profile", values.size()),
        fmt::format("{} must not set AppArmor profile type to {}", who, Quoted(values)));
  }

  Offenders AddingCapabilitiesBut(std::string_view allowed) const {
    return Find(Among::kContainers, [&](const Scope& scope, Texts& added) {
      bool any = false;
      for (const Value one : scope.context["capabilities"]["add"]) {
        if (document::IsOneOf(one.text(), allowed)) continue;
        added.insert(Shown(one.text()));
        any = true;
      }
      return any;
    });
  }

  static std::string MustNotAdd(const Offenders& found) {
    return fmt::format("{} must not include {} in securityContext.capabilities.add", found.Who(),
                       Quoted(found.values));
  }

  void CheckDefaultCapabilities() {
    const Offenders found = AddingCapabilitiesBut(api::kDefaultCapabilities);
    if (found.any()) Add(found.Field("capabilities.add"), "non-default capabilities", MustNotAdd(found));
  }

  void CheckDroppedCapabilities() {
    const Offenders keeping = Find(Among::kContainers, [](const Scope& scope, Texts&) {
      const Value dropped = scope.context["capabilities"]["drop"];
      return std::none_of(dropped.begin(), dropped.end(), [](Value one) { return one.text() == "ALL"; });
    });
    const Offenders adding = AddingCapabilitiesBut("NET_BIND_SERVICE");
    std::vector<std::string> details;
    if (keeping.any())
      details.push_back(keeping.Who() + R"( must set securityContext.capabilities.drop=["ALL"])");
    if (adding.any()) details.push_back(MustNotAdd(adding));
    if (details.empty()) return;
    Add((keeping.any() ? keeping : adding).Field("capabilities"), "unrestricted capabilities",
        api::Join(details, "; "));
  }

  void CheckHostNamespaces() {
    std::vector<std::string> shared;
    if (spec_.host_network) shared.emplace_back("hostNetwork");
    for (const char* field : {"hostPID", "hostIPC"}) {
      if (IsOn(spec_.origin[field])) shared.emplace_back(field);
    }
    if (!shared.empty()) Add("spec." + shared[0], "host namespaces", api::Join(shared, "=true, ") + "=true");
  }

  void CheckHostPaths() {
    std::vector<std::string> names;
    for (const api::Volume& volume : spec_.volumes) {
      if (api::Contains(volume.source.members, "hostPath")) names.push_back(volume.name);
    }
    if (!names.empty()) Add("spec.volumes", "hostPath volumes", Counted("volume", names));
  }

  void CheckVolumeTypes() {
    constexpr std::string_view kAllowed =
        "configMap csi downwardAPI emptyDir ephemeral image persistentVolumeClaim projected secret";
    std::vector<std::string> names;
    Texts types;
    for (const api::Volume& volume : spec_.volumes) {
      // One without a source is an emptyDir.
      if (volume.source.members.empty() || document::IsOneOf(volume.source.members[0], kAllowed)) continue;
      names.push_back(volume.name);
      types.insert(volume.source.members[0]);
    }
    if (names.empty()) return;
    Add("spec.volumes", "restricted volume types",
        fmt::format("{} {} {}", Counted("volume", names), Use(names.size()),
                    Counted("restricted volume type", types)));
  }

  void CheckHostPorts() {
    const Offenders found = Find(Among::kContainers, [](const Scope& scope, Texts& ports) {
      bool any = false;
      for (const api::ContainerPort& port : scope.container->ports) {
        if (port.host_port == 0) continue;
        ports.insert(std::to_string(port.host_port));
        any = true;
      }
      return any;
    });
    if (!found.any()) return;
    Add(found.path + ".ports", "hostPort",
        fmt::format("{} {} {} {}", found.Who(), Use(found.containers.size()),
                    Plural("hostPort", found.values.size()), fmt::join(found.values, ", ")));
  }

  void CheckProbeHosts() {
    Offenders found = Find(Among::kContainers, [](const Scope& scope, Texts& hosts) {
      const api::Origin& container = scope.container->origin;
      bool any = false;
      for (const Value handler :
           {container["livenessProbe"], container["readinessProbe"], container["startupProbe"],
            container["lifecycle"]["postStart"], container["lifecycle"]["preStop"]}) {
        for (const Value host : {handler["httpGet"]["host"], handler["tcpSocket"]["host"]}) {
          if (host.is_null() || host.text().empty()) continue;
          hosts.insert(Shown(host.text()));
          any = true;
        }
      }
      return any;
    });
    if (!found.any()) return;
    std::ranges::sort(found.containers);
    Add(found.path, "probe or lifecycle host",
        fmt::format("{} {} {}", found.Who(), Use(found.containers.size()),
                    Counted("probe or lifecycle host", found.values)));
  }

  void CheckPrivileged() {
    const Offenders found = Find(
        Among::kContainers, [](const Scope& scope, Texts&) { return IsOn(scope.context["privileged"]); });
    if (found.any())
      Add(found.Field("privileged"), "privileged",
          found.Who() + " must not set securityContext.privileged=true");
  }

  void CheckProcMount() {
    const Offenders found = Find(Among::kContainers, [](const Scope& scope, Texts& types) {
      const Value type = scope.context["procMount"];
      if (type.is_null() || type.text() == "Default") return false;
      types.insert(Shown(type.text()));
      return true;
    });
    if (!found.any()) return;
    Add(found.Field("procMount"), "procMount",
        fmt::format("{} must not set securityContext.procMount to {}", found.Who(), Quoted(found.values)));
  }

  void CheckSeLinux() {
    bool user = false;
    bool role = false;
    const Offenders found = Find(Among::kAll, [&](const Scope& scope, Texts& types) {
      const auto option = [&](std::string_view key) {
        const Value value = scope.context["seLinuxOptions"][key];
        return value.is_null() ? "" : value.text();
      };
      const std::string_view type = option("type");
      const bool allowed = type.empty() || (document::IsOneOf(type, api::kContainerSeLinuxTypes) &&
                                            (type != "container_engine_t" || Since(31)));
      if (!allowed) types.insert(Shown(type));
      user |= !option("user").empty();
      role |= !option("role").empty();
      return !allowed || !option("user").empty() || !option("role").empty();
    });
    if (!found.any()) return;
    std::vector<std::string> faults;
    if (!found.values.empty()) faults.push_back(Counted("type", found.values));
    if (user) faults.emplace_back("user may not be set");
    if (role) faults.emplace_back("role may not be set");
    Add(found.Field("seLinuxOptions"), "seLinuxOptions",
        fmt::format("{} set forbidden securityContext.seLinuxOptions: {}", found.Who(),
                    api::Join(faults, "; ")));
  }

  void CheckSeccompAnnotations() {
    const Offenders found = Find(Among::kAll, [&](const Scope& scope, Texts& forbidden) {
      const std::string key = scope.container == nullptr
                                  ? std::string(api::kSeccompPodAnnotation)
                                  : std::string(api::kSeccompAnnotationPrefix) + scope.container->name;
      const std::string* profile = annotations_.Find(key);
      if (profile == nullptr || *profile == "runtime/default" || *profile == "docker/default" ||
          profile->starts_with(api::kLocalProfilePrefix))
        return false;
      forbidden.insert(key + "=" + api::Quote(Shown(*profile)));
      return true;
    });
    if (!found.any()) return;
    Add("metadata.annotations", "seccompProfile",
        fmt::format("forbidden {} {}", Plural("annotation", found.values.size()),
                    fmt::join(found.values, ", ")));
  }

  // Returns whether it passed.
  bool CheckSeccompTypes() {
    const Offenders found = Find(Among::kAll, [](const Scope& scope, Texts& types) {
      const Value profile = scope.context["seccompProfile"];
      if (profile.is_null() || Confines(profile["type"].text())) return false;
      types.insert(Shown(profile["type"].text()));
      return true;
    });
    if (!found.any()) return true;
    Add(found.Field("seccompProfile"), "seccompProfile",
        fmt::format("{} must not set securityContext.seccompProfile.type to {}", found.Who(),
                    Quoted(found.values)));
    return false;
  }

  // The containers for which neither they nor the pod set the field.
  Offenders LeavingOut(std::string_view field) const {
    return Find(Among::kContainers, [&](const Scope& scope, Texts&) {
      return scope.context[field].is_null() && scopes_[0].context[field].is_null();
    });
  }

  void CheckSeccompIsSet() {
    const Offenders found = LeavingOut("seccompProfile");
    if (!found.any()) return;
    Add(found.Field("seccompProfile"), "seccompProfile",
        fmt::format(
            R"(pod or {} must set securityContext.seccompProfile.type to "RuntimeDefault" or "Localhost")",
            found.Who()));
  }

  void CheckSysctls() {
    const auto is_safe = [&](std::string_view name) {
      const auto safe = std::ranges::find(api::kSafeSysctls, name, &api::SafeSysctl::name);
      return safe != api::kSafeSysctls.end() &&
             (safe->since == 32 ? Since(32, config::Behaviour::kPodSecurityBufferSysctls)
                                : Since(safe->since));
    };
    std::vector<std::string> names;
    for (const Value sysctl : scopes_[0].context["sysctls"]) {
      if (!is_safe(sysctl["name"].text())) names.push_back(Shown(sysctl["name"].text()));
    }
    if (!names.empty()) Add("spec.securityContext.sysctls", "forbidden sysctls", api::Join(names, ", "));
  }

  void CheckHostProcess() {
    const Offenders found = Find(Among::kAll, [](const Scope& scope, Texts&) {
      return IsOn(scope.context["windowsOptions"]["hostProcess"]);
    });
    if (!found.any()) return;
    Add(found.Field("windowsOptions"), "hostProcess",
        found.Who() + " must not set securityContext.windowsOptions.hostProcess=true");
  }

  void CheckEscalation() {
    const Offenders found = Find(Among::kContainers, [](const Scope& scope, Texts&) {
      return !IsOff(scope.context["allowPrivilegeEscalation"]);
    });
    if (!found.any()) return;
    Add(found.Field("allowPrivilegeEscalation"), "allowPrivilegeEscalation != false",
        found.Who() + " must set securityContext.allowPrivilegeEscalation=false");
  }

  void CheckNonRoot() {
    constexpr std::string_view kControl = "runAsNonRoot != true";
    const Offenders denying =
        Find(Among::kAll, [](const Scope& scope, Texts&) { return IsOff(scope.context["runAsNonRoot"]); });
    if (denying.any()) {
      Add(denying.Field("runAsNonRoot"), kControl,
          denying.Who() + " must not set securityContext.runAsNonRoot=false");
    } else if (const Offenders silent = LeavingOut("runAsNonRoot"); silent.any()) {
      Add(silent.Field("runAsNonRoot"), kControl,
          fmt::format("pod or {} must set securityContext.runAsNonRoot=true", silent.Who()));
    }
  }

  void CheckUser() {
    const Offenders found = Find(Among::kAll, [](const Scope& scope, Texts&) {
      const Value user = scope.context["runAsUser"];
      return user.type() == document::Type::kNumber && document::ToDecimal(user.text()) == "0";
    });
    if (found.any()) Add(found.Field("runAsUser"), "runAsUser=0", found.Who() + " must not set runAsUser=0");
  }

  const api::StringMap& annotations_;
  const api::PodSpec& spec_;
  SecurityStandard standard_;
  const config::Release& release_;
  std::vector<Scope> scopes_;  // The pod's comes first.
  std::vector<Objection> violations_;
};

}  // namespace

std::vector<Objection> ViolationsOf(const api::Pod& pod, SecurityStandard standard,
                                    const config::Release& release) {
  return SecurityExam(pod, standard, release).Violations();
}

}  // namespace schedlab::apiserver
