// Checks what the verifier rejects, and the exact instructions, handlers and maps of small methods.
#include "code/assembler.h"
#include "code/code.h"
#include "code/mnemonics.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include <cmocka.h>

#define OBJECT "java/lang/Object"

// Sample extends Base; Left and Right extend Base; Shape is an interface; Missing cannot be had.
static bool describe(void *context, Symbol name, Symbol *super_name, bool *is_interface) {
    (void)context;
    *is_interface = name == SYMBOL("Shape");
    *super_name = name == SYMBOL("Left") || name == SYMBOL("Right") ? SYMBOL("Base") : SYMBOL(OBJECT);
    if (name == SYMBOL(OBJECT)) *super_name = NULL;
    return name != SYMBOL("Missing");
}

static uint8_t opcode_called(const char *mnemonic) {
    for (unsigned opcode = 0; opcode < BYTECODE_COUNT; opcode++) {
        if (strcmp(bytecode_mnemonic((uint8_t)opcode), mnemonic) == 0) return (uint8_t)opcode;
    }
    fatal("no instruction is called %s", mnemonic);
}

// A word is a raw byte, a label such as "A:", "catch" with three labels and a class, or a mnemonic with its operands.
static void assemble_words(Assembler *assembler, char *text) {
    for (int letter = 'A'; letter <= 'Z'; letter++) assembler_label(assembler);
    for (char *word = strsep(&text, " "); word; word = strsep(&text, " ")) {
        if (word[0] <= '9') {
            assemble(assembler, (uint8_t)strtol(word, NULL, 10));
        } else if (word[1] == ':') {
            assembler_bind(assembler, (Label)(word[0] - 'A'));
        } else if (strcmp(word, "catch") == 0) {
            const char *labels = strsep(&text, " "), *class_name = strsep(&text, " ");
            assembler_catch(assembler, (Label)(labels[0] - 'A'), (Label)(labels[1] - 'A'), (Label)(labels[2] - 'A'),
                            *class_name == '*' ? NULL : class_name);
        } else {
            uint8_t opcode = opcode_called(word);
            if (opcode >= BC_GETSTATIC && opcode <= BC_INVOKEINTERFACE) {
                const char *class_name = strsep(&text, " "), *name = strsep(&text, " ");
                assemble_member(assembler, opcode, class_name, name, strsep(&text, " "));
            } else if (text && text[0] >= 'A' && text[0] <= '[' && text[1] != ':') {
                const char *operand = strsep(&text, " ");
                if (operand[1]) assemble_class(assembler, opcode, operand);
                if (!operand[1]) assemble_jump(assembler, opcode, (Label)(operand[0] - 'A'));
            } else {
                assemble(assembler, opcode);
            }
        }
    }
}

static Error error;

static const Code *finish_and_decode(Assembler *assembler) {
    Bytes bytes = {0};
    assert_true(assembler_finish(assembler, &bytes));
    const ClassFile *file = class_file_parse(bytes.items, bytes.count, &error);
    VECTOR_FREE(bytes);
    if (!file) fatal("%s", error.text);
    return code_decode(file, &file->methods[0], &(ClassHierarchy){.describe = describe}, &error);
}

// The method has four locals and four stack slots, so the stack begins at register 4 unless it is synchronized.
static const Code *decode(uint16_t access, const char *name, const char *descriptor, const char *body) {
    Assembler assembler;
    assembler_begin(&assembler, ACC_SUPER, "Sample", "Base");
    assembler.major_version = 49;
    assembler_field(&assembler, 0, "own", "I");
    assembler_begin_method(&assembler, access, name, descriptor);
    assembler.max_locals = 4;
    char *text = format_text("%s", body);
    assemble_words(&assembler, text);
    free(text);
    assembler_end_method(&assembler, 4);
    return finish_and_decode(&assembler);
}

typedef struct {
    const char *descriptor, *body;
    const char *reason; // NULL if the method is sound
} Example;

static void check_examples(uint16_t access, const char *name, const Example *examples, size_t count) {
    for (const Example *example = examples; example < examples + count; example++) {
        const Code *code = decode(access, name, example->descriptor, example->body);
        if (!code != !!example->reason) fail_msg("%s: %s", example->body, code ? "accepted" : error.text);
        if (code) continue;
        assert_string_equal(error.text,
                            symbol_format("Sample.%s%s at offset %s", name, example->descriptor, example->reason));
    }
}

