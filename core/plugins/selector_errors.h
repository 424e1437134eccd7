#pragma once

#include <optional>
#include <string>

#include "api/selector.h"

namespace schedlab::plugins {

// Why kube-scheduler cannot parse a selector, or nothing. The API server refuses such a selector in a new
// pod, but keeps one that was stored before it checked.
std::string ParseError(const std::optional<api::LabelSelector>& selector);

}  // namespace schedlab::plugins
