package java.net;

import java.util.Arrays;
import jdk.internal.misc.Unsafe;

/** The only host that a program knows: its names, and its loopback interface. */
final class VmHost {
    private static final String NAME = "cupper";
    private static final String INTERFACE = "lo";
    private static final int INTERFACE_INDEX = 1;

    // The bits of a LookupPolicy.
    private static final int IPV4 = 1;
    private static final int IPV6 = 2;
    private static final int IPV6_FIRST = 8;

    private VmHost() {}

    static String name(InetAddressImpl self) {
        return NAME;
    }

    static InetAddress[] lookUpIPv4(InetAddressImpl self, String name) throws UnknownHostException {
        return lookUpByPolicy(self, name, IPV4);
    }

    /** JDK 17 has no policies. */
    static InetAddress[] lookUp(InetAddressImpl self, String name) throws UnknownHostException {
        boolean prefersIPv6 = self.loopbackAddress() instanceof Inet6Address;
        return lookUpByPolicy(self, name, IPV4 | IPV6 | (prefersIPv6 ? IPV6_FIRST : 0));
    }

    static InetAddress[] lookUpByPolicy(InetAddressImpl self, String name, int policy) throws UnknownHostException {
        if (!name.equalsIgnoreCase("localhost") && !name.equalsIgnoreCase(NAME)) {
            noteOutside(name);
            throw new UnknownHostException(name + ": Name or service not known");
        }
        InetAddress four = new Inet4Address(name, loopback4());
        InetAddress six = new Inet6Address(name, loopback6());
        if ((policy & (IPV4 | IPV6)) != (IPV4 | IPV6)) {
            return new InetAddress[] {(policy & IPV4) != 0 ? four : six};
        }
        return (policy & IPV6_FIRST) != 0 ? new InetAddress[] {six, four} : new InetAddress[] {four, six};
    }

    static String nameOf(InetAddressImpl self, byte[] address) throws UnknownHostException {
        if (Arrays.equals(address, loopback4()) || Arrays.equals(address, loopback6())) {
            return "localhost";
        }
        isOwn(address);
        throw new UnknownHostException();
    }

    static boolean reachesIPv4(InetAddressImpl self, byte[] address, int timeout, byte[] source, int hops)
            throws UnknownHostException {
        return isOwn(address);
    }

    static boolean reaches(InetAddressImpl self, byte[] address, int scope, int timeout, byte[] source, int hops,
            int sourceScope) throws UnknownHostException {
        return isOwn(address);
    }

    private static boolean isOwn(byte[] bytes) throws UnknownHostException {
        InetAddress address = InetAddress.getByAddress(bytes);
        boolean isOwn = address.isLoopbackAddress() || address.isAnyLocalAddress();
        if (!isOwn) {
            noteOutside(address.getHostAddress());
        }
        return isOwn;
    }

    static NetworkInterface[] interfaces() {
        return new NetworkInterface[] {loopbackInterface()};
    }

    static NetworkInterface interfaceNamed(String name) {
        return name.equals(INTERFACE) ? loopbackInterface() : null;
    }

    static NetworkInterface interfaceAt(int index) {
        return index == INTERFACE_INDEX ? loopbackInterface() : null;
    }

    static NetworkInterface interfaceWith(InetAddress address) {
        return isBound(address) ? loopbackInterface() : null;
    }

    static boolean isBound(InetAddress address) {
        byte[] bytes = address.getAddress();
        return Arrays.equals(bytes, loopback4()) || hasIPv6() && Arrays.equals(bytes, loopback6());
    }

    private static NetworkInterface loopbackInterface() {
        InetAddress four = new Inet4Address(null, loopback4());
        Inet6Address six = new Inet6Address(null, loopback6(), INTERFACE_INDEX);
        InetAddress[] addresses = hasIPv6() ? new InetAddress[] {six, four} : new InetAddress[] {four};
        NetworkInterface loopback = new NetworkInterface(INTERFACE, INTERFACE_INDEX, addresses);
        if (hasIPv6()) {
            addresses[0] = scopedTo(loopback);
        }
        InterfaceAddress[] bindings = new InterfaceAddress[addresses.length];
        Unsafe unsafe = Unsafe.getUnsafe();
        for (int i = 0; i < addresses.length; i++) {
            bindings[i] = new InterfaceAddress();
            set(bindings[i], "address", addresses[i]);
            unsafe.putShort(bindings[i], unsafe.objectFieldOffset(InterfaceAddress.class, "maskLength"),
                    (short) (addresses[i] == four ? 8 : 128));
        }
        set(loopback, "displayName", INTERFACE);
        set(loopback, "bindings", bindings);
        set(loopback, "childs", new NetworkInterface[0]);
        return loopback;
    }

    private static InetAddress scopedTo(NetworkInterface loopback) {
        try {
            return Inet6Address.getByAddress(null, loopback6(), loopback);
        } catch (UnknownHostException impossible) {
            throw new InternalError(impossible);
        }
    }

    private static void set(Object holder, String field, Object value) {
        Unsafe unsafe = Unsafe.getUnsafe();
        unsafe.putReference(holder, unsafe.objectFieldOffset(holder.getClass(), field), value);
    }

    private static byte[] loopback4() {
        return new byte[] {127, 0, 0, 1};
    }

    private static byte[] loopback6() {
        return new byte[] {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1};
    }

    private static native boolean hasIPv6();

    /** The program has asked for another host, by this name or address. */
    private static native void noteOutside(String host);
}
