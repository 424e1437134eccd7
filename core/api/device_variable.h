#pragma once

#include <string_view>
#include <vector>

#include "api/device.h"
#include "cel/environment.h"

// `device`, as a selector sees it.
namespace schedlab::api {

const cel::Environment& DeviceEnvironment(SelectorDialect dialect);

// It lives in the context, and looks into the device only as it is asked. It notes each answer in `reads`,
// if that is given.
cel::Value DeviceVariable(std::string_view driver, const Device& device, cel::Context& context,
                          std::vector<ClauseOutcome::Read>* reads = nullptr);

}  // namespace schedlab::api
