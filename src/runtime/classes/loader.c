#include "runtime/classes/loader.h"

#include "base/files.h"
#include "base/hash.h"
#include "base/map.h"
#include "base/text.h"
#include "classfile/built_in.h"
#include "runtime/classes/appended.h"
#include "runtime/classes/class_bytes.h"
#include "runtime/classes/class_layout.h"
#include "runtime/classes/mirror.h"
#include "runtime/classes/mocking.h"
#include "runtime/classes/modules.h"
#include "runtime/classes/resolve.h"
#include "runtime/classes/supertypes.h"
#include "runtime/classes/transformation.h"
#include "runtime/memory/guest_string.h"
#include "runtime/memory/object.h"
#include "runtime/threads/exception.h"
#include "runtime/threads/guard.h"

enum { MAX_ARRAY_DIMENSIONS = 255 };

static IN_IMAGE Map by_id = {.in_arena = true}; // dynamic and generated classes, to use again on other paths
static IN_IMAGE Map in_order = {.in_arena = true};
static IN_IMAGE Class *primitives['Z' - 'A' + 1];

static const char PAST_A_LIMIT[] = "", AWAITS_AGENTS[] = "agents";

// Why a class could not be had. No `error_class` means that it does not exist.
typedef struct {
    const char *error_class;
    Error reason;
    Symbol awaited, source; // with AWAITS_AGENTS: the class that the transformers must see first
} Failure;

static Class *fail(Failure *failure, const char *error_class) {
    failure->error_class = error_class;
    return NULL;
}

size_t loader_class_count(void) { return in_order.count; }
Class *loader_class_at(size_t index) { return handle_target((Handle)map_get(&in_order, index + 1)); }

static Class *class_new(Symbol name, LoaderId loader, uint64_t id) {
    Class *class = arena_allocate(sizeof *class);
    *class = (Class){.name = name, .loader = loader, .id = id};
    return class;
}

static Class *enlist(Class *class) {
    class->is_late = vm.phase >= PHASE_SEARCH;
    *map_slot(&in_order, in_order.count + 1) = handle_of(class);
    return class;
}

static bool fail_too_many_supertypes(const Class *class, Failure *failure) {
    failure->error_class = PAST_A_LIMIT;
    return error_set(&failure->reason, "more than %d supertypes, in %s", MAX_SUPERTYPES, class->name);
}

static bool check_supertypes(const Class *class, Failure *failure) {
    if (!class->in_jdk && supertypes_are_too_many(class)) return fail_too_many_supertypes(class, failure);
    failure->error_class = supertypes_objection(class, &failure->reason);
    return !failure->error_class;
}

static bool report(Thread *thread, const Failure *failure, bool is_catchable) {
    if (failure->error_class == PAST_A_LIMIT) return vm_unsupported("%s", failure->reason.text);
    return reject_class(thread, is_catchable, failure->error_class, failure->reason.text);
}

static const ClassFile *parse(const uint8_t *bytes, size_t size, Failure *failure) {
    if (!class_file_suits_release(bytes, size, vm.jdk.release, &failure->reason)) {
        failure->error_class = "java/lang/UnsupportedClassVersionError";
        return NULL;
    }
    const ClassFile *file = class_file_parse(bytes, size, &failure->reason);
    if (!file) failure->error_class = "java/lang/ClassFormatError";
    return file;
}

// Supertype 0 is the superclass, which only Object lacks; the interfaces follow.
static Symbol supertype_name(const ClassFile *file, unsigned index) {
    return index ? file->interfaces[index - 1] : file->super_name;
}

static void set_supertype(Class *class, unsigned index, Class *supertype) {
    if (index == 0) {
        class->super = supertype;
        return;
    }
    if (index == 1) class->interfaces = arena_allocate(class->file->interface_count * sizeof(Class *));
    class->interfaces[index - 1] = supertype;
    class->interface_count = (uint16_t)index;
}

static Class *load_built_in(LoaderId loader, Symbol name, Failure *failure);

