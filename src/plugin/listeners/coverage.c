// CoverageAnalyzer: the lines, branches and methods of the loaded application classes that the search ran.
#include "base/hash.h"
#include "base/map.h"
#include "plugin/listeners/listeners.h"

// What a place can be marked with. A branch is marked with its result.
enum { MARK_ONE_WAY, MARK_OTHER_WAY, MARK_LINE, MARK_METHOD };
enum { LINES, BRANCHES, METHODS, MEASURES };

typedef struct {
    CupperPlace place;
    unsigned covered[MEASURES], all[MEASURES];
} Tally;

static Map reached, counted;
static VECTOR(Tally) methods;
static Strings included, excluded;

// Names are compared by address, since each is stored once.
static uint64_t key_of(const CupperPlace *place, int mark) {
    int where = mark == MARK_METHOD ? 0 : mark == MARK_LINE ? place->line : place->position;
    uintptr_t parts[] = {(uintptr_t)place->class_name, (uintptr_t)place->method, (uintptr_t)place->descriptor,
                         (uintptr_t)where, (uintptr_t)mark};
    return hash_bytes(parts, sizeof parts) | 1;
}

static void before(const CupperInstruction *instruction) {
    *map_slot(&reached, key_of(&instruction->place, MARK_LINE)) = 1;
    *map_slot(&reached, key_of(&instruction->place, MARK_METHOD)) = 1;
}

static void executed(const CupperInstruction *instruction) {
    if (instruction->operation == CUPPER_BRANCH)
        *map_slot(&reached, key_of(&instruction->place, (int)instruction->result.integer)) = 1;
}

static void count_once(const CupperPlace *place, int mark, int measure) {
    uint64_t key = key_of(place, mark);
    if ((*map_slot(&counted, key))++) return;
    if (measure == METHODS) VECTOR_PUSH(methods, (Tally){.place = *place});
    VECTOR_LAST(methods).all[measure]++;
    VECTOR_LAST(methods).covered[measure] += (unsigned)map_get(&reached, key);
}

static void count(const CupperInstruction *instruction) {
    const CupperPlace *place = &instruction->place;
    if (included.count && !any_pattern_matches(&included, place->class_name)) return;
    if (any_pattern_matches(&excluded, place->class_name)) return;
    count_once(place, MARK_METHOD, METHODS);
    if (place->line >= 0) count_once(place, MARK_LINE, LINES);
    if (instruction->operation != CUPPER_BRANCH) return;
    count_once(place, MARK_ONE_WAY, BRANCHES);
    count_once(place, MARK_OTHER_WAY, BRANCHES);
}

static void add_up(Tally *sum, const Tally *part) {
    for (int measure = 0; measure < MEASURES; measure++) {
        sum->covered[measure] += part->covered[measure];
        sum->all[measure] += part->all[measure];
    }
}

static void print_row(const Tally *tally, const char *indent, const char *name, const char *suffix) {
    printf("%s", indent);
    for (int measure = 0; measure < MEASURES; measure++) {
        unsigned covered = tally->covered[measure];
        unsigned all = tally->all[measure];
        char *cell = all ? format_text("%.2f (%u/%u)", (double)covered / all, covered, all) : format_text(" -");
        printf("%-19s ", cell);
        free(cell);
    }
    printf("%s%s\n", name, suffix);
}

// Gives the first method of the next class.
static const Tally *print_class(const Tally *first, Tally *total) {
    Tally sum = {0};
    const Tally *end = first;
    while (end < methods.items + methods.count && end->place.class_name == first->place.class_name) add_up(&sum, end++);
    add_up(total, &sum);
    print_row(&sum, "", first->place.class_name, "");
    for (const Tally *method = first; method < end && setting_is_on("coverage.show_methods", false); method++) {
        char *parameters = parameters_text(method->place.descriptor);
        print_row(method, "  ", method->place.method, parameters);
        free(parameters);
    }
    return end;
}

static void finished(void) {
    setting_list("coverage.include", &included);
    setting_list("coverage.exclude", &excluded);
    plugin_host.each_instruction(count);
    print_heading("coverage statistics");
    printf("%-20s%-20s%-20s%s\n", "line", "branch", "methods", "location");
    Tally total = {0};
    for (const Tally *next = methods.items; next && next < methods.items + methods.count;)
        next = print_class(next, &total);
    print_row(&total, "", "total", "");
}

const CupperPlugin coverage_analyzer = {CUPPER_PLUGIN_VERSION, .instruction = before, .executed = executed,
                                        .finished = finished, .only_watches = true};
