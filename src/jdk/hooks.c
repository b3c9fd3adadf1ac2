// cupper.api.Hooks: what Verify is built on.
#include "base/map.h"
#include "runtime/native.h"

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

// Values are kept plus one, so that an absent one reads as -1.
static Map counters;

static NativeStatus counter(Call *call) {
    vm.counts_across_paths = true;
    return return_int(call,
                      (int32_t)(map_get(&counters, handle_of(string_to_symbol(argument_reference(call, 0)))) - 1));
}

static NativeStatus set_counter(Call *call) {
    vm.counts_across_paths = true;
    *map_slot(&counters, handle_of(string_to_symbol(argument_reference(call, 0)))) = call->arguments[1] + 1;
    return NATIVE_DONE;
}

static NativeStatus setting(Call *call) {
    Symbol key = string_to_symbol(argument_reference(call, 0));
    size_t length = symbol_length(key);
    for (size_t i = vm.settings.count; i-- > 0;) {
        const char *pair = vm.settings.items[i];
        if (!strncmp(pair, key, length) && pair[length] == '=')
            return return_reference(call, string_new(pair + length + 1));
    }
    return return_reference(call, 0);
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
    {HOOKS, "print", print},
    {0},
};
