#include "scheduler/extenders/connect.h"

namespace schedlab::scheduler {

std::vector<framework::Extender> ConnectExtenders(const config::Configuration& configuration,
                                                  const plugins::StandIns& stand_ins,
                                                  const std::shared_ptr<ExtenderTransport>& transport,
                                                  bool binds, Diagnostics& diagnostics) {
  std::vector<framework::Extender> extenders;
  for (const config::Extender& extender : configuration.extenders) {
    const auto warn = [&](std::string message) {
      diagnostics.push_back(
          {Severity::kWarning, "extender-left-out", std::move(message), {}, extender.origin.position()});
    };
    if (auto stand_in = stand_ins.ExtenderFor(extender.url_prefix)) {
      extenders.push_back({extender, std::move(stand_in)});
    } else if (!transport) {
      warn(
          "this extender was left out, and might reject or prefer other nodes; describe it with a "
          "StandInExtender, or let the command call it with --call-extenders");
    } else {
      extenders.push_back({extender, NewWireEndpoint(transport), /*real=*/true});
      if (binds || extender.bind_verb.empty()) continue;
      warn(
          "this extender is not asked to bind, and is taken to succeed; --call-extender-binds asks it, which "
          "changes the cluster that it works for");
    }
  }
  return extenders;
}

}  // namespace schedlab::scheduler
