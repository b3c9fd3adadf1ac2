// Each lexer runs on all inputs of the path at once: for each of its states it has the condition of being there. So a
// sink adds one branch to the path, however long the text is.
#include "explore/sinks/syntax.h"

#include "base/hash.h"

#define BLANKS " \t\n\r\f"

static Expr unless(Expr condition, Expr exception) { return expr_and(condition, expr_not(exception)); }

static void add(Expr *condition, Expr state, Expr step) { *condition = expr_or(*condition, expr_and(state, step)); }

static Expr adds_word(const Phrase *text, size_t i, const char *separators) {
    return expr_and(phrase_input_among(text, i, separators), phrase_marks_word(text, i + 1));
}

static Expr pair_at(const Phrase *text, size_t i, const char *first, const char *second) {
    return expr_and(phrase_among(text, i, first), phrase_among(text, i + 1, second));
}

// The input's backslash takes the meaning from a character of the program's.
static Expr escapes_own(const Phrase *text, size_t i) {
    if (i + 1 == text->count || phrase_is_input(text, i + 1) || phrase_has_own(text, i + 1, '\\'))
        return expr_bool(false);
    return phrase_input_among(text, i, "\\");
}

// Text between one kind of quotes.
typedef struct {
    const char *quote;
    Expr inside;
    Expr escaped;  // the next character is only text
    Expr borrowed; // the input has opened it, and so may close it
    Expr upset;    // the input has put a quote in it, which must not leave it open
} Quoted;

static Quoted quoted_by(const char *quote) {
    Expr never = expr_bool(false);
    return (Quoted){quote, never, never, never, never};
}

// Takes one character. `outside` is the condition that a quote would open it. Gives the condition that it closes.
static Expr step_quoted(Quoted *quoted, const Phrase *text, size_t i, Expr outside, Expr escapes) {
    Expr is_quote = phrase_among(text, i, quoted->quote), opens = expr_and(outside, is_quote);
    Expr closes = unless(expr_and(quoted->inside, is_quote), escapes);
    Expr stays = unless(quoted->inside, expr_or(is_quote, escapes));
    Expr escaped = expr_and(quoted->inside, escapes);
    add(&quoted->upset, expr_or(quoted->inside, quoted->escaped), phrase_input_among(text, i, quoted->quote));
    quoted->borrowed = expr_ite(opens, expr_bool(phrase_is_input(text, i)), quoted->borrowed);
    quoted->inside = expr_or(expr_or(opens, stays), quoted->escaped);
    quoted->escaped = escaped;
    return closes;
}

static Expr input_adds_token(const Phrase *query, size_t i) {
    Expr does = expr_or(phrase_chooses(query, i, "'\"`;"), adds_word(query, i, BLANKS "(),+-*/%&^!~#"));
    // An operator alone may well be one of a few that the program allows.
    if (phrase_is_input(query, i + 1)) does = expr_or(does, phrase_chooses(query, i, "=<>|"));
    if (phrase_is_input(query, i) && phrase_is_input(query, i + 1))
        does = expr_or(does, expr_or(pair_at(query, i, "-", "-"), pair_at(query, i, "/", "*")));
    return does;
}

