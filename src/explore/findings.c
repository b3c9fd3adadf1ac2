// Decides which endings are errors, confirms each new one by a concrete run, and writes it out.
#include "explore/findings.h"

#include "base/files.h"
#include "base/spared.h"
#include "base/text.h"
#include "explore/java_source.h"
#include "explore/junit/crashes.h"
#include "explore/method/source.h"
#include "explore/progress.h"
#include "explore/replay.h"
#include "explore/sinks/sinks.h"
#include "explore/sources.h"
#include "explore/workers.h"
#include "machine/describe.h"
#include "runtime/allowed.h"
#include "runtime/threads/loops.h"
#include "search/handover.h"

#include <dirent.h>
#include <inttypes.h>

enum { DISTINGUISHING_FRAMES = 3 };

Findings findings;

static Map reported;

static bool is_error(Ending ending) {
    Property property = findings.options->property;
    if (ending == ENDING_HANG || ending == ENDING_SINK) return true;
    if (ending == ENDING_DEADLOCK)
        return (property == PROPERTY_ANY || property == PROPERTY_DEADLOCK) && !kind_is_allowed("deadlock");
    const Class *thrown = class_of(vm.current->state.exception);
    bool counts = property == PROPERTY_ANY ||
                  (property == PROPERTY_ASSERTION && class_extends(thrown, "java.lang.AssertionError")) ||
                  (property == PROPERTY_RUNTIME_EXCEPTION && class_extends(thrown, "java.lang.RuntimeException"));
    if (counts && !exception_is_allowed(thrown)) return true;
    if (!counts && class_extends(thrown, "java.lang.VirtualMachineError"))
        path_note_inexact(NULL, "a path ended in %s", class_java_name(thrown));
    else if (vm.state.live_threads > 1)
        path_note_inexact(NULL, "other threads were not followed past an allowed %s", class_java_name(thrown));
    return false;
}

// Two crashes are the same when they have one class, one origin, and the same innermost places in the application.
static uint64_t crash_identity(Ending ending) {
    if (ending == ENDING_SINK) return sink_identity();
    uint64_t identity = 0;
    if (ending == ENDING_HANG) {
        // A loop is met at any of its instructions, and in any of the methods that it calls.
        const Thread *thread = vm.current;
        const Frame *loop = application_frame(thread);
        for (const Frame *frame = thread->frames; frame < thread->frames + thread->state.depth; frame++)
            if (!frame->method->owner->in_jdk && frame_may_recur(frame)) loop = frame;
        return hash_pair(ENDING_HANG, loop ? handle_of(loop->method) : 0) | 1;
    }
    if (ending == ENDING_DEADLOCK) {
        for (uint32_t i = 0; i < vm.state.thread_count; i++) {
            const Frame *frame = application_frame(vm.threads[i]);
            identity += frame ? hash_word(handle_of(frame->at)) : 0;
        }
        return identity | 1;
    }
    Ref exception = vm.current->state.exception;
    Ref backtrace = get_reference(exception, OFFSET("java/lang/Throwable", "backtrace"));
    identity = class_of(exception)->id;
    unsigned wanted = class_extends(class_of(exception), "java.lang.StackOverflowError") ? 0 : DISTINGUISHING_FRAMES;
    for (int32_t i = 0; backtrace && wanted && i < array_length(backtrace) / 2; i++) {
        const TraceEntry *entry = (const TraceEntry *)array_data(backtrace) + i;
        if (((const Method *)handle_target(entry->method))->owner->in_jdk) continue;
        identity = hash_pair(identity, (uint64_t)entry->method << 32 | (uint32_t)entry->position);
        wanted--;
    }
    return identity | 1;
}

void findings_describe_state(Ending ending, Finding *finding) {
    describe_state(stop_of_failure(ending), finding);
    method_describe_arguments(finding);
    if (ending == ENDING_SINK) sink_describe(finding);
    VECTOR_EACH (draw, sources.draws) VECTOR_PUSH(finding->values, java_literal(draw->type, draw->bits, &draw->chars));
}

static char *write_stream(const Source *source, const char *folder, const char *stem, bool is_first, Error *error) {
    char *file = format_text("%s/%s%s%s.%s", folder, stem, is_first ? "" : "-", is_first ? "" : source->name,
                             source->kind == SOURCE_FILE ? "bin" : "stdin");
    Bytes content = {0};
    stream_content(source, &path.input, &content);
    bool is_written = folder_create(folder, error) && file_write_output(file, content.items, content.count, error);
    VECTOR_FREE(content);
    if (is_written) return file;
    free(file);
    return NULL;
}

