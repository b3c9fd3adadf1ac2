#include "debug/inspector.h"

#include "base/shared_memory.h"
#include "debug/child.h"
#include "debug/commands.h"
#include "debug/events.h"
#include "debug/object_ids.h"
#include "debug/peer.h"
#include "debug/session.h"
#include "debug/stale_reads.h"
#include "debug/timeline.h"
#include "machine/machine.h"
#include "runtime/classes/loader.h"

#include <unistd.h>

// The command in hand, for the process that is left if an inspector dies of it.
static struct {
    bool is_open;
    uint32_t id;
} * unanswered;

Class *notice_class(Notice notice) {
    static const char *const names[NOTICES] = {"ThreadSwitch", "Deadlock",   "Hang",
                                               "DataRace",     "FailedExit", "PropertyViolation"};
    return loader_known_class(symbol_format("cupper/debug/%s", names[notice]));
}

static CommandHandler *handler_of(const Packet *packet) {
    static const DebugCommand *const tables[] = {machine_commands, type_commands,   method_commands,
                                                 object_commands,  thread_commands, invoking_commands};
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        for (const DebugCommand *command = tables[i]; command->handler; command++) {
            if (command->set == packet->set && command->number == packet->command) return command->handler;
        }
    }
    return NULL;
}

static JdwpError run_command(const Packet *packet, Bytes *reply) {
    CommandHandler *volatile handler = handler_of(packet);
    if (!handler) return JDWP_NOT_IMPLEMENTED;
    Query query = {packet->data.items, packet->data.items + packet->data.count};
    int error = setjmp(query.escape);
    if (!error) handler(&query, reply);
    return (JdwpError)error;
}

static void answer_commands(const Thread *thread) {
    static Packet packet;
    static Bytes reply;
    while (!session->has_left && !timeline_is_asked() && (session_holds(thread) || peer_has_input())) {
        if (!peer_receive(&packet)) {
            session->has_left = true;
            break;
        }
        *unanswered = (__typeof__(*unanswered)){true, packet.id};
        reply.count = 0;
        JdwpError error = run_command(&packet, &reply);
        while (events_announce_class(thread, true)) type_ids_remember_classes();
        peer_reply(packet.id, error, &reply);
        unanswered->is_open = false;
    }
    if (timeline_is_asked()) type_ids_remember_classes();
    if (session->has_left) peer_close();
}

static _Noreturn void be_inspector(Thread *thread, void (*first)(Thread *thread)) {
    observers = (Observers){0};
    vm.output = machine_discard_output;
    vm.shadows = NULL;
    object_ids_begin_inspection(++session->inspections);
    for (Notice notice = 0; notice < NOTICES; notice++) notice_class(notice);
    session->switch_class = class_id(notice_class(NOTICE_SWITCH));
    events_skip_classes();
    stale_reads_show(thread);
    if (first) first(thread);
    answer_commands(thread);
    _exit(0);
}

void inspect(Thread *thread, void (*first)(Thread *thread)) {
    if (!unanswered) unanswered = reserve_shared_pages(sizeof *unanswered);
    for (;; first = NULL) {
        int status = 0;
        if (child_run(&status)) be_inspector(thread, first);
        if (!status) break;
        if (!unanswered->is_open) fatal("the process that answers the debugger has failed");
        unanswered->is_open = false;
        peer_reply(unanswered->id, JDWP_INTERNAL, NULL);
    }
    timeline_leave_if_asked();
}
