#include "runtime/ordering/ledger.h"

#include "runtime/classes/loader.h"
#include "runtime/reduction/weak_places.h"

#include <stddef.h>

enum { MOST_RELICS = 2048, MOST_VIEWS = 4096, VIEWS_PER_ACTION = 8, KIND_SHIFT = 60 };

// So that the search's measure of work counts what is done here.
enum { BYTES_PER_CALL = 8 };

typedef struct {
    uint64_t key; // by which they are sorted; the kind is in the upper bits
    uint64_t number;
} ViewRow;

typedef struct {
    uint32_t relic_count, view_count;
    Relic relics[MOST_RELICS];
    ViewRow views[MOST_VIEWS];
    uint8_t levels[MOST_VIEWS][MOST_RELICS];
} Words;

typedef struct {
    Ref objects[MOST_RELICS], values[MOST_RELICS], view_objects[MOST_VIEWS];
} References;

static Ref word_array, reference_array;
static Words *words;
static References *references;
static bool has_changed;

const uint32_t *ledger_counts;

static Ref permanent_array(Class *class, size_t size) {
    Ref array = object_new_permanent(class, ARRAY_DATA + size, hash_pair(hash_text("ledger"), class->id));
    *cell_at(array + ARRAY_LENGTH_OFFSET) = (uint32_t)(size >> class->element_shift);
    return array;
}

static void open_ledger(void) {
    word_array = permanent_array(CLASS("[I"), sizeof *words);
    reference_array = permanent_array(CLASS("[Ljava/lang/Object;"), sizeof *references);
    words = (Words *)(heap + word_array + ARRAY_DATA);
    references = (References *)(heap + reference_array + ARRAY_DATA);
    ledger_counts = &words->relic_count;
}

static uint32_t address_of(const void *memory) { return (uint32_t)((const uint8_t *)memory - heap); }

// As memmove, but logged. It shares nothing: only what is read from here can reach another thread.
static void put(void *to, const void *from, size_t size) {
    vm.bulk_bytes += size + BYTES_PER_CALL;
    if (!memcmp(to, from, size)) return;
    uint32_t address = address_of(to);
    undo_log_range(address < reference_array ? word_array : reference_array, address, size);
    memmove(to, from, size);
    has_changed = true;
}

#define PUT(variable, value) put(&(variable), &(__typeof__(variable)){value}, sizeof(variable))

static const uint8_t zeroes[MOST_RELICS];

// Each of these two leaves zeroes in the place that it frees. `count` is the length before.
static void open_gap(void *items, size_t size, uint32_t index, uint32_t count) {
    uint8_t *at = (uint8_t *)items + index * size;
    put(at + size, at, (count - index) * size);
    put(at, zeroes, size);
}

static void close_gap(void *items, size_t size, uint32_t index, uint32_t count) {
    uint8_t *at = (uint8_t *)items + index * size;
    put(at, at + size, (count - index - 1) * size);
    put((uint8_t *)items + (count - 1) * size, zeroes, size);
}

Ref ledger_references(void) { return reference_array; }
const Relic *ledger_relic(uint32_t index) { return &words->relics[index]; }
Ref ledger_object(uint32_t index) { return references->objects[index]; }

Variable ledger_value(uint32_t index) {
    return type_is_reference(words->relics[index].type)
               ? (Variable){reference_array, address_of(&references->values[index]) - reference_array}
               : (Variable){word_array, address_of(&words->relics[index].value) - word_array};
}

static bool is_relic_of(uint32_t index, Variable variable, unsigned size) {
    return references->objects[index] == variable.object && words->relics[index].offset == variable.offset &&
           type_size(words->relics[index].type) == size;
}

Relics ledger_relics_of(Variable variable, unsigned size) {
    uint32_t count = ledger_count(), first = 0, end = 0;
    while (first < count && !is_relic_of(first, variable, size)) first++;
    for (end = first; end < count && is_relic_of(end, variable, size);) end++;
    if (first < end || !count) return (Relics){first, end};
    uint64_t key = weak_key_of_variable(variable.object, variable.offset);
    for (first = 0; first < count && words->relics[first].key <= key;) first++;
    return (Relics){first, first};
}

static uint64_t key_of_view(View view) {
    return (uint64_t)view.kind << KIND_SHIFT |
           (view.object ? weak_key_of_variable(view.object, view.number) >> (64 - KIND_SHIFT) : view.number);
}

static ViewKind kind_at(uint32_t row) { return (ViewKind)(words->views[row].key >> KIND_SHIFT); }

