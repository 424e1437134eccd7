#pragma once

#include "lab/outcomes.h"
#include "lab/timeline.h"

// The outcomes and the series that follow from the levels.
namespace schedlab::lab {

void AddClusterFigures(const Timeline& timeline, const Gauges& gauges, Figures& figures);
LabTimeline PlotOf(const Timeline& timeline, const Gauges& gauges);

}  // namespace schedlab::lab