static Class *define_built_in(Class *class, const uint8_t *bytes, size_t size, Failure *failure) {
    static Strings unfinished; // each waits for the next, its supertype
    class->file = parse(bytes, size, failure);
    if (!class->file) {
        Error cause = failure->reason;
        error_set(&failure->reason, "%s.class%s%s: %s", class->name, class->source ? " in " : "",
                  class->source ? class->source : "", cause.text);
        return NULL;
    }
    if (class->file->name != class->name) {
        error_set(&failure->reason, "%s (wrong name: %s)", class->name, class->file->name);
        return fail(failure, "java/lang/NoClassDefFoundError");
    }
    if (strings_contain(&unfinished, class->name)) {
        error_set(&failure->reason, "%s is its own supertype", class->name);
        return fail(failure, "java/lang/ClassCircularityError");
    }
    if (unfinished.count > MAX_SUPERTYPES) return fail_too_many_supertypes(class, failure), NULL;
    for (unsigned i = !class->file->super_name; i <= class->file->interface_count; i++) {
        VECTOR_PUSH(unfinished, class->name);
        Class *supertype = load_built_in(class->loader, supertype_name(class->file, i), failure);
        unfinished.count--;
        if (!supertype && failure->error_class) return NULL;
        if (!supertype) {
            error_set(&failure->reason, "%s", supertype_name(class->file, i));
            return fail(failure, "java/lang/NoClassDefFoundError");
        }
        if (supertype->is_dynamic && supertype->source) {
            error_set(&failure->reason, "a transformer that sees %s, which %s extends", supertype->name, class->name);
            return fail(failure, PAST_A_LIMIT);
        }
        class->needs_late_jar |= supertype->needs_late_jar;
        set_supertype(class, i, supertype);
    }
    if (!check_supertypes(class, failure)) return NULL;
    class_lay_out(class);
    loader_record(class->loader, class->name, class);
    return enlist(class);
}

static Class *built_in_class_new(Symbol name, LoaderId loader) {
    return class_new(name, loader, hash_pair(symbol_hash(name), loader));
}

static Class *load_from_jdk(LoaderId loader, Symbol name, Bytes *content, Failure *failure) {
    Symbol module = SYMBOL("java.base");
    const BuiltInClass *own = built_in_class(BUILT_IN_VM, name);
    if (own) bytes_append(content, own->bytes, own->size);
    Lookup lookup = own ? LOOKUP_FOUND : jdk_read_class(&vm.jdk, name, content, &module, &failure->reason);
    if (lookup == LOOKUP_FAILED) return fail(failure, "java/lang/ClassFormatError");
    LoaderId definer = LOADER_BOOT;
    if (lookup == LOOKUP_MISSING || !module_loader(module, &definer) || definer > loader) return NULL;
    Class *class = built_in_class_new(name, definer);
    class->module = module;
    class->in_jdk = class->is_trusted = true;
    return define_built_in(class, content->items, content->count, failure);
}

static Symbol module_holding(Symbol name) {
    const ProgramModule *module = program_module_holding(name);
    return module ? module->name : NULL;
}

static Class *load_from_program(LoaderId loader, Symbol name, Bytes *content, Failure *failure) {
    const BuiltInClass *own = loader == LOADER_APPLICATION ? built_in_class(BUILT_IN_API, name) : NULL;
    if (!own && loader == LOADER_APPLICATION) own = built_in_class(BUILT_IN_JUNIT, name);
    if (!own && loader == LOADER_APPLICATION) own = built_in_class(BUILT_IN_FUZZ, name);
    if (!own && loader == LOADER_APPLICATION) own = built_in_class(BUILT_IN_TRIALS, name);
    if (own) {
        Class *class = built_in_class_new(name, LOADER_APPLICATION);
        class->in_jdk = class->is_trusted = true;
        return define_built_in(class, own->bytes, own->size, failure);
    }
    AppendedSource source = {0};
    content->count = 0;
    Lookup lookup = class_bytes_find(loader, name, content, &source, &failure->reason);
    if (lookup == LOOKUP_FAILED) return fail(failure, "java/lang/ClassFormatError");
    if (lookup == LOOKUP_MISSING) return NULL;
    if (loader == LOADER_APPLICATION && transformation_takes_loading(name)) {
        failure->awaited = name;
        failure->source = source.path;
        return fail(failure, AWAITS_AGENTS);
    }
    Class *class = built_in_class_new(name, loader);
    class->source = source.path;
    class->module = loader == LOADER_APPLICATION ? module_holding(name) : NULL;
    class->is_trusted = loader == LOADER_BOOT;
    class->is_from_agent = source.is_appended;
    class->is_from_late_jar = class->needs_late_jar = source.is_late;
    return define_built_in(class, content->items, content->count, failure);
}

