// The texts of --help and --version.
#pragma once

#include "cli/command.h"

void help_overview(void);
void help_command(const Command *command);

// `java_home` may be NULL, for the default.
void help_version(const char *java_home);
