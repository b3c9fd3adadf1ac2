// Reads an SMT solver's answer: to get-value or get-model in SMT-LIB 2, or STP's counterexample lines.
#include "explore/inputs.h"

#include "base/files.h"

#include <ctype.h>

enum { LARGEST_ANSWER = 64 << 20 };

static const char SEPARATORS[] = " \t\r\n()|;=";

static bool is_input_name(const char *word) {
    if (text_starts_with(word, "value")) return isdigit((unsigned char)word[strlen("value")]);
    VECTOR_EACH (source, inputs.sources)
        if (text_starts_with(word, source->name) && word[strlen(source->name)] == '.') return true;
    return false;
}

// Reads #x41, #b01, 0x41, 0b01, or the "bv65" and "8" of (_ bv65 8). Gives the width, or 0 for another word.
static unsigned read_number(const char *word, char **rest, uint64_t *value) {
    if ((word[0] == '#' || word[0] == '0') && (word[1] == 'x' || word[1] == 'b')) {
        *value = strtoull(word + 2, NULL, word[1] == 'x' ? 16 : 2);
        return (unsigned)strlen(word + 2) * (word[1] == 'x' ? 4 : 1);
    }
    if (!text_starts_with(word, "bv") || !isdigit((unsigned char)word[2])) return 0;
    *value = strtoull(word + 2, NULL, 10);
    const char *width = strtok_r(NULL, SEPARATORS, rest);
    return width ? (unsigned)strtoul(width, NULL, 10) : 0;
}

static bool read_values(const char *file, char *text, Assignment *input, Error *error) {
    const char *name = NULL;
    size_t count = 0;
    char *rest = NULL;
    for (char *word = strtok_r(text, SEPARATORS, &rest); word; word = strtok_r(NULL, SEPARATORS, &rest)) {
        if (text_ends_with(word, "unsat") || text_ends_with(word, "unknown"))
            return error_set(error, "%s says %s, so it holds no input", file, word);
        uint64_t value = 0;
        unsigned width = name ? read_number(word, &rest, &value) : 0;
        if (width > SORT_LONG) return error_set(error, "%s gives %s a value of %u bits", file, name, width);
        if (width) {
            *map_slot(input, expr_variable(name, (Sort)width)) = value & sort_mask((Sort)width);
            name = NULL;
            count++;
        } else if (is_input_name(word)) {
            name = word;
        }
    }
    return count ||
           error_set(error, "%s has no value for this input; are @@, @s and --stdin as they were for --smt?", file);
}

bool input_from_solver(const char *file, Assignment *input, Error *error) {
    Bytes text = {0};
    bool is_read = file_read(file, LARGEST_ANSWER, &text, error) && read_values(file, (char *)text.items, input, error);
    VECTOR_FREE(text);
    return is_read;
}
