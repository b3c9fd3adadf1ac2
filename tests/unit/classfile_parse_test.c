// Tests the class-file parser on a small class written out by hand, whole and damaged.
#include "base/vector.h"
#include "classfile/class_file.h"
#include "classfile/descriptor.h"
#include "classfile/syntax.h"

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

// clang-format off
static const char sample[] =
    "\xCA\xFE\xBA\xBE" "\0\0\0\x3D" "\0\x14"
    "\1\0\3a/B" "\7\0\1" "\1\0\x10java/lang/Object" "\7\0\3"                              // constants 1 to 4
    "\1\0\1f" "\1\0\1J" "\1\0\1m" "\1\0\4(I)V" "\1\0\4Code" "\1\0\15ConstantValue"        // 5 to 10
    "\5\1\2\3\4\5\6\7\x08" "\1\0\17LineNumberTable" "\1\0\22LocalVariableTable"           // 11 to 14
    "\1\0\1I" "\1\0\31RuntimeVisibleAnnotations" "\1\0\3LT;" "\x0C\0\7\0\x08" "\x0A\0\2\0\x12" // 15 to 19
    "\0\x21" "\0\2" "\0\4" "\0\0"                                                         // flags and supertypes
    "\0\1" "\0\x18\0\5\0\6" "\0\1" "\0\x0A\0\0\0\2\0\x0B"                                 // static final long f
    "\0\1" "\0\x09\0\7\0\x08" "\0\2"                                                      // public static void m(int)
    "\0\x09\0\0\0\x38" "\0\1\0\1" "\0\0\0\2\0\xB1" "\0\1\0\0\0\1\0\1\0\0" "\0\2"          // code, with one handler
    "\0\x0D\0\0\0\x0A" "\0\2\0\1\0\x2B\0\0\0\x2A"                                         // lines, out of order
    "\0\x0E\0\0\0\x0C" "\0\1\0\0\0\1\0\5\0\x0F\0\0"                                       // the local f
    "\0\x10\0\0\0\x14" "\0\2" "\0\6\0\1\0\5[\0\1e\0\1\0\1" "\0\x11\0\0"                   // two annotations
    "\0\0";
// clang-format on

enum { SAMPLE_SIZE = sizeof sample - 1 };

// From a block of exactly that size, so that ASan sees any read past the end.
static const ClassFile *parse(const void *bytes, size_t size, Error *error) {
    uint8_t *copy = memcpy(allocate(size), bytes, size);
    const ClassFile *file = class_file_parse(copy, size, error);
    free(copy);
    return file;
}

static void reads_every_part(void **state) {
    (void)state;
    Error error = {""};
    const ClassFile *file = parse(sample, SAMPLE_SIZE, &error);
    assert_string_equal(error.text, "");
    assert_string_equal(file->name, "a/B");
    assert_string_equal(file->super_name, "java/lang/Object");
    assert_int_equal(file->constants[file->fields[0].constant_value].bits, 0x0102030405060708);
    MemberReference member = class_file_member(file, 19);
    assert_ptr_equal(member.class_name, file->name);
    assert_string_equal(member.name, "m");
    assert_string_equal(member.descriptor, "(I)V");
    const Member *method = &file->methods[0];
    assert_memory_equal(method->code->bytes, "\0\xB1", 2);
    assert_int_equal(method->code->exceptions[0].handler, 1);
    assert_int_equal(bytecode_line(method->code, 0), 42);
    assert_int_equal(bytecode_line(method->code, 1), 43);
    assert_string_equal(bytecode_local_name(file, method->code, 0, 0), "f");
    assert_null(bytecode_local_name(file, method->code, 0, 1));
    assert_true(attributes_have_annotation(file, method->attributes, symbol_of("LT;")));
    assert_false(attributes_have_annotation(file, method->attributes, symbol_of("a/B")));
}

static void refuses_every_other_length(void **state) {
    (void)state;
    Error error;
    for (size_t size = 0; size < SAMPLE_SIZE; size++) {
        assert_null(parse(sample, size, &error));
        assert_non_null(strstr(error.text, "Truncated class file"));
    }
    assert_null(parse(sample, SAMPLE_SIZE + 1, &error));
    assert_string_equal(error.text, "Extra bytes at the end in class file a/B");
}

#define DAMAGE(from, to, message) \
    { from, to, sizeof(from) - 1, message }

