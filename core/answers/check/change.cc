#include "answers/check/change.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <map>

#include "apiserver/device_serving.h"
#include "apiserver/form.h"
#include "document/text.h"
#include "simulation/input.h"

namespace schedlab::check {
namespace {

using api::Manifest;
using document::Type;
using document::Value;
using Files = std::vector<const Manifest*>;

// Each map that has a kind: in `value`, in its lists, and in the `apply` steps of a Scenario.
void ForEachObject(Value value, const std::function<void(Value, api::TypeMeta)>& visit,
                   api::TypeMeta implied = {}) {
  if (value.type() == Type::kList) {
    for (const Value item : value) ForEachObject(item, visit, implied);
    return;
  }
  const api::TypeMeta type = api::TypeMeta::Of(value, implied);
  if (value.type() != Type::kMap || type.kind.empty() || api::HasTwoKinds(value)) return;
  if (api::IsList(value, type.kind)) {
    ForEachObject(value["items"], visit, type.OfItems());
    return;
  }
  visit(value, type);
  if (type.kind != "Scenario" || type.IsCustom()) return;
  for (const Value step : value["steps"]) ForEachObject(step["apply"], visit);
}

std::string_view UidOf(Value object) { return object["metadata"]["uid"].text(); }

bool HaveSameText(const Manifest& a, const Manifest& b) {
  return &a == &b || a.source().text() == b.source().text();
}

// A manifest that is as in the baseline is applied all the same, if it was given once more under another
// name.
bool IsOf(const Workspace& baseline, const Manifest& file) {
  return std::ranges::any_of(baseline.manifests(), [&](const auto& one) {
    return (file.is_dump || one->source().name() == file.source().name()) && HaveSameText(*one, file);
  });
}

bool HasNodes(const Workspace& baseline) {
  return std::ranges::any_of(baseline.manifests(), [](const auto& file) {
    return std::ranges::any_of(file->objects, [](const api::DecodedObject& one) {
      return std::holds_alternative<api::Ref<api::Node>>(one.object);
    });
  });
}

bool AddsNothing(Value scenario, Value later) {
  return std::all_of(scenario.begin(), scenario.end(), [&](Value member) {
    return member.key() == "metadata" || (member.key() == "steps" && member.size() == 0) ||
           (later[member.key()].exists() && member.IsWrittenLike(later[member.key()]));
  });
}

class Vetter {
 public:
  Vetter(const simulation::Input& input, const std::optional<Workspace>& baseline, Diagnostics& diagnostics)
      : input_(input), baseline_(baseline), diagnostics_(diagnostics) {
    for (const auto& file : input.manifests) {
      const bool is_given = baseline && IsOf(*baseline, *file);
      if (!is_given) others_.push_back(file.get());
      if (is_given || file->is_dump) dumps_.push_back(file.get());
    }
  }

  void Vet() {
    for (Diagnostic& one : diagnostics_) {
      if (one.code == "partial-list" || one.code == "not-an-object") one.severity = Severity::kError;
    }
    for (const Manifest* file : others_) VetFile(*file);
    VetReplaced(&Manifest::scenarios);
    VetReplaced(&Manifest::scheduler_configurations);
    apiserver::DropRepeatedFaults(diagnostics_);
    if (baseline_ && !HasNodes(*baseline_)) {
      diagnostics_.push_back(
          {.code = "no-nodes",
           .message = "the baseline has no nodes, so no pod runs in it and nothing can get worse; "
                      "export the cluster's nodes with the rest, as a user who may list them"});
    }
    if (HasErrors(diagnostics_) || has_content_ || (hollow_ == nullptr && (!baseline_ || has_scenario_)))
      return;
    diagnostics_.push_back({.code = "nothing-to-check",
                            .message = hollow_ != nullptr
                                           ? "the change is empty: this file has no objects"
                                           : "the change is empty: the files hold only the baseline",
                            .position = {hollow_ != nullptr ? hollow_->source().name() : ""}});
  }