static const ClassFile *parse_once(const uint8_t *bytes, size_t size, Failure *failure);

// A class stays loaded when the search leaves the path on which its jar was added.
static Class *if_on_this_path(Class *class, Failure *failure) {
    if (LIKELY(!class->needs_late_jar)) return class;
    for (unsigned i = 0; i <= class->interface_count; i++) {
        Class *supertype = i ? class->interfaces[i - 1] : class->super;
        if (if_on_this_path(supertype, failure)) continue;
        if (!failure->error_class) error_set(&failure->reason, "%s", supertype->name);
        return fail(failure, failure->error_class ? failure->error_class : "java/lang/NoClassDefFoundError");
    }
    if (!class->is_from_late_jar) return class;
    Bytes content = {0};
    Lookup lookup = class_bytes_find(class->loader, class->name, &content, &(AppendedSource){0}, &failure->reason);
    const ClassFile *file = lookup == LOOKUP_FOUND ? parse_once(content.items, content.count, failure) : NULL;
    VECTOR_FREE(content);
    if (!file || file->content_hash == class->file->content_hash) return file ? class : NULL;
    error_set(&failure->reason, "agents that add different classes named %s on different paths", class->name);
    return fail(failure, PAST_A_LIMIT);
}

// The three loaders that the JDK makes delegate to their parents first, so C can stand in for their Java code.
static Class *load_built_in(LoaderId loader, Symbol name, Failure *failure) {
    for (LoaderId asked = loader + 1; asked-- > LOADER_BOOT;) {
        Class *class = loader_find_loaded(asked, name);
        if (class) return if_on_this_path(class, failure);
    }
    Bytes content = {0};
    Class *class = load_from_jdk(loader, name, &content, failure);
    if (!class && !failure->error_class) class = load_from_program(LOADER_BOOT, name, &content, failure);
    if (!class && !failure->error_class && loader == LOADER_APPLICATION)
        class = load_from_program(loader, name, &content, failure);
    VECTOR_FREE(content);
    return class;
}

Class *loader_known_class(const char *name) {
    if (name[0] == '[') {
        return loader_array_of(type_is_reference(name[1]) ? loader_known_class(descriptor_class_name(name + 1))
                                                          : loader_primitive(name[1]));
    }
    Failure failure = {0};
    Class *class = load_built_in(LOADER_APPLICATION, symbol_of(name), &failure);
    if (!class) fatal("the JDK lacks class %s %s", name, failure.reason.text);
    return class;
}

Field *loader_known_field(const char *class_name, const char *name) {
    Field *field = class_find_field(loader_known_class(class_name), symbol_of(name), NULL);
    if (!field) fatal("the JDK lacks field %s.%s", class_name, name);
    return field;
}

Method *loader_known_method(const char *class_name, const char *signature) {
    const char *descriptor = strchr(signature, '(');
    Symbol name = descriptor ? symbol_of_bytes(signature, (size_t)(descriptor - signature)) : symbol_of(signature);
    Method *method = class_find_method(loader_known_class(class_name), name, descriptor ? symbol_of(descriptor) : NULL);
    if (!method) fatal("the JDK lacks method %s.%s", class_name, signature);
    return method;
}

Class *loader_primitive(char type) {
    Class **class = &primitives[type - 'A'];
    if (*class) return *class;
    *class = built_in_class_new(type == 'V' ? SYMBOL("void") : descriptor_source_name(&type), LOADER_BOOT);
    (*class)->id = hash_pair((*class)->id, 'p'); // a class may be called "int" too
    (*class)->type = type;
    (*class)->access = ACC_PUBLIC | ACC_FINAL | ACC_ABSTRACT;
    (*class)->in_jdk = true;
    class_lay_out_synthetic(*class);
    return enlist(*class);
}

