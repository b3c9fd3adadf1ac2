// The default report: what failed, the steps that matter, and how to see more.
#include "base/durations.h"
#include "base/files.h"
#include "base/text.h"
#include "report/outline.h"
#include "report/paint.h"
#include "report/stacks.h"

#include <inttypes.h>

enum { MOST_NOTES = 4, WIDEST_SOURCE = 48, WIDEST_NAME = 30, WIDEST_COLUMN = 40 };

static char *shortened_source(Report *report, const Place *place) {
    const char *line = source_line(&report->sources, place);
    if (!line)
        return place->in_library && *place->method ? format_text("(in %s)", place->method) : format_text("%s", "");
    const char *comment = strstr(line, " //");
    char *code = text_trimmed(line, comment && !strchr(comment, '"') ? (size_t)(comment - line) : strlen(line));
    text_replace(code, '\t', ' ');
    if (width_of(code) <= WIDEST_SOURCE) return code;
    char *start = format_text("%.*s...", (int)length_within(code, WIDEST_SOURCE - (int)strlen("...")), code);
    free(code);
    return start;
}

// Of many, as in a loop on one line, the last that differ.
static void print_notes(Report *report, const Moment *moment) {
    Strings texts = {0}; // last first
    size_t count = 0;
    VECTOR_EACH (note, moment->notes) count += note->matters;
    for (size_t i = moment->notes.count; i-- > 0 && texts.count < MOST_NOTES;) {
        const Note *note = &moment->notes.items[i];
        if (note->matters && (count <= MOST_NOTES || !strings_contain(&texts, note->text)))
            VECTOR_PUSH(texts, note->text);
    }
    if (texts.count < count) paint(report, FAINT, "..., ");
    while (texts.count) {
        const char *text = VECTOR_POP(texts);
        paint(report, moment->is_failure ? RED : moment->is_library || moment->is_gap ? FAINT : BOLD, text);
        if (texts.count) report_print(report, ", ");
    }
    VECTOR_FREE(texts);
}

typedef struct {
    int thread, place, source;
} Widths;

static Widths measure(Report *report, const Finding *finding, const Outline *outline) {
    Widths widths = {0};
    VECTOR_EACH (row, outline->rows) {
        if (!row->moment) continue;
        char *place = place_text(&row->moment->place), *source = shortened_source(report, &row->moment->place);
        widen(&widths.thread, thread_title(finding, row->moment->thread), WIDEST_NAME);
        widen(&widths.place, place, WIDEST_COLUMN);
        widen(&widths.source, source, WIDEST_SOURCE);
        free(place);
        free(source);
    }
    return widths;
}

static void print_moment(Report *report, const Moment *moment, const char *thread, Widths widths) {
    paint(report, RED, moment->is_failure ? "> " : "  ");
    paint_end_in_column(report, thread_colour(moment->thread), thread, widths.thread);
    if (!moment->is_gap) {
        char *place = place_text(&moment->place), *source = shortened_source(report, &moment->place);
        paint_column(report, FAINT, place, widths.place);
        if (widths.source) paint_column(report, PLAIN, source, widths.source);
        free(place);
        free(source);
    }
    print_notes(report, moment);
    report_print(report, "\n");
}

// Frees the text.
static void print_aside(Report *report, char *text) {
    report_print(report, "  ");
    paint(report, FAINT, text);
    report_print(report, "\n");
    free(text);
}

static void print_story(Report *report, const Finding *finding, const Story *story) {
    Outline outline = outline_of(story);
    Widths widths = measure(report, finding, &outline);
    const Moment *previous = NULL;
    bool has_gap = false;
    if (outline.rows.count) report_print(report, "\n");
    VECTOR_EACH (row, outline.rows) {
        const Moment *moment = row->moment;
        if (moment) {
            bool continues = previous && previous->thread == moment->thread;
            print_moment(report, moment, continues ? "" : thread_title(finding, moment->thread), widths);
        } else {
            print_aside(report, format_text("... %zu steps left out", row->omitted));
            has_gap = true;
        }
        previous = moment;
    }
    if (outline.minor)
        print_aside(report, format_text("(%zu steps of set-up and locking are left out%s; --html shows all)",
                                        outline.minor, has_gap ? " too" : ""));
    else if (has_gap)
        print_aside(report, format_text("(--html shows all steps)"));
    VECTOR_FREE(outline.rows);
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
    if (finding->stack_trace) print_stack_trace(report, finding);
    if (finding_is_standstill(finding)) print_standstill(report, finding);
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
