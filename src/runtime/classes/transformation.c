#include "runtime/classes/transformation.h"

#include "base/files.h"
#include "base/hash.h"
#include "code/bytecodes.h"
#include "code/mnemonics.h"
#include "runtime/classes/editions.h"
#include "runtime/classes/initialise.h"
#include "runtime/native.h"

#define AGENTS "java/lang/VmAgents"
#define TRANSFORMER "java/lang/instrument/ClassFileTransformer"
#define PARAMETERS "Ljava/lang/ClassLoader;Ljava/lang/String;Ljava/lang/Class;Ljava/security/ProtectionDomain;[B)[B"

static bool is_on;    // on this path
static bool is_early; // since before the origin

// Whether the code begins with "if that argument is null, return null".
static bool returns_at_once_without(const Bytecode *code, unsigned argument) {
    const uint8_t expected[] = {BC_ALOAD, BC_IFNULL, BC_ACONST_NULL, BC_ARETURN};
    uint32_t position = 0;
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        if (!code || !bytecode_instruction_length(code, position)) return false;
        Operation operation = operation_at(code, position);
        if ((operation.opcode == BC_IFNONNULL ? BC_IFNULL : operation.opcode) != expected[i]) return false;
        if (operation.opcode == BC_ALOAD && operation.index != argument) return false;
        position = operation.opcode == BC_IFNULL ? (uint32_t)operation.value : operation.next;
    }
    return true;
}

// Such as a mocking library's: it only acts on a class that is being redefined.
static bool ignores_loading(Class *transformer) {
    enum { CLASS_ARGUMENT = 3 };
    const Method *with_module =
        class_select_method(transformer, METHOD(TRANSFORMER, "transform(Ljava/lang/Module;" PARAMETERS));
    bool is_default = with_module && with_module->owner == CLASS(TRANSFORMER);
    const Method *method =
        is_default ? class_select_method(transformer, METHOD(TRANSFORMER, "transform(" PARAMETERS)) : with_module;
    return method && returns_at_once_without(method->member->code, CLASS_ARGUMENT + !is_default);
}

// The cell is for the fingerprint.
static void set_on(bool on) {
    UNDOABLE_SET(is_on, on);
    set_int(named_cell(CLASS("[I"), symbol_hash(SYMBOL("transformers"))), ARRAY_DATA, on);
}

void transformation_admit(Class *transformer) {
    if (is_on || ignores_loading(transformer)) return;
    set_on(true);
    if (!phase_backtracks())
        is_early = true;
    else if (!is_early)
        action_learn_fact(FACT_NO_HOISTING);
}

void transformation_end(void) {
    set_on(false);
    if (!phase_backtracks()) is_early = false;
}

bool transformation_is_on(void) { return is_on; }

// The machine's own test runner extends these.
static bool is_of_test_framework(Symbol name) {
    static const char *const packages[] = {"org/junit/", "junit/", "org/hamcrest/", "org/opentest4j/", "org/testng/"};
    for (size_t i = 0; i < COUNT_OF(packages); i++) {
        if (text_starts_with(name, packages[i])) return true;
    }
    return false;
}

bool transformation_takes_loading(Symbol name) { return is_early && !is_of_test_framework(name); }

bool transformation_is_running(const Thread *thread) {
    for (uint32_t i = 0; i < thread->state.depth; i++) {
        const Method *method = thread->frames[i].method;
        if (method == METHOD(AGENTS, "transform") || method == METHOD(AGENTS, "show")) return true;
    }
    return false;
}

static Ref shown_cell(const Class *class) {
    return named_cell(CLASS("[I"), hash_pair(symbol_hash(SYMBOL("shown")), class->id));
}

void transformation_note_shown(const Class *class) { set_int(shown_cell(class), ARRAY_DATA, true); }

static bool is_yet_to_be_shown(const Class *class) {
    if (class_is_ready(class) || class->is_dynamic || !class_is_modifiable(class)) return false;
    bool was_missed = class->in_jdk || (!is_early && class->is_late && !is_of_test_framework(class->name));
    return was_missed && !get_int(shown_cell(class), ARRAY_DATA) && !get_int(class->statics, STATICS_PROGRESS);
}

bool transformation_precedes_initialising(Thread *thread, Class *class) {
    if (LIKELY(!is_on)) return true;
    unsigned count = class->depth + 1U + class->all_interface_count;
    for (unsigned i = 0; i < count; i++) {
        Class *next = i <= class->depth ? class->ancestors[i] : class->all_interfaces[i - class->depth - 1];
        if (!is_yet_to_be_shown(next)) continue;
        if (transformation_is_running(thread)) return true;
        if (action_begin(thread, &(Action){ACTION_LINK, VISIBLE_ALWAYS}))
            thread_call(thread, METHOD(AGENTS, "show"), (Slot[]){class_mirror(next)}, FRAME_RETRY);
        return false;
    }
    return true;
}
