// Where a class came from. C defines the classes of the JDK's loaders, so their protection domains, and what a jar's
// manifest says of their packages, are made when the program first asks.
#include "base/hash.h"
#include "jdk/reflect/members.h"
#include "runtime/classes/initialise.h"

#define ORIGINS "jdk/internal/loader/VmOrigins"

// The Java method fills the box.
static NativeStatus fill(Call *call, Method *method, Ref box, Symbol origin) {
    if (!class_initialise(call->thread, method->owner)) return NATIVE_PENDING;
    return call_then_retry(call, method, (Slot[]){box, argument_reference(call, 0), string_new(origin)});
}

static NativeStatus protection_domain(Call *call) {
    const Class *class = argument_class(call, 0);
    Symbol origin = class->source ? class->source : class->module;
    if (vm.revision >= REVISION_PLATFORM && vm.jdk.release <= 21) return NATIVE_DECLINED; // see access_control.c
    if (!origin || class->loader == LOADER_BOOT) return NATIVE_DECLINED;
    Ref box = box_named(hash_pair('D', symbol_hash(origin)));
    return box_get(box) ? return_reference(call, box_get(box)) : fill(call, METHOD(ORIGINS, "makeDomain"), box, origin);
}

static NativeStatus package(Call *call) {
    const Class *class = argument_class(call, 0);
    const char *slash = strrchr(class->name, '/');
    if (!class->source || class->module || !slash) return NATIVE_DECLINED;
    Ref box = box_named(hash_pair('p', hash_bytes(class->name, (size_t)(slash - class->name))));
    return box_get(box) ? NATIVE_DECLINED : fill(call, METHOD(ORIGINS, "definePackage"), box, class->source);
}

const NativeEntry origins_natives[] = {
    {"java/lang/Class", "getProtectionDomain", protection_domain},
    {"java/lang/Class", "getPackage", package},
    {ORIGINS, "*", .section = SECTION_QUIET},
    {0},
};
