// The default report: what failed, the steps that matter, and how to see more.
#include "base/durations.h"
#include "base/files.h"
#include "base/text.h"
#include "report/report.h"
#include "report/story.h"

#include <inttypes.h>

enum {
    MOST_MOMENTS = 30,
    MOST_EARLIER_LANDMARKS = 10,
    MOST_NOTES = 4,
    MOST_FRAMES = 12,
    WIDEST_SOURCE = 48,
    WIDEST_COLUMN = 40
};

static const char RED[] = "1;31", GREEN[] = "1;32", YELLOW[] = "1;33", BOLD[] = "1", FAINT[] = "2", PLAIN[] = "0";
static const char *const THREAD_COLOURS[] = {"36", "35", "33", "34", "32"};
static const char *const JDK_PACKAGES[] = {"java.",    "javax.",  "jdk.",       "sun.",
                                           "com.sun.", "cupper.", "org.junit.", "org.testng."};

static int width_of(const char *text) {
    int width = 0;
    for (; *text; text++) width += (*text & 0xC0) != 0x80;
    return width;
}

static void paint(Report *report, const char *colour, const char *text) {
    if (report->colour) report_print(report, "\033[%sm", colour);
    print_plain(report->stream, text);
    if (report->colour) report_print(report, "\033[0m");
}

static void paint_column(Report *report, const char *colour, const char *text, int width) {
    paint(report, colour, text);
    report_print(report, "%*s  ", width > width_of(text) ? width - width_of(text) : 0, "");
}

static void widen(int *width, const char *text, int most) {
    if (width_of(text) > *width) *width = width_of(text) < most ? width_of(text) : most;
}

static const char *thread_colour(unsigned thread) { return THREAD_COLOURS[thread % COUNT_OF(THREAD_COLOURS)]; }

static bool is_jdk_frame(const char *line) {
    if (!text_starts_with(line, "at ")) return false;
    for (size_t i = 0; i < COUNT_OF(JDK_PACKAGES); i++)
        if (text_starts_with(line + strlen("at "), JDK_PACKAGES[i])) return true;
    return false;
}

static void print_folded(Report *report, size_t *count, const char *kind) {
    if (!*count) return;
    char *text = format_text("... %zu %s frame%s", *count, kind, *count == 1 ? "" : "s");
    report_print(report, "    ");
    paint(report, FAINT, text);
    report_print(report, "\n");
    free(text);
    *count = 0;
}

static void print_stack_trace(Report *report, const char *stack_trace) {
    const char *frames = strstr(stack_trace, "\n\tat "); // what comes before is in the headline
    Strings lines = {0};
    text_split(frames ? frames : "", "\n", &lines);
    size_t in_jdk = 0;
    size_t shown = 0;
    size_t further = 0;
    VECTOR_EACH (line, lines) {
        bool is_frame = text_starts_with(*line, "at ");
        if (is_frame && shown == MOST_FRAMES) {
            further++;
        } else if (is_jdk_frame(*line)) {
            in_jdk++;
        } else {
            print_folded(report, &in_jdk, "JDK");
            print_folded(report, &further, "more");
            shown = is_frame ? shown + 1 : 0;
            report_print(report, text_starts_with(*line, "Caused by") ? "  " : "    ");
            print_plain(report->stream, *line);
            report_print(report, "\n");
        }
    }
    print_folded(report, &in_jdk, "JDK");
    print_folded(report, &further, "more");
    strings_free(&lines);
}

static void print_plights(Report *report, const Finding *finding) {
    int width = 0;
    VECTOR_EACH (thread, finding->threads)
        if (thread_is_live(thread) && thread->name) widen(&width, thread->name, WIDEST_COLUMN);
    for (unsigned i = 0; i < finding->threads.count; i++) {
        if (!thread_is_live(&finding->threads.items[i])) continue;
        char *plight = thread_plight(finding, i);
        report_print(report, "  ");
        paint_column(report, thread_colour(i), thread_name(finding, i), width);
        print_plain(report->stream, plight);
        report_print(report, "\n");
        free(plight);
    }
}

typedef struct {
    const Moment *moment;
    char *place, *source;
} Row;

static char *shortened_source(Report *report, const Place *place) {
    const char *line = source_line(&report->sources, place);
    if (!line) return format_text("%s", "");
    const char *comment = strstr(line, " //");
    char *code = text_trimmed(line, comment && !strchr(comment, '"') ? (size_t)(comment - line) : strlen(line));
    if (width_of(code) <= WIDEST_SOURCE) return code;
    size_t cut = WIDEST_SOURCE - strlen("...");
    while (cut && (code[cut] & 0xC0) == 0x80) cut--;
    memcpy(code + cut, "...", sizeof "...");
    return code;
}

static void print_notes(Report *report, const Moment *moment) {
    size_t left = 0;
    VECTOR_EACH (note, moment->notes) left += note->matters;
    if (left > MOST_NOTES) paint(report, FAINT, "..., ");
    VECTOR_EACH (note, moment->notes) {
        if (!note->matters || left-- > MOST_NOTES) continue;
        paint(report, moment->is_failure ? RED : BOLD, note->text);
        if (left) report_print(report, ", ");
    }
}

// The last moments that matter, and before them the last landmarks.
typedef struct {
    size_t mattering, timed; // how many of each are still to come; the latter before the last moments
} Selection;

static Selection select_moments(const Story *story) {
    Selection all = {0};
    VECTOR_EACH (moment, *story) all.mattering += moment->matters;
    size_t left = all.mattering;
    VECTOR_EACH (moment, *story) all.timed += moment->matters && left-- > MOST_MOMENTS && moment->is_landmark;
    return all;
}

