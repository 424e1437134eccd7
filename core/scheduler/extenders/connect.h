#pragma once

#include <memory>
#include <vector>

#include "config/configuration.h"
#include "framework/extender.h"
#include "plugins/stand_in/stand_ins.h"
#include "scheduler/extenders/transport.h"

namespace schedlab::scheduler {

// Speaks kube-scheduler's wire format to real extenders.
std::shared_ptr<const framework::ExtenderEndpoint> NewWireEndpoint(
    std::shared_ptr<ExtenderTransport> transport);

// Gives each configured extender its stand-in or, failing that, the transport. One that gets neither is
// left out, with a warning. So is the bind of a real one, unless `binds`.
std::vector<framework::Extender> ConnectExtenders(const config::Configuration& configuration,
                                                  const plugins::StandIns& stand_ins,
                                                  const std::shared_ptr<ExtenderTransport>& transport,
                                                  bool binds, Diagnostics& diagnostics);

}  // namespace schedlab::scheduler
