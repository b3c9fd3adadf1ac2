// What the supervising process makes of the search's bulletin.
#pragma once

#include "explore/explore.h"
#include "search/supervisor.h"

void verdict_show_progress(double seconds);

// Fills in the result, and the summary's counts.
void verdict_give(const Outcome *outcome, Result *result, ExploreSummary *summary);
