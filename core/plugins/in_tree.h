#pragma once

#include "framework/registry.h"

namespace schedlab::plugins {

// The plugins of kube-scheduler. A program adds its own to the result, and gives that to RunOptions.
framework::Registry InTreeRegistry();

}  // namespace schedlab::plugins
