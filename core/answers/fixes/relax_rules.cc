// Remedies that widen or drop one of the pod's own rules.
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "answers/fixes/remedy.h"
#include "api/well_known.h"
#include "document/yaml_writer.h"

namespace schedlab::fixes {
namespace {

using document::Value;
using Kind = explain::Rule::Kind;

constexpr std::string_view kRequired = "requiredDuringSchedulingIgnoredDuringExecution";
constexpr std::string_view kPreferred = "preferredDuringSchedulingIgnoredDuringExecution";

void Add(const Patient& patient, const Complaint& complaint, std::string family, int cost, Change change,
         Remedies& out) {
  std::string key = complaint.rule.key + change.title;
  out.push_back(Remedy::Of(std::move(family), std::move(key), cost, patient.document, std::move(change)));
}

// The key of one of the node's labels that `key` is a slip for, if no node has `key` itself.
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

void Tolerate(const Patient& patient, const Complaint& complaint, Remedies& out) {
  const api::Taint& taint =
      *std::ranges::find(complaint.node().taints, complaint.rule.key, &api::Taint::ToString);
  if (IsConditionTaint(taint.key)) return;
  const bool control_plane =
      taint.key == "node-role.kubernetes.io/control-plane" || taint.key == "node-role.kubernetes.io/master";
  const std::string match = taint.value.empty() ? "operator: Exists" : "value: " + Quoted(taint.value);
  Add(patient, complaint, "tolerate", control_plane ? cost::kGiveUp + 1 : cost::kAdjust,
      {fmt::format("Let {} tolerate the taint {}", patient.document.name, complaint.rule.key),
       {patient.Append("tolerations",
                       fmt::format("{{key: {}, {}, effect: {}}}", Quoted(taint.key), match, taint.effect))}},
      out);
  if (control_plane) out.back().warning = "This lets it run on the control plane.";
}

void RelaxNodeSelector(const Patient& patient, const Complaint& complaint, Remedies& out) {
  const std::string& key = complaint.rule.key;
  const std::string& name = patient.document.name;
  const std::string wanted = patient.pod().spec->node_selector.Get(key);
  const std::string field = fmt::format("nodeSelector[{}]", key);
  if (const std::string meant = MeantKey(complaint, key); !meant.empty()) {
    Add(patient, complaint, "selector", cost::kSlip,
        {fmt::format("Change {} to {} in the nodeSelector of {}", key, meant, name),
         {patient.Set(fmt::format("nodeSelector[{}]", meant), Quoted(wanted)), patient.Remove(field)}},
        out);
  }
  if (const auto [value, is_slip] = ValueOnOffer(complaint, key, wanted); value != nullptr) {
    Add(patient, complaint, "selector", is_slip ? cost::kSlip : cost::kGiveUp + 1,
        {fmt::format("Change the nodeSelector of {} from {}={} to {}", name, key, wanted, *value),
         {patient.Set(field, Quoted(*value))}},
        out);
  }
  Add(patient, complaint, "selector", cost::kGiveUp,
      {fmt::format("Remove {}={} from the nodeSelector of {}", key, wanted, name), {patient.Remove(field)}},
      out);
}

// For a term that fails on nothing but one `In`.
void WidenTerm(const Patient& patient, const Complaint& complaint, size_t index, Remedies& out) {
  const auto& expressions = patient.pod().spec->node_affinity.required->terms[index].match_expressions;
  const auto fails = [&](const api::Requirement& one) {
    return !one.Matches(complaint.node().metadata.labels.Find(one.key));
  };
  const auto failing = std::ranges::find_if(expressions, fails);
  if (std::ranges::count_if(expressions, fails) != 1) return;
  const std::string& name = patient.document.name;
  const std::string field = fmt::format("affinity.nodeAffinity.{}.nodeSelectorTerms[{}].matchExpressions[{}]",
                                        kRequired, index, failing - expressions.begin());
  if (const std::string meant = MeantKey(complaint, failing->key); !meant.empty()) {
    Add(patient, complaint, "widen", cost::kSlip,
        {fmt::format("Change {} to {} in the node affinity of {}", failing->key, meant, name),
         {patient.Set(field + ".key", Quoted(meant))}},
        out);
  }
  if (failing->op != "In" || failing->values.empty()) return;
  if (const std::string* value = ValueOnOffer(complaint, failing->key, failing->values[0]).first) {
    Add(patient, complaint, "widen", cost::kAdjust,
        {fmt::format("Also allow {}={} in the node affinity of {}", failing->key, *value, name),
         {patient.Append(field + ".values", Quoted(*value))}},
        out);
  }
}

// Moves required terms, from `first` up to `end`, among the preferred ones.
std::vector<Operation> MakePreferred(const Document& document, std::string_view kind, size_t first,
                                     size_t end) {
  const bool of_nodes = kind == "nodeAffinity";
  const std::string required = document.InSpec(fmt::format("affinity.{}.{}", kind, kRequired));
  const std::string list = required + (of_nodes ? ".nodeSelectorTerms" : "");
  std::vector<Operation> operations;
  for (size_t i = first; i < end; ++i) {
    const Value term = document::Nearest(document.value, fmt::format("{}[{}]", list, i));
    operations.push_back({Operation::Kind::kAppend, document.value,
                          document.InSpec(fmt::format("affinity.{}.{}", kind, kPreferred)),
                          fmt::format("{{weight: 100, {}: {}}}", of_nodes ? "preference" : "podAffinityTerm",
                                      document::YamlStyle().Flow(term))});
    operations.push_back({Operation::Kind::kRemove, document.value, fmt::format("{}[{}]", list, i)});
  }
  return operations;
}

void RelaxSpread(const Patient& patient, const Complaint& complaint, Remedies& out) {
  const api::TopologySpreadConstraint& constraint =
      patient.pod().spec->topology_spread_constraints[complaint.rule.index];
  const std::string field = fmt::format("topologySpreadConstraints[{}].", complaint.rule.index);
  const std::string spread =
      fmt::format("the spread of {} over {}", patient.document.name, constraint.topology_key);
  Change soften{fmt::format("Make {} a preference (ScheduleAnyway)", spread),
                {patient.Set(field + "whenUnsatisfiable", "ScheduleAnyway")}};
  if (constraint.min_domains) soften.operations.push_back(patient.Remove(field + "minDomains"));
  Add(patient, complaint, "spread", cost::kGiveUp, std::move(soften), out);

  if (complaint.rule.kind == Kind::kSpreadLabel) {
    const std::string meant = MeantKey(complaint, constraint.topology_key);
    if (meant.empty()) return;
    Add(patient, complaint, "topologyKey", cost::kSlip,
        {fmt::format("Spread {} over {}, not {}", patient.document.name, meant, constraint.topology_key),
         {patient.Set(field + "topologyKey", Quoted(meant))}},
        out);
    return;
  }
  const cluster::NodeTable& nodes = complaint.cycle.nodes();
  if (constraint.node_taints_policy != "Honor" &&
      nodes.Untolerated(patient.pod().spec->tolerations).Count() > 0) {
    Add(patient, complaint, "nodeTaintsPolicy", cost::kSetting,
        {fmt::format("Leave tainted nodes out of {} (nodeTaintsPolicy: Honor)", spread),
         {patient.Set(field + "nodeTaintsPolicy", "Honor")}},
        out);
  }
  if (constraint.min_domains > 1) {
    Add(patient, complaint, "minDomains", cost::kAdjust,
        {"Remove minDomains from " + spread, {patient.Remove(field + "minDomains")}}, out);
  }
  const auto sized = [spread, from = constraint.max_skew,
                      set = patient.Set(field + "maxSkew", "")](size_t size) mutable {
    set.value = std::to_string(from + 1 + static_cast<int64_t>(size));
    return Change{fmt::format("Raise maxSkew from {} to {} in {}", from, set.value, spread), {set}};
  };
  int64_t skew = INT64_MAX;
  for (const cluster::NodeId node : complaint.nodes) {
    for (const auto& hit : complaint.blockers.On(node)) {
      if (&complaint.blockers.rules()[hit.rule] == &complaint.rule) skew = std::min(skew, hit.gap);
    }
  }
  out.push_back({"maxSkew", field, cost::kAdjust + 1, patient.document, sized,
                 static_cast<size_t>(skew - constraint.max_skew) + patient.waiting - 1});
}

void RelaxAntiAffinity(const Patient& patient, const Complaint& complaint, Remedies& out) {
  const size_t index = complaint.rule.index;
  const std::string& name = patient.document.name;
  if (complaint.rule.key != api::kLabelHostname) {
    Add(patient, complaint, "topologyKey", cost::kAdjust + 5,
        {fmt::format("Narrow the pod anti-affinity of {} from {} to single nodes", name, complaint.rule.key),
         {patient.Set(fmt::format("affinity.podAntiAffinity.{}[{}].topologyKey", kRequired, index),
                      std::string(api::kLabelHostname))}},
        out);
  }
  out.push_back(Remedy::Of("anti-affinity", fmt::format("{}[{}]", name, index), cost::kGiveUp,
                           patient.document,
                           {fmt::format("Make the pod anti-affinity of {} a preference", name),
                            MakePreferred(patient.document, "podAntiAffinity", index, index + 1)}));
}

void RelaxHoldersRule(const Patient& patient, const explain::Rule& rule, Remedies& out) {
  // An old replica keeps its rule whatever the template says.
  if (patient.IsSibling(rule.holder)) return;
  const api::Workload* workload = patient.simulation.WorkloadOf(rule.holder);
  const auto document = patient.documents.Of(
      workload != nullptr ? workload->metadata
                          : patient.simulation.cluster().pods()[rule.holder].pod->metadata);
  if (!document) return;
  out.push_back(Remedy::Of("anti-affinity", fmt::format("{}[{}]", document->name, rule.index),
                           cost::kIntrusive, *document,
                           {fmt::format("Make the pod anti-affinity of {} a preference", document->name),
                            MakePreferred(*document, "podAntiAffinity", rule.index, rule.index + 1)}));
}

void DropHostPort(const Patient& patient, const Complaint& complaint, Remedies& out) {
  const std::string& field = complaint.rule.shown.field;
  if (patient.pod().spec->host_network || !field.ends_with("hostPort")) return;
  Add(patient, complaint, "hostPort", cost::kGiveUp,
      {fmt::format("Remove hostPort {} from {}", complaint.rule.index, patient.document.name),
       {patient.Remove(field.substr(field.find('.') + 1))}},
      out);
  out.back().warning = "It can then no longer be reached on that port of its node.";
}

}  // namespace

void RelaxNodeRule(const Patient& patient, const Complaint& complaint, Remedies& out) {
  if (complaint.rule.kind == Kind::kTaint) Tolerate(patient, complaint, out);
  if (complaint.rule.kind == Kind::kNodeSelector) RelaxNodeSelector(patient, complaint, out);
  if (complaint.rule.kind != Kind::kNodeAffinity) return;
  const size_t terms = patient.pod().spec->node_affinity.required->terms.size();
  for (size_t i = 0; i < terms; ++i) WidenTerm(patient, complaint, i, out);
  Add(patient, complaint, "node affinity", cost::kGiveUp,
      {fmt::format("Make the node affinity of {} a preference", patient.document.name),
       MakePreferred(patient.document, "nodeAffinity", 0, terms)},
      out);
}

void RelaxPodRule(const Patient& patient, const Complaint& complaint, Remedies& out) {
  const Kind kind = complaint.rule.kind;
  if (kind == Kind::kSpread || kind == Kind::kSpreadLabel) RelaxSpread(patient, complaint, out);
  if (kind == Kind::kAntiAffinity) RelaxAntiAffinity(patient, complaint, out);
  if (kind == Kind::kOthersAntiAffinity) RelaxHoldersRule(patient, complaint.rule, out);
  if (kind == Kind::kHostPort) DropHostPort(patient, complaint, out);
  if (kind != Kind::kPodAffinity) return;
  Add(patient, complaint, "pod affinity", cost::kGiveUp,
      {fmt::format("Make the pod affinity of {} a preference", patient.document.name),
       MakePreferred(patient.document, "podAffinity", 0, patient.pod().spec->pod_affinity.required.size())},
      out);
}

}  // namespace schedlab::fixes
