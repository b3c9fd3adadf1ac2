#include "runtime/memory/exhaustion.h"

#include "runtime/hotspot_switches.h"
#include "runtime/threads/exception.h"
#include "runtime/vm.h"

enum { EXIT_STATUS = 3, ABORT_STATUS = 134 }; // HotSpot's

bool throw_out_of_memory(Thread *thread, const char *message) {
    bool crashes = hotspot_switch("CrashOnOutOfMemoryError", false);
    bool is_fatal = crashes || hotspot_switch("ExitOnOutOfMemoryError", false);
    if (is_fatal && vm.phase == PHASE_RUN) {
        Symbol line =
            symbol_format("%s due to java.lang.OutOfMemoryError: %s\n", crashes ? "Aborting" : "Terminating", message);
        vm.output(1, (const uint8_t *)line, strlen(line));
        vm.exit_code = crashes ? ABORT_STATUS : EXIT_STATUS;
        return vm_stop(STOP_EXIT);
    }
    // A search throws all the same, so that an error which nobody catches is reported with its place.
    if (is_fatal)
        vm_note_incomplete("an OutOfMemoryError, at which -XX:+%sOnOutOfMemoryError ends the JVM",
                           crashes ? "Crash" : "Exit");
    return throw_new(thread, "java/lang/OutOfMemoryError", "%s", message);
}

bool throw_heap_full(Thread *thread, double size) {
    uint32_t granted = vm.heap_limit - MOVABLE_START;
    if (vm.heap_asked > granted && size <= (double)vm.heap_asked && vm.revision >= REVISION_PLATFORM)
        return vm_unsupported("a guest heap of more than %u MiB", granted >> 20);
    return throw_out_of_memory(thread, "Java heap space");
}
