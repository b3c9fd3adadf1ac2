// Passes classes through the agents' transformers, and redefines them. The Java side is VmAgents.
#include "base/hash.h"
#include "runtime/classes/class_bytes.h"
#include "runtime/classes/editions.h"
#include "runtime/classes/transformation.h"
#include "runtime/native.h"

#define AGENTS "java/lang/VmAgents"
#define INSTRUMENTATION "sun/instrument/InstrumentationImpl"
#define DEFINITION "java/lang/instrument/ClassDefinition"

static Class *subject(const Call *call) { return class_of_mirror(argument_reference(call, 0)); }

static NativeStatus return_bytes(Call *call, Bytes *bytes) {
    Ref array = primitive_array_new('B', bytes->items, (int32_t)bytes->count);
    VECTOR_FREE(*bytes);
    return return_reference(call, array);
}

// Loading and initialising a class ask whether there is a transformer, and touch no cell for that.
static NativeStatus change_transformers(Call *call) {
    return editions_begin(call->thread) ? NATIVE_DECLINED : NATIVE_PENDING;
}

static NativeStatus add_transformer(Call *call) {
    if (change_transformers(call) == NATIVE_PENDING) return NATIVE_PENDING;
    transformation_admit(class_of(argument_reference(call, 1)));
    return NATIVE_DECLINED;
}

static NativeStatus note_no_transformers(Call *call) {
    (void)call;
    transformation_end();
    return NATIVE_DONE;
}

static NativeStatus ask(Call *call) { return call_instead(call, METHOD(INSTRUMENTATION, "transform")); }

static NativeStatus source_of(Call *call) {
    return return_reference(call, subject(call)->loader == LOADER_BOOT ? 0 : string_new(subject(call)->source));
}

static NativeStatus given_domain(Call *call) {
    return return_reference(call,
                            get_reference(argument_reference(call, 0), OFFSET("java/lang/Class", "protectionDomain")));
}

static NativeStatus read_unless_loaded(Call *call) {
    Symbol name = string_to_symbol(argument_reference(call, 0));
    Bytes bytes = {0};
    if (loader_find_loaded(LOADER_APPLICATION, name)) return return_reference(call, 0);
    return class_bytes_read(LOADER_APPLICATION, name, &bytes) ? return_bytes(call, &bytes) : NATIVE_PENDING;
}

// The transformers may have needed the class themselves.
static NativeStatus define_loaded(Call *call) {
    Definition definition = {.loader = built_in_loader_object(LOADER_APPLICATION),
                             .name = string_to_symbol(argument_reference(call, 0)),
                             .source = string_to_symbol(argument_reference(call, 1))};
    Ref bytes = argument_reference(call, 2);
    Class *class = loader_find_loaded(LOADER_APPLICATION, definition.name);
    if (!class) class = loader_define(call->thread, array_data(bytes), (size_t)array_length(bytes), definition);
    if (!class) return NATIVE_PENDING;
    transformation_note_shown(class);
    return return_reference(call, class_mirror(class));
}

// Holds the file that a retransformation starts from, unless that is the one that the class was defined from.
static Ref base_box(const Class *class) { return box_named(hash_pair(symbol_hash(SYMBOL("base file")), class->id)); }

static NativeStatus base(Call *call) {
    Ref box = base_box(subject(call));
    if (!access_begin(call->thread, box, ARRAY_DATA, CELL_SIZE, ACCESS_SYNCHRONISING)) return NATIVE_PENDING;
    if (box_get(box)) return return_reference(call, box_get(box));
    Bytes bytes = {0};
    return class_bytes_of(subject(call), &bytes) ? return_bytes(call, &bytes) : NATIVE_PENDING;
}

static NativeStatus set_base(Call *call) {
    Ref box = base_box(subject(call));
    if (!access_begin(call->thread, box, ARRAY_DATA, CELL_SIZE, ACCESS_SYNCHRONISING | ACCESS_WRITE))
        return NATIVE_PENDING;
    box_set(box, argument_reference(call, 1));
    return NATIVE_DONE;
}

