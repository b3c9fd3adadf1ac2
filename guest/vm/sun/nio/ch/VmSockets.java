package sun.nio.ch;

import java.io.FileDescriptor;
import java.io.IOException;
import java.lang.ref.Cleaner;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;

/** The natives of sockets that take or give objects. The machine knows an address by a number. */
final class VmSockets {
    // As in jdk/net/ports.h. An IPv4 loopback address is its own number.
    private static final int ANY = 0;
    private static final int ANY_IPV4 = 1;
    private static final int LOOPBACK_IPV6 = 2;
    private static final int FOREIGN = 3;

    private VmSockets() {}

    /** Stands for a socket's entry in the JDK's cleaner. The machine makes it. */
    static final class Closer implements Cleaner.Cleanable {
        private FileDescriptor socket;

        @Override
        public void clean() {
            close(socket);
        }

        private static native void close(FileDescriptor socket);
    }

    static void bind(FileDescriptor socket, boolean prefersIPv6, boolean isExclusive, InetAddress address, int port)
            throws IOException {
        bindTo(socket, number(address), port);
    }

    static int connect(boolean prefersIPv6, FileDescriptor socket, InetAddress address, int port) throws IOException {
        int number = number(address);
        if (number == FOREIGN) {
            noteOutside(address.getHostAddress());
        }
        return connectTo(socket, number, port);
    }

    static int accept(FileDescriptor listener, FileDescriptor accepted, InetSocketAddress[] remote) throws IOException {
        int status = take(listener, accepted);
        if (status > 0) {
            remote[0] = new InetSocketAddress(remoteAddress(accepted), remotePort(accepted));
        }
        return status;
    }

    static InetAddress localAddress(FileDescriptor socket) throws IOException {
        return address(localNumber(socket));
    }

    static InetAddress remoteAddress(FileDescriptor socket) throws IOException {
        return address(remoteNumber(socket));
    }

    static int readInto(FileDescriptor source, ByteBuffer buffer) throws IOException {
        int position = buffer.position();
        int size = buffer.limit() - position;
        int count = size > 0 ? read(source, buffer.array(), buffer.arrayOffset() + position, size) : 0;
        if (count > 0) {
            buffer.position(position + count);
        }
        return count;
    }

    static int writeFrom(FileDescriptor sink, ByteBuffer buffer) throws IOException {
        int position = buffer.position();
        int size = buffer.limit() - position;
        int count = size > 0 ? write(sink, buffer.array(), buffer.arrayOffset() + position, size) : 0;
        if (count > 0) {
            buffer.position(position + count);
        }
        return count;
    }

    private static int number(InetAddress address) {
        boolean isIPv4 = address instanceof Inet4Address;
        if (address.isAnyLocalAddress()) {
            return isIPv4 ? ANY_IPV4 : ANY;
        }
        if (!address.isLoopbackAddress()) {
            return FOREIGN;
        }
        return isIPv4 ? ByteBuffer.wrap(address.getAddress()).getInt() : LOOPBACK_IPV6;
    }

    private static InetAddress address(int number) throws IOException {
        if (number != ANY && number != LOOPBACK_IPV6) {
            return InetAddress.getByAddress(ByteBuffer.allocate(4).putInt(number == ANY_IPV4 ? 0 : number).array());
        }
        byte[] bytes = new byte[16];
        bytes[15] = (byte) (number == ANY ? 0 : 1);
        return InetAddress.getByAddress(bytes);
    }

    private static native void bindTo(FileDescriptor socket, int address, int port) throws IOException;

    private static native int connectTo(FileDescriptor socket, int address, int port) throws IOException;

    private static native int take(FileDescriptor listener, FileDescriptor accepted) throws IOException;

    private static native int localNumber(FileDescriptor socket) throws IOException;

    private static native int remoteNumber(FileDescriptor socket) throws IOException;

    private static native int remotePort(FileDescriptor socket) throws IOException;

    private static native int read(FileDescriptor source, byte[] bytes, int offset, int size) throws IOException;

    private static native int write(FileDescriptor sink, byte[] bytes, int offset, int size) throws IOException;

    private static native void noteOutside(String host);
}