static void structure_is_checked(void **state) {
    (void)state;
    static const Example examples[] = {
        {"()V", "nop", "0: control falls off the end of the code"},
        {"()V", "nop 203", "1: bad or incomplete instruction"},
        {"()V", "return sipush 0", "1: bad or incomplete instruction"},
        {"()V", "wide nop 0 0 return", "0: bad or incomplete instruction"},
        {"()V", "goto 0 4 sipush 0 177", "0: a jump's target is not the start of an instruction"},
        {"()V", "goto 255 255", "0: a jump's target is not the start of an instruction"},
        {"()V", "iconst_0 lookupswitch 0 0 0 0 0 27 0 0 0 2 0 0 0 1 0 0 0 27 0 0 0 1 0 0 0 27 return",
         "1: the keys of a switch do not ascend"},
        {"()V", "pop return", "0: the operand stack underflows"},
        {"()V", "lconst_0 lconst_0 iconst_0 return", "2: the operand stack overflows"},
        {"()V", "iload 4 return", "0: there is no local 4"},
        {"()V", "lconst_0 lstore_3 return", "1: there is no local 4"},
        {"()V", "ldc 200 return", "0: constant 200 is missing or of the wrong kind"},
        {"()V", "A: iconst_0 goto A", "1: paths meet with stacks of different depth"},
        {"()V", "A: jsr A", "0: a subroutine calls itself"},
        {"()V", "iconst_0 istore_0 ret 0", "2: ret expects a return address but finds int"},
        {"()V", "jsr A A: astore_0 aload_0 return", "4: aload_0 expects a reference but finds a return address"},
        {"()V", "return iadd", NULL},
    };
    check_examples(ACC_STATIC, "m", examples, COUNT_OF(examples));
}

static void types_are_checked(void **state) {
    (void)state;
    static const Example examples[] = {
        {"(F)I", "iload_0 ireturn", "0: iload_0 expects int but finds float"},
        {"(I)V", "iload_0 monitorenter return", "1: monitorenter expects a reference but finds int"},
        {"(J)J", "iconst_0 istore_1 lload_0 lreturn", "2: lload_0 expects long but finds no usable value"},
        {"(J)V", "lload_0 pop return", "1: pop expects whole values but finds half of a long or double"},
        {"(J)V", "lload_0 swap return", "1: swap expects whole values but finds half of a long or double"},
        {"(J)V", "lload_0 invokestatic Base m (II)V return", "1: invokestatic expects int but finds long"},
        {"()I", "return", "0: the return does not suit the method's type"},
        {"()I", "aconst_null areturn", "1: areturn expects int but finds null"},
        {"(I)V", "iconst_0 iload_0 ifeq A pop aconst_null A: return",
         "6: paths meet with int and null in one stack slot"},
        {"([I)I", "aload_0 iconst_0 baload ireturn", "2: baload expects an array that it can use but finds [I"},
        {"([Z)I", "aload_0 iconst_0 baload ireturn", NULL},
        {"([J)V", "aload_0 iconst_0 aaload return", "2: aaload expects an array that it can use but finds [J"},
        {"(LBase;)I", "aload_0 arraylength ireturn", "1: arraylength expects an array that it can use but finds Base"},
        {"(LBase;)LLeft;", "aload_0 areturn", "1: areturn expects Left but finds Base"},
        {"([[LLeft;)[[LBase;", "aload_0 areturn", NULL},
        {"([I)[L" OBJECT ";", "aload_0 areturn", "1: areturn expects [L" OBJECT "; but finds [I"},
        {"(LBase;)LShape;", "aload_0 areturn", NULL},
        {"(LShape;)LBase;", "aload_0 areturn", "1: areturn expects Base but finds Shape"},
        {"(LMissing;)LBase;", "aload_0 areturn", NULL},
        {"(LRight;)I", "aload_0 getfield Left f I ireturn", "1: getfield expects Left but finds Right"},
        {"(LRight;)V", "aload_0 putstatic Base f LLeft; return", "1: putstatic expects Left but finds Right"},
        {"(LLeft;)V", "aload_0 invokespecial Base m ()V return", "1: invokespecial expects Sample but finds Left"},
        {"(LLeft;LRight;)LBase;", "aload_0 dup ifnull A pop aload_1 A: areturn", NULL},
        {"(LLeft;LRight;)LLeft;", "aload_0 dup ifnull A pop aload_1 A: areturn",
         "7: areturn expects Left but finds one of several classes"},
        {"([LLeft;[LRight;)LBase;", "aload_0 dup ifnull A pop aload_1 A: iconst_0 aaload areturn", NULL},
        {"(LBase;)V", "aload_0 athrow", "1: athrow expects java/lang/Throwable but finds Base"},
        {"()V", "A: return B: athrow catch ABB Base", "1: a handler catches Base, which is not a Throwable"},
        {"(I)I", "A: aconst_null astore_0 iconst_0 ireturn B: iload_0 ireturn catch ABB *",
         "4: iload_0 expects int but finds no usable value"},
        {"()LLeft;", "new Left areturn", "3: areturn expects a reference but finds an uninitialised object"},
        {"()V", "new Left invokespecial Base <init> ()V return", "3: a constructor of Base cannot initialise Left"},
        {"(LLeft;)V", "aload_0 invokespecial Left <init> ()V return",
         "1: invokespecial expects an uninitialised object but finds Left"},
        {"()V", "new [I return", "0: new cannot make an array"},
        {"()V", "iconst_1 iconst_1 multianewarray [I 2 return", "2: [I cannot be made with 2 lengths"},
    };
    check_examples(ACC_STATIC, "m", examples, COUNT_OF(examples));
}

