#include "explore/mutation/havoc.h"

#include "explore/mutation/chance.h"
#include "explore/mutation/words.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>

enum { MOST_STACKED = 8, USES_BETWEEN_WEIGHINGS = 256, LONGEST_RUN = 1024 };
static const double FIRST_WINS = 2, FIRST_USES = 1000, KEPT_PER_WEIGHING = 0.998;

typedef struct {
    Bytes *part;
    const Bytes *other;
    size_t most;
} Subject;

typedef struct {
    size_t at, count;
} Stretch;

static Bytes scratch;

static size_t any_place(const Bytes *part) { return chance_below(part->count); }

// Where a parser has given up is often the end, so that is the likeliest gap.
static size_t any_gap(const Bytes *part) { return chance_one_in(4) ? part->count : chance_below(part->count + 1); }

static Stretch any_stretch(const Bytes *part) {
    if (!part->count) return (Stretch){0};
    size_t count = chance_length(part->count);
    return (Stretch){chance_below(part->count - count + 1), count};
}

static bool is_of_token(uint8_t byte) { return byte < 128 && isalnum(byte); }

// A run of letters and digits, or else one byte.
static Stretch any_token(const Bytes *part) {
    Stretch token = {any_place(part), part->count > 0};
    if (!token.count || !is_of_token(part->items[token.at])) return token;
    while (token.at && is_of_token(part->items[token.at - 1])) token.at--, token.count++;
    while (token.at + token.count < part->count && is_of_token(part->items[token.at + token.count])) token.count++;
    return token;
}

// From the start of a token to the end of the same or a later one.
static Stretch any_phrase(const Bytes *part) {
    Stretch first = any_token(part);
    size_t end = first.at + first.count, left = part->count - end;
    if (left && !chance_one_in(4)) end += chance_length(left < 64 ? left : 64);
    while (end && end < part->count && is_of_token(part->items[end - 1]) && is_of_token(part->items[end])) end++;
    return (Stretch){first.at, end - first.at};
}

static void overwrite(Bytes *part, size_t at, const void *bytes, size_t count) {
    part_replace(part, at, count < part->count - at ? count : part->count - at, bytes, count);
}

static void take_copy(const Bytes *from, Stretch stretch) {
    scratch.count = 0;
    if (stretch.count) bytes_append(&scratch, from->items + stretch.at, stretch.count);
}

static uint8_t any_byte(Subject subject) {
    static const char marks[] = " \n\t\r\"'\\/<>&;:,.-+*=!?#%@|[]{}()01";
    switch (chance_below(4)) {
    case 0: return (uint8_t)(' ' + chance_below(95));
    case 1: return (uint8_t)marks[chance_below(sizeof marks)];
    case 2: return subject.other->count ? subject.other->items[any_place(subject.other)] : 0;
    default: return (uint8_t)chance_word();
    }
}

static void flip_bit(Subject subject) {
    if (subject.part->count) subject.part->items[any_place(subject.part)] ^= (uint8_t)(1 << chance_below(8));
}

static void set_random_byte(Subject subject) {
    overwrite(subject.part, any_place(subject.part), &(uint8_t){(uint8_t)chance_word()}, 1);
}
static void set_likely_byte(Subject subject) {
    overwrite(subject.part, any_place(subject.part), &(uint8_t){any_byte(subject)}, 1);
}
static void insert_byte(Subject subject) {
    part_replace(subject.part, any_gap(subject.part), 0, &(uint8_t){any_byte(subject)}, 1);
}

static uint64_t changed_number(uint64_t number, size_t size, size_t input_size) {
    uint64_t top = (uint64_t)1 << (8 * size - 1);
    double real = (double)(int32_t)chance_word() / (double)((uint64_t)1 << (20 + chance_below(12)));
    switch (chance_below(8)) {
    case 0: return top + chance_below(3) - 2;
    case 1: return chance_below(3) - 1;
    case 2: return chance_length(input_size + 1);
    case 3: return ((uint64_t)1 << chance_below(8 * size)) - chance_below(2);
    case 4: return size < 4 ? chance_below(32) : bits_of_number(size == 4 ? SORT_FLOAT : SORT_DOUBLE, real);
    default: return chance_one_in(2) ? number + chance_length(32) : number - chance_length(32);
    }
}

