// Policy: the JDK's sockets take few steps.
//
// A call of the JDK wraps one operation of the network in bookkeeping under the socket's locks: it notes that a thread
// is inside, so that a close can wake it. Calls that only move data commute in that, so each is a fused section
// (runtime/reduction/visibility.h). Closing, shutting down, registering and changing the mode are ordinary code. A call
// that overlaps with one of those can fail in ways of its own, and the search then switches at each field they share.
#include "jdk/net/connections.h"
#include "jdk/net/endpoint.h"

#define NIO "sun/nio/ch/"

#define FUSED(class_name, signature) \
    { class_name, signature, .section = SECTION_FUSED }

// In an analysis the JDK's cleaner never runs, and its list would only record the order in which sockets came and went.
static NativeStatus register_closer(Call *call) {
    if (!phase_is_analysis() || thread_top(call->thread)->method->owner->name != SYMBOL("sun/nio/ch/NioSocketImpl"))
        return NATIVE_DECLINED;
    Ref closer = object_new(CLASS(SOCKETS "$Closer"));
    set_reference(closer, OFFSET(SOCKETS "$Closer", "socket"),
                  get_reference(argument_reference(call, 1), OFFSET("java/net/SocketImpl", "fd")));
    return return_reference(call, closer);
}

const NativeEntry network_step_natives[] = {
    FUSED(NIO "NioSocketImpl", "read([BII)"),
    FUSED(NIO "NioSocketImpl", "implWrite"),
    FUSED(NIO "NioSocketImpl", "accept"),
    FUSED(NIO "NioSocketImpl", "connect"),
    FUSED(NIO "NioSocketImpl", "available"),
    FUSED(NIO "NioSocketImpl", "getOption"),
    FUSED(NIO "NioSocketImpl", "setOption"),
    FUSED(NIO "SocketChannelImpl", "read"),
    FUSED(NIO "SocketChannelImpl", "write"),
    FUSED(NIO "SocketChannelImpl", "blockingRead"),
    FUSED(NIO "SocketChannelImpl", "blockingWriteFully"),
    FUSED(NIO "SocketChannelImpl", "connect"),
    FUSED(NIO "SocketChannelImpl", "finishConnect"),
    FUSED(NIO "SocketChannelImpl", "available"),
    FUSED(NIO "SocketChannelImpl", "getOption"),
    FUSED(NIO "SocketChannelImpl", "setOption"),
    FUSED(NIO "ServerSocketChannelImpl", "accept"),
    FUSED(NIO "ServerSocketChannelImpl", "blockingAccept"),
    FUSED(NIO "SourceChannelImpl", "read"),
    FUSED(NIO "SinkChannelImpl", "write"),
    FUSED(NIO "EPollSelectorImpl", "processUpdateQueue"),
    FUSED(NIO "EPollSelectorImpl", "processEvents"),
    FUSED(NIO "EPollSelectorImpl", "wakeup"),
    FUSED(NIO "EPollSelectorImpl", "clearInterrupt"),
    FUSED(NIO "EPollSelectorImpl", "setEventOps"),
    FUSED(NIO "SelectorImpl", "processDeregisterQueue"),
    {"java/lang/ref/Cleaner", "register", register_closer},
    {SOCKETS "$Closer", "close", connection_close},
    {0},
};
