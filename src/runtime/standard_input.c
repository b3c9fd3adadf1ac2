// Standard input in an analysis: read to its end when first wanted, and then the same on every path and in every
// worker.
#include "jdk/io/nodes.h"
#include "jdk/io/overlay.h"

#include <pthread.h>
#include <sys/mman.h>

enum { LARGEST_INPUT = 64 << 20 };

static struct {
    pthread_mutex_t lock;
    bool is_read;
    size_t size;
    uint8_t bytes[LARGEST_INPUT + 1];
} * input;

void overlay_share_standard_input(void) {
    if (input) return;
    input = mmap(NULL, sizeof *input, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (input == MAP_FAILED) fatal_out_of_memory("address space");
    pthread_mutexattr_t attributes;
    pthread_mutexattr_init(&attributes);
    pthread_mutexattr_setpshared(&attributes, PTHREAD_PROCESS_SHARED);
    pthread_mutex_init(&input->lock, &attributes);
}

const uint8_t *standard_input(size_t *size) {
    overlay_share_standard_input();
    pthread_mutex_lock(&input->lock);
    while (!input->is_read) {
        ssize_t count =
            TEMP_FAILURE_RETRY(read(STDIN_FILENO, input->bytes + input->size, sizeof input->bytes - input->size));
        if (count > 0) input->size += (size_t)count;
        input->is_read = count <= 0;
    }
    pthread_mutex_unlock(&input->lock);
    *size = input->size;
    if (*size <= LARGEST_INPUT) return input->bytes;
    return vm_unsupported("more than %d MiB of standard input", LARGEST_INPUT >> 20), NULL;
}
