#include "jdk/natives.h"

#include "base/map.h"
#include "jdk/invoke/linkage.h"
#include "runtime/native.h"
#include "runtime/standard_input.h"
#include "runtime/traits.h"

typedef enum { TABLE_PLAIN, TABLE_POLICY, TABLE_ESSENTIAL } TableKind;

// Each is `const NativeEntry NAME_natives[]`. A method runs the native of the first entry that matches and has one.
// clang-format off
#define TABLES(X) \
    X(object, TABLE_PLAIN) \
    X(system, TABLE_PLAIN) \
    X(properties, TABLE_PLAIN) \
    X(class, TABLE_PLAIN) \
    X(class_loader, TABLE_PLAIN) \
    X(modules, TABLE_PLAIN) \
    X(assertions, TABLE_PLAIN) \
    X(preview, TABLE_PLAIN) \
    X(access_control, TABLE_PLAIN) \
    X(signals, TABLE_PLAIN) \
    X(agents, TABLE_PLAIN) \
    X(attach, TABLE_PLAIN) \
    X(transformers, TABLE_PLAIN) \
    X(agent_inspection, TABLE_PLAIN) \
    X(linker, TABLE_PLAIN) \
    X(early_park, TABLE_PLAIN) \
    X(thread, TABLE_PLAIN) \
    X(uncaught, TABLE_PLAIN) \
    X(planned, TABLE_PLAIN) \
    X(throwable, TABLE_PLAIN) \
    X(reference, TABLE_PLAIN) \
    X(clearing, TABLE_PLAIN) \
    X(unsafe, TABLE_PLAIN) \
    X(members, TABLE_PLAIN) \
    X(class_attributes, TABLE_PLAIN) \
    X(accessors, TABLE_PLAIN) \
    X(stack_walker, TABLE_PLAIN) \
    X(origins, TABLE_PLAIN) \
    X(caches, TABLE_PLAIN) \
    X(library_caches, TABLE_PLAIN) \
    X(member_name, TABLE_PLAIN) \
    X(linkage, TABLE_PLAIN) \
    X(var_handle, TABLE_PLAIN) \
    X(print, TABLE_PLAIN) \
    X(streams, TABLE_PLAIN) \
    X(file, TABLE_PLAIN) \
    X(dispatcher, TABLE_PLAIN) \
    X(channels, TABLE_PLAIN) \
    X(surroundings, TABLE_PLAIN) \
    X(host, TABLE_PLAIN) \
    X(connection, TABLE_PLAIN) \
    X(socket_option, TABLE_PLAIN) \
    X(transfer, TABLE_PLAIN) \
    X(selector, TABLE_PLAIN) \
    X(network_step, TABLE_PLAIN) \
    X(environment, TABLE_PLAIN) \
    X(checksums, TABLE_PLAIN) \
    X(compression, TABLE_PLAIN) \
    X(math, TABLE_PLAIN) \
    X(task_failure, TABLE_ESSENTIAL) \
    X(task_thread, TABLE_POLICY) \
    X(task_helper, TABLE_PLAIN) \
    X(stage_thread, TABLE_POLICY) \
    X(stage_helper, TABLE_PLAIN) \
    X(commuting_call, TABLE_POLICY) \
    X(lock, TABLE_POLICY) \
    X(condition, TABLE_POLICY) \
    X(counter, TABLE_POLICY) \
    X(future, TABLE_POLICY) \
    X(queue_inspection, TABLE_POLICY) \
    X(fused_section, TABLE_POLICY) \
    X(pool, TABLE_POLICY) \
    X(stored_deadline, TABLE_ESSENTIAL) \
    X(weak_swap, TABLE_ESSENTIAL) \
    X(thread_policy, TABLE_POLICY) \
    X(junit, TABLE_PLAIN) \
    X(jcstress, TABLE_PLAIN) \
    X(random, TABLE_ESSENTIAL) \
    X(hash_order, TABLE_PLAIN) \
    X(processors, TABLE_PLAIN) \
    X(runtime_bean, TABLE_PLAIN) \
    X(memory_bean, TABLE_PLAIN) \
    X(system_bean, TABLE_PLAIN) \
    X(thread_bean, TABLE_PLAIN) \
    X(thread_info, TABLE_PLAIN) \
    X(thread_snapshot, TABLE_PLAIN) \
    X(deadlock, TABLE_PLAIN) \
    X(stack, TABLE_PLAIN) \
    X(glimpse, TABLE_ESSENTIAL) \
    X(vm_option, TABLE_PLAIN) \
    X(bean_server, TABLE_PLAIN) \
    X(hooks, TABLE_PLAIN)
// clang-format on

#define DECLARE(name, kind) extern const NativeEntry name##_natives[];
#define LIST(name, kind) name##_natives,
#define KIND(name, kind) kind,

TABLES(DECLARE)
extern const TraitEntry jdk_traits[];

void natives_install(void) {
    static const NativeEntry *const tables[] = {TABLES(LIST) NULL};
    native_tables = tables;
    trait_table = jdk_traits;
    standard_input_share();
    linkage_install();
}

IN_IMAGE Misfits misfits;

// NULL if the JDK lacks it. The class is not loaded.
static const ClassFile *file_of(const char *name) {
    static Map files;
    uint64_t *known = map_slot(&files, handle_of(symbol_of(name)));
    Bytes content = {0};
    Symbol module = NULL;
    Error ignored; // a damaged class does not fit
    if (!*known && jdk_read_class(&vm.jdk, name, &content, &module, &ignored) == LOOKUP_FOUND)
        *known = handle_of(class_file_parse(content.items, content.count, &ignored));
    VECTOR_FREE(content);
    return handle_target((Handle)*known);
}

static bool fits(const NativeEntry *entry) {
    unsigned release = release_in_use();
    release |= file_of("java/util/concurrent/LinkedTransferQueue$DualNode") ? NEW_QUEUES : OLD_QUEUES;
    if ((entry->releases && !(entry->releases & release)) || strcmp(entry->class_name, ANY_CLASS) == 0) return true;
    const ClassFile *file = file_of(entry->class_name);
    for (unsigned i = 0; file && i < file->method_count; i++) {
        if (native_entry_names(entry, file->methods[i].name, file->methods[i].descriptor)) return true;
    }
    // A trimmed runtime may lack a whole module.
    return !file && !package_is_in_jdk(symbol_of_bytes(entry->class_name,
                                                       (size_t)(strrchr(entry->class_name, '/') - entry->class_name)));
}

void natives_find_misfits(void) {
    static const TableKind kinds[] = {TABLES(KIND)};
    for (size_t table = 0; table < COUNT_OF(kinds); table++) {
        for (const NativeEntry *entry = native_tables[table]; entry->class_name; entry++) {
            bool is_essential = entry->is_essential || kinds[table] == TABLE_ESSENTIAL;
            if ((!is_essential && kinds[table] != TABLE_POLICY) || fits(entry)) continue;
            *(is_essential ? &misfits.essential : &misfits.policy) =
                symbol_format("%s.%.*s", class_name_dotted(symbol_of(entry->class_name)),
                              (int)strcspn(entry->signature, "("), entry->signature);
        }
    }
}
