// cupper.api.Hooks: what Verify is built on.
#include "jdk/hooks.h"

#include "base/files.h"
#include "base/map.h"
#include "runtime/native.h"

#include <stdio.h>

#define HOOKS "cupper/api/Hooks"

static NativeStatus choose(Call *call) {
    if (argument_int(call, 0) < 1) return completed(throw_plain(call->thread, "java/lang/IllegalArgumentException"));
    Symbol reason = argument_reference(call, 1) ? string_to_symbol(argument_reference(call, 1)) : "getInt";
    int32_t choice = schedule_choose(call->thread, (uint32_t)argument_int(call, 0), reason);
    return choice < 0 ? NATIVE_PENDING : return_int(call, choice);
}

static NativeStatus active(Call *call) { return return_int(call, vm.analysing); }

// The other threads must get their turns before a path ends, or nothing is learned of them.
static NativeStatus end_with(Call *call, Stop stop) {
    if (!vm.analysing) return NATIVE_DECLINED;
    return completed(schedule_point(call->thread, true, "IGNORE") && vm_stop(stop));
}

static NativeStatus discard_path(Call *call) { return end_with(call, STOP_DISCARD); }
static NativeStatus terminate_search(Call *call) { return end_with(call, STOP_TERMINATE); }

static NativeStatus begin_atomic(Call *call) {
    if (!schedule_point(call->thread, true, "BEGIN_ATOMIC")) return NATIVE_PENDING;
    call->thread->state.atomic_depth++;
    return NATIVE_DONE;
}

static NativeStatus end_atomic(Call *call) {
    if (call->thread->state.atomic_depth) call->thread->state.atomic_depth--;
    return NATIVE_DONE;
}

static NativeStatus break_transition(Call *call) {
    ThreadState *state = &call->thread->state;
    if (!vm.analysing) return NATIVE_DONE;
    if (!schedule_reach_origin()) return NATIVE_PENDING;
    state->phase = !state->phase;
    state->reason = "BREAK";
    return completed(!state->phase || vm_stop(STOP_SWITCH));
}

// What the program has stored, under the handles of the names. It outlasts backtracking, but not a round.
static Map counters; // each plus one, so that an absent one reads as -1
static Map settings; // the handles of values

static const char COUNTER_PREFIX[] = "cupper.counter.";

static uint64_t name_argument(const Call *call) { return handle_of(string_to_symbol(argument_reference(call, 0))); }

static void take_settings(void) {
    if (settings.count) return;
    VECTOR_EACH (pair, vm.settings) {
        const char *value = strchr(*pair, '=') + 1;
        Symbol key = symbol_of_bytes(*pair, (size_t)(value - 1 - *pair));
        *map_slot(&settings, handle_of(key)) = handle_of(symbol_of(value));
        if (text_starts_with(key, COUNTER_PREFIX))
            *map_slot(&counters, handle_of(symbol_of(key + strlen(COUNTER_PREFIX)))) =
                (uint32_t)strtol(value, NULL, 10) + 1;
    }
}

void hooks_each_counter(void (*visit)(const char *name, int32_t value, void *context), void *context) {
    take_settings();
    for (size_t i = 0; i < counters.capacity; i++) {
        const MapEntry *entry = &counters.entries[i];
        if (entry->key) visit(handle_target((Handle)entry->key), (int32_t)(entry->value - 1), context);
    }
}

static NativeStatus counter(Call *call) {
    take_settings();
    vm.counts_across_paths = true;
    return return_int(call, (int32_t)(map_get(&counters, name_argument(call)) - 1));
}

static NativeStatus set_counter(Call *call) {
    take_settings();
    vm.counts_across_paths = true;
    *map_slot(&counters, name_argument(call)) = (uint32_t)argument_int(call, 1) + 1;
    return NATIVE_DONE;
}

static NativeStatus setting(Call *call) {
    take_settings();
    uint64_t value = argument_reference(call, 0) ? map_get(&settings, name_argument(call)) : 0;
    return return_reference(call, value ? string_new(handle_target((Handle)value)) : 0);
}

static NativeStatus set_setting(Call *call) {
    take_settings();
    Symbol value = string_to_symbol(argument_reference(call, 1));
    vm.counts_across_paths = true;
    *map_slot(&settings, name_argument(call)) = handle_of(value);
    if (name_argument(call) == handle_of(SYMBOL("cg.enumerate_random"))) {
        vm.enumerate_random = value == SYMBOL("true");
        vm.fixes_random = !vm.enumerate_random;
    }
    return NATIVE_DONE;
}

// Only its length is logged: a path appends where the path before it was taken back.
static Bytes path_output;
static __typeof__(vm.output) outer_output;

static void record_output(int descriptor, const uint8_t *bytes, size_t size) {
    undo_log_host(&path_output.count, sizeof path_output.count);
    bytes_append(&path_output, bytes, size);
    outer_output(descriptor, bytes, size);
}

void hooks_record_path_output(void) {
    outer_output = vm.output;
    vm.output = record_output;
}

static NativeStatus print_path_output(Call *call) {
    if (vm.output != record_output) return NATIVE_DONE;
    char *title = string_to_utf8(argument_reference(call, 0), NULL);
    printf("\n~~~~~~~~~~~~~~~~~~~~~~~ begin program output at: %s\n%.*s~~~~~~~~~~~~~~~~~~~~~~~ end path output\n",
           title ? title : "", (int)path_output.count, path_output.count ? (const char *)path_output.items : "");
    free(title);
    return NATIVE_DONE;
}

static NativeStatus is_shared(Call *call) {
    Ref object = argument_reference(call, 0);
    return return_int(call, object && vm.state.has_spawned && object_is_shared(object));
}

static NativeStatus allocate_blank(Call *call) {
    call->arguments[1] = call->arguments[0];
    return call_instead(call, METHOD("jdk/internal/misc/Unsafe", "allocateInstance"));
}

static NativeStatus incomplete(Call *call) {
    vm_note_incomplete("%s", string_to_symbol(argument_reference(call, 0)));
    return NATIVE_DONE;
}

static NativeStatus unsupported(Call *call) {
    return completed(vm_unsupported("%s", string_to_symbol(argument_reference(call, 0))));
}

static NativeStatus print(Call *call) {
    size_t size = 0;
    char *text = string_to_utf8(argument_reference(call, 0), &size);
    if (text) vm.output(1, (const uint8_t *)text, size);
    free(text);
    return NATIVE_DONE;
}

const NativeEntry hooks_natives[] = {
    {HOOKS, "active", active},
    {HOOKS, "choose", choose},
    {HOOKS, "discardPath", discard_path},
    {HOOKS, "terminateSearch", terminate_search},
    {HOOKS, "beginAtomic", begin_atomic},
    {HOOKS, "endAtomic", end_atomic},
    {HOOKS, "breakTransition", break_transition},
    {HOOKS, "counter", counter},
    {HOOKS, "setCounter", set_counter},
    {HOOKS, "setting", setting},
    {HOOKS, "setSetting", set_setting},
    {HOOKS, "print", print},
    {HOOKS, "printPathOutput", print_path_output},
    {HOOKS, "isShared", is_shared},
    {HOOKS, "allocate", allocate_blank},
    {HOOKS, "incomplete", incomplete},
    {HOOKS, "unsupported", unsupported},
    {0},
};
