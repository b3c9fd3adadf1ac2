// Reads JPF's command line and files into cupper's options.
#pragma once

#include "check/check.h"
#include "jpf/config.h"

// It owns the strings that the launch and the options point to.
typedef struct {
    Config config;
    const char *target;
    char *class_path, *source_path; // joined by ':', or NULL when nothing is configured
    bool names_class_path;          // `classpath` itself is set, not only a project's
    char *home_folders;             // the .jpf file's folder and the working directory
    bool shows_settings;
} JpfSetup;

// `words` are JPF's own arguments: +key=value, -show and -log. The operand is a .jpf file, a class or
// NULL, and the arguments after it are in the launch. Warnings go to standard error.
bool jpf_setup(const Strings *words, const char *operand, Launch *launch, JpfSetup *setup, Error *error);

// Once the launch has its class path and main class: turns the keys into settings and options.
bool jpf_finish(JpfSetup *setup, Launch *launch, CheckOptions *options, Error *error);

// Puts the keys in the launch, as jpf_finish does. A run that is refused before that needs them for its report's file.
void jpf_pass_settings(const JpfSetup *setup, Launch *launch);
