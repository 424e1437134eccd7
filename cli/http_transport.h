#pragma once

#include <memory>

#include "scheduler/extenders/transport.h"

namespace schedlab::cli {

// HTTP and HTTPS, with the TLS settings and the time-out that kube-scheduler would use. Throws
// std::runtime_error if the system has no libcurl.
std::shared_ptr<ExtenderTransport> NewHttpTransport();

}  // namespace schedlab::cli
