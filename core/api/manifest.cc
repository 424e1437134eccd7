#include "api/manifest.h"

#include <fmt/format.h>

#include <ranges>
#include <set>
#include <span>

#include "api/custom_workload.h"
#include "api/device_versions.h"
#include "api/dump_report.h"
#include "api/forms.h"
#include "api/karpenter.h"
#include "api/kindless.h"
#include "api/load.h"
#include "api/names.h"
#include "api/node_pool.h"
#include "api/type_meta.h"
#include "cel/text.h"
#include "document/csv.h"
#include "document/mistakes.h"
#include "document/parse.h"
#include "document/readers.h"
#include "document/schema.h"
#include "document/text.h"

namespace schedlab::api {
namespace {

using document::Type;
using document::Value;

// Kinds that are skipped although they can change the answer.
constexpr auto kUnmodelled = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"MutatingAdmissionPolicy", "the policy could change pods before they are scheduled"},
    {"ValidatingWebhookConfiguration", "a webhook could refuse pods that schedlab admits"},
    {"ValidatingAdmissionPolicy", "the policy could refuse pods that schedlab admits"},
});

// Whether it has a number of replicas, or containers, near its top.
bool LooksLikeWorkload(Value spec, int depth = 4) {
  if (spec["replicas"].type() == Type::kNumber || spec["instances"].type() == Type::kNumber ||
      spec["containers"].type() == Type::kList)
    return true;
  return depth > 0 && std::any_of(spec.begin(), spec.end(), [&](Value part) {
           return part.type() >= Type::kList && LooksLikeWorkload(part, depth - 1);
         });
}

bool IsContent(Value member) { return member.type() >= Type::kList && member.key() != "metadata"; }

// Empty unless it is a kustomization or a chart's Chart.yaml.
std::string_view ToolThatRenders(Value value, TypeMeta type) {
  if (type.api_version.starts_with("kustomize.config.k8s.io/") ||
      (type.kind == "Kustomization" && type.api_version.empty()))
    return "kubectl kustomize";
  if (!type.kind.empty() || value["metadata"].exists()) return {};
  if (value["resources"].type() == Type::kList || value["bases"].type() == Type::kList)
    return "kubectl kustomize";
  return value["name"].exists() && value["version"].exists() && type.api_version.starts_with('v')
             ? "helm template"
             : "";
}

class Reader {
 public:
  // `all` is an object, or a list of them.
  Reader(Manifest& manifest, Value all, bool pasted, ForEach for_each = OneByOne)
      : manifest_(manifest), all_(all), pasted_(pasted), for_each_(std::move(for_each)) {}

  // `implied` is what a typed list says of its items.
  void Read(Value value, TypeMeta implied = {}) {
    // As `jq .items` gives them.
    if (value.type() == Type::kList && (value.size() == 0 || (*value.begin()).type() == Type::kMap)) {
      ReadItems(value, implied);
      return;
    }
    if (value.type() != Type::kMap) {
      Report(value, "not-an-object", "expected a Kubernetes object, with an apiVersion and a kind");
      return;
    }
    const TypeMeta type = TypeMeta::Of(value, implied);
    if (HasTwoKinds(value)) {
      Report(value["kind"], "duplicate-key",
             "a second `kind` in one document: is a `---` missing above this object?");
    } else if (const std::string_view tool = ToolThatRenders(value, type); !tool.empty()) {
      Report(value, "not-rendered",
             fmt::format("this is no object, but input for `{}`; give its folder to the command, or "
                         "give what that tool prints",
                         tool));
    } else if (type.kind.empty()) {
      ReportNoKind(value);
    } else if (type.kind == "Status" && value["status"].text() == "Failure") {
      Report(document::Nearest(value, "message"), "not-an-object",
             "this is an error from the API server, which has exported nothing");
    } else if (IsList(value, type.kind)) {
      if (const Value next = value["metadata"]["continue"]; !next.text().empty())
        Report(next, "partial-list", "this is one page of a longer list", Severity::kWarning);
      if (!value["items"].exists() && std::any_of(value.begin(), value.end(), IsContent))
        Report(value, "not-an-object", "the list has no `items`, and nothing else in it is read",
               Severity::kWarning);
      ReadItems(value["items"], type.OfItems());
    } else {
      ReadObject(value, type);
    }
  }

