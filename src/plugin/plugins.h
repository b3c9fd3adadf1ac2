// Loads plug-ins and built-in listeners, and ties them to the search.
#pragma once

#include "check/check.h"

// Starts the listeners that the launch's settings name and the shared objects in `files`.
bool plugins_load(const Launch *launch, const Strings *files, Error *error);

// The patterns of the keys that a built-in listener reads, separated by commas; NULL if there is no such listener.
// `name` is abbreviated: ".listener.ExecTracker".
const char *plugin_listener_keys(const char *name);

// ".search.DFSearch" for both that and "gov.nasa.jpf.search.DFSearch".
const char *jpf_abbreviated(const char *class_name);
