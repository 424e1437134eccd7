#pragma once

#include <memory>

#include "scheduler/extenders/transport.h"

namespace schedlab::cli {

// HTTP and HTTPS, with the TLS settings and the time-out that kube-scheduler would use.
std::shared_ptr<ExtenderTransport> NewHttpTransport();

}  // namespace schedlab::cli
