// cupper.junit.Host: how the guest's test runner reports.
#include "jdk/junit.h"

#include "base/hash.h"
#include "base/map.h"
#include "runtime/native.h"

#include <unistd.h>

#define HOST "cupper/junit/Host"

enum { NOTE_TEXTS = 4 };

int junit_notes_file = -1;

// Most paths repeat the notes of earlier ones.
static NativeStatus note(Call *call) {
    static Map written;
    if (string_to_symbol(argument_reference(call, 0)) == SYMBOL("none"))
        return completed(vm_bad_input("the target has no main method, and no JUnit test matches"));
    Bytes record = {0};
    for (unsigned i = 0; i < NOTE_TEXTS; i++) {
        char *text = string_to_utf8(argument_reference(call, i), NULL);
        bytes_append(&record, text ? text : "", text ? strlen(text) + 1 : 1);
        free(text);
    }
    bool is_new = junit_notes_file >= 0 && !(*map_slot(&written, hash_bytes(record.items, record.count) | 1))++;
    if (is_new && write(junit_notes_file, record.items, record.count) != (ssize_t)record.count)
        fatal_out_of_memory("room for the tests' results");
    VECTOR_FREE(record);
    return NATIVE_DONE;
}

static NativeStatus fail(Call *call) {
    if (!vm.analysing) return NATIVE_DONE;
    if (!schedule_point(call->thread, true, "TERMINATE")) return NATIVE_PENDING;
    throw_object(call->thread, argument_reference(call, 0));
    return completed(vm_stop(STOP_UNCAUGHT));
}

const NativeEntry junit_natives[] = {
    {HOST, "note", note},
    {HOST, "fail", fail},
    {0},
};
