#include "apiserver/testing.h"

namespace schedlab::apiserver {
namespace {

constexpr const char* kHardenedPod =
    "securityContext: {runAsNonRoot: true, seccompProfile: {type: RuntimeDefault}}";
constexpr const char* kHardenedContainer =
    "securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL], add: "
    "[NET_BIND_SERVICE]}}";

std::string Enforcing(const std::string& level, const std::string& version = "latest") {
  return Doc("Namespace", "",
             "name: default, labels: {pod-security.kubernetes.io/enforce: " + level +
                 ", pod-security.kubernetes.io/enforce-version: " + version + "}");
}

// What follows the name of the standard. Empty for a pod that passes.
std::string Violated(const std::string& yaml) {
  const std::string message = Applied(yaml).Messages();
  const size_t start = message.find("\": ");
  return message.find("violates PodSecurity") == std::string::npos ? message : message.substr(start + 3);
}

TEST(PodSecurity, BaselineHasEachControl) {
  const auto of = [](const std::string& spec, const std::string& container = "") {
    return Violated(Enforcing("baseline") + PodDoc(spec, container));
  };
  EXPECT_EQ(of(""), "");
  EXPECT_EQ(of("hostPID: true, hostIPC: true, hostNetwork: true",
               "ports: [{containerPort: 80}, {containerPort: 443}]"),
            "host namespaces (hostNetwork=true, hostPID=true, hostIPC=true), hostPort (container \"c\" uses "
            "hostPorts 443, 80)");
  EXPECT_EQ(of("volumes: [{name: v, hostPath: {path: /}}]"), "hostPath volumes (volume \"v\")");
  EXPECT_EQ(of("", "securityContext: {privileged: true, capabilities: {add: [SYS_TIME, CHOWN, NET_RAW]}}"),
            R"(non-default capabilities (container "c" must not include "NET_RAW", "SYS_TIME" in )"
            R"(securityContext.capabilities.add), privileged (container "c" must not set )"
            "securityContext.privileged=true)");
  EXPECT_EQ(of("", "livenessProbe: {tcpSocket: {host: db, port: 1}}"),
            R"(probe or lifecycle host (container "c" uses probe or lifecycle host "db"))");
  EXPECT_EQ(of("hostUsers: false", "securityContext: {procMount: Unmasked}"),
            R"(procMount (container "c" must not set securityContext.procMount to "Unmasked"))");
  EXPECT_EQ(
      of("securityContext: {seLinuxOptions: {type: spc_t}}", "securityContext: {seLinuxOptions: {role: r}}"),
      R"(seLinuxOptions (pod and container "c" set forbidden securityContext.seLinuxOptions: type "spc_t"; )"
      "role may not be set)");
  EXPECT_EQ(
      of("securityContext: {seccompProfile: {type: Unconfined}, sysctls: [{name: kernel.msgmax, value: '1'}, "
         "{name: net.ipv4.tcp_syncookies, value: '1'}]}"),
      R"(seccompProfile (pod must not set securityContext.seccompProfile.type to "Unconfined"), )"
      "forbidden sysctls (kernel.msgmax)");
  EXPECT_EQ(of("hostNetwork: true, securityContext: {windowsOptions: {hostProcess: true}}"),
            "host namespaces (hostNetwork=true), hostProcess (pod must not set "
            "securityContext.windowsOptions.hostProcess=true)");
  EXPECT_EQ(
      Violated(
          Enforcing("baseline") +
          PodDoc("", "",
                 "name: x, annotations: {container.apparmor.security.beta.kubernetes.io/c: unconfined}")),
      R"(forbidden AppArmor profiles (container "c" and annotation must not set AppArmor profile type to )"
      R"("Unconfined", "container.apparmor.security.beta.kubernetes.io/c="unconfined""))");
}

TEST(PodSecurity, RestrictedAsksForMore) {
  const std::string home = Enforcing("restricted");
  EXPECT_EQ(
      Applied(home + PodDoc()).Messages(),
      R"(pods "x" is forbidden: violates PodSecurity "restricted:latest": allowPrivilegeEscalation != false )"
      R"((container "c" must set securityContext.allowPrivilegeEscalation=false), unrestricted capabilities )"
      R"((container "c" must set securityContext.capabilities.drop=["ALL"]), runAsNonRoot != true (pod or )"
      R"(container "c" must set securityContext.runAsNonRoot=true), seccompProfile (pod or container "c" )"
      R"(must set securityContext.seccompProfile.type to "RuntimeDefault" or "Localhost"))");
  EXPECT_EQ(Violated(home + PodDoc(kHardenedPod, kHardenedContainer)), "");
  EXPECT_EQ(
      Violated(home + PodDoc("volumes: [{name: v, hostPath: {path: /}}], securityContext: {runAsUser: 0, "
                             "runAsNonRoot: false, seccompProfile: {type: RuntimeDefault}}",
                             kHardenedContainer)),
      R"(restricted volume types (volume "v" uses restricted volume type "hostPath"), runAsNonRoot != true )"
      "(pod must not set securityContext.runAsNonRoot=false), runAsUser=0 (pod must not set runAsUser=0)");
}

TEST(PodSecurity, AVersionPinsTheControls) {
  const std::string windows = PodDoc("os: {name: windows}, securityContext: {runAsNonRoot: true}");
  EXPECT_EQ(Violated(Enforcing("restricted", "v1.25") + windows), "");
  EXPECT_THAT(Applied(Enforcing("restricted", "v1.24") + windows).Messages(),
              HasSubstr(R"("restricted:v1.24": allowPrivilegeEscalation)"));
  EXPECT_EQ(Violated(Enforcing("baseline", "v1.33") +
                     PodDoc("", "livenessProbe: {tcpSocket: {host: db, port: 1}}")),
            "");
}

TEST(PodSecurity, PodsThatExistStayUntilAnImageChanges) {
  const std::string running = Enforcing("baseline") + PodDoc("hostPID: true", "", "name: x, uid: u");
  EXPECT_EQ(Violated(running + PodDoc("hostPID: true", "", "name: x, labels: {a: b}")), "");
  EXPECT_EQ(Violated(running + Doc("Pod", "spec: {hostPID: true, containers: [{name: c, image: j}]}")),
            "host namespaces (hostPID=true)");
  EXPECT_EQ(Violated(Enforcing("privileged") + PodDoc("hostPID: true")), "");
}

TEST(PodSecurity, ANamespaceWithABadLabelIsRefused) {
  EXPECT_EQ(
      Applied(Enforcing("strict", "'1.30'")).Messages(),
      R"(Namespace "default" is invalid: metadata.labels[pod-security.kubernetes.io/enforce]: Invalid value: )"
      "\"strict\": must be one of privileged, baseline, restricted\n"
      R"(Namespace "default" is invalid: metadata.labels[pod-security.kubernetes.io/enforce-version]: Invalid )"
      R"(value: "1.30": must be "latest" or "v1.x")");
}

}  // namespace
}  // namespace schedlab::apiserver
