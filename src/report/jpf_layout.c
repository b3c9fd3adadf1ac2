// The report in the layout of JPF's console publisher, which its users' eyes and scripts know.
#include "base/files.h"
#include "base/symbol.h"
#include "base/text.h"
#include "report/report.h"
#include "report/wording.h"

#include <inttypes.h>
#include <strings.h>
#include <sys/utsname.h>
#include <time.h>

enum { LOCATION_WIDTH = 30, SUMMARY_LENGTH = 50 };

static const char DOUBLE_RULE[] = "======================================================";
static const char RULE[] = "------------------------------------------------------";

// What a topic is about. `finding` is NULL outside a property violation, and `result` before the search.
typedef struct {
    const Result *result;
    const Finding *finding;
    size_t number;
} Occasion;

static void heading(Report *report, const char *title) { report_print(report, "\n%s %s\n", DOUBLE_RULE, title); }

static void numbered_heading(Report *report, const char *title, const Occasion *occasion) {
    report_print(report, "\n%s %s%zu\n", DOUBLE_RULE, title, occasion->number);
}

static void dated_heading(Report *report, const char *title) {
    time_t now = time(NULL);
    struct tm date;
    localtime_r(&now, &date);
    report_print(report, "\n%s %s: %d/%d/%02d, %d:%02d %s\n", DOUBLE_RULE, title, date.tm_mon + 1, date.tm_mday,
                 date.tm_year % 100, (date.tm_hour + 11) % 12 + 1, date.tm_min, date.tm_hour < 12 ? "AM" : "PM");
}

static bool is_shown(const Report *report, const char *key) {
    const char *value = launch_setting(report->launch, key);
    return !value || strcmp(value, "false") != 0;
}

static void print_banner(Report *report, const Occasion *occasion) {
    (void)occasion;
    report_print(report, "cupper %s, reporting in the layout of Java PathFinder\n\n", CUPPER_VERSION);
}

static void print_system_under_test(Report *report, const Occasion *occasion) {
    (void)occasion;
    const Launch *launch = report->launch;
    heading(report, "system under test");
    report_print(report, "%s.%s(", launch->main_class, launch->entry ? launch->entry : "main");
    for (size_t i = 0; i < launch->arguments.count; i++)
        report_print(report, "%s\"%s\"", i ? "," : "", launch->arguments.items[i]);
    report_print(report, ")\n");
}

static void print_platform(Report *report, const Occasion *occasion) {
    (void)occasion;
    struct utsname host;
    if (uname(&host) != 0) return;
    heading(report, "platform");
    report_print(report, "hostname: %s\narch: %s\nos: %s/%s\njava: cupper/%s\n", host.nodename, host.machine,
                 host.sysname, host.release, CUPPER_VERSION);
}

static void print_user(Report *report, const Occasion *occasion) {
    (void)occasion;
    const char *user = getenv("USER");
    report_print(report, "user: %s\n", user ? user : "?");
}

static void print_date(Report *report, const Occasion *occasion) {
    (void)occasion;
    time_t now = time(NULL);
    struct tm date;
    char text[64];
    if (strftime(text, sizeof text, "%a %b %d %T %Z %Y", localtime_r(&now, &date)))
        report_print(report, "started: %s\n", text);
}

static void print_configuration(Report *report, const Occasion *occasion) {
    (void)occasion;
    heading(report, "JPF configuration");
    report_print(report, "properties:\n");
    VECTOR_EACH (setting, report->launch->settings) report_print(report, "  %s\n", *setting);
}

static void print_frame(Report *report, const Place *place) {
    char *text = place_text(place);
    report_print(report, "%s.%s(%s)\n", place->class_name, place->method, place->file ? text : "Unknown Source");
    free(text);
}

static void print_thread(Report *report, const Finding *finding, unsigned id) {
    const ThreadSnapshot *thread = &finding->threads.items[id];
    report_print(report, "thread %s:{id:%u,name:%s,status:%s,priority:%d,isDaemon:%s,lockCount:%d,suspendCount:0}\n",
                 thread->class_name, id, thread_name(finding, id), thread->status, thread->priority,
                 thread->is_daemon ? "true" : "false", thread->lock_count);
}

static void print_access(Report *report, const Finding *finding, const RacingAccess *access) {
    report_print(report, "  %s at ", thread_name(finding, access->thread));
    print_frame(report, &access->place);
    const char *line = source_line(&report->sources, &access->place);
    if (line) report_print(report, "\t\t\"%s", line);
    report_print(report, "\"  %s%s", access->is_write ? "WRITE: " : "READ:  ", access->instruction);
    const char *subject = finding->race_subject;
    const char *field = strrchr(subject, '.');
    const char *mark = strchr(subject, '@');
    if (field && !finding->race_on_element)
        report_print(report, " %.*s%s", (int)((mark ? mark : field) - subject), subject, field);
    report_print(report, "\n");
}

