#include "apiserver/apply/apply.h"

#include "api/object.h"
#include "apiserver/apply/applier.h"
#include "apiserver/apply/helm.h"
#include "apiserver/apply/server_side.h"
#include "apiserver/merge.h"
#include "document/parse.h"

namespace schedlab::apiserver {
namespace {

using document::Tree;
using document::Type;
using document::Value;

Value OnlyDocument(const Tree& tree) { return *tree.documents().begin(); }

// What a controller made may have its owner's document as its origin.
Value DocumentOf(const api::ObjectMeta& stored) {
  const std::string_view written_kind = stored.origin["kind"].text();
  return written_kind.empty() || written_kind == stored.kind ? stored.origin : Value();
}

// Adds `metadata[map]` to `out`, with those entries of `marks` that exist in the place of its own.
void CopyMarked(Value metadata, std::string_view map, std::vector<Value> marks, Tree& out) {
  std::erase_if(marks, [](Value mark) { return !mark.exists(); });
  const Value own = metadata[map];
  if (marks.empty()) {
    if (own.exists()) out.Copy(map, own);
    return;
  }
  out.OpenLike(map, own.type() == Type::kMap ? own : metadata);
  for (const Value entry : own) {
    if (std::ranges::count(marks, entry.key(), &Value::key) == 0) out.Copy(entry.key(), entry);
  }
  for (const Value mark : marks) out.Copy(mark.key(), mark);
  out.Close();
}

// Adds the manifest to `out` as its tool sends it: with the label and the annotations that are the tool's
// own.
Value Mark(Value manifest, Value live, const Applier& applier, Tree& out) {
  const bool by_helm = IsByHelm(applier.method);
  const bool by_kubectl = !applier.manager.applies || applier.manager.name == kKubectlManager;
  const Value annotations = live["metadata"]["annotations"];
  const Value marked = out.OpenLike({}, manifest);
  for (const Value member : manifest) {
    if (member.key() != "metadata" || member.type() != Type::kMap) {
      out.Copy(member.key(), member);
      continue;
    }
    out.OpenLike(member.key(), member);
    for (const Value one : member) {
      if (one.key() != "labels" && one.key() != "annotations") out.Copy(one.key(), one);
    }
    CopyMarked(member, "labels", {by_helm ? live["metadata"]["labels"][kHelmLabel] : Value()}, out);
    CopyMarked(member, "annotations",
               by_helm ? std::vector{annotations[kHelmReleaseName], annotations[kHelmReleaseNamespace]}
                       : std::vector{by_kubectl ? annotations[kLastApplied] : Value()},
               out);
    out.Close();
  }
  out.Close();
  return marked;
}

// One request to change a stored object.
class Edit {
 public:
  Edit(const api::ObjectMeta& stored, std::optional<ApplyMethod> asked)
      : stored_(stored), kind_(stored.kind), asked_(asked), live_(DocumentOf(stored)) {}

  Merged Apply(Value manifest) {
    if (Verdict refusal = ReadRecords()) return {std::move(refusal)};
    const bool is_blind = stored_.IsFromCluster() && managers_.empty() && !last_applied_.exists() &&
                          asked_ != ApplyMethod::kClientSide;
    const Applier applier = Choose(manifest);
    if (IsByHelm(applier.method) && asked_ && stored_.IsFromCluster()) {
      if (Verdict refusal = RefuseUnlessReleased(stored_, manifest)) return {std::move(refusal)};
    }
    Tree sent;
    const Value applied = Mark(manifest, live_, applier, sent);
    Merged merged =
        applier.manager.applies ? ApplyOnServer(applier, applied) : ApplyOnClient(applier, applied);
    merged.method = applier.method;
    merged.is_blind = is_blind;
    return merged;
  }

  Merged Patch(Value patch) {
    auto merged = MergeApplied(kind_, live_, {}, patch);
    // Steps patch many nodes, and no manifest contends for their fields.
    if (kind_ == "Node" || ReadRecords()) return {.tree = std::move(merged)};
    if (managers_.empty()) Choose(last_applied_);
    const bool scales = patch["spec"]["replicas"].exists();
    return Record({.name = scales ? "kubectl" : "kubectl-patch",
                   .subresource = scales ? "scale" : "",
                   .api_version = std::string(api::FindKind(kind_)->api_version)},
                  std::move(merged));
  }

 private:
  Verdict ReadRecords() {
    managers_ = ManagersOf(live_);
    last_applied_ = stored_.last_applied;
    const std::string* text = stored_.annotations.Find(kLastApplied);
    if (text == nullptr || last_applied_.exists()) return std::nullopt;
    Diagnostics problems;
    annotation_ = document::Parse({}, *text, problems);
    if (HasErrors(problems)) {
      api::FieldErrors errors;
      errors.Add(api::Path("metadata.annotations").Key(kLastApplied), "Invalid value",
                 "cannot be read, so the object cannot be updated: " + problems.front().message);
      return Invalid(stored_, errors);
    }
    if (annotation_->documents().size() > 0) last_applied_ = OnlyDocument(*annotation_);
    return std::nullopt;
  }

