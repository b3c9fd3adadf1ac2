// The reader of JPF's configuration files: syntax, expansion, directives and limits.
#include "base/files.h"
#include "jpf/config.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include <cmocka.h>

static Config config;
static Error error;
static char folder[64];

static int set_up(void **state) {
    (void)state;
    (void)snprintf(folder, sizeof folder, "/tmp/cupper-config-XXXXXX");
    return !mkdtemp(folder);
}

static int tear_down(void **state) {
    (void)state;
    config_free(&config);
    folder_remove(folder);
    return 0;
}

static void save(const char *name, const char *text) {
    char *path = path_join(folder, name);
    char *parent = path_parent(path);
    assert_true(folder_create(parent, &error) && file_write(path, text, strlen(text), &error));
    free(parent);
    free(path);
}

static bool load_bytes(const char *bytes, size_t size) {
    config_free(&config);
    char *path = path_join(folder, "A.jpf");
    bool valid = config_load_text(&config, path, (const uint8_t *)bytes, size, &error);
    free(path);
    return valid;
}

static bool load(const char *text) { return load_bytes(text, strlen(text)); }

static void expect(const char *text, const char *value) {
    if (!load(text)) fail_msg("%s: %s", text, error.text);
    const char *found = config_get(&config, "k");
    if (!found != !value || (value && strcmp(found, value) != 0))
        fail_msg("%s gives %s, not %s", text, found ? found : "nothing", value ? value : "nothing");
}

static void expect_refusal(const char *text, const char *reason) {
    assert_false(load(text));
    if (!strstr(error.text, reason)) fail_msg("%s: %s", text, error.text);
}

static void reads_the_syntax_of_properties(void **state) {
    (void)state;
    expect("k=v", "v");
    expect("k:v\n", "v");
    expect("k v w\n", "v w");
    expect("k\n", "");
    expect("k==v", "=v");
    expect("# k=1\n! k=2\n", NULL);
    expect("# a comment does not continue \\\nk=v", "v");
    expect("k=a,\\\n   b,\\\n#c", "a,b,#c");
    expect("k=a\\\\\nother=b", "a\\");
    expect("k=a\\tb\\:c\\u00e9\\ud83d\\ude00", "a\tb:c\xC3\xA9\xF0\x9F\x98\x80");
    expect("k=1\nk=2", "2");
}

static void reads_files_as_people_save_them(void **state) {
    (void)state;
    expect("a=1\r\nk=v\r\n", "v");
    expect("a=1\rk=v\r", "v");
    expect("\xEF\xBB\xBFk=v", "v");
    expect("\n\n \t k \t= \tv \t \n\n", "v");
    expect("k\xC2\xA0=\xC2\xA0v\xE2\x80\x8B", "v");
    expect("k=a,\\ \r\n  b\r\n", "a,b");
    static const char utf16[] = "\xFF\xFEk\0=\0\xE9\0\r\0\n";
    assert_true(load_bytes(utf16, sizeof utf16));
    assert_string_equal(config_get(&config, "k"), "\xC3\xA9");
    assert_false(load_bytes(utf16 + 2, sizeof utf16 - 2));
    assert_non_null(strstr(error.text, "save it as UTF-8"));
    expect_refusal("\nk=C:\\users", "A.jpf:2: malformed");
}

static void expands_at_once(void **state) {
    (void)state;
    expect("a=1\nk=${a}${a}\na=2", "11");
    expect("k=<${later}>\nlater=1", "<>");
    expect("name=k\n${name}=v", "v");
    expect("k=a\nk=${k}b", "ab");
    expect("k=${open", "${open");
    expect("k=${file.separator}", "/");
    expect("k=${config_path}", folder);
}

static void appends_prepends_and_deletes(void **state) {
    (void)state;
    expect("k=b\nk+=c\n+k=a", "abc");
    expect("k=a\nk += ,b", "a,b");
    expect("k+=a", "a");
    expect("k=a\nk=NULL", NULL);
    expect("k=a\nk=nil\nk+=b", "b");
    expect("k=Yes", "true");
    expect("k=OFF", "false");
    expect_refusal("=v", "a value without a key");
}

static void reads_words_of_the_command_line(void **state) {
    (void)state;
    static const char *const steps[][2] = {
        {"k", "true"}, {"k=b", "b"}, {"k+=c", "bc"}, {"+k=a", "abc"}, {"k = d", "d"}};
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        assert_true(config_assign_word(&config, steps[i][0], CONFIG_COMMAND_LINE, &error));
        assert_string_equal(config_get(&config, "k"), steps[i][1]);
    }
    assert_true(config_assign_word(&config, "k=", CONFIG_COMMAND_LINE, &error));
    assert_null(config_get(&config, "k"));
}

static void obeys_directives(void **state) {
    (void)state;
    save("sub/one.properties", "k+=1\n@include=two.properties\n");
    save("sub/two.properties", "k+=2\n");
    save("project/jpf.properties", "k+=p\n");
    expect("@include=sub/one.properties\nk+=3\n@include=sub\\\\two.properties", "1232");
    expect("@include=sub/two.properties\nk=${config_path}", folder);
    expect("a=1\n@include_if=?a?sub/two.properties\n@include_if=?b?absent", "2");
    expect("a=1\n@include_unless=?b?sub/two.properties\n@include_unless=?a?absent", "2");
    expect("mine=${config_path}/project\n@using=mine\n@using=mine\n@using=jpf-core", "p");
    expect("k=1\n@requires=k\nk=2\n@requires=k,absent\nk=3", "2");
    expect_refusal("@include=absent", "does not exist");
    expect_refusal("@include_if=a", "?key?file");
    expect_refusal("@using=other", "does not name the project other");
    expect_refusal("@import=x", "unknown directive");
}

static void refuses_what_would_not_end(void **state) {
    (void)state;
    save("loop.jpf", "@include=loop.jpf");
    expect_refusal("@include=loop.jpf", "does a file include itself?");
    Bytes doubling = {0};
    bytes_append(&doubling, "k=xx\n", 5);
    for (int i = 0; i < 60; i++) bytes_append(&doubling, "k+=${k}\n", 8);
    VECTOR_PUSH(doubling, 0);
    expect_refusal((const char *)doubling.items, "expands to more than");
    VECTOR_FREE(doubling);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(reads_the_syntax_of_properties), TEST(reads_files_as_people_save_them), TEST(expands_at_once),
        TEST(appends_prepends_and_deletes),   TEST(reads_words_of_the_command_line), TEST(obeys_directives),
        TEST(refuses_what_would_not_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
