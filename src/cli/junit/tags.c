#include "cli/junit/tags.h"

#include "base/files.h"

#include <string.h>

#define SPACES " \t\r\n"

enum { DEEPEST_NESTING = 100 };

typedef struct {
    const char *at, *tags;
    unsigned depth;
    bool is_malformed;
} Reader;

static bool take(Reader *reader, const char *token) {
    reader->at += strspn(reader->at, SPACES);
    bool is_next = text_starts_with(reader->at, token);
    if (is_next) reader->at += strlen(token);
    return is_next;
}

static bool has_tag(const char *tags, const char *name, size_t length) {
    for (const char *tag = tags; *tag; tag += *tag != 0) {
        size_t own = strcspn(tag, "\n");
        if (own == length && memcmp(tag, name, length) == 0) return true;
        tag += own;
    }
    return false;
}

static bool read_alternatives(Reader *reader);

static bool read_atom(Reader *reader) {
    if (take(reader, "any()")) return *reader->tags;
    if (take(reader, "none()")) return !*reader->tags;
    if (reader->depth < DEEPEST_NESTING && take(reader, "(")) {
        reader->depth++;
        bool holds = read_alternatives(reader);
        reader->depth--;
        reader->is_malformed |= !take(reader, ")");
        return holds;
    }
    const char *name = reader->at;
    size_t length = strcspn(name, SPACES ",()&|!");
    reader->at += length;
    reader->is_malformed |= !length;
    return has_tag(reader->tags, name, length);
}

static bool read_conjunction(Reader *reader) {
    bool holds = true;
    do {
        bool is_negated = false;
        while (take(reader, "!")) is_negated = !is_negated;
        holds &= read_atom(reader) != is_negated;
    } while (take(reader, "&"));
    return holds;
}

static bool read_alternatives(Reader *reader) {
    bool holds = false;
    do holds |= read_conjunction(reader);
    while (take(reader, "|"));
    return holds;
}

bool tag_expression_is_valid(const char *expression) {
    Reader reader = {.at = expression, .tags = ""};
    read_alternatives(&reader);
    return !reader.is_malformed && !*reader.at;
}

bool tag_expression_holds(const char *expression, const char *tags) {
    return read_alternatives(&(Reader){.at = expression, .tags = tags});
}
