#include "share/share.h"
#include "testing/workloads.h"

// kube-apiserver 1.34.3 gives these verdicts, in these words but for what is hidden.
namespace schedlab::test {
namespace {

std::string With(const std::string& container, const std::string& pod = "", const std::string& spec = "",
                 const std::string& kind = "Deployment") {
  return Workload(kind, "web", {.spec = spec, .pod = pod, .container = "image: i" + Member(container)});
}

std::string ServiceWith(const std::string& spec) {
  return Doc("v1", "Service", "metadata: {name: s}, spec: {" + spec + "}");
}

std::string CronJobWith(const std::string& schedule, const std::string& pod = "restartPolicy: Never") {
  return Doc("batch/v1", "CronJob",
             "metadata: {name: c}, spec: {schedule: '" + schedule +
                 "', jobTemplate: {spec: {template: {spec: {containers: [{name: c, image: i}]" + Member(pod) +
                 "}}}}}");
}

std::string ClaimOf(const std::string& size, const std::string& storage_class) {
  return Doc("v1", "PersistentVolumeClaim",
             "metadata: {name: c}, spec: {storageClassName: " + storage_class +
                 ", volumeName: v, accessModes: [ReadWriteOnce], "
                 "resources: {requests: {storage: " +
                 size + "}}}, status: {phase: Bound}");
}

std::string ClassOf(const std::string& more) {
  return Doc("storage.k8s.io/v1", "StorageClass", "metadata: {name: k}, provisioner: p" + Member(more));
}

// A link must refuse as much.
std::vector<std::string> Refusals(const std::string& yaml) {
  Run run = Start(Doc("v1", "Node", "metadata: {name: a, uid: n1}") + yaml);
  run.Finish();
  EXPECT_THAT(MakeShare(run, {}).value().differences, IsEmpty()) << yaml;
  std::vector<std::string> messages;
  for (const Diagnostic& one : run.GetResult().diagnostics) {
    if (one.severity == Severity::kError) messages.push_back(one.message);
  }
  return messages;
}

TEST(Written, FaultsAreRefused) {
  const std::string volume = "volumes: [{name: v}]";
  const std::string set = "StatefulSet";
  for (const auto& [yaml, message] : std::vector<std::pair<std::string, std::string>>{
           {With("volumeMounts: [{name: data, mountPath: /d}]"),
            R"(containers[0].volumeMounts[0].name: Not found: "data")"},
           {With("volumeMounts: [{name: v}]", volume), "volumeMounts[0].mountPath: Required value"},
           {With("volumeMounts: [{name: v, mountPath: /d}, {name: v, mountPath: /d}]", volume),
            "must be unique"},
           {With("volumeMounts: [{name: v, mountPath: /d, subPath: /a}]", volume), "must be a relative path"},
           {With("", "volumes: [{name: v, configMap: {}}]"), "configMap.name: Required value"},
           {With("", "volumes: [{name: v, secret: {secretName: s, defaultMode: 644}}]"),
            "between 0 and 0777"},
           {With("", "volumes: [{name: v, hostPath: {path: /a, type: directory}}]"),
            R"(Unsupported value: "directory")"},
           {With("ports: [{containerPort: 1, name: prometheus-metrics}]"),
            "must be no more than 15 characters"},
           {With("ports: [{containerPort: 1, name: a}, {containerPort: 2, name: a}]"),
            R"(name: Duplicate value: "a")"},
           {With("env: [{value: a}]"), "env[0].name: Required value"},
           {With("env: [{name: A, value: a, valueFrom: {fieldRef: {fieldPath: spec.nodeName}}}]"),
            "when `value` is not empty"},
           {With("env: [{name: A, valueFrom: {fieldRef: {fieldPath: spec.bogus}}}]"),
            "field label not supported"},
           {With("env: [{name: A, valueFrom: {secretKeyRef: {name: My_Secret, key: k}}}]"),
            R"(Invalid value: "<hidden>")"},
           {With("envFrom: [{prefix: a}]"), "must specify one of: `configMapRef` or `secretRef`"},
           {With("livenessProbe: {periodSeconds: 5}"),
            "livenessProbe: Required value: must specify a handler type"},
           {With("livenessProbe: {httpGet: {port: 1}, tcpSocket: {port: 1}}"),
            "tcpSocket: Forbidden: may not specify more"},
           {With("livenessProbe: {tcpSocket: {port: 1}, successThreshold: 2}"), "must be 1"},
           {With("readinessProbe: {httpGet: {port: '8080'}}"), "must contain at least one letter"},
           {With("readinessProbe: {httpGet: {path: /}}"),
            "port: Invalid value: 0: must be between 1 and 65535"},
           {With("lifecycle: {preStop: {sleep: {seconds: 31}}}"),
            "less than terminationGracePeriodSeconds (30)"},
           {With("", "initContainers: [{name: i, image: i, readinessProbe: {}}]"),
            "without restartPolicy=Always"},
           {With("imagePullPolicy: always"), R"(supported values: "Always", "IfNotPresent", "Never")"},
           {With("securityContext: {privileged: true, allowPrivilegeEscalation: false}"),
            "cannot set `allow"},
           {With("", "dnsPolicy: None"), "must provide `dnsConfig`"},
           {With("", "restartPolicy: Never"), R"(Unsupported value: "Never": supported values: "Always")"},
           {With("", "activeDeadlineSeconds: 5"), "activeDeadlineSeconds in ReplicaSet is not Supported"},
           {With("", "", "minReadySeconds: 600"), "must be greater than minReadySeconds"},
           {With("", "restartPolicy: null", "", "Job"),
            R"(restartPolicy: Required value: valid values: "OnFailure", "Never")"},
           {With("", "", "completions: 1", "Job") + With("", "", "completions: 2", "Job"),
            "completions: Invalid value: 2: field is immutable"},
           {With("", "", "serviceName: a", set) + With("", "", "serviceName: b", set),
            "updates to statefulset spec"},
           {With("", "", "updateStrategy: {type: OnDelete, rollingUpdate: {}}", set),
            "only allowed for updateStrategy"},
           {With("", "", "suspend: true", "Job") + With("args: [a]", "", "suspend: true", "Job"),
            "field is immutable"},
           {ServiceWith("type: ExternalName, externalName: a, clusterIP: None"),
            "may not be set for ExternalName"},
           {ServiceWith("type: NodePort, ports: [{port: 1}]") +
                ServiceWith("ports: [{port: 1, nodePort: 30555}]"),
            "may not be used when `type`"},
           {CronJobWith("* * * * *", ""), "jobTemplate.spec.template.spec.restartPolicy: Required value"},
           {CronJobWith("0 * * * * *"), "expected exactly 5 fields, found 6"},
           {With("",
                 "hostNetwork: true, securityContext: {sysctls: [{name: net.ipv4.tcp_syncookies, value: "
                 "'1'}]}"),
            "may not be specified when 'hostNetwork' is true"},
           {CronJobWith("0 24 * * *"), "above maximum (23)"},
           {ServiceWith("selector: {a: b}"), "spec.ports: Required value"},
           {ServiceWith("ports: [{port: 1, name: a}, {port: 2}]"), "ports[1].name: Required value"},
           {ServiceWith("ports: [{port: 1, nodePort: 30000}]"), "may not be used when `type` is 'ClusterIP'"},
           {ServiceWith("ports: [{port: 1}], type: Loadbalancer"), R"(Unsupported value: "Loadbalancer")"},
           {ServiceWith("ports: [{port: 1}]") + ServiceWith("clusterIP: None"), "may not change once set"},
           {ClassOf("") + ClaimOf("1Gi", "k") + ClaimOf("2Gi", "k"), "must support resize"},
       }) {
    EXPECT_THAT(Refusals(yaml), ElementsAre(HasSubstr(message))) << yaml;
  }
}

TEST(Written, WhatIsValidPassesInALinkToo) {
  for (const std::string& yaml : {
           With("volumeMounts: [{name: data, mountPath: /d, subPath: a/b}]", "", kDataClaims, "StatefulSet"),
           With("env: [{name: a.b c, valueFrom: {fieldRef: {fieldPath: \"metadata.labels['a']\"}}}]",
                "dnsPolicy: Default, volumes: [{name: v, secret: {secretName: s, defaultMode: 0400}}]"),
           With("startupProbe: {httpGet: {port: web, scheme: HTTPS}, successThreshold: 0, failureThreshold: "
                "30}"),
           With("",
                "initContainers: [{name: i, image: i, restartPolicy: Always, readinessProbe: {grpc: {port: "
                "9}}}]"),
           With("resources: {limits: {cpu: null}, requests: {cpu: 1}}"),
           CronJobWith("*/5 0-6,23 ? JAN-jun mon"),
           With("env: [{name: A, value: null, valueFrom: {fieldRef: {fieldPath: spec.nodeName}}}]",
                "restartPolicy: null"),
           With("", "", "suspend: true", "Job") + With("", "nodeSelector: {a: b}", "suspend: true", "Job"),
           CronJobWith("@every 1h"),
           ServiceWith("clusterIP: None"),
           ServiceWith("ports: [{name: a, port: 53}, {name: b, port: 53, protocol: UDP, targetPort: dns}]"),
           Doc("v1", "Service",
               "metadata: {name: s, uid: s1}, spec: {type: NodePort, ports: [{port: 1, nodePort: 30000}]}") +
               ServiceWith("type: ClusterIP, ports: [{port: 1}]"),
           ClassOf("allowVolumeExpansion: true") + ClaimOf("1Gi", "k") + ClaimOf("2Gi", "k"),
       }) {
    EXPECT_THAT(Refusals(yaml), IsEmpty()) << yaml;
  }
}

TEST(Written, AFaultThatTheClusterHasAcceptedDoesNotStopAnUpdate) {
  EXPECT_THAT(
      Refusals(Workload("Deployment", "web", {.pod = "dnsPolicy: OfALaterRelease", .metadata = "uid: u"}) +
               Steps({"scale: {workload: deployment/web, replicas: 2}"})),
      IsEmpty());
}

}  // namespace
}  // namespace schedlab::test
