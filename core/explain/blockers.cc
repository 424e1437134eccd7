#include "explain/blockers.h"

#include <fmt/format.h>

#include "framework/framework.h"

namespace schedlab::explain {

using cluster::NodeId;

namespace {

// The plugin's arguments, or else the entry that enables it.
document::Value SettingOf(const config::Profile& profile, std::string_view plugin) {
  for (const document::Value entry : profile.origin["pluginConfig"]) {
    if (entry["name"].text() == plugin) return entry;
  }
  for (const config::PluginSet* set :
       {&profile.points[static_cast<size_t>(config::ExtensionPoint::kFilter)], &profile.multi_point}) {
    if (const config::Plugin* entry = set->FindEnabled(plugin); entry != nullptr && entry->origin.exists())
      return entry->origin;
  }
  return {};
}

// The plugin or the extender that has given a reason.
struct Rejecter {
  framework::ExplainingPlugin* plugin = nullptr;
  const framework::Extender* extender = nullptr;
  document::Value setting;
};

Rejecter FindRejecter(const framework::Cycle& cycle, const config::Configuration& configuration,
                      const std::string& name) {
  for (const framework::Extender& extender : cycle.handle().extenders) {
    if (extender.config.name == name) return {nullptr, &extender, extender.config.origin};
  }
  auto* plugin = dynamic_cast<framework::ExplainingPlugin*>(cycle.framework().plugins().Find(name));
  // The attempt may have ended before it came to this one.
  if (auto* pre_filter = dynamic_cast<framework::PreFilterPlugin*>(plugin)) {
    framework::NodeNames only;
    std::ignore = pre_filter->PreFilter(cycle, only);
  }
  const auto profile = std::ranges::find(configuration.profiles, cycle.pod().SchedulerName(),
                                         &config::Profile::scheduler_name);
  return {plugin, nullptr, SettingOf(*profile, name)};
}

}  // namespace

class Blockers::Asking final : public framework::Inquiry {
 public:
  using Known = std::map<std::tuple<Ground, std::string, size_t>, size_t>;  // Indices of rules.

  Asking(const framework::Cycle& in, NodeId of, const FilterReason& reason, const Rejecter& rejecter,
         Known& known, Blockers& out)
      : Inquiry(in, of, reason.ground, reason.subject, reason.detail),
        reason_(reason),
        rejecter_(rejecter),
        known_(known),
        out_(out) {}

  // Returns where the first of the rules is written.
  document::Value Ask() {
    const size_t earlier = out_.rules_.size();
    if (rejecter_.plugin != nullptr) rejecter_.plugin->ExplainRejection(*this);
    if (rejecter_.extender != nullptr) written_at = rejecter_.extender->endpoint->RuleFor(cycle, node);
    if (!answered()) AddAsGiven();
    if (!written_at.exists()) written_at = out_.rules_[*first_rule_].origin;
    if (!written_at.exists()) written_at = rejecter_.setting;
    for (Rule& rule : std::span(out_.rules_).subspan(earlier)) {
      if (!rule.origin.exists()) rule.origin = written_at;
    }
    return written_at;
  }

  framework::Finding* Add(Ground kind, const std::string& key, size_t index, std::string figures,
                          int64_t gap) override {
    const auto [at, is_new] = known_.try_emplace({kind, key, index}, out_.rules_.size());
    if (!first_rule_) first_rule_ = at->second;
    std::vector<Hit>& hits = out_.hits_[node];
    if (std::ranges::find(hits, at->second, &Hit::rule) == hits.end())
      hits.push_back({at->second, std::move(figures), gap});
    return is_new ? &out_.rules_.emplace_back(Rule{{kind, key, reason_.message}, reason_.plugin}) : nullptr;
  }

  framework::Finding* AddAsGiven() override {
    const std::string& plugin = reason_.plugin;
    // An extender's detail says only that the verdict is an extender's.
    const bool has_figures = !detail.empty() && rejecter_.extender == nullptr;
    framework::Finding* finding =
        Add(Ground::kOther, plugin + ": " + reason_.message, 0, has_figures ? detail : reason_.message, 0);
    if (finding == nullptr) return nullptr;
    finding->title = plugin;
    finding->predicate =
        framework::Predicate::Of("is", "are", fmt::format("turned down by {} ({})", plugin, reason_.message));
    if (ground == Ground::kVolumeLimit) finding->new_node = framework::Finding::NewNode::kPasses;
    return finding;
  }

