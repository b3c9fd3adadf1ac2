#include "runtime/classes/class_layout.h"

#include "base/hash.h"
#include "runtime/classes/annotations.h"
#include "runtime/classes/loader.h"
#include "runtime/memory/object.h"

static IN_IMAGE size_t method_count;

size_t class_layout_method_count(void) { return method_count; }

// Fields that the machine keeps in the JDK's objects. One that the JDK declares itself is not added.
static const struct {
    const char *class_name, *name, *descriptor;
} added_fields[] = {
    {"java/lang/AssertionError", "vm$caught", "I"},
    {"java/lang/Class", "vm$class", "I"},
    {"java/lang/Class", "protectionDomain", "Ljava/security/ProtectionDomain;"},
    {"java/lang/Class", "signers", "[Ljava/lang/Object;"},
    {"java/lang/ClassLoader", "vm$loader", "I"},
    {"java/lang/Thread", "vm$thread", "I"},
    {"java/lang/Throwable", "vm$trace", "J"},
    {"java/util/Random", "vm$seed", "I"},
    {"java/util/SplittableRandom", "vm$seed", "I"},
    {"jdk/internal/util/random/RandomSupport$AbstractSplittableWithBrineGenerator", "vm$seed", "I"},
    {"jdk/random/Xoroshiro128PlusPlus", "vm$seed", "I"},
    {"jdk/random/Xoshiro256PlusPlus", "vm$seed", "I"},
    {"jdk/internal/random/Xoroshiro128PlusPlus", "vm$seed", "I"},
    {"jdk/internal/random/Xoshiro256PlusPlus", "vm$seed", "I"},
    {"java/lang/invoke/MemberName", "vm$member", "I"},
};

// Each only remembers what could be worked out again, is private to the machine, or is a stack trace.
static const struct {
    const char *class_name, *name;
} cache_fields[] = {
    {"java/lang/String", "hash"},     {"java/lang/String", "hashIsZero"}, {"java/lang/Class", "vm$class"},
    {"java/lang/Class", "name"},      {"java/lang/Class", "packageName"}, {"java/lang/Throwable", "backtrace"},
    {"java/lang/Throwable", "depth"}, {"java/lang/Enum", "hash"},         {"java/lang/invoke/MemberName", "vm$member"},
};

static bool is_cache_field(const Class *class, const Field *field) {
    // A constant is written once, when its class is initialised, and always with the same value.
    if (field->member && field->member->constant_value && field->access & ACC_FINAL) return true;
    for (size_t i = 0; class->loader == LOADER_BOOT && i < COUNT_OF(cache_fields); i++) {
        if (!strcmp(cache_fields[i].name, field->name) && !strcmp(cache_fields[i].class_name, class->name)) return true;
    }
    return false;
}

static void make_fields(Class *class) {
    const ClassFile *file = class->file;
    size_t room = file->field_count;
    for (size_t i = 0; i < COUNT_OF(added_fields); i++) room += !strcmp(added_fields[i].class_name, class->name);
    class->fields = arena_allocate(room * sizeof(Field));
    for (const Member *member = file->fields; class->field_count < file->field_count; member++) {
        class->fields[class->field_count++] = (Field){.owner = class,
                                                      .member = member,
                                                      .name = member->name,
                                                      .descriptor = member->descriptor,
                                                      .access = member->access};
    }
    for (size_t i = 0; room > file->field_count && i < COUNT_OF(added_fields); i++) {
        if (strcmp(added_fields[i].class_name, class->name) != 0) continue;
        Symbol name = symbol_of(added_fields[i].name);
        if (class_declared_field(class, name, NULL)) continue;
        class->fields[class->field_count++] = (Field){
            .owner = class, .name = name, .descriptor = symbol_of(added_fields[i].descriptor), .access = ACC_PRIVATE};
    }
    for (Field *field = class->fields; field < class->fields + class->field_count; field++) {
        field->is_cache = is_cache_field(class, field);
        field->is_filtered = field_is_filtered(field);
        vm.has_filtered_references |= field->is_filtered && type_is_reference(field->descriptor[0]);
    }
}

static bool belongs(const Field *field, bool statics) { return !!(field->access & ACC_STATIC) == statics; }

// A cache field and a volatile one get a whole cell, so that what is said of the cell is true of them alone.
static unsigned room_for(const Field *field) {
    unsigned size = type_size(field->descriptor[0]);
    return size < CELL_SIZE && (field->is_cache || field->is_filtered || field->access & ACC_VOLATILE) ? CELL_SIZE
                                                                                                       : size;
}

