#include "plugins/taint_toleration.h"

#include "config/behaviours.h"
#include "plugins/explaining.h"

namespace schedlab::plugins {
namespace {

constexpr Reason kTainted{Code::kUnschedulableAndUnresolvable, "node(s) had untolerated taint(s)",
                          Ground::kTaint};

bool Forbids(const api::Taint& taint, const api::PodSpec& spec) {
  return taint.ForbidsScheduling() && !api::Tolerates(spec.tolerations, taint);
}

std::string DescribeTaints(const api::Node& node, const api::PodSpec& spec) {
  std::vector<std::string> taints;
  for (const api::Taint& taint : node.taints) {
    if (Forbids(taint, spec)) taints.push_back(taint.ToString());
  }
  return "the pod does not tolerate " + api::Join(taints, ", ");
}

// Whether the pod asks for the very nodes that have the taint: by their labels, or by the resource that it
// guards.
bool IsMeantFor(const Complaint& complaint, const api::Taint& taint) {
  const Cycle& cycle = complaint.cycle;
  const auto resource = cycle.cluster().pods().resources().Find(taint.key);
  if (resource && cluster::AmountOf(cycle.info().requests.needed, *resource) > 0) return true;
  NodeSet chosen = cycle.nodes().RequiredBy(cycle.spec());
  const size_t count = chosen.Count();
  const bool selects = count < cycle.nodes().count() || cycle.spec().node_selector.Has(taint.key);
  return selects && count > 0 && (chosen -= cycle.nodes().taints().at(taint)).Count() == 0;
}

void OfferTaintFixes(Complaint& complaint, const api::Taint& taint) {
  const bool control_plane =
      taint.key == "node-role.kubernetes.io/control-plane" || taint.key == "node-role.kubernetes.io/master";
  const bool is_meant = IsMeantFor(complaint, taint);
  Remedy& tolerate = complaint.Offer("tolerate",
                                     is_meant        ? cost::kSetting
                                     : control_plane ? cost::kIntrusive + 1
                                                     : cost::kGiveUp + 2,
                                     Tolerating(complaint.document, taint));
  if (!is_meant) tolerate.risk = "It takes room on nodes that were set aside for others.";
  if (control_plane) tolerate.warning = "This lets it run on the control plane.";

  const auto document = complaint.DocumentOf(complaint.node().metadata);
  if (!document || taint.key.find("kubernetes.io/") != std::string::npos) return;
  Remedy untaint = Untainting(*document, complaint.node(), taint, cost::kIntrusive);
  if (!untaint.sized(0).operations.empty()) complaint.remedies.push_back(std::move(untaint));
}

void ExplainTaint(Inquiry& inquiry, const api::Taint& taint, const std::string& field) {
  if (!inquiry.answered()) inquiry.written_at = document::Nearest(inquiry.object().metadata.origin, field);
  Finding* finding = inquiry.Add(Ground::kTaint, taint.ToString(), 0, taint.ToString() + " is not tolerated");
  if (finding == nullptr) return;
  finding->title = "Taint";
  finding->predicate =
      Predicate::Of("has", "have", fmt::format("a taint that it does not tolerate ({})", finding->key));
  if (taint.key == api::kTaintUnreachable) finding->predicate = Predicate::Of("is", "are", "unreachable");
  if (taint.key == api::kTaintNotReady) finding->predicate = Predicate::Of("is", "are", "not ready");
  finding->Locate(inquiry.object().metadata, field);
  if (IsConditionTaint(taint.key)) {
    finding->new_node = Finding::NewNode::kPasses;
  } else {
    finding->fixes = [taint](Complaint& complaint) { OfferTaintFixes(complaint, taint); };
  }
}

class TaintToleration : public Plugin,
                        public FilterPlugin,
                        public PreScorePlugin,
                        public ScorePlugin,
                        public ExplainingPlugin {
 public:
  Reads FilterReads() const override { return Reads::kNode; }

  void Filter(const Cycle& cycle, NodeFilter& nodes) override {
    if (cycle.nodes().taints().empty()) return;
    if (!cycle.cluster().release().Has(config::Behaviour::kTaintMessage)) {
      FilterNamingTaints(cycle, nodes);
      return;
    }
    const NodeSet* tainted = forbidden_.Ensure(
        cycle, [&](const NodeSet*& out) { out = &cycle.nodes().Untolerated(cycle.spec().tolerations); });
    nodes.RejectIn(*tainted, kTainted,
                   [&](NodeId node) { return DescribeTaints(cycle.nodes()[node], cycle.spec()); });
  }

  Status PreScore(const Cycle& cycle, std::span<const NodeId>) override {
    std::vector<const NodeSet*>& avoided = avoided_.Write(cycle);
    avoided.clear();
    for (const auto& [taint, tainted] : cycle.nodes().taints()) {
      if (taint.effect == api::kPreferNoSchedule && !api::Tolerates(cycle.spec().tolerations, taint))
        avoided.push_back(&tainted);
    }
    return {};
  }

  std::optional<int64_t> FlatScore(const Cycle& cycle) override {
    const auto* avoided = avoided_.Read(cycle);
    return avoided != nullptr && avoided->empty() ? std::optional(kMaxNodeScore) : std::nullopt;
  }

  Status Score(const Cycle& cycle, std::span<const NodeId> nodes, std::span<int64_t> scores) override {
    const auto* avoided = avoided_.Read(cycle);
    if (avoided == nullptr) return MissingState("failed to read", "PreScoreTaintToleration");
    for (const NodeSet* tainted : *avoided) AddWhere(*tainted, 1, nodes, scores);
    return {};
  }

  Status NormalizeScore(const Cycle&, std::span<const NodeId>, std::span<int64_t> scores) override {
    DefaultNormalizeScore(scores, /*reverse=*/true);
    return {};
  }

  void ExplainRejection(Inquiry& inquiry) override {
    const api::Node& node = inquiry.object();
    for (size_t i = 0; i < node.taints.size(); ++i) {
      if (!Forbids(node.taints[i], inquiry.cycle.spec())) continue;
      if (node.taints[i].key == api::kTaintUnschedulable && node.unschedulable) {
        ExplainCordon(inquiry);
      } else {
        ExplainTaint(inquiry, node.taints[i], fmt::format("spec.taints[{}]", i));
      }
    }
  }

  Merit ExplainScore(const Contest& contest) const override {
    return {"it has fewer PreferNoSchedule taints that the pod does not tolerate",
            contest.Figures("untolerated PreferNoSchedule taints")};
  }

 private:
  struct Forbidding {
    std::vector<const std::pair<const api::Taint, NodeSet>*> taints;
    NodeSet shared;  // The nodes that have several of them.
  };

  // Each node's reason names the first of its taints that keeps the pod off.
  void FilterNamingTaints(const Cycle& cycle, NodeFilter& nodes) {
    const auto forbids = [&](const api::Taint& taint) { return Forbids(taint, cycle.spec()); };
    const Forbidding& found = forbidding_.Ensure(cycle, [&](Forbidding& out) {
      out.taints.clear();
      NodeSet seen = out.shared = cycle.nodes().None();
      for (const auto& entry : cycle.nodes().taints()) {
        if (!forbids(entry.first)) continue;
        out.taints.push_back(&entry);
        for (size_t word = 0; word < seen.words().size(); ++word)
          out.shared.word(word) |= seen.word(word) & entry.second.word(word);
        seen |= entry.second;
      }
    });
    for (const auto* entry : found.taints) {
      const api::Taint& taint = entry->first;
      std::string& message = messages_[taint];
      if (message.empty())
        message = fmt::format("node(s) had untolerated taint {{{}: {}}}", taint.key, taint.value);
      const auto comes_first = [&](NodeId node) {
        const std::vector<api::Taint>& taints = cycle.nodes()[node].taints;
        return *std::ranges::find_if(taints, forbids) == taint;
      };
      // Only a node with another such taint has to be looked at.
      const auto select = [&](size_t word, uint64_t among) {
        among &= entry->second.word(word);
        const uint64_t doubtful = among & found.shared.word(word);
        return (among & ~doubtful) | cluster::SelectInWord(word, doubtful, comes_first);
      };
      nodes.RejectSelected(select, {kTainted.code, message, kTainted.ground},
                           [&](NodeId node) { return DescribeTaints(cycle.nodes()[node], cycle.spec()); });
    }
  }

  std::map<api::Taint, std::string> messages_;
  CycleState<const NodeSet*> forbidden_;
  CycleState<Forbidding> forbidding_;
  CycleState<std::vector<const NodeSet*>> avoided_;  // The nodes of each taint.
};

}  // namespace

framework::Change Tolerating(const framework::Document& document, const api::Taint& taint) {
  const std::string match = taint.value.empty() ? "operator: Exists" : "value: " + Quoted(taint.value);
  return {fmt::format("Let {} tolerate the taint {}", document.name, taint.ToString()),
          {document.Append("tolerations", fmt::format("{{key: {}, {}, effect: {}}}", Quoted(taint.key), match,
                                                      taint.effect))}};
}

framework::Remedy Untainting(const framework::Document& document, const api::Node& node,
                             const api::Taint& taint, int cost) {
  const std::string text = taint.ToString();
  Change change{fmt::format("Remove the taint {} from {}", text, document.name),
                {},
                {fmt::format("kubectl taint node {} {}", framework::ShellQuoted(node.metadata.name),
                             framework::ShellQuoted(text + "-"))}};
  RemoveTaint(document, text, change);
  Remedy remedy = Remedy::Of("untaint", node.metadata.name + text, cost, document, std::move(change));
  remedy.risk = "Any pod may then go there.";
  return remedy;
}

extern const PluginDescriptor kTaintToleration = {
    "TaintToleration",
    "Rejects nodes with a NoSchedule or NoExecute taint that the pod does not tolerate, and prefers those "
    "with the fewest untolerated PreferNoSchedule taints.",
    Class<TaintToleration>};

}  // namespace schedlab::plugins
