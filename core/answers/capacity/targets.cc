#include <fmt/format.h>

#include <algorithm>
#include <iterator>

#include "answers/capacity/search.h"
#include "api/field_error.h"
#include "api/names.h"
#include "api/object.h"
#include "document/json_writer.h"

namespace schedlab::answers {
namespace {

constexpr std::string_view kCopyLabel = "schedlab/copy";
constexpr size_t kSuggestions = 5;

bool IsKindOf(const Owner& owner, std::string_view word) {
  const api::Kind* kind = api::KindCalled(word);
  return kind != nullptr && api::ToLower(kind->name) == owner.kind();
}

bool CanGrow(const Owner& owner) {
  const bool is_custom = owner.kind().find('.') != std::string_view::npos;
  return owner.kind() != "daemonset" && owner.kind() != "cronjob" && !is_custom;
}

std::string FullName(const Target& target) { return target.owner.namespace_name + "/" + target.owner.name; }

bool IsNamed(const Owner& owner, const std::vector<std::string>& parts) {
  if (parts.empty() || owner.name.substr(owner.kind().size() + 1) != parts.back()) return false;
  if (parts.size() == 2) return IsKindOf(owner, parts[0]) || parts[0] == owner.namespace_name;
  return parts.size() == 1 ||
         (parts.size() == 3 && parts[0] == owner.namespace_name && IsKindOf(owner, parts[1]));
}

std::string ListOf(const std::vector<Target>& targets) {
  std::vector<std::string> names;
  names.reserve(kSuggestions);
  for (size_t i = 0; i < std::min(targets.size(), kSuggestions); ++i) names.push_back(FullName(targets[i]));
  return api::Join(names, ", ") + (targets.size() > kSuggestions ? ", ..." : "");
}

// Returns what is wrong with `text`, or an empty string.
std::string Resolve(std::string_view text, const std::vector<Target>& all,
                    const std::string& default_namespace, Target& out) {
  const size_t equals = text.find('=');
  const std::vector<std::string> parts = api::Split(text.substr(0, equals), "/");
  std::vector<Target> found;
  std::ranges::copy_if(all, std::back_inserter(found),
                       [&](const Target& one) { return IsNamed(one.owner, parts); });
  const auto elsewhere = [&](const Target& one) { return one.owner.namespace_name != default_namespace; };
  if (!std::ranges::all_of(found, elsewhere)) std::erase_if(found, elsewhere);
  if (found.size() > 1) return "it could be any of " + ListOf(found);
  if (found.empty()) {
    const auto resembles = [&](const Target& one) {
      return !parts.empty() && one.owner.name.find(parts.back()) != std::string::npos;
    };
    std::ranges::copy_if(all, std::back_inserter(found), resembles);
    return "the input has no such workload" +
           (all.empty() ? "" : "; it has " + ListOf(found.empty() ? all : found));
  }
  out = found[0];
  if (!CanGrow(out.owner)) return "that kind of workload has no number of replicas";
  if (equals == std::string_view::npos) return {};
  out.wanted = api::ParseWholeNumber<size_t>(text.substr(equals + 1));
  const bool valid = out.wanted && *out.wanted <= api::kMaxReplicas;
  return valid ? "" : fmt::format("what follows = must be a number of replicas, up to {}", api::kMaxReplicas);
}

// The pod's spec as JSON, without what a ReplicaSet's template may not have.
std::string TemplateSpec(const api::Pod& pod) {
  document::JsonWriter out;
  out.StartObject();
  for (const document::Value member : pod.metadata.origin["spec"]) {
    const std::string_view key = member.key();
    if (key == "nodeName" || key == "restartPolicy" || key == "activeDeadlineSeconds" ||
        key == "ephemeralContainers")
      continue;
    document::WriteString(key, out);
    document::WriteValue(member, out);
  }
  out.EndObject();
  return out.Take();
}

}  // namespace

Owner Target::Grower() const {
  return model == nullptr ? owner
                          : Owner{owner.namespace_name, "replicaset/" + model->metadata.name + "-copy"};
}

std::string Target::StepTo(size_t count) const {
  if (model == nullptr) {
    return fmt::format(R"({{"scale": {{"workload": {}, "namespace": {}, "replicas": {}}}}})",
                       Quoted(owner.name), Quoted(owner.namespace_name), count);
  }
  const std::string mark = Quoted(kCopyLabel) + R"(: "true")";
  std::string labels = mark;
  for (const auto& [key, value] : model->metadata.labels) labels += ", " + Quoted(key) + ": " + Quoted(value);
  return fmt::format(
      R"({{"apply": {{"apiVersion": "apps/v1", "kind": "ReplicaSet", "metadata": {{"name": {}, "namespace": {}}},)"
      R"( "spec": {{"replicas": {}, "selector": {{"matchLabels": {{{}}}}},)"
      R"( "template": {{"metadata": {{"labels": {{{}}}}}, "spec": {}}}}}}}}})",
      Quoted(model->metadata.name + "-copy"), Quoted(owner.namespace_name), std::max<size_t>(count, 1) - 1,
      mark, labels, TemplateSpec(*model));
}

std::vector<Target> FindTargets(const Run& run, const Result& result, const CapacityQuestion& question,
                                Diagnostics& diagnostics) {
  const bool adds_nodes = !question.pool.empty() || !question.like.empty();
  std::vector<Target> all;
  all.reserve(result.workloads.size());
  for (const WorkloadResult& workload : result.workloads)
    all.push_back({OwnerOf(workload), static_cast<size_t>(workload.desired)});
  if (question.workloads.empty()) {
    std::erase_if(all, [&](const Target& one) {
      return adds_nodes || !CanGrow(one.owner) || one.owner.kind() == "job";
    });
    if (all.empty() && !adds_nodes)
      diagnostics.push_back({.code = "bad-question",
                             .message = "the input has no workload to scale; name a pod to copy, or a pool"});
    return all;
  }
  for (const auto& pod : run.input().admitted.objects.All<api::Pod>()) {
    if (pod->metadata.Controller() == nullptr)
      all.push_back(
          {{pod->metadata.namespace_name, "pod/" + pod->metadata.name}, 1, std::nullopt, pod.get()});
  }
  std::vector<Target> targets;
  for (const std::string& text : question.workloads) {
    Target target;
    std::string problem = Resolve(text, all, run.options().default_namespace, target);
    if (problem.empty() && target.wanted && !adds_nodes)
      problem = "a number of replicas needs a pool, or a node to copy";
    if (problem.empty() && std::ranges::count(targets, target.owner, &Target::owner) > 0)
      problem = "it is named twice";
    if (problem.empty()) {
      targets.push_back(std::move(target));
    } else {
      diagnostics.push_back(
          {.code = "bad-question", .message = fmt::format("workload {}: {}", api::Quote(text), problem)});
    }
  }
  return targets;
}

}  // namespace schedlab::answers
