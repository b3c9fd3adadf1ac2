// Decodes real classes, and checks the promises of code.h on every method.
//
// Without arguments it takes a few thousand classes of the JDK. Given jars, folders or the word "jdk", it takes every
// class in them.
#include "base/hash.h"
#include "base/map.h"
#include "classfile/descriptor.h"
#include "classfile/jdk_home.h"
#include "code/bootstraps.h"
#include "code/code.h"
#include "code/mnemonics.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include <cmocka.h>

enum { DEFAULT_CLASS_COUNT = 3000, DAMAGE_ROUNDS = 100, UNAVAILABLE = 1 };

static Jdk jdk;
static ClassPath *class_path;
static Map jdk_classes, own_classes;
static struct { size_t classes, methods, bytecodes, instructions, sites, sites_left_to_jdk, failures; } totals;

static const ClassFile *load_from(Map *cache, Symbol name) {
    uint64_t *known = map_slot(cache, handle_of(name));
    if (!*known) {
        Bytes bytes = {0};
        Error error;
        const char *origin = NULL;
        Lookup lookup = cache == &jdk_classes
                            ? jdk_read_class(&jdk, name, &bytes, &origin, &error)
                            : class_path_read(class_path, symbol_format("%s.class", name), &bytes, &origin, &error);
        const ClassFile *file = lookup == LOOKUP_FOUND ? class_file_parse(bytes.items, bytes.count, &error) : NULL;
        *known = file ? handle_of(file) : UNAVAILABLE;
        VECTOR_FREE(bytes);
    }
    return *known == UNAVAILABLE ? NULL : handle_target((Handle)*known);
}

static const ClassFile *load(Symbol name) {
    const ClassFile *file = class_path ? load_from(&own_classes, name) : NULL;
    return file ? file : load_from(&jdk_classes, name);
}

static bool describe(void *context, Symbol name, Symbol *super_name, bool *is_interface) {
    (void)context;
    const ClassFile *file = load(name);
    if (!file) return false;
    *super_name = file->super_name;
    *is_interface = file->access & ACC_INTERFACE;
    return true;
}

typedef struct {
    const ClassFile *file;
    const Member *method;
    const Code *code;
} Decoded;