static Class *array_class_new(Class *element) {
    Class *class =
        class_new(symbol_format("[%s", class_descriptor(element)), element->loader, hash_pair(element->id, '['));
    class->type = '[';
    class->element = element;
    class->element_type = element->type;
    class->element_shift = (uint8_t)__builtin_ctz(type_size(element->type));
    class->access = (element->access & ACC_PUBLIC) | ACC_FINAL | ACC_ABSTRACT;
    class->in_jdk = element->in_jdk;
    class->is_dynamic = element->is_dynamic;
    class->super = CLASS("java/lang/Object");
    class->interface_count = 2;
    class->interfaces = arena_allocate(2 * sizeof(Class *));
    class->interfaces[0] = CLASS("java/lang/Cloneable");
    class->interfaces[1] = CLASS("java/io/Serializable");
    class_lay_out_synthetic(class);
    return enlist(class);
}

Class *loader_array_of(Class *element) {
    if (element->array_class) return element->array_class;
    if (!element->spare_array_class) element->spare_array_class = array_class_new(element);
    log_linking(element, &element->array_class, sizeof(Class *));
    element->array_class = element->spare_array_class;
    if (element->is_dynamic) mirror_attach(element->array_class, class_loader_object(element));
    return element->array_class;
}

static bool is_jdk_loader(Ref loader, Symbol name) {
    return loader && class_of(loader)->name == name && class_of(loader)->in_jdk;
}

LoaderId loader_id(Ref loader) {
    if (!loader) return LOADER_BOOT;
    if (is_jdk_loader(loader, SYMBOL("jdk/internal/loader/ClassLoaders$AppClassLoader"))) return LOADER_APPLICATION;
    if (is_jdk_loader(loader, SYMBOL("jdk/internal/loader/ClassLoaders$PlatformClassLoader"))) return LOADER_PLATFORM;
    uint32_t offset = OFFSET("java/lang/ClassLoader", "vm$loader");
    if (!get_int(loader, offset)) set_int(loader, offset, LOADER_APPLICATION + 1 + counter_next('L'));
    return get_int(loader, offset);
}

static void throw_missing(Thread *thread, Symbol name) {
    Ref cause = throwable_new(thread, "java/lang/ClassNotFoundException", class_name_dotted(name));
    Ref error = throwable_new(thread, "java/lang/NoClassDefFoundError", name);
    set_reference(error, OFFSET("java/lang/Throwable", "cause"), cause);
    throw_object(thread, error);
}

static Class *load_with(Thread *thread, LoaderId id, Ref loader, Symbol name, bool *missing);

static Class *load_array(Thread *thread, LoaderId id, Ref loader, Symbol name, bool *missing) {
    size_t dimensions = strspn(name, "["), length = symbol_length(name);
    const char *base = name + dimensions;
    Class *class = NULL;
    if (dimensions <= MAX_ARRAY_DIMENSIONS && length == dimensions + 1 && strchr("ZBCSIJFD", *base)) {
        class = loader_primitive(*base);
    } else if (dimensions <= MAX_ARRAY_DIMENSIONS && *base == 'L' && base[1] != '[' && name[length - 1] == ';') {
        class = load_with(thread, id, loader, symbol_of_bytes(base + 1, length - dimensions - 2), missing);
    } else if (missing) {
        *missing = true;
    } else {
        throw_missing(thread, name);
    }
    while (class && dimensions--) class = loader_array_of(class);
    return class;
}

