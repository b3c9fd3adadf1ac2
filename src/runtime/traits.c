#include "runtime/traits.h"

#include "base/text.h"
#include "runtime/classes/mocking.h"
#include "runtime/classes/test_frameworks.h"

const TraitEntry *trait_table;

static uint16_t traits_named(const Class *class, const char *method) {
    uint16_t traits = 0;
    for (const TraitEntry *entry = trait_table; class->in_jdk && entry->class_pattern; entry++) {
        bool is_named = method && entry->method ? strcmp(method, entry->method) == 0 : method == entry->method;
        if (is_named && text_matches(entry->class_pattern, class->name)) traits |= entry->traits;
    }
    return traits;
}

void traits_bind(Method *method) {
    method->owner->traits = traits_named(method->owner, NULL);
    method->traits = method->owner->traits | traits_named(method->owner, method->name);
    if (class_keeps_testng_books(method->owner)) method->section = SECTION_QUIET;
    mocking_bind(method);
}
