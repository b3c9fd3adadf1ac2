#include "jdk/net/seams.h"

#include "jdk/net/endpoint.h"
#include "jdk/net/options.h"

// A stream that is written byte by byte has one at each.
enum { MOST_SEAMS = 64 };

// Each is the number of unread bytes before it, in rising order.
typedef struct {
    int32_t at[MOST_SEAMS], count;
} Seams;

static Seams seams_of(Ref endpoint) {
    Ref list = LINK(endpoint, seams);
    Seams seams = {.count = list_length(list)};
    INVARIANT(seams.count <= MOST_SEAMS);
    for (int32_t i = 0; i < seams.count; i++)
        seams.at[i] = (int32_t)get_int(list, ARRAY_DATA + (uint32_t)i * CELL_SIZE);
    return seams;
}

static void keep(Ref endpoint, const int32_t *places, int32_t count) {
    SET_LINK(endpoint, seams, count ? primitive_array_new('I', places, count) : 0);
}

static int32_t count_before(const Seams *seams, int32_t place) {
    int32_t count = 0;
    while (count < seams->count && seams->at[count] < place) count++;
    return count;
}

static bool fits_window(Ref receiver, int32_t more) {
    return GET(receiver, count) + more <= option_of(receiver, OPTION_RECEIVE_BUFFER);
}

void seams_note_send(Ref sender, int32_t size, bool is_rest) {
    Ref receiver = LINK(sender, peer);
    if (!vm.is_checking || !endpoint_is_socket(sender) || !GET(receiver, count)) return;
    if ((is_rest || option_of(sender, OPTION_NO_DELAY)) && fits_window(receiver, size)) return;
    Seams seams = seams_of(receiver);
    if (seams.count == MOST_SEAMS)
        vm_note_bound("more than %d writes to a socket may be late, and not each was tried", MOST_SEAMS);
    seams.count += seams.count < MOST_SEAMS;
    seams.at[seams.count - 1] = GET(receiver, count);
    keep(receiver, seams.at, seams.count);
}

void seams_flush(Ref sender) {
    Ref receiver = LINK(sender, peer);
    if (receiver && LINK(receiver, seams) && fits_window(receiver, 0)) keep(receiver, NULL, 0);
}

int32_t seams_choose_arrived(Thread *thread, Ref endpoint, int32_t wanted) {
    Seams seams = seams_of(endpoint);
    int32_t within = count_before(&seams, wanted);
    if (!within) return wanted;
    int32_t choice = action_choose(thread, (uint32_t)within + 1, "LATE_WRITES");
    if (choice < 0) return -1;
    int32_t passed = choice ? within - choice + 1 : within;
    keep(endpoint, seams.at + passed, seams.count - passed);
    return choice ? seams.at[passed - 1] : wanted;
}

void seams_move_on(Ref endpoint, int32_t size) {
    Seams seams = seams_of(endpoint);
    if (!seams.count) return;
    int32_t passed = count_before(&seams, size + 1);
    for (int32_t i = passed; i < seams.count; i++) seams.at[i] -= size;
    keep(endpoint, seams.at + passed, seams.count - passed);
}