  void Itemize(std::vector<framework::Point> points) override {
    out_.hits_[node].back().points = std::move(points);
  }

  bool answered() const override { return first_rule_.has_value(); }

 private:
  const FilterReason& reason_;
  const Rejecter& rejecter_;
  Known& known_;
  Blockers& out_;
  std::optional<size_t> first_rule_;
};

Blockers::Blockers(const framework::Cycle& cycle, const std::vector<NodeExplanation>& nodes,
                   const config::Configuration& configuration)
    : hits_(cycle.nodes().id_limit()), origins_(nodes.size()) {
  std::map<std::string, Rejecter> rejecters;
  Asking::Known known;
  for (size_t i = 0; i < nodes.size(); ++i) {
    const NodeId node = cycle.nodes().in_arrival_order()[i];
    for (const FilterReason& reason : nodes[i].reasons) {
      const auto [rejecter, is_new] = rejecters.try_emplace(reason.plugin);
      if (is_new) rejecter->second = FindRejecter(cycle, configuration, reason.plugin);
      origins_[i].push_back(Asking(cycle, node, reason, rejecter->second, known, *this).Ask());
    }
  }
  for (Rule& rule : rules_) {
    if (rule.is_setting) rule.field = document::PathTo(configuration.origin, rule.origin);
  }
  for (std::vector<Hit>& hits : hits_) {
    // Nothing else matters of a node that the pod was never meant for.
    const auto is_for_other = [&](const Hit& hit) { return rules_[hit.rule].ground == Ground::kOtherNode; };
    if (std::ranges::any_of(hits, is_for_other)) std::erase_if(hits, std::not_fn(is_for_other));
    for (const Hit& hit : hits) {
      ++rules_[hit.rule].nodes;
      if (hits.size() == 1) ++rules_[hit.rule].alone;
    }
    std::ranges::sort(hits, {}, [&](const Hit& hit) { return std::pair(rules_[hit.rule].ground, hit.rule); });
  }
  DropIdleRules();
  GroupNodes(cycle.nodes());
}

void Blockers::DropIdleRules() {
  std::vector<size_t> places;
  places.reserve(rules_.size());
  size_t kept = 0;
  for (const Rule& rule : rules_) places.push_back(rule.nodes > 0 ? kept++ : kept);
  std::erase_if(rules_, [](const Rule& rule) { return rule.nodes == 0; });
  for (std::vector<Hit>& hits : hits_) {
    for (Hit& hit : hits) hit.rule = places[hit.rule];
  }
}

void Blockers::GroupNodes(const cluster::NodeTable& nodes) {
  std::map<std::vector<size_t>, size_t> group_of;
  for (const NodeId node : nodes.in_arrival_order()) {
    if (hits_[node].empty()) continue;
    std::vector<size_t> rules;
    for (const Hit& hit : hits_[node]) rules.push_back(hit.rule);
    const auto [at, is_new] = group_of.try_emplace(rules, groups_.size());
    if (is_new) groups_.push_back({std::move(rules)});
    groups_[at->second].nodes.push_back(node);
  }
  std::ranges::stable_sort(groups_, {}, [&](const Group& group) {
    return std::pair(-static_cast<int>(rules_[group.rules[0]].ground), group.rules.size());
  });
}

NodeGroup Blockers::Describe(const Group& group, const cluster::NodeTable& nodes) const {
  NodeGroup described;
  for (const NodeId node : group.nodes) described.nodes.push_back(nodes.NameOf(node));
  for (size_t i = 0; i < group.rules.size(); ++i) {
    const NodeId closest = std::ranges::min(group.nodes, {}, [&](NodeId node) { return hits_[node][i].gap; });
    const Hit& hit = hits_[closest][i];
    const bool alike = std::ranges::all_of(group.nodes, [&](NodeId node) {
      const Hit& other = hits_[node][i];
      return other.detail == hit.detail &&
             std::ranges::equal(other.points, hit.points, {}, &framework::Point::text,
                                &framework::Point::text);
    });
    const bool ranked = std::ranges::any_of(
        group.nodes, [&](NodeId node) { return hits_[node][i].gap > hits_[closest][i].gap; });
    described.blockers.push_back(
        {group.rules[i], hit.detail, alike ? "" : nodes.NameOf(closest), ranked && !alike});
    for (const auto& [text, position] : hit.points)
      described.blockers.back().points.push_back({text, position});
  }
  return described;
}

}  // namespace schedlab::explain
