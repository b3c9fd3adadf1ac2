// Each break is at the loosest operator, and outside as many brackets, as the line allows.
#include "infer/describe/wrap.h"

#include "base/files.h"
#include "base/text.h"

#include <limits.h>
#include <string.h>

enum { CONTINUATION = 4, SHORTEST_LINE = 20, COST_OF_BRACKET = 8, NO_BREAK = -1 };

// Past the literal that starts at `at`, or else past one byte.
static const char *step(const char *at) {
    char quote = *at++;
    if (quote != '"' && quote != '\'') return at;
    while (*at && *at != quote) at += 1 + (at[0] == '\\' && at[1]);
    return at + (*at != 0);
}

static int break_cost(const char *at) {
    static const char *const operators[] = {" ==> ", " when ", " || ", " && ", " ? ", " : "};
    if (*at == '.' && at[-1] == ')') return COST_OF_BRACKET - 1;
    if (*at == '"' && at[-1] == '(') return 4 * COST_OF_BRACKET;
    if (*at != ' ') return NO_BREAK;
    if (at[-1] == ';') return 0;
    for (size_t i = 0; i < COUNT_OF(operators); i++)
        if (text_starts_with(at, operators[i])) return (int)i;
    if (text_starts_with(at, " == ")) return 3 * COST_OF_BRACKET;
    return at[-1] == ',' ? 2 : text_starts_with(at, " + ") ? COST_OF_BRACKET - 2 : 4 * COST_OF_BRACKET;
}

static const char *best_break(const char *start, const char *end, size_t room) {
    const char *best = end;
    int least = INT_MAX;
    int depth = 0;
    if ((size_t)(end - start) <= room) return end;
    for (const char *at = start; at < end && ((size_t)(at - start) <= room || best == end); at = step(at)) {
        int cost = at - start < SHORTEST_LINE ? NO_BREAK : break_cost(at);
        if (cost != NO_BREAK && cost + depth * COST_OF_BRACKET <= least) {
            least = cost + depth * COST_OF_BRACKET;
            best = at;
        }
        depth += (strchr("([{", *at) != NULL) - (strchr(")]}", *at) != NULL);
    }
    return best;
}

static void wrap_part(const char *start, const char *end, const char *prefix, int indent, size_t width,
                      Strings *lines) {
    for (; start < end; indent = CONTINUATION) {
        const char *stop = best_break(start, end, width - (size_t)indent - strlen(prefix));
        VECTOR_PUSH(*lines, format_text("%*s%s%.*s", indent, "", prefix, (int)(stop - start), start));
        start = stop + (*stop == ' ');
    }
}

void wrap_clause(const char *clause, size_t width, Strings *lines) {
    const char *comment = clause;
    while (*comment && !text_starts_with(comment, "// ")) comment = step(comment);
    const char *end = comment;
    while (end > clause && end[-1] == ' ') end--;
    wrap_part(clause, end, "", 0, width, lines);
    if (!*comment) return;
    char *last = end > clause ? (char *)VECTOR_LAST(*lines) : NULL;
    if (last && strlen(last) + strlen(end) <= width) {
        VECTOR_LAST(*lines) = format_text("%s%s", last, end);
        free(last);
    } else {
        wrap_part(comment + strlen("// "), strchr(comment, 0), "// ", last ? CONTINUATION : 0, width, lines);
    }
}