 private:
  static constexpr size_t kBatch = 512;

  struct Reading {
    std::optional<DecodedObject> object;
    Diagnostics diagnostics;
  };

  void ReportNoKind(Value value) {
    // `helm template` prints this above the manifests of a chart from a registry.
    if (value.size() == 2 && value["Pulled"].exists() && value["Digest"].exists()) return;
    // A support archive has many such, of kinds that would be skipped.
    if (const std::string file = value.position().file;
        value["metadata"]["uid"].exists() && document::Has(file, "/") && !value["apiVersion"].exists()) {
      return Report(value, "no-kind",
                    "the object is skipped: it has no kind, and its folder names none that schedlab reads",
                    Severity::kNote);
    }
    Report(value, "not-an-object",
           value["items"].exists() ? "the list has no kind, which kubectl writes last: is the file cut off?"
                                   : "the object has no kind");
    Proofread(value);
  }

  bool NeedsProofreading(Value value) const { return pasted_ && !value["metadata"]["uid"].exists(); }

  void Proofread(Value value) {
    if (NeedsProofreading(value)) document::ReportPasted(value, manifest_.diagnostics);
  }

  void ReadItems(Value items, TypeMeta implied) {
    if (items.type() != Type::kList && !items.is_null()) {
      Report(items, "wrong-type", "items: expected a list");
      return;
    }
    if (items.size() > kBatch) return ReadManyItems({items.begin(), items.end()}, implied);
    for (const Value item : items) {
      if (!item.is_null()) Read(item, implied);
    }
  }

  // The batches are the same for any threads, since a pod shares its spec only within one.
  void ReadManyItems(const std::vector<Value>& items, TypeMeta implied) {
    std::vector<std::vector<Reading>> batches(((items.size() - 1) / kBatch) + 1);
    for_each_(batches.size(), [&](size_t batch) {
      const Pod* before = nullptr;
      batches[batch].reserve(kBatch);
      for (const Value item : std::span(items).subspan(batch * kBatch) | std::views::take(kBatch)) {
        Reading& reading = batches[batch].emplace_back();
        if (Ref<Pod> twin = before != nullptr ? DecodeTwin(item, *before) : nullptr) {
          before = twin.get();
          reading.object = {std::move(twin)};
          continue;
        }
        const Kind* kind = KindIfPlain(item, implied);
        if (kind == nullptr) continue;
        reading.object = kind->Decode(item, reading.diagnostics, before);
        if (const auto* pod = std::get_if<Ref<Pod>>(&reading.object->object))
          before = reading.diagnostics.empty() ? pod->get() : nullptr;
      }
    });
    manifest_.objects.reserve(
        std::max(manifest_.objects.size() * 2, manifest_.objects.size() + items.size()));
    for (size_t i = 0; i < items.size(); ++i) {
      Reading& reading = batches[i / kBatch][i % kBatch];
      std::ranges::move(reading.diagnostics, std::back_inserter(manifest_.diagnostics));
      if (reading.object) {
        Keep(*std::move(reading.object));
      } else if (!items[i].is_null()) {
        Read(items[i], implied);
      }
    }
  }

  // Null unless Read would do no more than decode the item and keep it.
  const Kind* KindIfPlain(Value item, TypeMeta implied) const {
    if (item.type() != Type::kMap) return nullptr;
    const TypeMeta type = TypeMeta::Of(item, implied);
    const Kind* kind = FindKind(type.kind);
    const bool is_plain = kind != nullptr && type.api_version == kind->api_version && !HasTwoKinds(item) &&
                          !NeedsProofreading(item);
    return is_plain ? kind : nullptr;
  }

