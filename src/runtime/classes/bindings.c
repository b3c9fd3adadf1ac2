#include "runtime/classes/bindings.h"

#include "base/files.h"
#include "base/hash.h"
#include "base/map.h"
#include "runtime/classes/loader.h"
#include "runtime/memory/access.h"
#include "runtime/threads/exception.h"

// Bindings that must agree form a ring. Backtracking resets both members.
typedef struct Binding {
    Class *class;
    struct Binding *next;
} Binding;

static IN_IMAGE Map bindings = {.in_arena = true};

static uint64_t binding_key(LoaderId loader, Symbol name) { return (uint64_t)loader << 32 | handle_of(name); }

static Binding *binding(LoaderId loader, Symbol name) {
    uint64_t *slot = map_slot(&bindings, binding_key(loader, name));
    if (!*slot) {
        Binding *fresh = arena_allocate(sizeof *fresh);
        fresh->next = fresh;
        *slot = handle_of(fresh);
    }
    return handle_target((Handle)*slot);
}

Class *loader_find_loaded(LoaderId loader, Symbol name) {
    const Binding *bound = handle_target((Handle)map_get(&bindings, binding_key(loader, name)));
    return bound ? bound->class : NULL;
}

static const Class *agreed_class(const Binding *start) {
    const Binding *member = start;
    while (!member->class && member->next != start) member = member->next;
    return member->class;
}

static bool throw_violation(Thread *thread, Symbol name) {
    return throw_new(thread, "java/lang/LinkageError",
                     "loader constraint violation: two loaders have different Class objects for the type %s",
                     class_name_dotted(name));
}

bool loader_may_record(Thread *thread, LoaderId loader, Symbol name, const Class *class) {
    const Class *agreed = agreed_class(binding(loader, name));
    return !agreed || agreed == class || throw_violation(thread, name);
}

// Stands in the guest's state for what the program has bound to the name.
static Ref name_cell(Symbol name) { return named_cell(CLASS("[J"), hash_pair('B', symbol_hash(name))); }

bool loader_begin_access(Thread *thread, LoaderId loader, Symbol name, bool binds) {
    return loader < LOADER_APPLICATION || !action_has_threads() ||
           access_begin(thread, name_cell(name), ARRAY_DATA, CELL_SIZE,
                        ACCESS_SYNCHRONISING | (binds ? ACCESS_WRITE : 0));
}

void loader_record(LoaderId loader, Symbol name, Class *class) {
    Binding *bound = binding(loader, name);
    if (loader > LOADER_APPLICATION && !bound->class && phase_backtracks()) {
        Ref cell = name_cell(name);
        set_primitive(cell, ARRAY_DATA, sizeof(uint64_t), get_long(cell, ARRAY_DATA) + hash_pair(loader, class->id));
    }
    if (class->is_dynamic || loader > LOADER_APPLICATION) undo_log_host(&bound->class, sizeof(Class *));
    bound->class = class;
}

// A built-in loader binds only what it defines, so its answer is found at the definer.
static Binding *binding_seen_by(const Class *context, Symbol name) {
    const Class *class = context->loader <= LOADER_APPLICATION ? loader_peek(context, name) : NULL;
    return binding(class ? class->loader : context->loader, name);
}

static bool tie(Binding *first, Binding *second) {
    const Class *one = agreed_class(first), *other = agreed_class(second);
    if (one && other) return one == other;
    for (const Binding *member = first->next; member != second; member = member->next) {
        if (member != first) continue;
        Binding *after_first = first->next;
        UNDOABLE_SET(first->next, second->next);
        UNDOABLE_SET(second->next, after_first);
        break;
    }
    return true;
}

bool loaders_constrain(Thread *thread, const Class *first, const Class *second, Symbol descriptor) {
    // The built-in loaders ask their parents first, so they never disagree.
    if (first->loader == second->loader) return true;
    if (first->loader <= LOADER_APPLICATION && second->loader <= LOADER_APPLICATION) return true;
    for (const char *type = descriptor; (type = strchr(type, 'L')); type = descriptor_skip(type)) {
        Symbol name = descriptor_class_name(type);
        if (text_starts_with(name, "java/")) continue; // only the JDK may define these
        if (!tie(binding_seen_by(first, name), binding_seen_by(second, name))) return throw_violation(thread, name);
    }
    return true;
}