static const char *property_of(const Finding *finding) {
    switch (finding->kind) {
    case FINDING_EXCEPTION: return "gov.nasa.jpf.vm.NoUncaughtExceptionsProperty";
    case FINDING_DEADLOCK: return "gov.nasa.jpf.vm.NotDeadlockedProperty";
    case FINDING_RACE: return "gov.nasa.jpf.listener.PreciseRaceDetector";
    case FINDING_EXIT: return "cupper.NoFailedExitProperty";
    case FINDING_HANG: return "cupper.NoHangProperty";
    case FINDING_COMMAND_INJECTION:
    case FINDING_SQL_INJECTION:
    case FINDING_PATH_TRAVERSAL:
    case FINDING_CLASS_LOADING: return finding_kind_name(finding->kind);
    case FINDING_PROPERTY: break;
    }
    return finding->exception;
}

static void print_details(Report *report, const Finding *finding) {
    if (finding_is_bare(finding)) return;
    if (finding->kind == FINDING_RACE) {
        report_print(report, "race for %s %s\n", finding->race_on_element ? "array element" : "field",
                     finding->race_subject);
        print_access(report, finding, &finding->race[0]);
        print_access(report, finding, &finding->race[1]);
    } else if (finding_is_standstill(finding)) {
        report_print(report, "%s encountered:\n", finding_kind_name(finding->kind));
        for (unsigned id = 0; id < finding->threads.count; id++) {
            if (!thread_is_live(&finding->threads.items[id])) continue;
            report_print(report, "  ");
            print_thread(report, finding, id);
        }
    } else if (finding->kind == FINDING_EXIT) {
        report_print(report, "exit with status %d\n", finding->exit_status);
    } else if (finding->stack_trace) {
        report_print(report, "%s%s", finding->stack_trace, text_ends_with(finding->stack_trace, "\n") ? "" : "\n");
    } else if (finding->message) {
        report_print(report, "%s", finding->message);
    }
}

static void print_staleness(Report *report, const Finding *finding, const Step *step, const Event *event) {
    if (!event->staleness.latest) return;
    char *place = place_text(&event->place), *access = event_text(finding, event);
    print_plain(report->stream, symbol_format("%s at %s %s", thread_name(finding, step->thread), place, access));
    report_print(report, "\n");
    free(access);
    free(place);
}

static void print_error(Report *report, const Occasion *occasion) {
    numbered_heading(report, "error ", occasion);
    report_print(report, "%s\n", property_of(occasion->finding));
    print_details(report, occasion->finding);
    report_print(report, "\n");
    VECTOR_EACH (step, occasion->finding->trace) {
        VECTOR_EACH (event, step->events) print_staleness(report, occasion->finding, step, event);
    }
    print_faults(report, occasion->finding, "");
    print_caveat(report, occasion->finding, "");
}

// By the time an exception counts as uncaught, it has emptied the stack.
static void print_unwound_frames(Report *report, const char *stack_trace) {
    const char *line = stack_trace ? strstr(stack_trace, "\n\tat ") : NULL;
    for (; line && text_starts_with(line, "\n\tat "); line = strchr(line + 1, '\n'))
        report_print(report, "%.*s\n", (int)strcspn(line + 1, "\n"), line + 1);
}

static void print_snapshot(Report *report, const Occasion *occasion) {
    const Finding *finding = occasion->finding;
    numbered_heading(report, "snapshot #", occasion);
    bool any_live = false;
    for (unsigned id = 0; id < finding->threads.count; id++) {
        const ThreadSnapshot *thread = &finding->threads.items[id];
        if (!thread_is_live(thread)) continue;
        any_live = true;
        print_thread(report, finding, id);
        for (size_t i = 0; i < thread->held_locks.count; i++)
            report_print(report, "%s%s", i ? "," : "  owned locks:", thread->held_locks.items[i]);
        if (thread->held_locks.count) report_print(report, "\n");
        if (thread->awaited)
            report_print(report, "  %s on: %s\n", strstr(thread->status, "WAITING") ? "waiting" : "blocked",
                         thread->awaited);
        report_print(report, "  call stack:\n");
        VECTOR_EACH (place, thread->stack) {
            report_print(report, "\tat ");
            print_frame(report, place);
        }
        if (!thread->stack.count && id == finding->thread) print_unwound_frames(report, finding->stack_trace);
        report_print(report, "\n");
    }
    if (!any_live) report_print(report, finding->threads.count ? "no live threads\n" : "not known\n");
}