#define CHECK(decoded, condition)                                                                            \
    do {                                                                                                     \
        if (!(condition)) fail_msg("%s.%s: %s", (decoded)->file->name, (decoded)->method->name, #condition); \
    } while (0)

// What a register holds before an instruction: 'V' for nothing live, 'L' for a reference, 'I' for anything else.
static char held(const Code *code, const Instruction *at, uint32_t reg) {
    if (code_reference_map(code, at)[reg / 32] >> reg % 32 & 1) return 'L';
    return code_live_map(code, at)[reg / 32] >> reg % 32 & 1 ? 'I' : 'V';
}

static char kind_of(char type) {
    if (type == 'V') return 'V';
    return type_is_reference(type) ? 'L' : 'I';
}

// The kind of an instruction's result; '?' if it may be either.
static char result_kind(const Decoded *decoded, const Instruction *at) {
    if (opcode_has(at->op, IS_CALL))
        return kind_of(*descriptor_result(class_file_member(decoded->file, at->c).descriptor));
    if (!opcode_has(at->op, WRITES_A)) return 'V';
    switch (at->op) {
    case OP_MOVE: return held(decoded->code, at, at->b);
    case OP_CONST: return at->bits ? 'I' : '?';
    case OP_AALOAD:
    case OP_NEW:
    case OP_NEWARRAY:
    case OP_ANEWARRAY:
    case OP_MULTIANEWARRAY: return 'L';
    case OP_LDC: return decoded->file->constants[at->c].tag == CONSTANT_DYNAMIC ? '?' : 'L';
    case OP_GETFIELD:
    case OP_GETSTATIC: return kind_of(*class_file_member(decoded->file, at->c).descriptor);
    default: return 'I';
    }
}

// Whatever is live after a step was live before it, and of the same kind, or is the step's own result.
static void check_edge(const Decoded *decoded, const Instruction *from, const Instruction *to, uint32_t written,
                       char result) {
    const Code *code = decoded->code;
    CHECK(decoded, to >= code->instructions && to < code->instructions + code->instruction_count);
    CHECK(decoded, (to <= from) == (from->op == OP_LOOP));
    for (uint32_t reg = 0; reg < code->register_count; reg++) {
        char later = held(code, to, reg);
        if (later == 'V') continue;
        if (result != 'V' && reg == written) {
            CHECK(decoded, result == '?' || result == later);
        } else {
            CHECK(decoded, later == held(code, from, reg) && !(opcode_has(from->op, IS_CALL) && reg >= from->a));
        }
    }
}

// Gives the register after the last parameter.
static uint32_t check_parameters(const Decoded *decoded, const Instruction *at, uint32_t reg, const char *descriptor,
                                 bool must_be_live) {
    for (const char *type = descriptor + 1; *type != ')'; reg += type_slots(*type), type = descriptor_skip(type)) {
        char kind = held(decoded->code, at, reg);
        CHECK(decoded, kind == kind_of(*type) || (kind == 'V' && !must_be_live));
        CHECK(decoded, type_slots(*type) == 1 || held(decoded->code, at, reg + 1) == 'V');
    }
    return reg;
}

static void check_instruction(const Decoded *decoded, const Instruction *at) {
    const Code *code = decoded->code;
    bool is_switch = at->op == OP_TABLE_SWITCH || at->op == OP_LOOKUP_SWITCH;
    if (opcode_has(at->op, IS_JUMP)) check_edge(decoded, at, at + at->k, 0, 'V');
    if (is_switch) {
        const Switch *table = handle_target(at->x);
        for (uint32_t i = 0; i < table->count; i++) check_edge(decoded, at, at + table->cases[i].jump, 0, 'V');
    } else if (!opcode_has(at->op, ENDS_FLOW)) {
        check_edge(decoded, at, at + 1, opcode_has(at->op, IS_CALL) ? at->b : at->a, result_kind(decoded, at));
    }
    if (!opcode_has(at->op, IS_CALL)) return;
    bool has_receiver = at->op != OP_INVOKESTATIC && at->op != OP_INVOKEDYNAMIC;
    CHECK(decoded, at->a >= code->stack_base && at->a < code->register_count && at->b < code->register_count);
    CHECK(decoded, !has_receiver || held(code, at, at->a) == 'L');
    check_parameters(decoded, at, at->a + has_receiver, class_file_member(decoded->file, at->c).descriptor, true);
}

static void check_code(const Decoded *decoded) {
    const Code *code = decoded->code;
    uint32_t reg = check_parameters(decoded, code->instructions, !(decoded->method->access & ACC_STATIC),
                                    decoded->method->descriptor, false);
    for (; reg < code->register_count; reg++) CHECK(decoded, held(code, code->instructions, reg) == 'V');
    for (uint32_t i = 0; i < code->instruction_count; i++) check_instruction(decoded, &code->instructions[i]);
    for (const Handler *handler = code->handlers; handler < code->handlers + code->handler_count; handler++) {
        for (const Instruction *at = code->instructions + handler->start; at < code->instructions + handler->end;
             at++) {
            if (opcode_has(at->op, CAN_THROW))
                check_edge(decoded, at, code->instructions + handler->target, code->stack_base, 'L');
        }
    }
}

static void check_methods(const ClassFile *file, const ClassHierarchy *hierarchy) {
    for (const Member *method = file->methods; method < file->methods + file->method_count; method++) {
        if (!method->code) continue;
        Error error;
        Decoded decoded = {file, method, code_decode(file, method, hierarchy, &error)};
        if (!decoded.code) {
            print_error("%s\n", error.text);
            totals.failures++;
            continue;
        }
        check_code(&decoded);
        if (!hierarchy) continue;
        check_code(&(Decoded){file, method, code_decode_keeping_locals(file, method, &error)});
        check_code(&(Decoded){file, method, code_decode_keeping_scopes(file, method, &error)});
        totals.methods++;
        totals.instructions += decoded.code->instruction_count;
        for (uint32_t at = 0; at < method->code->length; at += bytecode_instruction_length(method->code, at)) {
            totals.bytecodes++;
        }
    }
}

static void check_call_sites(const ClassFile *host) {
    for (uint16_t index = 1; index < host->constant_count; index++) {
        if (host->constants[index].tag != CONSTANT_INVOKE_DYNAMIC) continue;
        Bytes bytes = {0};
        totals.sites++;
        if (bootstrap_generate(host, index, SYMBOL("Generated"), &bytes) == BOOTSTRAP_UNKNOWN) {
            const Constant *handle = &host->constants[host->bootstraps[host->constants[index].first].method_handle];
            Symbol owner = class_file_member(host, handle->first).class_name;
            totals.sites_left_to_jdk++;
            if (strncmp(owner, "java/lang/", strlen("java/lang/")) != 0) continue;
            print_error("%s: constant %u is left to %s\n", host->name, index, owner);
            totals.failures++;
            continue;
        }
        Error error;
        const ClassFile *generated = class_file_parse(bytes.items, bytes.count, &error);
        VECTOR_FREE(bytes);
        if (generated) {
            check_methods(generated, NULL);
        } else {
            fail_msg("%s: %s", host->name, error.text);
        }
    }
}

static void check_class(const char *name, void *context) {
    (void)context;
    const ClassFile *file = load(symbol_of(name));
    if (!file) return;
    totals.classes++;
    check_methods(file, &(ClassHierarchy){.describe = describe});
    check_call_sites(file);
}

static void the_jdk_decodes(void **state) {
    (void)state;
    Strings names = {0};
    Map seen = {0};
    VECTOR_PUSH(names, SYMBOL("com/sun/tools/javac/main/JavaCompiler"));
    VECTOR_PUSH(names, SYMBOL("java/lang/System"));
    for (size_t next = 0; next < names.count && totals.classes < DEFAULT_CLASS_COUNT; next++) {
        const ClassFile *file = load(names.items[next]);
        check_class(names.items[next], NULL);
        for (uint32_t i = 1; file && i < file->constant_count; i++) {
            const Constant *constant = &file->constants[i];
            if (constant->tag != CONSTANT_CLASS || constant->text[0] == '[') continue;
            if (!(*map_slot(&seen, handle_of(constant->text)))++) VECTOR_PUSH(names, constant->text);
        }
    }
    VECTOR_FREE(names);
    map_free(&seen);
    assert_int_equal(totals.classes, DEFAULT_CLASS_COUNT);
    assert_int_equal(totals.failures, 0);
}

// True if the damaged method still verifies.
static bool check_damaged(const ClassFile *file, Member method, uint64_t seed) {
    Bytecode code = *method.code;
    uint8_t *bytes = memcpy(allocate(code.length), code.bytes, code.length);
    uint64_t random = hash_word(seed);
    bytes[random % code.length] = (uint8_t)(random >> 56);
    code.bytes = bytes;
    method.code = &code;
    Error error;
    Decoded decoded = {file, &method, code_decode(file, &method, &(ClassHierarchy){.describe = describe}, &error)};
    if (decoded.code) check_code(&decoded);
    for (uint32_t at = 0; decoded.code && at < code.length; at += bytecode_instruction_length(&code, at)) {
        free(code_null_pointer_message(file, &method, at));
    }
    free(bytes);
    return decoded.code;
}

static void damaged_methods_are_rejected_or_keep_the_promises(void **state) {
    (void)state;
    static const char *const names[] = {"java/util/concurrent/ConcurrentHashMap", "java/lang/Throwable",
                                        "java/math/BigDecimal", "java/io/ObjectInputStream"};
    uint64_t tried = 0, accepted = 0;
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const ClassFile *file = load(symbol_of(names[i]));
        for (const Member *method = file->methods; method < file->methods + file->method_count; method++) {
            for (int round = 0; method->code && round < DAMAGE_ROUNDS; round++)
                accepted += check_damaged(file, *method, ++tried);
        }
    }
    assert_in_range(accepted, tried / 100, tried / 2);
}

