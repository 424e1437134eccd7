#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "framework/extender.h"
#include "framework/registry.h"

namespace schedlab::conformance {

// Who was called, in order, by extension point or verb. A filter is listed once for each node that it sees.
using CallLog = std::map<std::string, std::vector<std::string>>;

// Each behaves as the original, and writes to `log`.
framework::Registry Logged(const framework::Registry& registry, const std::shared_ptr<CallLog>& log);
std::shared_ptr<const framework::ExtenderEndpoint> Logged(
    std::shared_ptr<const framework::ExtenderEndpoint> endpoint, std::shared_ptr<CallLog> log);

}  // namespace schedlab::conformance
