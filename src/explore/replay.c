// Writes replay files, reads them, and runs what they describe.
#include "explore/replay.h"

#include "explore/findings.h"
#include "explore/sinks/sinks.h"
#include "machine/describe.h"
#include "machine/knowledge.h"
#include "machine/launch_json.h"
#include "search/handover.h"
#include "search/replay_files.h"
#include "search/replay_writer.h"

#include <unistd.h>

enum { FIELD_THREAD, FIELD_CHOICE, FIELD_TIMES_OUT, FIELD_IS_SPURIOUS, FIELD_POINTS, FIELD_ENDS_AT_POINT };

// A passage has this less `renewed` as its choice, `is_stall` for FIELD_IS_SPURIOUS and its length for FIELD_POINTS.
enum { PASSAGE = -2 };

char *replay_write(Ending ending, const Schedule *schedule, size_t *number, Error *error) {
    Symbol exception = ending == ENDING_EXCEPTION ? class_java_name(class_of(vm.current->state.exception)) : NULL;
    ReplayWriter writer = replay_begin(REPLAY_OF_EXPLORE);
    VECTOR_EACH (step, *schedule) {
        replay_write_step(
            &writer,
            (int64_t[]){[FIELD_THREAD] = step->move.thread,
                        [FIELD_CHOICE] = step->move.passage ? PASSAGE - step->move.renewed : step->move.choice,
                        [FIELD_TIMES_OUT] = step->move.times_out,
                        [FIELD_IS_SPURIOUS] = step->move.passage ? step->move.is_stall : step->move.is_spurious,
                        [FIELD_POINTS] = (int64_t)(step->move.passage ? step->move.passage : step->points),
                        [FIELD_ENDS_AT_POINT] = step->ends_at_point});
    }
    json_t *members = json_pack("{so si sb sb so si sb sI so}", "method", bytes_to_json(findings.options->method),
                                "size", (int)inputs.size, "size_given", findings.options->size >= 0, "stdin",
                                findings.options->standard_input, "exception", bytes_to_json(exception), "facts",
                                (int)vm.facts, "threads", execution.has_threads, "instructions",
                                (json_int_t)execution.instructions, "values", input_to_json(&path.input, false));
    json_object_set_new(members, "min_size", json_integer(inputs.min_size));
    json_object_set_new(members, "stack_size", json_integer(findings.options->stack_size));
    if (findings.options->target.name)
        json_object_set_new(members, "target", target_to_json(&findings.options->target));
    if (ending == ENDING_HANG) json_object_set_new(members, "hang", json_true());
    if (vm.facts & FACT_WEAK_MEMORY) json_object_set_new(members, "lessons", knowledge_to_json());
    FileSpan text =
        replay_finish(&writer, findings.launch, findings.options->out, members, json_object(), spool_open());
    char *file = replay_file_add(findings.options->out, text, number, error);
    close(text.file);
    return file;
}

static bool read_schedule(ReplayReader *reader, Schedule *schedule) {
    for (int64_t fields[MOST_STEP_FIELDS]; replay_read_step(reader, fields);) {
        if (fields[FIELD_THREAD] < 0 || fields[FIELD_THREAD] > UINT16_MAX) return false;
        Move move = {(uint16_t)fields[FIELD_THREAD], fields[FIELD_TIMES_OUT], fields[FIELD_IS_SPURIOUS],
                     .choice = (int32_t)fields[FIELD_CHOICE]};
        if (move.choice <= PASSAGE) {
            move =
                (Move){move.thread, .is_stall = fields[FIELD_IS_SPURIOUS], .renewed = (uint8_t)(PASSAGE - move.choice),
                       .choice = -1, .passage = (uint32_t)fields[FIELD_POINTS]};
        }
        VECTOR_PUSH(*schedule, (ScheduleStep){move, (uint64_t)fields[FIELD_POINTS], fields[FIELD_ENDS_AT_POINT]});
    }
    return schedule->count && schedule->count == reader->step_count;
}

