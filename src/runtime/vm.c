#include "runtime/vm.h"

#include <stdarg.h>
#include <stdio.h>

Vm vm;

bool vm_stop(Stop stop) {
    vm.stop = stop;
    return false;
}

#define FORMAT_INTO(error, format)                                      \
    do {                                                                \
        va_list arguments;                                              \
        va_start(arguments, format);                                    \
        vsnprintf((error).text, sizeof(error).text, format, arguments); \
        va_end(arguments);                                              \
    } while (0)

bool vm_unsupported(const char *format, ...) {
    FORMAT_INTO(vm.problem, format);
    return vm_stop(STOP_UNSUPPORTED);
}

bool vm_bad_input(const char *format, ...) {
    FORMAT_INTO(vm.problem, format);
    return vm_stop(STOP_BAD_INPUT);
}

void vm_note_incomplete(const char *format, ...) {
    if (!vm.incomplete.text[0]) FORMAT_INTO(vm.incomplete, format);
}
