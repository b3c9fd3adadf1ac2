// The tables of natives and policies.
#include "jdk/natives.h"

#include "runtime/native.h"

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

static bool has_code(const NativeEntry *entry) { return entry->function || entry->redirect; }

static bool signatures_overlap(const char *one, const char *other) {
    size_t shorter = strlen(one) < strlen(other) ? strlen(one) : strlen(other);
    return *one == '*' || *other == '*' || (strcspn(one, "(") == strcspn(other, "(") && !strncmp(one, other, shorter));
}

static bool classes_overlap(const char *one, const char *other) {
    return !strcmp(one, other) || !strcmp(one, ANY_CLASS) || !strcmp(other, ANY_CLASS);
}

static bool may_name_one_method(const NativeEntry *one, const NativeEntry *other) {
    bool share_a_release = !one->releases || !other->releases || one->releases & other->releases;
    return share_a_release && classes_overlap(one->class_name, other->class_name) &&
           signatures_overlap(one->signature, other->signature);
}

static bool is_special_case_of(const NativeEntry *one, const NativeEntry *other) {
    if (strcmp(one->class_name, other->class_name) != 0) return strcmp(other->class_name, ANY_CLASS) == 0;
    return *one->signature != '*' && strlen(one->signature) > strlen(other->signature);
}

static unsigned count_hidden_by(const NativeEntry *first, const NativeEntry *const *table) {
    unsigned count = 0;
    for (const NativeEntry *entry = first + 1; *table; entry = *++table) {
        for (; entry->class_name; entry++) {
            if (!has_code(entry) || !may_name_one_method(first, entry) || is_special_case_of(first, entry)) continue;
            print_error("%s.%s hides %s.%s\n", first->class_name, first->signature, entry->class_name,
                        entry->signature);
            count++;
        }
    }
    return count;
}

// A method runs one native, so a later entry for it is lost without a word. Only a special case may do that.
static void no_native_hides_another(void **state) {
    (void)state;
    natives_install();
    unsigned hidden = 0;
    for (const NativeEntry *const *table = native_tables; *table; table++) {
        for (const NativeEntry *entry = *table; entry->class_name; entry++)
            hidden += has_code(entry) ? count_hidden_by(entry, table) : 0;
    }
    assert_int_equal(hidden, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(no_native_hides_another)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
