package sun.nio.ch;

/** What a descriptor of the network stands for. Only the machine uses these fields; see jdk/net/endpoint.h. */
abstract class VmEndpoint {
    int state;
    int isNonBlocking;
    /** An errno that the next operation gives. */
    int error;
    /** Whether such an operation would not wait. A selector counts its interests that are ready. */
    int canRead;
    int canWrite;
    /** The interests that selectors have in it. */
    Object[] watchers;
    /** A listener's connections that have yet to be accepted, or a selector's interests. */
    Object[] members;

    VmEndpoint peer;
    /** What has arrived and is unread: {@code count} bytes from {@code start}. */
    byte[] bytes;
    int start;
    int count;
    /** Places among them where a read may stop; see jdk/net/seams.h. */
    int[] seams;
    int inputHasEnded;
    int inputIsShut;
    int outputIsShut;

    int[] options;
    int isIPv6;
    int address;
    int port;
    int remoteAddress;
    int remotePort;
    int backlog;

    static final class Socket extends VmEndpoint {}

    static final class Pipe extends VmEndpoint {}

    static final class Selector extends VmEndpoint {}

    static final class Interest {
        VmEndpoint selector;
        VmEndpoint target;
        int descriptor;
        int events;
        int isReady;
    }
}
