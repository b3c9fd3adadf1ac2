#include "explore/proving/contents.h"

#include "explore/proving/attempt.h"
#include "explore/proving/state.h"

// Reading recurses through the history.
enum { LONGEST_HISTORY = 10000 };

typedef struct {
    enum { ZEROED, UNKNOWN, STORED, CHOSEN } form;
    char type;
    uint32_t function; // gives the unknown elements
    Expr index, value, condition;
    Contents before, otherwise;
    uint32_t depth;
} Version;

static VECTOR(Version) versions;
static Map known_elements;

static Version version_of(Contents contents) { return versions.items[contents - 1]; }

static Contents add(Version version) {
    uint32_t first = version.before ? version_of(version.before).depth : 0;
    uint32_t second = version.otherwise ? version_of(version.otherwise).depth : 0;
    version.depth = 1 + (first > second ? first : second);
    if (version.depth > LONGEST_HISTORY) attempt_give_up();
    attempt_charge(sizeof version);
    VECTOR_PUSH(versions, version);
    return (Contents)versions.count;
}

Contents contents_zeroed(char type) { return add((Version){ZEROED, .type = type}); }

Contents contents_unknown(char type) {
    uint32_t function =
        expr_declare(symbol_format("elements%zu", versions.count), (Sort)sort_width(sort_of_type(type)));
    return add((Version){UNKNOWN, .type = type, .function = function});
}

Contents contents_with(Contents before, Expr index, Expr value) {
    return add((Version){STORED, .index = index, .value = value, .before = before});
}

Contents contents_choose(Expr condition, Contents then, Contents otherwise) {
    return add((Version){CHOSEN, .condition = condition, .before = then, .otherwise = otherwise});
}

static Expr look_up(Version version, Expr index) {
    if (version.form == ZEROED) return expr_constant(sort_of_type(version.type), 0);
    if (version.form == UNKNOWN) return value_narrowed(expr_apply(version.function, &index, 1), version.type);
    if (version.form == CHOSEN)
        return value_choose(version.condition, contents_at(version.before, index),
                            contents_at(version.otherwise, index));
    Expr is_stored = expr_same(version.index, index);
    if (expr_is(is_stored, true)) return version.value;
    return value_choose(is_stored, version.value, contents_at(version.before, index));
}

Expr contents_at(Contents contents, Expr index) {
    enum { WORK_PER_ELEMENT = 50 };
    uint64_t key = (uint64_t)contents << 32 | index;
    Expr element = (Expr)map_get(&known_elements, key);
    if (element) return element;
    attempt_charge(WORK_PER_ELEMENT);
    element = look_up(version_of(contents), index);
    *map_slot(&known_elements, key) = element;
    return element;
}