static Class *load_with(Thread *thread, LoaderId id, Ref loader, Symbol name, bool *missing) {
    if (name[0] == '[') return load_array(thread, id, loader, name, missing);
    if (id > LOADER_APPLICATION) {
        Class *class = loader_find_loaded(id, name);
        if (class) return class;
        // Whichever thread needs the class first runs the loader's code, and the others then do not.
        if (!action_begin(thread, &(Action){ACTION_LINK, visible_if(!mocking_is_quiet(thread))})) return NULL;
        bool is_parallel = get_reference(loader, OFFSET("java/lang/ClassLoader", "parallelLockMap"));
        Slot arguments[] = {loader, string_new(class_name_dotted(name)), missing != NULL, is_parallel};
        thread_call(thread, METHOD("java/lang/VmLinker", "load"), arguments, FRAME_RETRY);
        return NULL;
    }
    Failure failure;
    failure.error_class = NULL;
    Class *class = load_built_in(id, name, &failure);
    // Another thread may define it through a Lookup.
    if (missing && (!class || class->is_dynamic) && !loader_begin_access(thread, id, name, false)) return NULL;
    if (class) return class;
    if (failure.error_class == AWAITS_AGENTS) {
        bool is_shown = transformation_is_on() && !transformation_is_running(thread);
        Slot arguments[] = {string_new(failure.awaited), string_new(failure.source), is_shown};
        thread_call(thread, METHOD("java/lang/VmAgents", "load"), arguments, FRAME_RETRY);
    } else if (!failure.error_class && missing) {
        *missing = true;
    } else if (!failure.error_class) {
        throw_missing(thread, name);
    } else if (!strcmp(failure.error_class, "java/lang/NoClassDefFoundError") && !strchr(failure.reason.text, ' ')) {
        throw_missing(thread, symbol_of(failure.reason.text));
    } else {
        report(thread, &failure, !strcmp(failure.error_class, "java/lang/NoClassDefFoundError"));
    }
    return NULL;
}

Class *loader_load(Thread *thread, Ref loader, Symbol name, bool *missing) {
    return load_with(thread, loader_id(loader), loader, name, missing);
}

// A hidden class has no binding, so only it and the classes made for it know it by name.
static Class *own_class(const Class *context, Symbol name) {
    for (; context; context = context->host) {
        if (context->file && context->file->name == name) return class_original(handle_target(handle_of(context)));
    }
    return NULL;
}

Class *loader_resolve(Thread *thread, const Class *context, Symbol name) {
    Class *class = own_class(context, name);
    if (class) return class;
    Ref loader = context->loader > LOADER_APPLICATION ? class_loader_object(context) : 0;
    return load_with(thread, context->loader, loader, name, NULL);
}

Class *loader_peek(const Class *context, Symbol name) {
    Class *class = own_class(context, name);
    if (class) return class;
    bool is_built_in = context->loader <= LOADER_APPLICATION;
    if (!is_built_in && !text_starts_with(name, "java/")) return loader_find_loaded(context->loader, name);
    Failure failure = {0};
    return load_built_in(is_built_in ? context->loader : LOADER_PLATFORM, name, &failure);
}

Class *loader_resolve_type(Thread *thread, const Class *context, const char *descriptor) {
    if (!type_is_reference(*descriptor)) return loader_primitive(*descriptor);
    return loader_resolve(thread, context, descriptor_class_name(descriptor));
}

// A definition may be retried, and is repeated on every path, so the parse is kept.
static const ClassFile *parse_once(const uint8_t *bytes, size_t size, Failure *failure) {
    static Map parsed;
    uint64_t *slot = map_slot(&parsed, hash_bytes(bytes, size) | 1);
    if (!*slot) *slot = handle_of(parse(bytes, size, failure));
    return handle_target((Handle)*slot);
}

const ClassFile *loader_parse(Thread *thread, const uint8_t *bytes, size_t size) {
    Failure failure = {0};
    const ClassFile *file = parse_once(bytes, size, &failure);
    if (!file && thread) report(thread, &failure, true);
    return file;
}

static bool resolve_supertypes(Thread *thread, Class *draft, Ref loader) {
    for (unsigned i = !draft->file->super_name; i <= draft->file->interface_count; i++) {
        Symbol name = supertype_name(draft->file, i);
        if (name == draft->file->name && !draft->is_hidden) {
            return throw_new(thread, "java/lang/ClassCircularityError", "%s", name);
        }
        Class *supertype = own_class(draft->host, name);
        if (!supertype) supertype = load_with(thread, draft->loader, loader, name, NULL);
        if (!supertype) return false;
        set_supertype(draft, i, supertype);
        draft->id = hash_pair(draft->id, supertype->id);
    }
    Failure failure = {0};
    return check_supertypes(draft, &failure) || report(thread, &failure, draft->is_dynamic);
}

