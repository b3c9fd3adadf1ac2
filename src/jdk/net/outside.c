#include "jdk/net/outside.h"

#include "runtime/assumptions.h"

#include <errno.h>
#include <stdio.h>

#define THROWABLE(name) OFFSET("java/lang/Throwable", name)

enum { MOST_CAUSES = 32 };

static Ref latest_host_box(void) { return box_named(symbol_hash(SYMBOL("host out of reach"))); }

bool outside_was_asked_for(void) { return box_get(latest_host_box()); }

NativeStatus outside_note(Call *call) {
    Ref host = argument_reference(call, 0);
    if (vm.phase == PHASE_RUN && !outside_was_asked_for()) {
        (void)fprintf(stderr, "cupper: warning: the program asks for %s, and no host but this one can be reached\n",
                      string_to_symbol(host));
    }
    assumption_note(ASSUMES_CLOSED_NETWORK);
    box_set(latest_host_box(), host);
    return NATIVE_DONE;
}

// The JDK makes these anew on their way up, so they are known by their kind.
static bool is_refusal(Ref throwable) {
    Ref message = get_reference(throwable, THROWABLE("detailMessage"));
    return object_is_instance(throwable, CLASS("java/net/UnknownHostException")) ||
           object_is_instance(throwable, CLASS("java/nio/channels/UnresolvedAddressException")) ||
           (object_is_instance(throwable, CLASS("java/net/SocketException")) && message &&
            strstr(string_to_symbol(message), strerror(ENETUNREACH)));
}

bool outside_stop_at_uncaught(Thread *thread, Ref throwable) {
    Ref cause = outside_was_asked_for() ? throwable : 0;
    for (unsigned i = 0; cause && i < MOST_CAUSES; i++, cause = get_reference(cause, THROWABLE("cause"))) {
        if (is_refusal(cause)) {
            return vm_unsupported("the program fails without the host %s, and no host but this one can be reached",
                                  string_to_symbol(box_get(latest_host_box())));
        }
    }
    throw_object(thread, throwable);
    return vm_stop(STOP_UNCAUGHT);
}
