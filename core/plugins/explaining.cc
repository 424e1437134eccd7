#include "plugins/explaining.h"

#include "document/yaml_writer.h"

namespace schedlab::plugins {

std::string LabelOf(const api::Node& node, const std::string& key) {
  const std::string* value = node.metadata.labels.Find(key);
  return value != nullptr ? fmt::format("{}={}", key, *value) : fmt::format("no {} label", key);
}

std::string DomainsOf(const std::string& key) {
  if (key == api::kLabelHostname) return "nodes";
  return key == api::kLabelZone || key == api::kLabelBetaZone ? "zones" : key;
}

std::string DescribeTerms(const api::NodeSelector& selector) {
  std::vector<std::string> terms;
  for (const api::NodeSelectorTerm& term : selector.terms) {
    std::vector<std::string> parts;
    for (const auto* list : {&term.match_expressions, &term.match_fields}) {
      for (const api::Requirement& one : *list) parts.push_back(one.ToString());
    }
    terms.push_back(parts.empty() ? "an empty term" : api::Join(parts, " and "));
  }
  return api::Join(terms, ", or ");
}

std::string MeantKey(const Complaint& complaint, const std::string& key) {
  if (complaint.cycle.nodes().TopologyOf(key).labelled().Count() > 0) return "";
  const api::StringMap& labels = complaint.node().metadata.labels;
  if ((key == api::kLabelBetaZone || key == "zone") && labels.Has(api::kLabelZone))
    return std::string(api::kLabelZone);
  if (key == "hostname") return std::string(api::kLabelHostname);
  std::vector<std::string_view> keys;
  for (const auto& [known, value] : labels) keys.emplace_back(known);
  return std::string(document::Closest(key, keys));
}

std::vector<Operation> MakePreferred(const Document& document, std::string_view kind, size_t first,
                                     size_t end) {
  const bool of_nodes = kind == "nodeAffinity";
  const std::string list =
      fmt::format("affinity.{}.{}{}", kind, kRequired, of_nodes ? ".nodeSelectorTerms" : "");
  std::vector<Operation> operations;
  for (size_t i = first; i < end; ++i) {
    const std::string field = fmt::format("{}[{}]", list, i);
    const document::Value term = document::Nearest(document.value, document.InSpec(field));
    operations.push_back(
        document.Append(fmt::format("affinity.{}.preferredDuringSchedulingIgnoredDuringExecution", kind),
                        fmt::format("{{weight: 100, {}: {}}}", of_nodes ? "preference" : "podAffinityTerm",
                                    document::YamlStyle().Flow(term))));
    operations.push_back(document.Remove(field));
  }
  return operations;
}

bool IsConditionTaint(std::string_view key) {
  constexpr auto kPrefixes =
      std::to_array<std::string_view>({"node.kubernetes.io/", "node.cloudprovider.kubernetes.io/",
                                       "ToBeDeletedByClusterAutoscaler", "karpenter.sh/"});
  return std::ranges::any_of(kPrefixes, [&](std::string_view prefix) { return key.starts_with(prefix); });
}

void RemoveTaint(const Document& document, const std::string& taint, Change& change) {
  const bool of_node = document.Is("node");
  size_t index = 0;
  for (const document::Value one : of_node ? document.value["spec"]["taints"] : document.value["taints"]) {
    const api::Taint written{std::string(one["key"].text()), std::string(one["value"].text()),
                             std::string(one["effect"].text())};
    if (written.ToString() == taint)
      change.operations.push_back({Operation::Kind::kRemove, document.value,
                                   fmt::format("{}taints[{}]", of_node ? "spec." : "", index)});
    ++index;
  }
}

Operation SetLabel(const Document& document, const std::string& key, const std::string& value) {
  return {Operation::Kind::kSet, document.value,
          fmt::format("{}labels[{}]", document.Is("node") ? "metadata." : "", key), Quoted(value)};
}

Remedy Labelling(const Document& document, const api::Node& node, const std::string& key,
                 const std::string& value, int cost) {
  Remedy remedy =
      Remedy::Of("label", node.metadata.name + key, cost, document,
                 {fmt::format("Label {} with {}={}", document.name, key, value),
                  {SetLabel(document, key, value)},
                  {fmt::format("kubectl label node {} {}", framework::ShellQuoted(node.metadata.name),
                               framework::ShellQuoted(key + "=" + value))}});
  remedy.risk = "The label must be true of the node, and other pods may select it too.";
  return remedy;
}

}  // namespace schedlab::plugins
