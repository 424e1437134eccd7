#include "share/share.h"

#include "answers/testing.h"

namespace schedlab::test {
namespace {

constexpr const char* kPool = R"(---
apiVersion: schedlab/v1
kind: NodePool
metadata: {name: general}
count: 3
allocatable: {cpu: 4, memory: 8Gi}
)";

Share Shared(const std::string& yaml, Hide hide = Hide::kSecrets, const RunOptions& options = {}) {
  return MakeShare(Start(yaml, options), {hide}).value();
}

std::string TextOf(const Share& share) { return share.scenario.files.at(0).text; }

std::string PodWith(const std::string& container, const std::string& metadata = "",
                    const std::string& spec = "") {
  return Doc("v1", "Pod",
             "metadata: {name: p" + Member(metadata) + "}, spec: {containers: [{name: c, image: app" +
                 Member(container) + "}]" + Member(spec) + "}");
}

std::string Deployment(const std::string& password, const std::string& more = "") {
  const std::string container = "image: acme/shop, env: [{name: P, value: " + password + "}]" + Member(more);
  return Workload("Deployment", "shop", {.spec = "replicas: 2", .container = container}).substr(4);
}

TEST(Share, ASecretSurvivesNowhere) {
  const std::string config = "kubescheduler.config.k8s.io/v1";
  for (const std::string& yaml : {
           Doc("v1", "Secret", "metadata: {name: hunter2}, stringData: {name: hunter2}"),
           Doc("v1", "SecretList", "items: [{metadata: {name: s}, data: {image: hunter2}}]"),
           Doc("v1", "List", "metadata: {continue: hunter2}, items: [{kind: Secret, data: {a: hunter2}}]"),
           Doc("v1", "Secert", "metadata: {name: s, annotations: {a: hunter2}}, stringData: {name: hunter2}"),
           Doc("v1", "ConfigMap", "metadata: {name: c}, data: {name: hunter2}"),
           Doc("example.com/v1", "Service", "metadata: {name: c}, spec: {replicas: 1, name: hunter2}"),
           Doc("v1", "Config", "users: [{name: me, user: {token: hunter2}}]"),
           PodWith("env: [{name: A, value: hunter2}], command: [hunter2], args: [--key=hunter2]"),
           PodWith("env: [{name: A, value: 271828}], args: [271828]"),
           PodWith("env: {NAME: hunter2}, value: hunter2, resources: {env: [{name: A, value: hunter2}]}"),
           PodWith("livenessProbe: {httpGet: {path: /hunter2, port: 80, httpHeaders: [{name: A, value: "
                   "hunter2}]}}"),
           PodWith("lifecycle: {preStop: {exec: {command: [hunter2]}}}"),
           PodWith("", "annotations: {name: hunter2}, managedFields: [{fieldsV1: {'k:hunter2': {}}}]"),
           PodWith("", R"(annotations: {kubectl.kubernetes.io/last-applied-configuration: '{"spec":)"
                       R"({"containers":[{"name":"c","args":["hunter2"]}]}}'})"),
           PodWith("",
                   "annotations: {kubectl.kubernetes.io/last-applied-configuration: '{\"name\": \"hunter2'}"),
           PodWith("", "", "volumes: [{name: v, csi: {driver: d, volumeAttributes: {name: hunter2}}}]"),
           PodWith("", "", "volumes: [{name: v, gitRepo: {repository: 'https://me:hunter2@git'}}]"),
           PodWith("<<: {name: hunter2}, name: c"),
           PodWith("tty: &hunter2 false"),
           PodWith("") + "# hunter2\n",
           PodWith("") + "---\nPASSWORD=hunter2\n",
           PodWith("") + "---\nname: hunter2\n",
           PodWith("") + "---\nname: 'hunter2\n",
           std::string("---\napiVersion: v1\nkind: Secret\ntype: hunter2\nkind: Pod\n"),
           Doc("storage.k8s.io/v1", "StorageClass",
               "metadata: {name: s}, provisioner: p, parameters: {pool: hunter2}, mountOptions: [hunter2]"),
           WithSteps("{apply: {apiVersion: v1, kind: Secret, data: {name: hunter2}}}, {apply: [" +
                     Deployment("hunter2") + "]}"),
           Config("profiles: [{pluginConfig: [{name: Mine, args: {name: hunter2}}]}]"),
           Config("extenders: [{urlPrefix: 'https://me:hunter2@host', tlsConfig: {keyData: hunter2A}}]"),
           Doc("v1", "ConfigMap",
               "metadata: {name: c}, data: {other: hunter2, config: \"apiVersion: " + config +
                   "\\nkind: KubeSchedulerConfiguration # hunter2\\n\"}"),
       }) {
    for (const Hide hide : {Hide::kSecrets, Hide::kSecretsAndNames}) {
      const Share share = Shared(kPool + yaml, hide);
      EXPECT_THAT(ToJson(share.scenario), AllOf(Not(HasSubstr("hunter2")), Not(HasSubstr("271828")))) << yaml;
    }
  }
}

TEST(Share, ACredentialInsideANameSurvivesNowhere) {
  const std::string yaml =
      Doc("v1", "Node", "metadata: {name: a}, status: {images: [{names: ['me:hunter2@registry/app:1']}]}") +
      PodWith("ports: [{containerPort: 1, hostPort: 1, hostIP: 27.182.8.1}], env: [{name: A=hunter2}]",
              "annotations: {'https://me:hunter2@host/': x}",
              "initContainers: [{name: i, image: 'registry/app:1?token=hunter2'}], volumes: ["
              "{name: a, azureDisk: {diskURI: 'https://blob/x?sig=hunter2'}}, "
              "{name: b, rbd: {monitors: [hunter2], image: hunter2, pool: hunter2, user: hunter2, keyring: "
              "hunter2}}]") +
      Config(
          "extenders: [{urlPrefix: 'https://host/hunter2', filterVerb: 'filter?token=hunter2', "
          "bearerToken: hunter2, tlsConfig: {password: hunter2}}]");
  const Share share = Shared(yaml);
  EXPECT_THAT(ToJson(share.scenario), AllOf(Not(HasSubstr("hunter2")), Not(HasSubstr("182"))));
  EXPECT_THAT(share.differences, IsEmpty());
}

TEST(Share, WhatIsOnlyComparedStillComparesAlike) {
  const auto second_fits = [](const std::string& one, const std::string& other) {
    const auto pod = [](const std::string& name, const std::string& spec) {
      return Doc("v1", "Pod", "metadata: {name: " + name + "}, spec: {" + spec + "}");
    };
    const Share share = Shared(Node("a") + pod("p", one) + pod("q", other));
    EXPECT_THAT(share.differences, IsEmpty());
    return share.result.pods.at(1).status == PodOutcome::kScheduled;
  };
  const auto port = [](const std::string& address) {
    return "containers: [{name: c, image: i, ports: [{containerPort: 1, hostPort: 1, hostIP: " + address +
           "}]}]";
  };
  const auto disk = [](const std::string& members) {
    return "containers: [{name: c, image: i}], volumes: [{name: v, rbd: {monitors: [m], " + members + "}}]";
  };
  EXPECT_TRUE(second_fits(port("10.0.0.1"), port("10.0.0.2")));
  EXPECT_FALSE(second_fits(port("10.0.0.1"), port("10.0.0.1")));
  EXPECT_FALSE(second_fits(port("10.0.0.1"), port("0.0.0.0")));
  EXPECT_TRUE(second_fits(disk("image: a"), disk("image: b")));
  EXPECT_FALSE(second_fits(disk("image: a"), disk("image: a, pool: rbd")));
}

TEST(Share, AMalformedValueIsStillRefused) {
  const Share share = Shared(kPool + Pod("Upper") + Pod("p", {.labels = "a: 'b c'"}) +
                             Pod("q", {.requests = "memory: 1GB"}) + Pod("r", {.requests = "cpu: hunter2"}));
  EXPECT_THAT(TextOf(share), AllOf(Not(HasSubstr("Upper")), HasSubstr("1GB"), Not(HasSubstr("hunter2"))));
  ASSERT_EQ(share.result.pods.size(), 4);
  for (const PodResult& pod : share.result.pods) EXPECT_EQ(pod.status, PodOutcome::kRejected);
}

TEST(Share, KeepsTheObjectsOfABareList) {
  const Share share = Shared(Node("a") + "---\n[" + Deployment("hunter2") + "]\n");
  EXPECT_THAT(TextOf(share), Not(HasSubstr("hunter2")));
  EXPECT_EQ(share.result.pods.size(), 2);
}

TEST(Share, ManagedFieldsGoFromJsonToo) {
  const Share share = Shared(
      R"({"apiVersion":"v1","kind":"Node","metadata":{"name":"a","managedFields":[{"manager":"hunter2"}]}})");
  EXPECT_EQ(
      TextOf(share),
      "{\n \"apiVersion\": \"v1\",\n \"kind\": \"Node\",\n \"metadata\": {\n  \"name\": \"a\"\n }\n}\n");
}

TEST(Share, KeepsTheLayoutAndSaysWhatItHid) {
  const Share share = Shared(R"(# Ours.
apiVersion: v1
kind: Pod
metadata:
  name: p
  labels: {beta: "no", version: "1.10"}
  annotations: {owner: me, controller.kubernetes.io/pod-deletion-cost: "-3"}
spec:
  containers:
  - name: c
    image: app:1
    args: [me, "", you]
---
{apiVersion: v1, kind: Secret}
---
{apiVersion: v1, kind: Endpoints}
)");
  EXPECT_EQ(TextOf(share), R"(apiVersion: v1
kind: Pod
metadata:
  name: p
  labels: {beta: "no", version: "1.10"}
  annotations: {owner: hidden-1, controller.kubernetes.io/pod-deletion-cost: "-3"}
spec:
  containers:
    - name: c
      image: app:1
      args: [hidden-1, "", hidden-2]
)");
  EXPECT_EQ(ToString(share.hidden),
            "1 Secret left out, 1 object that scheduling does not read left out, 2 values replaced, comments "
            "removed");
}

TEST(Share, AFileWithNothingToHideIsUntouched) {
  const std::string yaml = kPool + Pod("p");
  EXPECT_EQ(TextOf(Shared(yaml)), yaml);
  EXPECT_EQ(ToString(Shared(yaml).hidden), "");
}

TEST(Share, EqualTemplatesStayEqualAndDifferentOnesDifferent) {
  const auto pods_after = [](const std::string& before, const std::string& after) {
    const Share share = Shared(kPool + ("---\n" + before + "\n") + WithSteps("{apply: " + after + "}"));
    EXPECT_THAT(share.differences, IsEmpty());
    return share.result.pods.size();
  };
  EXPECT_EQ(pods_after(Deployment("one"), Deployment("one")), 2);
  EXPECT_EQ(pods_after(Deployment("one"), Deployment("two")), 4);
  EXPECT_EQ(pods_after(Deployment("hidden-2"), Deployment("two")), 4);
  // What the server would fill in is no change.
  EXPECT_EQ(pods_after(Deployment("one", "startupProbe: {grpc: {port: 1}}"),
                       Deployment("one", "startupProbe: {grpc: {port: 1}, periodSeconds: 10}")),
            2);
  EXPECT_EQ(pods_after(Deployment("one", "startupProbe: {grpc: {port: 1}}"),
                       Deployment("one", "startupProbe: {grpc: {port: 1}, periodSeconds: 9}")),
            4);
  EXPECT_EQ(pods_after(Deployment("one", "readinessProbe: {httpGet: {port: 80}}"),
                       Deployment("one",
                                  "readinessProbe: {httpGet: {port: 80, path: /, scheme: HTTP}}, "
                                  "terminationMessagePath: /dev/termination-log, imagePullPolicy: Always")),
            2);
}

TEST(Share, TheLastAppliedAnnotationStillRemovesAField) {
  const std::string live = R"(---
apiVersion: v1
kind: Node
metadata:
  name: a
  uid: u
  labels: {old: x}
  annotations:
    kubectl.kubernetes.io/last-applied-configuration: '{"metadata":{"labels":{"old":"x"},"annotations":{"k":"hunter2"}}}'
status: {allocatable: {cpu: 1, memory: 1Gi, pods: 9}}
)";
  const std::string yaml =
      live + Doc("v1", "Node", "metadata: {name: a}") + Pod("p", {.spec = "nodeSelector: {old: x}"});
  for (const Hide hide : {Hide::kSecrets, Hide::kSecretsAndNames}) {
    const Share share = Shared(yaml, hide);
    EXPECT_EQ(share.result.pods.at(0).status, PodOutcome::kUnschedulable);
    EXPECT_THAT(share.differences, IsEmpty());
  }
}

