// Tests class paths, jars and manifests on files made in a scratch folder.
#include "base/files.h"
#include "classfile/class_path.h"

#include <minizip/zip.h>
#include <setjmp.h>
#include <stdarg.h>
#include <string.h>
#include <unistd.h>

#include <cmocka.h>

#define MANIFEST "META-INF/MANIFEST.MF"
#define WRITE_JAR(path, ...) write_jar(path, (const char *const[]){__VA_ARGS__, NULL})

static char scratch[] = "/tmp/cupper path é-XXXXXX";
static Error error;

static void add_entry(zipFile zip, const char *name, const void *data, size_t size, bool is_zip64) {
    assert_int_equal(zipOpenNewFileInZip64(zip, name, NULL, NULL, 0, NULL, 0, NULL, size ? Z_DEFLATED : 0, 1, is_zip64),
                     ZIP_OK);
    assert_int_equal(zipWriteInFileInZip(zip, data, (unsigned)size), ZIP_OK);
    assert_int_equal(zipCloseFileInZip(zip), ZIP_OK);
}

// `entries` has a name, then its content, in turn.
static void write_jar(const char *path, const char *const *entries) {
    zipFile zip = zipOpen64(path, APPEND_STATUS_CREATE);
    for (; *entries; entries += 2) add_entry(zip, entries[0], entries[1], strlen(entries[1]), false);
    assert_int_equal(zipClose(zip, NULL), ZIP_OK);
}

// The file's content, "missing", or a part of the error must be `expected`.
static void assert_reads(const char *class_path, int release, const char *name, const char *expected) {
    ClassPath *path = class_path_open(class_path, release, &error);
    Bytes content = {0};
    const char *origin = NULL;
    Lookup lookup = path ? class_path_read(path, name, &content, &origin, &error) : LOOKUP_FAILED;
    VECTOR_PUSH(content, 0);
    if (lookup != LOOKUP_FAILED) {
        assert_string_equal(lookup == LOOKUP_FOUND ? (const char *)content.items : "missing", expected);
    } else if (!strstr(error.text, expected)) {
        fail_msg("wanted \"%s\", got \"%s\"", expected, error.text);
    }
    VECTOR_FREE(content);
    class_path_close(path);
}

static void searches_in_order(void **state) {
    (void)state;
    assert_true(folder_create("order/é", &error) && file_write("order/é/A.class", "folder", 6, &error));
    WRITE_JAR("order/2.jar", "é/A.class", "two", "B.class", "b");
    WRITE_JAR("order/1.jar", "é/A.class", "one");
    WRITE_JAR("order/empty.jar", NULL);
    assert_reads("absent:order:order/*", 17, "é/A.class", "folder");
    assert_reads("order/*:order", 17, "é/A.class", "one");
    assert_reads("order/*", 17, "B.class", "b");
    assert_reads("order/*:order", 17, "C.class", "missing");
    assert_reads("absent:", 17, "order/é/A.class", "folder");
    assert_reads("", 17, "order/é/A.class", "missing");
    assert_reads("order/é", 17, "../é/A.class", "missing");
}

static void follows_manifests(void **state) {
    (void)state;
    assert_true(folder_create("lib", &error));
    WRITE_JAR("app.jar", MANIFEST,
              "main-class: a.Main \r\nClass-Path: gone.jar lib/a%20\r\n b.jar last.jar\r\n\r\nMain-Class: no\r\n");
    WRITE_JAR("lib/a b.jar", MANIFEST, "Class-Path: ../app.jar deep.jar");
    WRITE_JAR("lib/deep.jar", "A.class", "deep");
    WRITE_JAR("last.jar", "A.class", "last", "B.class", "last");
    assert_reads("app.jar", 17, "A.class", "deep");
    assert_reads("app.jar", 17, "B.class", "last");
    char *name = jar_main_class("app.jar", &error);
    assert_string_equal(name, "a.Main");
    free(name);
    assert_null(jar_main_class("last.jar", &error));
}

static void picks_the_release(void **state) {
    (void)state;
    WRITE_JAR("multi.jar", MANIFEST, "Multi-Release: true\n", "A.class", "base", "META-INF/versions/11/A.class", "11",
              "META-INF/versions/21/A.class", "21");
    WRITE_JAR("single.jar", "A.class", "base", "META-INF/versions/11/A.class", "11");
    assert_reads("multi.jar", 9, "A.class", "base");
    assert_reads("multi.jar", 17, "A.class", "11");
    assert_reads("multi.jar", 25, "A.class", "21");
    assert_reads("single.jar", 25, "A.class", "base");
}

static void refuses_damaged_jars(void **state) {
    (void)state;
    WRITE_JAR("good.jar", "A.class", "some content");
    Bytes jar = {0};
    assert_true(file_read("good.jar", 1000, &jar, &error));
    for (size_t size = 0; size < jar.count; size += 7) {
        assert_true(file_write("bad.jar", jar.items, size, &error));
        assert_reads("bad.jar", 17, "A.class", "bad.jar is not a jar, or is truncated");
    }
    jar.items[40] ^= 1; // within the compressed content
    assert_true(file_write("bad.jar", jar.items, jar.count, &error));
    assert_reads("bad.jar", 17, "A.class", "is damaged");
    VECTOR_FREE(jar);
}

static void refuses_a_bomb_and_reads_zip64(void **state) {
    (void)state;
    zipFile zip = zipOpen64("big.jar", APPEND_STATUS_CREATE);
    void *zeroes = allocate(MAX_CLASS_FILE_SIZE + 1);
    add_entry(zip, "Bomb.class", zeroes, MAX_CLASS_FILE_SIZE + 1, false);
    free(zeroes);
    add_entry(zip, "Last.class", "last", 4, true);
    assert_int_equal(zipClose(zip, NULL), ZIP_OK);
    assert_reads("big.jar", 17, "Bomb.class", "over the limit of 64 MiB");
    assert_reads("big.jar", 17, "Last.class", "last");
}

static void append_name(const char *name, void *names) {
    bytes_append(names, name, strlen(name));
    bytes_append(names, " ", 1);
}

static void lists_classes(void **state) {
    (void)state;
    WRITE_JAR("list.jar", "b/B.class", "", "A.class", "", "module-info.class", "", "META-INF/versions/9/A.class", "",
              "note.txt", "");
    assert_true(folder_create("list/c", &error) && file_write("list/c/C.class", "", 0, &error));
    Bytes names = {0};
    assert_true(class_path_list("list.jar", append_name, &names, &error));
    assert_true(class_path_list("list/", append_name, &names, &error));
    VECTOR_PUSH(names, 0);
    assert_string_equal((const char *)names.items, "A b/B c/C ");
    VECTOR_FREE(names);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(searches_in_order),
        cmocka_unit_test(follows_manifests),
        cmocka_unit_test(picks_the_release),
        cmocka_unit_test(refuses_damaged_jars),
        cmocka_unit_test(refuses_a_bomb_and_reads_zip64),
        cmocka_unit_test(lists_classes),
    };
    if (!mkdtemp(scratch) || chdir(scratch) != 0) return 1;
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    folder_remove(scratch);
    return failures;
}
