#include "explore/sinks/folders.h"

#include "base/files.h"
#include "base/text.h"
#include "explore/path.h"

#include <unistd.h>

// These are under the undo log. A run may resume with other values, so the names keep their terms; each ends in
// NAME_END.
static Phrase escaped_names;
static bool has_made_absolute;

#define NAME_END UINT64_MAX

static const char *working_directory(void) {
    static Symbol known;
    if (known) return known;
    Phrase phrase = {0};
    char *folder = getcwd(NULL, 0);
    for (const char *at = folder; at && *at; at++) VECTOR_PUSH(phrase, (Value){(uint8_t)*at});
    char *ascii = phrase_ascii(&phrase, phrase.count);
    known = symbol_of(ascii);
    free(ascii);
    free(folder);
    VECTOR_FREE(phrase);
    return known;
}

// Where the name's first characters lead now: an absolute path with no dots, and empty for the root. The caller frees
// it.
static char *place_of(const Phrase *name, size_t count) {
    char *text = phrase_ascii(name, count);
    char *whole = format_text("%s/%s", *text == '/' ? "" : working_directory(), text);
    char *place = allocate(strlen(whole) + 2), *end = place, *rest = whole;
    for (const char *part; (part = strsep(&rest, "/"));) {
        if (strcmp(part, "..") == 0)
            while (end > place && *--end != '/') continue;
        else if (*part && strcmp(part, ".") != 0)
            end = stpcpy(stpcpy(end, "/"), part);
    }
    *end = 0;
    free(whole);
    free(text);
    return place;
}

static bool has_escaped_before(const Phrase *name) {
    if (!escaped_names.count) return false;
    char *place = place_of(name, name->count);
    Phrase earlier = {0};
    bool has = false;
    VECTOR_EACH (character, escaped_names) {
        if (character->bits != NAME_END) {
            VECTOR_PUSH(earlier,
                        (Value){character->term ? expr_evaluate(character->term, &path.input) : character->bits});
            continue;
        }
        char *other = place_of(&earlier, earlier.count);
        has = has || strcmp(place, other) == 0;
        free(other);
        earlier.count = 0;
    }
    VECTOR_FREE(earlier);
    free(place);
    return has;
}

void folders_note_escape(const Phrase *name) {
    if (has_escaped_before(name)) return;
    undo_log_host(&escaped_names.count, sizeof escaped_names.count);
    VECTOR_EACH (character, *name) VECTOR_PUSH(escaped_names, *character);
    VECTOR_PUSH(escaped_names, (Value){NAME_END});
}

void folders_note_absolute(const Phrase *name) {
    if (phrase_is_input(name, 0)) UNDOABLE_SET(has_made_absolute, true);
}

// A decoder writes constants for escapes and for malformed bytes, and those are no folder of the program's.
static bool is_decoded_input(const Phrase *name, size_t length) {
    char *text = phrase_ascii(name, length);
    bool is = strspn(text, "/?\"'\\\b\f\n\r\t ") == strlen(text);
    free(text);
    return is;
}

// The last part of the folder that the first characters name, or NULL if it is none to stay in. The caller frees it.
static char *own_folder(const Phrase *name, size_t length) {
    if (is_decoded_input(name, length)) return NULL;
    char *place = place_of(name, length);
    bool is_added = has_made_absolute && phrase_has_own(name, 0, '/') && strcmp(place, working_directory()) == 0;
    char *last = *place && !is_added ? format_text("%s", path_name(place)) : NULL;
    free(place);
    return last;
}

static Expr ends_part(const Phrase *name, size_t index) {
    return index >= name->count ? expr_bool(true) : phrase_among(name, index, "/");
}

// A path that has left the folder can come back only through that folder's name.
static Expr input_names(const Phrase *name, size_t start, const char *folder) {
    Expr does = expr_bool(false);
    for (size_t i = start + 1, length = strlen(folder); i + length <= name->count; i++) {
        if (!phrase_is_input(name, i)) continue;
        Expr here = expr_and(phrase_among(name, i - 1, "/"), ends_part(name, i + length));
        for (size_t j = 0; j < length; j++) here = expr_and(here, phrase_among(name, i + j, (char[]){folder[j], 0}));
        does = expr_or(does, here);
    }
    return does;
}

static Expr leaves_from(const Phrase *name, size_t start) {
    char *folder = own_folder(name, start);
    Expr leaves = expr_bool(false), depth = expr_int(0);
    for (size_t i = start; folder && i < name->count; i++) {
        Expr begins = expr_not(phrase_among(name, i, "/")), dot = phrase_among(name, i, ".");
        if (i > start) begins = expr_and(begins, phrase_among(name, i - 1, "/"));
        Expr stays = expr_and(dot, ends_part(name, i + 1));
        Expr climbs = expr_and(expr_and(dot, phrase_among(name, i + 1, ".")), ends_part(name, i + 2));
        if (phrase_is_input(name, i) || phrase_is_input(name, i + 1))
            leaves = expr_or(leaves, expr_and(expr_and(begins, climbs), expr_relation(EXPR_LESS, depth, expr_int(1))));
        Expr step = expr_ite(climbs, expr_int(-1), expr_ite(stays, expr_int(0), expr_int(1)));
        depth = expr_binary(EXPR_ADD, depth, expr_ite(begins, step, expr_int(0)));
    }
    if (folder) leaves = expr_and(leaves, expr_not(input_names(name, start, folder)));
    free(folder);
    return leaves;
}

static size_t own_folder_length(const Phrase *name) {
    size_t length = phrase_own_length(name);
    while (length && length < name->count && !phrase_has_own(name, length - 1, '/')) length--;
    return length;
}

Expr name_leaves_folder(const Phrase *name) {
    if (has_escaped_before(name)) return expr_bool(true);
    if (!phrase_has_input(name)) return expr_bool(false);
    size_t own = phrase_own_length(name), folder = own_folder_length(name);
    Expr leaves = leaves_from(name, folder);
    // The slash after the folder may be the input's.
    return folder == own ? leaves : expr_or(leaves, expr_and(phrase_among(name, own, "/"), leaves_from(name, own)));
}

Expr child_leaves_folder(const Phrase *base, const Phrase *child, Phrase *joined) {
    if (!child->count || child->items[0].bits != '/') {
        VECTOR_EACH (character, *base) VECTOR_PUSH(*joined, *character);
        VECTOR_PUSH(*joined, (Value){'/'});
    }
    VECTOR_EACH (character, *child) VECTOR_PUSH(*joined, *character);
    Expr is_absolute = phrase_among(child, 0, "/");
    if (base->count && has_escaped_before(base)) return expr_not(is_absolute);
    char *folder = phrase_has_input(child) ? own_folder(base, own_folder_length(base)) : NULL;
    // Normalising an absolute path writes its first slash anew, so only the program's own folder excuses one.
    bool is_own = !phrase_is_input(child, 0) && !is_decoded_input(child, phrase_own_length(child));
    Expr leaves = folder && !is_own ? expr_and(is_absolute, expr_not(input_names(child, 0, folder))) : expr_bool(false);
    free(folder);
    return leaves;
}

bool name_climbs(const Phrase *name) {
    for (size_t i = 1; i < name->count; i++)
        if (name->items[i - 1].bits == '.' && name->items[i].bits == '.') return true;
    return false;
}

bool name_climbs_by_itself(const Phrase *name) {
    for (size_t i = 1; i < name->count; i++)
        if (phrase_has_own(name, i - 1, '.') && phrase_has_own(name, i, '.')) return true;
    return false;
}
