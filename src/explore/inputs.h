// The variables that make up an input, and the input as files, text and JSON.
#pragma once

#include "explore/explore.h"
#include "expr/evaluate.h"

typedef enum { SOURCE_FILE, SOURCE_STANDARD_INPUT, SOURCE_ARGUMENT } SourceKind;

typedef struct {
    SourceKind kind;
    size_t argument; // its place among the program's arguments
    char *name;      // "file0", "stdin", "arg1"; its variables are "file0.0", "file0.1", ...
    Exprs bytes;     // of a file or of standard input, as many as it may have
    Expr length;     // the variable for how many it has, where values out of range count as the nearest; or 0 if fixed
} Source;

typedef struct {
    VECTOR(Source) sources;
    uint32_t size, min_size;
    uint32_t usual_size; // longer streams get less of the solver's effort
    size_t stream_count; // sources that are not arguments
} Inputs;

extern Inputs inputs;

// Only the length of a long text has this sort.
enum { SORT_LENGTH = 30, UNBOUNDED = (1 << SORT_LENGTH) - 1, DEFAULT_SIZE = 32 };

void inputs_open(const Strings *arguments, bool standard_input, uint32_t min_size, uint32_t size);

// As many zero bytes as there may be, and arguments of the letter a.
void inputs_default(Assignment *input);

// A text is NAME.length characters. NAME.I is a character's low byte, and if NAME.wide is 1, NAME.I.high its high one.
typedef VECTOR(uint16_t) Chars;
Expr text_length(const char *name, uint32_t most);
Expr text_byte(const char *name, uint32_t index, bool is_high);
void text_chars(const char *name, uint32_t most, const Assignment *input, Chars *chars);

// These set a text from UTF-8, in which a stray byte counts as Latin-1. The second takes one line, and gives what
// follows it.
void text_decode(const char *name, const char *at, const char *end, Assignment *input);
const char *text_decode_line(const char *name, const char *at, const char *end, Assignment *input);

// In UTF-8, up to the first character that a command line cannot carry. The caller frees it.
char *argument_text(const Source *source, const Assignment *input);
uint32_t stream_length(const Source *source, const Assignment *input);
void stream_content(const Source *source, const Assignment *input, Bytes *content);

json_t *input_to_json(const Assignment *input, bool with_schedule);
bool input_from_json(const json_t *values, Assignment *input);

// A corpus entry is the streams' bytes, one after another, or JSON where that would not tell the whole input.
void input_encode(const Assignment *input, bool as_json, Bytes *content);
// Each stream takes as many bytes as it can. Bytes beyond the streams, or lines where there is no stream, become the
// arguments.
void input_of_bytes(const Bytes *content, Assignment *input);
// The same, unless the name is that of an entry in JSON.
bool input_decode(const char *file_name, const Bytes *content, Assignment *input, Error *error);

// Reads the values that an SMT solver printed.
bool input_from_solver(const char *file, Assignment *input, Error *error);

// Changes a few bytes and numbers, perhaps to those of `other`.
void input_mutate(Assignment *input, const Assignment *other, uint64_t seed);

#define SCHEDULE_PREFIX "move."
#define JSON_INPUT_SUFFIX ".input.json"