  // Where no managers are on record, one that applies on the server is taken to own what was last applied.
  Applier Choose(Value manifest) {
    if (managers_.empty() && !asked_) return {};
    const FieldSet last = PathsOf(FieldsOf(kind_, last_applied_));
    Applier applier = ChooseApplier(FieldsOf(kind_, manifest), managers_, last, asked_);
    applier.manager.api_version = api::FindKind(kind_)->api_version;
    if (managers_.empty() && applier.manager.applies && !last.empty())
      EntryOf(applier.manager, managers_).fields = last;
    return applier;
  }

  Merged ApplyOnClient(const Applier& applier, Value applied) {
    Tree recalled;
    Value last = last_applied_;
    if (applier.method == ApplyMethod::kHelm3 && !stored_.last_applied.exists() && !managers_.empty()) {
      FieldSet owned;
      for (const Manager& one : managers_) {
        if (IsHelm(one)) owned.insert(one.fields.begin(), one.fields.end());
      }
      last = RecallManifest(kind_, live_, owned, recalled);
    }
    return Record(applier.manager, MergeApplied(kind_, live_, last, applied));
  }

  Merged Record(const Manager& manager, std::shared_ptr<const Tree> merged) {
    if (managers_.empty()) return {.tree = std::move(merged)};
    RecordChange(manager, FieldsOf(kind_, live_), FieldsOf(kind_, OnlyDocument(*merged)), managers_);
    return Finish(*merged);
  }

  // A tool that moves to server-side apply takes over the fields that it had set from the client: Helm before
  // it applies, and kubectl after. So kubectl may only change those that are still as it last applied them.
  Merged ApplyOnServer(const Applier& applier, Value applied) {
    if (Verdict refusal = RefuseDuplicates(stored_, applied)) return {std::move(refusal)};
    const Fields before = FieldsOf(kind_, live_);
    const Fields wanted = FieldsOf(kind_, applied);
    Manager& own = EntryOf(applier.manager, managers_);
    if (applier.method == ApplyMethod::kHelm4) TakeOver(IsHelm, own);
    const bool migrates = own.name == kKubectlManager && stored_.annotations.Has(kLastApplied);
    if (!applier.Forces()) {
      const FieldSet yielded = migrates ? StillAsLastApplied(before) : FieldSet();
      if (Verdict refusal = RefuseConflicts(stored_, before, wanted, own, managers_, yielded))
        return {std::move(refusal)};
    }
    if (migrates) TakeOver(OwnsLastApplied, own);
    const auto merged = MergeOwned(kind_, live_, applied, own, managers_);
    RecordChange(own, before, FieldsOf(kind_, OnlyDocument(*merged)), managers_);
    own.fields = PathsOf(wanted);
    return Finish(*merged);
  }

  void TakeOver(bool (*is_former_self)(const Manager&), Manager& own) {
    for (Manager& other : managers_) {
      if (other.applies || !other.subresource.empty() || !is_former_self(other)) continue;
      own.fields.merge(other.fields);
      other.fields.clear();
    }
  }

  FieldSet StillAsLastApplied(const Fields& live) const {
    const Fields last = FieldsOf(kind_, last_applied_);
    FieldSet same = PathsOf(last);
    for (const FieldPath& path : ChangedFields(live, last)) same.erase(path);
    return same;
  }

  Merged Finish(const Tree& merged) const {
    auto tree = std::make_shared<Tree>();
    CopyWithManagers(OnlyDocument(merged), managers_, *tree);
    return {.tree = std::move(tree)};
  }

  const api::ObjectMeta& stored_;
  std::string_view kind_;
  std::optional<ApplyMethod> asked_;
  Value live_;
  Managers managers_;
  Value last_applied_;
  std::shared_ptr<const Tree> annotation_;  // What that may point into.
};

}  // namespace

Merged MergeManifest(const api::ObjectMeta& stored, Value manifest, std::optional<ApplyMethod> asked) {
  return Edit(stored, asked).Apply(manifest);
}

Merged MergePatch(const api::ObjectMeta& stored, Value patch, std::optional<ApplyMethod> asked) {
  return Edit(stored, asked).Patch(patch);
}

Merged TakeExport(Value exported) {
  auto tree = std::make_shared<Tree>();
  tree->Copy({}, exported);
  return {.tree = std::move(tree)};
}

}  // namespace schedlab::apiserver
