// Loads plug-ins and built-in listeners, and ties them to the search.
#pragma once

#include "check/check.h"

// Starts the listeners that the launch's settings name and the shared objects in `files`, and makes them the observer
// of the search. With none, it changes nothing.
bool plugins_start(Launch *launch, const Strings *files, CheckOptions *options, Error *error);

// As check_replay, with those plug-ins and the listeners of `launch`, and those that the recorded run depended on.
bool plugins_replay(const char *file, Launch *launch, const Strings *files, Result *result, Error *error);

// The patterns of the keys that a built-in listener reads, separated by commas; NULL if there is no such listener.
// `name` is abbreviated.
const char *plugin_listener_keys(const char *name);

// ".search.DFSearch" for both that and "gov.nasa.jpf.search.DFSearch".
const char *jpf_abbreviated(const char *class_name);
