// The memory limits of control groups, read from a copy of their files.
#include "search/resources.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

#define MOUNT CUPPER_SOURCE_DIR "/tests/unit/cgroups"

static void the_least_limit_above_counts(void **unused) {
    (void)unused;
    assert_int_equal(resources_group_limit("0::/job/step/task\n", MOUNT), 4096);
    assert_int_equal(resources_group_limit("5:cpu:/job\n4:memory:/job/step\n0::/\n", MOUNT), 2048);
}

static void a_container_sees_its_group_as_the_root(void **unused) {
    (void)unused;
    assert_int_equal(resources_group_limit("0::/\n", MOUNT "/job/step"), 8192);
    assert_int_equal(resources_group_limit("0::/\n", MOUNT "/job/step/task"), UINT64_MAX);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_least_limit_above_counts),
        cmocka_unit_test(a_container_sees_its_group_as_the_root),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