static bool is_selected(Selection *left, const Moment *moment) {
    if (!moment->matters) return false;
    return left->mattering-- <= MOST_MOMENTS || (moment->is_landmark && left->timed-- <= MOST_EARLIER_LANDMARKS);
}

static void print_story(Report *report, const Finding *finding, const Story *story) {
    Selection left = select_moments(story);
    if (left.mattering) report_print(report, "\n");
    if (left.mattering > MOST_MOMENTS) {
        report_print(report, "  ... %zu earlier steps%s; --html shows %s\n", left.mattering - MOST_MOMENTS,
                     left.timed ? ", of which only expired waits and stale reads follow" : "",
                     finding->omitted_steps ? "more" : "all");
    }
    VECTOR(Row) rows = {0};
    int widths[3] = {0};
    VECTOR_EACH (moment, *story) {
        if (!is_selected(&left, moment)) continue;
        Row row = {moment, place_text(&moment->place), shortened_source(report, &moment->place)};
        widen(&widths[0], thread_name(finding, moment->thread), WIDEST_COLUMN);
        widen(&widths[1], row.place, WIDEST_COLUMN);
        widen(&widths[2], row.source, WIDEST_SOURCE);
        VECTOR_PUSH(rows, row);
    }
    VECTOR_EACH (row, rows) {
        unsigned thread = row->moment->thread;
        bool continues = row > rows.items && row[-1].moment->thread == thread;
        report_print(report, "  ");
        paint_column(report, thread_colour(thread), continues ? "" : thread_name(finding, thread), widths[0]);
        paint_column(report, FAINT, row->place, widths[1]);
        if (widths[2]) paint_column(report, PLAIN, row->source, widths[2]);
        print_notes(report, row->moment);
        report_print(report, "\n");
        free(row->place);
        free(row->source);
    }
    VECTOR_FREE(rows);
}

// Quoted so that a shell takes it as one word.
static void print_word(Report *report, const char *word) {
    static const char safe[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=/.,:@";
    bool needs_quotes = !*word || word[strspn(word, safe)];
    Bytes quoted = {0};
    for (; *word; word++) bytes_append(&quoted, *word == '\'' ? "'\\''" : word, *word == '\'' ? 4 : 1);
    VECTOR_PUSH(quoted, 0);
    report_print(report, needs_quotes ? " '" : " ");
    print_plain(report->stream, (const char *)quoted.items);
    if (needs_quotes) report_print(report, "'");
    VECTOR_FREE(quoted);
}

static void print_reproduction(Report *report, const Finding *finding) {
    report_print(report, "\n");
    if (finding->stall)
        report_print(report, "  stall: threads that could run stand still for %s in all\n",
                     duration_text(finding->stall));
    print_faults(report, finding, "  ");
    print_caveat(report, finding, "  ");
    if (finding->arguments.count || finding->standard_input) {
        report_print(report, "  input:");
        VECTOR_EACH (argument, finding->arguments) print_word(report, *argument);
        if (finding->standard_input) {
            report_print(report, " <");
            print_word(report, finding->standard_input);
        }
        report_print(report, "\n");
    }
    for (size_t i = 0; i < finding->values.count; i++) {
        report_print(report, i ? ", " : "  values: ");
        print_plain(report->stream, finding->values.items[i]);
    }
    if (finding->values.count) report_print(report, "\n");
    if (!finding->replay) return;
    report_print(report, "  again: cupper replay");
    print_word(report, finding->replay);
    report_print(report, "\n\n");
}

void report_finding(Report *report, const Finding *finding) {
    char *headline = finding_headline(finding);
    paint(report, RED, "error: ");
    paint(report, BOLD, headline);
    report_print(report, "\n");
    free(headline);
    if (finding->stack_trace) print_stack_trace(report, finding->stack_trace);
    if (finding_is_standstill(finding)) print_plights(report, finding);
    Story story = story_of(finding);
    print_story(report, finding, &story);
    story_free(&story);
    print_reproduction(report, finding);
}

void report_branching(Report *report, const Result *result) {
    if (result->branching_count) report_print(report, "  the search branched most at\n");
    for (const BranchingLine *at = result->branching; at < result->branching + result->branching_count; at++) {
        char *place = at->line > 0 && at->file[0]
                          ? format_text("%s.%s(%s:%d)", at->class_name, at->method, at->file, at->line)
                          : format_text("%s.%s", at->class_name, at->method);
        report_print(report, "  %4.0f%%  ", 100 * at->share);
        print_plain(report->stream, place);
        report_print(report, "\n");
        free(place);
    }
}

void report_short(Report *report, const Result *result) {
    VECTOR_EACH (finding, result->findings) report_finding(report, finding);
    report_branching(report, result);
    size_t errors = result->findings.count;
    char *count = format_text("%zu error%s", errors, errors == 1 ? "" : "s");
    if (result->verdict == VERDICT_ERROR) paint(report, RED, count);
    if (result->verdict == VERDICT_OK) paint(report, GREEN, "no errors");
    if (result->verdict == VERDICT_INCOMPLETE) paint(report, YELLOW, "incomplete");
    free(count);
    if (result->reason) {
        report_print(report, ": ");
        print_plain(report->stream, result->reason);
    }
    print_assumptions(report->stream, report->launch, result);
    const Statistics *counts = &result->statistics;
    report_print(report, " (%" PRIu64 " state%s, %" PRIu64 " transition%s, %.2f s; --timeouts %s)\n", counts->states,
                 counts->states == 1 ? "" : "s", counts->transitions, counts->transitions == 1 ? "" : "s",
                 counts->seconds, report->launch->timeouts == TIMEOUTS_LAST ? "last" : "any");
}
