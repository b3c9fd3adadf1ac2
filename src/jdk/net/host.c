// Names, addresses and interfaces. VmHost has the answers, and the system's resolver is never asked.
#include "base/text.h"
#include "jdk/net/outside.h"
#include "jdk/net/ports.h"

#define HOST "java/net/VmHost"
#define FOUR "java/net/Inet4AddressImpl"
#define SIX "java/net/Inet6AddressImpl"
#define INTERFACE "java/net/NetworkInterface"

enum { LOOPBACK_MTU = 65536 };

static NativeStatus has_ipv6(Call *call) {
    return return_int(call, !strings_contain(&vm.properties, "java.net.preferIPv4Stack=true"));
}

static NativeStatus largest_packet(Call *call) { return return_int(call, LOOPBACK_MTU); }
static NativeStatus first_ephemeral(Call *call) { return return_int(call, FIRST_EPHEMERAL); }
static NativeStatus last_ephemeral(Call *call) { return return_int(call, LAST_EPHEMERAL); }

const NativeEntry host_natives[] = {
    {"sun/net/PortConfig", "getLower0", first_ephemeral},
    {"sun/net/PortConfig", "getUpper0", last_ephemeral},
    {HOST, "hasIPv6", has_ipv6},
    {HOST, "noteOutside", outside_note},
    {"java/net/InetAddress", "init", native_nothing},
    {"java/net/Inet4Address", "init", native_nothing},
    {"java/net/Inet6Address", "init", native_nothing},
    {"java/net/InetAddress", "isIPv4Available", native_one},
    {"java/net/InetAddress", "isIPv6Supported", has_ipv6},
    {"java/net/InetAddressImplFactory", "isIPv6Supported", has_ipv6},
    {"sun/nio/ch/Net", "isIPv6Available0", has_ipv6},
    {FOUR, "getLocalHostName", .redirect = HOST ".name"},
    {FOUR, "lookupAllHostAddr(Ljava/lang/String;)", .redirect = HOST ".lookUpIPv4"},
    {FOUR, "getHostByAddr", .redirect = HOST ".nameOf"},
    {FOUR, "isReachable0", .redirect = HOST ".reachesIPv4"},
    {SIX, "getLocalHostName", .redirect = HOST ".name"},
    {SIX, "lookupAllHostAddr(Ljava/lang/String;)", .redirect = HOST ".lookUp"},
    {SIX, "lookupAllHostAddr(Ljava/lang/String;I)", .redirect = HOST ".lookUpByPolicy"},
    {SIX, "getHostByAddr", .redirect = HOST ".nameOf"},
    {SIX, "isReachable0", .redirect = HOST ".reaches"},
    {INTERFACE, "init", native_nothing},
    {INTERFACE, "getAll", .redirect = HOST ".interfaces"},
    {INTERFACE, "getByName0", .redirect = HOST ".interfaceNamed"},
    {INTERFACE, "getByIndex0", .redirect = HOST ".interfaceAt"},
    {INTERFACE, "getByInetAddress0", .redirect = HOST ".interfaceWith"},
    {INTERFACE, "boundInetAddress0", .redirect = HOST ".isBound"},
    {INTERFACE, "isUp0", native_one},
    {INTERFACE, "isLoopback0", native_one},
    {INTERFACE, "isP2P0", native_zero},
    {INTERFACE, "supportsMulticast0", native_zero},
    {INTERFACE, "getMacAddr0", native_zero},
    {INTERFACE, "getMTU0", largest_packet},
    // Policy: the answers never change, so it does not matter which thread puts one in a cache.
    {"java/net/InetAddress", "getAllByName0", .section = SECTION_QUIET},
    {"java/net/InetAddress", "getLocalHost", .section = SECTION_QUIET},
    {"java/net/InetAddress", "getHostName", .section = SECTION_QUIET},
    {"java/net/InetAddress", "getCanonicalHostName", .section = SECTION_QUIET},
    {FOUR, "loopbackAddress", .section = SECTION_QUIET},
    {FOUR, "anyLocalAddress", .section = SECTION_QUIET},
    {SIX, "loopbackAddress", .section = SECTION_QUIET},
    {SIX, "anyLocalAddress", .section = SECTION_QUIET},
    {0},
};