static void names_each_kind_of_damage(void **state) {
    (void)state;
    static const struct {
        const char *from, *to;
        size_t size;
        const char *message;
    } damages[] = {
        DAMAGE("\xBE", "\xBF", "Incompatible magic value"),
        DAMAGE("\0\0\0\x3D", "\0\0\0\x46", "Unsupported class file version 70.0"),
        DAMAGE("\0\0\0\x3D", "\0\0\0\x2C", "Unsupported class file version 44.0"),
        DAMAGE("\0\0\0\x3D", "\0\1\0\x3D", "non-zero minor version"),
        DAMAGE("\7\0\1", "\2\0\1", "Unknown constant tag 2"),
        DAMAGE("\7\0\1", "\7\0\4", "Invalid constant pool index 4"),
        DAMAGE("\7\0\1", "\7\0\x0C", "Invalid constant pool index 12"),
        DAMAGE("a/B", "a.B", "Illegal class name"),
        DAMAGE("a/B", "a\0B", "Illegal UTF8"),
        DAMAGE("a/B", "a\xC1\x81", "Illegal UTF8"),
        DAMAGE("a/B", "[[I", "Bad name [[I for this class"),
        DAMAGE("\1J", "\1V", "Illegal field signature"),
        DAMAGE("\1J", "\1I", "index 11 for ConstantValue"),
        DAMAGE("\1m", "\1<", "Illegal method name"),
        DAMAGE("(I)V", "(V)V", "Illegal method signature"),
        DAMAGE("(I)V", "(J)V", "Arguments can't fit into locals"),
        DAMAGE("Code", "Coda", "Absent Code attribute"),
        DAMAGE("\0\x21\0\2", "\4\x31\0\2", "Illegal class modifiers"),
        DAMAGE("\0\x21\0\2\0\4", "\0\x21\0\2\0\0", "index 0 for the superclass"),
        DAMAGE("\0\x18\0\5", "\0\x58\0\5", "Field f has illegal modifiers"),
        DAMAGE("\0\x09\0\7", "\0\x0B\0\7", "Method m has illegal modifiers"),
        DAMAGE("\0\x09\0\7", "\1\x09\0\7", "Code attribute in native or abstract"),
        DAMAGE("\0\0\0\x38", "\0\0\0\x39", "Wrong Code attribute length"),
        DAMAGE("\0\x10\0\0\0\x14", "\0\x09\0\0\0\x14", "Multiple 'Code' attributes"),
        DAMAGE("\0\2\0\xB1", "\0\0\0\xB1", "Invalid method Code length 0"),
        DAMAGE("\xB1\0\1\0\0\0\1", "\xB1\0\1\0\0\0\3", "Illegal exception table range"),
        DAMAGE("\xB1\0\1\0\0\0\1\0\1", "\xB1\0\1\0\0\0\1\0\2", "Illegal exception table handler"),
        DAMAGE("\0\1\0\x2B", "\0\2\0\x2B", "Invalid pc in LineNumberTable"),
        DAMAGE("\0\x0F\0\0", "\0\x0F\0\1", "Invalid index 1 in LocalVariableTable"),
        DAMAGE("\x0A\0\2\0\x12", "\x12\0\0\0\x12", "Missing bootstrap method"),
        DAMAGE("\x0A\0\2\0\x12", "\x09\0\2\0\x12", "Illegal field signature"),
    };
    for (size_t i = 0; i < COUNT_OF(damages); i++) {
        char bytes[SAMPLE_SIZE];
        memcpy(bytes, sample, sizeof bytes);
        memcpy(memmem(bytes, sizeof bytes, damages[i].from, damages[i].size), damages[i].to, damages[i].size);
        Error error = {"accepted"};
        if (parse(bytes, sizeof bytes, &error) || !strstr(error.text, damages[i].message)) {
            fail_msg("wanted \"%s\", got \"%s\"", damages[i].message, error.text);
        }
    }
}

static void walks_descriptors(void **state) {
    (void)state;
    const char *descriptor = "(J[[DLa)b;)[La/B;";
    assert_true(is_method_descriptor(descriptor));
    assert_int_equal(descriptor_parameter_slots(descriptor), 4);
    assert_string_equal(descriptor_result(descriptor), "[La/B;");
    assert_string_equal(descriptor_source_name(descriptor + 2), "double[][]");
    assert_string_equal(descriptor_source_name("[La/B;"), "a.B[]");
    assert_string_equal(descriptor_class_name("La/B;I"), "a/B");
    assert_string_equal(descriptor_class_name("[II"), "[I");
    assert_string_equal(class_name_dotted(symbol_of("[La/B;")), "[La.B;");
    static const char *const bad[] = {"", "(", "()", "(L;)V", "(La//b;)V", "(La)V", "()[V", "()II"};
    for (size_t i = 0; i < COUNT_OF(bad); i++) assert_false(is_method_descriptor(bad[i]));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_every_part),
        cmocka_unit_test(refuses_every_other_length),
        cmocka_unit_test(names_each_kind_of_damage),
        cmocka_unit_test(walks_descriptors),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
