#include "simulation/steps/step.h"

#include <fmt/format.h>

#include "api/forms.h"
#include "api/names.h"
#include "api/node_pool.h"

namespace schedlab::simulation {

bool NodeChoice::Matches(const api::Node& node) const {
  if (!pool.empty()) return api::MembershipOf(node).pool == pool;
  return selector ? selector->Matches(node.metadata.labels) : api::Contains(names, node.metadata.name);
}

std::string NodeChoice::ToString() const {
  if (!pool.empty()) return "the pool " + api::Mention(pool, api::IsLabelValue);
  if (selector) return selector->empty() ? "all nodes" : "the nodes with " + selector->ToString();
  std::string list;
  for (const std::string& name : names) list += (list.empty() ? "" : ", ") + api::Mention(name);
  return list;
}

std::string ObjectName::ToString() const { return api::ToLower(kind->name) + "/" + api::Mention(name); }

std::string Count::ToString() const {
  if (at_least == at_most) return std::to_string(at_least);
  if (at_most == INT64_MAX) return fmt::format("at least {}", at_least);
  return at_least == 0 ? fmt::format("at most {}", at_most) : fmt::format("{} to {}", at_least, at_most);
}

bool Step::SelectsPod(const api::ObjectMeta& metadata) const {
  return (namespace_name.empty() || namespace_name == metadata.namespace_name) &&
         (pod.empty() || pod == metadata.name) && (!pods || pods->Matches(metadata.labels));
}

namespace {

std::string Target(const Step& step) {
  if (step.nodes.given()) return step.nodes.ToString();
  if (step.object.kind != nullptr) return step.object.ToString();
  if (step.workloads) {
    return (step.workloads->empty() ? "all workloads" : "the workloads with " + step.workloads->ToString()) +
           (step.namespace_name.empty() ? "" : " in " + api::Mention(step.namespace_name));
  }
  if (!step.pod.empty()) return "pod/" + api::Mention(step.pod);
  return step.pods && !step.pods->empty() ? "the pods with " + step.pods->ToString() : "all pods";
}

std::string Applied(const api::Manifest& manifest) {
  if (manifest.pools.size() == 1 &&
      manifest.pools[0].end - manifest.pools[0].begin == manifest.objects.size())
    return "nodepool/" + api::Mention(manifest.pools[0].name);
  if (manifest.objects.empty() && manifest.pool_amendments.size() == 1)
    return "nodepool/" + api::Mention(manifest.pool_amendments[0]->metadata.name);
  if (manifest.objects.size() != 1) return fmt::format("{} objects", manifest.objects.size());
  const api::ObjectMeta& metadata = api::MetadataOf(manifest.objects[0].object);
  return api::ToLower(metadata.kind) + "/" + api::Mention(metadata.name);
}

std::string Changes(const Step& step) {
  std::vector<std::string> parts;
  parts.reserve(step.add_taints.size());
  for (const api::Taint& taint : step.add_taints) parts.push_back(taint.ToString());
  for (const api::Taint& taint : step.remove_taints)
    parts.push_back(api::Mention(taint.key, api::IsLabelKey) + "-");
  for (const auto& label : step.set_labels) parts.push_back(api::LabelSelector{{label}}.ToString());
  for (const std::string& key : step.remove_labels) parts.push_back(api::Mention(key, api::IsLabelKey) + "-");
  return api::Join(parts, " ");
}

std::string Expected(const Expectation& expectation) {
  std::vector<std::string> parts;
  const auto count = [&](const std::optional<Count>& wanted, std::string_view what) {
    if (wanted) parts.push_back(fmt::format("{} {}", wanted->ToString(), what));
  };
  count(expectation.scheduled, "scheduled");
  count(expectation.ready, "ready");
  count(expectation.unschedulable, "unschedulable");
  count(expectation.gated, "gated");
  count(expectation.preempted, "preempted");
  count(expectation.evicted, "evicted");
  if (expectation.on_nodes.given()) parts.push_back("on " + expectation.on_nodes.ToString());
  if (expectation.not_on_nodes.given()) parts.push_back("not on " + expectation.not_on_nodes.ToString());
  for (const auto& [key, skew] : expectation.max_skew)
    parts.push_back(fmt::format("a skew of at most {} over {}", skew, api::Mention(key, api::IsLabelKey)));
  if (!expectation.message.empty())
    parts.push_back("the message " + api::Quote(api::WithoutAddresses(expectation.message)));
  if (expectation.rolled_out) parts.emplace_back(*expectation.rolled_out ? "rolled out" : "not rolled out");
  return api::Join(parts, ", ");
}

}  // namespace

std::string Step::Describe() const {
  const std::string_view name = written.key();
  switch (action) {
    case Action::kApply:
      return "apply " + Applied(manifest);
    case Action::kScale:
      return fmt::format("scale {} to {}", Target(*this), count);
    case Action::kTaint:
    case Action::kLabel:
      return fmt::format("{} {} {}", name, Target(*this), Changes(*this));
    case Action::kAddNodes:
      return fmt::format("add {} {} {}{}", count, count == 1 ? "node" : "nodes",
                         pool.empty() ? "like " + api::Mention(like) : "to " + api::Mention(pool),
                         zone.empty() ? "" : " in " + api::Mention(zone, api::IsLabelValue));
    case Action::kWait:
      return fmt::format("wait {}", written.text());
    case Action::kExpect:
      return fmt::format("expect {}: {}", Target(*this), Expected(expectation));
    default:
      return fmt::format("{} {}", name, Target(*this));
  }
}

}  // namespace schedlab::simulation
