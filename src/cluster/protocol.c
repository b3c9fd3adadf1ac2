#include "cluster/protocol.h"

#include "base/seconds.h"
#include "check/common/search.h"
#include "check/parallel/progress.h"
#include "cluster/gossip.h"

#include <unistd.h>

// Each exchange sends to every other rank.
#define SECONDS_BETWEEN_EXCHANGES_FOR_A_RANK 50e-6

// Or a flood of states would keep a rank from seeing that it is to stop.
enum { MOST_BATCHES_IN_A_ROW = 1024 };

static char **own_environment;

void protocol_use_environment(Packed variables) {
    static VECTOR(char *) pairs;
    for (size_t at = 0; at < variables.size; at += strlen(VECTOR_LAST(pairs)) + 1)
        VECTOR_PUSH(pairs, format_text("%s", (const char *)variables.at + at));
    VECTOR_PUSH(pairs, NULL);
    own_environment = environ;
    environ = pairs.items;
}

void protocol_leave(void) {
    environ = own_environment;
    transport_leave();
}

Start protocol_start(bool is_at_origin) {
    progress_open();
    json_t *request = progress_request();
    char *text = json_dumps(request, JSON_COMPACT);
    if (!text) fatal_out_of_memory("more memory");
    Start start = {progress_build(), hash_text(text), is_at_origin ? progress_origin() : 0};
    free(text);
    json_decref(request);
    return start;
}

bool protocol_receive(Message *message) {
    for (unsigned taken = 0; taken < MOST_BATCHES_IN_A_ROW && transport_receive(message); taken++) {
        if (message->kind != MESSAGE_STATES) return true;
        gossip_receive(message->content);
    }
    return false;
}

Message protocol_await(void) {
    Message message;
    while (!protocol_receive(&message)) transport_rest();
    return message;
}

bool protocol_is_due(void) {
    static double due;
    gossip_attend();
    if (search.worker || monotonic_seconds() < due) return false;
    due = monotonic_seconds() + SECONDS_BETWEEN_EXCHANGES_FOR_A_RANK * mpi_job.count;
    gossip_send();
    return true;
}
