#include "plugins/node_affinity/explain.h"

#include "plugins/explaining.h"

namespace schedlab::plugins {
namespace {

constexpr const char* kLacksLabel = "It may then run on nodes that lack what the label stands for.";

// The value that some node of the group has for the label, by preference one that `wanted` is a slip for.
std::pair<const std::string*, bool> ValueOnOffer(const Complaint& complaint, const std::string& key,
                                                 const std::string& wanted) {
  const cluster::NodeTable& nodes = complaint.cycle.nodes();
  const bool unknown = nodes.Matching(api::StringMap{{key, wanted}}).Count() == 0;
  const std::string* first = nullptr;
  for (const cluster::NodeId node : complaint.nodes) {
    const std::string* value = nodes[node].metadata.labels.Find(key);
    if (value != nullptr && unknown && !document::Closest(wanted, {*value}).empty()) return {value, true};
    if (first == nullptr) first = value;
  }
  return {first, false};
}

void RelaxNodeSelector(Complaint& complaint) {
  const std::string& key = complaint.finding.key;
  const std::string& name = complaint.document.name;
  const std::string wanted = complaint.cycle.spec().node_selector.Get(key);
  const std::string field = fmt::format("nodeSelector[{}]", key);
  if (const std::string meant = MeantKey(complaint, key); !meant.empty()) {
    complaint.Offer("selector", cost::kSlip,
                    {fmt::format("Change {} to {} in the nodeSelector of {}", key, meant, name),
                     {complaint.document.Set(fmt::format("nodeSelector[{}]", meant), Quoted(wanted)),
                      complaint.document.Remove(field)}});
  }
  if (const auto [value, is_slip] = ValueOnOffer(complaint, key, wanted); value != nullptr) {
    complaint
        .Offer("selector", is_slip ? cost::kSlip : cost::kGiveUp + 1,
               {fmt::format("Change the nodeSelector of {} from {}={} to {}", name, key, wanted, *value),
                {complaint.document.Set(field, Quoted(*value))}})
        .risk = is_slip ? "" : kLacksLabel;
  }
  complaint
      .Offer("selector", cost::kGiveUp,
             {fmt::format("Remove {}={} from the nodeSelector of {}", key, wanted, name),
              {complaint.document.Remove(field)}})
      .risk = kLacksLabel;

  const api::ObjectMeta& node = complaint.node().metadata;
  const auto document = complaint.DocumentOf(node);
  if (!document || node.labels.Has(key) || key.find("kubernetes.io/") != std::string::npos) return;
  complaint.remedies.push_back(Labelling(*document, complaint.node(), key, wanted, cost::kGiveUp - 1));
}

// For a term that fails on nothing but one `In`.
void WidenTerm(Complaint& complaint, size_t index) {
  const auto& expressions = complaint.cycle.spec().node_affinity.required->terms[index].match_expressions;
  const auto fails = [&](const api::Requirement& one) {
    return !one.Matches(complaint.node().metadata.labels.Find(one.key));
  };
  const auto failing = std::ranges::find_if(expressions, fails);
  if (std::ranges::count_if(expressions, fails) != 1) return;
  const std::string& name = complaint.document.name;
  const std::string field = fmt::format("affinity.nodeAffinity.{}.nodeSelectorTerms[{}].matchExpressions[{}]",
                                        kRequired, index, failing - expressions.begin());
  if (const std::string meant = MeantKey(complaint, failing->key); !meant.empty()) {
    complaint.Offer("widen", cost::kSlip,
                    {fmt::format("Change {} to {} in the node affinity of {}", failing->key, meant, name),
                     {complaint.document.Set(field + ".key", Quoted(meant))}});
  }
  if (failing->op != "In" || failing->values.empty()) return;
  if (const std::string* value = ValueOnOffer(complaint, failing->key, failing->values[0]).first) {
    complaint
        .Offer("widen", cost::kAdjust,
               {fmt::format("Also allow {}={} in the node affinity of {}", failing->key, *value, name),
                {complaint.document.Append(field + ".values", Quoted(*value))}})
        .risk = kLacksLabel;
  }
}

void RelaxNodeAffinity(Complaint& complaint) {
  const size_t terms = complaint.cycle.spec().node_affinity.required->terms.size();
  for (size_t i = 0; i < terms; ++i) WidenTerm(complaint, i);
  complaint
      .Offer("node affinity", cost::kGiveUp,
             {fmt::format("Make the node affinity of {} a preference", complaint.document.name),
              MakePreferred(complaint.document, "nodeAffinity", 0, terms)})
      .risk = kLacksLabel;
}

}  // namespace

void ExplainNodeSelector(Inquiry& inquiry) {
  const Cycle& cycle = inquiry.cycle;
  const api::Node& node = inquiry.object();
  for (const auto& [key, wanted] : cycle.spec().node_selector) {
    const std::string* value = node.metadata.labels.Find(key);
    if (value != nullptr && *value == wanted) continue;
    const std::string detail =
        fmt::format("needs {}={}, and the node has {}", key, wanted, LabelOf(node, key));
    if (Finding* finding = inquiry.Add(Ground::kNodeSelector, key, 0, detail)) {
      finding->title = "nodeSelector";
      finding->predicate =
          Predicate::Of("lacks", "lack", fmt::format("the label {}={} of its nodeSelector", key, wanted));
      finding->Locate(cycle.pod().metadata, fmt::format("spec.nodeSelector[{}]", key));
      finding->wants.terms = {{{{key, "In", {wanted}}}}};
      finding->fixes = RelaxNodeSelector;
    }
  }
}

void ExplainNodeAffinity(Inquiry& inquiry) {
  const Cycle& cycle = inquiry.cycle;
  const api::Node& node = inquiry.object();
  const auto& required = cycle.spec().node_affinity.required;
  if (!required || cycle.nodes().Matching(*required).Has(inquiry.node)) return;
  std::set<std::string> labels;
  for (const api::NodeSelectorTerm& term : required->terms) {
    for (const api::Requirement& one : term.match_expressions) {
      if (!one.Matches(node.metadata.labels.Find(one.key))) labels.insert(LabelOf(node, one.key));
    }
  }
  const bool by_name =
      cycle.nodes().Matching(*required).Count() == 1 &&
      std::ranges::all_of(required->terms, [](const auto& term) { return !term.match_fields.empty(); });
  std::string detail = "needs " + DescribeTerms(*required);
  if (by_name) {
    cycle.nodes().Matching(*required).ForEach([&](cluster::NodeId own) {
      detail = fmt::format("the pod is for {} alone", cycle.nodes().NameOf(own));
    });
  } else if (!labels.empty())
    detail += ", and the node has " + Listed({labels.begin(), labels.end()});
  if (Finding* finding =
          inquiry.Add(by_name ? Ground::kOtherNode : Ground::kNodeAffinity, "", 0, std::move(detail))) {
    finding->title = "Node affinity";
    finding->predicate =
        Predicate::Of("fails", "fail", fmt::format("its node affinity ({})", DescribeTerms(*required)));
    finding->Locate(cycle.pod().metadata,
                    "spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution");
    if (!by_name) finding->wants = *required;
    if (!by_name) finding->fixes = RelaxNodeAffinity;
  }
}

}  // namespace schedlab::plugins
