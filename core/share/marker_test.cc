// Plants a marker in each position of each kind, whole and broken, and looks for it in all that is shared or
// said.
#include <fmt/ranges.h>
#include <regex.h>

#include <random>

#include "answers/check.h"
#include "api/manifest.h"
#include "result/json.h"
#include "share/plant_testing.h"
#include "testing/scenario.h"

namespace schedlab::share {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

constexpr uint32_t kSeed = 20261231;
// Sanitizers look for faults of memory, to which a share of the positions leads as well.
#ifdef SCHEDLAB_SANITIZE
constexpr size_t kOneIn = 8;
#else
constexpr size_t kOneIn = 1;
#endif
constexpr std::string_view kMarker = "zqmarker";
constexpr std::string_view kNumber = "918273645";

// What follows is written from what scheduling reads, and not from the list that links are made by. A pattern
// is the end of a path. Tests are not optimized, so std::regex would take much of their time.
regex_t Endings(std::string_view patterns) {
  const std::string any =
      fmt::format(R"((^|\.)({})(\[\]|\.\*)*$)", api::Join(api::Split(patterns, " "), "|"));
  regex_t compiled;
  EXPECT_EQ(regcomp(&compiled, any.c_str(), REG_EXTENDED | REG_NOSUB), 0);
  return compiled;
}

bool Ends(const std::string& path, const regex_t& endings) {
  return regexec(&endings, path.c_str(), 0, nullptr, 0) == 0;
}

bool HoldsName(const std::string& path) {
  static const regex_t kNames = Endings(
      R"(metadata\.(name|namespace|generateName|labels) ownerReferences\[\]\.(kind|name) claimRef\.(name|namespace) )"
      R"(kind (initC|c)ontainers\[\]\.(name|image) (initC|c)ontainerStatuses\[\]\.name images\[\]\.names )"
      R"(matchLabels (matchExpressions|matchFields|matchLabelExpressions)\[\]\.(key|values) (mis)?matchLabelKeys )"
      R"(namespaces topologyKeys? nodeSelector spec\.selector (taints|tolerations)\[\]\.(key|value) )"
      R"((node|nominatedNode|scheduler|priorityClass|runtimeClass|storageClass|volumeAttributesClass|volume)Name )"
      R"(schedulingGates\[\]\.name volumes\[\]\.name persistentVolumeClaim\.claimName csi\.driver drivers\[\]\.name )"
      R"((volumeMounts|volumeDevices|ports)\[\]\.name targetPort )"
      R"(serviceAccount(Name)? scaleTargetRef\.name managedBy onExitCodes\.containerName )"
      R"(resourceClaim(Template)?Name (resourceClaims|claims|resourceClaimStatuses)\[\]\.(name|request) )"
      R"(requestMappings\[\]\.\w+Name annotations\.resource\.kubernetes\.io/pod-claim-name )"
      R"((opaque|spec|deviceSelector|results\[\]|status\.devices\[\])\.driver deviceClassName extendedResourceName )"
      R"((deviceSelector|results\[\]|status\.devices\[\])\.(pool|device) pool\.name results\[\]\.request )"
      R"((spec\.devices|requests|firstAvailable|sharedCounters)\[\]\.name counterSet attributes\.\*\.string )"
      R"((constraints|config)\[\]\.requests (match|distinct)Attribute binding(Failure)?Conditions taint\.(key|value) )"
      R"(reservedFor\[\]\.(apiGroup|resource|name) devices\[\]\.conditions\[\]\.type )"
      R"(requirements\[\]\.(key|values) nodeClassRef\.(group|name) )"
      R"(DumpReport\.(namespace|forbidden|inOneNamespace|absent) )"
      R"(provisioner attacher persistentVolumeName handler declaredFeatures updateRevision )"
      R"(annotations\.(volume\.beta\.kubernetes\.io/storage-class|volume\.kubernetes\.io/selected-node) )"
      R"(annotations\.machine\.openshift\.io/machine annotations\.cluster-autoscaler\.kubernetes\.io/safe-to-evict-local-volumes )"
      R"(annotations\.storage\.alpha\.kubernetes\.io/migrated-plugins annotations\.pv\.kubernetes\.io/provisioned-by )"
      R"((enabled|disabled|pluginConfig|resources|managedResources|predicates|priorities)\[\]\.name )"
      R"(ignoredResources ignoredResourceGroups (present|absent|affinity|antiAffinity)Labels(Preference)? )"
      R"(argument\.\w+\.labels? NodePool\.(zones|labels) configMap addNodes\.(pool|like|zone) )"
      R"(steps\[\]\.\w+\.(nodes?|pods?|pool|namespace|workloads?|object|add|remove|set|onNodes|notOnNodes|message) )"
      R"(trace\.columns\.\w+ policies\[\]\.name groupBy sweep\.(object|field|values) )"
      R"(StandIn\w+\.\w+\[\]\.(pods|podNames|nodes|nodeNames|reason|allow|reject|evict|spare))");
  return Ends(path, kNames);
}

// Maps whose keys are names.
bool HasNamedKeys(const std::string& path) {
  static const regex_t kMaps = Endings(
      R"(labels matchLabels nodeSelector spec\.selector requests limits capacity allocatable allocatedResources )"
      R"(overhead podFixed max min default defaultRequest maxLimitRequestRatio disruptedPods maxSkew set )"
      R"(nodes? pods onNodes notOnNodes allow reject evict spare spec\.hard status\.used )"
      R"(attributes counters consumedCapacity workloads featureGates trace\.units)");
  return Ends(path, kMaps);
}

bool HoldsNumber(const std::string& path) {
  static const regex_t kNumbers = Endings(
      R"(requests limits capacity allocatable allocatedResources overhead podFixed max min default defaultRequest )"
      R"(maxLimitRequestRatio maximumVolumeSize priority PriorityClass\.value spec\.terminationGracePeriodSeconds )"
      R"(tolerationSeconds containerPort hostPort weight maxSkew minDomains restartCount sizeBytes count replicas )"
      R"(maxSurge maxUnavailable minAvailable partition start disruptionsAllowed parallelism completions succeeded )"
      R"(active kubeletVersion percentageOfNodesToScore pod\w+BackoffSeconds qps burst minCandidateNodes\w+ )"
      R"(ports\[\]\.(port|nodePort|targetPort) sleep\.seconds minReadySeconds progressDeadlineSeconds )"
      R"(hardPodAffinity\w+ bindTimeoutSeconds utilization score prioritize httpTimeout kubernetes seed quorum atLeast atMost )"
      R"(backoffLimit(PerIndex)? maxFailedIndexes onExitCodes\.values status\.failed expectedPods (min|max)Replicas )"
      R"(attributes\.\*\.int (capacity|counters)\.\*\.value validValues step consumedCapacity pool\.generation resourceSliceCount )"
      R"(NodePool\.price budgets\[\]\.nodes runAsUser activeDeadlineSeconds spec\.hard status\.used )"
      R"(Load\.(daily|duration|gangSize) trace\.columns\.\w+ policies\[\]\.name seeds sweep\.values )"
      R"(metadata\.generation scheduled ready unschedulable gated preempted evicted)");
  return Ends(path, kNumbers);
}

// Whether Kubernetes' own message may quote what is there, whatever its form.
bool IsRead(const std::string& path) {
  static const regex_t kOthers = Endings(
      R"(operator effect protocol restartPolicy action preemptionPolicy whenUnsatisfiable node\w+Policy os\.name )"
      R"(accessModes volumeMode volumeBindingMode type podManagementPolicy completionMode unhealthyPodEvictionPolicy )"
      R"(podReplacementPolicy onPodConditions\[\]\.status )"
      R"(allocationMode expression attributes\.\*\.version config\[\]\.source shareID )"
      R"(scopes scopeName uid apiVersion resourceLock defaultingType)");
  return HoldsName(path) || HasNamedKeys(path) || HoldsNumber(path) || Ends(path, kOthers);
}

bool IsKubernetesOwn(const std::string& message) {
  return std::ranges::any_of(
      std::array{"Invalid value", "Unsupported value", "Duplicate value", " is invalid", " is forbidden"},
      [&](const char* words) { return message.find(words) != std::string::npos; });
}

struct Planting {
  std::string_view value;  // In JSON.
  bool (*may_stay)(const std::string& path);
  bool is_address = false;  // Then no message has it.
};

bool Never(const std::string&) { return false; }
bool IsProse(const std::string& path) { return path.ends_with("].reason") || path.ends_with(".message"); }
bool IsProseOfOurs(const std::string& path) { return IsProse(path) && HoldsName(path); }
bool HoldsNames(const std::string& path) { return HoldsName(path) && HoldsName(path + "[]"); }
bool MayHoldName(const std::string& path) { return HoldsName(path + ".name") || HasNamedKeys(path); }

// Every position gets the first three, and two of the others.
constexpr auto kPlantings = std::to_array<Planting>({
    {R"("zqmarker")", HoldsName},
    {R"("Bearer zqmarker==")", IsProseOfOurs},
    {"918273645", HoldsNumber},
    {R"("https://me:zqmarker@host/a")", Never, true},
    {R"("me:zqmarker@host/a:1")", Never, true},
    {R"("host/a:1?key=zqmarker")", Never, true},
    {R"(["zqmarker"])", HoldsNames},
    {R"([["zqmarker"]])", Never},
    {R"({"name": "zqmarker"})", MayHoldName},
    {R"({"zqmarker": 1, "zqmarker": null})", HasNamedKeys},
    {R"({"a zqmarker": "b", "a zqmarker": {"c": 1}})", Never},
    {R"({"me:zqmarker@host": "a"})", Never, true},
    {R"({"Image": {"name": "zqmarker", "replicas": 918273645}})", Never},
});
constexpr size_t kAlways = 3;

bool HasMarker(std::string_view text) {
  return text.find(kMarker) != std::string_view::npos || text.find(kNumber) != std::string_view::npos;
}

// So that pods are tried and fail, lints speak, and steps find their targets.
Workspace Surroundings() {
  Workspace workspace;
  workspace.Put(
      {"around.yaml", test::Node("a", "disk: ssd", "cpu: 1, memory: 8Gi, pods: 9",
                                 "taints: [{key: k, effect: NoSchedule}]") +
                          test::Pod("other", {.labels = "app: a", .spec = "nodeSelector: {disk: hdd}"})});
  return workspace;
}

// Where the marker of `text` comes out, though it should not.
std::vector<std::string> Leaks(const std::string& text, const std::string& path, bool may_quote) {
  static const Workspace kAround = Surroundings();
  Workspace workspace = kAround;
  workspace.Put({"home/zqmarker/in.yaml", text});
  const RunOptions options{.legacy = true};
  const Share share = MakeShare(Run(workspace, options), {}).value();
  std::vector<std::string> leaks;
  const auto look = [&](std::string_view where, const std::string& output) {
    if (HasMarker(output)) leaks.push_back(fmt::format("{} in {}: {}", path, where, output.substr(0, 600)));
  };
  // A link is the shared file, deflated. The page exports these three.
  look("the shared file", ToJson(share.scenario));
  look("the Markdown", ToMarkdown(share.result, ""));
  look("the result", ToJson(share.result));
  for (const std::string& difference : share.differences) {
    if (!may_quote) look("a difference", difference);
  }
  // A check has all the diagnostics of a run.
  const CheckResult check = Check(workspace, options).value();
  for (const Diagnostic& one : check.diagnostics) {
    if (!may_quote || !IsKubernetesOwn(one.message)) look("a diagnostic", one.message + " @" + one.field);
  }
  for (const CheckCase& one : check.cases) {
    if (!may_quote) look("a case", one.message);
  }
  return leaks;
}

class Markers : public testing::TestWithParam<std::string_view> {};

TEST_P(Markers, ComeOutOfNoPosition) {
  std::mt19937 random(kSeed);  // NOLINT(bugprone-random-generator-seed): a test must repeat.
  const std::vector<Site> sites = SitesOf(GetParam());
  ASSERT_GE(sites.size(), GetParam() == "Autoscaler" ? 3U : GetParam() == "DumpReport" ? 9U : 11U);
  std::vector<std::string> leaks;
  for (size_t at = 0; at < sites.size(); at += kOneIn) {
    const Site& site = sites[at];
    // The pod's own positions are all tried, so of each workload's copy of them a share will do.
    if (site.path.find("template.spec.") != std::string::npos && random() % 8 != 0) continue;
    const bool is_read = IsRead(site.path) || IsRead(site.path + ".name");
    const auto other = [&] { return kAlways + (random() % (kPlantings.size() - kAlways)); };
    // Most of the time goes into starting runs. So where nothing is read, the objects share one, each under a
    // name of its own. A run takes only one Scenario and one configuration.
    std::string together;
    const auto run = [&](const std::string& text, bool may_quote) {
      for (std::string& leak : Leaks(text, site.path, may_quote)) leaks.push_back(std::move(leak));
    };
    for (const size_t i : {size_t{0}, size_t{1}, size_t{2}, other(), other()}) {
      const Planting& planting = kPlantings[i];
      if (planting.may_stay(site.path)) continue;
      const std::string text = Wrap(Plant(site, planting.value), site, random());
      if (is_read || api::FindKind(site.kind) == nullptr || text.find("Scenario") != std::string::npos) {
        run(text, is_read && !planting.is_address);
      } else {
        together +=
            api::Join(api::Split(text, R"("name": "x")"), fmt::format(R"("name": "x{}")", together.size()));
      }
    }
    if (!together.empty()) run(together, false);
  }
  EXPECT_THAT(leaks, IsEmpty()) << fmt::format("{}", fmt::join(leaks, "\n"));
}

TEST_P(Markers, ComeOutOfNoBrokenText) {
  constexpr auto kSlips =
      std::to_array<std::string_view>({"*", "&", "!",  "!!int ", "\"", "\"\\",    "'",   "@", "%",  "\t",
                                       "{", "[", ", ", ": ",     "\n", "\n---\n", "\n%", "|", "# ", "“"});
  std::mt19937 random(kSeed);  // NOLINT(bugprone-random-generator-seed): a test must repeat.
  const std::vector<Site> sites = SitesOf(GetParam());
  std::vector<std::string> leaks;
  for (int round = 0; round < 60; ++round) {
    const Site& site = sites[random() % sites.size()];
    if (IsRead(site.path) || IsRead(site.path + ".name")) continue;
    std::string text = AsBlockYaml(Plant(site, R"("zqmarker")"));
    const size_t marker = text.find(kMarker);
    ASSERT_NE(marker, std::string::npos) << text;
    const size_t line = text.rfind('\n', marker) + 1;
    switch (random() % 4) {
      case 0:
        text.resize(marker + kMarker.size());
        break;
      case 1:
        text.erase(line, marker - line);
        break;
      default:
        text.insert(marker, kSlips[random() % kSlips.size()]);
    }
    for (std::string& leak : Leaks(text, site.path, false)) leaks.push_back(std::move(leak));
  }
  EXPECT_THAT(leaks, IsEmpty());
}

INSTANTIATE_TEST_SUITE_P(Kinds, Markers, testing::ValuesIn(KindsToPlantIn()),
                         [](const auto& kind) { return std::string(kind.param); });

// The positions of a pod from which a plain marker gets into a link, if these fields are put on the list too.
std::vector<std::string> LeaksWith(const std::string& more_fields) {
  const std::string text = api::ReadFields() + more_fields;
  const document::Schemas fields(text);
  std::vector<std::string> paths;
  for (const Site& site : SitesOf("Pod")) {
    Names names(false);
    const api::Manifest manifest = api::ReadManifest("", Plant(site, kPlantings[0].value));
    if (HasMarker(Hider(names, fields).HideFile(*manifest.trees.front(), {})) && !HoldsName(site.path))
      paths.push_back(site.path);
  }
  return paths;
}

TEST(MarkerSearch, FindsAFieldThatIsWronglyOnTheList) {
  EXPECT_THAT(LeaksWith(""), IsEmpty());
  EXPECT_THAT(LeaksWith("AzureSource diskURI:name"), ElementsAre("Pod.spec.volumes[].azureDisk.diskURI"));
  EXPECT_THAT(LeaksWith("Container env:[]EnvVar EnvVar value:labelValue"),
              ElementsAre("Pod.spec.containers[].env[].value", "Pod.spec.initContainers[].env[].value"));
}

}  // namespace
}  // namespace schedlab::share
