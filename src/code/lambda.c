// Stands in for LambdaMetafactory: a class whose fields are the captured values, and whose methods forward to the
// implementation.
#include "classfile/descriptor.h"
#include "code/call_site.h"

#include <string.h>

#define OBJECT "java/lang/Object"
#define STRING_TYPE "Ljava/lang/String;"

enum { FLAG_SERIALIZABLE = 1, FLAG_MARKERS = 2, FLAG_BRIDGES = 4 };

// A run of the bootstrap's arguments.
typedef struct {
    uint32_t first, count;
} Arguments;

typedef struct {
    const CallSite *site;
    Symbol interface_type, dynamic_type; // the interface's method, erased and as this site instantiates it
    const Constant *handle;
    MemberReference implementation;
    Symbol handle_type; // the implementation's descriptor, with its receiver or the class that it constructs
    Arguments markers, bridges;
    bool is_serializable;
} Lambda;

static Symbol type_at(const char *type) { return symbol_of_bytes(type, (size_t)(descriptor_skip(type) - type)); }

static unsigned parameter_count(const char *descriptor) {
    unsigned count = 0;
    for (const char *type = descriptor + 1; *type != ')'; type = descriptor_skip(type)) count++;
    return count;
}

// The primitive that a reference type boxes, or 0.
static char unboxed_letter(const char *type) {
    for (const char *letter = "ZBCSIJFD"; *letter; letter++) {
        if (strcmp(descriptor_class_name(type), wrapper_class(*letter)) == 0) return *letter;
    }
    return 0;
}

static void widen(Assembler *assembler, char from, char to) {
    static const char order[] = "IJFD"; // as the conversions are numbered, each kind to the three others
    const char *source = strchr(order, from), *target = strchr(order, to);
    long row = source ? source - order : 0, column = target ? target - order : 0;
    if (row != column) assemble(assembler, (uint8_t)(BC_I2L + 3 * row + column - (column > row)));
}

static void cast(Assembler *assembler, Symbol from, Symbol to) {
    if (from != to && to != SYMBOL(OBJECT)) assemble_class(assembler, BC_CHECKCAST, to);
}

static void unbox(Assembler *assembler, const char *type, char to) {
    char boxed = unboxed_letter(type), held = to;
    if (boxed == 'C' || boxed == 'Z') held = boxed;
    bool is_number = held != 'C' && held != 'Z';
    Symbol owner = symbol_of(is_number ? "java/lang/Number" : wrapper_class(held));
    if (!boxed || !is_number) cast(assembler, descriptor_class_name(type), owner);
    Symbol getter = symbol_format("%sValue", descriptor_source_name((char[]){held, 0}));
    assemble_member(assembler, BC_INVOKEVIRTUAL, owner, getter, symbol_format("()%c", held));
    widen(assembler, held, to);
}

// Converts the top of the stack as the JDK does. A reference must first prove to be of the type `functional`.
static void convert(Assembler *assembler, const char *from, const char *to, const char *functional) {
    if (!type_is_reference(*from) && !type_is_reference(*to)) {
        widen(assembler, *from, *to);
    } else if (!type_is_reference(*from)) {
        char boxed = unboxed_letter(to);
        if (!boxed) boxed = *from;
        widen(assembler, *from, boxed);
        assemble_box(assembler, &boxed);
        cast(assembler, symbol_of(wrapper_class(boxed)), descriptor_class_name(to));
    } else {
        const char *source = type_is_reference(*functional) ? functional : from;
        cast(assembler, descriptor_class_name(from), descriptor_class_name(source));
        if (type_is_reference(*to)) {
            cast(assembler, descriptor_class_name(source), descriptor_class_name(to));
        } else {
            unbox(assembler, source, *to);
        }
    }
}

static Symbol capture_name(unsigned index) { return symbol_format("arg$%u", index + 1); }

static void load_capture(const CallSite *site, unsigned index, const char *type) {
    assemble(site->assembler, BC_ALOAD_0);
    assemble_member(site->assembler, BC_GETFIELD, site->class_name, capture_name(index), type_at(type));
}

static void call_implementation(const Lambda *lambda) {
    static const uint8_t opcodes[] = {
        [REF_INVOKE_VIRTUAL] = BC_INVOKEVIRTUAL,     [REF_INVOKE_STATIC] = BC_INVOKESTATIC,
        [REF_INVOKE_SPECIAL] = BC_INVOKESPECIAL,     [REF_NEW_INVOKE_SPECIAL] = BC_INVOKESPECIAL,
        [REF_INVOKE_INTERFACE] = BC_INVOKEINTERFACE,
    };
    const CallSite *site = lambda->site;
    assemble_reference(site->assembler, opcodes[lambda->handle->reference_kind],
                       site->host->constants[lambda->handle->first].tag, lambda->implementation);
}

