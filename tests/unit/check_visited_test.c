// The table of visited states, with threads in place of workers, so that ThreadSanitizer can watch them.
#include "check/common/visited.h"

#include "base/vector.h"

#include <pthread.h>
#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

enum { WORKERS = 4, STATES = 240007, ROOMY = 1 << 26, TIGHT = 1 << 18, ALL_BITS = (1 << WORKERS) - 1 };

static Fingerprint state_number(uint64_t number) { return fingerprint_term('S', number); }

static VisitedState told(uint64_t number, uint32_t mask) {
    return (VisitedState){state_number(number).high, (uint32_t)state_number(number).low, mask};
}

static uint32_t mask_of(Visited *table, uint64_t number) {
    uint32_t earlier = 0;
    assert_int_equal(visited_add(table, 0, state_number(number), (1U << VISITED_MASK_BITS) - 1, &earlier), VISIT_KNOWN);
    return earlier;
}

typedef struct {
    pthread_t thread;
    Visited *table;
    unsigned index;
    uint64_t new_count, refused_count, woken_count;
} Worker;

// Two go through the states side by side, to meet on the same entries; the others in orders of their own.
static void *visit_all(void *argument) {
    Worker *worker = argument;
    uint32_t mask = ALL_BITS & ~(1U << worker->index);
    for (uint64_t i = 0; i < STATES; i++) {
        uint32_t earlier = ALL_BITS;
        Fingerprint state = state_number(i * (worker->index < 2 ? 1 : worker->index) % STATES);
        Visit visit = visited_add(worker->table, worker->index, state, mask, &earlier);
        worker->new_count += visit == VISIT_NEW;
        worker->refused_count += visit == VISIT_NO_ROOM;
        worker->woken_count += (unsigned)__builtin_popcount(earlier & ~mask);
    }
    return NULL;
}

static void *visit_or_merge_all(void *argument) {
    Worker *worker = argument;
    if (worker->index % 2) return visit_all(worker);
    VECTOR(VisitedState) states = {0};
    for (uint64_t i = 0; i < STATES; i++) VECTOR_PUSH(states, told(STATES + i, 1U << worker->index));
    visited_merge(worker->table, worker->index, states.items, states.count);
    VECTOR_FREE(states);
    return NULL;
}

static Worker run_workers(Visited *table, void *(*work)(void *)) {
    Worker workers[WORKERS], sum = {0};
    visited_admit_workers(table, WORKERS);
    for (unsigned i = 0; i < WORKERS; i++) {
        workers[i] = (Worker){.table = table, .index = i};
        assert_int_equal(pthread_create(&workers[i].thread, NULL, work, &workers[i]), 0);
    }
    for (unsigned i = 0; i < WORKERS; i++) {
        assert_int_equal(pthread_join(workers[i].thread, NULL), 0);
        sum.new_count += workers[i].new_count;
        sum.refused_count += workers[i].refused_count;
        sum.woken_count += workers[i].woken_count;
    }
    return sum;
}

static void each_state_is_new_to_one_worker_while_the_table_grows(void **unused) {
    (void)unused;
    Visited *table = visited_open(ROOMY, true);
    for (int round = 0; round < 2; round++) {
        Worker sum = run_workers(table, visit_all);
        assert_int_equal(sum.new_count, STATES);
        assert_int_equal(sum.woken_count, STATES * WORKERS);
        assert_int_equal(visited_count(table), STATES);
        assert_true(visited_bytes(table) <= UINT64_C(32) * STATES);
        for (uint64_t i = 0; i < STATES; i++) assert_int_equal(mask_of(table, i), 0);
        visited_clear(table);
    }
}

static void a_full_table_refuses_within_its_limit(void **unused) {
    (void)unused;
    Visited *table = visited_open(TIGHT, true);
    Worker sum = run_workers(table, visit_all);
    assert_true(sum.refused_count > 0);
    assert_int_equal(visited_count(table), sum.new_count);
    assert_int_equal(visited_bytes(table), TIGHT);
}

static void merging_runs_beside_visits(void **unused) {
    (void)unused;
    Visited *table = visited_open(ROOMY, true);
    assert_int_equal(run_workers(table, visit_or_merge_all).new_count, STATES);
    assert_int_equal(visited_count(table), 2 * STATES);
    for (uint64_t i = 0; i < STATES; i++) assert_int_equal(__builtin_popcount(mask_of(table, STATES + i)), 1);
}

static void merging_keeps_one_mask_whole(void **unused) {
    (void)unused;
    Visited *table = visited_open(ROOMY, false);
    VisitedState states[] = {told(0, 3), told(0, 6), told(1, 3), told(1, 2), told(2, 2), told(2, 3)};
    visited_merge(table, 0, states, COUNT_OF(states));
    assert_int_equal(mask_of(table, 0), 3);
    assert_int_equal(mask_of(table, 1), 2);
    assert_int_equal(mask_of(table, 2), 2);
}

static void a_copy_has_every_state_and_mask(void **unused) {
    (void)unused;
    Visited *table = visited_open(ROOMY, false), *copy = visited_open(ROOMY, false);
    for (uint64_t i = 0; i < STATES; i++) visited_add(table, 0, state_number(i), (uint32_t)i, &(uint32_t){0});
    assert_false(visited_reserve(visited_open(TIGHT, false), STATES));
    assert_true(visited_reserve(copy, STATES));
    VisitedState states[100];
    uint64_t position = 0;
    for (size_t count = 0; (count = visited_read(table, &position, states, COUNT_OF(states)));)
        visited_merge(copy, 0, states, count);
    assert_int_equal(visited_count(copy), STATES);
    for (uint64_t i = 0; i < STATES; i++) assert_int_equal(mask_of(copy, i), i);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_state_is_new_to_one_worker_while_the_table_grows),
        cmocka_unit_test(a_full_table_refuses_within_its_limit),
        cmocka_unit_test(merging_runs_beside_visits),
        cmocka_unit_test(merging_keeps_one_mask_whole),
        cmocka_unit_test(a_copy_has_every_state_and_mask),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