static void print_generator(Report *report, const Step *step) {
    const char *generator = "choice.ThreadChoiceFromSet";
    if (step->is_data_choice)
        generator = strstr(step->reason, "Boolean") ? "BooleanChoiceGenerator" : "choice.IntIntervalGenerator";
    report_print(report, "gov.nasa.jpf.vm.%s {id:\"%s\" ,%u/%u,isCascaded:false", generator, step->reason, step->choice,
                 step->choices);
    if (step->is_data_choice) report_print(report, ",cur=%" PRId64, step->value);
    report_print(report, "}\n");
}

static void print_unseen(Report *report, uint64_t *instructions) {
    if (*instructions) report_print(report, "      [%" PRIu64 " insn w/o sources]\n", *instructions);
    *instructions = 0;
}

static void print_lines(Report *report, const Step *step) {
    uint64_t unseen = 0;
    const char *previous = NULL;
    if (step->lacks_early_events) report_print(report, "      [earlier lines left out]\n");
    VECTOR_EACH (event, step->events) {
        if (event->kind != EVENT_LINE) continue;
        const char *line = source_line(&report->sources, &event->place);
        if (line && (line != previous || unseen)) {
            print_unseen(report, &unseen);
            char *location = place_text(&event->place);
            if (is_shown(report, "report.console.show_location"))
                report_print(report, "  %-*s : %s\n", LOCATION_WIDTH, location, line);
            else
                report_print(report, "  %s\n", line);
            free(location);
        }
        unseen += line ? event->jdk_instructions : event->instructions;
        previous = line;
    }
    print_unseen(report, &unseen);
}

static void print_trace(Report *report, const Occasion *occasion) {
    const Finding *finding = occasion->finding;
    numbered_heading(report, "trace #", occasion);
    bool with_lines = is_shown(report, "report.console.show_steps") && is_shown(report, "report.console.show_source");
    uint64_t number = 0;
    VECTOR_EACH (step, finding->trace) {
        if (step_follows_gap(finding, step)) {
            report_print(report, "%s %" PRIu64 " transitions left out\n", RULE, finding->omitted_steps);
            number += finding->omitted_steps;
        }
        report_print(report, "%s transition #%" PRIu64 " thread: %u\n", RULE, number++, step->thread);
        if (is_shown(report, "report.console.show_cg")) print_generator(report, step);
        if (with_lines) print_lines(report, step);
    }
}

static void print_output(Report *report, const Occasion *occasion) {
    numbered_heading(report, "output #", occasion);
    bool any = false;
    const Finding *finding = occasion->finding;
    VECTOR_EACH (step, finding->trace) {
        if (step_follows_gap(finding, step)) {
            report_print(report, "[any output of %" PRIu64 " transitions is left out]\n", finding->omitted_steps);
            any = true;
        }
        VECTOR_EACH (event, step->events) {
            if (event->kind != EVENT_OUTPUT || !event->value) continue;
            report_print(report, "%s", event->value);
            any = true;
        }
    }
    if (!any) report_print(report, finding->cut_short && !finding->trace.count ? "not known\n" : "no output\n");
}

static void print_summary(Report *report, const Finding *finding) {
    char *details = NULL;
    size_t size = 0;
    FILE *console = report->stream;
    report->stream = open_memstream(&details, &size);
    if (!report->stream) fatal_out_of_memory("the report");
    print_details(report, finding);
    (void)fclose(report->stream);
    report->stream = console;
    size_t end = 0;
    for (size_t characters = 0; end < size && characters < SUMMARY_LENGTH; characters++) {
        if (strchr("\n\t\r", details[end])) details[end] = ' ';
        for (end++; (details[end] & 0xC0) == 0x80;) end++;
    }
    if (size) report_print(report, " \"%.*s%s\"", (int)end, details, end < size ? "..." : "");
    free(details);
}

static void print_results(Report *report, const Occasion *occasion) {
    const Result *result = occasion->result;
    heading(report, "results");
    // JPF says "no errors detected" after a search that was cut short. A script that looks for it must not be misled.
    if (result->verdict == VERDICT_OK) report_print(report, "no errors detected\n");
    if (result->verdict == VERDICT_INCOMPLETE) report_print(report, "search incomplete: %s\n", result->reason);
    report_branching(report, result);
    VECTOR_EACH (finding, result->findings) {
        report_print(report, "error #%td: %s", finding - result->findings.items + 1, property_of(finding));
        print_summary(report, finding);
        report_print(report, "\n");
    }
}

