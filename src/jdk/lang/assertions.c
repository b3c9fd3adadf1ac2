#include "jdk/lang/assertions.h"

#include "base/files.h"
#include "base/text.h"
#include "runtime/native.h"

#define DIRECTIVES "java/lang/AssertionStatusDirectives"

static const char PACKAGE_MARK[] = "...";

typedef struct {
    char *name; // with dots; the unnamed package's is empty
    bool is_on;
} Rule;

typedef VECTOR(Rule) Rules;

// Of two rules for one name, the later wins.
static Rules for_classes, for_packages;
static bool is_on_in_program = true, is_on_in_system;

void assertions_configure(const Strings *flags) {
    VECTOR_EACH (flag, *flags) {
        bool is_on = (*flag)[1] == 'e';
        const char *name = strchr(*flag, ':');
        if (!name) {
            *(text_ends_with(*flag, "sa") || strstr(*flag, "system") ? &is_on_in_system : &is_on_in_program) = is_on;
            continue;
        }
        bool is_package = text_ends_with(name, PACKAGE_MARK);
        Rule rule = {text_trimmed(name + 1, strlen(name + 1) - (is_package ? strlen(PACKAGE_MARK) : 0)), is_on};
        text_replace(rule.name, '/', '.');
        VECTOR_PUSH(*(is_package ? &for_packages : &for_classes), rule);
    }
}

static const Rule *rule_for(const Rules *rules, const char *name, size_t length) {
    for (size_t i = rules->count; i-- > 0;) {
        if (strlen(rules->items[i].name) == length && strncmp(rules->items[i].name, name, length) == 0)
            return &rules->items[i];
    }
    return NULL;
}

static NativeStatus wants_assertions(Call *call) {
    const Class *class = class_of_mirror(argument_reference(call, 0));
    Symbol name = class_java_name(class);
    const Rule *rule = rule_for(&for_classes, name, strlen(name));
    if (!rule && !strchr(name, '.')) rule = rule_for(&for_packages, name, 0);
    for (size_t length = strlen(name); !rule && length-- > 0;) {
        if (name[length] == '.') rule = rule_for(&for_packages, name, length);
    }
    return return_int(call, rule ? rule->is_on : class->loader == LOADER_BOOT ? is_on_in_system : is_on_in_program);
}

static void list_rules(const Rules *rules, Ref directives, uint32_t names_offset, uint32_t states_offset) {
    Ref names = array_new(CLASS("[Ljava/lang/String;"), (int32_t)rules->count);
    Ref states = array_new(CLASS("[Z"), (int32_t)rules->count);
    for (uint32_t i = 0; i < rules->count; i++) {
        set_element(names, (int32_t)i, string_new(rules->items[i].name));
        set_primitive(states, ARRAY_DATA + i, 1, rules->items[i].is_on);
    }
    set_reference(directives, names_offset, names);
    set_reference(directives, states_offset, states);
}

// A loader starts from these when the program changes its settings.
static NativeStatus directives(Call *call) {
    Ref object = object_new(CLASS(DIRECTIVES));
    list_rules(&for_classes, object, OFFSET(DIRECTIVES, "classes"), OFFSET(DIRECTIVES, "classEnabled"));
    list_rules(&for_packages, object, OFFSET(DIRECTIVES, "packages"), OFFSET(DIRECTIVES, "packageEnabled"));
    set_primitive(object, OFFSET(DIRECTIVES, "deflt"), 1, is_on_in_program);
    return return_reference(call, object);
}

const NativeEntry assertions_natives[] = {
    {"java/lang/Class", "desiredAssertionStatus0", wants_assertions},
    {"java/lang/ClassLoader", "retrieveDirectives", directives},
    {0},
};
