// What else a program can ask of the system: users, time zone and the JDK's image, and what is refused.
#include "jdk/io/surroundings.h"

#include "base/files.h"
#include "jdk/io/dispatcher.h"
#include "jdk/native_memory.h"
#include "runtime/classes/initialise.h"

#include <grp.h>
#include <limits.h>
#include <pwd.h>
#include <time.h>

#define BUFFER "java/nio/Buffer"
#define COUNTER "jdk/internal/perf/PerfCounter"
#define PROCESS "java/lang/ProcessHandleImpl"

enum { ANALYSED_PROCESS = 4242 };

static NativeStatus user_name(Call *call) {
    const struct passwd *user = getpwuid((uid_t)argument_int(call, 0));
    return user ? return_text_bytes(call, user->pw_name) : return_or_throw_unix(call, -ENOENT);
}

static NativeStatus group_name(Call *call) {
    const struct group *group = getgrgid((gid_t)argument_int(call, 0));
    return group ? return_text_bytes(call, group->gr_name) : return_or_throw_unix(call, -ENOENT);
}

static NativeStatus user_number(Call *call) {
    const char *name = text_at_address(call->thread, call->arguments[0]);
    const struct passwd *user = name ? getpwnam(name) : NULL;
    return name ? return_int(call, user ? (int32_t)user->pw_uid : -1) : NATIVE_PENDING;
}

static NativeStatus group_number(Call *call) {
    const char *name = text_at_address(call->thread, call->arguments[0]);
    const struct group *group = name ? getgrnam(name) : NULL;
    return name ? return_int(call, group ? (int32_t)group->gr_gid : -1) : NATIVE_PENDING;
}

// A verdict must not depend on where it was reached, so an analysis is in UTC.
static NativeStatus time_zone(Call *call) {
    char link[PATH_MAX];
    const char *zone = phase_is_analysis() ? "UTC" : getenv("TZ");
    if (!zone || !*zone) {
        zone = host_files.read_link("/etc/localtime", link) ? NULL : strstr(link, "zoneinfo/");
        zone = zone ? zone + strlen("zoneinfo/") : "UTC";
    }
    zone += *zone == ':';
    return return_reference(call, string_new(text_starts_with(zone, "posix/") ? zone + strlen("posix/") : zone));
}

static NativeStatus time_zone_offset(Call *call) {
    struct tm local = {0};
    if (!phase_is_analysis()) localtime_r(&(time_t){time(NULL)}, &local);
    long minutes = labs(local.tm_gmtoff) / 60;
    Symbol offset = symbol_format("GMT%c%02ld:%02ld", local.tm_gmtoff < 0 ? '-' : '+', minutes / 60, minutes % 60);
    return return_reference(call, string_new(minutes ? offset : "GMT"));
}

static NativeStatus map_modules(Call *call) {
    struct stat asked, own;
    char *path = string_to_utf8(argument_reference(call, 0), NULL), *modules = path_join(vm.jdk.home, "lib/modules");
    bool is_own =
        !stat(path, &asked) && !stat(modules, &own) && asked.st_dev == own.st_dev && asked.st_ino == own.st_ino;
    free(path);
    free(modules);
    if (!is_own) return return_reference(call, 0);
    Class *class = CLASS("java/nio/DirectByteBuffer");
    if (!class_initialise(call->thread, class)) return NATIVE_PENDING;
    Ref buffer = object_new(class);
    set_primitive(buffer, OFFSET(BUFFER, "address"), 8, native_memory_of_modules());
    set_int(buffer, OFFSET(BUFFER, "capacity"), (uint32_t)vm.jdk.modules_size);
    set_int(buffer, OFFSET(BUFFER, "limit"), (uint32_t)vm.jdk.modules_size);
    set_int(buffer, OFFSET(BUFFER, "mark"), UINT32_MAX);
    set_primitive(buffer, OFFSET("java/nio/ByteBuffer", "bigEndian"), 1, true);
    return return_reference(call, buffer);
}

int64_t own_process(void) { return phase_is_analysis() ? ANALYSED_PROCESS : getpid(); }
static NativeStatus process_number(Call *call) { return return_long(call, own_process()); }

// 0 means alive since an unknown time.
static NativeStatus process_start(Call *call) {
    return argument_long(call, 0) == own_process() ? return_long(call, 0)
                                                   : completed(vm_unsupported("other processes"));
}

// The JDK's own libraries need no loading: each of their natives is here, or is named when it is called.
static NativeStatus load_library(Call *call) {
    Ref caller = argument_reference(call, 1), name = argument_reference(call, 2);
    if (!name) return NATIVE_DECLINED;
    return completed((caller && class_of_mirror(caller)->in_jdk) ||
                     vm_unsupported("JNI: the program loads the native library %s", string_to_symbol(name)));
}

static NativeStatus refuse(Call *call, const char *what) {
    return completed(vm_unsupported("%s (%s.%s)", what, class_java_name(call->method->owner), call->method->name));
}

static NativeStatus refuse_processes(Call *call) { return refuse(call, "starting a process"); }

const NativeEntry surroundings_natives[] = {
    {DISPATCHER, "getpwuid", user_name},
    {DISPATCHER, "getgrgid", group_name},
    {DISPATCHER, "getpwnam0", user_number},
    {DISPATCHER, "getgrnam0", group_number},
    {"java/util/TimeZone", "getSystemTimeZoneID", time_zone},
    {"java/util/TimeZone", "getSystemGMTOffsetID", time_zone_offset},
    {"jdk/internal/jimage/NativeImageBuffer", "getNativeMap", map_modules},
    {"sun/security/provider/SeedGenerator", "addNetworkAdapterInfo", native_nothing}, // only adds to a seed
    // Only a monitoring tool reads these counters.
    {COUNTER, "<init>", native_nothing},
    {COUNTER, "get", native_zero},
    {COUNTER, "set", native_nothing},
    {COUNTER, "add", native_nothing},
    {COUNTER, "addElapsedTimeFrom", native_nothing},
    // The program has no terminal.
    {"java/io/Console", "istty", native_zero},
    {"java/io/Console", "ttyStatus", native_zero},
    {"java/io/Console", "encoding", native_zero},
    {PROCESS, "getCurrentPid0", process_number},
    {"sun/management/VMManagementImpl", "getProcessId", process_number},
    {PROCESS, "isAlive0", process_start},
    {"jdk/internal/loader/BootLoader", "loadLibrary", native_nothing},
    {"java/lang/Runtime", "loadLibrary0", load_library},
    {"java/lang/Runtime", "load0", load_library},
    {"java/lang/ProcessImpl", "init", native_nothing},
    {"java/lang/ProcessImpl", "start", refuse_processes},
    {0},
};