  const Object& Keep(DecodedObject decoded) {
    if (const auto* node = std::get_if<Ref<Node>>(&decoded.object); node != nullptr && !manifest_.is_dump)
      manifest_.is_dump = (*node)->metadata.IsFromCluster();
    return manifest_.objects.emplace_back(std::move(decoded)).object;
  }

  void ReadObject(Value value, TypeMeta type) {
    const Kind* kind = FindKind(type.kind);
    const std::string_view written_version = type.api_version;
    Value later;
    if (kind != nullptr && type.api_version != kind->api_version)
      value = Modernize(value, *kind, type, later);
    if (kind != nullptr || type.api_version == kOwnApiVersion ||
        type.api_version.starts_with(kSchedulerGroup))
      Proofread(value);
    if (type.kind == "KubeSchedulerConfiguration" || IsSchedulerPolicy(value, type)) {
      manifest_.scheduler_configurations.push_back(value);
    } else if (IsProviderObject(type)) {
      manifest_.provider_objects.push_back(value);
    } else if (IsKarpenterNodePool(type)) {
      if (auto pool = ReadKarpenterNodePool(value, manifest_.diagnostics))
        manifest_.karpenter_pools.push_back(std::move(pool));
    } else if (type.IsCustom()) {
      ReadCustom(value, type);
    } else if (kind != nullptr) {
      const size_t reported = manifest_.diagnostics.size();
      const Object& object = Keep(kind->Decode(value, manifest_.diagnostics, last_pod_));
      if (written_version != type.api_version) manifest_.objects.back().old_version = written_version;
      if (const auto* pod = std::get_if<Ref<Pod>>(&object))
        last_pod_ = manifest_.diagnostics.size() == reported ? pod->get() : nullptr;

      const bool is_twin = !type.api_version.empty() && type.api_version == kind->also_served_as;
      if (!is_twin && !CheckVersion(value, type, kind->api_version))
        manifest_.objects.back().error = manifest_.diagnostics.back().message;
      if (later.exists()) {
        Report(later, "unknown-field",
               fmt::format("`{}` does not stand here in {}; use apiVersion: {}", later.key(), written_version,
                           kind->api_version));
        manifest_.objects.back().error = manifest_.diagnostics.back().message;
      }
    } else if (type.kind == "NodePool") {
      if (CheckVersion(value, type, kOwnApiVersion)) ReadPool(value);
    } else if (type.kind == "StandInPlugin" || type.kind == "StandInExtender") {
      if (CheckVersion(value, type, kOwnApiVersion)) manifest_.stand_ins.push_back(value);
    } else if (type.kind == "Autoscaler") {
      if (CheckVersion(value, type, kOwnApiVersion)) manifest_.autoscalers.push_back(value);
    } else if (type.kind == "Load") {
      if (Ref<Load> load =
              CheckVersion(value, type, kOwnApiVersion) ? ReadLoad(value, manifest_.diagnostics) : nullptr)
        manifest_.loads.push_back(std::move(load));
    } else if (type.kind == kDumpReportKind) {
      if (CheckVersion(value, type, kOwnApiVersion))
        manifest_.dump_report =
            std::make_shared<const DumpReport>(ReadDumpReport(value, manifest_.diagnostics));
    } else if (type.kind == "Experiment") {
      if (CheckVersion(value, type, kOwnApiVersion)) manifest_.experiments.push_back(value);
    } else if (type.kind == "Scenario") {
      if (CheckVersion(value, type, kOwnApiVersion)) manifest_.scenarios.push_back(value);
    } else {
      Skip(value, type);
    }
  }

  // `later` is as for ConvertDeviceVersion.
  Value Modernize(Value value, const Kind& kind, TypeMeta& type, Value& later) {
    if (type.api_version.empty()) return value;
    if (Contains(Split(kind.old_versions, " "), type.api_version)) {
      Report(document::Nearest(value, "apiVersion"), "api-version",
             fmt::format("Kubernetes {} and later refuse a {} of {}; it is read as if converted to {}",
                         kind.removed_in, kind.name, type.api_version, kind.api_version),
             Severity::kWarning);
    } else if (!Contains(Split(kind.beta_versions, " "), type.api_version)) {
      return value;
    }
    const auto tree = std::make_shared<document::Tree>();
    manifest_.trees.push_back(tree);
    const std::string_view written = std::exchange(type.api_version, kind.api_version);
    return kind.topic == Topic::kDevices ? ConvertDeviceVersion(value, written, kind, *tree, later)
                                         : ConvertOldVersion(value, written, kind, *tree);
  }

