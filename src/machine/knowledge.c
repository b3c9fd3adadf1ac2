#include "machine/knowledge.h"

#include "machine/hoisting.h"
#include "machine/machine.h"
#include "machine/region.h"
#include "runtime/allowed.h"
#include "runtime/reduction/discipline.h"
#include "runtime/reduction/facts.h"
#include "runtime/reduction/lessons.h"
#include "runtime/reduction/task_threads.h"
#include "runtime/reduction/weak_places.h"

#include <inttypes.h>

bool machine_has_news(void) { return discipline_has_news() || lessons_have_news(); }
bool machine_lacks_facts(void) { return facts_are_lacking() || weak_lacks_lessons(); }

bool machine_has_unchecked_race(void) { return !(vm.facts & FACT_WEAK_MEMORY) && weak_has_race(); }

void machine_learn_fact(uint32_t fact) { facts_learn(fact); }

bool machine_doubt_error(void) {
    bool lacks_edge = vm.state.has_skipped_edge || (vm.state.has_been_stale && hoisting_skips_edges());
    if (lacks_edge) weak_demand_edges();
    return lacks_edge || (vm.state.has_task_threads && !facts_learn(FACT_REAL_POOLS));
}

void machine_doubt_long_round(void) {
    if (task_threads_may_be_larger()) facts_learn(FACT_REAL_POOLS);
}

// With these, the program can see where a thread is between two of its actions, or how often it has been there.
enum {
    FACTS_OF_PLACES =
        FACT_THREAD_STATES | FACT_SUSPENSION | FACT_REFERENCES | FACT_PINNING | FACT_REDEFINITION | FACT_COUNTERS
};

static unsigned suitable_reductions(void) {
    if (!vm.reducing || vm.facts & FACTS_OF_PLACES) return 0;
    unsigned suitable = REDUCE_COMMUTING | REDUCE_RETRY_LOOPS;
    if (vm.facts & FACTS_BEYOND_CELLS || vm.spurious_wakeups) return suitable;
    if (lesson_is_in_force(lesson_about(LESSON_SHARED_KEY_PLACED, 0))) return suitable;
    suitable |= REDUCE_PERSISTENT_SETS;
    if (vm.facts & (FACT_THREAD_LIVES | FACT_DAEMON_GROUPS)) return suitable;
    // A hang that is allowed is not looked for, and a join could be part of one.
    if (!kind_is_allowed("hang")) suitable |= REDUCE_SYMMETRY;
    if (vm.policies && !(vm.facts & (FACT_REAL_POOLS | FACT_LOCK_QUEUES)) && !vm.allowed.count)
        suitable |= REDUCE_TASK_THREADS;
    return suitable;
}

void knowledge_open(void) {
    discipline_open();
    lessons_open();
}

void knowledge_apply_news(void) {
    discipline_apply_news();
    discipline_forget_if_asked();
    lessons_apply_news();
}

void knowledge_load(void) {
    discipline_begin_round();
    vm.reductions = vm.wanted_reductions & suitable_reductions();
    if (vm.reductions & REDUCE_TASK_THREADS && vm.shows_all_output) task_threads_demand_exactness();
    weak_begin_round();
    machine_forget_sets();
    action_begin_round();
    region_forget_all();
}
void knowledge_forget_conflicts(void) { discipline_forget(); }

json_t *knowledge_to_json(void) {
    size_t count = 0;
    const uint64_t *lessons = lessons_in_force(&count);
    json_t *array = json_array();
    for (size_t i = 0; i < count; i++) json_array_append_new(array, json_sprintf("%016" PRIx64, lessons[i]));
    return array;
}

void knowledge_from_json(const json_t *array) {
    if (!(vm.facts & FACT_WEAK_MEMORY)) return;
    lessons_forget();
    for (size_t i = 0; i < json_array_size(array); i++) {
        const char *digits = json_string_value(json_array_get(array, i));
        if (digits) lesson_note(strtoull(digits, NULL, 16) | 1, false);
    }
    lessons_apply_news();
    weak_begin_round();
}

void knowledge_pack(Bytes *bytes, bool with_uses) {
    hoisting_pack(bytes);
    discipline_pack(bytes, with_uses);
    lessons_pack(bytes);
}

bool knowledge_merge(Packed *packed) {
    return hoisting_merge(packed) && discipline_merge(packed) && lessons_merge(packed);
}

bool knowledge_adopt(Packed *packed) {
    discipline_apply_news();
    discipline_forget();
    lessons_forget();
    return hoisting_adopt(packed) && discipline_merge(packed) && lessons_merge(packed);
}