 private:
  void VetFile(const Manifest& file) {
    if (!input_.admitted.server->on_cluster()) VetServing(file);
    bool hollow = true;
    ForEachObject(file.trees.front()->documents(), [&](Value object, api::TypeMeta type) {
      hollow = false;
      const bool is_stored = !UidOf(object).empty();
      if (is_stored && file.is_dump && !baseline_) return;
      // A part of a dump may be in a file of its own. What the dump has too is an export, perhaps edited.
      const Value stored = is_stored ? FindInDumps(UidOf(object)) : Value();
      if (is_stored && !stored.exists() && !baseline_) return;
      // Without a dump, nodes are the cluster that a change is made to.
      const bool is_cluster = dumps_.empty() && document::IsOneOf(type.kind, "Node NodePool Autoscaler");
      (type.kind == "Scenario" ? has_scenario_ : has_content_) |= baseline_ || (!file.is_dump && !is_cluster);
      // With a dump, the run itself has refused what is malformed.
      if (is_stored ? !stored.exists() && file.is_dump : input_.admitted.server->on_cluster()) return;
      for (Diagnostic& fault : apiserver::CheckForm(object, type, stored, input_.release->name))
        diagnostics_.push_back(std::move(fault));
    });
    if (hollow && hollow_ == nullptr) hollow_ = &file;
  }

  void VetServing(const Manifest& file) {
    for (const api::DecodedObject& one : file.objects) {
      const api::ObjectMeta& metadata = api::MetadataOf(one.object);
      if (metadata.IsFromCluster() || api::FindKind(metadata.kind)->topic != api::Topic::kDevices) continue;
      std::set<std::string> warned;
      if (const auto refusal = apiserver::RefuseUnserved(one, *input_.release, /*on_cluster=*/true, warned))
        diagnostics_.push_back(refusal->diagnostics.front());
    }
  }

  Value FindInDumps(std::string_view uid) {
    if (by_uid_.empty()) {
      by_uid_[""] = {};
      for (const Manifest* dump : dumps_)
        ForEachObject(dump->trees.front()->documents(),
                      [&](Value one, api::TypeMeta) { by_uid_[UidOf(one)] = one; });
    }
    const auto found = by_uid_.find(uid);
    return found != by_uid_.end() ? found->second : Value();
  }

  // Of these only the last is run.
  void VetReplaced(std::vector<Value> Manifest::* documents) {
    Value last;
    for (const auto& file : input_.manifests) {
      if (!((*file).*documents).empty()) last = ((*file).*documents).back();
    }
    for (const Manifest* file : others_) {
      for (const Value one : file->*documents) {
        if (one.IsWrittenLike(last) || (documents == &Manifest::scenarios && AddsNothing(one, last)))
          continue;
        diagnostics_.push_back(
            {.code = "replaced",
             .message = fmt::format("a later {0} replaces this one, which would not be checked; give "
                                    "one {0} to each check",
                                    one["kind"].text()),
             .position = one.position()});
      }
    }
  }

  const simulation::Input& input_;
  const std::optional<Workspace>& baseline_;
  Diagnostics& diagnostics_;
  Files dumps_;
  Files others_;  // Those that are not the baseline's.
  std::map<std::string_view, Value> by_uid_;
  const Manifest* hollow_ = nullptr;  // The first of the others that has no object.
  bool has_content_ = false;
  bool has_scenario_ = false;
};

}  // namespace

size_t CountBaselineFiles(const Workspace& workspace, const Workspace& baseline) {
  const auto same = [](const auto& a, const auto& b) { return HaveSameText(*a, *b); };
  return static_cast<size_t>(std::ranges::mismatch(workspace.manifests(), baseline.manifests(), same).in1 -
                             workspace.manifests().begin());
}

void VetChange(const Run& run, const std::optional<Workspace>& baseline, Diagnostics& diagnostics) {
  Vetter(run.input(), baseline, diagnostics).Vet();
}

}  // namespace schedlab::check
