// Lets the program link while the machine cannot describe an error. The machine's own definition replaces this.
#include "machine/machine.h"
#include "runtime/native.h"

__attribute__((weak)) void machine_describe(Stop stop, Finding *finding) {
    finding->kind = stop == STOP_UNCAUGHT ? FINDING_EXCEPTION : FINDING_DEADLOCK;
    if (stop == STOP_UNCAUGHT)
        finding->exception = format_text("%s", class_java_name(class_of(vm.current->state.exception)));
}
