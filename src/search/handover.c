// There is no lock, since a process may be killed at any moment: an entry counts once its state is set.
#include "search/handover.h"

#include "base/packed.h"
#include "base/shared_memory.h"
#include "base/symbol.h"
#include "machine/describe.h"

enum { MOST_ENTRIES = 1 << 20 };
#define CONTENT_SPACE ((size_t)1 << 32)

typedef struct {
    uint64_t key;
    size_t start, size;
    _Atomic Handed state;
} Entry;

static struct {
    atomic_size_t count, size;
    Entry entries[MOST_ENTRIES];
    uint8_t content[CONTENT_SPACE];
} * shelf;

// One walk over a finding serves both directions. The structures travel as they are, pointers included; what each
// pointer leads to follows, and the reader points it at a copy of its own.
typedef struct {
    Bytes *written; // or NULL, to read
    Packed unread;
} Transfer;

static void transfer_bytes(Transfer *transfer, void *bytes, size_t size) {
    if (!size) return;
    if (transfer->written)
        bytes_append(transfer->written, bytes, size);
    else if (!unpack(&transfer->unread, bytes, size))
        fatal("a finding was damaged on its way from the search");
}

static void transfer_text(Transfer *transfer, char **text) {
    if (!*text) return;
    size_t length = transfer->written ? strlen(*text) : 0;
    transfer_bytes(transfer, &length, sizeof length);
    if (!transfer->written) *text = allocate(length + 1);
    transfer_bytes(transfer, *text, length);
}

static void transfer_symbol(Transfer *transfer, const char **symbol) {
    char *text = (char *)*symbol;
    transfer_text(transfer, &text);
    if (transfer->written || !text) return;
    *symbol = symbol_of(text);
    free(text);
}

static void *transfer_items(Transfer *transfer, void *items, size_t size) {
    if (!transfer->written) items = size ? allocate(size) : NULL;
    transfer_bytes(transfer, items, size);
    return items;
}

#define TRANSFER_VECTOR(transfer, vector, transfer_item)                                                    \
    do {                                                                                                    \
        if (!(transfer)->written) (vector).capacity = (vector).count;                                       \
        (vector).items = transfer_items(transfer, (vector).items, (vector).count * sizeof *(vector).items); \
        VECTOR_EACH (item, vector) transfer_item(transfer, item);                                           \
    } while (0)

static void transfer_place(Transfer *transfer, Place *place) {
    transfer_symbol(transfer, &place->class_name);
    transfer_symbol(transfer, &place->method);
    transfer_symbol(transfer, &place->descriptor);
    transfer_symbol(transfer, &place->file);
}

static void transfer_event(Transfer *transfer, Event *event) {
    transfer_place(transfer, &event->place);
    transfer_text(transfer, &event->subject);
    transfer_text(transfer, &event->operation);
    transfer_text(transfer, &event->value);
    transfer_text(transfer, &event->staleness.latest);
    transfer_text(transfer, &event->staleness.fault);
    transfer_place(transfer, &event->staleness.place);
}

static void transfer_step(Transfer *transfer, Step *step) {
    transfer_symbol(transfer, &step->reason);
    TRANSFER_VECTOR(transfer, step->events, transfer_event);
}

static void transfer_thread(Transfer *transfer, ThreadSnapshot *thread) {
    transfer_text(transfer, &thread->name);
    transfer_text(transfer, &thread->class_name);
    transfer_symbol(transfer, &thread->status);
    transfer_text(transfer, &thread->awaited);
    TRANSFER_VECTOR(transfer, thread->held_locks, transfer_text);
    TRANSFER_VECTOR(transfer, thread->stack, transfer_place);
}

static void transfer_finding(Transfer *transfer, Finding *finding) {
    transfer_bytes(transfer, finding, sizeof *finding);
    char **texts[] = {&finding->exception,    &finding->message, &finding->stack_trace,
                      &finding->race_subject, &finding->replay,  &finding->standard_input,
                      &finding->cut_short,    &finding->sink,    &finding->sink_text};
    for (size_t i = 0; i < COUNT_OF(texts); i++) transfer_text(transfer, texts[i]);
    for (size_t i = 0; i < COUNT_OF(finding->race); i++) {
        transfer_place(transfer, &finding->race[i].place);
        transfer_place(transfer, &finding->race[i].caller);
        transfer_symbol(transfer, &finding->race[i].instruction);
    }
    TRANSFER_VECTOR(transfer, finding->trace, transfer_step);
    TRANSFER_VECTOR(transfer, finding->threads, transfer_thread);
    TRANSFER_VECTOR(transfer, finding->arguments, transfer_text);
    TRANSFER_VECTOR(transfer, finding->values, transfer_text);
}

void handover_open(void) { shelf = reserve_shared_pages(sizeof *shelf); }

static void put(uint64_t key, Handed state, Finding finding) {
    if (!shelf) return;
    Bytes bytes = {0};
    transfer_finding(&(Transfer){.written = &bytes}, &finding);
    size_t start = atomic_fetch_add(&shelf->size, bytes.count), index = shelf->count++;
    if (index >= MOST_ENTRIES || start + bytes.count > CONTENT_SPACE) fatal_out_of_memory("room for more errors");
    memcpy(shelf->content + start, bytes.items, bytes.count);
    Entry *entry = &shelf->entries[index];
    entry->key = key;
    entry->start = start;
    entry->size = bytes.count;
    entry->state = state;
    VECTOR_FREE(bytes);
}

void handover_part(uint64_t key, const Finding *finding) { put(key, HANDED_PART, *finding); }
void handover_whole(uint64_t key, const Finding *finding) { put(key, HANDED_WHOLE, *finding); }
void handover_withdraw(uint64_t key) { put(key, HANDED_WITHDRAWN, (Finding){0}); }

void handover_state(uint64_t key, Stop stop) {
    Finding finding = {0};
    describe_state(stop, &finding);
    handover_part(key, &finding);
    finding_free(&finding);
}

Handed handover_take(uint64_t key, const char *cause, Finding *finding) {
    for (size_t i = shelf->count < MOST_ENTRIES ? shelf->count : MOST_ENTRIES; i-- > 0;) {
        const Entry *entry = &shelf->entries[i];
        if (entry->state == HANDED_NOTHING || entry->key != key) continue;
        transfer_finding(&(Transfer){.unread = {shelf->content + entry->start, entry->size}}, finding);
        if (entry->state == HANDED_PART) finding->cut_short = format_text("%s", cause);
        return entry->state;
    }
    return HANDED_NOTHING;
}

void handover_take_all(const char *cause, Result *result) {
    Finding finding;
    for (uint64_t key = 0; handover_take(key, cause, &finding) != HANDED_NOTHING; key++)
        VECTOR_PUSH(result->findings, finding);
}
