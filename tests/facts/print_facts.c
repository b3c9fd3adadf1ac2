// Prints what src/infer/code finds about some classes, for tests/e2e/test_infer_purity.py. Nothing is run.
//
//     print_facts CLASS_PATH MAIN_CLASS a/B...
//
// Each line has the class, the member, its descriptor and then the facts, with tabs between them.
#include "infer/code/hierarchy.h"
#include "infer/code/origins.h"
#include "infer/code/purity.h"
#include "machine/machine.h"
#include "runtime/classes/loader.h"

#include <stdio.h>

static void print_places(const char *verb, const Places *places) {
    if (places->any_field) printf(" %s:any", verb);
    if (places->contents) printf(" %s:contents", verb);
    if (places->elements) printf(" %s:elements", verb);
    for (size_t i = 0; i < places->fields.capacity && !places->any_field; i++) {
        const Field *field = handle_target((Handle)places->fields.entries[i].key);
        if (field) printf(" %s:%s", verb, field->name);
    }
}

static void print_method(const Method *method) {
    // The JDK's classes are taken as they are, and the program's methods as a call would reach them.
    ArgumentType types[UINT8_MAX + 1] = {{method->owner, !(method->owner->access & ACC_ABSTRACT)}};
    const Purity *purity = purity_of_call(method, method->owner->in_jdk ? types : NULL);
    printf("%s\t%s\t%s\t%s", method->owner->name, method->name, method->descriptor,
           purity_is_pure(purity) ? "pure" : "changes:");
    for (unsigned i = 0; i < 32; i++)
        if (purity->changed_arguments >> i & 1) printf("%u,", i);
    printf("%s%s%s%s%s", purity->changes_world ? "world" : "", purity->varies ? " varies" : "",
           purity->makes_result ? " makes" : "", purity->is_promised ? " promised" : "",
           is_only_target(method) ? "" : " overridden");
    print_places("reads", &purity->reads);
    print_places("writes", &purity->writes);
    putchar('\n');
}

int main(int count, char **words) {
    Error error;
    if (count < 3) fatal("give a class path, a main class and the classes to describe");
    if (!machine_open(&(Launch){.class_path = words[1], .main_class = words[2]}, PHASE_RUN, &error))
        fatal("%s", error.text);
    for (int i = 3; i < count; i++) {
        const Class *class = loader_known_class(words[i]);
        for (const Field *field = class->fields; field < class->fields + class->field_count; field++) {
            const Class *origin = field_origin(field);
            printf("%s\t%s\t%s\torigin:%s\n", class->name, field->name, field->descriptor,
                   origin ? origin->name : "none");
        }
        for (uint16_t j = 0; j < class->method_count; j++)
            if (class->methods[j].name != SYMBOL("<clinit>")) print_method(&class->methods[j]);
    }
    return 0;
}