  bool CheckVersion(Value value, TypeMeta type, std::string_view wanted) {
    if (type.api_version == wanted) return true;
    const std::string found =
        type.api_version.empty() ? "" : ", not " + Quote(Mention(type.api_version, IsApiVersion));
    Report(document::Nearest(value, "apiVersion"), "api-version",
           fmt::format("a {} needs apiVersion: {}{}", type.kind, wanted, found));
    return false;
  }

  void ReadPool(Value pool) {
    if (!pools_fit_) {
      const std::string why = SumPools(all_).WhyTooMuch();
      pools_fit_ = why.empty();
      if (!why.empty()) Report(document::Nearest(pool, "count"), "input-limit", why);
    }
    if (!*pools_fit_) return;
    const Ref<NodePool> object = ReadNodePool(pool, manifest_.diagnostics);
    if (!object) return;
    if (object->amends()) return manifest_.pool_amendments.push_back(object);
    const auto nodes = GrowNodePool(*object, 0, object->count);
    const size_t begin = manifest_.objects.size();
    for (const Value node : nodes->documents()) Read(node);
    manifest_.pools.push_back({object->metadata.name, begin, manifest_.objects.size(), object});
    manifest_.trees.push_back(nodes);
  }

  void ReadCustom(Value value, TypeMeta type) {
    const std::string_view kind = type.kind;
    const auto names = std::make_shared<document::Tree>();
    if (Ref<Workload> workload = ReadCustomWorkload(value, type, *names)) {
      manifest_.custom_workloads.push_back(std::move(workload));
      manifest_.trees.push_back(names);
      if (!noted_.insert(kind).second) return;
      return Report(value, "not-modelled",
                    fmt::format("the operator of {} is not modelled: it makes no pods here, but its template "
                                "must fit on some node",
                                kind),
                    Severity::kNote);
    }
    ++manifest_.skipped[std::string(kind)];
    if (!LooksLikeWorkload(value["spec"]) || !noted_.insert(kind).second) return;
    Report(
        value, "not-modelled",
        fmt::format("{} looks like a workload, but custom resources are not modelled: it makes no pods here",
                    Mention(kind, IsWord)),
        Severity::kNote);
  }

  void Skip(Value value, TypeMeta type) {
    std::vector<std::string_view> known = {"Pod"};  // It wins a tie.
    for (const Kind& kind : Kinds()) known.push_back(kind.name);
    for (const KindDescription& kind : OtherKinds()) {
      if (!IsProviderObject({kind.api_version, kind.name})) known.push_back(kind.name);
    }
    known.emplace_back("List");
    std::erase(known, type.kind);  // The Policy of another API group.
    std::string_view meant =
        document::FindStableKind(type.kind) == nullptr ? document::Closest(type.kind, known) : "";
    if (type.api_version.starts_with(kSchedulerGroup)) meant = "KubeSchedulerConfiguration";
    // kubectl takes its short names as arguments, and not in a manifest.
    if (const Kind* called = KindCalled(type.kind);
        called != nullptr && called->api_version == type.api_version)
      meant = called->name;
    const bool is_word = IsWord(type.kind);
    if (!meant.empty() || !is_word || type.api_version.starts_with("schedlab/")) {
      Report(value["kind"], "unknown-kind",
             fmt::format("there is no kind {}{}", Quote(Mention(type.kind, IsWord)),
                         meant.empty() ? document::TemplateAdvice(type.kind)
                                       : "; did you mean " + Quote(meant) + "?"));
      if (!is_word) Proofread(value["kind"]);
      return;
    }
    if (!value["metadata"]["uid"].exists()) manifest_.unread.emplace_back(value, type);
    if (type.kind == "ConfigMap") manifest_.config_maps.push_back(value);
    const bool first = ++manifest_.skipped[std::string(type.kind)] == 1;
    for (const auto& [kind, consequence] : kUnmodelled) {
      if (!first || kind != type.kind) continue;
      Report(value, "not-modelled", fmt::format("{} is not modelled: {}", kind, consequence),
             Severity::kNote);
    }
  }

