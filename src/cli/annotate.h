// Writes copies of source files with contracts as JML comments.
#pragma once

#include "infer/infer.h"
#include "report/sources.h"

// Each copy goes under `folder`, in its package's folder. `missed` receives a new string for each class without a
// source and each method that is not found in it.
bool annotate_sources(const Inference *inference, Sources *sources, const char *folder, Strings *missed, Error *error);