static void change_binary_number(Subject subject) {
    size_t size = (size_t)1 << chance_below(chance_one_in(4) ? 4 : 3), unused = 64 - 8 * size;
    if (subject.part->count < size) return;
    uint8_t *place = subject.part->items + chance_below(subject.part->count - size + 1);
    bool is_reversed = chance_one_in(2);
    uint64_t number = 0;
    memcpy(&number, place, size);
    number = changed_number(is_reversed ? __builtin_bswap64(number) >> unused : number, size, subject.part->count);
    if (is_reversed) number = __builtin_bswap64(number) >> unused;
    memcpy(place, &number, size);
}

static void change_written_number(Subject subject) {
    static const char *const forms[] = {"%" PRId64, "%" PRId64,      "%" PRIu64,  "%" PRIx64,
                                        "%" PRIo64, "%" PRId64 ".5", "1e%" PRId64};
    Bytes *part = subject.part;
    Stretch digits = {any_place(part), 0};
    uint64_t number = 0;
    while (digits.at < part->count && !isdigit(part->items[digits.at])) digits.at++;
    for (; digits.at + digits.count < part->count && isdigit(part->items[digits.at + digits.count]); digits.count++)
        number = 10 * number + part->items[digits.at + digits.count] - '0';
    if (!digits.count) digits = any_token(part);
    char text[32];
    int length = snprintf(text, sizeof text, forms[chance_below(COUNT_OF(forms))],
                          changed_number(number, (size_t)1 << chance_below(4), part->count));
    part_replace(part, digits.at, digits.count, text, (size_t)length);
}

static void erase(Subject subject) {
    Stretch stretch = chance_one_in(2) ? any_stretch(subject.part) : any_phrase(subject.part);
    part_replace(subject.part, stretch.at, stretch.count, NULL, 0);
}

static void cut_short(Subject subject) { subject.part->count = any_place(subject.part); }

static void fill_scratch(Subject subject) {
    uint8_t byte = chance_one_in(2) ? any_byte(subject) : chance_one_in(2) ? 0 : UINT8_MAX;
    bool is_random = chance_one_in(3);
    scratch.count = 0;
    for (size_t count = chance_length(subject.most < LONGEST_RUN ? subject.most : LONGEST_RUN); count; count--)
        VECTOR_PUSH(scratch, is_random ? (uint8_t)chance_word() : byte);
}

static void insert_run(Subject subject) {
    fill_scratch(subject);
    part_replace(subject.part, any_gap(subject.part), 0, scratch.items, scratch.count);
}

static void overwrite_run(Subject subject) {
    fill_scratch(subject);
    overwrite(subject.part, any_place(subject.part), scratch.items, scratch.count);
}

static void repeat(Subject subject) {
    Stretch stretch = chance_one_in(2) ? any_stretch(subject.part) : any_phrase(subject.part);
    take_copy(subject.part, stretch);
    size_t at = chance_one_in(3) ? any_gap(subject.part) : stretch.at;
    for (size_t times = chance_one_in(8) ? chance_length(LONGEST_RUN) : 1; times && subject.part->count < subject.most;
         times--)
        part_replace(subject.part, at, 0, scratch.items, scratch.count);
}

static void copy_within(Subject subject) {
    take_copy(subject.part, any_stretch(subject.part));
    overwrite(subject.part, any_place(subject.part), scratch.items, scratch.count);
}

static void insert_from_other(Subject subject) {
    take_copy(subject.other, chance_one_in(2) ? any_stretch(subject.other) : any_phrase(subject.other));
    size_t at = chance_one_in(2) ? any_gap(subject.part) : any_token(subject.part).at;
    part_replace(subject.part, at, 0, scratch.items, scratch.count);
}

// At the same place, since binary formats have their fields at fixed ones.
static void overwrite_from_other(Subject subject) {
    Stretch stretch = any_stretch(subject.other);
    take_copy(subject.other, stretch);
    size_t at = stretch.at <= subject.part->count && !chance_one_in(3) ? stretch.at : any_place(subject.part);
    overwrite(subject.part, at, scratch.items, scratch.count);
}