  void Report(Value at, std::string code, std::string message, Severity severity = Severity::kError) {
    manifest_.diagnostics.push_back({severity, std::move(code), std::move(message), {}, at.position()});
  }

  Manifest& manifest_;
  const Pod* last_pod_ = nullptr;  // Null if it had a diagnostic.
  std::set<std::string_view> noted_;
  Value all_;
  bool pasted_;
  ForEach for_each_;
  std::optional<bool> pools_fit_;  // Found out at the first pool.
};

// Spreadsheets save in the system's code page, which differs from UTF-8 only outside what a trace's cells
// hold.
Manifest ReadTable(std::string file_name, std::string bytes) {
  Manifest manifest{.is_table = true};
  const bool is_too_large = bytes.size() > document::kMaxFileBytes;
  const auto fault = is_too_large ? std::nullopt : document::ConvertToUtf8(bytes);
  if (is_too_large) {
    manifest.diagnostics.push_back(document::FileTooLarge(file_name));
  } else if (fault && (fault->offset == bytes.size() || bytes.find('\0') != std::string::npos)) {
    manifest.diagnostics.push_back({.code = "syntax",
                                    .message = "the file is not plain text; save it as CSV in UTF-8",
                                    .position = {file_name}});
  }
  if (fault || is_too_large) bytes = manifest.diagnostics.empty() ? cel::ToValidUtf8(bytes) : "";
  manifest.trees.push_back(std::make_shared<document::Tree>(
      std::make_shared<document::Source>(std::move(file_name), std::move(bytes))));
  return manifest;
}

}  // namespace

bool Manifest::IsOf(std::string_view file_name, std::string_view text) const {
  return source().name() == file_name && source().text() == text && !text.empty();
}

// An empty list may have no `items`, and a custom kind may end in List without being one.
bool IsList(Value value, std::string_view kind) {
  if (!kind.ends_with("List")) return false;
  kind.remove_suffix(4);
  return kind.empty() || value["items"].exists() || FindKind(kind) != nullptr;
}

Manifest ReadManifest(std::string file_name, std::string bytes, const ForEach& for_each,
                      const OnYamlRead& on_read) {
  if (document::IsTableName(file_name)) return ReadTable(std::move(file_name), std::move(bytes));
  Manifest manifest;
  auto tree =
      document::Parse(std::move(file_name), std::move(bytes), manifest.diagnostics, for_each, on_read);
  if (auto with_kinds = WithKinds(tree)) {
    tree = std::move(with_kinds);
    manifest.has_added_kinds = true;
  }
  manifest.trees.push_back(tree);
  Reader reader(manifest, tree->documents(), document::MayBePasted(tree->source().text()), for_each);
  for (const Value value : tree->documents()) reader.Read(value);
  if (manifest.dump_report && manifest.dump_report->Lacks("Node")) {
    manifest.is_dump = true;
    const auto nodes = manifest.trees.emplace_back(ImplyNodes(manifest.objects));
    for (const Value node : nodes->documents()) reader.Read(node);
  }
  for (DecodedObject& object : manifest.objects) object.in_dump = manifest.is_dump;
  return manifest;
}

Manifest ReadManifest(Value objects) {
  Manifest manifest;
  Reader reader(manifest, objects, /*pasted=*/false);
  if (objects.type() != Type::kList) {
    reader.Read(objects);
  } else {
    for (const Value value : objects) reader.Read(value);
  }
  for (DecodedObject& object : manifest.objects) object.in_dump = manifest.is_dump;
  return manifest;
}

}  // namespace schedlab::api
