#include "explore/sinks/phrase.h"

#include "base/files.h"
#include "base/hash.h"
#include "explore/path.h"
#include "shadow/models.h"

enum { LAST_ASCII = 127, DEEPEST_CHOICE = 32 };

// In either case, since the program may change that.
static const char *const MARKER[] = {"qQ", "zZ", "qQ"};

bool phrase_wants_markers = true;

bool term_is_of_length(Expr term) {
    Expr variable = expr_node(term)->only_variable;
    return variable && variable != EXPR_SEVERAL && expr_op(variable) == EXPR_VARIABLE &&
           text_ends_with(expr_declaration(expr_node(variable)->detail)->name, ".length");
}

// After a store at an index that depends on the input, each element of the array is a choice between two characters,
// and either may be the program's own. This branches on such choices, and gives what is chosen.
static Expr without_choices(Thread *thread, Expr term, unsigned depth, Map *known) {
    if (expr_op(term) <= EXPR_ARGUMENTS || depth == DEEPEST_CHOICE) return term;
    Expr chosen = (Expr)map_get(known, term);
    if (chosen) return chosen;
    for (chosen = term; expr_op(chosen) == EXPR_ITE;) {
        Expr condition = expr_operand(chosen, 0);
        bool holds = shadow_branch(thread, condition, expr_evaluate(condition, &path.input), BRANCH_JUMP);
        chosen = expr_operand(chosen, holds ? 1 : 2);
    }
    if (expr_op(chosen) > EXPR_ARGUMENTS) {
        Expr operands[3] = {0};
        for (unsigned i = 0; i < COUNT_OF(operands) && expr_operand(chosen, i); i++)
            operands[i] = without_choices(thread, expr_operand(chosen, i), depth + 1, known);
        chosen = expr_rebuild(chosen, operands);
    }
    *map_slot(known, term) = chosen;
    return chosen;
}

void phrase_read(Thread *thread, Ref text, Phrase *phrase) {
    if (!text) return;
    bool is_string = class_of(text) == CLASS("java/lang/String");
    bool is_wide = is_string && get_byte(text, OFFSET("java/lang/String", "coder"));
    Ref bytes = is_string ? string_bytes(text) : text;
    if (!path.is_concrete) pin_length(thread, bytes);
    Map known = {0};
    for (uint32_t at = 0; at < (uint32_t)array_length(bytes); at += 1U << is_wide) {
        Value character = shadow_value_at(bytes + ARRAY_DATA + at, is_wide ? 'C' : 'B');
        if (path.is_concrete) character.term = 0;
        if (!is_wide) character.bits &= UINT8_MAX;
        if (!is_wide && character.term) character.term = expr_binary(EXPR_BIT_AND, character.term, expr_int(UINT8_MAX));
        if (character.term) character.term = shadow_of(without_choices(thread, character.term, 0, &known));
        if (character.term && term_is_of_length(character.term)) {
            shadow_pin(thread, character);
            character.term = 0;
        }
        VECTOR_PUSH(*phrase, character);
    }
    map_free(&known);
}

size_t phrase_own_length(const Phrase *phrase) {
    size_t length = 0;
    while (length < phrase->count && !phrase->items[length].term) length++;
    return length;
}

char *phrase_ascii(const Phrase *phrase, size_t count) {
    char *text = allocate(count + 1);
    size_t length = 0;
    for (const Value *character = phrase->items; count--; character++) {
        if (character->bits && character->bits <= LAST_ASCII)
            text[length++] = (char)character->bits;
        else if (!length || text[length - 1] != '?')
            text[length++] = '?';
    }
    text[length] = 0;
    return text;
}

Expr phrase_among(const Phrase *phrase, size_t index, const char *characters) {
    Expr is_among = expr_bool(false);
    for (; index < phrase->count && *characters; characters++)
        is_among = expr_or(is_among, expr_same(value_term(phrase->items[index], SORT_INT), expr_int(*characters)));
    return is_among;
}

Expr phrase_input_among(const Phrase *phrase, size_t index, const char *characters) {
    return phrase_is_input(phrase, index) ? phrase_among(phrase, index, characters) : expr_bool(false);
}

static Expr spells(const Phrase *phrase, size_t index, const char *const *marker, size_t length) {
    if (!phrase_wants_markers) {
        Expr follows_sign =
            phrase_is_input(phrase, index - 2) ? expr_bool(false) : phrase_input_among(phrase, index - 1, "+-");
        return expr_and(expr_bool(phrase_is_input(phrase, index)), expr_not(follows_sign));
    }
    Expr does = phrase_input_among(phrase, index, marker[0]);
    for (size_t i = 1; i < length && phrase_is_input(phrase, index + i); i++)
        does = expr_and(does, phrase_among(phrase, index + i, marker[i]));
    return does;
}

Expr phrase_marks_word(const Phrase *phrase, size_t index) { return spells(phrase, index, MARKER, 2); }

Expr phrase_chooses(const Phrase *phrase, size_t index, const char *characters) {
    static const char *const number[] = {"9", "9"}; // for a program that lets no letter through
    Expr is_there = phrase_input_among(phrase, index, characters);
    if (!phrase_is_input(phrase, index - 1) && !phrase_is_input(phrase, index + 1)) return is_there;
    return expr_and(is_there,
                    expr_or(phrase_marks_word(phrase, index + 1), spells(phrase, index + 1, number, COUNT_OF(number))));
}

Expr phrase_marks_name_at(const Phrase *phrase, size_t index) {
    bool has_room = phrase_is_input(phrase, index + 1) && phrase_is_input(phrase, index + 2);
    return has_room || !phrase_is_input(phrase, index - 1) ? spells(phrase, index, MARKER, COUNT_OF(MARKER))
                                                           : expr_bool(false);
}

Expr phrase_marks_name(const Phrase *phrase) {
    Expr does = expr_bool(false);
    for (size_t i = 0; i < phrase->count; i++) does = expr_or(does, phrase_marks_name_at(phrase, i));
    return does;
}

Expr phrase_differs(const Phrase *phrase) {
    Expr does = expr_bool(false);
    VECTOR_EACH (character, *phrase)
        does = expr_or(does, expr_not(expr_same(value_term(*character, SORT_INT), expr_int((int32_t)character->bits))));
    return does;
}

uint64_t phrase_hash(uint64_t seed, const Phrase *phrase) {
    VECTOR_EACH (character, *phrase) seed = hash_pair(seed, character->bits);
    return seed >> 1 | 1;
}

bool phrase_resembles_marked_name(const Phrase *phrase) {
    char *text = phrase_ascii(phrase, phrase->count);
    bool does = strcasestr(text, "qz") || text_ends_with(text, "q") || text_ends_with(text, "Q");
    free(text);
    return does;
}