static Layout lay_out(Class *class, const Layout *base, bool statics) {
    uint32_t end = base->size;
    for (unsigned size = 8; size; size /= 2) {
        for (Field *field = class->fields; field < class->fields + class->field_count; field++) {
            if (!belongs(field, statics) || room_for(field) != size) continue;
            field->offset = end;
            end += size;
        }
    }
    if (end == base->size) return *base;
    Layout layout = {.size = (end + 7) & ~7U};
    uint8_t *cells = arena_allocate(layout.size / CELL_SIZE);
    memcpy(cells, base->cells, base->size / CELL_SIZE);
    for (const Field *field = class->fields; field < class->fields + class->field_count; field++) {
        if (!belongs(field, statics)) continue;
        unsigned kind = (type_is_reference(field->descriptor[0]) ? CELL_REFERENCE : 0) |
                        (field->is_cache ? CELL_CACHE : 0) | (field->is_filtered ? CELL_CACHE | CELL_SCHEDULED : 0);
        memset(cells + field->offset / CELL_SIZE, (int)kind, (room_for(field) + CELL_SIZE - 1) / CELL_SIZE);
    }
    for (uint32_t i = 0; i < layout.size / CELL_SIZE; i++) layout.reference_count += cells[i] & CELL_REFERENCE;
    uint32_t *references = arena_allocate(layout.reference_count * sizeof *references);
    layout.cells = cells;
    layout.references = references;
    for (uint32_t i = 0; i < layout.size / CELL_SIZE; i++) {
        if (cells[i] & CELL_REFERENCE) *references++ = i * CELL_SIZE;
    }
    return layout;
}

void class_make_methods(Class *class) {
    const ClassFile *file = class->file;
    class->method_count = file->method_count;
    method_count += file->method_count;
    class->methods = arena_allocate(file->method_count * sizeof(Method));
    for (unsigned i = 0; i < file->method_count; i++) {
        const Member *member = &file->methods[i];
        class->methods[i] = (Method){
            .owner = class,
            .member = member,
            .name = member->name,
            .descriptor = member->descriptor,
            .id = hash_pair(class->id, i),
            .access = member->access,
            .argument_slots =
                (uint16_t)(descriptor_parameter_slots(member->descriptor) + !(member->access & ACC_STATIC)),
            .inherited_sections = class->in_jdk ? FRAME_SECTION | FRAME_COMMUTES : 0,
        };
    }
}

static void add_interface(Class *class, Class *interface) {
    for (unsigned i = 0; i < class->all_interface_count; i++) {
        if (class->all_interfaces[i] == interface) return;
    }
    class->all_interfaces[class->all_interface_count++] = interface;
}

static void gather_supertypes(Class *class) {
    const Class *super = class->super;
    class->depth = super ? super->depth + 1 : 0;
    class->ancestors = arena_allocate((class->depth + 1U) * sizeof(Class *));
    if (super) memcpy(class->ancestors, super->ancestors, class->depth * sizeof(Class *));
    class->ancestors[class->depth] = class;

    size_t room = super ? super->all_interface_count : 0;
    for (unsigned i = 0; i < class->interface_count; i++) room += 1U + class->interfaces[i]->all_interface_count;
    class->all_interfaces = arena_allocate(room * sizeof(Class *));
    for (unsigned i = 0; i < class->interface_count; i++) {
        Class *direct = class->interfaces[i];
        add_interface(class, direct);
        for (unsigned j = 0; j < direct->all_interface_count; j++) add_interface(class, direct->all_interfaces[j]);
    }
    class->own_interface_count = class->all_interface_count;
    for (unsigned i = 0; super && i < super->all_interface_count; i++) add_interface(class, super->all_interfaces[i]);
}

static IN_IMAGE Layout bare_object, bare_statics;

static void make_bare_layouts(void) {
    if (bare_object.size) return;
    uint8_t *cells = arena_allocate(STATICS_START / CELL_SIZE);
    cells[STATICS_READY / CELL_SIZE] = CELL_CACHE; // STATICS_PROGRESS tells all that matters of it
    bare_object = (Layout){.cells = cells, .size = HEADER_SIZE};
    bare_statics = (Layout){.cells = cells, .size = STATICS_START};
}

static void make_statics(Class *class) {
    class->statics = object_new_permanent(class, class->statics_layout.size, hash_pair(class->id, 's'));
    header_of(class->statics)->flags |= OBJECT_STATICS;
}

static char reference_strength(const Class *class) {
    if (class->name == SYMBOL("java/lang/ref/SoftReference")) return 'S';
    if (class->name == SYMBOL("java/lang/ref/WeakReference")) return 'W';
    if (class->name == SYMBOL("java/lang/ref/PhantomReference")) return 'P';
    if (!class->super) return 0;
    return class->super->reference_strength;
}

void class_lay_out(Class *class) {
    make_bare_layouts();
    class->type = 'L';
    class->access = class->file->access;
    class->reference_strength = reference_strength(class);
    class->resolved = arena_allocate(class->file->constant_count * sizeof(void *));
    gather_supertypes(class);
    class_check_settings(class);
    make_fields(class);
    class_make_methods(class);
    class->layout = lay_out(class, class->super ? &class->super->layout : &bare_object, false);
    class->statics_layout = lay_out(class, &bare_statics, true);
    make_statics(class);
}

void class_lay_out_synthetic(Class *class) {
    make_bare_layouts();
    gather_supertypes(class);
    class->layout = bare_object;
    class->statics_layout = bare_statics;
    class->statics = CLASS("java/lang/Object")->statics; // it has none of its own, and is as ready as Object
}
