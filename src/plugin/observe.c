// Passes the checker's events on to the plug-ins.
#include "base/map.h"
#include "check/common/board.h"
#include "check/common/observer.h"
#include "check/common/search.h"
#include "plugin/internal.h"
#include "plugin/plugins.h"
#include "runtime/observers.h"

// Plug-ins see states numbered in the order of their first visit; 0 is the start.
static Map numbers;
static uint64_t state_count;
static Strings reasons; // by number, for the choice that is made there

bool plugin_watches_program(const CupperPlugin *plugin) {
    return plugin->instruction || plugin->executed || plugin->assigned || plugin->caught || plugin->natives;
}

static void watch_instructions(void) {
    static const Observer watching = {.instruction = plugins_watch_instruction};
    VECTOR_EACH (plugin, plugins.all)
        if (plugin_watches_program(*plugin)) observers_add(&watching);
}

static void round_started(void) {
    map_free(&numbers);
    state_count = 0;
    PLUGINS_TELL(round_started);
}

static void search_started(void) {
    watch_instructions();
    round_started();
}

// The search announces the first round only once the program has come to its first choice.
static void round_restarted(void) {
    static bool is_later;
    if (is_later) round_started();
    is_later = true;
}

static uint64_t number_state(const StateEvent *event) {
    uint64_t unnamed = 0;
    uint64_t *number = event->id ? map_slot(&numbers, event->id) : &unnamed;
    if (*number) return *number;
    reasons.count = *number = ++state_count;
    VECTOR_PUSH(reasons, machine_choice_id());
    return *number;
}

static bool state_advanced(const StateEvent *event) {
    uint64_t parent = event->parent ? map_get(&numbers, event->parent) : 0;
    CupperState state = {.id = number_state(event),
                         .parent = parent,
                         .depth = event->depth,
                         .instructions = vm.instructions,
                         .thread = event->move.thread,
                         .choice = event->move.choice,
                         .is_new = event->is_new,
                         .is_end = event->is_end,
                         .is_error = event->is_error};
    state.reason = parent ? reasons.items[parent] : "ROOT";
    Stop stop = vm.stop;
    if (!event->is_error) vm.stop = STOP_NONE;
    PLUGINS_TELL(advanced, &state);
    bool has_failed = vm.stop == STOP_PROPERTY && !event->is_error;
    vm.stop = stop;
    search_note_omission();
    if (plugins.wants_stop) board_halt(HALT_SEARCH);
    return !has_failed;
}

static void backtracked(uint64_t depth) { PLUGINS_TELL(backtracked, depth); }

static void search_finished(void) {
    PLUGINS_TELL(finished);
    search_note_omission();
}

static void replaying(bool is_replaying) {
    watch_instructions();
    plugins.is_replaying = is_replaying;
}

static CupperPlace plugin_place(Place place) {
    return (CupperPlace){place.class_name, place.method, place.descriptor, place.file, place.line, place.position};
}

static void error_described(const Finding *finding) {
    static const char *const events[] = {[EVENT_READ] = "read",     [EVENT_WRITE] = "write", [EVENT_LOCK] = "lock",
                                         [EVENT_UNLOCK] = "unlock", [EVENT_CALL] = "call",   [EVENT_THROW] = "throw",
                                         [EVENT_OUTPUT] = NULL,     [EVENT_TIME] = NULL,     [EVENT_NETWORK] = NULL};
    VECTOR(CupperEvent) all = {0};
    VECTOR_EACH (step, finding->trace) {
        Place start = step->events.count ? step->events.items[0].place : (Place){0};
        VECTOR_PUSH(all, (CupperEvent){"choice", step->thread, plugin_place(start), step->reason,
                                       symbol_format("%u/%u", step->choice, step->choices)});
        VECTOR_EACH (event, step->events)
            if (events[event->kind])
                VECTOR_PUSH(all, (CupperEvent){events[event->kind], step->thread, plugin_place(event->place),
                                               event->subject, event->value});
    }
    CupperError error = {finding_kind_name(finding->kind),
                         finding->exception,
                         finding->message,
                         finding->replay,
                         finding->thread,
                         all.items,
                         all.count};
    VECTOR_EACH (plugin, plugins.all)
        if ((*plugin)->error_found) (*plugin)->error_found(&error);
    VECTOR_FREE(all);
}

const SearchObserver plugin_observer = {
    .search_started = search_started,
    .round_started = round_restarted,
    .state_advanced = state_advanced,
    .backtracked = backtracked,
    .search_finished = search_finished,
    .replaying = replaying,
    .error_described = error_described,
};

const SearchObserver plugin_error_observer = {.error_described = error_described};