static void the_arguments_decode(void **state) {
    for (char **path = *state; *path; path++) {
        if (!strcmp(*path, "jdk")) {
            class_path = NULL;
            jdk_list_classes(&jdk, check_class, NULL);
            continue;
        }
        Error error;
        class_path = class_path_open(*path, jdk.release, &error);
        if (!class_path || !class_path_list(*path, check_class, NULL, &error)) fail_msg("%s", error.text);
        class_path_close(class_path);
        map_free(&own_classes);
    }
    assert_int_equal(totals.failures, 0);
}

int main(int argument_count, char **arguments) {
    Error error;
    if (!jdk_open(&jdk, NULL, &error)) fatal("%s", error.text);
    const struct CMUnitTest sample[] = {cmocka_unit_test(the_jdk_decodes),
                                        cmocka_unit_test(damaged_methods_are_rejected_or_keep_the_promises)};
    const struct CMUnitTest sweep[] = {cmocka_unit_test_prestate(the_arguments_decode, arguments + 1)};
    int failed =
        argument_count > 1 ? cmocka_run_group_tests(sweep, NULL, NULL) : cmocka_run_group_tests(sample, NULL, NULL);
    printf("%zu classes, %zu methods, %zu bytecodes as %zu instructions, %zu call sites (%zu left to the JDK)\n",
           totals.classes, totals.methods, totals.bytecodes, totals.instructions, totals.sites,
           totals.sites_left_to_jdk);
    return failed;
}
