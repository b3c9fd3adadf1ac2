// Finds on this machine what a replay file was recorded with: its directory, JDK, libraries and sources.
#pragma once

#include "search/replay_reader.h"

// Its texts live as long as the process.
typedef struct {
    Launch launch;         // its paths are absolute
    const char *directory; // to run in
    const char *sources;   // folders, for the report
    const char *missing;   // an entry of the class path that this machine lacks, or NULL
} ReplaySetting;

// `class_path` and `java_home` replace the recorded ones, unless they are NULL. A source target is compiled again.
// False, with the reason, if the file is damaged, no JDK fits, or the source is gone or does not compile.
bool replay_setting_find(const ReplayReader *reader, const char *class_path, const char *java_home,
                         ReplaySetting *setting, Error *error);