static void join_with_other(Subject subject) {
    size_t from = chance_one_in(2) ? 0 : any_place(subject.other);
    take_copy(subject.other, (Stretch){from, subject.other->count - from});
    size_t at = any_gap(subject.part);
    part_replace(subject.part, at, subject.part->count - at, scratch.items, scratch.count);
}

static void insert_word(Subject subject) {
    const Bytes *word = words_pick();
    if (word) part_replace(subject.part, any_gap(subject.part), 0, word->items, word->count);
}

static void overwrite_word(Subject subject) {
    const Bytes *word = words_pick();
    if (word) overwrite(subject.part, any_place(subject.part), word->items, word->count);
}

static void replace_token(Subject subject) {
    const Bytes *word = words_pick();
    Stretch token = any_token(subject.part);
    if (word) part_replace(subject.part, token.at, token.count, word->items, word->count);
}

// A token with what stands round it, such as a tag, is borrowed for another word.
static void insert_word_like_token(Subject subject) {
    const Bytes *word = words_pick(), *model = chance_one_in(2) ? subject.other : subject.part;
    Stretch token = any_token(model);
    if (!word) return;
    size_t before = chance_below(3), after = chance_below(3), end = token.at + token.count;
    if (before > token.at) before = token.at;
    if (after > model->count - end) after = model->count - end;
    take_copy(model, (Stretch){token.at - before, before + token.count + after});
    part_replace(&scratch, before, token.count, word->items, word->count);
    part_replace(subject.part, any_gap(subject.part), 0, scratch.items, scratch.count);
}

static struct {
    void (*make)(Subject subject);
    double wins, uses;
    double weight; // of this change and all before it
} changes[] = {{flip_bit},
               {set_random_byte},
               {set_likely_byte},
               {insert_byte},
               {change_binary_number},
               {change_written_number},
               {erase},
               {cut_short},
               {insert_run},
               {overwrite_run},
               {repeat},
               {copy_within},
               {insert_from_other},
               {overwrite_from_other},
               {join_with_other},
               {insert_word},
               {overwrite_word},
               {replace_token},
               {insert_word_like_token}};

static size_t made[MOST_STACKED], made_count;

static void weigh_changes(void) {
    double sum = 0;
    for (size_t i = 0; i < COUNT_OF(changes); i++) {
        changes[i].wins *= KEPT_PER_WEIGHING;
        changes[i].uses *= KEPT_PER_WEIGHING;
        changes[i].weight = sum += (changes[i].wins + FIRST_WINS) / (changes[i].uses + FIRST_USES);
    }
}

static size_t pick_change(void) {
    static uint64_t picks;
    if (picks++ % USES_BETWEEN_WEIGHINGS == 0) weigh_changes();
    double point = chance_fraction() * changes[COUNT_OF(changes) - 1].weight;
    size_t number = 0;
    while (number + 1 < COUNT_OF(changes) && changes[number].weight <= point) number++;
    return number;
}

void havoc_change(Specimen *specimen, const Specimen *other) {
    static const uint8_t stacks[] = {1, 1, 1, 1, 2, 2, 2, 3, 4, MOST_STACKED};
    specimen_fit(specimen);
    made_count = 0;
    for (size_t left = stacks[chance_below(COUNT_OF(stacks))]; left && specimen->count; left--) {
        size_t part = chance_below(specimen->count);
        Subject subject = {&specimen->items[part], part < other->count ? &other->items[part] : &specimen->items[part],
                           specimen_limits(part).most};
        if (!subject.most) continue;
        made[made_count] = pick_change();
        changes[made[made_count++]].make(subject);
    }
    specimen_fit(specimen);
}

void havoc_judge(bool was_useful) {
    for (size_t i = 0; i < made_count; i++) {
        changes[made[i]].uses += 1.0 / (double)made_count;
        changes[made[i]].wins += was_useful / (double)made_count;
    }
    words_judge_picks(was_useful);
}
