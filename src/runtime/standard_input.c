#include "runtime/standard_input.h"

#include "base/shared_memory.h"
#include "runtime/threads/guard.h"

#include <errno.h>
#include <poll.h>
#include <pthread.h>
#include <unistd.h>

enum { LARGEST_INPUT = 64 << 20, PATIENCE_MILLISECONDS = 50, POLL_NANOSECONDS = 2000000 };

static struct {
    pthread_mutex_t lock;
    bool is_read;
    size_t size;
    uint8_t bytes[LARGEST_INPUT + 1];
} * input;

void standard_input_share(void) {
    if (input) return;
    input = reserve_shared_pages(sizeof *input);
    pthread_mutexattr_t attributes;
    pthread_mutexattr_init(&attributes);
    pthread_mutexattr_setpshared(&attributes, PTHREAD_PROCESS_SHARED);
    pthread_mutexattr_setrobust(&attributes, PTHREAD_MUTEX_ROBUST); // a worker may be killed while it holds the lock
    pthread_mutex_init(&input->lock, &attributes);
}

static bool has_input_within(int milliseconds) {
    return poll(&(struct pollfd){.fd = STDIN_FILENO, .events = POLLIN}, 1, milliseconds) > 0;
}

// Takes what has come, and says whether that was all.
static bool read_what_came(void) {
    if (pthread_mutex_lock(&input->lock) == EOWNERDEAD) pthread_mutex_consistent(&input->lock);
    while (!input->is_read && has_input_within(0)) {
        ssize_t count =
            TEMP_FAILURE_RETRY(read(STDIN_FILENO, input->bytes + input->size, sizeof input->bytes - input->size));
        if (count > 0) input->size += (size_t)count;
        input->is_read = count <= 0;
    }
    bool is_read = input->is_read;
    pthread_mutex_unlock(&input->lock);
    return is_read;
}

bool thread_await_input(int descriptor) {
    Guard nap = {GUARD_SLEEP, .timed = true, .nanoseconds = POLL_NANOSECONDS};
    struct pollfd request = {.fd = descriptor, .events = POLLIN};
    while (vm.current->state.guard.kind || (descriptor >= 0 && poll(&request, 1, 0) == 0)) {
        if (action_begin(vm.current, &(Action){ACTION_INPUT, .guard = nap}) == AWAIT_PENDING) return false;
    }
    return true;
}

static bool await_end(void) {
    if (!phase_is_analysis()) {
        while (vm.current->state.guard.kind || !read_what_came()) {
            if (!thread_await_input(input->is_read ? -1 : STDIN_FILENO)) return false;
        }
        return true;
    }
    while (!read_what_came()) {
        if (vm.is_cancelled && vm.is_cancelled()) {
            vm_note_incomplete("the program waits for the end of standard input");
            return vm_stop(STOP_DISCARD);
        }
        has_input_within(PATIENCE_MILLISECONDS);
    }
    return true;
}

const uint8_t *standard_input(size_t *size) {
    standard_input_share();
    if (!await_end()) return NULL;
    *size = input->size;
    if (*size <= LARGEST_INPUT) return input->bytes;
    return vm_unsupported("more than %d MiB of standard input", LARGEST_INPUT >> 20), NULL;
}
