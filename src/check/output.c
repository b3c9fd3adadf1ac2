#include "check/output.h"

#include "check/common/search.h"
#include "jdk/hooks.h"

#include <stdio.h>

enum { REMEMBERED_LINES = 1 << 20, LONGEST_PROBE = 16, LONGEST_LINE = 1 << 16 };

// A round shows a line only once it has printed it more often than any round before.
static struct {
    atomic_flag lock;
    struct {
        uint64_t hash;
        uint64_t round, in_round, shown;
    } lines[REMEMBERED_LINES];
} * seen;

static Bytes unfinished[2];

void output_open(void) { seen = reserve_shared_pages(sizeof *seen); }

static bool is_repeated(uint64_t hash) {
    for (unsigned probe = 0; probe < LONGEST_PROBE; probe++) {
        __typeof__(&seen->lines[0]) line = &seen->lines[(hash + probe) % REMEMBERED_LINES];
        if (line->hash && line->hash != hash) continue;
        uint64_t round = board->workers[0].counts.rounds;
        line->hash = hash;
        line->in_round = line->round == round ? line->in_round + 1 : 1;
        line->round = round;
        if (line->in_round <= line->shown) return true;
        line->shown++;
        break;
    }
    return false;
}

static void show(bool is_error) {
    Bytes *line = &unfinished[is_error];
    FILE *stream = is_error ? stderr : stdout;
    spin_lock(&seen->lock);
    // What comes before the first round is printed once in any case.
    bool is_shown = !phase_backtracks() || !is_repeated(hash_bytes(line->items, line->count) | 1);
    spin_unlock(&seen->lock);
    if (is_shown) board_erase_progress();
    if (is_shown && fwrite(line->items, 1, line->count, stream)) fflush(stream);
    line->count = 0;
}

void output_write(int descriptor, const uint8_t *bytes, size_t size) {
    if (machine_lacks_facts()) return; // the path may be one that the program cannot take
    bool is_error = descriptor == 2;
    hooks_note_output(bytes, size);
    for (size_t i = 0; i < size; i++) {
        VECTOR_PUSH(unfinished[is_error], bytes[i]);
        if (bytes[i] == '\n' || unfinished[is_error].count == LONGEST_LINE) show(is_error);
    }
}

void output_flush(void) {
    for (int descriptor = 1; descriptor <= 2; descriptor++) {
        if (unfinished[descriptor - 1].count) output_write(descriptor, (const uint8_t *)"\n", 1);
    }
}
