// The commands about the machine as a whole.
#include "base/map.h"
#include "classfile/class_path.h"
#include "debug/commands.h"
#include "debug/requests.h"
#include "debug/session.h"
#include "debug/values.h"
#include "runtime/native.h"

#include <unistd.h>

enum { OLD_CAPABILITIES = 7, ALL_CAPABILITIES = 32 };

static void version(Query *query, Bytes *out) {
    (void)query;
    give_text(out, symbol_format("cupper, replaying an error on JDK %s", vm.jdk.version));
    give_int(out, vm.jdk.release);
    give_int(out, 0);
    give_text(out, vm.jdk.version);
    give_text(out, "cupper");
}

static void classes_by_signature(Query *query, Bytes *out) {
    Bytes wanted = {0}, signature = {0};
    give_text(&wanted, take_text(query));
    size_t list = give_list(out);
    for (size_t i = 0; i < loader_class_count(); i++) {
        const Class *class = loader_class_at(i);
        if (class_is_primitive(class)) continue;
        signature.count = 0;
        give_signature(&signature, class);
        if (signature.count != wanted.count || memcmp(signature.items, wanted.items, wanted.count) != 0) continue;
        list_grow(out, list);
        give_class(out, class);
        give_status(out, class);
    }
    VECTOR_FREE(wanted);
    VECTOR_FREE(signature);
}

static void give_classes(Bytes *out, bool with_generics) {
    size_t list = give_list(out);
    for (size_t i = 0; i < loader_class_count(); i++) {
        const Class *class = loader_class_at(i);
        if (!class_is_listed(class)) continue;
        list_grow(out, list);
        give_class(out, class);
        give_signature(out, class);
        if (with_generics) give_generic_signature(out, class, class->file ? class->file->attributes : (Attributes){0});
        give_status(out, class);
    }
}

static void all_classes(Query *query, Bytes *out) { (void)query, give_classes(out, false); }
static void all_classes_with_generics(Query *query, Bytes *out) { (void)query, give_classes(out, true); }

static void all_threads(Query *query, Bytes *out) {
    (void)query;
    give_int(out, vm.state.live_threads);
    FOR_EACH_LIVE (index) give_object(out, vm.threads[index]->state.object);
}

static void all_modules(Query *query, Bytes *out) {
    (void)query;
    Map seen = {0};
    size_t list = give_list(out);
    for (size_t i = 0; i < loader_class_count(); i++) {
        Ref module = field_named(class_mirror(loader_class_at(i)), "module");
        if (!module || (*map_slot(&seen, module))++) continue;
        list_grow(out, list);
        give_object(out, module);
    }
    map_free(&seen);
}

static void id_sizes(Query *query, Bytes *out) {
    (void)query;
    enum { KINDS_OF_ID = 5 };
    for (int i = 0; i < KINDS_OF_ID; i++) give_int(out, ID_SIZE);
}

static void give_capabilities(Bytes *out, unsigned count) {
    enum { WATCH_WRITES, WATCH_READS, BYTECODES, SYNTHETIC, OWNED_MONITORS, CONTENDED_MONITOR, MONITOR_INFO };
    enum { POP_FRAMES = 10, INSTANCE_FILTERS, DEBUG_EXTENSION, DEATH_EVENT, DEFAULT_STRATUM, MONITOR_FRAMES = 17 };
    static const bool can[ALL_CAPABILITIES] = {
        [WATCH_WRITES] = true,     [WATCH_READS] = true,       [BYTECODES] = true,    [SYNTHETIC] = true,
        [OWNED_MONITORS] = true,   [CONTENDED_MONITOR] = true, [MONITOR_INFO] = true, [POP_FRAMES] = true,
        [INSTANCE_FILTERS] = true, [DEBUG_EXTENSION] = true,   [DEATH_EVENT] = true,  [DEFAULT_STRATUM] = true,
        [MONITOR_FRAMES] = true};
    for (unsigned i = 0; i < count; i++) give_byte(out, can[i]);
}

static void old_capabilities(Query *query, Bytes *out) { (void)query, give_capabilities(out, OLD_CAPABILITIES); }
static void capabilities(Query *query, Bytes *out) { (void)query, give_capabilities(out, ALL_CAPABILITIES); }

static void class_paths(Query *query, Bytes *out) {
    (void)query;
    char *directory = getcwd(NULL, 0);
    give_text(out, directory ? directory : ".");
    free(directory);
    size_t list = give_list(out);
    for (const char *entry = class_path_text(vm.class_path); *entry;) {
        size_t length = strcspn(entry, ":");
        list_grow(out, list);
        give_bytes(out, entry, length);
        entry += length + (entry[length] != 0);
    }
    give_int(out, 0); // the boot class path
}

static void create_string(Query *query, Bytes *out) { give_object(out, string_new(take_text(query))); }

static void suspend(Query *query, Bytes *out) { (void)query, (void)out, session_suspend_all(); }
static void resume(Query *query, Bytes *out) { (void)query, (void)out, session_resume_all(); }
static void hold_events(Query *query, Bytes *out) { (void)query, (void)out, session->holds_events = true; }
static void release_events(Query *query, Bytes *out) { (void)query, (void)out, session->holds_events = false; }
static void leave(Query *query, Bytes *out) { (void)query, (void)out, session->has_left = true; }
static void do_nothing(Query *query, Bytes *out) { (void)query, (void)out; }

const DebugCommand machine_commands[] = {
    {SET_MACHINE, 1, version},
    {SET_MACHINE, 2, classes_by_signature},
    {SET_MACHINE, 3, all_classes},
    {SET_MACHINE, 4, all_threads},
    {SET_MACHINE, 6, leave}, // Dispose
    {SET_MACHINE, 7, id_sizes},
    {SET_MACHINE, 8, suspend},
    {SET_MACHINE, 9, resume},
    {SET_MACHINE, 10, leave}, // Exit
    {SET_MACHINE, 11, create_string},
    {SET_MACHINE, 12, old_capabilities},
    {SET_MACHINE, 13, class_paths},
    {SET_MACHINE, 14, do_nothing}, // DisposeObjects: an id takes no memory
    {SET_MACHINE, 15, hold_events},
    {SET_MACHINE, 16, release_events},
    {SET_MACHINE, 17, capabilities},
    {SET_MACHINE, 19, do_nothing}, // SetDefaultStratum: it matters only to filters by source name
    {SET_MACHINE, 20, all_classes_with_generics},
    {SET_MACHINE, 22, all_modules},
    {SET_EVENT_REQUEST, 1, requests_set},
    {SET_EVENT_REQUEST, 2, requests_clear},
    {SET_EVENT_REQUEST, 3, requests_clear_breakpoints},
    {0},
};
