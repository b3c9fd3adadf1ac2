// What an agent can ask about classes and objects.
#include "classfile/built_in.h"
#include "runtime/classes/initialise.h"
#include "runtime/native.h"

#define INSTRUMENTATION "sun/instrument/InstrumentationImpl"

// As on a 64-bit HotSpot with compressed pointers.
enum { OBJECT_HEADER = 12, ARRAY_HEADER = 16, ALIGNMENT = 8 };

// What the search has loaded for other paths does not count, so there a class counts once it is initialised.
static bool counts_as_loaded(const Class *class) {
    const Class *base = class;
    while (base->element) base = base->element;
    if (class_is_primitive(class) || base->is_hidden || built_in_class(BUILT_IN_VM, base->name)) return false;
    if (base->is_dynamic) return class == base && loader_find_loaded(class->loader, class->name) == class;
    return !class->is_late || (class == base && class_is_ready(class));
}

static int compare_ids(const void *first, const void *second) {
    uint64_t one = (*(Class *const *)first)->id, other = (*(Class *const *)second)->id;
    return (one > other) - (one < other);
}

// A built-in loader finds its parents' classes without a record of that.
static bool is_known_to(LoaderId loader, const Class *class) {
    return loader <= LOADER_APPLICATION ? class->loader <= loader : loader_find_loaded(loader, class->name) == class;
}

static NativeStatus list_classes(Call *call) {
    bool wants_all = call->method->name == SYMBOL("getAllLoadedClasses0");
    if (!action_begin(call->thread, &(Action){ACTION_INSPECT, VISIBLE_ALWAYS})) return NATIVE_PENDING;
    LoaderId loader = wants_all ? LOADER_BOOT : loader_id(argument_reference(call, 3));
    VECTOR(Class *) classes = {0};
    for (size_t i = 0; i < loader_class_count(); i++) {
        Class *class = loader_class_at(i);
        if (counts_as_loaded(class) && (wants_all || is_known_to(loader, class))) VECTOR_PUSH(classes, class);
    }
    if (classes.count) qsort(classes.items, classes.count, sizeof(Class *), compare_ids);
    Ref mirrors = array_new(CLASS("[Ljava/lang/Class;"), (int32_t)classes.count);
    for (size_t i = 0; i < classes.count; i++) set_element(mirrors, (int32_t)i, class_mirror(classes.items[i]));
    VECTOR_FREE(classes);
    return return_reference(call, mirrors);
}

static NativeStatus size_of(Call *call) {
    Ref object = argument_reference(call, 3);
    const Class *class = class_of(object);
    int64_t size =
        class_is_array(class) ? ARRAY_HEADER + ((int64_t)array_length(object) << class->element_shift) : OBJECT_HEADER;
    for (; class; class = class->super) {
        for (unsigned i = 0; i < class->field_count; i++) {
            const Field *field = &class->fields[i];
            if (field->member && !(field->access & ACC_STATIC)) size += type_size(field->descriptor[0]);
        }
    }
    return return_long(call, (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT);
}

const NativeEntry agent_inspection_natives[] = {
    {INSTRUMENTATION, "getAllLoadedClasses0", list_classes},
    {INSTRUMENTATION, "getInitiatedClasses0", list_classes},
    {INSTRUMENTATION, "getObjectSize0", size_of},
    {0},
};
