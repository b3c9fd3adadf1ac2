// The built-in listeners. They see the machine only through cupper/plugin.h, as any plug-in does.
#pragma once

#include "base/error.h"
#include "base/text.h"
#include "cupper/plugin.h"

#include <stdio.h>
#include <string.h>

extern const CupperHost plugin_host;

extern const CupperPlugin assertion_property, assertion_switch, bit_flipper, budget_checker, choice_tracker,
    coverage_analyzer, deadlock_analyzer, exception_injector, exec_tracker, halt_on_throw, idle_pruner, memory_refuser,
    method_tracker, numeric_overflow, numeric_value_checker, perturbator, simple_dot, stack_depth_checker,
    state_tracker, stop_watch_fuzzer, trace_storer;

bool setting_is_on(const char *key, bool usual);
void setting_list(const char *key, Strings *list);

// Leaves `*number` alone when the key is not set.
bool setting_number(const char *key, double *number, Error *error);

// The same for the key GROUP.NAME.PART.
const char *setting_part(const char *group, const char *name, const char *part);
bool setting_part_number(const char *group, const char *name, const char *part, double *number, Error *error);

bool any_pattern_matches(const Strings *patterns, const char *text);

// "(int,java.lang.String[])" for "(I[Ljava/lang/String;)V". The caller frees it.
char *parameters_text(const char *descriptor);

// Whether "CLASS.method" or "CLASS.method(int,long)", with `*` for any characters, names this method.
bool method_matches(const char *pattern, const char *class_name, const char *method, const char *descriptor);

// "Racer.main(Racer.java:12)", valid until the next call.
const char *place_in_trace(const CupperPlace *place);

// A heading as in JPF's report.
void print_heading(const char *title);
