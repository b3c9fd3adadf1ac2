#include "check/parallel/workers.h"

#include "base/process.h"
#include "check/common/search.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#define JOB_SPACE ((size_t)1 << 34)

enum { NAP_NANOSECONDS = 50000, EXIT_LOST_WORKER = 70 };

// A stack of jobs, each followed by its size.
static struct {
    atomic_flag lock;
    atomic_uint idle, job_count, wanted_by_others;
    atomic_bool has_others;
    unsigned count;
    size_t size;
    uint8_t jobs[JOB_SPACE];
} * pool;

static volatile sig_atomic_t ended_count;

void workers_begin_round(void) {
    if (!pool) pool = reserve_shared_pages(sizeof *pool);
    pool->size = 0;
    pool->job_count = 0;
    pool->wanted_by_others = 0;
    pool->has_others = false;
    workers_go_on();
}

void workers_go_on(void) {
    pool->idle = 0;
    pool->count = 1;
    ended_count = 0;
}

// Its share of the states is gone, and it may have held a lock, so the search cannot go on.
static void notice_ended_workers(int signal_number) {
    (void)signal_number;
    int interrupted_errno = errno;
    for (int status = 0; waitpid(-1, &status, WNOHANG) > 0; ended_count++) {
        if (status) _exit(EXIT_LOST_WORKER);
    }
    errno = interrupted_errno;
}

bool workers_start(unsigned count) {
    sigaction(SIGCHLD, &(struct sigaction){.sa_handler = notice_ended_workers, .sa_flags = SA_RESTART | SA_NOCLDSTOP},
              NULL);
    fflush(NULL);
    while (pool->count < count) {
        spin_lock(&pool->lock);
        unsigned worker = pool->count++;
        spin_unlock(&pool->lock);
        if (board->worker_count <= worker) board->worker_count = worker + 1;
        pid_t child = fork_dependent();
        if (child == 0) {
            search.worker = worker;
            search.counts = &board->workers[worker].counts;
            return true;
        }
        if (child > 0) continue;
        spin_lock(&pool->lock);
        count = --pool->count; // fewer will do
        spin_unlock(&pool->lock);
    }
    return false;
}

static void nap(void) { nanosleep(&(struct timespec){0, NAP_NANOSECONDS}, NULL); }

void workers_finish(void) {
    if (search.worker) _exit(fflush(stdout) != 0);
    while ((unsigned)ended_count + 1 < pool->count) nap();
}

bool workers_are_hungry(void) { return pool->idle + pool->wanted_by_others > pool->job_count; }

void workers_give_packed(Packed job) {
    spin_lock(&pool->lock);
    if (pool->size + job.size + sizeof job.size > JOB_SPACE) fatal_out_of_memory("room for the workers' jobs");
    memcpy(pool->jobs + pool->size, job.at, job.size);
    memcpy(pool->jobs + pool->size + job.size, &job.size, sizeof job.size);
    pool->size += job.size + sizeof job.size;
    pool->job_count++;
    spin_unlock(&pool->lock);
}

static void pop(Bytes *job) {
    size_t size = 0;
    memcpy(&size, pool->jobs + pool->size - sizeof size, sizeof size);
    pool->size -= size + sizeof size;
    job->count = 0;
    bytes_append(job, pool->jobs + pool->size, size);
    pool->job_count--;
}

static bool try_take(Bytes *job) {
    spin_lock(&pool->lock);
    bool has_job = pool->job_count;
    if (has_job) {
        pop(job);
        pool->idle--;
    } else if (pool->idle == pool->count && !pool->has_others) {
        board_halt(HALT_COMPLETE);
    }
    spin_unlock(&pool->lock);
    return has_job;
}

bool workers_take(Bytes *job, void (*meanwhile)(void)) {
    pool->idle++;
    while (!board_halted()) {
        if (try_take(job)) return true;
        meanwhile();
        if (!board_halted()) nap();
    }
    return false;
}

void workers_want_for_others(unsigned count) {
    pool->has_others = true;
    pool->wanted_by_others = count;
}

bool workers_spare(Bytes *job) {
    spin_lock(&pool->lock);
    bool has_job = pool->job_count > pool->idle;
    if (has_job) pop(job);
    spin_unlock(&pool->lock);
    return has_job;
}

bool workers_are_idle(void) {
    spin_lock(&pool->lock);
    bool is_idle = pool->idle == pool->count && !pool->job_count;
    spin_unlock(&pool->lock);
    return is_idle;
}