// -1 for none.
static int find_row(View view) {
    if (ledger_count()) vm.bulk_bytes += words->view_count + words->relic_count;
    for (uint32_t row = 0; ledger_count() && row < words->view_count; row++) {
        if (references->view_objects[row] == view.object && words->views[row].number == view.number &&
            kind_at(row) == view.kind)
            return (int)row;
    }
    return -1;
}

static uint32_t make_row(View view) {
    int found = find_row(view);
    if (found >= 0) return (uint32_t)found;
    ViewRow fresh = {key_of_view(view), view.number};
    uint32_t count = words->view_count, row = count;
    INVARIANT(count < MOST_VIEWS);
    for (; row && words->views[row - 1].key > fresh.key; row--)
        put(words->levels[row], words->levels[row - 1], words->relic_count);
    put(words->levels[row], zeroes, words->relic_count);
    open_gap(words->views, sizeof(ViewRow), row, count);
    open_gap(references->view_objects, sizeof(Ref), row, count);
    put(&words->views[row], &fresh, sizeof fresh);
    PUT(references->view_objects[row], view.object);
    PUT(words->view_count, count + 1);
    return row;
}

static void remove_row(uint32_t row) {
    uint32_t count = words->view_count;
    for (uint32_t at = row; at < count; at++)
        put(words->levels[at], at + 1 < count ? words->levels[at + 1] : zeroes, words->relic_count);
    close_gap(words->views, sizeof(ViewRow), row, count);
    close_gap(references->view_objects, sizeof(Ref), row, count);
    PUT(words->view_count, count - 1);
}

// The views of relics go by their indexes.
static void renumber_from(uint32_t index, int change) {
    for (uint32_t row = 0; row < words->view_count; row++) {
        ViewRow view = words->views[row];
        if (kind_at(row) < VIEW_RELIC || view.number < index) continue;
        put(&words->views[row], &(ViewRow){view.key + (uint64_t)change, view.number + (uint64_t)change}, sizeof view);
    }
}

static void move_shadows(uint32_t to, uint32_t from, uint32_t count) {
    if (LIKELY(!vm.shadows)) return;
    vm.shadows->copy(address_of(&words->relics[to]), address_of(&words->relics[from]), count * sizeof(Relic));
    vm.shadows->copy(address_of(&references->values[to]), address_of(&references->values[from]), count * sizeof(Ref));
}

void ledger_insert(uint32_t index, Variable variable, char type, bool is_overtaken) {
    if (!words) open_ledger();
    uint32_t count = words->relic_count;
    INVARIANT(index <= count && count + 1 < MOST_RELICS && (index || !is_overtaken));
    open_gap(words->relics, sizeof(Relic), index, count);
    open_gap(references->objects, sizeof(Ref), index, count);
    open_gap(references->values, sizeof(Ref), index, count);
    move_shadows(index + 1, index, count - index);
    move_shadows(index, count + 1, 1); // which has none
    for (uint32_t row = 0; row < words->view_count; row++) {
        open_gap(words->levels[row], 1, index, count);
        if (is_overtaken) PUT(words->levels[row][index], words->levels[row][index - 1]);
    }
    renumber_from(index, 1);
    Relic *relic = &words->relics[index];
    PUT(relic->key, weak_key_of_variable(variable.object, variable.offset));
    PUT(relic->offset, variable.offset);
    PUT(relic->type, type);
    PUT(references->objects[index], variable.object);
    PUT(words->relic_count, count + 1);
}

void ledger_remove(uint32_t index) {
    uint32_t count = words->relic_count;
    view_forget((View){VIEW_RELIC, index});
    view_forget((View){VIEW_RELIC_CELL, index});
    renumber_from(index, -1);
    close_gap(words->relics, sizeof(Relic), index, count);
    close_gap(references->objects, sizeof(Ref), index, count);
    close_gap(references->values, sizeof(Ref), index, count);
    move_shadows(index, index + 1, count - index);
    for (uint32_t row = words->view_count; row-- > 0;) {
        close_gap(words->levels[row], 1, index, count);
        if (!memcmp(words->levels[row], zeroes, count)) remove_row(row);
    }
    PUT(words->relic_count, count - 1);
}

bool ledger_make_room(void) {
    if (!words || (words->relic_count + 2 < MOST_RELICS && words->view_count + VIEWS_PER_ACTION < MOST_VIEWS))
        return true;
    vm_note_bound("threads could read more than %d stale values, or learn of them in more than %d ways", MOST_RELICS,
                  MOST_VIEWS);
    while (words->view_count) remove_row(words->view_count - 1);
    while (words->relic_count) ledger_remove(words->relic_count - 1);
    return false;
}