// Gives the handle's first parameter that is not captured, or NULL if the captured values do not suit it.
static const char *load_captures(const Lambda *lambda) {
    const CallSite *site = lambda->site;
    const char *parameter = lambda->handle_type + 1;
    unsigned index = 0;
    for (const char *type = site->descriptor + 1; *type != ')'; type = descriptor_skip(type)) {
        load_capture(site, index++, type);
        if (type_is_reference(*type) && type_is_reference(*parameter)) {
            // Nothing else checks that the site's type is the parameter's or a subclass.
            cast(site->assembler, descriptor_class_name(type), descriptor_class_name(parameter));
        } else if (*type != *parameter) {
            return NULL;
        }
        parameter = descriptor_skip(parameter);
    }
    return parameter;
}

static bool generate_forwarder(const Lambda *lambda, Symbol descriptor) {
    const CallSite *site = lambda->site;
    Assembler *assembler = site->assembler;
    const char *result = descriptor_result(descriptor), *produced = descriptor_result(lambda->handle_type);
    unsigned arity = parameter_count(descriptor), local = 1;
    if (arity != parameter_count(lambda->dynamic_type) || (*produced == 'V' && *result != 'V') ||
        arity + parameter_count(site->descriptor) != parameter_count(lambda->handle_type)) {
        return false;
    }
    assembler_begin_method(assembler, ACC_PUBLIC, site->name, descriptor);
    if (lambda->handle->reference_kind == REF_NEW_INVOKE_SPECIAL) {
        assemble_class(assembler, BC_NEW, lambda->implementation.class_name);
        assemble(assembler, BC_DUP);
    }
    const char *parameter = load_captures(lambda), *functional = lambda->dynamic_type + 1;
    if (!parameter) return false;
    for (const char *type = descriptor + 1; *type != ')'; type = descriptor_skip(type)) {
        assemble_load(assembler, type, local);
        convert(assembler, type, parameter, functional);
        local += type_slots(*type);
        parameter = descriptor_skip(parameter);
        functional = descriptor_skip(functional);
    }
    call_implementation(lambda);
    if (*result != 'V') convert(assembler, produced, result, result);
    assemble_return(assembler, result);
    assembler_end_method(assembler, descriptor_parameter_slots(lambda->handle_type) + 3);
    return true;
}

// The constructor leaves out the call of Object's, which does nothing.
static void generate_construction(const CallSite *site) {
    Assembler *assembler = site->assembler;
    int parameters_length = (int)(descriptor_result(site->descriptor) - site->descriptor);
    Symbol constructor = symbol_format("%.*sV", parameters_length, site->descriptor);
    unsigned index = 0, local = 1;
    assembler_begin_method(assembler, ACC_PRIVATE, "<init>", constructor);
    for (const char *type = site->descriptor + 1; *type != ')'; type = descriptor_skip(type), index++) {
        assembler_field(assembler, ACC_PRIVATE | ACC_FINAL, capture_name(index), type_at(type));
        assemble(assembler, BC_ALOAD_0);
        assemble_load(assembler, type, local);
        assemble_member(assembler, BC_PUTFIELD, site->class_name, capture_name(index), type_at(type));
        local += type_slots(*type);
    }
    assemble(assembler, BC_RETURN);
    assembler_end_method(assembler, 3);

    site_begin_entry(site);
    assemble_class(assembler, BC_NEW, site->class_name);
    assemble(assembler, BC_DUP);
    local = 0;
    for (const char *type = site->descriptor + 1; *type != ')'; type = descriptor_skip(type)) {
        assemble_load(assembler, type, local);
        local += type_slots(*type);
    }
    assemble_member(assembler, BC_INVOKESPECIAL, site->class_name, "<init>", constructor);
    assemble(assembler, BC_ARETURN);
    assembler_end_method(assembler, local + 2);
}

static Symbol interface_name(const CallSite *site) {
    return descriptor_class_name(descriptor_result(site->descriptor));
}

static void generate_write_replace(const Lambda *lambda) {
    const CallSite *site = lambda->site;
    Assembler *assembler = site->assembler;
    assembler_begin_method(assembler, ACC_PRIVATE | ACC_FINAL, "writeReplace", "()L" OBJECT ";");
    assemble_class(assembler, BC_NEW, "java/lang/invoke/SerializedLambda");
    assemble(assembler, BC_DUP);
    assemble_class(assembler, BC_LDC_W, site->host->name);
    assemble_string(assembler, interface_name(site));
    assemble_string(assembler, site->name);
    assemble_string(assembler, lambda->interface_type);
    assemble_int(assembler, lambda->handle->reference_kind);
    assemble_string(assembler, lambda->implementation.class_name);
    assemble_string(assembler, lambda->implementation.name);
    assemble_string(assembler, lambda->implementation.descriptor);
    assemble_string(assembler, lambda->dynamic_type);
    assemble_int(assembler, (int32_t)parameter_count(site->descriptor));
    assemble_class(assembler, BC_ANEWARRAY, OBJECT);
    unsigned index = 0;
    for (const char *type = site->descriptor + 1; *type != ')'; type = descriptor_skip(type), index++) {
        assemble(assembler, BC_DUP);
        assemble_int(assembler, (int32_t)index);
        load_capture(site, index, type);
        assemble_box(assembler, type);
        assemble(assembler, BC_AASTORE);
    }
    assemble_member(assembler, BC_INVOKESPECIAL, "java/lang/invoke/SerializedLambda", "<init>",
                    "(Ljava/lang/Class;" STRING_TYPE STRING_TYPE STRING_TYPE
                    "I" STRING_TYPE STRING_TYPE STRING_TYPE STRING_TYPE "[L" OBJECT ";)V");
    assemble(assembler, BC_ARETURN);
    assembler_end_method(assembler, 16);
}