TEST(Share, NamesThatFollowFromOthersStillDo) {
  const std::string yaml =
      WithSteps(
          "{drain: {node: general-1}}, {scale: {workload: sts/ledger, replicas: 3}}, "
          "{taint: {nodes: {schedlab/pool: general}, add: 'acme.com/lock=vault:NoSchedule'}}, "
          "{delete: {pod: ledger-0}}, {expect: {pod: ledger-0, message: untolerated}}") +
      kPool + Node("ip-10-20-30-40", "", "cpu: 1, memory: 1Gi, pods: 0") +
      Doc("apps/v1", "StatefulSet",
          "metadata: {name: ledger}, spec: {replicas: 2, selector: {matchLabels: {team: acme}}, "
          "template: {metadata: {labels: {team: acme}}, spec: {containers: [{name: c, image: "
          "123456789012.ecr.example/ledger}]}}}");
  const Share share = Shared(yaml, Hide::kSecretsAndNames, {.default_namespace = "payroll"});
  EXPECT_THAT(share.differences, IsEmpty());
  ASSERT_EQ(share.result.steps.size(), 5);
  for (const StepResult& step : share.result.steps) EXPECT_FALSE(step.failed) << step.message;
  for (const char* name :
       {"general", "ledger", "acme", "vault", "payroll", "10-20", "123456789012", "test.yaml"})
    EXPECT_THAT(ToJson(share.scenario), Not(HasSubstr(name)));
}

