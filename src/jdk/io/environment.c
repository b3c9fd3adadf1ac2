// The environment. The JDK copies all of it at the first question, which would make a search depend on variables that
// the program never reads. So an analysis answers for one variable at a time, until the program wants them all.
#include "runtime/classes/initialise.h"
#include "runtime/native.h"
#include "runtime/premises.h"

#include <unistd.h>

#define SYSTEM "java/lang/System"
#define COPY "java/lang/ProcessEnvironment"

// Names and values in turn.
static NativeStatus all_variables(Call *call) {
    premise_note(PREMISE_ENVIRONMENT, "");
    int32_t count = 0;
    for (char **pair = environ; *pair; pair++) count += strchr(*pair, '=') ? 2 : 0;
    Ref array = array_new(CLASS("[[B"), count);
    count = 0;
    for (char **pair = environ; *pair; pair++) {
        const char *equals = strchr(*pair, '=');
        if (!equals) continue;
        set_element(array, count++, primitive_array_new('B', *pair, (int32_t)(equals - *pair)));
        set_element(array, count++, primitive_array_new('B', equals + 1, (int32_t)strlen(equals + 1)));
    }
    return return_reference(call, array);
}

// A security manager must be asked first, and the program may have changed the JDK's copy.
static bool answers_singly(void) {
    const Class *copy = loader_find_loaded(LOADER_BOOT, SYMBOL(COPY));
    const Field *manager = class_declared_field(CLASS(SYSTEM), SYMBOL("security"), NULL);
    return phase_is_analysis() && vm.revision >= REVISION_WATCHFUL && !(copy && class_is_ready(copy)) &&
           !(manager && get_reference(CLASS(SYSTEM)->statics, manager->offset));
}

// What other bytes mean depends on the JDK's encoding.
static bool is_ascii(const char *text) {
    while (*text && !(*text & 0x80)) text++;
    return !*text;
}

static NativeStatus one_variable(Call *call) {
    if (!answers_singly() || !argument_reference(call, 0)) return NATIVE_DECLINED;
    Symbol name = string_to_symbol(argument_reference(call, 0));
    const char *value = getenv(name);
    if (strchr(name, '=') || !is_ascii(name) || (value && !is_ascii(value))) return NATIVE_DECLINED;
    premise_note(PREMISE_VARIABLE, name);
    return return_reference(call, string_new(value));
}

static NativeStatus view(Call *call) {
    if (!answers_singly()) return NATIVE_DECLINED;
    Class *class = CLASS("java/lang/VmEnvironment");
    if (!class_initialise(call->thread, class)) return NATIVE_PENDING;
    return return_reference(call, get_reference(class->statics, OFFSET("java/lang/VmEnvironment", "VIEW")));
}

const NativeEntry environment_natives[] = {
    {COPY, "environ", all_variables},
    {SYSTEM, "getenv(Ljava/lang/String;)", one_variable},
    {SYSTEM, "getenv()", view},
    {0},
};
