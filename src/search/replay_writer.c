#include "search/replay_writer.h"

#include "machine/launch_json.h"
#include "search/replay_paths.h"

static const char ROOM[] = "room for a replay";

ReplayWriter replay_begin(ReplayKind kind) {
    ReplayWriter writer = {kind, fdopen(spool_open(), "a")};
    if (!writer.steps) fatal_out_of_memory(ROOM);
    return writer;
}

// With fprintf, writing a step would take as long as running it.
static void put_digits(FILE *stream, uint64_t value) {
    if (value >= 10) put_digits(stream, value / 10);
    (void)putc_unlocked('0' + (int)(value % 10), stream);
}

static void put_integer(FILE *stream, int64_t value) {
    if (value < 0) (void)putc_unlocked('-', stream);
    put_digits(stream, value < 0 ? -(uint64_t)value : (uint64_t)value);
}

// A failure stays in the stream, for `replay_finish` to find.
void replay_write_step(ReplayWriter *writer, const int64_t *fields) {
    if (writer->step_count++) (void)putc_unlocked(',', writer->steps);
    const char *types = replay_layout(writer->kind)->fields;
    for (size_t i = 0; types[i]; i++) {
        (void)putc_unlocked(i ? ',' : '[', writer->steps);
        if (types[i] == 'b')
            (void)fputs(fields[i] ? "true" : "false", writer->steps);
        else
            put_integer(writer->steps, fields[i]);
    }
    (void)putc_unlocked(']', writer->steps);
}

// Without the braces.
static char *members_text(json_t *object) {
    char *text = json_object_size(object) ? json_dumps(object, JSON_COMPACT | JSON_EMBED) : format_text("%s", "");
    if (!object || !text) fatal_out_of_memory(ROOM);
    json_decref(object);
    return text;
}

static void append_owned(int spool, char *text) {
    if (dprintf(spool, "%s", text) < 0) fatal_out_of_memory(ROOM);
    free(text);
}

FileSpan replay_finish(ReplayWriter *writer, const Launch *launch, const char *out, json_t *before, json_t *after,
                       int spool) {
    const ReplayLayout *layout = replay_layout(writer->kind);
    json_t *head = json_pack("{ss si}", "kind", layout->kind, "format", REPLAY_FORMAT);
    json_object_update_new(head, replay_paths_json(launch, out));
    json_object_set_new(head, "program", classes_to_json());
    char *common = members_text(head);
    char *first = members_text(before), *last = members_text(after);
    off_t start = span_of_file(spool).size;
    append_owned(spool, format_text("{%s,%s,\"%s\":[", common, first, layout->steps));
    if (fflush(writer->steps) != 0 || ferror(writer->steps) || !span_copy(span_of_file(fileno(writer->steps)), spool))
        fatal_out_of_memory(ROOM);
    append_owned(spool, format_text("]%s%s}%s", *last ? "," : "", last, layout->ending));
    (void)fclose(writer->steps);
    free(common);
    free(first);
    free(last);
    return (FileSpan){spool, start, span_of_file(spool).size - start};
}