static void constructors_are_checked(void **state) {
    (void)state;
    static const Example examples[] = {
        {"()V", "aload_0 iconst_0 putfield Sample own I aload_0 invokespecial Base <init> ()V return", NULL},
        {"()V", "return", "0: a constructor returns before it has called another"},
        {"(I)V", "iload_1 ifeq A aload_0 invokespecial Base <init> ()V A: return",
         "8: a constructor returns before it has called another"},
        {"()V", "aload_0 invokespecial Left <init> ()V return", "1: a constructor of Left cannot initialise Sample"},
        {"()V", "aload_0 iconst_0 putfield Sample inherited I return",
         "2: putfield expects Sample but finds an uninitialised object"},
    };
    check_examples(0, "<init>", examples, COUNT_OF(examples));
}

// One line an instruction: its name, a, b, k, and a mark for each register that is dead, a number or a reference.
static void check_listing(const Code *code, const char *expected) {
    if (!code) fatal("%s", error.text);
    Symbol listing = "";
    for (const Instruction *at = code->instructions; at < code->instructions + code->instruction_count; at++) {
        char marks[8] = {0};
        for (unsigned reg = 0; reg < 7; reg++) {
            marks[reg] = ".nr"[(*code_live_map(code, at) >> reg & 1) + (*code_reference_map(code, at) >> reg & 1)];
        }
        listing = symbol_format("%s%s %u %u %d %s\n", listing, opcode_name(at->op), at->a, at->b, at->k, marks);
    }
    for (const Handler *handler = code->handlers; handler < code->handlers + code->handler_count; handler++) {
        listing = symbol_format("%s[%u, %u) to %u\n", listing, handler->start, handler->end, handler->target);
    }
    assert_string_equal(listing, expected);
}

static void a_loop_needs_no_moves(void **state) {
    (void)state;
    check_listing(decode(ACC_STATIC, "m", "([II)I",
                         "iconst_0 istore_2 A: iload_2 aload_0 iload_1 iaload iadd istore_2 "
                         "iinc 1 255 iload_1 ifge A iload_2 ireturn"),
                  "CONST 2 0 0 rn.....\n"
                  "IALOAD 5 0 0 rnn....\n"
                  "IADD 2 2 0 rnn..n.\n"
                  "IADD_K 1 1 -1 rnn....\n"
                  "IF_LT_K 0 1 2 rnn....\n"
                  "LOOP 0 0 -4 rnn....\n"
                  "RETURN 0 2 0 ..n....\n");
}

