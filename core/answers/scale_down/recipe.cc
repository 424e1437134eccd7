#include "answers/scale_down/recipe.h"

#include <fmt/format.h>

#include "api/names.h"
#include "framework/remedy.h"

namespace schedlab::scale_down {

using framework::ShellQuoted;

void Recipe::Edit(document::Value object, const std::string& path, const std::string& value) {
  using enum editing::Operation::Kind;
  const document::Source* source = documents_.SourceOf(object);
  if (source == nullptr || !editing::Apply({value.empty() ? kRemove : kSet, object, path, value},
                                           texts_.try_emplace(source->name(), *source).first->second))
    Warn("Not all of this could be written as an edit.");
}

void Recipe::SetFlag(const std::string& name, const std::string& value) {
  fix_.changes.push_back(fmt::format("Set the autoscaler's {} to {}", name, value));
  document::Value last;
  for (const auto& manifest : simulation_.input().manifests) {
    if (!manifest->autoscalers.empty()) last = manifest->autoscalers.back();
  }
  if (last["flags"].type() == document::Type::kMap && !last["flags"]["--" + name].exists())
    return Edit(last, "flags." + name, value);
  fix_.manifest +=
      fmt::format("---\napiVersion: schedlab/v1\nkind: Autoscaler\nflags: {{{}: {}}}\n", name, value);
}

void Recipe::SetBounds(const autoscaler::Pool& pool, api::PoolBounds bounds) {
  const std::string written = fmt::format("{{min: {}, max: {}}}", bounds.min, bounds.max);
  fix_.changes.push_back(pool.bounds ? fmt::format("Lower the minimum of the pool {} from {} to {}",
                                                   pool.name, pool.bounds->min, bounds.min)
                                     : fmt::format("Let the pool {} shrink from {} to {} nodes", pool.name,
                                                   bounds.max, bounds.min));
  if (pool.lacks_bounds())
    Warn("The input does not give that pool's bounds. If it has some, give those instead.");
  if (pool.bounds_origin.exists())
    return Edit(pool.bounds_origin, "autoscaling.min", std::to_string(bounds.min));
  if (pool.label.empty() && pool.shape) return Edit(pool.shape->metadata.origin, "autoscaling", written);
  fix_.manifest +=
      fmt::format("---\napiVersion: schedlab/v1\nkind: NodePool\nmetadata: {{name: {}}}\nautoscaling: {}\n",
                  framework::Quoted(pool.name), written);
}

void Recipe::UnannotateNode(const api::Node& node, std::string_view key) {
  fix_.changes.push_back(fmt::format("Remove the annotation {} from the node {}", key, node.metadata.name));
  if (node.metadata.IsFromCluster()) {
    fix_.commands.push_back(
        fmt::format("kubectl annotate node {} {}-", ShellQuoted(node.metadata.name), key));
  } else {
    Edit(node.metadata.last_applied, fmt::format("metadata.annotations[{}]", key), {});
  }
}

void Recipe::AnnotatePods(const answers::Owner& owner, const std::vector<cluster::PodId>& pods,
                          std::string_view key, const std::string& value) {
  const std::string whom =
      fmt::format("{}{} in {}", owner.is_pod() ? "" : "the pods of ", owner.name, owner.namespace_name);
  fix_.changes.push_back(value.empty() ? fmt::format("Remove the annotation {} from {}", key, whom)
                                       : fmt::format(R"(Annotate {} with {}: "{}")", whom, key, value));
  const std::string path = fmt::format("metadata.annotations[{}]", key);
  const std::string text = value.empty() ? "" : answers::Quoted(value);
  std::vector<std::string> stored;
  const api::Workload* maker = nullptr;
  for (const cluster::PodId id : pods) {
    const api::ObjectMeta& pod = simulation_.cluster().pods()[id].pod->metadata;
    if (value.empty() && !pod.annotations.Has(key)) continue;
    if (pod.IsFromCluster()) {
      stored.push_back(ShellQuoted(pod.name));
    } else if (pod.last_applied.exists()) {
      Edit(pod.last_applied, path, text);
    } else {
      maker = simulation_.WorkloadOf(id);
    }
  }
  const std::optional<fixes::Document> document =
      maker != nullptr ? documents_.Of(maker->metadata) : std::nullopt;
  if (document && !document->stored()) Edit(document->value, "spec.template." + path, text);
  if ((document && document->stored()) || (!stored.empty() && !owner.is_pod()))
    Warn(fmt::format("To last, the change belongs in the template of {}.", owner.name));
  if (stored.empty()) return;
  fix_.commands.push_back(fmt::format(
      "kubectl annotate pod -n {} {} {}", ShellQuoted(owner.namespace_name), api::Join(stored, " "),
      value.empty() ? std::string(key) + "-"
                    : ShellQuoted(fmt::format("{}={}", key, value)) + " --overwrite"));
}

void Recipe::SetBudget(const api::PodDisruptionBudget& budget, std::string_view field, int64_t value) {
  const api::ObjectMeta& metadata = budget.metadata;
  fix_.changes.push_back(
      fmt::format("Set {} of the PodDisruptionBudget {} to {}", field, metadata.Key(), value));
  if (const auto document = documents_.Of(metadata); document && !document->stored())
    return Edit(document->value, "spec." + std::string(field), std::to_string(value));
  fix_.commands.push_back(
      fmt::format(R"(kubectl patch pdb {} -n {} --type merge -p '{{"spec": {{"{}": {}}}}}')",
                  ShellQuoted(metadata.name), ShellQuoted(metadata.namespace_name), field, value));
}

void Recipe::Warn(const std::string& warning) {
  if (!warning.empty() && !api::Contains(fix_.warnings, warning)) fix_.warnings.push_back(warning);
}

void Recipe::Finish() {
  for (const auto& [name, text] : texts_) {
    std::ranges::copy(text.Edits(), std::back_inserter(fix_.edits));
    fix_.diff += text.Diff();
  }
}

}  // namespace schedlab::scale_down