// Backtracking has unlinked any earlier class with this id, so it serves again.
static Class *realise(Class *draft, Ref loader) {
    if (draft->is_hidden) draft->name = symbol_format("%s+0x%016llx", draft->name, (unsigned long long)draft->id >> 16);
    Class *class = handle_target((Handle)map_get(&by_id, draft->id | 1));
    if (!class) {
        class = enlist(arena_copy(draft, sizeof *draft));
        class_lay_out(class);
        *map_slot(&by_id, class->id | 1) = handle_of(class);
    }
    if (class->is_dynamic) mirror_attach(class, loader);
    return class;
}

static bool may_define(Thread *thread, LoaderId loader, Symbol name, bool is_hidden) {
    if (loader > LOADER_PLATFORM && text_starts_with(name, "java/")) {
        Symbol package = symbol_of_bytes(name, (size_t)(strrchr(name, '/') - name));
        return throw_new(thread, "java/lang/SecurityException", "Prohibited package name: %s",
                         class_name_dotted(package));
    }
    if (is_hidden) return true;
    if (!loader_begin_access(thread, loader, name, true)) return false;
    if (!loader_find_loaded(loader, name)) return loader_may_record(thread, loader, name, NULL);
    return throw_new(thread, "java/lang/LinkageError", "attempted duplicate class definition for %s",
                     class_name_dotted(name));
}

Class *loader_define(Thread *thread, const uint8_t *bytes, size_t size, Definition definition) {
    const ClassFile *file = loader_parse(thread, bytes, size);
    if (!file) return NULL;
    if (definition.name && !definition.is_hidden && definition.name != file->name) {
        return throw_new(thread, "java/lang/NoClassDefFoundError", "%s (wrong name: %s)", definition.name, file->name),
               NULL;
    }
    LoaderId loader = loader_id(definition.loader);
    if (!may_define(thread, loader, file->name, definition.is_hidden)) return NULL;
    bool is_reflective = is_jdk_loader(definition.loader, SYMBOL("jdk/internal/reflect/DelegatingClassLoader"));
    Class draft = {
        .name = definition.name ? definition.name : file->name,
        .file = file,
        .host = definition.host,
        .id = hash_pair(hash_pair(file->content_hash, loader), definition.host ? definition.host->id : 0),
        .loader = loader,
        .in_jdk = loader == LOADER_BOOT,
        .is_trusted = loader == LOADER_BOOT || is_reflective,
        .is_hidden = definition.is_hidden,
        .is_dynamic = !definition.source || phase_backtracks(),
        .is_from_agent = definition.source != NULL,
        .source = definition.source,
        .module = definition.source ? module_holding(file->name) : NULL,
    };
    if (!resolve_supertypes(thread, &draft, definition.loader)) return NULL;
    if (definition.is_hidden) draft.id = hash_pair(draft.id, counter_next('H'));
    Class *class = realise(&draft, definition.loader);
    if (definition.is_hidden) return class;
    loader_record(loader, class->name, class);
    if (!phase_is_boot()) class_bytes_keep(file, bytes, size);
    return class;
}

Class *loader_define_generated(Thread *thread, Class *host, const Bytes *bytes) {
    Failure failure = {0};
    const ClassFile *file = parse_once(bytes->items, bytes->count, &failure);
    if (!file) return report(thread, &failure, host->is_dynamic), NULL;
    Class draft = {
        .name = file->name,
        .file = file,
        .host = host,
        .module = host->module,
        .source = host->source,
        .id = hash_pair(host->id, symbol_hash(file->name)),
        .loader = host->loader,
        .in_jdk = host->in_jdk,
        .is_trusted = true,
        .is_hidden = true,
        .is_dynamic = host->is_dynamic,
    };
    Ref loader = host->is_dynamic ? class_loader_object(host) : 0;
    return resolve_supertypes(thread, &draft, loader) ? realise(&draft, loader) : NULL;
}
