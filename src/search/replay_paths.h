// The paths of a launch as a replay file holds them, so that it works in another checkout: relative to the working
// directory if they lead into its checkout, from "~/" if into the user's home, and else absolute.
#pragma once

#include "machine/launch.h"

#include <jansson.h>

// Gives a new string for a path.
typedef char *PathChange(const char *path);

// Changes each path of the class path, the module path, the agents and the sources. The launch gets lists of its own.
// They and the new texts live as long as the process.
void launch_change_paths(Launch *launch, PathChange *change);

// The members `launch` and `places` of a file that will be saved in the folder `out`. Needs the machine open.
json_t *replay_paths_json(const Launch *given, const char *out);

// Where the file was recorded, from its member `places`. All are NULL in the files of earlier releases.
typedef struct {
    const char *directory, *checkout, *home; // absolute; the checkout is the working directory or lies above it
    const char *out;                         // the folder of the file
    const char *landmark;                    // a file of the program by which to know the directory again, or NULL
} Places;

// False if it is damaged.
bool places_from_json(const json_t *json, Places *places);

// What follows the folder in the path, "" for the folder itself, or NULL if the path leads elsewhere.
const char *path_below(const char *folder, const char *path);