static void only_what_can_throw_keeps_a_handlers_registers(void **state) {
    (void)state;
    check_listing(decode(ACC_STATIC, "m", "(I)LBase;",
                         "aconst_null astore_1 A: new Base dup invokespecial Base <init> ()V astore_1 "
                         "iconst_1 istore_0 B: aload_1 areturn C: pop iload_0 ifeq B aconst_null areturn catch ABC *"),
                  "CONST 1 0 0 n......\n"
                  "NEW 4 0 0 nr.....\n"
                  "MOVE 5 4 0 nr..r..\n"
                  "INVOKESPECIAL 5 5 0 nr..rr.\n"
                  "MOVE 1 4 0 ....r..\n"
                  "CONST 0 0 1 .r.....\n"
                  "RETURN 0 1 0 .r.....\n"
                  "IF_NE_K 0 0 2 nr.....\n"
                  "LOOP 0 0 -2 .r.....\n"
                  "CONST 4 0 0 .......\n"
                  "RETURN 0 4 0 ....r..\n"
                  "[1, 4) to 7\n");
}

static void a_synchronized_method_locks_and_unlocks(void **state) {
    (void)state;
    check_listing(decode(ACC_SYNCHRONIZED, "m", "()I", "aload_0 getfield Sample own I ireturn"),
                  "MOVE 4 0 0 r......\n"
                  "MONITOR_ENTER 0 4 0 r...r..\n"
                  "GETFIELD 5 0 0 r...r..\n"
                  "MONITOR_EXIT 0 4 0 ....rn.\n"
                  "RETURN 0 5 0 .....n.\n"
                  "MONITOR_EXIT 0 4 0 ....rr.\n"
                  "THROW 0 5 0 .....r.\n"
                  "[2, 3) to 5\n");
}

static void a_handler_that_covers_itself_passes_a_loop(void **state) {
    (void)state;
    check_listing(decode(0, "m", "()V", "aconst_null A: astore_1 aload_0 monitorexit B: return catch ABA *"),
                  "CONST 4 0 0 r......\n"
                  "MOVE 1 4 0 r...r..\n"
                  "MONITOR_EXIT 0 0 0 r......\n"
                  "RETURN_VOID 0 0 0 .......\n"
                  "LOOP 0 0 -3 r...r..\n"
                  "[2, 3) to 4\n");
}

static void each_copy_of_a_subroutine_has_its_own_maps(void **state) {
    (void)state;
    check_listing(decode(ACC_STATIC, "m", "(LBase;)I",
                         "jsr A aload_0 instanceof Left istore_0 jsr A iload_0 ireturn A: astore_1 ret 1"),
                  "CONST 4 0 0 r......\n"
                  "GOTO 0 0 5 r...n..\n"
                  "INSTANCEOF 0 0 0 r......\n"
                  "CONST 4 0 0 n......\n"
                  "GOTO 0 0 4 n...n..\n"
                  "RETURN 0 0 0 n......\n"
                  "MOVE 1 4 0 r...n..\n"
                  "LOOP 0 0 -5 r......\n"
                  "MOVE 1 4 0 n...n..\n"
                  "LOOP 0 0 -4 n......\n");
}

static const Code *decode_branches(unsigned branches, unsigned locals) {
    Assembler assembler;
    assembler_begin(&assembler, ACC_SUPER, "Sample", "Base");
    assembler_begin_method(&assembler, ACC_STATIC, "m", "(I)V");
    assembler.max_locals = locals;
    for (unsigned i = 0; i < branches; i++) {
        Label next = assembler_label(&assembler);
        assemble(&assembler, BC_ILOAD_0);
        assemble_jump(&assembler, BC_IFEQ, next);
        assembler_bind(&assembler, next);
    }
    assemble(&assembler, BC_RETURN);
    assembler_end_method(&assembler, 1);
    return finish_and_decode(&assembler);
}

static void only_methods_huge_in_two_ways_are_refused(void **state) {
    (void)state;
    assert_non_null(decode_branches(16000, 500));
    assert_non_null(decode_branches(100, 60000));
    assert_null(decode_branches(16000, 60000));
    assert_non_null(strstr(error.text, "the method is too large for cupper"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(structure_is_checked),
        cmocka_unit_test(types_are_checked),
        cmocka_unit_test(constructors_are_checked),
        cmocka_unit_test(a_loop_needs_no_moves),
        cmocka_unit_test(only_what_can_throw_keeps_a_handlers_registers),
        cmocka_unit_test(a_synchronized_method_locks_and_unlocks),
        cmocka_unit_test(a_handler_that_covers_itself_passes_a_loop),
        cmocka_unit_test(each_copy_of_a_subroutine_has_its_own_maps),
        cmocka_unit_test(only_methods_huge_in_two_ways_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
