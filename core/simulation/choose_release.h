#pragma once

#include <span>
#include <string_view>

#include "api/object.h"
#include "config/release.h"
#include "document/diagnostic.h"
#include "document/tree.h"

namespace schedlab::simulation {

// The release that the option asks for, or else the Scenario, or else that of the newest kubelet, or else the
// default. For one outside the table, the nearest. Null if what was asked for is not a version.
const config::Release* ChooseRelease(std::string_view option, document::Value in_scenario,
                                     std::span<const api::DecodedObject* const> objects,
                                     Diagnostics& diagnostics);

}  // namespace schedlab::simulation
