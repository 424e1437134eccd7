#pragma once

#include <optional>

#include "config/dialect.h"

// What today's kube-scheduler no longer has, and a Policy or the legacy switch brings back.
namespace schedlab::legacy {

// The release's plugins and the removed ones. Those, and the beta versions, work only if `switched_on`.
config::Dialect DialectOf(const config::Release& release, bool switched_on);

// Translates a Policy to one profile, which may need the removed plugins. Returns nothing if it is refused.
std::optional<config::Configuration> ReadPolicy(document::Value value, Diagnostics& reported);

}  // namespace schedlab::legacy
