#include "answers/fixes/edit.h"

#include <fmt/format.h>

#include "answers/fixes/reread.h"
#include "api/names.h"
#include "api/well_known.h"
#include "document/parse.h"
#include "document/scalar.h"
#include "document/yaml_writer.h"

namespace schedlab::fixes {
namespace {

struct PlannedEdit {
  const Remedy* remedy;
  Operation operation;
  bool has_command;  // Its remedy has brought its own.
};

// Removals go last, and from the end of each list, so that no index is out of date when it is used.
void PutInOrder(std::vector<PlannedEdit>& all) {
  const auto removes = [](const PlannedEdit& one) { return one.operation.kind == Operation::Kind::kRemove; };
  const auto removals = std::ranges::stable_partition(all, std::not_fn(removes));
  std::ranges::stable_sort(removals, std::greater(), [](const PlannedEdit& one) {
    return std::pair(one.operation.path.size(), one.operation.path);
  });
}

// The steps that AddStep found no Scenario for go into one.
void GatherSteps(std::vector<PlannedEdit>& all) {
  const auto is_step = [](const PlannedEdit& one) {
    return one.operation.kind == Operation::Kind::kAddAfter && !one.operation.path.empty();
  };
  const auto first = std::ranges::find_if(all, is_step);
  if (first == all.end()) return;
  std::vector<std::string> steps;
  for (const PlannedEdit& one : all) {
    if (is_step(one)) steps.push_back(one.operation.value);
  }
  first->operation.path.clear();
  first->operation.value =
      fmt::format("{{apiVersion: schedlab/v1, kind: Scenario, steps: [{}]}}", api::Join(steps, ", "));
  std::erase_if(all, is_step);
}

// A dump shows that the template of a StatefulSet or a DaemonSet is newer than its pods only by a mark that
// the cluster changes along with it. Without that there would be no rollout.
std::optional<Operation> NewRevision(const Document& document) {
  const document::Value object = document.value;
  if (const document::Value revision = object["status"]["updateRevision"]; !revision.text().empty())
    return Operation{Operation::Kind::kSet, object, "status.updateRevision",
                     Quoted(std::string(revision.text()) + "-next")};
  const std::string_view written =
      object["metadata"]["annotations"][api::kAnnotationTemplateGeneration].text();
  const auto generation = document::ToInteger(written);
  if (written.empty() || !generation || *generation == INT64_MAX) return std::nullopt;
  return Operation{Operation::Kind::kSet, object,
                   fmt::format("metadata.annotations[{}]", api::kAnnotationTemplateGeneration),
                   Quoted(std::to_string(*generation + 1))};
}

// What a cluster lets be changed in place, and is not only its own doing.
bool IsPatchable(const Document& document, std::string_view path) {
  if (document.Is("pod")) return path == "spec.tolerations" || path == "spec.schedulingGates";
  if (document.Is("namespace")) return path.starts_with("metadata.labels");
  constexpr std::array kFixed = {"job", "node", "persistentvolumeclaim", "resourceclaim",
                                 "resourceclaimtemplate"};
  return path.starts_with("spec.") && !path.starts_with("spec.volumeClaimTemplates") &&
         std::ranges::none_of(kFixed, [&](const char* kind) { return document.Is(kind); });
}

void AddOnce(const std::string& sentence, std::vector<std::string>& sentences) {
  if (!sentence.empty() && !api::Contains(sentences, sentence)) sentences.push_back(sentence);
}

// Gathers the commands that make a plan's changes in the cluster that its objects came from.
class Commands {
 public:
  void Add(const PlannedEdit& edit, const std::string& patch, Fix& fix) {
    const auto& [remedy, operation, has_command] = edit;
    const Document& document = remedy->document;
    if (has_command || remedy->is_outside) return;
    if (operation.kind == Operation::Kind::kAddAfter) return AddCreation(operation);
    if (!document.stored() || operation.object != document.value) return;
    if (IsPatchable(document, operation.path)) {
      patches_[document.InCommand()].push_back(patch);
    } else if (document.Is("pod") || document.Is("job")) {
      AddOnce(fmt::format("A cluster does not let that be changed in {}: delete it and make it again.",
                          document.name),
              fix.warnings);
    }
    if (const document::Value owners = document.value["metadata"]["ownerReferences"];
        document.Is("pod") && owners.size() > 0) {
      AddOnce(fmt::format("To last, the change belongs in the template of {} {}, which is not in the input.",
                          (*owners.begin())["kind"].text(), (*owners.begin())["name"].text()),
              fix.warnings);
    }
  }