Expr query_is_shaped(const Phrase *query, bool has_backslashes, Expr *ends_in_quote) {
    Expr never = expr_bool(false), harm = never, code = expr_bool(true);
    Expr line_comment = never, comment_begins = never, comment = never, comment_ends = never;
    Quoted kinds[] = {quoted_by("'"), quoted_by("\""), quoted_by("`")};
    for (size_t i = 0; i < query->count; i++) {
        Expr dashes = pair_at(query, i, "-", "-"), opening = pair_at(query, i, "/", "*");
        Expr closing = pair_at(query, i, "*", "/"), line_end = phrase_among(query, i, "\n\r");
        Expr next_code = unless(code, expr_or(phrase_among(query, i, "'\"`"), expr_or(dashes, opening)));
        add(&harm, code, input_adds_token(query, i));
        for (Quoted *kind = kinds; kind < kinds + COUNT_OF(kinds); kind++) {
            Expr escapes = pair_at(query, i, kind->quote, kind->quote);
            if (has_backslashes && *kind->quote != '`') {
                escapes = expr_or(escapes, phrase_among(query, i, "\\"));
                add(&harm, kind->inside, escapes_own(query, i));
            }
            Expr closes = step_quoted(kind, query, i, code, escapes);
            add(&harm, unless(closes, kind->borrowed), expr_bool(phrase_is_input(query, i)));
            next_code = expr_or(next_code, closes);
        }
        add(&harm, line_comment, phrase_input_among(query, i, "\n\r"));
        add(&harm, comment_ends, expr_bool(phrase_is_input(query, i)));
        add(&next_code, line_comment, line_end);
        next_code = expr_or(next_code, comment_ends);
        line_comment = expr_or(unless(line_comment, line_end), expr_and(code, dashes));
        comment_ends = expr_and(comment, closing);
        comment = expr_or(unless(comment, closing), comment_begins);
        comment_begins = expr_and(code, opening);
        code = next_code;
    }
    *ends_in_quote = never;
    for (const Quoted *kind = kinds; kind < kinds + COUNT_OF(kinds); kind++) {
        add(&harm, kind->inside, kind->upset);
        *ends_in_quote = expr_or(*ends_in_quote, kind->inside);
    }
    return harm;
}

uint64_t query_outline(const Phrase *query) {
    uint64_t outline = 0;
    bool is_quoted = false;
    VECTOR_EACH (character, *query) {
        bool is_quote = character->bits == '\'';
        bool is_of_number = character->bits == '-' || (character->bits >= '0' && character->bits <= '9');
        is_quoted ^= is_quote;
        if (!character->term && !is_quoted && !is_quote && !is_of_number) outline = hash_pair(outline, character->bits);
    }
    return outline | 1;
}

Expr script_is_shaped(const Phrase *script) {
    Expr harm = expr_bool(false), plain = expr_bool(true), escaped = harm;
    Expr awaits_program = plain, in_program = harm, substitutes = harm;
    Quoted single = quoted_by("'"), twin = quoted_by("\"");
    for (size_t i = 0; i < script->count; i++) {
        Expr is_input = expr_bool(phrase_is_input(script, i)), backslash = phrase_among(script, i, "\\");
        Expr blank = expr_and(plain, phrase_among(script, i, " \t"));
        Expr backquote = expr_and(plain, phrase_among(script, i, "`"));
        Expr ends_command = expr_or(expr_and(plain, phrase_among(script, i, ";|&(\n")), unless(backquote, substitutes));
        substitutes = expr_ite(backquote, expr_not(substitutes), substitutes);
        Expr ends_name = expr_or(expr_or(blank, ends_command), expr_and(plain, phrase_among(script, i, "=<>")));
        in_program = unless(expr_or(in_program, awaits_program), ends_name);
        awaits_program = expr_or(ends_command, expr_and(awaits_program, blank));
        add(&harm, in_program, phrase_marks_name_at(script, i));
        add(&harm, plain, expr_or(phrase_chooses(script, i, ";|&$`<>()'\"\n"), adds_word(script, i, " \t")));
        add(&harm, twin.inside, phrase_chooses(script, i, "$`"));
        add(&harm, expr_or(plain, twin.inside), escapes_own(script, i));
        Expr ends_single = step_quoted(&single, script, i, plain, expr_bool(false));
        Expr ends_twin = step_quoted(&twin, script, i, plain, backslash);
        // A program escapes a single quote by adding \'' or "'"' to it.
        if (!phrase_has_own(script, i + 1, '\\') && !phrase_has_own(script, i + 1, '"'))
            add(&harm, unless(ends_single, single.borrowed), is_input);
        add(&harm, unless(ends_twin, twin.borrowed), is_input);
        Expr stays = expr_or(unless(plain, phrase_among(script, i, "'\"\\")), escaped);
        escaped = expr_and(plain, backslash);
        plain = expr_or(stays, expr_or(ends_single, ends_twin));
    }
    add(&harm, single.inside, single.upset);
    return harm;
}

Expr line_gains_word(const Phrase *line) {
    Expr does = expr_bool(false);
    for (size_t i = 0; i < line->count; i++) does = expr_or(does, adds_word(line, i, BLANKS));
    return does;
}
