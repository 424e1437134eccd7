#include "apiserver/apply/server_side.h"

#include <fmt/format.h>

#include <tuple>

#include "api/forms.h"
#include "api/names.h"
#include "api/object.h"

namespace schedlab::apiserver {
namespace {

using document::Tree;
using document::Type;
using document::Value;

class OwnedMerger {
 public:
  OwnedMerger(const Manager& applier, const Managers& managers, Tree& out) : applier_(applier), out_(out) {
    for (const Manager& other : managers) {
      if (&other != &applier) others_.insert(other.fields.begin(), other.fields.end());
    }
  }

  // Applied parts come in their own order. One that only the server has comes as early as its place allows.
  void Merge(const Part& live, const Part& applied) {
    if (applied.IsWhole() || live.value.type() != applied.value.type()) {
      out_.Copy(applied.value.key(), applied.value);
      return;
    }
    const std::vector<Part> theirs = live.Parts();
    const std::vector<Part> ours = applied.Parts();
    std::map<std::string_view, size_t> ranks;
    for (size_t i = 0; i < theirs.size(); ++i) ranks.try_emplace(theirs[i].path, i);
    std::set<std::string_view> named;
    for (const Part& part : ours) named.insert(part.path);
    size_t next = 0;
    const auto keep_live_before = [&](size_t rank) {
      for (; next < rank; ++next) {
        if (!named.contains(theirs[next].path)) Prune(theirs[next]);
      }
    };
    out_.OpenLike(applied.value.key(), applied.value);
    for (auto part = ours.begin(), shared = part; part != ours.end(); ++part) {
      shared = std::find_if(std::max(part, shared), ours.end(),
                            [&](const Part& one) { return ranks.contains(one.path); });
      const size_t rank = shared != ours.end() ? ranks.at(shared->path) : theirs.size();
      keep_live_before(rank);
      Merge(part == shared ? theirs[rank] : Part(), *part);
    }
    keep_live_before(theirs.size());
    out_.Close();
  }

 private:
  // A struct belongs to whoever owns anything in it, and an element only to those who own the element.
  void Prune(const Part& live) {
    const auto owns = [&](const FieldSet& set) {
      return live.value.key().empty() ? set.contains(live.path) : HasAtOrBelow(set, live.path);
    };
    if (owns(applier_.fields) && !owns(others_)) return;
    if (live.IsWhole() || !HasAtOrBelow(applier_.fields, live.path)) {
      out_.Copy(live.value.key(), live.value);
      return;
    }
    out_.OpenLike(live.value.key(), live.value);
    for (const Part& part : live.Parts()) Prune(part);
    out_.Close();
  }

  const Manager& applier_;
  FieldSet others_;
  Tree& out_;
};

// "kubectl" with subresource "scale" using apps/v1
std::string DescribeManager(const Manager& manager) {
  std::string text = api::Quote(api::Mention(manager.name, api::IsLabelValue));
  if (!manager.subresource.empty())
    text += " with subresource " + api::Quote(api::Mention(manager.subresource));
  return manager.applies ? text : text + " using " + api::Mention(manager.api_version, api::IsApiVersion);
}

// The server names a struct's own fields before those of its parts.
std::string InServersOrder(FieldPath path) { return path.insert(path.rfind(kStep) + 1, 1, '\1'); }

Diagnostic AboutApplied(const api::ObjectMeta& object, std::string code, std::string_view message, Value at) {
  const std::string subject = fmt::format("{} {}: ", object.kind, api::Quote(api::Mention(object.name)));
  return {.code = std::move(code),
          .message = subject + std::string(message),
          .position = at.position(),
          .subject_size = subject.size()};
}

// Nothing if there is none.
std::optional<Part> FindDuplicate(const Part& parent) {
  FieldSet seen;
  for (const Part& part : parent.Parts()) {
    if (!seen.insert(part.path).second) return part;
    if (auto found = FindDuplicate(part)) return found;
  }
  return std::nullopt;
}

}  // namespace

std::shared_ptr<const Tree> MergeOwned(std::string_view kind, Value live, Value applied,
                                       const Manager& applier, const Managers& managers) {
  auto merged = std::make_shared<Tree>();
  OwnedMerger(applier, managers, *merged).Merge(Part::Of(kind, live), Part::Of(kind, applied));
  return merged;
}

Verdict RefuseConflicts(const api::ObjectMeta& object, const Fields& live, const Fields& applied,
                        const Manager& applier, const Managers& managers, const FieldSet& yielded) {
  std::set<std::tuple<std::string, std::string, FieldPath>> conflicts;
  for (const FieldPath& path : ChangedFields(live, applied)) {
    for (const Manager& other : managers) {
      if (&other != &applier && other.fields.contains(path) && !yielded.contains(path))
        conflicts.emplace(DescribeManager(other), InServersOrder(path), path);
    }
  }
  if (conflicts.empty()) return std::nullopt;
  const std::string start =
      fmt::format("Apply failed with {} conflict{}: ", conflicts.size(), conflicts.size() > 1 ? "s" : "");
  Refusal refusal{.name = object.name};
  std::vector<std::string> lines;
  std::string_view last;
  for (const auto& [manager, order, path] : conflicts) {
    const std::string one = fmt::format("conflict with {}: {}", manager, Describe(path));
    if (std::exchange(last, manager) != manager) lines.push_back(fmt::format("conflicts with {}:", manager));
    lines.push_back("- " + Describe(path));
    if (conflicts.size() == 1) lines = {one};
    if (refusal.diagnostics.size() == document::kMaxFaultsListed) continue;
    refusal.diagnostics.push_back(AboutApplied(
        object, "conflict", start + one + "; leave the field out, or give it the cluster's value",
        applied.at(path)));
  }
  refusal.message = start + api::Join(lines, "\n");
  return refusal;
}

Verdict RefuseDuplicates(const api::ObjectMeta& object, Value applied) {
  const std::optional<Part> repeated = FindDuplicate(Part::Of(object.kind, applied));
  if (!repeated) return std::nullopt;
  const std::string list = Describe(repeated->path.substr(0, repeated->path.rfind(kStep)));
  const std::string message =
      fmt::format("failed to create typed patch object: {}: duplicate entries for key {}", list,
                  Describe(repeated->path).substr(list.size()));
  return Refusal{object.name, message, {AboutApplied(object, "invalid", message, repeated->value)}};
}

}  // namespace schedlab::apiserver