bool replay_read(ReplayReader *reader, Replay *replay) {
    const json_t *json = reader->members;
    json_int_t size = json_integer_value(json_object_get(json, "size"));
    const json_t *least = json_object_get(json, "min_size");
    json_int_t min_size = least ? json_integer_value(least) : size;
    json_int_t instructions = json_integer_value(json_object_get(json, "instructions"));
    *replay = (Replay){
        .options = {.method = bytes_from_json(json_object_get(json, "method")),
                    .min_size = (int)min_size,
                    .stack_size = (uint32_t)json_integer_value(json_object_get(json, "stack_size")),
                    .standard_input = json_is_true(json_object_get(json, "stdin")),
                    .size = json_is_true(json_object_get(json, "size_given")) ? (int)size : -1},
        .size = (uint32_t)size,
        .facts = (uint32_t)json_integer_value(json_object_get(json, "facts")),
        .is_hang = json_is_true(json_object_get(json, "hang")),
        .has_threads = json_is_true(json_object_get(json, "threads")),
        .instructions = (uint64_t)instructions,
        .exception = bytes_from_json(json_object_get(json, "exception")),
    };
    return reader->kind == REPLAY_OF_EXPLORE && min_size >= 0 && min_size <= size && size <= LARGEST_SIZE &&
           instructions >= 0 && target_from_json(json_object_get(json, "target"), &replay->options.target) &&
           replay_read_launch(reader, &replay->launch, &(Error){0}) && read_schedule(reader, &replay->schedule) &&
           input_from_json(json_object_get(json, "values"), &replay->input);
}

void replay_free(Replay *replay) {
    VECTOR_FREE(replay->launch.arguments);
    VECTOR_FREE(replay->launch.properties);
    VECTOR_FREE(replay->launch.settings);
    VECTOR_FREE(replay->launch.allowed);
    VECTOR_FREE(replay->launch.agents);
    VECTOR_FREE(replay->launch.jvm_flags);
    VECTOR_FREE(replay->launch.assertions);
    VECTOR_FREE(replay->launch.modules);
    VECTOR_FREE(replay->schedule);
    map_free(&replay->input);
}

static bool ends_as_recorded(const Replay *replay, Ending ending) {
    if (sinks_are_expected(&replay->input)) return ending == ENDING_SINK;
    if (!replay->exception) return ending == (replay->is_hang ? ENDING_HANG : ENDING_DEADLOCK);
    return ending == ENDING_EXCEPTION &&
           strcmp(replay->exception, class_java_name(class_of(vm.current->state.exception))) == 0;
}

static bool run_replay(ReplayReader *reader, Launch *launch, Result *result, Error *error) {
    static Replay replay;
    if (!replay_read(reader, &replay)) return error_set(error, "%s is damaged", reader->name);
    *launch = replay.launch;
    if (!explore_open(launch, &replay.options, replay.size, error) || !replay_fits_program(reader, error)) return false;
    if (replay_here.shows_output) vm.output = machine_show_output;
    assignment_copy(&path.input, &replay.input);
    vm.facts |= replay.facts;
    knowledge_from_json(json_object_get(reader->members, "lessons"));
    if (replay.has_threads) execute_expect_threads();
    Ending ending = execute_concretely(patience_to_repeat(replay.instructions), &replay.schedule, true);
    if (ending == ENDING_BAD_INPUT) return error_set(error, "%s", vm.problem.text);
    if (!ends_as_recorded(&replay, ending))
        return replay_refuse(reader, "the program went another way; it may read something that has changed", error);
    OBSERVERS_TELL(ends_in_error, stop_of_failure(ending));
    Finding finding = {0};
    findings_describe_state(ending, &finding);
    handover_part(0, &finding);
    describe_by_asking(&finding);
    handover_whole(0, &finding);
    VECTOR_PUSH(result->findings, finding);
    result->verdict = VERDICT_ERROR;
    result->statistics =
        (Statistics){.states = 1, .transitions = execution.transitions, .instructions = vm.instructions};
    return true;
}

bool explore_replay(const char *file, Launch *launch, Result *result, Error *error) {
    ReplayReader reader;
    bool is_replayed = replay_open(file, &reader, error) && run_replay(&reader, launch, result, error);
    replay_close(&reader);
    return is_replayed;
}