bool findings_write_input(const char *folder, const char *stem, Finding *finding, Error *error) {
    VECTOR_EACH (argument, findings.launch->arguments) VECTOR_PUSH(finding->arguments, format_text("%s", *argument));
    size_t files = 0;
    VECTOR_EACH (source, inputs.sources) {
        bool is_first = source->kind != SOURCE_FILE || files++ == 0;
        char *text = source->kind == SOURCE_ARGUMENT ? argument_text(source, &path.input)
                                                     : write_stream(source, folder, stem, is_first, error);
        if (!text) return false;
        if (source->kind != SOURCE_STANDARD_INPUT && source->argument >= finding->arguments.count)
            fatal("an input names an argument that the program lacks");
        char **place = source->kind == SOURCE_STANDARD_INPUT ? &finding->standard_input
                                                             : &finding->arguments.items[source->argument];
        free(*place);
        *place = text;
    }
    return true;
}

// A later run in the same folder keeps the crashes of an earlier one, even if their replay files are gone.
static size_t first_unused_number(const char *crashes) {
    size_t highest = 0;
    DIR *listing = opendir(crashes);
    for (const struct dirent *entry; listing && (entry = readdir(listing));) {
        size_t number = strtoul(entry->d_name, NULL, 10);
        if (number > highest && number < INT32_MAX) highest = number;
    }
    if (listing) closedir(listing);
    return highest + 1;
}

// The error is saved and handed over first, since describing it runs the program's own code.
static bool report(Ending ending, const Schedule *schedule, Error *error) {
    char *folder = path_join(findings.options->out, "crashes");
    size_t number = first_unused_number(folder), key = findings.count++;
    Finding finding = {0};
    findings_describe_state(ending, &finding);
    handover_part(key, &finding);
    finding.replay = replay_write(ending, schedule, &number, error);
    sinks_expect_none(&path.input);
    char *stem = format_text("%zu", number);
    bool is_written = finding.replay && findings_write_input(folder, stem, &finding, error);
    handover_part(key, &finding);
    describe_by_asking(&finding);
    handover_whole(key, &finding);
    is_written =
        is_written && junit_add(&finding, number, vm.state.has_spawned, error) && corpus_add(&path.input, error);
    finding_free(&finding);
    free(stem);
    free(folder);
    return is_written;
}

bool findings_may_be_new(Ending ending) { return is_error(ending) && !map_get(&reported, crash_identity(ending)); }

static bool judge(Ending ending, bool is_second_try, Error *error) {
    if (!is_error(ending)) return true;
    uint64_t identity = crash_identity(ending);
    if (map_get(&reported, identity) || (role != ROLE_COLLECTOR && !sources_are_possible(vm.current))) return true;
    Schedule schedule = {0};
    Assignment as_run = {0};
    assignment_copy(&as_run, &path.input);
    if (ending == ENDING_SINK) sink_make_witness(&path.input);
    bulletin->failures_in_hand++;
    Ending again = execute_to_the_end(patience_to_repeat(execution.instructions), &schedule);
    bool is_written = true;
    if (again == ending && (ending == ENDING_HANG || crash_identity(again) == identity)) {
        *map_slot(&reported, identity) = 1;
        if (role == ROLE_WORKER)
            worker_send(&path.input, UINT64_MAX);
        else
            is_written = report(ending, &schedule, error);
    } else if (again != ENDING_HALTED) {
        findings.unconfirmed++;
        path_note_inexact(NULL, "a failure did not happen again when its input was run without symbols");
        // It may have failed in another way, which is then the real one.
        if (!is_second_try && ending_is_failure(again)) is_written = judge(again, true, error);
    }
    bulletin->failures_in_hand--;
    map_free(&path.input);
    path.input = as_run;
    VECTOR_FREE(schedule);
    return is_written;
}

bool findings_judge(Ending ending, Error *error) { return judge(ending, false, error); }

bool corpus_add(const Assignment *input, Error *error) {
    if (role == ROLE_WORKER) {
        worker_send(input, patience_to_repeat(execution.instructions));
        return true;
    }
    bool hides_lengths = inputs.stream_count > 1 && inputs.min_size < inputs.size;
    bool as_json = sources.has_draws || hides_lengths || inputs.stream_count < inputs.sources.count;
    if (!as_json && !inputs.stream_count) return true;
    Bytes content = {0};
    input_encode(input, as_json, &content);
    char *folder = path_join(findings.options->out, "corpus");
    char *file = format_text("%s/%016" PRIx64 "%s", folder, hash_bytes(content.items, content.count),
                             as_json ? JSON_INPUT_SUFFIX : "");
    bool is_written =
        is_file(file) || (folder_create(folder, error) && file_write(file, content.items, content.count, error));
    free(file);
    free(folder);
    VECTOR_FREE(content);
    return is_written;
}