TEST(Share, TheSelectionFollowsAPodWhoseHashChanges) {
  const std::string yaml = kPool + ("---\n" + Deployment("one"));
  const std::string chosen = Schedule(yaml).pods.at(1).name;
  const Share share = MakeShare(Start(yaml), {.selected_pod = "default/" + chosen}).value();
  EXPECT_NE(share.result.pods.at(1).name, chosen);
  EXPECT_EQ(share.scenario.selected_pod, "default/" + share.result.pods.at(1).name);
}

TEST(Share, SaysWhenTheOutcomeDiffers) {
  const std::string workload = kPool + ("---\n" + Deployment("one") + "\n");
  const std::string pod = Schedule(workload).pods.at(0).name;
  EXPECT_THAT(Shared(workload + WithSteps("{delete: {pod: " + pod + "}}")).differences,
              Contains(AllOf(HasSubstr("step 1"), HasSubstr("fails"))));
  EXPECT_THAT(Shared(workload + "---\na: 'b\n").differences,
              ElementsAre("errors of the kind syntax: 0 instead of 1"));

  // Gt cannot compare a number that has been taken for a name.
  const std::string large =
      Node("a", "size: '20000000000'") +
      Pod("p",
          {.spec =
               "affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: "
               "{nodeSelectorTerms: [{matchExpressions: [{key: size, operator: Gt, values: ['1']}]}]}}}"});
  EXPECT_THAT(Shared(large).differences, IsEmpty());
  EXPECT_THAT(Shared(large, Hide::kSecretsAndNames).differences,
              ElementsAre("default/p is Unschedulable instead of Scheduled on a"));
}

TEST(Share, RecordsTheReleaseAndSeedInForce) {
  const SharedScenario plain = Shared(kPool).scenario;
  EXPECT_EQ(plain.kubernetes, "1.34");
  EXPECT_EQ(plain.seed, 1);
  const SharedScenario chosen =
      Shared(Doc("schedlab/v1", "Scenario", "kubernetes: '1.32', seed: 7")).scenario;
  EXPECT_EQ(chosen.kubernetes, "1.32");
  EXPECT_EQ(chosen.seed, 7);
  EXPECT_TRUE(HasErrors(Shared(Doc("schedlab/v1", "Scenario", "kubernetes: '1.2'")).result.diagnostics));
}

TEST(Share, CanBeCancelled) {
  std::string yaml = kPool;
  for (int i = 0; i < 300; ++i) yaml += Pod("p" + std::to_string(i));
  EXPECT_FALSE(MakeShare(Start(yaml), {}, [](size_t, size_t) { return false; }));
}

}  // namespace
}  // namespace schedlab::test
