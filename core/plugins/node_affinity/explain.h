#pragma once

#include "plugins/plugins.h"

namespace schedlab::plugins {

// Each adds those of the pod's own rules of that kind that the node fails.
void ExplainNodeSelector(Inquiry& inquiry);
void ExplainNodeAffinity(Inquiry& inquiry);

}  // namespace schedlab::plugins
