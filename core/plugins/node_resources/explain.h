#pragma once

#include "plugins/plugins.h"

namespace schedlab::plugins {

// For a rejection whose subject is the resource that the node lacks.
void ExplainShortage(Inquiry& inquiry);
// How full the two nodes would be with the pod.
Merit CompareFullness(const Contest& contest);

}  // namespace schedlab::plugins