static bool is_first_mention(Map *seen, Symbol name) { return !(*map_slot(seen, (uintptr_t)name))++; }

static Symbol argument_text(const CallSite *site, Arguments run, uint32_t index) {
    return site->host->constants[site->bootstrap->arguments[run.first + index]].text;
}

static void declare_interfaces(const Lambda *lambda) {
    const CallSite *site = lambda->site;
    Map seen = {0};
    for (uint32_t i = 0; i <= lambda->markers.count; i++) {
        Symbol name = i ? argument_text(site, lambda->markers, i - 1) : interface_name(site);
        if (is_first_mention(&seen, name)) assembler_interface(site->assembler, name);
    }
    Symbol serializable = SYMBOL("java/io/Serializable");
    if (lambda->is_serializable && is_first_mention(&seen, serializable)) {
        assembler_interface(site->assembler, serializable);
    }
    map_free(&seen);
}

static BootstrapKind generate_class(const Lambda *lambda) {
    const CallSite *site = lambda->site;
    Map seen = {0};
    bool is_sound = true;
    for (uint32_t i = 0; i <= lambda->bridges.count && is_sound; i++) {
        Symbol descriptor = i ? argument_text(site, lambda->bridges, i - 1) : lambda->interface_type;
        if (is_first_mention(&seen, descriptor)) is_sound = generate_forwarder(lambda, descriptor);
    }
    map_free(&seen);
    if (!is_sound) return BOOTSTRAP_UNKNOWN;
    declare_interfaces(lambda);
    generate_construction(site);
    if (lambda->is_serializable) generate_write_replace(lambda);
    return site->descriptor[1] == ')' ? BOOTSTRAP_INSTANCE : BOOTSTRAP_CALL;
}

static Symbol handle_type(ReferenceKind kind, MemberReference method) {
    if (kind == REF_INVOKE_STATIC) return method.descriptor;
    Symbol owner = method.class_name[0] == '[' ? method.class_name : symbol_format("L%s;", method.class_name);
    if (kind != REF_NEW_INVOKE_SPECIAL) return symbol_format("(%s%s", owner, method.descriptor + 1);
    int parameters_length = (int)(descriptor_result(method.descriptor) - method.descriptor);
    return symbol_format("%.*s%s", parameters_length, method.descriptor, owner);
}

static bool read_lambda(const CallSite *site, Lambda *lambda) {
    const Constant *interface_type = site_argument(site, 0, CONSTANT_METHOD_TYPE);
    const Constant *handle = site_argument(site, 1, CONSTANT_METHOD_HANDLE);
    const Constant *dynamic_type = site_argument(site, 2, CONSTANT_METHOD_TYPE);
    if (!interface_type || !handle || !dynamic_type || handle->reference_kind < REF_INVOKE_VIRTUAL) return false;
    MemberReference method = class_file_member(site->host, handle->first);
    *lambda = (Lambda){site,
                       interface_type->text,
                       dynamic_type->text,
                       handle,
                       method,
                       .handle_type = handle_type(handle->reference_kind, method)};
    return *descriptor_result(site->descriptor) == 'L';
}

BootstrapKind generate_lambda(const CallSite *site) {
    Lambda lambda;
    return site->bootstrap->argument_count == 3 && read_lambda(site, &lambda) ? generate_class(&lambda)
                                                                              : BOOTSTRAP_UNKNOWN;
}

// Reads a count and that many arguments of one kind.
static bool read_run(const CallSite *site, uint32_t *next, ConstantTag tag, Arguments *run) {
    const Constant *count = site_argument(site, (*next)++, CONSTANT_INTEGER);
    if (!count) return false;
    *run = (Arguments){*next, (uint32_t)count->bits};
    for (uint32_t i = 0; i < run->count; i++) {
        if (!site_argument(site, (*next)++, tag)) return false;
    }
    return true;
}

BootstrapKind generate_flagged_lambda(const CallSite *site) {
    Lambda lambda;
    const Constant *flags = site_argument(site, 3, CONSTANT_INTEGER);
    uint32_t next = 4;
    if (!flags || !read_lambda(site, &lambda) ||
        (flags->bits & FLAG_MARKERS && !read_run(site, &next, CONSTANT_CLASS, &lambda.markers)) ||
        (flags->bits & FLAG_BRIDGES && !read_run(site, &next, CONSTANT_METHOD_TYPE, &lambda.bridges)) ||
        next != site->bootstrap->argument_count) {
        return BOOTSTRAP_UNKNOWN;
    }
    lambda.is_serializable = flags->bits & FLAG_SERIALIZABLE;
    return generate_class(&lambda);
}
