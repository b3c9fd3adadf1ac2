// Tests finding and reading a JDK, on those installed and on images made up here.
#include "base/files.h"
#include "classfile/class_file.h"
#include "classfile/jdk_home.h"

#include <glob.h>
#include <setjmp.h>
#include <stdarg.h>
#include <string.h>
#include <unistd.h>
#include <zlib.h>

#include <cmocka.h>

static char scratch[] = "/tmp/cupper-jdk-XXXXXX";
static Error error;
static Jdk jdk;
static Bytes content;
static Symbol module;

static void parse_class(const char *name, void *count) {
    content.count = 0;
    assert_int_equal(jdk_read_class(&jdk, name, &content, &module, &error), LOOKUP_FOUND);
    const ClassFile *file = class_file_parse(content.items, content.count, &error);
    assert_string_equal(file ? file->name : error.text, name);
    ++*(size_t *)count;
}

static void parses_every_class(void **state) {
    (void)state;
    glob_t homes;
    if (glob("/usr/lib/jvm/*-{17,25}-*/release", GLOB_BRACE, NULL, &homes) != 0) skip();
    for (size_t i = 0; i < homes.gl_pathc; i++) {
        *strrchr(homes.gl_pathv[i], '/') = 0;
        assert_true(jdk_open(&jdk, homes.gl_pathv[i], &error));
        assert_true(jdk.release == 17 || jdk.release == 25);
        size_t count = 0;
        jdk_list_classes(&jdk, parse_class, &count);
        assert_true(count > 20000);
        parse_class("java/sql/Date", &count);
        assert_string_equal(module, "java.sql");
        assert_int_equal(jdk_read_class(&jdk, "java/sql/Absent", &content, &module, &error), LOOKUP_MISSING);
        jdk_close(&jdk);
    }
    globfree(&homes);
}

// A JDK with the one class a/B, whose deflated content is labelled with a three-letter `method`.
static void write_jdk(const char *method, size_t cut) {
    char strings[] = "\0java.base\0a\0B\0class\0???";
    memcpy(strings + 21, method, 3);
    uint8_t packed[64];
    uLongf packed_size = sizeof packed;
    assert_int_equal(compress(packed, &packed_size, (const Bytef *)"content", 7), Z_OK);
    const uint8_t location[] = {8, 1, 16, 11, 24, 13, 32, 15, 48, 29 + packed_size, 56, 7, 0};
    const uint32_t index[] = {0xCAFEDADA, 0x10000, 0, 1, 1, sizeof location, sizeof strings, UINT32_MAX, 0};
    const uint32_t packed_header[] = {0xCAFEFAFA, packed_size, 0, 7, 0, 21, UINT32_MAX, 1};
    Bytes image = {0};
    bytes_append(&image, index, sizeof index);
    bytes_append(&image, location, sizeof location);
    bytes_append(&image, strings, sizeof strings);
    bytes_append(&image, packed_header, 29);
    bytes_append(&image, packed, packed_size);
    const char *release = "JAVA_VERSION=\"21.0.1\"\r\n";
    assert_true(folder_create("jdk/lib", &error) && file_write("jdk/release", release, strlen(release), &error));
    assert_true(file_write("jdk/lib/modules", image.items, image.count - cut, &error));
    VECTOR_FREE(image);
}

static Lookup read_made_up(const char *method, size_t cut, uint64_t *identity) {
    write_jdk(method, cut);
    if (!jdk_open(&jdk, "jdk", &error)) return LOOKUP_FAILED;
    assert_string_equal(jdk.version, "21.0.1");
    *identity = jdk.identity;
    content.count = 0;
    Lookup lookup = jdk_read_class(&jdk, "a/B", &content, &module, &error);
    jdk_close(&jdk);
    return lookup;
}

static void reads_zip_entries_only(void **state) {
    (void)state;
    uint64_t before = 0;
    uint64_t after = 0;
    assert_int_equal(read_made_up("zip", 0, &before), LOOKUP_FOUND);
    assert_memory_equal(content.items, "content", 7);
    assert_int_equal(read_made_up("-cp", 0, &after), LOOKUP_FAILED);
    assert_non_null(strstr(error.text, "string sharing"));
    assert_int_not_equal(before, after);
    for (size_t cut = 1; cut < 90; cut += 11) {
        assert_int_equal(read_made_up("zip", cut, &after), LOOKUP_FAILED);
        assert_non_null(strstr(error.text, "truncated"));
    }
}

static void says_what_is_missing(void **state) {
    (void)state;
    assert_false(jdk_open(&jdk, ".", &error));
    assert_non_null(strstr(error.text, "no lib/modules"));
    setenv("JAVA_HOME", "absent", 1);
    assert_false(jdk_open(&jdk, NULL, &error));
    assert_non_null(strstr(error.text, "absent that JAVA_HOME names"));
    unsetenv("JAVA_HOME");
    setenv("PATH", scratch, 1);
    assert_false(jdk_open(&jdk, NULL, &error));
    assert_non_null(strstr(error.text, "no JDK found"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(parses_every_class),
        cmocka_unit_test(reads_zip_entries_only),
        cmocka_unit_test(says_what_is_missing),
    };
    if (!mkdtemp(scratch) || chdir(scratch) != 0) return 1;
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    folder_remove(scratch);
    return failures;
}
