#include "apiserver/validation/json.h"

#include <fmt/format.h>

namespace schedlab::apiserver {

std::string ToJson(const std::string& text) { return api::Quote(text); }

std::string ToJson(int64_t number) { return std::to_string(number); }

std::string ToJson(const api::Quantity& quantity) { return ToJson(quantity.ToString()); }

std::string ToJson(const api::IntOrString& value) {
  return value.text ? ToJson(*value.text) : ToJson(value.number);
}

std::string ToJson(const api::OwnerReference& owner) {
  return fmt::format(R"({{"apiVersion":{},"kind":{},"name":{},"uid":{}{}}})", ToJson(owner.api_version),
                     ToJson(owner.kind), ToJson(owner.name), ToJson(owner.uid),
                     owner.controller ? R"(,"controller":true)" : "");
}

std::string ToJson(const api::LabelSelector& selector) {
  std::vector<std::string> expressions;
  expressions.reserve(selector.match_expressions.size());
  for (const api::Requirement& one : selector.match_expressions) {
    expressions.push_back(fmt::format(R"({{"key":{},"operator":{}{}}})", ToJson(one.key), ToJson(one.op),
                                      one.values.empty() ? "" : R"(,"values":)" + ToJson(one.values)));
  }
  std::vector<std::string> members;
  if (!selector.match_labels.empty()) members.push_back(R"("matchLabels":)" + ToJson(selector.match_labels));
  if (!expressions.empty()) members.push_back(R"("matchExpressions":[)" + api::Join(expressions, ",") + "]");
  return fmt::format("{{{}}}", api::Join(members, ","));
}

std::string ToJson(const api::Requirement& of_node_selector) {
  return fmt::format(R"({{"Key":{},"Operator":{},"Values":{}}})", ToJson(of_node_selector.key),
                     ToJson(of_node_selector.op), ToJson(of_node_selector.values));
}

std::string ToJson(const api::NodeSelectorTerm& term) {
  return fmt::format(R"({{"MatchExpressions":{},"MatchFields":{}}})", ToJson(term.match_expressions),
                     ToJson(term.match_fields));
}

std::string ToJson(const api::Taint& taint) {
  return fmt::format(R"({{"Key":{},"Value":{},"Effect":{},"TimeAdded":null}})", ToJson(taint.key),
                     ToJson(taint.value), ToJson(taint.effect));
}

std::string ToJson(const api::Toleration& toleration) {
  return fmt::format(R"({{"Key":{},"Operator":{},"Value":{},"Effect":{},"TolerationSeconds":{}}})",
                     ToJson(toleration.key), ToJson(toleration.op), ToJson(toleration.value),
                     ToJson(toleration.effect), ToJson(toleration.toleration_seconds));
}

std::string ToJson(const api::CsiNodeDriver& driver) {
  return fmt::format(
      R"({{"Name":{},"NodeID":{},"TopologyKeys":{},"Allocatable":{}}})", ToJson(driver.name),
      ToJson(driver.node_id), ToJson(driver.topology_keys),
      driver.allocatable_count ? fmt::format(R"({{"Count":{}}})", *driver.allocatable_count) : "null");
}

}  // namespace schedlab::apiserver
