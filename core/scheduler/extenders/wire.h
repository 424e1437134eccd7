#pragma once

#include <memory>

#include "framework/extender.h"
#include "scheduler/extenders/transport.h"

namespace schedlab::scheduler {

// Speaks kube-scheduler's wire format to real extenders.
std::shared_ptr<const framework::ExtenderEndpoint> NewWireEndpoint(
    std::shared_ptr<ExtenderTransport> transport);

}  // namespace schedlab::scheduler
