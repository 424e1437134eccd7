#include "answers/fixes/proof.h"

#include <fmt/format.h>

#include "answers/census.h"
#include "api/names.h"
#include "api/well_known.h"
#include "document/scalar.h"

namespace schedlab::fixes {
namespace {

using framework::Counted;
using framework::Listed;

std::string KeyOf(const PodResult& pod) { return pod.namespace_name + "/" + pod.name; }

// Removals go last, and from the end of each list, so that no index is out of date when it is used.
std::vector<std::pair<const Remedy*, Operation>> InOrder(
    std::vector<std::pair<const Remedy*, Operation>> all) {
  const auto removes = [](const auto& one) { return one.second.kind == Operation::Kind::kRemove; };
  const auto removals = std::ranges::stable_partition(all, std::not_fn(removes));
  std::ranges::stable_sort(removals, std::greater(), [](const auto& one) {
    return std::pair(one.second.path.size(), one.second.path);
  });
  return all;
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

// What a cluster lets be changed in place.
bool IsPatchable(const Document& document, const Operation& operation) {
  if (document.Is("pod"))
    return operation.path == "spec.tolerations" || operation.path == "spec.schedulingGates";
  return operation.path.starts_with("spec.template") ? !document.Is("job")
                                                     : operation.path.starts_with("spec.strategy");
}

// Gathers the commands that make a plan's changes in the cluster that its objects came from.
class Commands {
 public:
  void Add(const Document& document, const Operation& operation, const std::string& patch, Fix& fix) {
    if (!document.stored() || patch.empty()) return;
    if (IsPatchable(document, operation)) {
      patches_[fmt::format("{} -n {}", document.name, document.namespace_name)].push_back(patch);
    } else if (document.Is("pod") || document.Is("job")) {
      Warn(fmt::format("A cluster does not let that be changed in {}: delete it and make it again.",
                       document.name),
           fix);
    }
    if (const document::Value owners = document.value["metadata"]["ownerReferences"];
        document.Is("pod") && owners.size() > 0) {
      Warn(fmt::format("To last, the change belongs in the template of {} {}, which is not in the input.",
                       (*owners.begin())["kind"].text(), (*owners.begin())["name"].text()),
           fix);
    }
  }

  void Finish(Fix& fix) const {
    for (const auto& [object, patch] : patches_) {
      fix.commands.insert(fix.commands.begin(),
                          fmt::format("kubectl patch {} --type json -p {}", object,
                                      answers::ShellQuoted("[" + api::Join(patch, ", ") + "]")));
    }
  }

  static void Warn(const std::string& warning, Fix& fix) {
    if (!warning.empty() && !api::Contains(fix.warnings, warning)) fix.warnings.push_back(warning);
  }

 private:
  std::map<std::string, std::vector<std::string>> patches_;
};

// The pods that `now` has over and above `before`, by preference those whose names are new to it.
std::vector<std::string> Excess(const std::vector<const PodResult*>& before,
                                std::vector<const PodResult*> now) {
  std::set<std::string_view> known;
  for (const PodResult* pod : before) known.insert(pod->name);
  std::ranges::stable_partition(now, [&](const PodResult* pod) { return !known.contains(pod->name); });
  std::vector<std::string> keys;
  for (size_t i = 0; i + before.size() < now.size(); ++i) keys.push_back(KeyOf(*now[i]));
  return keys;
}

std::string NodesOf(const std::vector<const PodResult*>& pods) {
  std::set<std::string> nodes;
  for (const PodResult* pod : pods) nodes.insert(pod->node);
  return nodes.size() > 3 ? Counted(nodes.size(), "node") : Listed({nodes.begin(), nodes.end()});
}

// The pod itself or, if its template's hash has changed its name, the replica that ends alike.
const PodResult& Successor(const PodResult& pod, const std::vector<const PodResult*>& placed) {
  const std::string_view ending = std::string_view(pod.name).substr(pod.name.rfind('-') + 1);
  return **std::ranges::min_element(placed, {}, [&](const PodResult* one) {
    return std::pair(one->name != pod.name, !one->name.ends_with(ending));
  });
}

}  // namespace

Tally::Tally(const Result& result)
    : errors(static_cast<size_t>(
          std::ranges::count(result.diagnostics, Severity::kError, &Diagnostic::severity))) {
  for (const PodResult& pod : result.pods) {
    Owner& owner = owners[OwnerOf(pod)];
    if (IsWaiting(pod)) {
      owner.waiting.push_back(&pod);
      ++owner.lacking;
    } else if (pod.status == PodOutcome::kScheduled) {
      owner.placed.push_back(&pod);
    } else if (!pod.preempted_by.empty()) {
      owner.preempted.push_back(&pod);
    } else if (pod.status == PodOutcome::kDeleted && !pod.node.empty()) {
      ++owner.replaced;
    }
  }
  for (const WorkloadResult& workload : result.workloads) {
    Owner& owner =
        owners[fmt::format("{}/{}/{}", workload.namespace_name, api::ToLower(workload.kind), workload.name)];
    owner.workload = &workload;
    if (workload.state == WorkloadState::kComplete || workload.state == WorkloadState::kPaused) continue;
    const int64_t lacking =
        workload.desired - std::min(workload.ready, workload.updated - std::ssize(owner.waiting));
    owner.lacking = std::max(owner.lacking, static_cast<size_t>(std::max<int64_t>(lacking, 1)));
  }
}

std::string Tally::OwnerOf(const PodResult& pod) {
  return pod.namespace_name + "/" + (pod.workload.empty() ? "pod/" + pod.name : pod.workload);
}

const Tally::Owner& Tally::Of(const std::string& owner) const {
  static const Owner kNone;
  const auto found = owners.find(owner);
  return found != owners.end() ? found->second : kNone;
}

Prover::Prover(const Run& run, const Documents& documents, const Result& result, const PodResult& pod)
    : run_(run), documents_(documents), pod_(pod), owner_(Tally::OwnerOf(pod)), before_(result) {}

std::optional<Workspace> Prover::Edit(const Plan& plan, Fix& fix) const {
  std::vector<std::pair<const Remedy*, Operation>> operations;
  std::set<std::string> revised;
  for (const auto [remedy, size] : plan) {
    Change change = remedy->sized(size);
    fix.changes.push_back(std::move(change.title));
    Commands::Warn(remedy->warning, fix);
    if (remedy->document.stored() && !change.command.empty())
      fix.commands.push_back(std::move(change.command));
    for (Operation& operation : change.operations) {
      if (operation.path.starts_with("spec.template") && revised.insert(remedy->document.name).second) {
        if (auto revision = NewRevision(remedy->document))
          operations.emplace_back(remedy, std::move(*revision));
      }
      operations.emplace_back(remedy, std::move(operation));
    }
  }
  std::map<std::string, editing::EditedText> texts;
  Commands commands;
  for (const auto& [remedy, operation] : InOrder(std::move(operations))) {
    const document::Source* source = documents_.SourceOf(operation.object);
    if (source == nullptr) return std::nullopt;
    const auto patch = editing::Apply(operation, texts.try_emplace(source->name(), *source).first->second);
    if (!patch) return std::nullopt;
    if (operation.object == remedy->document.value) commands.Add(remedy->document, operation, *patch, fix);
  }
  commands.Finish(fix);

  Workspace workspace = run_.workspace();
  for (const auto& [name, text] : texts) {
    std::ranges::copy(text.Edits(), std::back_inserter(fix.edits));
    fix.diff += text.Diff();
    workspace.Put({name, text.text()});
  }
  return workspace;
}

Trial Prover::Try(const Plan& plan) const {
  Trial trial;
  const auto workspace = Edit(plan, trial.fix);
  if (!workspace) return trial;
  RunOptions options = run_.options();
  options.webhooks = run_.input().settings.webhooks;
  Run run(*workspace, options);
  run.Finish();
  Judge(run.GetResult(), trial);
  if (!trial.next_waiting.empty()) trial.run = std::move(run);
  return trial;
}

void Prover::Judge(const Result& result, Trial& trial) const {
  const Tally after(result);
  if (after.errors > before_.errors) return;
  const Tally::Owner& was = before_.Of(owner_);
  const Tally::Owner& now = after.Of(owner_);
  trial.waiting = now.lacking;
  if (!now.waiting.empty()) trial.next_waiting = now.waiting[0]->name;
  if (now.workload != nullptr && now.workload->is_template && now.lacking == 0) {
    trial.outcome = Trial::Outcome::kComplete;
    trial.fix.pod = KeyOf(pod_);
    trial.fix.outcome = "Its template then fits on a node.";
    return NoteOthers(after, trial.fix);
  }
  if (now.placed.empty() || now.lacking >= was.lacking) return;
  // To trade a stall for another is no progress.
  if (now.workload != nullptr && now.workload->state == WorkloadState::kStalled) return;
  trial.outcome = now.lacking == 0 ? Trial::Outcome::kComplete : Trial::Outcome::kPartial;

  Fix& fix = trial.fix;
  const PodResult& successor = Successor(pod_, now.placed);
  fix.pod = KeyOf(successor);
  fix.node = successor.node;
  fix.still_waiting = now.lacking;
  if (now.workload == nullptr || now.workload->desired <= 1) {
    fix.outcome = fmt::format("It then runs on {}.", successor.node);
  } else if (now.lacking > 0) {
    fix.outcome = fmt::format("That places {} more of its pods, but {} of the {} still cannot run.",
                              was.lacking - now.lacking, now.lacking, now.workload->desired);
  } else {
    fix.outcome = now.workload->desired == 2 ? "Both pods then run"
                                             : fmt::format("All {} pods then run", now.workload->desired);
    if (now.replaced > was.replaced) {
      fix.outcome += ", after a rollout.";
    } else if (std::ssize(now.placed) < now.workload->desired) {
      fix.outcome += fmt::format(", this one on {}.", successor.node);
    } else {
      fix.outcome += fmt::format(", on {}.", NodesOf(now.placed));
    }
  }
  NoteOthers(after, fix);
}

void Prover::NoteOthers(const Tally& after, Fix& fix) const {
  size_t helped = 0;
  for (const auto& [owner, now] : after.owners) {
    const Tally::Owner& was = before_.Of(owner);
    std::ranges::copy(Excess(was.preempted, now.preempted), std::back_inserter(fix.newly_preempted));
    if (owner == owner_) continue;
    std::vector<std::string> waiting = Excess(was.waiting, now.waiting);
    if (waiting.empty() && now.lacking > was.lacking) waiting.push_back(owner);
    std::ranges::copy(waiting, std::back_inserter(fix.newly_waiting));
    helped += was.lacking - std::min(was.lacking, now.lacking);
  }
  if (helped > 0)
    fix.outcome +=
        fmt::format(" So {} {} that waited.", helped == 1 ? "does" : "do", Counted(helped, "other pod"));
  if (!fix.newly_waiting.empty())
    fix.warnings.insert(fix.warnings.begin(),
                        fmt::format("That leaves {} Pending.", Listed(fix.newly_waiting)));
  if (!fix.newly_preempted.empty())
    fix.warnings.insert(fix.warnings.begin(), fmt::format("It preempts {}.", Listed(fix.newly_preempted)));
}

}  // namespace schedlab::fixes