static Class *edition_of(Thread *thread, Ref mirror, Ref bytes) {
    return edition_prepare(thread, class_of_mirror(mirror), array_data(bytes), (size_t)array_length(bytes));
}

static NativeStatus finish_showing(Call *call) {
    Class *class = subject(call);
    Ref bytes = argument_reference(call, 1);
    if (bytes && edition_changes_shape(class, array_data(bytes), (size_t)array_length(bytes))) {
        return completed(
            vm_unsupported("a transformer that changes the members of %s, %s", class_java_name(class),
                           class->in_jdk ? "a class of the JDK" : "and was added after the first thread or choice"));
    }
    Class *edition = bytes ? edition_of(call->thread, argument_reference(call, 0), bytes) : NULL;
    if (bytes && (!edition || !editions_begin(call->thread))) return NATIVE_PENDING;
    if (edition) edition_install(call->thread, edition);
    transformation_note_shown(class);
    return NATIVE_DONE;
}

static NativeStatus defined_class(Call *call) {
    return return_reference(call, get_reference(argument_reference(call, 0), OFFSET(DEFINITION, "mClass")));
}

static NativeStatus defined_file(Call *call) {
    return return_reference(call, get_reference(argument_reference(call, 0), OFFSET(DEFINITION, "mClassFile")));
}

static NativeStatus is_modifiable(Call *call) {
    return return_int(call, class_is_modifiable(class_of_mirror(argument_reference(call, 3))));
}

static NativeStatus require_modifiable(Call *call) {
    if (!argument_reference(call, 0)) return completed(throw_plain(call->thread, "java/lang/NullPointerException"));
    return completed(class_is_modifiable(subject(call)) ||
                     throw_plain(call->thread, "java/lang/instrument/UnmodifiableClassException"));
}

static NativeStatus prepare(Call *call) {
    return completed(edition_of(call->thread, argument_reference(call, 0), argument_reference(call, 1)));
}

// All have been prepared, so nothing can fail here.
static NativeStatus install(Call *call) {
    Ref mirrors = argument_reference(call, 0), files = argument_reference(call, 1);
    if (!editions_begin(call->thread)) return NATIVE_PENDING;
    for (int32_t i = 0; i < array_length(mirrors); i++) {
        Class *edition = edition_of(call->thread, array_reference(mirrors, i), array_reference(files, i));
        INVARIANT(edition);
        edition_install(call->thread, edition);
        if (transformation_is_on()) transformation_note_shown(edition->original);
    }
    return NATIVE_DONE;
}

const NativeEntry transformers_natives[] = {
    {"sun/instrument/TransformerManager", "addTransformer", add_transformer, .is_essential = true},
    {"sun/instrument/TransformerManager", "removeTransformer", change_transformers, .is_essential = true},
    {INSTRUMENTATION, "setHasTransformers", .redirect = AGENTS ".setHasTransformers"},
    {INSTRUMENTATION, "setHasRetransformableTransformers", .redirect = AGENTS ".setHasTransformers"},
    {INSTRUMENTATION, "retransformClasses0", .redirect = AGENTS ".retransform"},
    {INSTRUMENTATION, "redefineClasses0", .redirect = AGENTS ".redefine"},
    {INSTRUMENTATION, "isModifiableClass0", is_modifiable},
    {AGENTS, "noteNoTransformers", note_no_transformers},
    {AGENTS, "ask", ask},
    {AGENTS, "sourceOf", source_of},
    {AGENTS, "givenDomain", given_domain},
    {AGENTS, "readUnlessLoaded", read_unless_loaded},
    {AGENTS, "defineLoaded", define_loaded},
    {AGENTS, "base", base},
    {AGENTS, "setBase", set_base},
    {AGENTS, "finishShowing", finish_showing},
    {AGENTS, "definedClass", defined_class},
    {AGENTS, "definedFile", defined_file},
    {AGENTS, "requireModifiable", require_modifiable},
    {AGENTS, "prepare", prepare},
    {AGENTS, "install", install},
    {0},
};
