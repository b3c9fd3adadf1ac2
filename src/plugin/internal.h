// What the files of the plug-in layer share.
#pragma once

#include "check/common/observer.h"
#include "plugin/listeners/listeners.h"

typedef struct {
    VECTOR(const CupperPlugin *) all;
    const Launch *launch;
    bool is_replaying; // an error's path is being run again
    bool wants_stop;
} Plugins;

extern Plugins plugins;
extern const SearchObserver plugin_observer, plugin_error_observer;

// Whether it has a callback that watches the program run.
bool plugin_watches_program(const CupperPlugin *plugin);

// Calls back each plug-in that has this callback.
#define PLUGINS_TELL(callback, ...)                                                        \
    do {                                                                                   \
        VECTOR_EACH (plugin, plugins.all)                                                  \
            if ((*plugin)->callback && !(plugins.is_replaying && (*plugin)->only_watches)) \
                (*plugin)->callback(__VA_ARGS__);                                          \
    } while (0)

// A register's content as a plug-in sees it, and back. `type` is a descriptor's letter.
CupperValue value_of_slot(char type, Slot slot);
Slot slot_of_value(char type, CupperValue value);

// What can be said of an instruction without running it.
CupperInstruction instruction_outline(const Method *method, const Instruction *at);

// Adds the operands of the top frame's instruction. Gives the method that a call selects, else NULL.
Method *instruction_add_operands(const Frame *frame, CupperInstruction *seen);

// The descriptor letter of what an instruction computes, or 0.
char instruction_result_type(const CupperInstruction *seen);

// For an Observer's `instruction`.
bool plugins_watch_instruction(Thread *thread);

// The host's functions that act on the instruction that is about to run, or has just run.
CupperValue watch_argument(unsigned index);
CupperValue watch_annotation(unsigned index, const char *class_name);
void watch_change(unsigned index, CupperValue value);
bool watch_switch_point(void);
int32_t watch_choose(int32_t count, const char *reason);
void watch_give(CupperValue result);
void watch_throw_new(const char *class_name, const char *message);

// The permanent long[1] that holds the plug-ins' variable of this name.
Ref plugin_variable(const char *name);
