#include "answers/explain/origins.h"

#include <iterator>
#include <map>
#include <string>

#include "api/forms.h"
#include "document/field.h"
#include "plugins/stand_in/rule.h"

namespace schedlab::answers {
namespace {

using document::Value;

// What the input says of one plugin or extender.
class Rejecter {
 public:
  Rejecter(const simulation::Input& input, const framework::Cycle& cycle, const std::string& name) {
    for (const Value one : input.stand_ins) {
      if (api::WithoutCredentials(one["urlPrefix"].text()) == name || one["metadata"]["name"].text() == name)
        stand_in_ = one;
    }
    pre_filter_ = Read("preFilter", name);
    filter_ = Read("filter", name);
    for (const config::Extender& extender : input.configuration->extenders) {
      if (extender.name == name) setting_ = extender.origin;
    }
    for (const config::Profile& profile : input.configuration->profiles) {
      if (profile.scheduler_name == cycle.pod().SchedulerName()) FindIn(profile, name);
    }
  }

  Value OriginOf(const framework::Cycle& cycle, cluster::NodeId node, const FilterReason& reason) const {
    if (const plugins::Rule* rule = filter_.Find(cycle, node);
        rule != nullptr && rule->status.Message() == reason.message) {
      return *std::next(stand_in_["filter"].begin(), rule - filter_.list().data());
    }
    if (const plugins::Rule* rule = pre_filter_.Find(cycle.pod()))
      return *std::next(stand_in_["preFilter"].begin(), rule - pre_filter_.list().data());
    return setting_;
  }

 private:
  plugins::Rules Read(const char* section, const std::string& name) const {
    Diagnostics reported_before;
    document::Decoding decoding{stand_in_, "", reported_before};
    return plugins::Rules::Read(document::Field(stand_in_, decoding)[section], {"nodes status"}, name);
  }

  void FindIn(const config::Profile& profile, const std::string& name) {
    const config::PluginSet& filters = profile.points[static_cast<size_t>(config::ExtensionPoint::kFilter)];
    for (const config::PluginSet* set : {&profile.multi_point, &filters}) {
      const config::Plugin* plugin = set->FindEnabled(name);
      if (plugin != nullptr && plugin->origin.exists()) setting_ = plugin->origin;
    }
    for (const Value entry : profile.origin["pluginConfig"]) {
      if (entry["name"].text() == name) setting_ = entry;
    }
  }

  Value stand_in_;
  plugins::Rules pre_filter_;
  plugins::Rules filter_;
  Value setting_;  // Its arguments, or else the entry that enables it.
};

}  // namespace

Origins FindOrigins(const simulation::Input& input, const framework::Cycle& cycle,
                    const std::vector<NodeExplanation>& nodes, const explain::Blockers& blockers) {
  std::map<std::string, Rejecter> rejecters;
  Origins origins;
  for (size_t i = 0; i < nodes.size(); ++i) {
    const cluster::NodeId node = cycle.nodes().in_arrival_order()[i];
    std::vector<Value>& own = origins.emplace_back(blockers.OriginsOn(node));
    for (size_t at = 0; at < own.size(); ++at) {
      if (own[at].exists()) continue;
      const FilterReason& reason = nodes[i].reasons[at];
      const Rejecter& rejecter =
          rejecters.try_emplace(reason.plugin, input, cycle, reason.plugin).first->second;
      own[at] = rejecter.OriginOf(cycle, node, reason);
    }
  }
  return origins;
}

}  // namespace schedlab::answers