  // They go before those that remedies have brought, such as the deletion of a pod.
  void Finish(Fix& fix) {
    for (const auto& [object, patch] : patches_)
      commands_.push_back(fmt::format("kubectl patch {} --type json -p {}", object,
                                      ShellQuoted("[" + api::Join(patch, ", ") + "]")));
    fix.commands.insert(fix.commands.begin(), commands_.begin(), commands_.end());
  }

 private:
  void AddCreation(const Operation& operation) {
    if (!Document{operation.object}.stored()) return;
    Diagnostics none;
    const auto tree = document::Parse({}, operation.value, none);
    for (const document::Value object : tree->documents()) {
      // A driver publishes slices.
      if (object["apiVersion"].text() != api::kOwnApiVersion && object["kind"].text() != "ResourceSlice")
        commands_.push_back(fmt::format("echo {} | kubectl create -f -",
                                        ShellQuoted(document::YamlStyle{.json = true}.Flow(object))));
    }
  }

  std::vector<std::string> commands_;
  std::map<std::string, std::vector<std::string>> patches_;
};

std::string RiskOf(const Plan& plan) {
  constexpr auto kInGeneral = std::to_array<const char*>(
      {"What the change was for is then not in place.", "Little, if that is what was meant.",
       "You pay for the added room.", "It gives up something that was asked for on purpose."});
  std::vector<std::string> risks;
  for (const SizedRemedy& one : plan) AddOnce(one.remedy->risk, risks);
  return risks.empty() ? kInGeneral.at(static_cast<size_t>(KindOf(plan))) : api::Join(risks, " ");
}

std::vector<PlannedEdit> Describe(const Plan& plan, bool on_cluster, Fix& fix) {
  std::vector<PlannedEdit> edits;
  std::set<std::string> revised;
  fix.kind = KindOf(plan);
  fix.risk = RiskOf(plan);
  fix.in_cluster = true;
  for (const auto [remedy, size] : plan) {
    const Document& document = remedy->document;
    Change change = remedy->sized(size);
    fix.changes.push_back(std::move(change.title));
    AddOnce(remedy->warning, fix.warnings);
    fix.in_cluster &= document.stored() || remedy->is_outside;
    if (document.stored() || (on_cluster && remedy->family == "delete"))
      fix.commands.insert(fix.commands.end(), change.commands.begin(), change.commands.end());
    for (Operation& operation : change.operations) {
      if (operation.path.starts_with("spec.template") && revised.insert(document.name).second) {
        if (auto revision = NewRevision(document)) edits.push_back({remedy, std::move(*revision), true});
      }
      edits.push_back({remedy, std::move(operation), !change.commands.empty()});
    }
  }
  return edits;
}

}  // namespace

FixKind KindOf(const Plan& plan) {
  int dearest = 0;
  for (const SizedRemedy& one : plan) dearest = std::max(dearest, one.remedy->cost);
  return cost::KindOf(dearest);
}

std::optional<Workspace> Edit(const Run& run, const Documents& documents, const Plan& plan, Fix& fix) {
  std::vector<PlannedEdit> edits = Describe(plan, run.simulation()->server().on_cluster(), fix);
  GatherSteps(edits);
  PutInOrder(edits);
  std::map<std::string, editing::EditedText> texts;
  std::map<std::string, std::vector<document::Value>> objects;  // By file.
  for (const PlannedEdit& edit : edits) {
    const document::Source* source = documents.SourceOf(edit.operation.object);
    if (source == nullptr) return std::nullopt;
    objects[source->name()].push_back(edit.operation.object);
  }
  Commands commands;
  for (const PlannedEdit& edit : edits) {
    const document::Source* source = documents.SourceOf(edit.operation.object);
    if (!texts.contains(source->name())) {
      const auto is_its = [&](const auto& file) { return &file->source() == source; };
      texts.emplace(source->name(), TextAround(**std::ranges::find_if(run.input().manifests, is_its),
                                               objects[source->name()]));
    }
    const auto patch = editing::Apply(edit.operation, texts.at(source->name()));
    if (!patch) return std::nullopt;
    commands.Add(edit, *patch, fix);
  }
  commands.Finish(fix);

  for (const auto& [name, text] : texts) {
    std::ranges::copy(text.Edits(), std::back_inserter(fix.edits));
    fix.diff += text.Diff();
  }
  Workspace workspace;
  for (const auto& file : run.input().manifests) {
    const auto edited = texts.extract(file->source().name());
    if (!edited) {
      workspace.Add(file);
      continue;
    }
    std::optional<api::Manifest> now = RereadEdited(*file, edited.mapped(), objects[edited.key()]);
    workspace.Add(std::make_shared<const api::Manifest>(
        now ? *std::move(now)
            : api::ReadManifest(edited.key(), edited.mapped().Whole(), run.options().threads.for_each)));
  }
  return workspace;
}

}  // namespace schedlab::fixes
