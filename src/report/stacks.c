#include "report/stacks.h"

#include "base/files.h"
#include "base/hash.h"
#include "base/text.h"
#include "report/paint.h"
#include "report/wording.h"

// The second is of each run of a library's frames.
enum { MOST_FRAMES = 12, MOST_LIBRARY_FRAMES = 3, WIDEST_NAME = 40 };

typedef enum {
    FRAME_OWN,
    FRAME_OF_LIBRARY = 1,
    FRAME_OF_JDK = 2,
    FRAME_OF_FRAMEWORK = 4,
    FRAME_TOO_DEEP = 8
} FrameKind;

typedef struct {
    Report *report;
    const char *indent;
    size_t shown, in_library, folded;
    unsigned folded_kinds;
} Stack;

static bool starts_with_any(const char *text, const char *const *starts) {
    while (*starts && !text_starts_with(text, *starts)) starts++;
    return *starts;
}

static FrameKind platform_kind(const char *frame) {
    static const char *const jdk[] = {"java.", "javax.", "jdk.", "sun.", "com.sun.", NULL};
    static const char *const frameworks[] = {"cupper.", "org.junit.", "org.opentest4j.", "org.testng.", NULL};
    return starts_with_any(frame, jdk)          ? FRAME_OF_JDK
           : starts_with_any(frame, frameworks) ? FRAME_OF_FRAMEWORK
                                                : FRAME_OWN;
}

static void print_folded(Stack *stack) {
    if (!stack->folded) return;
    unsigned kinds = stack->folded_kinds;
    const char *kind = kinds & FRAME_TOO_DEEP       ? "more"
                       : kinds & FRAME_OF_LIBRARY   ? "library"
                       : kinds & FRAME_OF_FRAMEWORK ? "test framework"
                                                    : "JDK";
    char *text = format_text("... %zu %s frame%s", stack->folded, kind, stack->folded == 1 ? "" : "s");
    report_print(stack->report, "%s", stack->indent);
    paint(stack->report, FAINT, text);
    report_print(stack->report, "\n");
    free(text);
    stack->folded = stack->folded_kinds = 0;
}

static void print_line(Stack *stack, const char *indent, const char *line) {
    print_folded(stack);
    report_print(stack->report, "%s", indent);
    print_plain(stack->report->stream, line);
    report_print(stack->report, "\n");
}

static void print_frame(Stack *stack, const char *line, FrameKind kind) {
    stack->in_library = kind == FRAME_OWN ? 0 : stack->in_library + (kind == FRAME_OF_LIBRARY);
    if (kind == FRAME_OWN && stack->shown == MOST_FRAMES) kind = FRAME_TOO_DEEP;
    if (kind == FRAME_OWN ||
        (kind == FRAME_OF_LIBRARY && stack->in_library <= MOST_LIBRARY_FRAMES && stack->shown < MOST_FRAMES)) {
        print_line(stack, stack->indent, line);
        stack->shown += kind == FRAME_OWN;
    } else {
        stack->folded++;
        stack->folded_kinds |= kind;
    }
}

static uint64_t class_key(const char *name, size_t length) { return hash_bytes(name, length) | 1; }

// The text of a stack trace does not say where a class is from, but the trace does.
static Map library_classes(const Finding *finding) {
    Map classes = {0};
    VECTOR_EACH (step, finding->trace) {
        VECTOR_EACH (event, step->events) {
            const char *name = event->place.class_name;
            if (event->kind == EVENT_LINE && event->place.in_library)
                *map_slot(&classes, class_key(name, strlen(name))) = true;
        }
    }
    return classes;
}

static FrameKind kind_of_frame(const char *frame, const Map *libraries) {
    const char *module_end = memrchr(frame, '/', strcspn(frame, "$("));
    if (module_end) frame = module_end + 1;
    const char *dot = memrchr(frame, '.', strcspn(frame, "("));
    FrameKind kind = platform_kind(frame);
    return !kind && dot && map_get(libraries, class_key(frame, (size_t)(dot - frame))) ? FRAME_OF_LIBRARY : kind;
}

void print_stack_trace(Report *report, const Finding *finding) {
    const char *frames = strstr(finding->stack_trace, "\n\tat "); // what comes before is in the headline
    Strings lines = {0};
    text_split(frames ? frames : "", "\n", &lines);
    Map libraries = library_classes(finding);
    Stack stack = {report, "    "};
    VECTOR_EACH (line, lines) {
        if (text_starts_with(*line, "at ")) {
            print_frame(&stack, *line, kind_of_frame(*line + strlen("at "), &libraries));
        } else {
            bool is_heading = text_starts_with(*line, "Caused by: ") || text_starts_with(*line, "Suppressed: ");
            print_line(&stack, is_heading ? "  " : stack.indent, *line);
            stack.shown = stack.in_library = 0;
        }
    }
    print_folded(&stack);
    map_free(&libraries);
    strings_free(&lines);
}

// Of the JDK's frames at the top, the outermost is shown: it is the call in which the thread stands.
static void print_thread_stack(Report *report, const ThreadSnapshot *thread) {
    Stack stack = {report, "      "};
    size_t entry = 0;
    while (entry + 1 < thread->stack.count && thread->stack.items[entry + 1].in_jdk) entry++;
    if (entry + 1 == thread->stack.count) entry = 0;
    VECTOR_EACH (place, thread->stack) {
        char *where = place_text(place), *line = format_text("at %s.%s(%s)", place->class_name, place->method, where);
        FrameKind kind = place->in_library ? FRAME_OF_LIBRARY : FRAME_OWN;
        if (place->in_jdk) kind = platform_kind(place->class_name) == FRAME_OF_JDK ? FRAME_OF_JDK : FRAME_OF_FRAMEWORK;
        if (place == thread->stack.items + entry && thread->stack.items[0].in_jdk)
            print_line(&stack, stack.indent, line);
        else
            print_frame(&stack, line, kind);
        free(line);
        free(where);
    }
    print_folded(&stack);
}

static uint64_t stack_key(const ThreadSnapshot *thread) {
    uint64_t key = 0;
    VECTOR_EACH (place, thread->stack)
        key = hash_pair(hash_pair(key, hash_text(place->class_name)),
                        hash_text(place->method) + (uint64_t)place->position);
    return key | 1;
}

void print_standstill(Report *report, const Finding *finding) {
    int width = 0;
    Map firsts = {0}; // of the threads with each stack, from 1
    for (unsigned i = 0; i < finding->threads.count; i++)
        if (thread_is_live(&finding->threads.items[i])) widen(&width, thread_title(finding, i), WIDEST_NAME);
    VECTOR_EACH (thread, finding->threads) {
        unsigned i = (unsigned)(thread - finding->threads.items);
        if (!thread_is_live(thread)) continue;
        char *plight = thread_plight(finding, i);
        report_print(report, "  ");
        paint_column(report, thread_colour(i), thread_title(finding, i), width);
        print_plain(report->stream, plight);
        free(plight);
        uint64_t *first = map_slot(&firsts, stack_key(thread));
        if (*first && thread->stack.count) {
            report_print(report, "; its stack is that of ");
            print_plain(report->stream, thread_title(finding, (unsigned)*first - 1));
        }
        report_print(report, "\n");
        if (!*first) *first = i + 1, print_thread_stack(report, thread);
    }
    map_free(&firsts);
}
