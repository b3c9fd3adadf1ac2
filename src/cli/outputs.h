// The files that options name for a run's results. They never replace an input, and never outlive their run's verdict.
#pragma once

#include "base/error.h"

// Once the words are read, and again when the target is prepared: deletes what earlier runs wrote to these files, so
// that a run which is refused or killed leaves no old verdict. False if one of them is an input, or is named twice.
bool outputs_claim(Error *error);