static void print_statistics(Report *report, const Occasion *occasion) {
    const Statistics *counts = &occasion->result->statistics;
    unsigned seconds = (unsigned)counts->seconds;
    heading(report, "statistics");
    report_print(report, "elapsed time:       %02u:%02u:%02u\n", seconds / 3600, seconds / 60 % 60, seconds % 60);
    report_print(report,
                 "states:             new=%" PRIu64 ",visited=%" PRIu64 ",backtracked=%" PRIu64 ",end=%" PRIu64 "\n",
                 counts->states, counts->revisits, counts->backtracks, counts->end_states);
    report_print(report, "search:             maxDepth=%" PRIu64 ",constraints=%" PRIu64 "\n", counts->max_depth,
                 counts->cut_paths);
    report_print(report,
                 "choice generators:  thread=%" PRIu64 " (signal=%" PRIu64 ",lock=%" PRIu64 ",sharedRef=%" PRIu64
                 ",threadApi=%" PRIu64 ",reschedule=%" PRIu64 "), data=%" PRIu64 "\n",
                 counts->thread_choices, counts->signal_choices, counts->lock_choices, counts->shared_choices,
                 counts->thread_api_choices, counts->reschedule_choices, counts->data_choices);
    report_print(report,
                 "heap:               new=%" PRIu64 ",released=%" PRIu64 ",maxLive=%" PRIu64 ",gcCycles=%" PRIu64 "\n",
                 counts->objects_allocated, counts->objects_released, counts->max_live_objects, counts->collections);
    report_print(report, "instructions:       %" PRIu64 "\n", counts->instructions);
    report_print(report, "max memory:         %" PRIu64 "MB\n", counts->peak_bytes >> 20);
    report_print(report, "loaded code:        classes=%" PRIu64 ",methods=%" PRIu64 "\n", counts->classes,
                 counts->methods);
}

static void print_constraint(Report *report, const Occasion *occasion) {
    heading(report, "search constraint");
    report_print(report, "%s\n", occasion->result->reason);
}

typedef enum { PHASE_START = 1, PHASE_VIOLATION = 2, PHASE_CONSTRAINT = 4, PHASE_FINISHED = 8 } Phase;

static const struct {
    const char *name;
    unsigned phases;
    void (*print)(Report *report, const Occasion *occasion);
} TOPICS[] = {
    {"jpf", PHASE_START, print_banner},
    {"sut", PHASE_START, print_system_under_test},
    {"platform", PHASE_START, print_platform},
    {"user", PHASE_START, print_user},
    {"dtg", PHASE_START, print_date},
    {"config", PHASE_START, print_configuration},
    {"error", PHASE_VIOLATION, print_error},
    {"snapshot", PHASE_VIOLATION, print_snapshot},
    {"trace", PHASE_VIOLATION, print_trace},
    {"output", PHASE_VIOLATION, print_output},
    {"constraint", PHASE_CONSTRAINT, print_constraint},
    {"result", PHASE_FINISHED, print_results},
    {"statistics", PHASE_VIOLATION | PHASE_CONSTRAINT | PHASE_FINISHED, print_statistics},
};

// Gives whether the phase has any topics.
static bool print_topics(Report *report, Phase phase, const char *key, const char *usual, const Occasion *occasion) {
    const char *publishers = launch_setting(report->launch, "report.publisher");
    if (publishers && !*publishers) return false;
    const char *chosen = launch_setting(report->launch, key);
    Strings names = {0};
    text_split(chosen ? chosen : usual, ",;", &names);
    VECTOR_EACH (name, names)
        for (size_t i = 0; i < COUNT_OF(TOPICS); i++)
            if (TOPICS[i].phases & phase && strcasecmp(TOPICS[i].name, *name) == 0) TOPICS[i].print(report, occasion);
    bool any = names.count;
    strings_free(&names);
    return any;
}

void report_jpf_begin(Report *report) {
    if (print_topics(report, PHASE_START, "report.console.start", "jpf,sut", &(Occasion){0}))
        dated_heading(report, "search started");
}

void report_jpf_end(Report *report, const Result *result) {
    for (size_t i = 0; i < result->findings.count; i++)
        print_topics(report, PHASE_VIOLATION, "report.console.property_violation", "error,snapshot",
                     &(Occasion){result, &result->findings.items[i], i + 1});
    Occasion end = {.result = result};
    if (result->verdict == VERDICT_INCOMPLETE)
        print_topics(report, PHASE_CONSTRAINT, "report.console.constraint", "constraint", &end);
    if (print_topics(report, PHASE_FINISHED, "report.console.finished", "result,statistics", &end))
        dated_heading(report, "search finished");
}
