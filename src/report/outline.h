// Picks the few moments of a story that the short report has room for: the failure, and those round thread switches.
#pragma once

#include "report/story.h"

typedef struct {
    const Moment *moment; // NULL in place of moments that matter and are left out
    size_t omitted;       // how many those are
} OutlineRow;

typedef struct {
    VECTOR(OutlineRow) rows;
    size_t minor; // how many minor moments are left out besides, with no row of their own
} Outline;

Outline outline_of(const Story *story);
