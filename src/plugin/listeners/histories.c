// DeadlockAnalyzer, ChoiceTracker and TraceStorer, which work on the path to an error.
#include "base/files.h"
#include "base/spared.h"
#include "plugin/listeners/listeners.h"
#include "search/replay_files.h"

enum { COLUMN = 24 };

// JPF's letter for a synchronising event, or 0.
static char letter_of(const CupperEvent *event) {
    static const char *const calls[] = {"W.wait", "N.notify", "A.notifyAll", "SThread.start", "JThread.join"};
    if (strcmp(event->kind, "lock") == 0) return 'L';
    if (strcmp(event->kind, "unlock") == 0) return 'U';
    for (size_t i = 0; strcmp(event->kind, "call") == 0 && i < COUNT_OF(calls); i++)
        if (text_ends_with(event->subject, calls[i] + 1)) return calls[i][0];
    return 0;
}

static bool is_same_lock(const CupperEvent *one, const CupperEvent *other, char letter) {
    return letter_of(other) == letter && other->thread == one->thread && strcmp(other->subject, one->subject) == 0;
}

// A lock that was released again has no part in a deadlock.
static bool is_essential(const CupperEvent *event, const CupperEvent *end) {
    if (letter_of(event) != 'L') return letter_of(event) != 'U';
    int held = 1;
    for (const CupperEvent *later = event + 1; held && later < end; later++)
        held += is_same_lock(event, later, 'L') - is_same_lock(event, later, 'U');
    return held;
}

static void print_thread_operations(const CupperError *error) {
    const char *format = plugin_host.setting("deadlock.format");
    bool shows_all = format && strcmp(format, "essential") != 0;
    const CupperEvent *end = error->events + error->event_count;
    unsigned threads = 0;
    for (const CupperEvent *event = error->events; event < end; event++)
        if (event->thread >= threads) threads = event->thread + 1;
    print_heading("thread ops, the latest first");
    for (unsigned thread = 0; thread < threads; thread++) printf("thread %-*u", COLUMN - 7, thread);
    printf("location\n");
    for (const CupperEvent *event = end; event-- > error->events;) {
        char letter = letter_of(event);
        if (!letter || !(shows_all || is_essential(event, end))) continue;
        for (unsigned thread = 0; thread < threads; thread++) {
            if (thread == event->thread)
                printf("%c:%-*s ", letter, COLUMN - 3, event->subject);
            else
                printf("%-*s", COLUMN, "|");
        }
        printf("%s\n", place_in_trace(&event->place));
    }
}

static void print_choices(const CupperError *error) {
    print_heading("choice trace");
    unsigned number = 0;
    for (const CupperEvent *event = error->events; event < error->events + error->event_count; event++) {
        if (strcmp(event->kind, "choice") != 0) continue;
        printf("%4u: thread %u, %s %s", number++, event->thread, event->subject, event->value);
        printf("%s%s\n", event->place.method ? " at " : "", event->place.method ? place_in_trace(&event->place) : "");
    }
}

static void store_trace(const CupperError *error) {
    static unsigned count;
    const char *name = plugin_host.setting("trace.file") ? plugin_host.setting("trace.file") : "trace";
    char *path = setting_is_on("trace.multiple", false) ? format_text("%s.%u", name, ++count) : format_text("%s", name);
    Bytes content = {0};
    Error failure;
    if (error->replay &&
        !(file_read(error->replay, LARGEST_REPLAY, &content, &failure) && spared_may_replace(path, &failure) &&
          file_write_private(path, content.items, content.count, &failure)))
        (void)fprintf(stderr, "cupper: warning: TraceStorer: %s\n", failure.text);
    VECTOR_FREE(content);
    free(path);
}

const CupperPlugin deadlock_analyzer = {CUPPER_PLUGIN_VERSION, .error_found = print_thread_operations,
                                        .only_watches = true};
const CupperPlugin choice_tracker = {CUPPER_PLUGIN_VERSION, .error_found = print_choices, .only_watches = true};
const CupperPlugin trace_storer = {CUPPER_PLUGIN_VERSION, .error_found = store_trace, .only_watches = true};