void ledger_seal(uint32_t index, bool is_sealed) { PUT(words->relics[index].is_sealed, is_sealed); }

void ledger_set_atomic(uint32_t index, bool is_atomic) { PUT(words->relics[index].is_atomic, is_atomic); }

void ledger_set_constructor(uint32_t index, uint32_t constructor) {
    PUT(words->relics[index].constructor, constructor);
}

void ledger_fill(uint32_t index) {
    const Relic *relic = &words->relics[index];
    uint32_t source = references->objects[index] + relic->offset;
    Variable value = ledger_value(index);
    put(heap + value.object + value.offset, heap + source, type_size(relic->type));
    if (UNLIKELY(vm.shadows)) vm.shadows->copy(value.object + value.offset, source, type_size(relic->type));
    if (type_is_reference(relic->type)) object_note_store(reference_array, references->values[index]);
}

static bool knows_more(const uint8_t *levels, const uint8_t *than, uint8_t mask) {
    for (uint32_t i = 0; levels && i < words->relic_count; i++) {
        if (levels[i] & mask & ~(than ? than[i] : 0)) return true;
    }
    return false;
}

static bool is_concrete(uint32_t index) {
    return vm.shadows->is_concrete(address_of(&words->relics[index].value), sizeof(Slot));
}

static bool are_of_one_variable(uint32_t one, uint32_t other) {
    const Relic *relic = &words->relics[other];
    return is_relic_of(one, (Variable){references->objects[other], relic->offset}, type_size(relic->type));
}

bool ledger_subsumes(uint32_t earlier, uint32_t later, bool is_exact) {
    if (!are_of_one_variable(earlier, later)) return false;
    // Equal values may have different shadows.
    if (words->relics[earlier].value != words->relics[later].value ||
        references->values[earlier] != references->values[later] ||
        (vm.shadows && !(is_concrete(earlier) && is_concrete(later))))
        return false;
    for (uint32_t row = 0; row < words->view_count; row++) {
        // What the variable's own later writes carry says only that they are later.
        bool is_ignored =
            kind_at(row) >= VIEW_RELIC && (!is_exact || are_of_one_variable((uint32_t)words->views[row].number, later));
        if (!is_ignored && words->levels[row][earlier] != words->levels[row][later]) return false;
    }
    return !view_would_learn((View){VIEW_RELIC, later}, (View){VIEW_RELIC, earlier});
}

const uint8_t *view_levels(View view) {
    int row = find_row(view);
    return row < 0 ? NULL : words->levels[row];
}

void view_learn(View view, Relics relics, uint8_t level) {
    if (relics.first == relics.end) return;
    uint8_t *levels = words->levels[make_row(view)];
    for (uint32_t i = relics.first; i < relics.end; i++) PUT(levels[i], levels[i] | level);
}

static bool would_learn(View to, View from, uint8_t mask) {
    const uint8_t *levels = view_levels(from);
    return levels && knows_more(levels, view_levels(to), mask);
}

bool view_would_learn(View to, View from) { return would_learn(to, from, ALL_LEVELS); }

static void merge_rows(uint8_t *levels, const uint8_t *more, uint8_t mask) {
    for (uint32_t i = 0; i < words->relic_count; i++) {
        if (more[i] & mask & ~levels[i]) PUT(levels[i], levels[i] | (more[i] & mask));
    }
}

bool view_merge_levels(View to, View from, uint8_t mask) {
    if (!would_learn(to, from, mask)) return false;
    uint8_t *levels = words->levels[make_row(to)];
    merge_rows(levels, view_levels(from), mask);
    return true;
}

bool view_merge(View to, View from) { return view_merge_levels(to, from, ALL_LEVELS); }

void views_put_after(uint32_t relic, View from) {
    const uint8_t *more = view_levels(from);
    for (uint32_t row = 0; more && row < words->view_count; row++) {
        if (words->levels[row][relic] & LEVEL_AFTER) merge_rows(words->levels[row], more, LEVEL_AFTER);
    }
}

void view_confirm(View view) {
    int row = find_row(view);
    for (uint32_t i = 0; row >= 0 && i < words->relic_count; i++) {
        if (words->levels[row][i] & LEVEL_SEEN) PUT(words->levels[row][i], words->levels[row][i] | LEVEL_KNOWN);
    }
}

void view_forget(View view) {
    int row = find_row(view);
    if (row >= 0) remove_row((uint32_t)row);
}

bool ledger_take_change(void) {
    bool answer = has_changed;
    has_changed = false;
    return answer;
}

void ledger_note_change(void) { has_changed = true; }
