#include <iterator>

#include "plugins/explaining.h"
#include "plugins/pod_topology_spread/pod_topology_spread.h"

namespace schedlab::plugins {
namespace {

std::string DescribeCounts(const Cycle& cycle, const cluster::DomainCounts& counts) {
  const NodeSet& tainted = cycle.nodes().Untolerated(cycle.spec().tolerations);
  std::map<std::pair<int32_t, std::string>, bool> usable;
  counts.partition().nodes->ForEach([&](NodeId node) {
    const std::string& domain = *counts.topology().ValueOf(counts.topology().DomainOf(node));
    usable[{counts.InDomainOf(node), domain}] |= !tainted.Has(node) && !cycle.nodes().cordoned().Has(node);
  });
  std::vector<std::string> all;
  std::vector<std::string> traps;
  for (const auto& [domain, is_usable] : usable) {
    all.push_back(fmt::format("{} in {}", domain.first, domain.second));
    if (!is_usable && domain.first == counts.min()) traps.push_back(domain.second);
  }
  std::string note = fmt::format("The spread counts these pods: {}.", Listed(all, 6));
  if (traps.empty()) return note;
  return note + fmt::format(" The pod cannot go to {}, which still {} the minimum at {}.", Listed(traps),
                            traps.size() == 1 ? "holds" : "hold", counts.min());
}

void RelaxSpread(Complaint& complaint, const api::TopologySpreadConstraint& constraint, size_t index) {
  const bool is_default = complaint.finding.is_setting;
  const auto document = is_default ? complaint.SchedulerConfiguration() : complaint.document;
  if (!document) return;
  const bool lacks_label = complaint.finding.ground == Ground::kSpreadLabel;
  const std::string path = is_default ? complaint.finding.field
                                      : document->InSpec(fmt::format("topologySpreadConstraints[{}]", index));
  const auto set = [&](std::string_view field, std::string value) {
    return Operation{Operation::Kind::kSet, document->value, fmt::format("{}.{}", path, field),
                     std::move(value)};
  };
  const Operation remove_min_domains{Operation::Kind::kRemove, document->value, path + ".minDomains"};
  const std::string& key = constraint.topology_key;
  const std::string spread = is_default ? "the scheduler's default spread over " + key
                                        : fmt::format("the spread of {} over {}", document->name, key);

  Change soften{fmt::format("Make {} a preference (ScheduleAnyway)", spread),
                {set("whenUnsatisfiable", "ScheduleAnyway")}};
  if (constraint.min_domains) soften.operations.push_back(remove_min_domains);
  complaint.Offer("spread", cost::kGiveUp, std::move(soften));
  if (const std::string meant = lacks_label ? MeantKey(complaint, key) : ""; !meant.empty()) {
    complaint.Offer("topologyKey", cost::kSlip,
                    {fmt::format("Spread {} over {}, not {}", is_default ? "pods by default" : document->name,
                                 meant, key),
                     {set("topologyKey", Quoted(meant))}});
  }
  if (!lacks_label) {
    if (constraint.node_taints_policy != "Honor" &&
        complaint.cycle.nodes().Untolerated(complaint.cycle.spec().tolerations).Count() > 0) {
      complaint.Offer("nodeTaintsPolicy", cost::kSetting,
                      {fmt::format("Leave tainted nodes out of {} (nodeTaintsPolicy: Honor)", spread),
                       {set("nodeTaintsPolicy", "Honor")}});
    }
    if (constraint.min_domains > 1)
      complaint.Offer("minDomains", cost::kAdjust,
                      {"Remove minDomains from " + spread, {remove_min_domains}});
    const auto sized = [spread, from = constraint.max_skew, raise = set("maxSkew", "")](size_t size) mutable {
      raise.value = std::to_string(from + 1 + static_cast<int64_t>(size));
      return Change{fmt::format("Raise maxSkew from {} to {} in {}", from, raise.value, spread), {raise}};
    };
    complaint.remedies.push_back(
        {"maxSkew", path, cost::kAdjust + 1, *document, sized,
         static_cast<size_t>(complaint.gap - constraint.max_skew) + complaint.waiting - 1});
  }
  for (Remedy& remedy : complaint.remedies) {
    if (remedy.cost > cost::kSlip)
      remedy.risk = fmt::format("Its pods may then be spread less evenly over {}.", DomainsOf(key));
    if (!is_default) continue;
    remedy.document = *document;
    remedy.cost += cost::kIntrusive - cost::kAdjust;
    remedy.warning = "This changes the scheduler, for every pod without constraints of its own.";
  }
}

}  // namespace

void PodTopologySpread::ExplainRejection(Inquiry& inquiry) {
  if (inquiry.ground == Ground::kOther) return;
  const auto& own = inquiry.cycle.spec().topology_spread_constraints;
  for (const Constraint& constraint : hard_.Read(inquiry.cycle)->list) {
    const api::TopologySpreadConstraint& written = *constraint.written;
    const std::string& key = written.topology_key;
    const auto index = static_cast<size_t>(&written - (own.empty() ? defaults_ : own).data());
    const bool labelled = constraint.topology->labelled().Has(inquiry.node);
    Finding* finding =
        labelled
            ? ExplainSkew(inquiry, constraint, index, own.empty() ? "the scheduler's default" : "its")
            : inquiry.Add(Ground::kSpreadLabel, key, index, "the node has " + LabelOf(inquiry.object(), key));
    if (finding == nullptr) continue;
    finding->title = own.empty() ? "Default topology spread" : "Topology spread";
    finding->message = (labelled ? kSkewed : kMissingSpreadLabel).message;
    finding->fixes = [written, index](Complaint& complaint) { RelaxSpread(complaint, written, index); };
    if (!labelled) {
      finding->predicate =
          Predicate::Of("lacks", "lack", fmt::format("the label {} that it spreads over", key));
      finding->wants.terms = {{{{key, "Exists", {}}}}};
    }
    if (own.empty()) {
      finding->origin = *std::next(defaults_origin_.begin(), static_cast<ptrdiff_t>(index));
      finding->is_setting = true;
    } else {
      finding->Locate(inquiry.cycle.pod().metadata, fmt::format("spec.topologySpreadConstraints[{}]{}", index,
                                                                labelled ? "" : ".topologyKey"));
    }
  }
}

Finding* PodTopologySpread::ExplainSkew(Inquiry& inquiry, const Constraint& constraint, size_t index,
                                        std::string_view whose) {
  const api::TopologySpreadConstraint& written = *constraint.written;
  const std::string& key = written.topology_key;
  const int32_t with_pod = constraint.WithPod(inquiry.node);
  const int32_t least = constraint.Least(inquiry.node);
  if (with_pod - least <= written.max_skew) return nullptr;
  const std::string place =
      key == api::kLabelHostname ? "the node" : inquiry.object().metadata.labels.Get(key);
  const std::string figures =
      fmt::format("{} would hold {} against a minimum of {}, and maxSkew is {}", place,
                  Counted(static_cast<size_t>(with_pod), "pod"), least, written.max_skew);
  Finding* finding = inquiry.Add(Ground::kSpread, key, index, figures, with_pod - least);
  if (finding == nullptr) return nullptr;
  finding->note = constraint.too_few_domains
                      ? fmt::format("The spread finds {} and minDomains is {}, so the minimum counts as 0.",
                                    Counted(constraint.counts->partition().domain_count, "domain"),
                                    written.min_domains.value_or(1))
                      : DescribeCounts(inquiry.cycle, *constraint.counts);
  finding->predicate = Predicate::Of(
      "would", "would",
      fmt::format("break {} spread over {} (maxSkew {})", whose, DomainsOf(key), written.max_skew));
  if (key == api::kLabelHostname) finding->new_node = Finding::NewNode::kPasses;
  if (key == api::kLabelZone && written.min_domains > 1)
    finding->new_node = Finding::NewNode::kPassesInNewZone;
  return finding;
}

}  // namespace schedlab::plugins
