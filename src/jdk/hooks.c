// cupper.api.Hooks: what Verify is built on.
#include "jdk/hooks.h"

#include "base/files.h"
#include "base/map.h"
#include "base/shared_memory.h"
#include "runtime/native.h"
#include "runtime/ordering/edges.h"

#include <stdio.h>

#define HOOKS "cupper/api/Hooks"

// It is nearly always the same literal, and those never move.
static Symbol reason_of(Ref string) {
    static Ref literal;
    static Symbol text;
    if (!string) return "getInt";
    if (string != literal) text = string_to_symbol(string);
    literal = is_permanent(string) ? string : 0;
    return text;
}

static NativeStatus choose(Call *call) {
    if (argument_int(call, 0) < 1) return completed(throw_plain(call->thread, "java/lang/IllegalArgumentException"));
    Symbol reason = reason_of(argument_reference(call, 1));
    int32_t choice = action_choose(call->thread, (uint32_t)argument_int(call, 0), reason);
    return choice < 0 ? NATIVE_PENDING : return_int(call, choice);
}

static NativeStatus active(Call *call) { return return_int(call, phase_is_analysis()); }

// The other threads must get their turns before a path ends, or nothing is learned of them.
static NativeStatus end_with(Call *call, Stop stop) {
    if (!phase_is_analysis()) return NATIVE_DECLINED;
    return completed(action_begin(call->thread, &(Action){ACTION_DISCARD, VISIBLE_ALWAYS}) && vm_stop(stop));
}

static NativeStatus discard_path(Call *call) { return end_with(call, STOP_DISCARD); }
static NativeStatus terminate_search(Call *call) { return end_with(call, STOP_TERMINATE); }

static NativeStatus begin_atomic(Call *call) {
    if (!action_begin(call->thread, &(Action){ACTION_BEGIN_ATOMIC, VISIBLE_ALWAYS})) return NATIVE_PENDING;
    call->thread->state.atomic_depth++;
    edge_atomic_section(call->thread, true);
    return NATIVE_DONE;
}

static NativeStatus end_atomic(Call *call) {
    if (call->thread->state.atomic_depth) call->thread->state.atomic_depth--;
    edge_atomic_section(call->thread, false);
    return NATIVE_DONE;
}

static NativeStatus break_transition(Call *call) {
    return completed(!phase_is_analysis() || (action_reach_origin() && action_give_way(call->thread, ACTION_BREAK)));
}

// What the program has stored, under the handles of the names. It outlasts backtracking, but not a round.
static Map counters; // each plus one, so that an absent one reads as -1
static Map settings; // the handles of values

static uint64_t name_argument(const Call *call) { return handle_of(string_to_symbol(argument_reference(call, 0))); }

static void take_settings(void) {
    if (settings.count) return;
    VECTOR_EACH (pair, vm.settings) {
        if (!strchr(*pair, '=')) continue;
        const char *value = strchr(*pair, '=') + 1;
        Symbol key = symbol_of_bytes(*pair, (size_t)(value - 1 - *pair));
        *map_slot(&settings, handle_of(key)) = handle_of(symbol_of(value));
    }
}

static void copy_map(Map *to, const Map *from) {
    map_free(to);
    for (size_t i = 0; i < from->capacity; i++)
        if (from->entries[i].key) *map_slot(to, from->entries[i].key) = from->entries[i].value;
}

void hooks_begin_round(void) {
    static Map first_counters, first_settings;
    static bool is_later;
    copy_map(is_later ? &counters : &first_counters, is_later ? &first_counters : &counters);
    copy_map(is_later ? &settings : &first_settings, is_later ? &first_settings : &settings);
    is_later = true;
}

// Each counter's value and then its name, for the process that reports.
static struct {
    size_t size;
    char records[1 << 28];
} * published;

void hooks_open(void) { published = reserve_shared_pages(sizeof *published); }

void hooks_publish_counters(void) {
    published->size = 0;
    for (const MapEntry *entry = counters.entries; entry && entry < counters.entries + counters.capacity; entry++) {
        if (!entry->key) continue;
        Symbol name = handle_target((Handle)entry->key);
        int32_t value = (int32_t)(entry->value - 1);
        size_t size = sizeof value + symbol_length(name) + 1;
        if (published->size + size > sizeof published->records) fatal_out_of_memory("room for Verify's counters");
        memcpy(published->records + published->size, &value, sizeof value);
        memcpy(published->records + published->size + sizeof value, name, size - sizeof value);
        published->size += size;
    }
}

void hooks_each_counter(void (*visit)(const char *name, int32_t value, void *context), void *context) {
    int32_t value = 0;
    for (size_t at = 0; published && at < published->size;) {
        const char *name = published->records + at + sizeof value;
        memcpy(&value, published->records + at, sizeof value);
        visit(name, value, context);
        at += sizeof value + strlen(name) + 1;
    }
}

// What the path has read from counters since the origin; only the length is logged. A path that is run again cannot
// count as it did among the others, so it is given what it read then.
static Readings readings;
static const Readings *script;
static Map kept_readings; // by error

void hooks_keep_readings(uint64_t error) {
    Readings *kept = allocate(sizeof *kept);
    VECTOR_EACH (value, readings) VECTOR_PUSH(*kept, *value);
    *map_slot(&kept_readings, error | 1) = (uintptr_t)kept;
}

const Readings *hooks_kept_readings(uint64_t error) { return (const Readings *)map_get(&kept_readings, error | 1); }

void hooks_dictate_readings(const Readings *values) { script = values; }

// What such a program counts are the paths of the plain search.
static void count_across_paths(void) {
    vm.counts_across_paths = true;
    if (vm.wanted_reductions) action_learn_fact(FACT_COUNTERS);
}

static NativeStatus counter(Call *call) {
    count_across_paths();
    int32_t value = (int32_t)(map_get(&counters, name_argument(call)) - 1);
    if (!phase_backtracks()) return return_int(call, value);
    if (script && readings.count < script->count) value = script->items[readings.count];
    undo_log_host(&readings.count, sizeof readings.count);
    VECTOR_PUSH(readings, value);
    return return_int(call, value);
}

static NativeStatus set_counter(Call *call) {
    count_across_paths();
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
    count_across_paths();
    *map_slot(&settings, name_argument(call)) = handle_of(value);
    if (name_argument(call) == handle_of(SYMBOL("cg.enumerate_random"))) {
        vm.enumerate_random = value == SYMBOL("true");
        vm.fixes_random = !vm.enumerate_random;
    }
    return NATIVE_DONE;
}

// Only its length is logged: a path appends where the path before it was taken back.
static Bytes path_output;
static bool keeps_output;

void hooks_begin_search(void) {
    take_settings();
    keeps_output = map_get(&settings, handle_of(SYMBOL("vm.path_output"))) == handle_of(SYMBOL("true"));
}

Bytes *hooks_path_output(void) { return &path_output; }

void hooks_note_output(const uint8_t *bytes, size_t size) {
    if (!keeps_output) return;
    undo_log_host(&path_output.count, sizeof path_output.count);
    bytes_append(&path_output, bytes, size);
}

static NativeStatus print_path_output(Call *call) {
    if (!keeps_output) return NATIVE_DONE;
    char *title = string_to_text(argument_reference(call, 0));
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
