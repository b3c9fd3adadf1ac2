// Policy: the JDK's sockets take few steps.
//
// A call of the JDK wraps one operation of the network in bookkeeping under the socket's locks: it notes that a thread
// is inside, so that a close can wake it. A close that overlaps with the call has the results of one that comes before
// it, or after it, or while it waits. So each is a fused section (runtime/reduction/visibility.h).
#include "jdk/net/connections.h"
#include "jdk/net/endpoint.h"

#define NIO "sun/nio/ch/"
#define SPI "java/nio/channels/spi/"

#define FUSED(class_name, signature) \
    { class_name, signature, .section = SECTION_FUSED }
#define STEP(class_name, signature) \
    { class_name, signature, .section = SECTION_FUSED, .ends_fused_step = true }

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
    FUSED(NIO "NioSocketImpl", "shutdownInput"),
    FUSED(NIO "NioSocketImpl", "shutdownOutput"),
    FUSED(NIO "NioSocketImpl", "getOption"),
    FUSED(NIO "NioSocketImpl", "setOption"),
    FUSED(NIO "NioSocketImpl", "close"),
    FUSED(NIO "SocketChannelImpl", "*"),
    FUSED(NIO "ServerSocketChannelImpl", "*"),
    FUSED(NIO "SourceChannelImpl", "*"),
    FUSED(NIO "SinkChannelImpl", "*"),
    FUSED(NIO "EPollSelectorImpl", "processUpdateQueue"),
    FUSED(NIO "EPollSelectorImpl", "wakeup"),
    FUSED(NIO "EPollSelectorImpl", "clearInterrupt"),
    FUSED(NIO "SelectorImpl", "processDeregisterQueue"),
    FUSED(NIO "SelectorImpl", "cancel"),
    FUSED(NIO "EPollSelectorImpl", "processEvents"),
    FUSED(NIO "SelectionKeyImpl", "*"),
    FUSED(SPI "AbstractSelectionKey", "*"),
    FUSED(SPI "AbstractSelectableChannel", "*"),
    FUSED(SPI "AbstractInterruptibleChannel", "isOpen"),
    FUSED(SPI "AbstractInterruptibleChannel", "close"),
    FUSED(SPI "AbstractSelector", "isOpen"),
    FUSED(SPI "AbstractSelector", "close"),
    // Others can see that it is no longer open before the rest happens.
    STEP(SPI "AbstractSelectableChannel", "implCloseChannel"),
    STEP(NIO "SelectorImpl", "implCloseSelector"),
    // The key may be cancelled, and then its selector closed, after the key was found valid.
    STEP(NIO "EPollSelectorImpl", "setEventOps"),
    {"java/lang/ref/Cleaner", "register", register_closer},
    {SOCKETS "$Closer", "close", connection_close},
    {0},
};
