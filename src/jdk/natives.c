#include "jdk/natives.h"

#include "jdk/invoke/linkage.h"
#include "jdk/io/overlay.h"
#include "runtime/native.h"

// Each is `const NativeEntry NAME_natives[]`. Where two match a method, the earlier one wins.
// clang-format off
#define TABLES(X) \
    X(object) \
    X(system) \
    X(properties) \
    X(class) \
    X(class_loader) \
    X(linker) \
    X(thread) \
    X(throwable) \
    X(reference) \
    X(unsafe) \
    X(members) \
    X(class_attributes) \
    X(accessors) \
    X(stack_walker) \
    X(origins) \
    X(caches) \
    X(library_caches) \
    X(member_name) \
    X(linkage) \
    X(var_handle) \
    X(print) \
    X(streams) \
    X(file) \
    X(dispatcher) \
    X(channels) \
    X(surroundings) \
    X(checksums) \
    X(compression) \
    X(math) \
    X(lock) \
    X(condition) \
    X(counter) \
    X(future) \
    X(queue_inspection) \
    X(atomic_section) \
    X(pool) \
    X(weak_access) \
    X(thread_policy) \
    X(junit) \
    X(random) \
    X(hooks)
// clang-format on

#define DECLARE(name) extern const NativeEntry name##_natives[];
#define LIST(name) name##_natives,

TABLES(DECLARE)

void natives_install(void) {
    static const NativeEntry *const tables[] = {TABLES(LIST) NULL};
    native_tables = tables;
    overlay_share_standard_input();
    linkage_install();
}
