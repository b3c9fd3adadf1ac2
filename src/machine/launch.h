// What to run, and on which JDK: the settings that every command shares.
#pragma once

#include "base/vector.h"

#include <stdbool.h>
#include <string.h>

enum { DEFAULT_STALL = 50000000, DEFAULT_PROCESSORS = 4, MOST_PROCESSORS = 1024 };

#define LONGEST_STALL (INT64_C(24) * 3600 * 1000000000)

typedef enum { TIMEOUTS_ANY, TIMEOUTS_LAST } Timeouts;
typedef enum { MEMORY_JAVA, MEMORY_SEQUENTIAL } MemoryModel;

typedef struct {
    const char *java_home;  // NULL for the default
    const char *class_path; // as for `java -cp`
    const char *main_class; // with dots
    const char *entry;      // a static method to call in place of `main`, or NULL
    // If set, JUnit tests run in place of `main`: those of `main_class` and of the classes in `arguments`.
    // It is "" for all, a method's name, or "?" before either to list them. One test is ">" and its selection
    // (jdk/junit.h), or before REVISION_PLATFORM "=" and its id.
    const char *test;
    Strings arguments;
    Strings properties;         // "key=value"
    Strings agents;             // "jar" or "jar=options", as -javaagent: gives them
    Strings jvm_flags;          // all of java's flags in their order, as RuntimeMXBean.getInputArguments gives them
    Strings assertions;         // those of them that turn assertions on or off: "-ea:shop...", "-da", "-esa"
    Strings modules;            // those about modules, as "--name=value" with absolute paths; see module_flags.h
    const char *source_release; // of a source file as the target, or NULL
    // For a replay to compile such a file again, or NULL. Its classes are the first entry of the class path.
    const char *source_file, *source_libraries;
    const char *source_path; // the folders of other sources, or NULL
    bool enables_preview;
    bool runs_jar;    // the first entry of the class path is the target, so its manifest counts
    Strings settings; // "key=value": the JPF configuration, for Verify, listeners and reports
    Strings allowed;  // what is no error: exception classes with dots, "deadlock", "hang", "exit" and kinds of sink
    int revision;     // of the rules (runtime/vm.h); 0 for the latest
    Timeouts timeouts;
    MemoryModel memory_model;
    int64_t stall;                  // in nanoseconds; 0 for the default
    int processors;                 // what application code sees; 0 for the default
    uint64_t heap_size, stack_size; // as -Xmx and -Xss give them, in bytes; 0 for the default
    bool spurious_wakeups;
    bool enumerate_random; // every draw from java.util.Random is a choice, seeded or not
} Launch;

static inline int64_t launch_stall(const Launch *launch) { return launch->stall ? launch->stall : DEFAULT_STALL; }

// The value of a key among the settings, or NULL. The last one wins.
static inline const char *launch_setting(const Launch *launch, const char *key) {
    size_t length = strlen(key);
    for (size_t i = launch->settings.count; i-- > 0;) {
        const char *setting = launch->settings.items[i];
        if (strncmp(setting, key, length) == 0 && setting[length] == '=') return setting + length + 1;
    }
    return NULL;
}
