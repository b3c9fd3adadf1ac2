// Runs cupper/fuzz/Survey.java in a child process, and reads its notes. Declared arguments come from the program's own
// code, so the child is held to the limits, and its files are not real.
#include "explore/targets/survey.h"

#include "base/files.h"
#include "base/text.h"
#include "classfile/class_file.h"
#include "machine/machine.h"
#include "search/supervisor.h"

#include <sys/param.h>
#include <unistd.h>

// As in cupper/fuzz/Notes.java.
enum {
    NOTE_MISTAKE = 'M',
    NOTE_UNSUPPORTED = 'U',
    NOTE_WARNING = '!',
    NOTE_NAME = 'N',
    NOTE_METHOD = 'P',
    NOTE_CONSTRAINED = 'C',
    NOTE_STAGE = 'S',
    NOTE_SEED = 'B',
    NOTE_SEED_FILE = 'F',
    NOTE_LEAST_SIZE = 'L',
    NOTE_WORD = 'W',
    NOTE_DICTIONARY = 'D',
    NOTE_END = 'E',
};

enum { NOTE_HEAD = 5 };

static Launch surveyor;
static int notes_file;

// What the options and the survey point to lives as long as the process.
static Strings kept;

static const char *keep(char *text) {
    VECTOR_PUSH(kept, text);
    return text;
}

static void take_output(int descriptor, const uint8_t *bytes, size_t size) {
    if (descriptor == STDOUT_FILENO) scratch_append(notes_file, bytes, size);
}

static bool run_survey(Error *error) {
    if (!machine_open(&surveyor, PHASE_PRELUDE, error)) return false;
    vm.output = take_output;
    return machine_run_to_origin() != STOP_BAD_INPUT || error_set(error, "%s", vm.problem.text);
}

typedef struct {
    ExploreOptions *options;
    Survey *survey;
    size_t stages;
    bool has_ended;
} Reader;

static const char *text_of(const Bytes *note) { return keep(format_text("%.*s", (int)note->count, note->items)); }

static bool read_note(Reader *reader, char kind, const Bytes *note, Error *error) {
    ExploreOptions *options = reader->options;
    Survey *survey = reader->survey;
    switch (kind) {
    case NOTE_MISTAKE: return error_set(error, "%s", text_of(note));
    case NOTE_UNSUPPORTED: survey->obstacle = keep(format_text("unsupported: %s", text_of(note))); break;
    case NOTE_WARNING: (void)fprintf(stderr, "cupper: warning: %s\n", text_of(note)); break;
    case NOTE_NAME: options->target.name = text_of(note); break;
    case NOTE_METHOD: options->method = text_of(note); break;
    case NOTE_CONSTRAINED: survey->is_constrained = true; break;
    case NOTE_STAGE:
        if (reader->stages < CALLS_COUNT) options->target.calls[reader->stages++] = text_of(note);
        break;
    case NOTE_SEED:
        VECTOR_PUSH(survey->seeds, (Bytes){0});
        if (note->count) bytes_append(&VECTOR_LAST(survey->seeds), note->items, note->count);
        break;
    case NOTE_SEED_FILE: VECTOR_PUSH(survey->seed_files, format_text("%s", text_of(note))); break;
    case NOTE_LEAST_SIZE:
        survey->least_size = MAX(survey->least_size, (uint32_t)strtoul(text_of(note), NULL, 10));
        break;
    case NOTE_WORD: dictionary_add(&options->dictionary, note->items, note->count); break;
    case NOTE_DICTIONARY: return dictionary_parse("a @DictionaryFile", note, &options->dictionary, error);
    case NOTE_END: reader->has_ended = true; break;
    default: return error_set(error, "the target's code wrote to the descriptor of standard output as it was loaded");
    }
    return true;
}

static bool read_notes(Reader *reader, Error *error) {
    Bytes notes = {0};
    scratch_read(notes_file, &notes);
    bool is_read = true;
    for (size_t at = 0; is_read && !reader->has_ended && notes.count - at >= NOTE_HEAD;) {
        Bytes note = {notes.items + at + NOTE_HEAD, read_u32(notes.items + at + 1)};
        if (note.count > notes.count - at - NOTE_HEAD) break;
        is_read = read_note(reader, (char)notes.items[at], &note, error);
        at += NOTE_HEAD + note.count;
    }
    VECTOR_FREE(notes);
    return is_read;
}

bool survey_target(const Launch *launch, ExploreOptions *options, Survey *survey, Error *error) {
    surveyor = *launch;
    surveyor.main_class = "cupper.fuzz.Survey";
    surveyor.arguments = surveyor.agents = (Strings){0};
    VECTOR_PUSH(surveyor.arguments, launch->main_class);
    VECTOR_PUSH(surveyor.arguments, options->wanted_target);
    VECTOR_EACH (argument, launch->arguments) VECTOR_PUSH(surveyor.arguments, *argument);
    notes_file = scratch_open("survey");
    Outcome outcome = supervise(&(Work){.run = run_survey});
    Reader reader = {options, survey, 0, false};
    bool is_read = outcome.is_refused ? error_set(error, "%s", outcome.refusal.text) : read_notes(&reader, error);
    close(notes_file);
    if (!is_read || reader.has_ended) return is_read;
    if (outcome.has_finished && reader.stages == CALLS_COUNT) {
        (void)fprintf(stderr,
                      "cupper: warning: the arguments that %s declares are no seeds: the code that makes them "
                      "starts a thread, draws a value, exits or is unsupported\n",
                      options->target.name);
    } else {
        survey->obstacle = keep(format_text("%s while the target and its seeds were looked for",
                                            outcome.has_finished ? "the machine stopped" : outcome.cause.text));
    }
    return true;
}

void survey_free_seeds(Survey *survey) {
    strings_free(&survey->seed_files);
    VECTOR_EACH (seed, survey->seeds) VECTOR_FREE(*seed);
    VECTOR_FREE(survey->seeds);
}
