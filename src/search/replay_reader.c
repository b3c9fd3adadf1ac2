// Jansson takes hundreds of bytes for a step. So a first pass copies the text without the content of the array of
// steps, for Jansson to parse, and notes where that content is.
#include "search/replay_reader.h"

#include "base/spared.h"
#include "machine/launch_json.h"
#include "runtime/vm.h"

#include <ctype.h>
#include <errno.h>
#include <string.h>

enum { LARGEST_HEAD = 1 << 28, LONGEST_FIELD = 20 };

ReplayHere replay_here;

typedef struct {
    FILE *stream;
    uint64_t left; // bytes
    Bytes head;
    size_t last_string; // where in `head` it begins
    bool has_steps;
    ReplayKind steps_kind;
    off_t steps_start;
    uint64_t step_count;
} Scan;

static int next_byte(Scan *scan) {
    if (!scan->left) return EOF;
    scan->left--;
    return getc_unlocked(scan->stream);
}

static void copy_string(Scan *scan) {
    scan->last_string = scan->head.count - 1;
    bool is_escaped = false;
    for (int byte = 0; scan->head.count < LARGEST_HEAD && (byte = next_byte(scan)) > 0;) {
        VECTOR_PUSH(scan->head, (uint8_t)byte);
        if (byte == '"' && !is_escaped) return;
        is_escaped = byte == '\\' && !is_escaped;
    }
}

static bool last_string_is(const Scan *scan, const char *text) {
    size_t length = strlen(text), start = scan->last_string + 1;
    return start + length < scan->head.count && memcmp(scan->head.items + start, text, length) == 0 &&
           scan->head.items[start + length] == '"';
}

// At the opening bracket of a member's value. If it has the steps, goes on to its closing bracket.
static bool skip_steps(Scan *scan) {
    ReplayKind kind = 0;
    while (kind < REPLAY_KINDS && !last_string_is(scan, replay_layout(kind)->steps)) kind++;
    if (kind == REPLAY_KINDS) return false;
    scan->has_steps = true;
    scan->steps_kind = kind;
    scan->steps_start = ftello(scan->stream);
    scan->step_count = 0;
    for (int byte = 0, depth = 0; depth < 2 && (byte = next_byte(scan)) > 0;) {
        scan->step_count += byte == '[';
        depth += (byte == '[') - (byte == ']');
        if (depth >= 0) continue;
        VECTOR_PUSH(scan->head, ']');
        break;
    }
    return true;
}

static json_t *parse_head(Scan *scan) {
    int depth = 0;
    for (int byte = 0; scan->head.count < LARGEST_HEAD && (byte = next_byte(scan)) != EOF;) {
        VECTOR_PUSH(scan->head, (uint8_t)byte);
        if (!byte) break; // no JSON has one
        if (byte == '"') copy_string(scan);
        if (byte == '[' && depth == 1 && skip_steps(scan)) continue;
        depth += (byte == '[' || byte == '{') - (byte == ']' || byte == '}');
    }
    json_t *json = json_from_file_content(scan->head.items, scan->head.count);
    VECTOR_FREE(scan->head);
    return json;
}

static ReplayKind kind_named(const char *name) {
    ReplayKind kind = name ? 0 : REPLAY_KINDS;
    while (kind < REPLAY_KINDS && strcmp(name, replay_layout(kind)->kind) != 0) kind++;
    return kind;
}

bool replay_scan(const char *name, FILE *stream, uint64_t size, ReplayReader *reader, Error *error) {
    Scan scan = {stream, size};
    *reader = (ReplayReader){.name = name, .members = parse_head(&scan), .stream = stream};
    if (ferror(stream)) return error_set(error, "cannot read %s: %s", name, strerror(errno));
    reader->kind = kind_named(json_string_value(json_object_get(reader->members, "kind")));
    if (reader->kind == REPLAY_KINDS) return error_set(error, "%s is not a replay file, or is damaged", name);
    json_int_t format = json_integer_value(json_object_get(reader->members, "format"));
    if (format != REPLAY_FORMAT)
        return error_set(error, "%s has format %lld; this cupper reads format %d", name, format, REPLAY_FORMAT);
    if (!scan.has_steps || scan.steps_kind != reader->kind) return error_set(error, "%s is damaged", name);
    reader->step_count = scan.step_count;
    return fseeko(stream, scan.steps_start, SEEK_SET) == 0 ||
           error_set(error, "cannot read %s twice; a replay needs a regular file", name);
}

bool replay_open(const char *path, ReplayReader *reader, Error *error) {
    *reader = (ReplayReader){.stream = fopen(path, "rbe")};
    if (!reader->stream) return error_set(error, "cannot read %s: %s", path, strerror(errno));
    spare_descriptor(fileno(reader->stream));
    return replay_scan(path, reader->stream, UINT64_MAX, reader, error);
}

void replay_close(ReplayReader *reader) {
    if (reader->stream) (void)fclose(reader->stream);
    json_decref(reader->members);
    *reader = (ReplayReader){0};
}

bool replay_read_launch(const ReplayReader *reader, Launch *launch, Error *error) {
    if (replay_here.launch) *launch = *replay_here.launch;
    return replay_here.launch || launch_from_json(json_object_get(reader->members, "launch"), launch) ||
           error_set(error, "%s is damaged", reader->name);
}

const char *replay_jdk_version(const ReplayReader *reader) {
    return bytes_from_json(json_object_get(json_object_get(reader->members, "program"), "jdk"));
}

bool replay_refuse(const ReplayReader *reader, const char *reason, Error *error) {
    const char *version = replay_jdk_version(reader);
    if (version && vm.jdk.version && strcmp(version, vm.jdk.version) != 0) {
        return error_set(error, "%s cannot be replayed: %s; it was recorded on JDK %s, and this is %s", reader->name,
                         reason, version, vm.jdk.version);
    }
    return error_set(error, "%s cannot be replayed: %s", reader->name, reason);
}

bool replay_fits_program(const ReplayReader *reader, Error *error) {
    Error reason;
    return own_classes_match_json(json_object_get(reader->members, "program"), &reason) ||
           replay_refuse(reader, reason.text, error);
}

static int next_token_byte(FILE *stream) {
    int byte = getc_unlocked(stream);
    while (isspace(byte)) byte = getc_unlocked(stream);
    return byte;
}

// Reads the byte that ends the field too, which must be `end`.
static bool read_field(FILE *stream, char type, char end, int64_t *value) {
    char word[LONGEST_FIELD + 1] = {0}, *rest = NULL;
    size_t length = 0;
    int byte = next_token_byte(stream);
    for (; length < LONGEST_FIELD && (isalnum(byte) || byte == '-'); byte = getc_unlocked(stream))
        word[length++] = (char)byte;
    if (!length || (isspace(byte) ? next_token_byte(stream) : byte) != end) return false;
    if (type == 'b') {
        *value = strcmp(word, "true") == 0;
        return *value || strcmp(word, "false") == 0;
    }
    errno = 0;
    *value = strtoll(word, &rest, 10);
    return !errno && !*rest && (type == 'I' || *value == (int32_t)*value);
}

bool replay_read_step(ReplayReader *reader, int64_t fields[MOST_STEP_FIELDS]) {
    if (reader->steps_read == reader->step_count) return false;
    if (reader->steps_read && next_token_byte(reader->stream) != ',') return false;
    if (next_token_byte(reader->stream) != '[') return false;
    for (const char *type = replay_layout(reader->kind)->fields; *type; type++) {
        if (!read_field(reader->stream, *type, type[1] ? ',' : ']', fields++)) return false;
    }
    reader->steps_read++;
    return true;
}
